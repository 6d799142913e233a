/* Patterns for names and numbers. A site takes whatever its kind of value is seen to be anywhere,
 * less what is so common elsewhere that its absence here can hardly be chance. */
#include <math.h>
#include <unicode/uchar.h>

#include "grammar/pattern.h"
#include "learn/starts/format/spacing.h"

typedef enum { DIGIT, LOWER, UPPER, UNDERSCORE, FOREIGN, CLASSES } class;
static const char RANGES[FOREIGN][2] = {"09", "az", "AZ", "__"};
enum { LETTERS = 1 << LOWER | 1 << UPPER };
#define NOT_HEX "ghijklmnopqrstuvwxyzGHIJKLMNOPQRSTUVWXYZ"

/* A restriction is believed if chance would show it less often than this. */
static const double CHANCE = 0.02;
enum {
    COUNTED_LENGTHS = 16,
    USES_PER_KEYWORD = 4,
    USES_AS_EVIDENCE = 80, /* of fewer words than that, all of one length */
    HEX_EVIDENCE = 8,      /* words whose letters all lie in a to f */
    LENGTH_EVIDENCE = 10,  /* words of one length; twice as many if that is 1 */
    NAME_EVIDENCE =
        20 /* names with a second character; with fewer, it may be any letter or digit */
};

/* Counts of distinct words. */
typedef struct {
    uint32_t words, first[CLASSES], rest[CLASSES], longer_than_one;
    uint32_t of_length[COUNTED_LENGTHS]; /* the last counts all longer ones too */
    uint32_t lettered, not_hex, uses;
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
    counts->lettered += word[strspn(word, "0123456789")] != '\0' && word[1];
    counts->not_hex += strpbrk(word, NOT_HEX) != NULL;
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
    counts->of_length[MIN(length, COUNTED_LENGTHS - 1)]++;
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

static const USet *set_of(region *memory, uint32_t taken, const shape_counts *here,
                          const USet *foreign)
{
    USet *set = character_set_new(memory);
    bool is_hex = !here->not_hex && here->lettered >= HEX_EVIDENCE;
    for (class c = 0; c < FOREIGN; c++)
        if (taken >> c & 1)
            uset_addRange(set, RANGES[c][0],
                          is_hex && LETTERS >> c & 1 ? RANGES[c][0] + 'f' - 'a' : RANGES[c][1]);
    if (taken >> FOREIGN & 1)
        uset_addAll(set, foreign);
    return set;
}

static bool has_one_length(const shape_counts *counts)
{
    return counts->shortest == counts->longest &&
           (counts->words >= LENGTH_EVIDENCE * (counts->longest == 1 ? 2 : 1) ||
            counts->uses >= USES_AS_EVIDENCE);
}

static const char *pattern_of(region *memory, const shape_counts *here, const shape_counts *all,
                              bool has_sorts)
{
    uint32_t first = classes_taken(here->first, here->words, all->first, all->words);
    uint32_t rest =
        classes_taken(here->rest, here->longer_than_one, all->rest, all->longer_than_one);
    rest = rest ? rest : first;
    if (rest & LETTERS && !all->first[DIGIT] && all->longer_than_one < NAME_EVIDENCE) {
        rest |= LETTERS | 1 << DIGIT | 1 << UNDERSCORE;
        first |= first & LETTERS && !has_sorts ? LETTERS : 0;
    }
    uint32_t shorter = 0, longer = 0;
    for (uint32_t length = 1; length < COUNTED_LENGTHS; length++) {
        shorter += length < here->shortest ? all->of_length[length] : 0;
        longer += length > here->longest ? all->of_length[length] : 0;
    }
    /* Names and numbers of any length are the rule, so limits take twice the evidence. */
    bool fixed = has_one_length(here) || has_one_length(all) ||
                 (here->shortest == here->longest && longer &&
                  !is_chance(longer, all->words, here->words / 2));
    bool has_least = shorter ? !is_chance(shorter, all->words, here->words / 2)
                             : here->words >= NAME_EVIDENCE && !(first & rest);
    token_pattern shape = {
        set_of(memory, first, here, all->foreign), set_of(memory, rest, here, all->foreign),
        fixed || has_least ? here->shortest : 1, fixed ? here->longest : ANY_LENGTH};
    return token_pattern_text(memory, &shape);
}

/* ID_NONE for what is neither a name nor a number. */
static uint32_t pool_of(const lexeme *l)
{
    if (!l->is_value || (l->kind != LEXEME_WORD && l->kind != LEXEME_NUMBER))
        return ID_NONE;
    return l->sort + (l->kind == LEXEME_NUMBER ? SORTS : 0);
}

/* A few words that keep coming, here and nowhere else, are keywords after all. */
static bool is_closed_set(const lexed_corpus *corpus, const id_list *members, uint32_t uses)
{
    uint32_t anywhere = 0;
    for_each (id, members) {
        const lexeme *l = &corpus->lexemes.at[*id];
        if (l->kind != LEXEME_WORD || l->uses < 2 || !lexeme_text(corpus, l)[1])
            return false;
        anywhere += l->uses;
    }
    return anywhere == uses && uses >= USES_PER_KEYWORD * members->count;
}

const char **find_shapes(region *memory, const lexed_corpus *corpus, const id_list *members,
                         const uint32_t *uses, size_t sites)
{
    shape_counts all[2 * SORTS] = {0};
    USet *foreign = character_set_new(memory);
    bool has_sorts = false;
    for_each (l, &corpus->lexemes)
        if (pool_of(l) != ID_NONE) {
            has_sorts |= l->sort != 0;
            all[pool_of(l)].foreign = foreign;
            all[pool_of(l)].uses += l->uses;
            count_word(memory, &all[pool_of(l)], lexeme_text(corpus, l));
        }
    interner *distinct = interner_new(memory);
    const char **patterns = NEW(memory, const char *, sites);
    for (size_t site = 0; site < sites; site++) {
        const lexeme *l = members[site].count ? &corpus->lexemes.at[members[site].at[0]] : NULL;
        if (!l || pool_of(l) == ID_NONE)
            continue;
        shape_counts here = {0};
        for_each (id, &members[site])
            count_word(memory, &here, lexeme_text(corpus, &corpus->lexemes.at[*id]));
        if (is_closed_set(corpus, &members[site], uses[site])) {
            patterns[site] = region_format(memory, "%s", "");
            continue;
        }
        const char *text = pattern_of(memory, &here, &all[pool_of(l)], has_sorts);
        patterns[site] = interner_bytes(distinct, interner_add(distinct, text, strlen(text)));
    }
    return patterns;
}
