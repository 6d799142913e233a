/* A start proposes a first analysis of a corpus, and carries it on to later batches. The starts are
 * the only code that knows a kind of text; the score chooses among them (learn/mdl/mdl.c). */
#ifndef LEARN_STARTS_START_H
#define LEARN_STARTS_START_H

#include "learn/revision.h"

typedef struct {
    const gs_learn_options *options;
    const char *tokens; /* as in the revision */
    bool on_trial;      /* the draft is a small sample, to be scored and thrown away: be quick */
    /* The start's own, from version to version. The lists grow in the region `scratch`. */
    method_notes *notes;
    restart restart; /* for `extend` */
} start_task;

typedef struct {
    const char *finds;  /* what `learn` says that it found, such as "frames and slots" */
    const char *tokens; /* if not NULL, it is the start for these tokens, and only for them */
    /* Derives every sentence of a draft that has no rules yet, and sets the types' traits. */
    void (*analyse)(region *scratch, model *draft, const start_task *task);
    /* Derives a later batch in the revision's working set. False asks for a fresh start: if the
     * notes are not its own or, unless that is too costly, if the batch calls for one. */
    bool (*extend)(region *scratch, revision *next, const start_task *task);
    /* It ends in the general search. When it starts afresh, `extend` is called first, and the draft
     * keeps its derivations, as one more place for the search to begin. */
    bool searches;
} start;

extern const start SENTENCES_START, CHUNKS_START, LOG_SKELETONS_START, SKELETONS_START,
    FORMAT_START, FRAMES_START;

#endif
