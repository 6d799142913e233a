/* Files in, tokenised sentences out. */
#ifndef TEXT_BATCH_H
#define TEXT_BATCH_H

#include "base/interner.h"

#define NO_TIME INT64_MIN

/* The settings that a store keeps. */
typedef struct {
    const char *tokens; /* words, spaces or chars */
    bool lowercase;
    const char *const *masks;
    size_t mask_count;
    const char *log_layouts; /* the headers that have been learned (log/log.h), or NULL */
} token_settings;

typedef struct {
    uint32_t start, end; /* in code points of the line, field or sentence that held it */
} token_place;

/* One sentence as it came in. */
typedef struct {
    size_t first_token;
    uint32_t length;      /* 0 only from batch_of_text, for an empty sample, or if it continues */
    uint64_t line;        /* from 1; for a table, the line on which the row starts */
    const char *metadata; /* a JSON object of the kept columns, or NULL */
    const char *raw;      /* its text as it came */
    int64_t time;         /* its own, in milliseconds since 1970 began in UTC; or NO_TIME */
    bool continues;       /* it is a log's line that belongs to the one before it */
} arrival;

typedef struct {
    const char *name; /* the path as given; "-" for standard input, "(text)" for text in memory */
    size_t first_arrival, arrival_count;
    uint64_t skipped; /* bad rows */
} batch_source;

typedef struct {
    interner *words;         /* none is empty, or holds white space or a zero byte */
    id_list tokens;          /* ids among `words` */
    VEC(token_place) places; /* one for each token, if asked for */
    VEC(arrival) arrivals;
    VEC(batch_source) sources;
} batch;

typedef struct tokeniser tokeniser;

/* The settings to use: the input's for a new store (`stored` is NULL), else the store's. Fails if
 * the input contradicts them. */
token_settings token_settings_agreed(region *memory, const gs_input *input,
                                     const token_settings *stored);
/* The store's settings with the input's changes. A mask replaces one of its name, or with no
 * expression removes it. */
token_settings token_settings_changed(region *memory, const gs_input *input, token_settings stored);
/* Whether its format, or the name of each file, says so. */
bool input_is_log(region *memory, const gs_input *input);
tokeniser *tokeniser_new(region *memory, const token_settings *settings);

/* Such as "72.1". */
const char *icu_release(region *memory);

/* Reads and validates all the input. */
batch *batch_read(region *memory, const gs_input *input, tokeniser *splitter, bool with_places);
/* Reads the input in bounded memory, with places, and hands it over in pieces: when one is full,
 * and before waiting on a pipe or a terminal. A piece may be empty, and is valid during the call.
 */
typedef void batch_taker(const batch *piece, void *context);
void batch_stream(region *memory, const gs_input *input, tokeniser *splitter, batch_taker *take,
                  void *context);
/* `text` as exactly one sentence, which may be empty, with places. */
batch *batch_of_text(region *memory, const char *text, size_t size, tokeniser *splitter);
/* A whole file, or the text, of `input` as valid UTF-8 with "\n" line ends and a closing zero. */
text_buffer input_read_all(region *memory, const gs_input *input);

#endif
