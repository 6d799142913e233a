/* MergeNT: two types become one.
 *
 * A merge gains from the smaller alphabet, which is the same for every pair, and from the rules
 * that become duplicates. It loses what choosing among more rules costs. A large grammar has too
 * many pairs to forecast, so the list holds the pairs that lose least and those that stand in the
 * same place of otherwise equal rules, as section 3.2.4 suggests. */
#include <math.h>

#include "base/random.h"
#include "grammar/edit.h"
#include "learn/egrids/operators.h"

/* How many of a run of like types are paired with each: it keeps the list linear in size. */
enum { PARTNERS = 4 };

typedef struct {
    symbol_id type;
    uint32_t rules;
    int64_t uses;
} profile;

/* A type that fills a gap in a rule. */
typedef struct {
    symbol_id type;
    symbol_id least_used; /* of the gap's fillers so far */
    uint32_t earlier;     /* the place of the one before it, plus 1 */
} filler;

typedef struct {
    region *memory;
    const grammar *grammar;
    table *pairs;    /* to their places in `moves`, plus 1 */
    move_list moves; /* `change` is at first only what duplicates save */
    table *gaps;     /* a hash of a rule less one type, to the place of its last filler plus 1 */
    VEC(filler) fillers;
    uint64_t *position_sums; /* by symbol, within the rule at hand */
} pairing;

static move *pair_of(pairing *p, symbol_id a, symbol_id b)
{
    int64_t *place = table_at(p->pairs, pair_key(MIN(a, b), MAX(a, b)));
    if (!*place) {
        symbol_counts first = p->grammar->symbols.at[MIN(a, b)].counts;
        symbol_counts second = p->grammar->symbols.at[MAX(a, b)].counts;
        bool keep_first = first.mentions + first.rules >= second.mentions + second.rules;
        symbol_id kept = keep_first ? MIN(a, b) : MAX(a, b); /* fewer rules to rewrite */
        vec_push(p->memory, &p->moves, (move){MERGE_NT, kept, kept == a ? b : a, 0});
        *place = (int64_t)p->moves.count;
    }
    return &p->moves.at[*place - 1];
}

static int by_rules_then_uses(const void *left, const void *right)
{
    const profile *a = left, *b = right;
    if (a->rules != b->rules)
        return ORDER(a->rules, b->rules);
    return a->uses != b->uses ? ORDER(a->uses, b->uses) : ORDER(a->type, b->type);
}

/* Among types with equally many rules the least used loses least, so the best merge that makes no
 * duplicates is always among these pairs. */
static void pair_cheap_types(pairing *p, size_t partners)
{
    VEC(profile) types = {0};
    for (symbol_id id = START_SYMBOL + 1; id < p->grammar->symbols.count; id++) {
        symbol_counts counts = p->grammar->symbols.at[id].counts;
        if (counts.rules)
            vec_push(p->memory, &types, (profile){id, counts.rules, counts.uses});
    }
    vec_sort(&types, by_rules_then_uses);
    id_list least_used = {0};
    for (size_t i = 0; i < types.count; i++) {
        for (size_t back = 1; back <= MIN(i, partners); back++)
            pair_of(p, types.at[i].type, types.at[i - back].type);
        if (i && types.at[i].rules == types.at[i - 1].rules)
            continue;
        for_each (other, &least_used)
            pair_of(p, types.at[i].type, *other);
        vec_push(p->memory, &least_used, types.at[i].type);
    }
}

static int64_t uses_of(const pairing *p, symbol_id type)
{
    return p->grammar->symbols.at[type].counts.uses;
}

/* Pairs the type with the gap's latest fillers, and with its least used. */
static void fill_gap(pairing *p, uint64_t gap, symbol_id type, double saving)
{
    int64_t *last = table_at(p->gaps, gap);
    filler added = {type, type, (uint32_t)*last};
    symbol_id least_used = added.earlier ? p->fillers.at[added.earlier - 1].least_used : type;
    if (uses_of(p, least_used) <= uses_of(p, type))
        added.least_used = least_used;
    vec_push(p->memory, &p->fillers, added);
    *last = (int64_t)p->fillers.count;
    if (least_used != type)
        pair_of(p, type, least_used)->change -= saving;
    filler other = added;
    for (int partners = 0; other.earlier && partners < PARTNERS; partners++) {
        other = p->fillers.at[other.earlier - 1];
        if (other.type != type && other.type != least_used)
            pair_of(p, type, other.type)->change -= saving;
    }
}

