#include "learn/classes/vocabulary.h"

#include <strings.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

static word_kind kind_of_character(UChar32 character)
{
    if (U_GET_GC_MASK(character) & U_GC_SK_MASK) /* `` stands for an opening quote */
        return KIND_BREAK;
    if (!u_ispunct(character))
        return KIND_WORD;
    switch (u_getIntPropertyValue(character, UCHAR_LINE_BREAK)) {
    case U_LB_ALPHABETIC: /* & # * and % read as words */
    case U_LB_POSTFIX_NUMERIC:
    case U_LB_PREFIX_NUMERIC:
    case U_LB_IDEOGRAPHIC:
        return KIND_WORD;
    case U_LB_HYPHEN:
    case U_LB_BREAK_SYMBOLS:
    case U_LB_NONSTARTER:
        return KIND_JOINER;
    default:
        break;
    }
    if (u_hasBinaryProperty(character, UCHAR_HYPHEN))
        return KIND_JOINER;
    switch (u_getIntPropertyValue(character, UCHAR_BIDI_PAIRED_BRACKET_TYPE)) {
    case U_BPT_OPEN:
        return KIND_OPENER;
    case U_BPT_CLOSE:
        return KIND_CLOSER;
    default:
        return KIND_BREAK;
    }
}

static word_kind kind_of(const char *text, int32_t size)
{
    /* The spelling of brackets in a printed tree. */
    if (strcasecmp(text, "-LRB-") == 0)
        return KIND_OPENER;
    if (strcasecmp(text, "-RRB-") == 0)
        return KIND_CLOSER;
    word_kind kind = KIND_EDGE;
    for (int32_t at = 0; at < size && kind != KIND_WORD;) {
        UChar32 character;
        U8_NEXT_OR_FFFD(text, at, size, character);
        word_kind next = kind_of_character(character);
        kind = kind == KIND_EDGE || next == KIND_WORD ? next : KIND_BREAK;
    }
    return kind;
}

static item_features features_of(const char *text)
{
    int32_t size = (int32_t)strlen(text);
    /* The categories of the word's characters, and the category and block of its first. */
    uint32_t shape[3] = {0};
    for (int32_t at = 0; at < size;) {
        bool first = at == 0;
        UChar32 character;
        U8_NEXT_OR_FFFD(text, at, size, character);
        shape[0] |= U_GET_GC_MASK(character);
        if (first) {
            shape[1] = U_GET_GC_MASK(character);
            shape[2] = ublock_getCode(character);
        }
    }
    item_features features;
    features.values[0] = hash_bytes(shape, sizeof shape, 0) % FEATURE_VALUES;
    for (int32_t ending = 1, start = size; ending < FEATURES; ending++) {
        if (start > 0)
            U8_BACK_1((const uint8_t *)text, 0, start);
        features.values[ending] = hash_bytes(text + start, size - start, 0) % FEATURE_VALUES;
    }
    return features;
}

/* A counting sort. On entry `first` holds where each word's run ends. */
static void place_neighbours(const model *m, const id_list *sentences, neighbour_index *sides)
{
    for_each (id, sentences) {
        const sentence *s = &m->sentences.at[*id];
        for (uint32_t i = 0; i <= s->length; i++) {
            symbol_id left = i ? s->words[i - 1] : EDGE_WORD;
            symbol_id right = i < s->length ? s->words[i] : EDGE_WORD;
            sides[AFTER].items[--sides[AFTER].first[left]] = right;
            sides[BEFORE].items[--sides[BEFORE].first[right]] = left;
        }
    }
}

typedef struct {
    uint32_t count;
    symbol_id id;
    const char *text;
} ranked_word;

/* Ties go by text, so that the order owes nothing to how the words were numbered. */
static int commonest_first(const void *left, const void *right)
{
    const ranked_word *a = left, *b = right;
    return a->count != b->count ? ORDER(b->count, a->count) : strcmp(a->text, b->text);
}

static void rank_words(region *memory, const grammar *g, vocabulary *words)
{
    VEC(ranked_word) ranked = {0};
    for (symbol_id id = EDGE_WORD + 1; id < g->symbols.count; id++)
        if (occurrences_of(words, id))
            vec_push(memory, &ranked,
                     (ranked_word){occurrences_of(words, id), id, g->symbols.at[id].text});
    vec_sort(&ranked, commonest_first);
    for_each (word, &ranked) {
        vec_push(memory, &words->by_frequency, word->id);
        words->kinds[word->id] = kind_of(word->text, (int32_t)strlen(word->text));
        words->features[word->id] = features_of(word->text);
    }
    vec_free(&ranked);
}

vocabulary vocabulary_of(region *memory, const model *m, const id_list *sentences)
{
    size_t symbol_count = m->grammar->symbols.count;
    vocabulary words = {.kinds = NEW(memory, uint8_t, symbol_count),
                        .features = NEW(memory, item_features, symbol_count)};
    uint32_t *ends = NEW(memory, uint32_t, symbol_count + 1);
    ends[EDGE_WORD] = (uint32_t)sentences->count;
    for_each (id, sentences) {
        const sentence *s = &m->sentences.at[*id];
        words.tokens += s->length;
        for (uint32_t i = 0; i < s->length; i++)
            ends[s->words[i]]++;
    }
    for (size_t id = 1; id <= symbol_count; id++)
        ends[id] += ends[id - 1];
    for (int side = 0; side < SIDES; side++) {
        words.neighbours[side].first = region_copy(memory, ends, (symbol_count + 1) * sizeof *ends);
        words.neighbours[side].items = NEW(memory, symbol_id, ends[symbol_count]);
    }
    region_free(ends);
    place_neighbours(m, sentences, words.neighbours);
    rank_words(memory, m->grammar, &words);
    return words;
}
