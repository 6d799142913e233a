/* A written grammar while it is read: what the readers of its notations fill in. */
#ifndef FORMATS_DRAFT_H
#define FORMATS_DRAFT_H

#include "grammar/grammar.h"
#include "text/batch.h"
#include "text/unicode.h"

typedef enum { WEIGHT_NONE, WEIGHT_PROBABILITY, WEIGHT_USES } weight_kind;

typedef struct {
    uint32_t text; /* among the draft's words or types */
    bool is_word;
} draft_symbol;

typedef struct {
    uint32_t head;
    size_t end; /* of its body, which starts where the previous rule's ends */
    weight_kind kind;
    double weight;
    size_t line;
} draft_rule;

typedef struct {
    const char *type;
    type_traits traits;
    bool is_state; /* of a spelling: its rules, and those that use it, are left out */
} draft_traits;

typedef struct {
    region *memory;
    const char *label; /* of the file */
    size_t line;       /* being read; the reader keeps it */
    uint32_t start;    /* ID_NONE for the first rule's head */
    interner *types, *words;
    VEC(size_t) first_lines; /* by type */
    VEC(draft_symbol) bodies;
    VEC(draft_rule) rules;
    VEC(draft_traits) traits; /* those of a type that has no rules are ignored */
} draft;

draft draft_begin(region *memory, const char *label);
/* Takes the cause and the remedy, and adds the place. */
_Noreturn void draft_fail(const draft *d, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

uint32_t draft_type(draft *d, slice name);
/* Each extends the body of the next rule, which draft_end_rule completes. */
void draft_add_type(draft *d, slice name);
void draft_add_word(draft *d, slice word);
void draft_end_rule(draft *d, uint32_t head, weight_kind kind, double weight);

/* Checks the whole, and builds it in `memory`. */
grammar *draft_finish(draft *d, region *memory);

void read_nltk(draft *d, slice text);
/* Returns the token settings that the text records, in `memory`. */
token_settings read_grammar_json(draft *d, slice text, region *memory);

#endif
