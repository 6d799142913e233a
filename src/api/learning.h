/* One call of gs_learn, for the files that serve it. */
#ifndef API_LEARNING_H
#define API_LEARNING_H

#include <jansson.h>

#include "store/schedule.h"

typedef struct {
    gs_store *store;
    gs_input input;
    gs_learn_options options;
    const gs_sink *summaries;
    const char *metadata; /* for every arrival: a JSON object, or NULL */
    token_settings tokens;
    tokeniser *splitter;
    schedule plan;
    size_t first_source; /* of those that the plan learns together */
    region *reporting;   /* holds the summary past its transaction */
    json_t *summary;     /* of the version just committed; NULL if there was nothing new */
    int64_t expired;     /* the arrivals that left the window with that version */
} learning;

/* An empty backlog for the call's input. */
backlog *learning_backlog(const learning *l, region *memory);
/* Commits and reports as many versions as the options make of what waits there. */
void learning_take(learning *l, region *memory, backlog *input);
/* Reads the one source as it grows, and commits on a timer, until it ends or is cancelled. */
void learning_follow(learning *l, region *memory);

#endif
