/* Grammars that someone wrote.
 *
 * The start becomes START_SYMBOL. Each type has its written name as `text`, and each rule a prior,
 * or a frequency if the file counts uses, so that rule_probability gives the written probability.
 * Words are as written. Every type derives some sentence. An error names the line. */
#ifndef FORMATS_IMPORT_H
#define FORMATS_IMPORT_H

#include "grammar/grammar.h"
#include "text/batch.h"

typedef struct {
    grammar *grammar;
    token_settings tokens; /* those that a JSON file records; else zero */
} imported_grammar;

/* Reads the one file, or the text, of `input`. `format` is pcfg, cfg or json; NULL goes by the
 * extension. The first two are NLTK's notation, in which any type may leave out probabilities. */
imported_grammar grammar_import(region *memory, const gs_input *input, const char *format);

/* The same for NLTK's notation in a file, and in a string. */
grammar *grammar_of_file(region *memory, const char *path);
grammar *grammar_of_text(region *memory, const char *text);

/* An imported grammar with its words as a store's input would have them: normalised, masked, in
 * lower case if need be, and split at white space. It shares the types' names with `written`. */
grammar *grammar_retokenised(region *memory, const grammar *written, token_settings tokens);

/* The first word of such a grammar that the tokeniser would cut up, after the symbol `*cursor`,
 * which moves there; NULL if there is none. */
const char *grammar_next_uncuttable(region *memory, const grammar *g, tokeniser *splitter,
                                    symbol_id *cursor);

#endif
