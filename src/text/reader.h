/* What the reader of each format is given, and how it hands over sentences. */
#ifndef TEXT_READER_H
#define TEXT_READER_H

#include <jansson.h>

#include "text/collector.h"
#include "text/normal.h"
#include "text/source.h"

typedef struct log_records log_records;

typedef struct {
    region *memory; /* lasts for this source */
    const gs_input *input;
    const char *label;
    source *lines;
    bool *kept_seen; /* for each name to keep, whether some record had it */
    bool time_seen;

    collector *into; /* its last source is this one */
    uint64_t added, skipped;
    log_records *log; /* NULL unless the tokens are a log's */
    bool is_log;      /* by its format: no line is refused, and one may continue another */
    bool is_stored; /* its text is in the store, as whole records that masks must leave as they are
                     */
    normal_text normal; /* scratch, as are the next two */
    text_buffer hidden, metadata;
} reader;

typedef struct {
    slice text;
    uint64_t line;
    bool already_cut;             /* into words, by the spaces */
    const json_t *metadata;       /* or NULL */
    const char *written_metadata; /* the same as text, in its place */
    const int64_t *known_time;    /* or NULL */
    slice time;                   /* the cell of --time; may be empty */
} found_sentence;

void read_lines(reader *r);
void read_log(reader *r);
void read_prose(reader *r);
void read_csv(reader *r);
void read_tsv(reader *r);
void read_jsonl(reader *r);
void read_conllu(reader *r);
void read_whole(reader *r);

/* The next line, or false at the end. One that is at fault has been rejected already. */
bool reader_next(reader *r, source_line *line);
/* Adds the sentence, unless it has no tokens or is rejected as past a limit. */
void reader_add(reader *r, found_sentence found);
/* Appends its tokens to the collector's batch. Empty if it has none, or is rejected. */
arrival reader_cut(reader *r, slice text, uint64_t line, bool already_cut);
/* Rejects the line if a mask gave up on it since the last call. */
bool reader_masks_failed(reader *r, slice text, uint64_t line);
/* Names the column or field that is read. */
void reader_choose_field(reader *r, const char *field);
/* When the source was written, in seconds since 1970. */
int64_t reader_now(const reader *r);
/* Fails if no record had one of the names to keep, which is then probably mistyped. */
void reader_check_kept(const reader *r, const char *kind);
/* Appends a word that the file marks as one, with "_" for any white space inside it. */
void append_given_word(region *memory, slice word, text_buffer *sentence);

/* Each takes the cause and the remedy, and adds the place. */
_Noreturn void reader_fail(const reader *r, uint64_t line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Counts a bad row if those are to be skipped, and fails otherwise. */
void reader_reject(reader *r, uint64_t line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

#endif
