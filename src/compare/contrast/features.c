#include "compare/contrast/features.h"

#include "grammar/blank.h"

enum {
    LONGEST_MEMBER = 12, /* longer ones seldom recur, and nested ones would cost a square */
    SIGHTINGS_FOR_PHRASE = 3,
    PLACES_PER_HASH = 4 /* so that few unique spans share a count */
};

feature_set feature_set_new(region *memory, const grouping *all)
{
    feature_set set = {all, .index = feature_index_new(memory)};
    vec_resize(memory, &set.features, FIRST_FEATURE);
    return set;
}

uint32_t feature_set_add(region *memory, feature_set *set, feature made, uint32_t whole)
{
    vec_push(memory, &set->features, made);
    return feature_add(memory, &set->index, whole);
}

/* ---- Structure ---- */

typedef struct {
    uint32_t feature; /* 0 until it is seen */
    bool is_sentence;
} type_facts;

/* A word is a member of few types, so each has a list of them. */
typedef struct {
    symbol_id type;
    uint32_t feature, next; /* `next` is 0 at the end */
} membership;

typedef struct {
    region *memory;
    feature_set set;
    symbol_id blank;
    type_facts *types;          /* by symbol */
    uint32_t *first_membership; /* by symbol */
    VEC(membership) memberships;
    /* Most spans of several words are unique. These counts, by hash, tell which may not be. */
    uint8_t *sightings;
    uint64_t hash_mask;
    VEC(uint64_t) hashes; /* of each such span, in order */
    size_t next_hash;
    table *of_phrase, *of_template;
} structure_counter;

static uint32_t length_of(span place)
{
    return place.tokens.last - place.tokens.first;
}

static void count_sightings(structure_counter *c, const grouping *all)
{
    vec_reserve(c->memory, &c->hashes, all->rows.count);
    for_each (row, &all->rows)
        for_each (place, &row->spans)
            if (length_of(*place) > 1 && length_of(*place) <= LONGEST_MEMBER)
                vec_push(c->memory, &c->hashes,
                         hash_bytes(row->words + place->tokens.first,
                                    length_of(*place) * sizeof *row->words, place->type));
    while (c->hash_mask < PLACES_PER_HASH * c->hashes.count)
        c->hash_mask = 2 * c->hash_mask + 1;
    c->sightings = NEW(c->memory, uint8_t, c->hash_mask + 1);
    for_each (hash, &c->hashes)
        c->sightings[*hash & c->hash_mask] += c->sightings[*hash & c->hash_mask] < UINT8_MAX;
}

static uint32_t new_member(structure_counter *c, const group_row *row, span place)
{
    feature member = {MEMBER, length_of(place), row->words + place.tokens.first,
                      .type = place.type};
    return feature_set_add(c->memory, &c->set, member, c->types[place.type].feature);
}

static uint32_t word_member(structure_counter *c, const group_row *row, span place)
{
    uint32_t *first = &c->first_membership[row->words[place.tokens.first]];
    for (uint32_t at = *first; at; at = c->memberships.at[at].next)
        if (c->memberships.at[at].type == place.type)
            return c->memberships.at[at].feature;
    vec_push(c->memory, &c->memberships,
             (membership){place.type, new_member(c, row, place), *first});
    *first = (uint32_t)c->memberships.count - 1;
    return vec_last(&c->memberships).feature;
}

/* 0 for one that is too rare to matter. */
static uint32_t phrase_member(structure_counter *c, const group_row *row, span place)
{
    uint64_t hash = c->hashes.at[c->next_hash++];
    if (c->sightings[hash & c->hash_mask] == 1 && row->count < SIGHTINGS_FOR_PHRASE)
        return 0;
    int64_t *id = table_at(c->of_phrase, hash);
    *id = *id ? *id : new_member(c, row, place);
    c->set.features.at[*id].sightings += (uint32_t)MIN(row->count, SIGHTINGS_FOR_PHRASE);
    return (uint32_t)*id;
}

static bool has_blank(const structure_counter *c, const group_row *row, span place)
{
    for (uint32_t i = place.tokens.first; c->blank != ID_NONE && i < place.tokens.last; i++)
        if (row->words[i] == c->blank)
            return true;
    return false;
}

