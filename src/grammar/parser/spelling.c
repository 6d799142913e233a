/* A word has a ladder of ever more telling features: its shape, then that and its last one, two, …
 * characters. The classes of the rare words with each feature refine the estimate from the rung
 * below, by Witten-Bell interpolation. */
#include "grammar/parser/spelling.h"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include "base/random.h"

enum {
    LONGEST_SUFFIX = 4, /* in characters */
    RUNGS = 1 + LONGEST_SUFFIX,
    SHAPE_RUNS = 4,   /* runs of like characters that tell shapes apart */
    BITS_PER_BYTE = 2 /* of a new word, on top of a rare word's cost: about that of packed text */
};

/* Each of a class's words counts as this much of a rare one, so that no class is quite closed. */
#define COMMON_WORD_WEIGHT 0.05
/* The rung below counts as this many words for each class seen with a feature. */
#define DOUBT 1.0

typedef struct {
    uint32_t place; /* among `classes` */
    uint32_t count, next;
} class_count;

typedef struct {
    uint32_t words, classes;
    uint32_t first; /* chains its class_counts; 0 ends a chain */
} feature;

struct spelling_model {
    region *memory;
    open_classes classes;
    table *feature_ids; /* from 1 */
    VEC(feature) features;
    VEC(class_count) counts;
    double rare_word_bits;
};

/* Letters and digits by their general category, any other character as itself. */
static uint64_t shape_of(const char *text, int32_t size)
{
    uint64_t shape = 0;
    UChar32 previous = -1;
    for (int32_t at = 0, runs = 0; at < size && runs < SHAPE_RUNS;) {
        UChar32 character;
        U8_NEXT_OR_FFFD(text, at, size, character);
        if (U_GET_GC_MASK(character) & U_GC_M_MASK)
            continue;
        UChar32 sort = u_isalnum(character) ? u_charType(character) : character;
        if (sort != previous) {
            shape = mix_bits(shape + sort + 1);
            runs++;
        }
        previous = sort;
    }
    return shape;
}

/* Returns how many rungs the word has. */
static int ladder_of(const char *text, uint64_t keys[RUNGS])
{
    int32_t at = (int32_t)strnlen(text, INT32_MAX);
    int count = 1;
    keys[0] = shape_of(text, at);
    for (; count < RUNGS && at; count++) {
        UChar32 character;
        U8_PREV_OR_FFFD(text, 0, at, character);
        keys[count] = mix_bits(~keys[count - 1] + character);
    }
    return count;
}

static void count_feature(spelling_model *s, table *count_ids, uint64_t key, uint32_t place)
{
    int64_t *id = table_at(s->feature_ids, key);
    if (!*id) {
        *id = (int64_t)s->features.count;
        vec_push(s->memory, &s->features, (feature){0});
    }
    feature *seen = &s->features.at[*id];
    int64_t *count = table_at(count_ids, pair_key((uint32_t)*id, place));
    if (!*count) {
        vec_push(s->memory, &s->counts, (class_count){place, 0, seen->first});
        *count = seen->first = (uint32_t)s->counts.count - 1;
        seen->classes++;
    }
    s->counts.at[*count].count++;
    seen->words++;
}

static void learn_rare_words(spelling_model *s, const parser *p, const uint32_t *places,
                             table *count_ids)
{
    vec_resize(s->memory, &s->features, 1);
    vec_resize(s->memory, &s->counts, 1);
    for_each (word, &p->rare_words) {
        uint64_t keys[RUNGS];
        for (int rung = ladder_of(word->text, keys); rung--;)
            count_feature(s, count_ids, keys[rung], places[word->type]);
        s->classes.at[places[word->type]].prior++;
    }
}

spelling_model *spelling_new(region *memory, const parser *p)
{
    spelling_model *s = NEW(memory, spelling_model, 1);
    *s = (spelling_model){.memory = memory, .feature_ids = table_new(memory)};
    region *scratch = region_child(memory);
    uint32_t *places = NEW(scratch, uint32_t, p->type_count);
    for (node_id type = 0; type < p->type_count; type++) {
        places[type] = (uint32_t)s->classes.count;
        uint32_t words = p->symbols.at[type].word_count;
        if (words)
            vec_push(memory, &s->classes,
                     (open_class){.type = type, .prior = COMMON_WORD_WEIGHT * words});
    }
    learn_rare_words(s, p, places, table_new(scratch));
    double total = 0, vocabulary = (double)(p->symbols.count - p->type_count);
    for_each (class, &s->classes) {
        total += class->prior;
        vocabulary += p->symbols.at[class->type].word_count;
    }
    for_each (class, &s->classes) {
        class->novelty = class->prior / (class->prior + p->symbols.at[class->type].word_weight);
        class->prior /= total;
    }
    s->rare_word_bits = log2(vocabulary + 2);
    region_close(scratch);
    return s;
}

const open_classes *spelling_classes(spelling_model *s, const char *text)
{
    uint64_t keys[RUNGS];
    double unshared = 1;
    for_each (class, &s->classes)
        class->share = 0;
    for (int rung = text ? ladder_of(text, keys) : 0; rung--;) {
        const feature *seen = &s->features.at[table_get(s->feature_ids, keys[rung], 0)];
        if (!seen->words)
            continue;
        double per_word = unshared / (seen->words + DOUBT * seen->classes);
        for (uint32_t i = seen->first; i; i = s->counts.at[i].next)
            s->classes.at[s->counts.at[i].place].share += per_word * s->counts.at[i].count;
        unshared = per_word * DOUBT * seen->classes;
    }
    for_each (class, &s->classes)
        class->share += unshared * class->prior;
    return &s->classes;
}

double spelling_bits(const spelling_model *s, const char *text)
{
    return s->rare_word_bits + (text ? BITS_PER_BYTE * (double)strlen(text) : 0);
}
