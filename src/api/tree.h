/* Writes analyses as users see them: bracketed trees, spans and unknown words. */
#ifndef API_TREE_H
#define API_TREE_H

#include "grammar/parser.h"
#include "text/batch.h"

typedef struct {
    const symbol_id *words;
    const char *const *spellings;
    const token_place *places;
    uint32_t length;
} spelled_sentence;

typedef struct {
    const symbol_id *next, *end; /* what is left of its rule's body */
    size_t span;
} open_node;

/* Holds any number of analyses. Set the first four fields, and zero the rest. */
typedef struct {
    region *memory;
    const grammar *grammar;
    const parser *parser;
    const char *const *type_ids; /* by symbol */

    text_buffer trees;
    VEC(gs_span) spans;
    VEC(const char *) unknown;
    VEC(open_node) open;
} tree_writer;

/* An analysis in a writer, whose buffers may still move. */
typedef struct {
    const tree_writer *writer;
    gs_parse result; /* without its pointers */
    size_t tree, first_span, first_unknown;
} written_tree;

written_tree tree_write(tree_writer *writer, const spelled_sentence *input, parse_result analysis);
/* Valid until the writer's next use. */
gs_parse tree_result(const written_tree *written);
void tree_writer_clear(tree_writer *writer);

#endif
