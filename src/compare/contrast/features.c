#include "compare/contrast/features.h"

enum {
    LONGEST_MEMBER = 12, /* longer ones seldom recur, and nested ones would cost a square */
    SIGHTINGS_FOR_PHRASE = 3
};

static feature_set feature_set_new(region *memory)
{
    feature_set set = {.index = feature_index_new(memory)};
    vec_resize(memory, &set.features, FIRST_FEATURE);
    return set;
}

static uint32_t add_feature(region *memory, feature_set *set, feature made, uint32_t whole)
{
    vec_push(memory, &set->features, made);
    return feature_add(memory, &set->index, whole);
}

/* ---- Structure ---- */

typedef struct {
    region *memory;
    const grammar *g;
    feature_set set;
    uint32_t *of_type; /* by symbol; 0 until it is seen */
    table *of_word, *of_phrase, *of_template;
} structure_counter;

static uint32_t type_feature(structure_counter *c, symbol_id type)
{
    if (!c->of_type[type])
        c->of_type[type] =
            add_feature(c->memory, &c->set, (feature){TYPE, .type = type}, ALL_TOKENS);
    return c->of_type[type];
}

static uint32_t member_feature(structure_counter *c, symbol_id type, const symbol_id *words,
                               uint32_t length)
{
    int64_t *id = length == 1
                      ? table_at(c->of_word, pair_key(type, words[0]))
                      : table_at(c->of_phrase, hash_bytes(words, length * sizeof *words, type));
    if (!*id)
        *id = add_feature(c->memory, &c->set, (feature){MEMBER, length, words, .type = type},
                          type_feature(c, type));
    return (uint32_t)*id;
}

/* The members of S, and of a kind of sentence, are sentences: they may only become phrases. */
static void add_span(structure_counter *c, const group_row *row, span place)
{
    uint32_t length = place.tokens.last - place.tokens.first;
    bool is_sentence = place.type == START_SYMBOL || c->g->symbols.at[place.type].traits.kind;
    if (place.type != START_SYMBOL)
        vec_push(c->memory, &c->set.index.listed, type_feature(c, place.type));
    if (length > LONGEST_MEMBER)
        return;
    uint32_t id = member_feature(c, place.type, row->words + place.tokens.first, length);
    if (length > 1)
        c->set.features.at[id].sightings += (uint32_t)MIN(row->count, SIGHTINGS_FOR_PHRASE);
    if (!is_sentence)
        vec_push(c->memory, &c->set.index.listed, id);
}

static void add_template(structure_counter *c, const stored_template *template)
{
    int64_t *id = table_at(c->of_template, template->rule);
    if (!*id)
        *id = add_feature(c->memory, &c->set, (feature){TEMPLATE, .template = template},
                          ALL_SENTENCES);
    vec_push(c->memory, &c->set.index.listed, (uint32_t)*id);
}

feature_set features_of_structure(region *memory, const grouping *all)
{
    const grammar *g = all->view->g;
    structure_counter c = {memory,
                           g,
                           feature_set_new(memory),
                           NEW(memory, uint32_t, g->symbols.count),
                           table_new(memory),
                           table_new(memory),
                           table_new(memory)};
    span_list spans = {0};
    for (uint32_t row = 0; row < all->rows.count; row++) {
        grouping_spans(all, row, &spans);
        for_each (place, &spans)
            add_span(&c, &all->rows.at[row], *place);
        const stored_template *template = grouping_template(all, row);
        if (template)
            add_template(&c, template);
        feature_end_row(memory, &c.set.index, all->rows.at[row].length);
        region_poll(memory);
    }
    return c.set;
}

/* ---- Wording ---- */

/* A trie of phrases. Its first nodes are the words, by symbol. */
typedef struct {
    uint32_t feature; /* that ends here, or 0 */
    bool goes_on;
} trie_node;

typedef struct {
    table *edges; /* from a node and a word to a node */
    VEC(trie_node) nodes;
} phrase_trie;

