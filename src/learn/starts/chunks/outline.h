/* Cuts a sentence into the parts that its derivation is built from.
 *
 *     the old king ( of Moab ) went  ,  and  he  fell  .
 *     [  chunk   ] [  aside  ] word     word word word      units
 *     [          stretch          ]     [  stretch   ]
 *     [          clause           ] [    clause      ]      */
#ifndef LEARN_STARTS_CHUNKS_OUTLINE_H
#define LEARN_STARTS_CHUNKS_OUTLINE_H

#include "learn/starts/chunks/layout.h"

typedef struct {
    class_id broad;
    uint8_t kind;     /* a bracket without its partner, or a joiner with nothing to join, breaks */
    uint32_t partner; /* of an opener */
} outlined_word;

typedef struct {
    const layout *plan;
    VEC(outlined_word) words;
    id_list unclosed;
} outline;

typedef struct {
    uint32_t start, end;
    uint32_t kind; /* below unit_kinds: its head word's class, and whether that stands alone */
} unit;

typedef VEC(unit) unit_list;

/* A stretch, and the marks on its outer side: before it if phrases branch right. */
typedef struct {
    uint32_t start, end;
    uint32_t stretch_start, stretch_end;
    uint32_t outer_kind; /* of the nearest of those marks; STRETCH_EDGE if there are none */
} clause;

typedef VEC(clause) clause_list;

void outline_sentence(region *memory, outline *parts, const sentence *s, const class_id *class_of);
/* Where the word, or the words linked by joiners, that begin at `start` end. */
uint32_t outline_compound_end(const outline *parts, uint32_t start, uint32_t limit);
/* Appends the clauses of a sentence, or of what stands between two brackets. They cover all of it
 * but the marks at its ends. */
void outline_clauses(region *memory, const outline *parts, uint32_t start, uint32_t end,
                     clause_list *clauses);
/* Appends a stretch's units, outermost first. */
void outline_units(region *memory, const outline *parts, uint32_t start, uint32_t end,
                   unit_list *units);
/* The class of the word with which a chunk begins, in the direction of branching. */
uint32_t outline_head(const outline *parts, uint32_t start, uint32_t end);

/* No unit has kind 0, which stands for the edge of a stretch. */
enum { STRETCH_EDGE = 0 };

static inline uint32_t unit_kind_of(uint32_t head_class, bool several_words)
{
    return 2 * head_class + several_words;
}

static inline uint32_t unit_class(uint32_t kind)
{
    return kind / 2;
}

static inline bool unit_is_long(uint32_t kind)
{
    return kind % 2;
}

static inline uint32_t unit_kinds(const layout *plan)
{
    return 2 * plan->broad.count;
}

#endif
