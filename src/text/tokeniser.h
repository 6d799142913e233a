/* Turns sentences into a batch's tokens. */
#ifndef TEXT_TOKENISER_H
#define TEXT_TOKENISER_H

#include "text/batch.h"
#include "text/log/log.h"
#include "text/masks.h"

/* A tokeniser at work on one batch, whose lists grow in `memory`. */
typedef struct token_stream token_stream;

typedef enum { TOKENS_ADDED, TOKEN_TOO_LONG, SENTENCE_TOO_LONG } token_outcome;

/* NULL unless the tokens are a log's. */
log_cutter *tokeniser_log(const tokeniser *splitter);
mask_set *tokeniser_masks(const tokeniser *splitter);

token_stream *token_stream_new(region *memory, tokeniser *splitter, batch *into, bool with_places);
/* Appends one sentence's tokens, or none if it is past a limit. With `already_cut`, its words are
 * those between the spaces. */
token_outcome token_stream_add(token_stream *stream, slice sentence, bool already_cut);
/* How the last sentence was cut, under a log's tokens. */
log_line token_stream_log_line(const token_stream *stream);

#endif
