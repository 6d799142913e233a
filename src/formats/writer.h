/* What the writer of each format is given, and the pieces that they share. */
#ifndef FORMATS_WRITER_H
#define FORMATS_WRITER_H

#include <jansson.h>

#include "formats/names.h"
#include "text/batch.h"

typedef struct {
    region *memory;
    outline outline;
    const token_settings *tokens;
    const char *const *names; /* by symbol; the format chooses them */
    text_buffer text;
    bool exact; /* the grammar is of exact text, and not of words joined by spaces */
} writer;

typedef void word_writer(writer *w, const char *word);

void write_pcfg(writer *w);
void write_cfg(writer *w);
void write_lark(writer *w);
void write_antlr(writer *w);
void write_ebnf(writer *w);
void write_gbnf(writer *w);
void write_jsgf(writer *w);
void write_dot(writer *w);
void write_grammar_json(writer *w);
void write_csv(writer *w);
void write_classes(writer *w);

void put(writer *w, const char *text);
void put_format(writer *w, const char *format, ...) __attribute__((format(printf, 2, 3)));
void put_json(writer *w, const json_t *value);
/* The traits of each type that has any, as JSON after `first`, and then after `between`. Returns
 * whether there were any. Types go by their names, if the format has chosen them. */
bool put_traits(writer *w, const char *first, const char *between);
/* By its name if it has one, as types do; else by `put_word`. */
void put_symbol(writer *w, symbol_id id, word_writer *put_word);
void put_body(writer *w, rule_id id, word_writer *put_word, const char *separator);
/* With a backslash before the quote and the backslash. Above `plainest`, characters go by number,
 * as control characters always do. */
void put_quoted(writer *w, const char *word, char quote, UChar32 plainest);
void put_double_quoted(writer *w, const char *word);
/* In single quotes, with each one inside it doubled. */
void put_sql_word(writer *w, const char *word);

/* A type's probabilities in order, as plain decimals above zero that add up to exactly 1. Read
 * back and written again, they come out the same. The outline must go by weight. */
const char *const *written_probabilities(writer *w, const outline_type *type);

#endif
