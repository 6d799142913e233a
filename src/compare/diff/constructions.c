#include "compare/diff/constructions.h"

#include "grammar/parser.h"

enum { REPARSE_WORK = 5000000 }; /* chart steps: about a twentieth of a second */

/* The sides lie in the version that holds them both. */
static grouping *choose_sides(const version_diff *c)
{
    gs_store *store = c->to->source->store;
    arrival_set earlier = set_pick(store, c->memory, c->from->source->version, NULL);
    arrival_set held = set_pick(store, c->memory, c->to->source->version, NULL);
    arrival_set after = set_without(c->memory, &held, &earlier);
    arrival_set before = set_without(c->memory, &held, &after);
    grouping *sides = grouping_new(after.count ? c->to : c->from);
    if (!after.count) { /* going back: what was taken out, against what is left */
        before = set_without(c->memory, &earlier, &held);
        after = held;
    }
    if (before.count && after.count) {
        grouping_add_set(sides, "before", &before);
        grouping_add_set(sides, "after", &after);
    }
    return sides;
}

/* Where a grammar is ambiguous, a stored derivation can depend on when its sentence came in. The
 * most probable one does not, so it stands in if all can be had within the budget. */
static bool reparse(region *memory, constructions *found)
{
    const grouping *sides = found->sides;
    if (!excerpt_is_small(sides->view->source))
        return false;
    read_all_rules(sides->view->source);
    region *scratch = region_child(memory);
    chart *cells = chart_new(scratch, parser_new(scratch, sides->view->g));
    VEC(derivation) parsed = {0};
    for (uint64_t work = 0; parsed.count < sides->rows.count && work < REPARSE_WORK;) {
        const group_row *row = &sides->rows.at[parsed.count];
        parse_result best = parse_whole(cells, START_SYMBOL, row->words, row->length, ID_NONE);
        derivation tree = best.full ? best.pieces[0].tree : found->trees[parsed.count];
        tree.rules = region_copy(memory, tree.rules, tree.length * sizeof(rule_id));
        vec_push(memory, &parsed, tree);
        work += best.work;
        region_poll(scratch);
    }
    region_close(scratch);
    if (parsed.count < sides->rows.count)
        return false;
    found->trees = parsed.at;
    return true;
}

typedef struct {
    region *memory;
    constructions *found;
    /* Features, or 0 before they are seen. */
    uint32_t *of_rule, *of_symbol;
    table *of_neighbours, *of_nesting;
    id_list last_row; /* by feature: the last that listed it, plus 1 */
} lister;

static uint32_t add_feature(lister *l, construction made, uint32_t whole)
{
    vec_push(l->memory, &l->found->features, made);
    vec_push(l->memory, &l->last_row, 0);
    return feature_add(l->memory, &l->found->index, whole);
}

static uint32_t add_option(lister *l, construction made, uint32_t choice)
{
    uint32_t id = add_feature(l, made, ALL_SENTENCES);
    add_feature(l, (construction){.kind = OF_OPTION}, choice);
    return id;
}

static void list_once(lister *l, uint32_t id, bool is_option)
{
    feature_index *index = &l->found->index;
    if (l->last_row.at[id] == index->rows.count + 1)
        return;
    l->last_row.at[id] = (uint32_t)index->rows.count + 1;
    for (uint32_t i = 0; i <= is_option; i++)
        vec_push(l->memory, &index->listed, id + i);
}

static uint32_t list_symbol(lister *l, construction_kind kind, symbol_id id)
{
    if (!l->of_symbol[id])
        l->of_symbol[id] = add_feature(l, (construction){kind, id}, ALL_SENTENCES);
    list_once(l, l->of_symbol[id], false);
    return l->of_symbol[id];
}

/* With stored derivations, words take the place of the rules for one word. */
static void list_rules(lister *l, derivation tree)
{
    const grammar *g = l->found->sides->view->g;
    for (const rule_id *id = tree.rules; id < tree.rules + tree.length; id++) {
        uint32_t head = list_symbol(l, OF_HEAD, g->rules.at[*id].head);
        if (!l->found->reparsed && rule_is_lexical(&g->rules.at[*id]))
            continue;
        if (!l->of_rule[*id])
            l->of_rule[*id] = add_option(l, (construction){OF_RULE, *id}, head);
        list_once(l, l->of_rule[*id], true);
    }
}

/* Without fresh derivations, these show a construction of words that are no commoner than before.
 */
static void list_neighbours(lister *l, const group_row *row)
{
    for (uint32_t gap = 0; gap <= row->length; gap++) {
        uint64_t pair = neighbours_at(row, gap);
        int64_t *id = table_at(l->of_neighbours, pair);
        if (!*id)
            *id = add_option(l, (construction){OF_NEIGHBOURS, pair},
                             gap ? l->of_symbol[key_first(pair)] : ALL_SENTENCES);
        list_once(l, (uint32_t)*id, true);
    }
}

/* A construction that a grammar has as two rules can come or go while both stay in use. */
static void list_nestings(lister *l, derivation tree, node_list *nodes)
{
    const grammar *g = l->found->sides->view->g;
    derivation_nodes(g, tree, l->memory, nodes);
    for_each (node, nodes) {
        if (node->parent == ID_NONE || !g->rules.at[node->rule].arity)
            continue;
        nesting rules = nesting_at(nodes, node);
        uint32_t key = interner_add(l->found->nestings, &rules, sizeof rules);
        int64_t *id = table_at(l->of_nesting, key);
        if (!*id)
            *id = add_feature(l, (construction){OF_NESTING, key}, ALL_SENTENCES);
        list_once(l, (uint32_t)*id, false);
    }
}

static void list_features(region *memory, constructions *found)
{
    const grammar *g = found->sides->view->g;
    lister l = {memory,
                found,
                NEW(memory, uint32_t, g->rules.count),
                NEW(memory, uint32_t, g->symbols.count),
                table_new(memory),
                table_new(memory),
                {0}};
    vec_resize(memory, &found->features, FIRST_FEATURE);
    vec_resize(memory, &l.last_row, FIRST_FEATURE);
    node_list nodes = {0};
    for_each (row, &found->sides->rows) {
        derivation tree = found->trees[row - found->sides->rows.at];
        list_rules(&l, tree);
        for (uint32_t i = 0; i < row->length; i++)
            list_symbol(&l, OF_WORD, row->words[i]);
        if (found->reparsed)
            list_nestings(&l, tree, &nodes);
        else
            list_neighbours(&l, row);
        feature_end_row(memory, &found->index, row->length);
        region_poll(memory);
    }
}

constructions constructions_of(const version_diff *c)
{
    constructions found = {.sides = choose_sides(c),
                           .index = feature_index_new(c->memory),
                           .nestings = interner_new(c->memory)};
    const grouping *sides = found.sides;
    if (!sides->groups.count)
        return found;
    found.trees = NEW(c->memory, derivation, sides->rows.count);
    for (size_t row = 0; row < sides->rows.count; row++)
        found.trees[row] = view_sentence(sides->view, sides->rows.at[row].sentence)->tree;
    found.reparsed = reparse(c->memory, &found);
    list_features(c->memory, &found);
    return found;
}
