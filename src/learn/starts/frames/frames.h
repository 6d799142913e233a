/* The start for commands and requests: kinds of sentence, whose rules are frames with slots. */
#ifndef LEARN_STARTS_FRAMES_FRAMES_H
#define LEARN_STARTS_FRAMES_FRAMES_H

#include "learn/starts/start.h"

typedef struct {
    uint32_t start, end; /* in words */
    uint32_t label;      /* from 0 */
} labelled_span;

typedef struct {
    const labelled_span *spans; /* in order, and not overlapping */
    uint32_t span_count;
    bool fixed; /* these are its slots for certain, and not only a first guess */
} labelled_sentence;

/* As FRAMES_START.analyse, but from the given slots, one entry for each sentence of the draft. Each
 * label becomes one open type. Returns those types, in `scratch`; ID_NONE for an unused label. */
const symbol_id *frames_analyse_labelled(region *scratch, model *draft,
                                         const labelled_sentence *given, uint32_t label_count,
                                         const start_task *task);

#endif
