/* What `teach`, `diff` and `learn` say about corrections. */
#ifndef CLI_CORRECTIONS_H
#define CLI_CORRECTIONS_H

#include <jansson.h>

/* A line for each of a report's "corrections" and "undone". Examples share one. */
void print_corrections(const json_t *report);

#endif
