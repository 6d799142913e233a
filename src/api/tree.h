/* Writes analyses as users see them: bracketed trees, spans and unknown words. */
#ifndef API_TREE_H
#define API_TREE_H

#include "grammar/parser.h"
#include "grammar/spans.h"
#include "text/batch.h"

typedef struct {
    const symbol_id *words;
    const char *const *spellings;
    uint32_t length;
} spelled_sentence;

typedef struct {
    const symbol_id *next, *end; /* what is left of its rule's body */
    size_t span;
    bool hides; /* the nodes below it */
} open_node;

/* Holds any number of analyses. Set the first four fields, and zero the rest. */
typedef struct {
    region *memory;
    const grammar *grammar;
    const parser *parser;
    const char *const *type_ids; /* by symbol */

    text_buffer trees;
    VEC(gs_span) spans, fields;
    id_list span_types, body;
    VEC(const char *) unknown;
    VEC(open_node) open;
} tree_writer;

/* An analysis in a writer, whose buffers may still move. */
typedef struct {
    tree_writer *writer;
    gs_parse result; /* without its pointers */
    size_t tree, first_span, first_field, first_unknown;
} written_tree;

/* `slots`, unless it is NULL or empty, stands in for the analysis's own brackets. */
written_tree tree_write(tree_writer *writer, const spelled_sentence *input, parse_result analysis,
                        const bracket_list *slots);
/* Lists the fields of a tree whose root is a kind of sentence, and returns the kind's rule that has
 * its children for a body; else ID_NONE. `g` is the writer's grammar. */
rule_id tree_find_template(written_tree *written, grammar *g, const symbol_id *words);
/* The analysis of one arrival of the sentence. Valid until the writer's next use. */
gs_parse tree_result(const written_tree *written, const token_place *places);
void tree_writer_clear(tree_writer *writer);

#endif
