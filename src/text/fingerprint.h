/* What tells a source when it comes again: digests of its lines' bytes, and its file. Line ends and
 * a byte order mark are left out, so that they change nothing. */
#ifndef TEXT_FINGERPRINT_H
#define TEXT_FINGERPRINT_H

#include "base/spool.h"
#include "text/files.h"

/* Inputs that share this much are one input. Less could be a greeting or a banner. */
enum { TELLING_BYTES = 1024 };

typedef struct {
    uint64_t own;    /* of the line */
    uint64_t so_far; /* of all the lines up to its end */
} line_digests;

typedef struct {
    file_place place;
    file_stamp stamp;  /* as of the last line */
    const char *field; /* the column or field that is read: another one is another input */
    bool is_whole;     /* it is one sample, which nothing continues */

    int64_t lines;        /* up to the last that is not empty */
    bool unfinished;      /* that line has no end yet */
    int64_t telling_line; /* the one in which TELLING_BYTES are reached; 0 if they are not */
    uint64_t opening;     /* the digest so far at that line */
    line_digests last, before_last;

    spool *digests;  /* of each line, empty ones too, from `first_spooled` to `seen` */
    uint64_t offset; /* of the first of them */
    int64_t first_spooled, seen;
    uint64_t bytes;
    line_digests latest;
} fingerprint;

/* The lines' digests go to the end of `digests`. */
fingerprint *fingerprint_new(region *memory, spool *digests);
void fingerprint_add(fingerprint *print, const char *line, size_t size, bool unfinished);
/* Lines count from 1. Zero digests for line 0. */
line_digests fingerprint_line(const fingerprint *print, int64_t line);
/* For when the spool has been cleared. */
void fingerprint_forget_lines(fingerprint *print);

#endif
