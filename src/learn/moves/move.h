/* The moves that rewrite rules without reading derivations. */
#ifndef LEARN_MOVES_MOVE_H
#define LEARN_MOVES_MOVE_H

#include "learn/moves/plan.h"

typedef struct {
    const symbol_id *symbols;
    uint32_t length;
} phrase;

typedef enum {
    MOVE_CHUNK,  /* a new type for one repeated phrase, folded into the rules that hold it */
    MOVE_CLASS,  /* the same for several phrases */
    MOVE_EXTEND, /* gives an existing type a phrase, and folds that */
    MOVE_FOLD,   /* folds phrases that the type already has */
    MOVE_MERGE,  /* makes two types one */
    MOVE_FACTOR, /* gives a type, new or not, whatever fills one context in some rules */
    MOVE_KINDS
} move_kind;

/* A move stays sound, if no longer useful, when other moves have changed the grammar. */
typedef struct {
    move_kind kind;
    symbol_id type, other; /* ID_NONE where the kind has none */
    uint32_t count;        /* of phrases or rules */
    const phrase *phrases;
    const rule_id *rules;    /* to factor */
    uint32_t prefix, suffix; /* their lengths */
    bool joins_only;         /* folds only where that makes two rules one */
    uint32_t order;          /* decides between equal ranks */
    double gain, rank;
} move;

typedef VEC(move) move_list;

/* A plan, with the working memory of the moves. */
typedef struct {
    region *memory;
    plan *plan;
    uint64_t work; /* since it was last taken */
    id_list hosts, found, body, subtrees, next_body, next_subtrees, spans, next_spans;
    id_list first_phrase; /* by symbol: the longest phrase that begins with it, plus one */
    id_list next_phrase, planned_phrases;
    id_list marks; /* by rule: it is marked if this equals `mark` */
    uint32_t mark;
} planner;

planner *planner_new(region *memory);
void planner_unmark_rules(planner *p, const grammar *g);
/* Sets the move's gain, and its `joins_only` to the better choice. */
void move_forecast(planner *p, grammar *g, move *m);
/* Leaves the move in the planner's plan, to be weighed or applied. */
void move_plan(planner *p, grammar *g, const move *m);
void move_make(planner *p, grammar *g, const move *m);

/* A move of a kind that folds; `phrases` are copied into `memory`. */
move move_folding(region *memory, move_kind kind, symbol_id type, const phrase *phrases,
                  size_t count);

/* Highest rank first. */
void moves_sort(move *moves, size_t count);

static inline phrase body_of(const rule *r)
{
    return (phrase){r->body, r->length};
}

#endif
