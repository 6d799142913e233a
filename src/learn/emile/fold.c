#include "base/table.h"
#include "grammar/edit.h"
#include "grammar/parser.h"
#include "learn/emile/rules.h"

/* Types are near-duplicates when each has this percentage of its rules in common with the other. */
enum { NEAR_DUPLICATE_SHARE = 75 };
/* Each pass can open the way for the next, but the later ones find next to nothing. */
enum { MOST_PASSES = 4 };
/* The parser's steps in one pass. A grammar so ambiguous as to need more keeps some spare rules. */
enum { STEPS_PER_SYMBOL = 64, STEPS_GRANTED = 1 << 22 };

typedef struct {
    region *memory;
    grammar *grammar;
    symbol_id *heirs; /* by type: what it was merged into, or itself */
} folder;

static void fold_type(folder *f, symbol_id kept, symbol_id gone)
{
    edit_merge(f->grammar, kept, gone);
    f->heirs[gone] = kept;
}

/* A type that occurs only as an alternative of another is an earlier, partial view of that one. */
static void fold_partial_types(folder *f)
{
    grammar *g = f->grammar;
    id_list hosts = {0};
    for (symbol_id type = (symbol_id)g->symbols.count; --type > START_SYMBOL;) {
        if (is_word(g, type) || g->symbols.at[type].counts.mentions != 1)
            continue;
        grammar_rules_mentioning(g, type, f->memory, &hosts);
        const rule *host = &g->rules.at[hosts.at[0]];
        if (host->length == 1)
            fold_type(f, host->head, type);
    }
}

static bool are_near_duplicates(grammar *g, symbol_id a, symbol_id b)
{
    uint32_t first = g->symbols.at[a].counts.rules, second = g->symbols.at[b].counts.rules;
    if (!first ||
        100 * (uint64_t)MIN(first, second) < NEAR_DUPLICATE_SHARE * (uint64_t)MAX(first, second))
        return false;
    uint64_t common = 0;
    for_rules_of (id, g, a)
        common += grammar_find_rule(g, b, g->rules.at[id].body, g->rules.at[id].length) != ID_NONE;
    return 100 * common >= NEAR_DUPLICATE_SHARE * (uint64_t)MAX(first, second);
}

/* Each type is compared with the last before it to have had each of its bodies. */
static void fold_near_duplicates(folder *f)
{
    grammar *g = f->grammar;
    table *last_head = table_new(f->memory), *compared = table_new(f->memory);
    id_list rules = {0};
    for (symbol_id type = START_SYMBOL + 1; type < g->symbols.count; type++) {
        region_poll(f->memory);
        grammar_rules_of(g, type, f->memory, &rules);
        for_each (id, &rules) {
            const rule *r = &g->rules.at[*id];
            int64_t *last =
                table_at(last_head, hash_bytes(r->body, r->length * sizeof *r->body, 0));
            symbol_id other = (symbol_id)*last;
            if (other && other != type && !(*table_at(compared, pair_key(type, other)))++ &&
                are_near_duplicates(g, type, other)) {
                fold_type(f, other, type);
                break;
            }
            *last = type;
        }
    }
}

static int falling(const void *left, const void *right)
{
    return ORDER(*(const uint64_t *)right, *(const uint64_t *)left);
}

static bool is_all_live(const grammar *g, derivation fragment)
{
    for (uint32_t i = 0; i < fragment.length; i++)
        if (fragment.rules[i] != HOLE && !rule_is_live(&g->rules.at[fragment.rules[i]]))
            return false;
    return true;
}

/* The longest go first: the parser does not learn of what was dropped, and they need shorter ones.
 */
static void drop_derivable_rules(folder *f)
{
    grammar *g = f->grammar;
    region *scratch = region_child(f->memory);
    chart *reader = chart_new(scratch, parser_new(scratch, g));
    VEC(uint64_t) order = {0};
    for (rule_id id = 0; id < g->rules.count; id++)
        if (rule_is_live(&g->rules.at[id]))
            vec_push(scratch, &order, pair_key(g->rules.at[id].length, id));
    vec_sort(&order, falling);
    int64_t credit = STEPS_GRANTED;
    for (size_t i = 0; i < order.count; i++) {
        region_progress(scratch, "dropping rules", i, order.count);
        rule_id id = key_second(order.at[i]);
        const rule *r = &g->rules.at[id];
        credit += STEPS_PER_SYMBOL * r->length;
        if (credit < 0)
            continue;
        parse_result other = parse_whole(reader, r->head, r->body, r->length, id);
        credit -= (int64_t)other.work;
        if (other.full && is_all_live(g, other.pieces[0].tree))
            edit_replace(g, id, other.pieces[0].tree);
    }
    region_close(scratch);
}

static symbol_id final_type(const folder *f, symbol_id type)
{
    while (type != ID_NONE && f->heirs[type] != type)
        type = f->heirs[type];
    return type;
}

void fold_grammar(model *draft, clustering *found)
{
    grammar *g = draft->grammar;
    region *scratch = region_child(found->memory);
    folder f = {scratch, g, NEW(scratch, symbol_id, g->symbols.count)};
    for (symbol_id id = 0; id < g->symbols.count; id++)
        f.heirs[id] = id;
    for (int64_t pass = 0, before = -1; pass < MOST_PASSES && before != g->totals.rules; pass++) {
        before = g->totals.rules;
        fold_partial_types(&f);
        fold_near_duplicates(&f);
        drop_derivable_rules(&f);
    }
    model_refresh(draft);
    for_each (b, &found->blocks)
        b->type = final_type(&f, b->type);
    region_close(scratch);
}
