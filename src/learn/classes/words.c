#include "learn/classes/words.h"

#include <math.h>

/* A class needs about a row's worth of tokens, so their number grows as the root of the text's. */
static const double CLASSES_PER_ROOT_TOKEN = 0.9;
enum { MOST_WORD_CLASSES = 320, MOST_BREAK_CLASSES = 12 };
/* Broad classes are the fewest that keep the parts of speech apart. In predictable text, such as
 * commands, each join loses more, and the coarseness stops them sooner. */
static const double FEWEST_BROAD_CLASSES = 128, FEWEST_BROAD_SHARE = 0.42;
static const float BROAD_COARSENESS = 0.28F;
/* The commonest words settle first, this many to a class, then twice as many, and so on. */
enum { FIRST_WORDS_PER_CLASS = 4, FULL_PASSES = 4 };
/* A batch is foreign if more than this share of its words, and at least so many, are unknown.
 * Foreign batches each take at most half the room that is left below MOST_CLASSES. */
static const double FOREIGN_SHARE = 0.5, FEWEST_FOREIGN_TOKENS = 100;
enum { WORDS_PER_POLL = 1024 };

typedef struct {
    region *memory;
    exchange *exchange;
    const vocabulary *words;
    uint32_t first_of_kind[WORD_KINDS], end_of_kind[WORD_KINDS]; /* the classes to choose among */
} clustering;

static clustering clustering_new(region *parent, const class_set *classes, const vocabulary *words,
                                 class_id *class_of)
{
    region *memory = region_child(parent);
    exchange_task task = {words->neighbours, words->features, class_of, classes->count};
    clustering c = {.memory = memory, .exchange = exchange_new(memory, task), .words = words};
    memcpy(c.first_of_kind, classes->first_of_kind, sizeof c.first_of_kind);
    memcpy(c.end_of_kind, classes->first_of_kind + 1, sizeof c.end_of_kind);
    return c;
}

static void move_words(const clustering *c, const symbol_id *words, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (i % WORDS_PER_POLL == 0)
            region_poll(c->memory);
        word_kind kind = c->words->kinds[words[i]];
        exchange_move(c->exchange, words[i], c->first_of_kind[kind], c->end_of_kind[kind]);
    }
}

/* Clusters words that have no class, listed commonest first. At first the commonest of a kind get a
 * class each, and the rest share its last. */
static void cluster_words(const clustering *c, const id_list *ranked)
{
    uint32_t next[WORD_KINDS];
    memcpy(next, c->first_of_kind, sizeof next);
    for_each (word, ranked) {
        word_kind kind = c->words->kinds[*word];
        exchange_put(c->exchange, *word, (class_id)next[kind]);
        next[kind] += next[kind] + 1 < c->end_of_kind[kind];
    }
    size_t classes = c->end_of_kind[KIND_WORD] - c->first_of_kind[KIND_WORD];
    for (size_t top = FIRST_WORDS_PER_CLASS * classes; top < ranked->count; top *= 2)
        move_words(c, ranked->at, top);
    for (int pass = 0; pass < FULL_PASSES; pass++) {
        region_progress(c->memory, "word classes", pass, FULL_PASSES);
        move_words(c, ranked->at, ranked->count);
    }
}

static uint32_t classes_wanted(double tokens, uint32_t most)
{
    return (uint32_t)MIN(CLASSES_PER_ROOT_TOKEN * sqrt(tokens), most);
}

/* Every kind gets a class, since a later batch may bring its first word. */
static class_set classes_for(const vocabulary *words)
{
    uint32_t of_kind[WORD_KINDS] = {0};
    for_each (word, &words->by_frequency)
        of_kind[words->kinds[*word]]++;
    const uint32_t most[WORD_KINDS] = {
        [KIND_BREAK] = MOST_BREAK_CLASSES,
        [KIND_WORD] = classes_wanted((double)words->tokens, MOST_WORD_CLASSES)};
    class_set classes = {0};
    for (int kind = 0; kind < WORD_KINDS; kind++) {
        classes.count += MAX(1, MIN(of_kind[kind], most[kind]));
        classes.first_of_kind[kind + 1] = classes.count;
    }
    return classes;
}

/* Counts the text's bigrams that hold a class from `first` on. */
static void count_bigrams(class_set *classes, const vocabulary *words, const class_id *class_of,
                          uint32_t first)
{
    const neighbour_index *after = &words->neighbours[AFTER];
    for (size_t rank = 0; rank <= words->by_frequency.count; rank++) {
        symbol_id word = rank ? words->by_frequency.at[rank - 1] : EDGE_WORD;
        uint32_t *row = classes->bigrams + class_of[word] * classes->count;
        for (uint32_t i = after->first[word]; i < after->first[word + 1]; i++)
            row[class_of[after->items[i]]] +=
                MAX(class_of[word], class_of[after->items[i]]) >= first;
    }
}

