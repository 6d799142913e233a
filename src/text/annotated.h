/* A linguist's files: lines of word/TAG, and bracketed trees. */
#ifndef TEXT_ANNOTATED_H
#define TEXT_ANNOTATED_H

#include "text/reader.h"
#include "text/treebank.h"

void read_tagged(reader *r);
void read_trees(reader *r);

typedef struct {
    uint64_t line;
    uint32_t length;
    text_buffer words, tags; /* each joined by spaces */
    bracket_list brackets;
} annotated_sentence;

/* The sentence is not empty, and is valid during the call. */
typedef void annotated_taker(reader *r, const annotated_sentence *found, void *context);

void scan_tagged(reader *r, annotated_taker *take, void *context);
/* A tree may take one line or several. Traces are left out. */
void scan_trees(reader *r, annotated_taker *take, void *context);

/* How many of the pieces between spaces have the look of each format. */
typedef struct {
    unsigned pieces, tagged, of_trees, leaves;
} annotation_signs;

void annotation_observe(annotation_signs *seen, slice line);
/* "tagged" or "trees" if the signs are plain; else NULL. */
const char *annotation_format(const annotation_signs *seen);

#endif
