#include "grammar/language.h"

#include <math.h>

#include "base/random.h"
#include "base/table.h"
#ifndef P
#define P(i, v) (v)
#endif

enum { LONGEST_BODY = 32 };
enum { EDGE = START_SYMBOL }; /* stands before and after a body */

static symbol_id add_helper(grammar *g, const char *name, openness open)
{
    symbol_id helper = grammar_new_type(g);
    g->symbols.at[helper].text = name;
    grammar_set_traits(g, helper, (type_traits){.helper = true, .open = open});
    return helper;
}

/* `second` may be ID_NONE. */
static void add_rule(grammar *g, symbol_id head, symbol_id first, symbol_id second, double weight)
{
    const symbol_id body[] = {first, second};
    grammar_count(g, grammar_rule(g, head, body, second == ID_NONE ? 1 : 2), 0, weight);
}

static const char *label_of(grammar *g, symbol_id type)
{
    const char *text = g->symbols.at[type].text;
    return text ? text : region_format(g->memory, "new%u", type);
}

/* ---- New bodies of a closed type ---- */

typedef struct {
    grammar *g;
    region *scratch;
    symbol_id type;
    id_list rules;
    table *uses;    /* symbol -> its uses in the bodies, which the edge begins */
    table *steps;   /* (symbol, next) -> uses */
    table *triples; /* a hash of three symbols in a row -> uses */
    int64_t step_total;
    table *states; /* symbol -> the helper that derives what follows it */
} automaton;

static symbol_id symbol_at(const rule *r, int64_t place)
{
    return place >= 0 && place < r->length ? r->body[place] : EDGE;
}

static uint64_t triple_ending_at(const rule *r, int64_t place)
{
    return mix_bits(pair_key(symbol_at(r, place - 2), symbol_at(r, place - 1))) +
           symbol_at(r, place);
}

/* A body that comes again and again attests its steps, but must not drown the others. */
static int64_t attestations(const rule *r)
{
    return (int64_t)ceil(sqrt((double)r->frequency + r->prior));
}

static void count_steps(automaton *a)
{
    for_each (id, &a->rules) {
        const rule *r = &a->g->rules.at[*id];
        int64_t uses = attestations(r);
        for (int64_t place = 0; place <= r->length; place++) {
            symbol_id last = symbol_at(r, place - 1);
            *table_at(a->uses, last) += uses;
            *table_at(a->steps, pair_key(last, symbol_at(r, place))) += uses;
            *table_at(a->triples, triple_ending_at(r, place)) += uses;
            a->step_total += uses;
        }
    }
}

/* One slip of the pen joins two common symbols, so a step must be seen in proportion to them. */
static int64_t attested_uses(const automaton *a, symbol_id last, symbol_id next)
{
    int64_t uses = table_get(a->steps, pair_key(last, next), 0);
    double by_chance = (double)table_get(a->uses, last, 0) * (double)table_get(a->uses, next, 0) /
                       (double)a->step_total;
    return (double)uses >= P(90, 0.15) * by_chance ? uses : 0;
}

/* From 0 to 1: how well the other bodies bear out the rule's weakest three symbols in a row. */
static double support_for(const automaton *a, const rule *r)
{
    double support = 1;
    for (int64_t place = 1; place <= r->length; place++) {
        double others = (double)table_get(a->triples, triple_ending_at(r, place), 0) - 1;
        support *= (others + P(91, 0.1)) / (others + P(92, 10));
    }
    return MAX(support, P(93, 1e-3));
}

/* Moves odds to the well supported bodies from others of their length, and returns what it has set
 * aside for new ones. */