class_set classes_learn(region *memory, const vocabulary *words, class_id *class_of)
{
    class_set classes = classes_for(words);
    class_of[EDGE_WORD] = EDGE_CLASS;
    for_each (word, &words->by_frequency)
        class_of[*word] = NO_CLASS;
    clustering c = clustering_new(memory, &classes, words, class_of);
    cluster_words(&c, &words->by_frequency);
    region_close(c.memory);
    classes.bigrams = NEW(memory, uint32_t, classes.count * classes.count);
    count_bigrams(&classes, words, class_of, 0);
    return classes;
}

static id_list unplaced_words(region *memory, const vocabulary *words, const class_id *class_of)
{
    id_list unplaced = {0};
    for_each (word, &words->by_frequency)
        if (class_of[*word] == NO_CLASS)
            vec_push(memory, &unplaced, *word);
    return unplaced;
}

/* 0 unless the text is foreign. */
static uint32_t classes_to_add(const class_set *classes, const vocabulary *words,
                               const class_id *class_of)
{
    double tokens = 0, unknown = 0;
    for_each (word, &words->by_frequency)
        if (words->kinds[*word] == KIND_WORD) {
            tokens += occurrences_of(words, *word);
            unknown += class_of[*word] == NO_CLASS ? occurrences_of(words, *word) : 0;
        }
    if (unknown <= FOREIGN_SHARE * tokens || unknown < FEWEST_FOREIGN_TOKENS)
        return 0;
    return classes_wanted(unknown, (MOST_CLASSES - classes->count) / 2);
}

static class_set with_more_classes(region *memory, const class_set *classes, uint32_t added)
{
    class_set more = *classes;
    more.first_of_kind[WORD_KINDS] = more.count += added;
    more.bigrams = NEW(memory, uint32_t, more.count * more.count);
    for (uint32_t left = 0; left < classes->count; left++)
        memcpy(more.bigrams + left * more.count, classes->bigrams + left * classes->count,
               classes->count * sizeof *more.bigrams);
    return more;
}

bool classes_add_foreign(region *memory, class_set *classes, const vocabulary *words,
                         class_id *class_of)
{
    uint32_t added = classes_to_add(classes, words, class_of), first = classes->count;
    if (!added)
        return false;
    *classes = with_more_classes(memory, classes, added);
    clustering c = clustering_new(memory, classes, words, class_of);
    c.first_of_kind[KIND_WORD] = first;
    id_list unplaced = unplaced_words(c.memory, words, class_of);
    cluster_words(&c, &unplaced);
    region_close(c.memory);
    count_bigrams(classes, words, class_of, first);
    return true;
}

void classes_place(region *memory, const class_set *classes, const vocabulary *words,
                   class_id *class_of)
{
    id_list unplaced = unplaced_words(memory, words, class_of);
    if (!unplaced.count)
        return;
    clustering c = clustering_new(memory, classes, words, class_of);
    for (uint32_t left = 0; left < classes->count; left++)
        for (uint32_t right = 0; right < classes->count; right++)
            if (class_bigram(classes, left, right))
                exchange_recall_bigram(c.exchange, left, right,
                                       (float)class_bigram(classes, left, right));
    for_each (word, &words->by_frequency)
        if (class_of[*word] != NO_CLASS)
            exchange_recall_item(c.exchange, *word);
    /* The second pass sees the neighbours that the first had yet to place. */
    move_words(&c, unplaced.at, unplaced.count);
    move_words(&c, unplaced.at, unplaced.count);
    region_close(c.memory);
}

class_id *classes_broaden(region *memory, const class_set *tight)
{
    uint32_t first = tight->first_of_kind[KIND_WORD];
    double fewest = MIN(FEWEST_BROAD_CLASSES, FEWEST_BROAD_SHARE * (tight->count - first));
    return exchange_bigrams(memory, tight->bigrams, tight->count, first,
                            (joining_limits){(uint32_t)fewest, BROAD_COARSENESS});
}

class_set classes_joined(region *memory, const class_set *tight, const class_id *broad_of)
{
    class_set broad = *tight;
    broad.count = 0;
    for (uint32_t cluster = 0; cluster < tight->count; cluster++)
        broad.count = MAX(broad.count, broad_of[cluster] + 1U);
    broad.first_of_kind[WORD_KINDS] = broad.count;
    broad.bigrams = NEW(memory, uint32_t, broad.count * broad.count);
    for (uint32_t left = 0; left < tight->count; left++)
        for (uint32_t right = 0; right < tight->count; right++)
            broad.bigrams[broad_of[left] * broad.count + broad_of[right]] +=
                class_bigram(tight, left, right);
    return broad;
}
