#include "learn/starts/frames/background.h"

#include <math.h>
#include <unicode/uchar.h>

#include "learn/starts/frames/tuning.h"

static word_shape shape_of(const char *text)
{
    int32_t size = (int32_t)strlen(text), characters = 0;
    bool has_digit = false, has_letter = false;
    for (int32_t at = 0; at < size; characters++) {
        UChar32 character;
        U8_NEXT(text, at, size, character);
        has_digit |= u_isdigit(character);
        has_letter |= u_isUAlphabetic(character);
    }
    if (has_digit)
        return characters == 1  ? SHAPE_DIGIT
               : characters < 4 ? SHAPE_SHORT_NUMBER
                                : SHAPE_LONG_NUMBER;
    if (!has_letter)
        return SHAPE_MARK;
    return characters == 1 ? SHAPE_LETTER : characters == 2 ? SHAPE_PAIR : SHAPE_WORD;
}

background_word *background_new(region *memory, const labelling *text, double *shape_chances)
{
    background_word *words = NEW(memory, background_word, text->word_count);
    uint32_t *uses = NEW(memory, uint32_t, text->word_count);
    for_each (token, &text->tokens)
        uses[token->word]++;
    /* Half of the odds are even, since a shape with few words may have many uses. */
    for (word_shape shape = 0; shape < WORD_SHAPES; shape++)
        shape_chances[shape] = 0.5 / WORD_SHAPES;
    for (symbol_id id = 0; id < text->word_count; id++) {
        word_shape shape = is_word(text->vocabulary, id)
                               ? shape_of(text->vocabulary->symbols.at[id].text)
                               : SHAPE_WORD;
        bool common = shape < SHAPE_DIGIT && uses[id] > sqrt((double)text->utterances.count);
        words[id] = (background_word){
            .shape = common ? SHAPE_COMMON : shape,
            .is_function_word =
                uses[id] > MAX(FUNCTION_WORD_SHARE * (double)text->tokens.count, REPEATED),
            .is_mark = shape == SHAPE_MARK};
        shape_chances[words[id].shape] += 0.5 / text->word_count;
    }
    region_free(uses);
    return words;
}

/* A word's places are its own once it is frequent; until then, those of all words. */
static double weight_in(const background_word *word, const uint32_t *own, word_place place,
                        double usual_share)
{
    if (word->shape == SHAPE_COMMON)
        return 1 +
               (place == PLACE_ONLY ? 0 : MIN(own[place], EDGE_USES_GRANTED + own[PLACE_MIDDLE]));
    double all = own[PLACE_FIRST] + own[PLACE_MIDDLE] + own[PLACE_LAST] + own[PLACE_ONLY];
    return MAX(all, 1) * (own[place] + PLACE_PRIOR * usual_share) / (all + PLACE_PRIOR);
}

void background_fit(background_word *words, uint32_t word_count, const uint32_t *uses)
{
    double by_place[PLACES] = {1, 1, 1, 1}, total = PLACES, sums[WORD_SHAPES][PLACES] = {0};
    for (size_t i = 0; i < (size_t)word_count * PLACES; i++) {
        by_place[i % PLACES] += uses[i];
        total += uses[i];
    }
    for (background_word *word = words; word < words + word_count; word++, uses += PLACES)
        for (word_place place = 0; place < PLACES; place++) {
            word->chance[place] = (float)weight_in(word, uses, place, by_place[place] / total);
            sums[word->shape][place] += word->chance[place];
        }
    for (background_word *word = words; word < words + word_count; word++)
        for (word_place place = 0; place < PLACES; place++) {
            word->chance[place] /= (float)sums[word->shape][place];
            word->log_chance[place] = logf(word->chance[place]);
        }
}
