#include "learn/starts/chunks/classes.h"

#include <math.h>

#include "learn/starts/chunks/gain.h"

/* A class needs about a row's worth of tokens, so their number grows as the root of the text's. */
static const double CLASSES_PER_ROOT_TOKEN = 0.9;
enum { MOST_WORD_CLASSES = 320, MOST_BREAK_CLASSES = 12 };
/* Counts that every cell starts with, so that nothing is impossible. */
static const double BIGRAM_PRIOR = 0.05;
static const double TRAIT_PRIOR = 0.05;
static const double TRAIT_TOTAL_PRIOR = 20;
/* The endings of a word overlap, so each counts for less than a neighbour does. */
static const double TRAIT_WEIGHT = 0.5;
/* The commonest words settle first, this many to a class, then twice as many, and so on. */
enum { FIRST_WORDS_PER_CLASS = 4, FULL_PASSES = 4 };
enum { WORDS_PER_POLL = 1024 };

typedef struct {
    uint32_t cluster;
    uint32_t count;
} neighbour_class;

/* Each row runs over the classes that a word could join. */
typedef struct {
    region *memory;
    const vocabulary *words;
    const class_set *classes;
    class_id *class_of;
    size_t width;
    float *beside[SIDES]; /* [neighbour's class][class]: how often it stands on that side */
    float **traits;       /* [trait][value][class]: words that have it; made on first use */
    float *neighbours, *members, *trait_totals;
    float *scores;
    uint32_t *tally;
    neighbour_class *around[SIDES]; /* of the word in hand */
    uint32_t around_count[SIDES];
} exchange;

static exchange exchange_new(region *parent, const class_set *classes, const vocabulary *words,
                             class_id *class_of)
{
    region *memory = region_child(parent);
    size_t width = gain_width(classes->count);
    exchange e = {.memory = memory,
                  .words = words,
                  .classes = classes,
                  .class_of = class_of,
                  .width = width,
                  .traits = NEW(memory, float *, SPELLING_TRAITS *TRAIT_VALUES),
                  .neighbours = gain_rows(memory, 1, width, BIGRAM_PRIOR * (float)classes->count),
                  .members = gain_rows(memory, 1, width, 1),
                  .trait_totals = gain_rows(memory, 1, width, TRAIT_TOTAL_PRIOR),
                  .scores = NEW(memory, float, width),
                  .tally = NEW(memory, uint32_t, width)};
    for (int side = 0; side < SIDES; side++) {
        e.beside[side] = gain_rows(memory, width, width, BIGRAM_PRIOR);
        e.around[side] = NEW(memory, neighbour_class, width);
    }
    return e;
}

/* A word beside itself is left out: where that pair falls depends on the move itself. */
static void gather_neighbours(exchange *e, symbol_id word)
{
    for (int side = 0; side < SIDES; side++) {
        const neighbour_index *index = &e->words->neighbours[side];
        uint32_t found = 0;
        for (uint32_t i = index->first[word]; i < index->first[word + 1]; i++) {
            uint32_t cluster = e->class_of[index->words[i]];
            if (index->words[i] != word && cluster != NO_CLASS && !e->tally[cluster]++)
                e->around[side][found++].cluster = cluster;
        }
        for (uint32_t i = 0; i < found; i++) {
            neighbour_class *next = &e->around[side][i];
            next->count = e->tally[next->cluster];
            e->tally[next->cluster] = 0;
        }
        e->around_count[side] = found;
    }
}

static float *trait_row(const exchange *e, symbol_id word, int trait)
{
    float **row = &e->traits[trait * TRAIT_VALUES + e->words->spellings[word].traits[trait]];
    if (!*row)
        *row = gain_rows(e->memory, 1, e->width, TRAIT_PRIOR);
    return *row;
}

static void count_spelling(exchange *e, symbol_id word, uint32_t cluster, float sign)
{
    for (int trait = 0; trait < SPELLING_TRAITS; trait++)
        trait_row(e, word, trait)[cluster] += sign;
    e->members[cluster] += sign;
    e->trait_totals[cluster] += sign;
}

static void count_pair(exchange *e, int side, uint32_t cluster, uint32_t neighbour, float count)
{
    e->beside[side][neighbour * e->width + cluster] += count;
    e->beside[!side][cluster * e->width + neighbour] += count;
    e->neighbours[cluster] += count / SIDES;
    e->neighbours[neighbour] += count / SIDES;
}

static void count_word(exchange *e, symbol_id word, uint32_t cluster, float sign)
{
    for (int side = 0; side < SIDES; side++)
        for (uint32_t i = 0; i < e->around_count[side]; i++)
            count_pair(e, side, cluster, e->around[side][i].cluster,
                       sign * (float)e->around[side][i].count);
    count_spelling(e, word, cluster, sign);
}

