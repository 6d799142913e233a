/* Finds tokens in the raw text that they were cut from, to quote it. */
#ifndef COMPARE_QUOTE_H
#define COMPARE_QUOTE_H

#include "base/json.h"
#include "compare/span.h"
#include "store/arrivals.h"

typedef struct {
    size_t start, end; /* in bytes of the raw text */
} byte_range;

typedef struct quoter quoter;

quoter *quoter_new(gs_store *store, region *memory, int64_t version);
arrival_reader *quoter_arrivals(quoter *q);
/* Takes a sentence's raw text and its tokens, joined by spaces, for the two calls below. */
void quoter_aim(quoter *q, const char *raw, const char *tokens);
/* The whole text, if the tokens cannot be found in it. */
byte_range quoter_bytes(const quoter *q, token_range wanted);
size_t quoter_code_points(const quoter *q, size_t bytes);

/* Puts the raw text under `key`, and source, line, start and end. */
void quoter_put(quoter *q, const stored_arrival *from, const char *tokens, token_range wanted,
                const char *key, json_t *object);

#endif
