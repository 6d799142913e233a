/* Says where an exact text leaves a grammar's language, and what was expected there. */
#ifndef FORMATS_DIAGNOSIS_H
#define FORMATS_DIAGNOSIS_H

#include "grammar/expectation.h"

/* NULL if there is no such place to be found. The text begins on line `first_line`. */
const gs_syntax_error *diagnose(region *memory, const grammar *g, const recogniser *reader,
                                const char *const *tokens, uint32_t length, uint64_t first_line);

#endif
