/* The model behind a store's frames, rebuilt from a working set: the rules that a batch could use,
 * and the newest sentences of each kind. It reads only rules and traits, whoever made them. */
#ifndef LEARN_STARTS_FRAMES_STORED_H
#define LEARN_STARTS_FRAMES_STORED_H

#include "learn/revision.h"
#include "learn/starts/frames/derive.h"

typedef struct {
    region *memory;
    const grammar *grammar;
    labelling *text; /* holds the newest sentences, fixed */
    frame_types types;
    uint32_t *kind_of;      /* by symbol; ID_NONE for all but kinds */
    table *states;          /* (kind, word) or (ANY_KIND, slot) -> state */
    int64_t *sampled_uses;  /* by rule */
    id_list parts;          /* of one frame, with its phrases opened */
    id_list sampled_states; /* by token, as they were read */
} stored_frames;

/* Loads the sentences; more of them for a batch with many new ones. */
stored_frames *stored_frames_read(region *memory, revision *next, size_t new_sentences);
/* Adds what the loaded rules tell of the sentences that are not loaded. */
void stored_frames_count(stored_frames *stored, hsmm *h);
/* Derives the new sentences, and again the loaded ones whose slots were merged. */
void stored_frames_update(stored_frames *stored, hsmm *h, revision *next);

#endif
