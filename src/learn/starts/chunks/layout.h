/* What a phrase grammar remembers between batches: its classes, and which type plays which role. */
#ifndef LEARN_STARTS_CHUNKS_LAYOUT_H
#define LEARN_STARTS_CHUNKS_LAYOUT_H

#include "base/table.h"
#include "learn/starts/chunks/parts.h"

/* "Sorts" are those of outline.h, and a link is a pair of them side by side (links.h). */
typedef enum {
    ROLE_TIGHT,    /* -> word; one for each tight class */
    ROLE_BROAD,    /* -> tight class; one for each broad class that has several */
    ROLE_NODE,     /* a chunk or a phrase; one for each sort */
    ROLE_REST,     /* a helper for a phrase's later children; by its form and the first's sort */
    ROLE_ODD_NODE, /* the same two after an irregular link; by the sort that stands before it */
    ROLE_ODD_REST,
    ROLE_LINK /* no type plays this one: it notes a regular link */
} type_role;

enum { ROLE_INDEX_BITS = 28 };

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
    syntax syntax;
    class_set tight;
    class_id *broad_of; /* by tight class */
    id_list roles;      /* in order of creation */
    id_list types;      /* of those roles, links left out */

    /* These follow from the above. */
    region *memory;
    class_set broad;
    uint32_t *tight_count; /* by broad class */
    table *type_of_role;
} layout;

/* Learns the classes, which it sets in `class_of`, and their parts of speech. */
layout *layout_learn(region *memory, const model *m, const id_list *sentences,
                     const vocabulary *words, class_id *class_of);
/* As classes_add_foreign, for a later batch. The classes that there are keep their parts. */
bool layout_add_foreign(layout *plan, const model *m, const id_list *sentences,
                        const vocabulary *words, class_id *class_of);
layout *layout_new(region *memory);
/* Works out the fields that follow from the classes. */
void layout_index(layout *plan);
/* `type` is ID_NONE if it has lost all its rules, or for a link. */
void layout_add_role(layout *plan, symbol_id type, uint32_t code);

/* The type with this role; the start symbol if there is none. */
symbol_id layout_find(const layout *plan, type_role role, uint32_t index);
/* The type with this role, which is added to `g` on first use. */
symbol_id layout_type(layout *plan, grammar *g, type_role role, uint32_t index, type_traits traits);
bool layout_has_link(const layout *plan, uint32_t link);
/* By symbol id: each word's tight class according to the live rules of `g`, or NO_CLASS. */
class_id *layout_classes_in(region *memory, const layout *plan, const grammar *g);

#endif