static symbol_id symbol_at(const rule *r, uint32_t position)
{
    return position < r->length ? r->body[position] : r->head;
}

/* The hash is linear in each symbol, so taking one type out of it costs a multiplication. */
static void fill_gaps_of(pairing *p, const rule *r, double slot_bits)
{
    uint64_t whole = mix_bits(r->length);
    for (uint32_t i = 0; i <= r->length; i++) {
        uint64_t weight = mix_bits(~(uint64_t)i) | 1;
        whole += weight * mix_bits(symbol_at(r, i) + 1);
        p->position_sums[symbol_at(r, i)] += weight;
    }
    symbol_counts head = p->grammar->symbols.at[r->head].counts;
    double saving = slot_bits * (double)rule_slots(r->head, r->length, r->arity) +
                    uniform_bits(head.uses, head.rules) - uniform_bits(head.uses, head.rules - 1);
    for (uint32_t i = 0; i <= r->length; i++) {
        symbol_id id = symbol_at(r, i);
        if (p->position_sums[id] && id != START_SYMBOL && !is_word(p->grammar, id))
            fill_gap(p, whole - p->position_sums[id] * mix_bits(id + 1), id, saving);
        p->position_sums[id] = 0;
    }
}

/* The first and third terms of e-GRIDS equation 6. */
static double change_without_duplicates(const forecaster *f, symbol_id x, symbol_id y)
{
    symbol_counts a = f->grammar->symbols.at[x].counts, b = f->grammar->symbols.at[y].counts;
    return uniform_bits(f->before.slots, f->before.types) -
           uniform_bits(f->before.slots, f->before.types + 1) +
           (uniform_bits(a.uses + b.uses, a.rules + b.rules) -
            (uniform_bits(a.uses, a.rules) + uniform_bits(b.uses, b.rules)));
}

void merge_nt_list(const forecaster *f, region *memory, move_list *moves)
{
    const grammar *g = f->grammar;
    region *scratch = region_child(f->memory);
    pairing p = {.memory = scratch,
                 .grammar = g,
                 .pairs = table_new(scratch),
                 .gaps = table_new(scratch),
                 .position_sums = NEW(scratch, uint64_t, g->symbols.count)};
    pair_cheap_types(&p, is_small_grammar(f) ? SIZE_MAX : PARTNERS);
    vec_reserve(scratch, &p.fillers, (size_t)g->totals.rules);
    double slot_bits = log2((double)f->before.types + 1);
    for_each (r, &g->rules)
        if (rule_is_live(r) && !is_small_grammar(f))
            fill_gaps_of(&p, r, slot_bits);
    for_each (pair, &p.moves)
        pair->change += change_without_duplicates(f, pair->x, pair->y);
    vec_append(memory, moves, p.moves.at, p.moves.count);
    region_close(scratch);
}

static void forecast_renaming(forecaster *f, rule_id id, symbol_id kept, symbol_id gone)
{
    const rule *r = &f->grammar->rules.at[id];
    symbol_id head = r->head == gone ? kept : r->head;
    vec_resize(f->memory, &f->body, r->length);
    for (uint32_t i = 0; i < r->length; i++)
        f->body.at[i] = r->body[i] == gone ? kept : r->body[i];
    forecast_leave(f, id);
    if (r->length == 1 && f->body.at[0] == head)
        forecast_uses(f, head, -r->frequency); /* Z -> Z is dropped */
    else
        forecast_arrive(f, head, &f->body);
}

/* e-GRIDS equation 6 */
bool merge_nt_forecast(forecaster *f, symbol_id kept, symbol_id gone, census *after)
{
    grammar *g = f->grammar;
    forecast_begin(f);
    forecast_uses(f, kept, g->symbols.at[gone].counts.uses);
    for_rules_of (id, g, gone)
        forecast_renaming(f, id, kept, gone);
    grammar_rules_mentioning(g, gone, f->memory, &f->hosts);
    for_each (id, &f->hosts)
        if (g->rules.at[*id].head != gone)
            forecast_renaming(f, *id, kept, gone);
    *after = forecast_result(f);
    return true;
}

void merge_nt_apply(model *m, symbol_id kept, symbol_id gone)
{
    edit_merge(m->grammar, kept, gone);
}