static void add_phrase(region *memory, phrase_trie *trie, const feature *member, feature_set *set)
{
    uint32_t node = member->words[0];
    for (uint32_t i = 1; i < member->length; i++) {
        int64_t *next = table_at(trie->edges, pair_key(node, member->words[i]));
        trie->nodes.at[node].goes_on = true;
        if (!*next) {
            *next = (int64_t)trie->nodes.count;
            vec_push(memory, &trie->nodes, (trie_node){0});
        }
        node = (uint32_t)*next;
    }
    if (!trie->nodes.at[node].feature)
        trie->nodes.at[node].feature = add_feature(
            memory, set, (feature){PHRASE, member->length, .words = member->words}, ALL_TOKENS);
}

/* Lists the word at `words`, and each phrase that begins there. */
static void add_wording(region *memory, phrase_trie *trie, const symbol_id *words, uint32_t length,
                        feature_set *set)
{
    uint32_t node = words[0];
    if (!trie->nodes.at[node].feature)
        trie->nodes.at[node].feature =
            add_feature(memory, set, (feature){WORD, 1, .words = words}, ALL_TOKENS);
    for (uint32_t i = 1; node; i++) {
        trie_node reached = trie->nodes.at[node];
        if (reached.feature)
            vec_push(memory, &set->index.listed, reached.feature);
        node = reached.goes_on && i < length
                   ? (uint32_t)table_get(trie->edges, pair_key(node, words[i]), 0)
                   : 0;
    }
}

feature_set features_of_wording(region *memory, const grouping *all, const feature_set *structure)
{
    feature_set set = feature_set_new(memory);
    phrase_trie trie = {.edges = table_new(memory)};
    vec_resize(memory, &trie.nodes, all->view->g->symbols.count);
    for_each (member, &structure->features)
        if (member->sightings >= SIGHTINGS_FOR_PHRASE)
            add_phrase(memory, &trie, member, &set);
    for_each (row, &all->rows) {
        for (uint32_t i = 0; i < row->length; i++)
            add_wording(memory, &trie, row->words + i, row->length - i, &set);
        feature_end_row(memory, &set.index, row->length);
        region_poll(memory);
    }
    return set;
}

feature_index features_of_neighbours(region *memory, const grouping *all)
{
    feature_index index = feature_index_new(memory);
    table *ids = table_new(memory);
    for_each (row, &all->rows) {
        for (uint32_t gap = 0; gap <= row->length; gap++) {
            int64_t *id = table_at(ids, neighbours_at(row, gap));
            *id = *id ? *id : feature_add(memory, &index, ALL_TOKENS);
            vec_push(memory, &index.listed, (uint32_t)*id);
        }
        feature_end_row(memory, &index, row->length);
        region_poll(memory);
    }
    return index;
}

/* ---- Places ---- */

static bool stands_at(const feature *wanted, const group_row *row, uint32_t first)
{
    return first + wanted->length <= row->length &&
           memcmp(row->words + first, wanted->words, wanted->length * sizeof *row->words) == 0;
}

static token_range place_of_span(const grouping *all, const feature *wanted, uint32_t row)
{
    span_list spans = {0};
    grouping_spans(all, row, &spans);
    token_range found = {0};
    for_each (place, &spans)
        if (!found.last && place->type == wanted->type &&
            (wanted->kind == TYPE || (place->tokens.last - place->tokens.first == wanted->length &&
                                      stands_at(wanted, &all->rows.at[row], place->tokens.first))))
            found = place->tokens;
    vec_free(&spans);
    return found;
}

token_range feature_place(const grouping *all, const feature *wanted, uint32_t row)
{
    if (wanted->kind == TEMPLATE)
        return (token_range){0, all->rows.at[row].length};
    if (wanted->kind == TYPE || wanted->kind == MEMBER)
        return place_of_span(all, wanted, row);
    uint32_t first = 0;
    while (!stands_at(wanted, &all->rows.at[row], first))
        first++;
    return (token_range){first, first + wanted->length};
}