/* A whole sentence, or what has a blank, is no member to count; it may only become a phrase. */
static void add_span(structure_counter *c, const group_row *row, span place)
{
    id_list *listed = &c->set.index.listed;
    type_facts *type = &c->types[place.type];
    if (!type->feature) {
        type->is_sentence = is_sentence_type(c->set.all->view->g, place.type);
        type->feature = feature_set_add(c->memory, &c->set, (feature){TYPE, .type = place.type},
                                        type->is_sentence ? ALL_SENTENCES : ALL_TOKENS);
    }
    if (place.type != START_SYMBOL)
        listed->at[listed->count++] = type->feature;
    if (length_of(place) > LONGEST_MEMBER)
        return;
    uint32_t id = length_of(place) == 1 ? word_member(c, row, place) : phrase_member(c, row, place);
    if (id && !type->is_sentence && !has_blank(c, row, place))
        listed->at[listed->count++] = id;
}

static void add_template(structure_counter *c, const stored_template *template)
{
    int64_t *id = table_at(c->of_template, template->rule);
    if (!*id)
        *id = feature_set_add(c->memory, &c->set, (feature){TEMPLATE, .template = template},
                              ALL_SENTENCES);
    vec_push(c->memory, &c->set.index.listed, (uint32_t)*id);
}

feature_set features_of_structure(region *memory, const grouping *all)
{
    const grammar *g = all->view->g;
    structure_counter c = {memory,
                           feature_set_new(memory, all),
                           grammar_find_word(g, BLANK, strlen(BLANK)),
                           NEW(memory, type_facts, g->symbols.count),
                           NEW(memory, uint32_t, g->symbols.count),
                           .of_phrase = table_new(memory),
                           .of_template = table_new(memory)};
    vec_push(memory, &c.memberships, (membership){0});
    count_sightings(&c, all);
    size_t most = 0;
    for_each (row, &all->rows)
        most += 2 * row->spans.count + 1;
    vec_reserve(memory, &c.set.index.listed, most);
    for_each (row, &all->rows) {
        for_each (place, &row->spans)
            add_span(&c, row, *place);
        if (row->template)
            add_template(&c, row->template);
        feature_end_row(memory, &c.set.index, row->length);
        region_poll(memory);
    }
    region_free(c.sightings);
    vec_free(&c.hashes);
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
        trie->nodes.at[node].feature = feature_set_add(
            memory, set, (feature){PHRASE, member->length, .words = member->words}, ALL_TOKENS);
}

/* Lists the word at `words`, and each phrase that begins there. */
static void add_wording(region *memory, phrase_trie *trie, const symbol_id *words, uint32_t length,
                        feature_set *set)
{
    uint32_t node = words[0];
    if (!trie->nodes.at[node].feature)
        trie->nodes.at[node].feature =
            feature_set_add(memory, set, (feature){WORD, 1, .words = words}, ALL_TOKENS);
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
    feature_set set = feature_set_new(memory, all);
    phrase_trie trie = {.edges = table_new(memory)};
    vec_resize(memory, &trie.nodes, all->view->g->symbols.count);
    for_each (member, &structure->features)
        if (member->sightings >= SIGHTINGS_FOR_PHRASE)
            add_phrase(memory, &trie, member, &set);
    symbol_id blank = grammar_find_word(all->view->g, BLANK, strlen(BLANK));
    for_each (row, &all->rows) {
        for (uint32_t i = 0; i < row->length; i++)
            if (row->words[i] != blank)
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

static token_range place_of_span(const group_row *row, const feature *wanted)
{
    for_each (place, &row->spans)
        if (place->type == wanted->type &&
            (!wanted->words ||
             (length_of(*place) == wanted->length && stands_at(wanted, row, place->tokens.first))))
            return place->tokens;
    return (token_range){0};
}

token_range feature_place(const grouping *all, const feature *wanted, uint32_t row)
{
    if (wanted->kind == TEMPLATE)
        return (token_range){0, all->rows.at[row].length};
    if (wanted->kind == TYPE || wanted->kind == MEMBER)
        return place_of_span(&all->rows.at[row], wanted);
    uint32_t first = 0;
    while (!stands_at(wanted, &all->rows.at[row], first))
        first++;
    return (token_range){first, first + wanted->length};
}
