/* The tuning constants of learning from marked examples. Halving or doubling any of the tagger's
 * moves its F1 by under a hundredth. */
#ifndef LEARN_EXAMPLES_TUNING_H
#define LEARN_EXAMPLES_TUNING_H

/* AdaGrad's first rate, which falls evenly to 0, and the squares that damp a row's first steps. */
static const float LEARNING_RATE = 0.4F, FIRST_SQUARES = 3;
static const float DROPOUT = 0.55F;
/* The weight of what a feature says of a tag's slot, and of its place in any slot. */
static const float SLOT_SHARE = 1, PLACE_SHARE = 0.25F;
/* Work is skipped for a chance this small, and for a gradient this small. */
static const float NEGLIGIBLE = 1e-5F, UNTELLING = 1e-3F;

enum {
    /* Many examples need fewer passes over them. */
    EPOCHS = 20,
    FEWEST_EPOCHS = 4,
    FEWEST_UPDATES = 2000,
    MOST_UPDATES = 30000,
    EARLIER_WORDS = 8, /* that the tagger sees, beyond the one before a token */
    STEP_REFRESH = 8,  /* updates between taking the steps' exponentials anew */
    /* Passes in which each sentence is cut by the counts of the others. A third adds nothing. */
    REFINING_PASSES = 2,
    MOST_SLOT_NAMES = 500 /* the tagger's time grows with the square */
};

#endif