static double weigh_bodies(automaton *a)
{
    double before[LONGEST_BODY + 1] = {0}, after[LONGEST_BODY + 1] = {0}, total = 0;
    double *weights = NEW(a->scratch, double, a->rules.count);
    for (size_t i = 0; i < a->rules.count; i++) {
        const rule *r = &a->g->rules.at[a->rules.at[i]];
        double uses = (double)r->frequency + r->prior;
        weights[i] = uses * support_for(a, r);
        before[MIN(r->length, LONGEST_BODY)] += uses;
        after[MIN(r->length, LONGEST_BODY)] += weights[i];
        total += uses;
    }
    double balance[LONGEST_BODY + 1], sum = 0;
    for (size_t length = 0; length <= LONGEST_BODY; length++) {
        balance[length] = after[length] > 0 ? pow(before[length] / after[length], P(94, 0.5)) : 0;
        sum += balance[length] * after[length];
    }
    double spared = P(71, 0.01) * total;
    for (size_t i = 0; i < a->rules.count; i++) {
        const rule *r = &a->g->rules.at[a->rules.at[i]];
        double weight = weights[i] * balance[MIN(r->length, LONGEST_BODY)] * (total - spared) / sum;
        grammar_count(a->g, a->rules.at[i], 0, weight - (double)r->frequency - r->prior);
    }
    return spared;
}

static symbol_id state_after(automaton *a, symbol_id last)
{
    size_t number = table_count(a->states);
    int64_t *state = table_at(a->states, last);
    if (!*state)
        *state = add_helper(
            a->g, region_format(a->g->memory, "_%s_%zu", label_of(a->g, a->type), number), CLOSED);
    return (symbol_id)*state;
}

static void expand_closed(grammar *g, symbol_id type, region *scratch)
{
    automaton a = {.g = g,
                   .scratch = scratch,
                   .type = type,
                   .uses = table_new(scratch),
                   .steps = table_new(scratch),
                   .triples = table_new(scratch),
                   .states = table_new(scratch)};
    for_rules_of (id, g, type)
        if (!rule_is_lexical(&g->rules.at[id]))
            vec_push(scratch, &a.rules, id);
    if (!a.rules.count)
        return;
    count_steps(&a);
    double spared = weigh_bodies(&a);
    table *goes_on = table_new(scratch);
    const table_entry *step;
    for (size_t cursor = 0; (step = table_next(a.steps, &cursor));)
        if (key_second(step->key) != EDGE)
            *table_at(goes_on, key_first(step->key)) +=
                attested_uses(&a, key_first(step->key), key_second(step->key));
    for (size_t cursor = 0; (step = table_next(a.steps, &cursor));) {
        symbol_id last = key_first(step->key), next = key_second(step->key);
        if (next == EDGE || !attested_uses(&a, last, next))
            continue;
        symbol_id state = state_after(&a, last);
        double ends = (double)attested_uses(&a, next, EDGE);
        double others = (double)table_get(goes_on, next, 0);
        double weight = (double)step->value / (ends + others);
        if (ends > 0)
            add_rule(g, state, next, ID_NONE, weight * ends);
        if (others > 0)
            add_rule(g, state, next, state_after(&a, next), weight * others);
    }
    add_rule(g, type, state_after(&a, EDGE), ID_NONE, spared);
}

/* ---- New members of an open type ---- */

enum { FIRST, MIDDLE, LAST, PLACES };

static const double NEW_MEMBER_WEIGHT = 0x1p-12;

typedef struct {
    grammar *g;
    region *scratch;
    symbol_id value, phrase; /* ID_NONE until they are needed */
    table *inner_uses, *lenders;
} speller;

static void spell_by_places(speller *s, symbol_id type, const id_list *phrases)
{
    grammar *g = s->g;
    static const char *const NAMES[] = {"first", "middle", "last", "rest"};
    symbol_id words[PLACES + 1];
    for (int place = 0; place <= PLACES; place++)
        words[place] =
            add_helper(g, region_format(g->memory, "_%s_%s", label_of(g, type), NAMES[place]),
                       place < PLACES ? OPEN_TO_VALUES : CLOSED);
    double middles = 0;
    for_each (id, phrases) {
        rule member = g->rules.at[*id];
        middles += member.length - 2;
        for (uint32_t i = 0; i < member.length; i++)
            add_rule(g,
                     words[!i                      ? FIRST
                           : i + 1 < member.length ? MIDDLE
                                                   : LAST],
                     member.body[i], ID_NONE, 1);
    }
    add_rule(g, type, words[FIRST], words[PLACES], NEW_MEMBER_WEIGHT * (double)phrases->count);
    add_rule(g, words[PLACES], words[LAST], ID_NONE, (double)phrases->count);
    if (middles > 0)
        add_rule(g, words[PLACES], words[MIDDLE], words[PLACES], middles);
}

