/* What all states share when they spell a new filler. */
#ifndef LEARN_STARTS_FRAMES_BACKGROUND_H
#define LEARN_STARTS_FRAMES_BACKGROUND_H

#include "learn/starts/frames/labelling.h"

typedef enum { PLACE_FIRST, PLACE_MIDDLE, PLACE_LAST, PLACE_ONLY, PLACES } word_place;

typedef enum {
    SHAPE_WORD,
    SHAPE_LETTER,
    SHAPE_PAIR, /* of characters */
    SHAPE_MARK,
    SHAPE_DIGIT,
    SHAPE_SHORT_NUMBER,
    SHAPE_LONG_NUMBER,
    SHAPE_COMMON, /* any but a number, if it is frequent: no state has its own odds for these */
    WORD_SHAPES
} word_shape;

typedef struct {
    uint8_t shape;
    bool is_function_word, is_mark;
    float chance[PLACES], log_chance[PLACES]; /* given the shape */
} background_word;

/* One for each word, without chances yet. Sets the WORD_SHAPES chances of the shapes. */
background_word *background_new(region *memory, const labelling *text, double *shape_chances);
/* `uses[word * PLACES + place]` counts the word in distinct fillers. */
void background_fit(background_word *words, uint32_t word_count, const uint32_t *uses);

#endif