/* The class under which the text, as class bigrams, and the word's spelling are likeliest. */
static class_id best_class(exchange *e, symbol_id word)
{
    memset(e->scores, 0, e->width * sizeof *e->scores);
    float seen = 0;
    for (int side = 0; side < SIDES; side++)
        for (uint32_t i = 0; i < e->around_count[side]; i++) {
            neighbour_class next = e->around[side][i];
            gain_add(e->scores, e->beside[side] + next.cluster * e->width, e->width,
                     (float)next.count, 1);
            seen += (float)next.count;
        }
    gain_add(e->scores, e->neighbours, e->width, seen / SIDES, -SIDES);
    for (int trait = 0; trait < SPELLING_TRAITS; trait++)
        gain_add_log(e->scores, trait_row(e, word, trait), e->width, TRAIT_WEIGHT);
    gain_add_log(e->scores, e->trait_totals, e->width, -SPELLING_TRAITS * TRAIT_WEIGHT);
    gain_add_log(e->scores, e->members, e->width, 1);
    const uint32_t *range = &e->classes->first_of_kind[e->words->spellings[word].kind];
    uint32_t best = range[0];
    float top = e->scores[best];
    for (uint32_t cluster = best + 1; cluster < range[1]; cluster++)
        if (e->scores[cluster] > top)
            top = e->scores[best = cluster];
    return (class_id)best;
}

static void exchange_pass(exchange *e, const symbol_id *words, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (i % WORDS_PER_POLL == 0)
            region_poll(e->memory);
        class_id *cluster = &e->class_of[words[i]];
        gather_neighbours(e, words[i]);
        if (*cluster != NO_CLASS)
            count_word(e, words[i], *cluster, -1);
        *cluster = best_class(e, words[i]);
        count_word(e, words[i], *cluster, 1);
    }
}

/* Every kind gets a class, since a later batch may bring its first word. */
static class_set classes_for(const vocabulary *words)
{
    uint32_t of_kind[WORD_KINDS] = {0};
    for_each (word, &words->by_frequency)
        of_kind[words->spellings[*word].kind]++;
    double wanted = MIN(CLASSES_PER_ROOT_TOKEN * sqrt((double)words->tokens), MOST_WORD_CLASSES);
    const uint32_t most[WORD_KINDS] = {
        [KIND_BREAK] = MOST_BREAK_CLASSES, [KIND_WORD] = (uint32_t)wanted};
    class_set classes = {0};
    for (int kind = 0; kind < WORD_KINDS; kind++) {
        classes.count += MAX(1, MIN(of_kind[kind], most[kind]));
        classes.first_of_kind[kind + 1] = classes.count;
    }
    return classes;
}

/* The commonest words of a kind get a class each, and the rest share its last. */
static void seed_classes(exchange *e)
{
    uint32_t next[WORD_KINDS];
    memcpy(next, e->classes->first_of_kind, sizeof next);
    for_each (word, &e->words->by_frequency)
        e->class_of[*word] = NO_CLASS;
    for_each (word, &e->words->by_frequency) {
        word_kind kind = e->words->spellings[*word].kind;
        gather_neighbours(e, *word);
        e->class_of[*word] = (class_id)next[kind];
        count_word(e, *word, next[kind], 1);
        next[kind] += next[kind] + 1 < e->classes->first_of_kind[kind + 1];
    }
}

static void count_bigrams_from(class_set *classes, const vocabulary *words,
                               const class_id *class_of, symbol_id word)
{
    const neighbour_index *after = &words->neighbours[AFTER];
    uint32_t *row = classes->bigrams + class_of[word] * classes->count;
    for (uint32_t i = after->first[word]; i < after->first[word + 1]; i++)
        row[class_of[after->words[i]]]++;
}

class_set classes_learn(region *memory, const vocabulary *words, class_id *class_of)
{
    class_set classes = classes_for(words);
    const id_list *ranked = &words->by_frequency;
    exchange e = exchange_new(memory, &classes, words, class_of);
    class_of[EDGE_WORD] = EDGE_CLASS;
    seed_classes(&e);
    for (size_t top = FIRST_WORDS_PER_CLASS * classes.count; top < ranked->count; top *= 2)
        exchange_pass(&e, ranked->at, top);
    for (int pass = 0; pass < FULL_PASSES; pass++) {
        region_progress(memory, "word classes", pass, FULL_PASSES);
        exchange_pass(&e, ranked->at, ranked->count);
    }
    region_close(e.memory);
    classes.bigrams = NEW(memory, uint32_t, classes.count * classes.count);
    count_bigrams_from(&classes, words, class_of, EDGE_WORD);
    for_each (word, ranked)
        count_bigrams_from(&classes, words, class_of, *word);
    return classes;
}

void classes_place(region *memory, const class_set *classes, const vocabulary *words,
                   class_id *class_of)
{
    id_list unplaced = {0};
    for_each (word, &words->by_frequency)
        if (class_of[*word] == NO_CLASS)
            vec_push(memory, &unplaced, *word);
    if (!unplaced.count)
        return;
    exchange e = exchange_new(memory, classes, words, class_of);
    for (uint32_t left = 0; left < classes->count; left++)
        for (uint32_t right = 0; right < classes->count; right++)
            if (class_bigram(classes, left, right))
                count_pair(&e, AFTER, left, right, (float)class_bigram(classes, left, right));
    for_each (word, &words->by_frequency)
        if (class_of[*word] != NO_CLASS)
            count_spelling(&e, *word, class_of[*word], 1);
    /* The second pass sees the neighbours that the first had yet to place. */
    exchange_pass(&e, unplaced.at, unplaced.count);
    exchange_pass(&e, unplaced.at, unplaced.count);
    region_close(e.memory);
}
