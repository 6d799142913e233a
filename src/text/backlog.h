/* Input that has been read and checked, and waits to be learned. Memory holds only what is
 * distinct: words, sentences, and the moulds of log lines. The arrivals lie in a spool. */
#ifndef TEXT_BACKLOG_H
#define TEXT_BACKLOG_H

#include "text/batch.h"
#include "text/fingerprint.h"
#include "text/log/dirt.h"

/* An arrival's position in its source is its line, then its rank among those that start there. */
enum { RANK_BITS = 22 };

static inline int64_t position_of_line(int64_t line)
{
    return line * (1 << RANK_BITS);
}

static inline int64_t line_of_position(int64_t position)
{
    return position >> RANK_BITS;
}

/* What log lines share that differ only in their headers and values. */
typedef struct {
    const char *text; /* with a zero byte for each hole */
    size_t size;
    uint32_t sentence, hole_count;
    const uint32_t *tokens; /* by hole: the sentence's token that stands for it, or ID_NONE */
} mould;

typedef struct {
    int64_t position, time;
    uint32_t sentence;
    uint32_t mould; /* or ID_NONE */
    uint32_t text_size, metadata_size;
    const char *text;     /* raw; with a mould, each value and a zero byte */
    const char *metadata; /* or NULL */
} waiting_arrival;

typedef struct {
    const char *name;
    fingerprint *print;
    uint64_t next, end; /* in the spool: the arrivals that have not been dealt with */
    uint64_t arrivals;  /* all that it has had */
    uint64_t skipped;   /* bad rows */
    log_dirt mended;
    bool may_be_empty;
    int64_t first_position, last_position;

    /* The store's notes, as it takes them. */
    int64_t stored;         /* its id there, or 0 */
    int64_t reached;        /* the position after the last arrival that it took; 0 before any */
    int64_t last_arrival;   /* that arrival's id */
    uint64_t marked;        /* the digest of the lines that it has marks for */
    bool skipped_by_tokens; /* what format 1 has read */
} waiting_source;

typedef struct backlog {
    region *memory;
    spool *arrivals, *line_digests;
    VEC(waiting_source) sources;
    int64_t now; /* settles times that lack a year, in seconds; 0 to go by each file's last write */

    region *distinct; /* holds the rest */
    const interner *words;
    interner *sentences; /* each a list of ids among `words` */
    interner *mould_texts;
    VEC(mould) moulds;
} backlog;

/* Any temporary files go in the folder of the path `beside`. */
backlog *backlog_new(region *memory, const char *beside);

/* Keeps a reading going as its source grows: until a pipe closes, or a file is rotated. */
typedef struct {
    bool (*goes_on)(void *context, bool caught_up); /* as a wait_hook's */
    void *context;
    /* Set by backlog_read, for `goes_on` to call before and after it learns the backlog. */
    void (*flush)(void *reading), (*clear)(void *reading);
    void *reading;
} follower;

/* Reads and checks all the input. `watch` may be NULL. */
void backlog_read(backlog *into, const gs_input *input, tokeniser *splitter, follower *watch);

/* The arrival at `*offset`, which moves past it. Valid until the next call. */
waiting_arrival backlog_next(const backlog *from, uint64_t *offset);
/* Its raw text, in `memory`. */
const char *backlog_raw(const backlog *from, region *memory, const waiting_arrival *came);

static inline const uint32_t *backlog_words(const backlog *from, uint32_t id, uint32_t *length)
{
    *length = (uint32_t)(interner_size(from->sentences, id) / sizeof(uint32_t));
    return interner_bytes(from->sentences, id);
}

/* ---- For those who fill it ---- */

waiting_source *backlog_add_source(backlog *into, const char *name);
/* The position of the next arrival of the last source, given the line on which it starts. */
int64_t backlog_position(const backlog *into, uint64_t line);
/* Adds to the last source. */
void backlog_add(backlog *into, const waiting_arrival *came);
/* Drops all arrivals, sentences and moulds, and the digests of lines that the store has. */
void backlog_clear(backlog *emptied);

#endif
