/* The largest input that is read. Each is far above real use, and bounds what one row can cost. */
#ifndef TEXT_LIMITS_H
#define TEXT_LIMITS_H

enum {
    MAX_TOKEN_BYTES = 8192,      /* web servers refuse a longer URL */
    MAX_SENTENCE_TOKENS = 10000, /* the longest sentences of real corpora have several hundred */
    MAX_LINE_BYTES = 4 << 20,    /* also a cell that is read; holds a whole book */
    MAX_ROW_BYTES = 64 << 20,    /* of a table or JSON, whose other cells may hold pictures */
    MAX_WHOLE_FILE_BYTES = 256 << 20, /* a file read at once: a grammar of millions of rules */
    MAX_EXCERPT_BYTES = 60            /* of the input, quoted in a message */
};

#endif
