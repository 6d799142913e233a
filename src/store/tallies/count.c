/* Counts what changed sentences add to each tally, and what their stored states take away. */
#include "base/random.h"
#include "store/tallies/tally.h"

static tally count_bigrams(region *memory, const change_list *changes)
{
    const symbol *symbols = changes->grammar->symbols.at;
    table *counts = table_new(memory);
    for_each (s, changes) {
        int64_t change = s->count - s->stored_count;
        for (uint32_t i = 1; change && i < s->length; i++)
            *table_at(counts, pair_key(symbols[s->words[i - 1]].origin,
                                       symbols[s->words[i]].origin)) += change;
        region_poll(memory);
    }
    return tally_of_counts(memory, counts);
}

/* ---- Members ---- */

typedef void tree_counter(void *counter, const sentence *s, derivation tree, int64_t change);

static void count_trees(region *memory, const change_list *changes, tree_counter *count,
                        void *counter)
{
    for_each (s, changes) {
        bool is_kept = derivations_equal(s->tree, s->stored_tree);
        int64_t added = is_kept ? s->count - s->stored_count : s->count;
        if (added)
            count(counter, s, s->tree, added);
        if (!is_kept && s->stored_count)
            count(counter, s, s->stored_tree, -s->stored_count);
        region_poll(memory);
    }
}

static uint32_t head_origin(const grammar *g, rule_id id)
{
    return g->symbols.at[g->rules.at[id].head].origin;
}

/* A node spans one word if it is a word's rule, or one of the unary rules just before that. */
typedef struct {
    const grammar *grammar;
    table *counts;
} word_counter;

static void count_word_nodes(void *counter, const sentence *s, derivation tree, int64_t change)
{
    (void)s;
    const word_counter *c = counter;
    const grammar *g = c->grammar;
    uint32_t word = ID_NONE;
    for (uint32_t i = tree.length; i-- > 0;) {
        const rule *r = &g->rules.at[tree.rules[i]];
        if (r->length > 1)
            word = ID_NONE;
        else if (!r->arity)
            word = g->symbols.at[r->body[0]].origin;
        if (word != ID_NONE)
            *table_at(c->counts, pair_key(g->symbols.at[r->head].origin, word)) += change;
    }
}

static tally count_words(region *memory, const change_list *changes)
{
    word_counter c = {changes->grammar, table_new(memory)};
    count_trees(memory, changes, count_word_nodes, &c);
    return tally_of_counts(memory, c.counts);
}

static const uint64_t HASH_BASE = 0x9e3779b97f4a7c15; /* any large odd number */

typedef struct {
    const symbol_id *words;
    uint32_t length;
} word_span;

/* The words of a sentence before some position. Hashing each nested phrase whole would take
 * quadratic time, so a phrase's hash is a difference of two polynomials. */
typedef struct {
    uint64_t hash, power; /* of HASH_BASE, to the position */
    uint32_t size;        /* in bytes, with a space after each */
    char last_byte;
} prefix;

typedef struct {
    region *memory;
    const grammar *grammar;
    table *seen; /* by hash, 1 + an index among `phrases` */
    tally phrases;
    VEC(word_span) spans; /* of each phrase */
    VEC(prefix) prefixes; /* of the sentence in hand */
    node_list nodes;
} phrase_counter;

static void measure_prefixes(phrase_counter *c, const sentence *s)
{
    prefix *prefixes = vec_reserve(c->memory, &c->prefixes, s->length + 1);
    prefixes[0] = (prefix){.power = 1};
    for (uint32_t i = 0; i < s->length; i++) {
        const char *word = c->grammar->symbols.at[s->words[i]].text;
        size_t size = strlen(word);
        prefixes[i + 1] =
            (prefix){prefixes[i].hash * HASH_BASE + mix_bits(s->words[i]),
                     prefixes[i].power * HASH_BASE, prefixes[i].size + size + 1, word[size - 1]};
    }
}

static bool spans_equal(word_span a, word_span b)
{
    return a.length == b.length &&
           (a.words == b.words || memcmp(a.words, b.words, a.length * sizeof *a.words) == 0);
}

/* A phrase whose hash another has taken moves on to a further one. */
static void count_phrase(phrase_counter *c, tally_entry found, word_span span, uint64_t hash)
{
    int64_t *seen;
    for (hash += found.subject; *(seen = table_at(c->seen, hash)); hash = mix_bits(hash + 1)) {
        tally_entry *earlier = &c->phrases.at[*seen - 1];
        if (earlier->subject == found.subject && spans_equal(c->spans.at[*seen - 1], span)) {
            earlier->frequency += found.frequency;
            return;
        }
    }
    vec_push(c->memory, &c->phrases, found);
    vec_push(c->memory, &c->spans, span);
    *seen = (int64_t)c->phrases.count;
}

static void count_phrase_nodes(void *counter, const sentence *s, derivation tree, int64_t change)
{
    phrase_counter *c = counter;
    measure_prefixes(c, s);
    derivation_nodes(c->grammar, tree, c->memory, &c->nodes);
    for_each (node, &c->nodes) {
        if (node->end - node->start == 1)
            continue;
        const prefix *start = &c->prefixes.at[node->start], *end = &c->prefixes.at[node->end];
        count_phrase(c,
                     (tally_entry){head_origin(c->grammar, node->rule),
                                   outline_of(end->size - start->size - 1, end->last_byte),
                                   s->origin, start->size, change},
                     (word_span){s->words + node->start, node->end - node->start},
                     end->hash - start->hash * c->prefixes.at[node->end - node->start].power);
    }
}

static tally count_phrases(region *memory, const change_list *changes)
{
    phrase_counter c = {.memory = memory, .grammar = changes->grammar, .seen = table_new(memory)};
    count_trees(memory, changes, count_phrase_nodes, &c);
    size_t kept = 0;
    for_each (entry, &c.phrases)
        if (entry->frequency)
            c.phrases.at[kept++] = *entry;
    c.phrases.count = kept;
    tally_sort(memory, &c.phrases);
    return c.phrases;
}

/* ---- The sentences of each rule ---- */

static tally count_users(region *memory, const change_list *changes)
{
    const grammar *g = changes->grammar;
    uint32_t *listed = NEW(memory, uint32_t, g->rules.count); /* 1 + each rule's last group */
    tally users = {0};
    for_each (s, changes) {
        if (!s->count || (s->stored_count && derivations_equal(s->tree, s->stored_tree)))
            continue;
        uint32_t group = s->origin / SENTENCES_PER_GROUP;
        vec_reserve(memory, &users, users.count + s->tree.length);
        for (const rule_id *id = s->tree.rules; id < s->tree.rules + s->tree.length; id++)
            if (listed[*id] != 1 + group) {
                listed[*id] = 1 + group;
                users.at[users.count++] =
                    (tally_entry){g->rules.at[*id].origin, group, .frequency = 1};
            }
    }
    tally_sort(memory, &users);
    return users;
}

tally tally_count(region *memory, tally_kind kind, const change_list *changes)
{
    static tally (*const COUNTERS[TALLY_KINDS])(region *, const change_list *) = {
        count_bigrams, count_words, count_phrases, count_users};
    return COUNTERS[kind](memory, changes);
}
