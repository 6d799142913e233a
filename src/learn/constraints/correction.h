/* What a user has said about the grammar. */
#ifndef LEARN_CONSTRAINTS_CORRECTION_H
#define LEARN_CONSTRAINTS_CORRECTION_H

#include "base/table.h"
#include "grammar/spans.h"

typedef enum {
    CORRECTION_PUT,     /* the words are a member of `type` */
    CORRECTION_REMOVE,  /* they are not */
    CORRECTION_SPLIT,   /* they are not, and what would be goes to `other` */
    CORRECTION_MERGE,   /* `other` is `type` */
    CORRECTION_REJECT,  /* the words are no sentence; `type` is S */
    CORRECTION_EXAMPLE, /* the sentence has these slots, and no others */
    CORRECTION_IMPORT,  /* the written rules stay */
    CORRECTION_KINDS
} correction_kind;

extern const char *const CORRECTION_NAMES[CORRECTION_KINDS];

typedef struct {
    int64_t number; /* in the store; 0 until it is there */
    correction_kind kind;
    symbol_id type, other; /* ID_NONE where the kind has none */
    const char *text;      /* as the user wrote it, without marks */
    const symbol_id *words;
    uint32_t length;
    bracket_list slots, marks; /* an example's: in tokens, and in code points of the text */
    bool pending;              /* the stored derivations do not reflect it yet */
    bool in_corpus; /* a rejected sentence that arrived all the same, before this revision */
    uint32_t alike; /* the index of the last one before it with these words, or ID_NONE */
} correction;

typedef struct {
    rule_id rule;
    double prior;
} written_rule;

/* A written rule that gave way to a later correction. */
typedef struct {
    rule_id rule;
    size_t cause; /* an index among the corrections */
} released_rule;

/* An expression that changed its type. ID_NONE stands for having none. */
typedef struct {
    const symbol_id *words;
    uint32_t length;
    symbol_id from, to;
    int64_t uses;
    bool followed; /* no correction named it */
} moved_member;

/* A zeroed one is empty. It grows in the region of the model whose ids it holds. */
typedef struct {
    VEC(correction) corrections; /* those in force, oldest first */
    table *by_words;

    /* What they did in this revision. */
    VEC(written_rule) written; /* by a new import */
    VEC(released_rule) released;
    VEC(moved_member) moved;
    id_list narrowed; /* the types that were split, or lost a rule, to keep something out */
} constraints;

/* Appends a correction, whose types must not have been merged away. A merge renames its `other` in
 * those before it. */
void constraints_add(constraints *taught, region *memory, correction added);
bool constraints_have(const constraints *taught, correction_kind kind);
/* What the user's merges have made of a type. */
symbol_id constraints_heir(const constraints *taught, symbol_id type);

/* The newest correction with these words, and the next older one; NULL at the end. */
const correction *constraints_find(const constraints *taught, const symbol_id *words,
                                   uint32_t length);
const correction *constraints_next(const constraints *taught, const correction *c);
#define for_corrections_of(c, taught, words, length)                                               \
    for (const correction *(c) = constraints_find(taught, words, length); (c);                     \
         (c) = constraints_next(taught, c))

/* The correction that keeps the words out of the type, or that marks the sentence; else NULL. */
const correction *constraints_barring(const constraints *taught, symbol_id type,
                                      const symbol_id *words, uint32_t length);
const correction *constraints_example(const constraints *taught, const symbol_id *words,
                                      uint32_t length);

/* One in force that cannot hold together with `proposed`, or that says the same; else NULL. */
const correction *constraints_contradicting(const constraints *taught, const correction *proposed);
const correction *constraints_repeating(const constraints *taught, const correction *proposed);

/* The type that must have the correction's words as a member; ID_NONE if there is none. */
static inline symbol_id correction_holder(const correction *c)
{
    return c->kind == CORRECTION_PUT ? c->type : c->kind == CORRECTION_SPLIT ? c->other : ID_NONE;
}

/* Whether `type` must not derive the words. */
static inline bool correction_bars(const correction *c)
{
    return c->kind == CORRECTION_REMOVE || c->kind == CORRECTION_SPLIT ||
           c->kind == CORRECTION_REJECT;
}

#endif
