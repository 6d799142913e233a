/* A grammar in another tool's notation. */
#ifndef FORMATS_EXPORT_H
#define FORMATS_EXPORT_H

#include "grammar/grammar.h"
#include "text/batch.h"

typedef struct {
    const char *format; /* NULL for pcfg */
    symbol_id start;
    int64_t min_frequency;
    token_settings tokens; /* which json records */
} export_request;

/* Ends in a zero byte, which is not counted. Every type of `g` must have a label. Fails with the
 * reason if the format cannot express the grammar. */
text_buffer grammar_export(region *memory, const grammar *g, const export_request *request);
/* Whether the format is a notation for languages, which wants the spellings written out as rules
 * (grammar/language.h). The others list the rules as they are stored. */
bool exports_language(region *memory, const char *format);

#endif
