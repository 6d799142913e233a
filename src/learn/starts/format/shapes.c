/* Patterns for names and numbers. A site takes whatever its kind of value is seen to be anywhere,
 * less what is so common elsewhere that its absence here can hardly be chance. */
#include <math.h>
#include <unicode/uchar.h>

#include "grammar/pattern.h"
#include "learn/starts/format/spacing.h"

typedef enum { DIGIT, HEX_LOWER, LOWER, HEX_UPPER, UPPER, UNDERSCORE, FOREIGN, CLASSES } class;
static const char RANGES[FOREIGN][2] = {"09", "af", "gz", "AF", "GZ", "__"};
enum { LETTERS = 1 << HEX_LOWER | 1 << LOWER | 1 << HEX_UPPER | 1 << UPPER };

/* A restriction is believed if chance would show it less often than this. */
static const double CHANCE = 0.02;
enum {
    HEX_EVIDENCE = 8,     /* words whose letters all lie in a to f */
    LENGTH_EVIDENCE = 10, /* words of one length; twice as many if that is 1 */
    NAME_EVIDENCE =
        20 /* names with a second character; with fewer, it may be any letter or digit */
};

/* Counts of distinct words. */
typedef struct {
    uint32_t words, first[CLASSES], rest[CLASSES], longer_than_one;
    uint32_t shortest, longest;
    USet *foreign;
} shape_counts;

static class class_of(UChar32 character)
{
    class found = DIGIT;
    while (found < FOREIGN && (character < RANGES[found][0] || character > RANGES[found][1]))
        found++;
    return found;
}

/* Other letters of the same script are as likely. */
static void add_script(region *memory, USet *letters, UChar32 character)
{
    if (uset_contains(letters, character))
        return;
    USet *script = character_set_new(memory);
    UErrorCode status = U_ZERO_ERROR;
    uset_applyIntPropertyValue(script, UCHAR_BLOCK, ublock_getCode(character), &status);
    for (UChar32 c = uset_charAt(script, 0); uset_contains(script, c); c++)
        if (kind_of_character(c) == WORD_OF_LETTERS)
            uset_add(letters, c);
    uset_add(letters, character);
}

static void count_word(region *memory, shape_counts *counts, const char *word)
{
    uint32_t length = 0, rest = 0;
    for (UChar32 character; (character = exact_next(&word)); length++) {
        class found = class_of(character);
        counts->first[found] += !length;
        rest |= (uint32_t)(length > 0) << found;
        if (found == FOREIGN && counts->foreign)
            add_script(memory, counts->foreign, character);
    }
    for (class c = 0; c < CLASSES; c++)
        counts->rest[c] += rest >> c & 1;
    counts->shortest = counts->words++ ? MIN(counts->shortest, length) : length;
    counts->longest = MAX(counts->longest, length);
    counts->longer_than_one += length > 1;
}

static bool is_chance(uint32_t elsewhere, uint32_t of, uint32_t absent_from)
{
    return elsewhere && pow(1 - elsewhere / (of + 1.0), absent_from) >= CHANCE;
}

static uint32_t classes_taken(const uint32_t *here, uint32_t words_here, const uint32_t *anywhere,
                              uint32_t words_anywhere)
{
    uint32_t taken = 0;
    for (class c = 0; c < CLASSES; c++)
        taken |= (uint32_t)(here[c] || is_chance(anywhere[c], words_anywhere, words_here)) << c;
    return taken;
}

static uint32_t whole_alphabets(uint32_t taken, const shape_counts *here)
{
    bool is_hex = !here->first[LOWER] && !here->rest[LOWER] && !here->first[UPPER] &&
                  !here->rest[UPPER] && here->longer_than_one >= HEX_EVIDENCE &&
                  here->rest[HEX_LOWER] + here->rest[HEX_UPPER] >= HEX_EVIDENCE / 2;
    if (is_hex)
        return taken & ~(1U << LOWER | 1U << UPPER);
    for (class hex = HEX_LOWER; hex <= HEX_UPPER; hex += 2)
        taken |= taken & 3U << hex ? 3U << hex : 0;
    return taken;
}

static const USet *set_of(region *memory, uint32_t taken, const USet *foreign)
{
    USet *set = character_set_new(memory);
    for (class c = 0; c < FOREIGN; c++)
        if (taken >> c & 1)
            uset_addRange(set, RANGES[c][0], RANGES[c][1]);
    if (taken >> FOREIGN & 1)
        uset_addAll(set, foreign);
    return set;
}

static bool has_one_length(const shape_counts *counts)
{
    return counts->shortest == counts->longest &&
           counts->words >= LENGTH_EVIDENCE * (counts->longest == 1 ? 2 : 1);
}

static const char *pattern_of(region *memory, const shape_counts *here, const shape_counts *all)
{
    uint32_t first = classes_taken(here->first, here->words, all->first, all->words);
    uint32_t rest =
        classes_taken(here->rest, here->longer_than_one, all->rest, all->longer_than_one);
    rest = rest ? rest : first;
    if (rest & LETTERS && !all->first[DIGIT] && all->longer_than_one < NAME_EVIDENCE)
        rest |= LETTERS | 1 << DIGIT | 1 << UNDERSCORE;
    /* What a site lacks may be a whole sort of word, as $A$1 lacks the cells A1. */
    bool fixed = has_one_length(here) || has_one_length(all) ||
                 (here->longest == 1 && all->longer_than_one && !all->first[DIGIT] &&
                  !is_chance(all->longer_than_one, all->words, here->words));
    bool never_one = here->shortest > 1 && here->words >= NAME_EVIDENCE && !(first & rest);
    token_pattern shape = {set_of(memory, whole_alphabets(first, here), all->foreign),
                           set_of(memory, whole_alphabets(rest, here), all->foreign),
                           fixed ? here->shortest : 1U + never_one,
                           fixed ? here->longest : ANY_LENGTH};
    return token_pattern_text(memory, &shape);
}

const char **find_shapes(region *memory, const lexed_corpus *corpus, const id_list *members,
                         size_t sites)
{
    shape_counts all[] = {[LEXEME_WORD] = {.foreign = character_set_new(memory)},
                          [LEXEME_NUMBER] = {.foreign = character_set_new(memory)}};
    for_each (l, &corpus->lexemes)
        if (l->is_value && l->kind < COUNT_OF(all))
            count_word(memory, &all[l->kind], lexeme_text(corpus, l));
    interner *distinct = interner_new(memory);
    const char **patterns = NEW(memory, const char *, sites);
    for (size_t site = 0; site < sites; site++) {
        const lexeme *l = members[site].count ? &corpus->lexemes.at[members[site].at[0]] : NULL;
        if (!l || !l->is_value || l->kind >= COUNT_OF(all))
            continue;
        shape_counts here = {0};
        for_each (id, &members[site])
            count_word(memory, &here, lexeme_text(corpus, &corpus->lexemes.at[*id]));
        const char *text = pattern_of(memory, &here, &all[l->kind]);
        patterns[site] = interner_bytes(distinct, interner_add(distinct, text, strlen(text)));
    }
    return patterns;
}
