/* What a phrase grammar remembers between batches: its classes, and which type plays which role. */
#ifndef LEARN_STARTS_CHUNKS_LAYOUT_H
#define LEARN_STARTS_CHUNKS_LAYOUT_H

#include "base/table.h"
#include "learn/starts/chunks/classes.h"

typedef enum {
    ROLE_TIGHT,     /* -> word; one for each tight class */
    ROLE_BROAD,     /* -> tight class; one for each broad class that has several */
    ROLE_CHUNK,     /* -> classes; one for each class of head word */
    ROLE_PHRASE,    /* -> unit, and the rest of the stretch; one for each kind of unit */
    ROLE_EXCEPTION, /* the same, where it seldom follows the unit before; one for each kind of that
                     */
    ROLE_CLAUSE,    /* a whole stretch; see clause_index */
    ROLE_MARKS,     /* a run of punctuation: before or after the clauses */
    ROLE_ASIDE      /* -> opener clauses closer */
} type_role;

typedef enum {
    MAIN_CLAUSE,  /* the one of a sentence that has no marks on its outer side */
    ASIDE_CLAUSE, /* the same between brackets */
    MARKED_CLAUSE /* any other, with its marks */
} clause_index;

enum { LEADING_MARKS, FINAL_MARKS }; /* the indexes of ROLE_MARKS */

enum { ROLE_INDEX_BITS = 16 };

static inline uint32_t role_code(type_role role, uint32_t index)
{
    return (uint32_t)role << ROLE_INDEX_BITS | index;
}

static inline type_role role_of(uint32_t code)
{
    return (type_role)(code >> ROLE_INDEX_BITS);
}

static inline uint32_t index_of(uint32_t code)
{
    return code & ((1U << ROLE_INDEX_BITS) - 1);
}

typedef struct {
    int64_t tokens; /* in the distinct sentences from which the classes were learned */
    bool branch_left;
    class_set tight;
    class_id *broad_of; /* by tight class */
    bool *joins; /* [left * count + right]: broad classes that, side by side, are in one chunk */
    id_list types, roles; /* side by side, in order of creation */

    /* These follow from the above. */
    region *memory;
    class_set broad;
    uint32_t *tight_count; /* by broad class */
    table *type_of_role;
} layout;

/* Learns the classes, which it sets in `class_of`, and the cues. No type has a role yet. */
layout *layout_learn(region *memory, const model *m, const vocabulary *words, class_id *class_of);
/* Works out the fields that follow from the classes. */
void layout_index(region *memory, layout *plan);
/* `type` is ID_NONE if it has lost all its rules. */
void layout_add_role(layout *plan, symbol_id type, uint32_t code);

/* The type with this role; the start symbol if there is none. */
symbol_id layout_find(const layout *plan, type_role role, uint32_t index);
/* The type with this role, which is added to `g` on first use. */
symbol_id layout_type(layout *plan, grammar *g, type_role role, uint32_t index);
/* By symbol id: each word's tight class according to the live rules of `g`, or NO_CLASS. */
class_id *layout_classes_in(region *memory, const layout *plan, const grammar *g);

#endif
