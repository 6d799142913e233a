/* Brings a batch's arrivals from a backlog into the working set, and then into the tables. */
#ifndef STORE_READINGS_H
#define STORE_READINGS_H

#include "store/working_set.h"
#include "text/backlog.h"

/* Consecutive arrivals of one source. */
typedef struct {
    const char *source;
    uint64_t offset; /* of the first, in the backlog */
    int64_t first_id;
    uint64_t length;
} source_run;

typedef struct {
    uint32_t waiting; /* its id in the backlog */
    sentence_id loaded;
    int64_t arrivals;
} taken_sentence;

/* The part of the input that goes into one version. */
typedef struct {
    region *memory;
    const backlog *input;
    const char *metadata; /* a JSON object for all of it, or NULL */
    VEC(source_run) runs;
    VEC(int64_t) replaced; /* stored arrivals that were read before they were whole */
    uint64_t count;
    int64_t tokens;
    int64_t newest_time; /* NO_TIME if none has one */
    bool has_untimed;
    VEC(taken_sentence) sentences;
    table *places; /* from the backlog's sentences to theirs among those, plus 1 */
    /* Of every `stride`th arrival: that place; after intake_load, the sentence in the model. */
    id_list sample;
    uint64_t stride;
} intake;

intake intake_begin(region *memory, const backlog *input);
/* Counts the arrival at `*offset`, which moves past it, and returns its position. */
int64_t intake_count(intake *taken, uint64_t *offset);
/* Makes it the revision's batch, with the rules that it needs. */
void intake_load(intake *taken, working_set *set);
/* After that: an arrival's sentence in the model. */
sentence_id intake_sentence(const intake *taken, const waiting_arrival *came);
/* Takes the replaced arrivals out of the revision, once it has been learned. */
void intake_replace(const intake *taken, working_set *set);

/* The last id that an arrival was given. */
int64_t readings_last_arrival(gs_store *store, region *memory);
/* Whether the newest version has the arrival. */
bool readings_hold(gs_store *store, region *memory, int64_t id);
/* Every sentence must have its stored id. */
void readings_commit(const working_set *set, region *scratch, const intake *taken,
                     const gs_version_label *label);

#endif
