/* Walks the stored arrivals. It does not ask which versions hold them: store/sets.h does. */
#ifndef STORE_ARRIVALS_H
#define STORE_ARRIVALS_H

#include <jansson.h>

#include "text/batch.h"

/* Its text is valid until the next call on the reader. */
typedef struct {
    int64_t id, batch, line;
    uint32_t sentence;
    int64_t time;         /* as arrival.time */
    const char *source;   /* the path as given */
    const char *date;     /* the batch's, or NULL */
    const char *metadata; /* a JSON object, or NULL */
    const char *raw;
} stored_arrival;

typedef struct arrival_reader arrival_reader;

/* Lasts until `memory` closes. Each arrival has the sentence that it has in `version`. */
arrival_reader *arrivals_open(gs_store *store, region *memory, int64_t version);
int64_t arrivals_version(const arrival_reader *in);

/* Each begins a walk, in order of id. `stored` is the id of a sentence. */
void arrivals_between(arrival_reader *in, int64_t first, int64_t last);
void arrivals_of_sentence(arrival_reader *in, uint32_t stored);
/* The walk's next step, which touches no text. False at the end. */
bool arrivals_next(arrival_reader *in, int64_t *id, uint32_t *stored);

/* All about one arrival, which must exist. A walk goes on undisturbed. */
stored_arrival arrivals_get(arrival_reader *in, int64_t id);
/* The sentence's first arrival that the version holds; 0 if there is none. */
int64_t arrivals_first_held(arrival_reader *in, uint32_t stored);
/* Sets the members text (raw), source, line and version of an example, from the first arrival of
 * the sentence in the version's own batch. */
void arrivals_quote(arrival_reader *in, uint32_t stored, json_t *example);

#endif