static void share_members(speller *s, symbol_id type)
{
    grammar *g = s->g;
    uint32_t category = g->symbols.at[type].traits.category;
    int64_t *lender = table_at(s->lenders, category);
    if (!*lender) {
        *lender = add_helper(g, region_format(g->memory, "_category_%u", category), CLOSED);
        g->symbols.at[*lender].traits.category = category;
    }
    double members = g->symbols.at[type].counts.rules;
    add_rule(g, (symbol_id)*lender, type, ID_NONE, members);
    add_rule(g, type, (symbol_id)*lender, ID_NONE, NEW_MEMBER_WEIGHT * members / 64);
}

static void expand_open(speller *s, symbol_id type)
{
    grammar *g = s->g;
    type_traits traits = g->symbols.at[type].traits;
    id_list phrases = {0};
    for_rules_of (id, g, type) {
        const rule *member = &g->rules.at[id];
        if (member->arity || member->length < 2)
            continue;
        vec_push(s->scratch, &phrases, id);
        for (uint32_t i = 0; i < member->length; i++)
            ++*table_at(s->inner_uses, member->body[i]);
    }
    if (phrases.count && traits.open >= OPEN_TO_VALUES)
        spell_by_places(s, type, &phrases);
    if (phrases.count || traits.category)
        add_rule(g, type, s->phrase, ID_NONE, NEW_MEMBER_WEIGHT * ((double)phrases.count + 1) / 8);
    if (traits.category)
        share_members(s, type);
}

/* Any words of values in a row, one of them unseen. */
static void spell_phrases(speller *s)
{
    grammar *g = s->g;
    symbol_id value = add_helper(g, "_value", OPEN_TO_VALUES),
              values = add_helper(g, "_values", OPEN_TO_UNSEEN);
    symbol_id unseen = add_helper(g, "_unseen", OPEN_TO_UNSEEN),
              rest = add_helper(g, "_rest", CLOSED);
    g->symbols.at[values].traits.open = CLOSED;
    g->symbols.at[unseen].counts.rules++;
    g->symbols.at[unseen].counts.prior++;
    g->symbols.at[value].counts.rules++;
    g->symbols.at[value].counts.prior++;
    const table_entry *word;
    for (size_t cursor = 0; (word = table_next(s->inner_uses, &cursor));)
        if (word->value >= 2)
            add_rule(g, value, (symbol_id)word->key, ID_NONE, (double)word->value / 8);
    add_rule(g, values, value, ID_NONE, 1);
    add_rule(g, values, value, values, 1);
    add_rule(g, s->phrase, unseen, values, 1);
    add_rule(g, s->phrase, value, rest, 1);
    add_rule(g, rest, unseen, ID_NONE, 1);
    add_rule(g, rest, s->phrase, ID_NONE, 1);
}

void language_expand(grammar *g, open_members members)
{
    region *scratch = region_child(g->memory);
    speller s = {g, scratch, ID_NONE, ID_NONE, table_new(scratch), table_new(scratch)};
    for (symbol_id type = 0, end = (symbol_id)g->symbols.count; type < end; type++) {
        if (!g->symbols.at[type].traits.order || !g->symbols.at[type].counts.rules)
            continue;
        if (!is_open(g, type)) {
            expand_closed(g, type, scratch);
        } else if (members == NEW_MEMBERS) {
            if (s.phrase == ID_NONE)
                s.phrase = add_helper(g, "_phrase", CLOSED);
            expand_open(&s, type);
        }
    }
    if (s.phrase != ID_NONE)
        spell_phrases(&s);
    region_close(scratch);
}
