/* Tells how much of a source the store has read before. docs/store.md states the rule. */
#ifndef STORE_SOURCES_H
#define STORE_SOURCES_H

#include "text/backlog.h"

typedef struct {
    int64_t stored;  /* the stored source of which this is a later state; 0 if there is none */
    int64_t reached; /* the arrivals before this position have been read */
    /* The stored id of the last of them, if the source has grown since, and so it may have too. */
    int64_t last_arrival;
    int64_t unfinished_line; /* one that was read half written, and has changed since; or 0 */
    bool is_telling;         /* the bytes alone show that it is the same input */
} recognition;

recognition sources_recognise(gs_store *store, region *memory, const gs_input *input,
                              const waiting_source *waiting);
/* For a source that this command has stored some of. Another may have gone on with it. */
recognition sources_resume(gs_store *store, region *memory, const waiting_source *offer);
/* Notes that with the batch of `version` it has been read as far as `waiting` says, and sets its
 * stored id. */
void sources_record(gs_store *store, region *memory, waiting_source *waiting, int64_t version);
/* The last write, as of its latest reading, to the file that had this place; 0 if none had. */
int64_t sources_last_write(gs_store *store, region *memory, file_place place);

/* For a revert to `version`, before the holdings change: what came after it counts as unread. */
void sources_revert(gs_store *store, region *memory, int64_t version);
/* After versions and holdings were pruned: keeps only what tells how far each source was read. */
void sources_prune(gs_store *store, region *memory);

/* Format 1 compared tokens. How many of the source's first arrivals it has read. */
uint64_t token_digests_count_read(gs_store *store, region *memory, const backlog *input,
                                  const waiting_source *offer);

/* Whether it is a pipe or text in memory, whose name says nothing about it. */
bool source_is_anonymous(const char *name);
/* A file's name as it is stored: a '?' stands for each byte that is not UTF-8. */
const char *storable_name(region *memory, const char *name);

#endif
