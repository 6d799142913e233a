/* Records where each sentence came from, and tells what of a source has been read before. */
#ifndef STORE_READINGS_H
#define STORE_READINGS_H

#include "store/working_set.h"

/* Consecutive sentences of one source. */
typedef struct {
    const batch_source *source;
    size_t first, length; /* among the source's arrivals */
} source_run;

typedef VEC(source_run) run_list;

/* The part of the input that goes into one version. */
typedef struct {
    const batch *input;
    run_list runs;
    id_list sentences; /* the model's, one for each arrival of the runs */
} intake;

/* Makes the runs the revision's batch, with the rules that it needs, and fills in `sentences`. */
void intake_load(intake *taken, working_set *set);

/* Appends the runs that the corpus lacks of the sources from `first` up to `end`. What two of them
 * share, as states of one log, counts once. */
void readings_find_unread(gs_store *store, region *memory, const batch *input, size_t first,
                          size_t end, run_list *unread);
/* Every sentence must have its stored id. */
void readings_commit(const working_set *set, region *scratch, const intake *taken,
                     const gs_version_label *label);

/* Whether it is a pipe or text in memory, whose name says nothing about it. */
bool source_is_anonymous(const char *name);
/* A file's name as it is stored: a '?' stands for each byte that is not UTF-8. */
const char *storable_name(region *memory, const char *name);

#endif
