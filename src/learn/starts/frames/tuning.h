/* The tuning constants of the frames start. */
#ifndef LEARN_STARTS_FRAMES_TUNING_H
#define LEARN_STARTS_FRAMES_TUNING_H

#ifndef P
#define P(i, v) (v)
#endif

enum {
    LONGEST_FILLER = 12,
    SPARE_STATES = 401,
    BEAM_WIDTH = 6,
    MOST_FIRST_STATES = 4000,
    MOST_SEARCHED_SENTENCES = 30000,
    SEARCH_ROUNDS = 2,
    LABELLED_PASSES = 3,
    FEWEST_TO_RESHAPE = 100,
    SAMPLE_OF_KIND = 200
};
#define WORDING_COST P(64, 8)
#define SPELLING_PRIOR P(2, 2)
#define PLACE_PRIOR P(3, 8)
#define STATE_COST P(4, 0)
#define BEAM_FLOOR P(5, 1e-4)
#define CONTEXT_WEIGHT P(27, 1)

#endif
