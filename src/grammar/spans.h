/* A derivation as labelled brackets, which can be edited one by one and turned back into rules. */
#ifndef GRAMMAR_SPANS_H
#define GRAMMAR_SPANS_H

#include "grammar/model.h"

typedef struct {
    symbol_id type;
    uint32_t start, end;
} typed_span;

typedef VEC(typed_span) bracket_list;

typedef struct {
    region *memory;
    model *model;
    bracket_list spans; /* in preorder, so the first is the root */
    node_list nodes;    /* scratch, as are the rest */
    id_list body, rules;
} bracketing;

/* Replaces the spans with those of a derivation in the model's grammar. */
void bracketing_read(bracketing *b, derivation tree);
/* The derivation of these words that has the spans. Valid until the next use of `b`. */
derivation bracketing_derivation(bracketing *b, const symbol_id *words);
/* Gives that derivation to the sentence. */
void bracketing_write(bracketing *b, sentence_id id);

/* Takes a span out. Its children go to its parent. */
void bracketing_drop(bracketing *b, size_t index);
/* Makes `wanted` one of the spans. Those that cross it go. It takes the place of the innermost over
 * the same words, unless that is the root or a kind of sentence. With `flat`, all inside it goes.
 * Returns the type that it replaced, which may be its own; ID_NONE for none. */
symbol_id bracketing_impose(bracketing *b, typed_span wanted, bool flat);
bool bracketing_has(const bracketing *b, typed_span wanted);

/* Whether no span lies inside this one. */
static inline bool bracketing_is_leaf(const bracketing *b, size_t index)
{
    return index + 1 == b->spans.count || b->spans.at[index + 1].start >= b->spans.at[index].end;
}

static inline bool span_covers(typed_span outer, typed_span inner)
{
    return outer.start <= inner.start && inner.end <= outer.end;
}

static inline bool spans_overlap(typed_span a, typed_span b)
{
    return a.start < b.end && b.start < a.end;
}

static inline bool spans_coincide(typed_span a, typed_span b)
{
    return a.start == b.start && a.end == b.end;
}

#endif
