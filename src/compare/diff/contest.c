#include "compare/diff/contest.h"

#include "grammar/parser.h"

enum {
    SIDE_TOKENS = 50000,
    REPARSE_WORK = 5000000 /* chart steps: about a twentieth of a second */
};

/* Returns the version that holds them all. */
static version_view *choose_batches(const version_diff *c, id_list batches[SIDES])
{
    gs_store *store = c->to->source->store;
    int64_t from = c->from->source->version, to = c->to->source->version;
    id_list gained = store_batches(store, c->memory, to, from);
    id_list held = store_batches(store, c->memory, to, 0);
    if (!gained.count) { /* going back: what was taken out, against what is left */
        batches[BEFORE] = store_batches(store, c->memory, from, to);
        batches[AFTER] = held;
        return c->from;
    }
    size_t next = 0;
    for_each (batch, &held) {
        if (next < gained.count && gained.at[next] == *batch)
            next++;
        else
            vec_push(c->memory, &batches[BEFORE], *batch);
    }
    batches[AFTER] = gained;
    return c->to;
}

static void draw_sides(region *memory, contest *between, const id_list batches[SIDES])
{
    table *places = table_new(memory); /* by sentence, counted from 1 */
    for (side which = BEFORE; which < SIDES; which++) {
        sample taken = view_sample(between->holder, &batches[which], SIDE_TOKENS);
        between->complete[which] = taken.drawn == taken.total;
        for_each (drawn, &taken.sentences) {
            int64_t *place = table_at(places, drawn->sentence);
            if (!*place) {
                derivation stored = view_sentence(between->holder, drawn->sentence)->tree;
                vec_push(memory, &between->entrants, (entrant){drawn->sentence, stored});
                *place = (int64_t)between->entrants.count;
            }
            vec_resize(memory, &between->specimens, between->entrants.count);
            between->specimens.at[*place - 1].count[which] = drawn->weight;
        }
    }
}

/* Where a grammar is ambiguous, a stored derivation can depend on when its sentence came in. The
 * most probable one does not, so it stands in if all can be had within the budget. */
static bool reparse(region *memory, contest *between)
{
    version_view *holder = between->holder;
    if (!excerpt_is_small(holder->source))
        return false;
    excerpt_read_all(holder->source);
    region *scratch = region_child(memory);
    chart *cells = chart_new(scratch, parser_new(scratch, holder->g));
    VEC(entrant) parsed = {0};
    for (uint64_t work = 0; parsed.count < between->entrants.count && work < REPARSE_WORK;) {
        entrant next = between->entrants.at[parsed.count];
        const sentence *s = view_sentence(holder, next.sentence);
        parse_result best = parse_whole(cells, START_SYMBOL, s->words, s->length, ID_NONE);
        if (best.full) {
            derivation tree = best.pieces[0].tree;
            next.tree = (derivation){region_copy(memory, tree.rules, tree.length * sizeof(rule_id)),
                                     tree.length};
        }
        work += best.work;
        vec_push(memory, &parsed, next);
        region_poll(scratch);
    }
    region_close(scratch);
    if (parsed.count < between->entrants.count)
        return false;
    between->entrants.at = parsed.at;
    return true;
}

/* With stored derivations, words take the place of the rules for one word. */
static void list_features(region *memory, contest *between)
{
    const grammar *g = between->holder->g;
    between->first_word = (uint32_t)g->rules.count;
    for_each (r, &g->rules)
        vec_push(memory, &between->choice_of, r->head);
    for (size_t i = 0; i < g->symbols.count; i++)
        vec_push(memory, &between->choice_of, ID_NONE);
    for (size_t i = 0; i < between->entrants.count; i++) {
        const entrant *next = &between->entrants.at[i];
        const sentence *s = view_sentence(between->holder, next->sentence);
        id_list *features = &between->specimens.at[i].features;
        vec_reserve(memory, features, next->tree.length + s->length);
        for (uint32_t j = 0; j < next->tree.length; j++)
            if (between->reparsed || !rule_is_lexical(&g->rules.at[next->tree.rules[j]]))
                vec_push(memory, features, next->tree.rules[j]);
        for (uint32_t j = 0; j < s->length; j++)
            vec_push(memory, features, between->first_word + s->words[j]);
    }
}

/* Without fresh derivations, these show a construction of words that are no commoner than before.
 * A pair is an option of its left word. */
static void list_neighbours(region *memory, contest *between)
{
    between->first_neighbours = (uint32_t)between->choice_of.count;
    between->neighbours = interner_new(memory);
    for (size_t i = 0; !between->reparsed && i < between->entrants.count; i++) {
        const sentence *s = view_sentence(between->holder, between->entrants.at[i].sentence);
        for (uint32_t gap = 0; gap <= s->length; gap++) {
            neighbours pair = neighbours_at(s, gap);
            uint32_t feature =
                between->first_neighbours + interner_add(between->neighbours, &pair, sizeof pair);
            if (feature == between->choice_of.count)
                vec_push(memory, &between->choice_of, pair.left);
            vec_push(memory, &between->specimens.at[i].features, feature);
        }
    }
}

/* A construction that a grammar has as two rules can come or go while both stay in use. */
static void list_nestings(region *memory, contest *between)
{
    const grammar *g = between->holder->g;
    between->first_nesting = (uint32_t)between->choice_of.count;
    between->nestings = interner_new(memory);
    node_list nodes = {0};
    for (size_t i = 0; between->reparsed && i < between->entrants.count; i++) {
        derivation_nodes(g, between->entrants.at[i].tree, memory, &nodes);
        for_each (node, &nodes) {
            if (node->parent == ID_NONE || !g->rules.at[node->rule].arity)
                continue;
            nesting rules = nesting_at(&nodes, node);
            vec_push(memory, &between->specimens.at[i].features,
                     between->first_nesting +
                         interner_add(between->nestings, &rules, sizeof rules));
        }
    }
    for (uint32_t i = 0; i < interner_count(between->nestings); i++)
        vec_push(memory, &between->choice_of, ID_NONE);
}

contest contest_of(const version_diff *c)
{
    id_list batches[SIDES] = {0};
    contest between = {.holder = choose_batches(c, batches)};
    if (batches[BEFORE].count && batches[AFTER].count) {
        draw_sides(c->memory, &between, batches);
        between.reparsed = reparse(c->memory, &between);
        list_features(c->memory, &between);
        list_neighbours(c->memory, &between);
        list_nestings(c->memory, &between);
    }
    return between;
}
