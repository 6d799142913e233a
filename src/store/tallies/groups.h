/* Groups of contexts, by which sentences find those they share without listing every one.
 *
 * A context is a sentence's first `before` and last `after` words; their sum is its size. Take the
 * contexts of about one size whose `before` lies in a range. They all keep some words at each end:
 *
 *     size 12, before 0 to 5     . . . . . . . w w w w w w w     a group is known by the hash of
 *     size 12, before 6 to 12    w w w w w w . . . . . . . .     the words that it keeps
 *
 * so only sentences that agree in those words can share one of them. A group records its sentence
 * while it has just one. When a second arrives, both move on to its parts: the halves of the range,
 * which keep more words, and so on down to single contexts. An ordinary sentence stops at about
 * three groups, and none enters more than a few for each of its words, whatever its partners. */
#ifndef STORE_TALLIES_GROUPS_H
#define STORE_TALLIES_GROUPS_H

#include "grammar/model.h"

/* Besides these, a holder is a group's only sentence, or minus the id of a shared context. */
enum { SEVERAL_HOLDERS = 0 };
#define NO_HOLDER INT64_MIN

typedef struct {
    uint32_t size;      /* the least of its contexts' sizes */
    uint32_t low, high; /* the range of `before`, both included */
    bool is_context;    /* it is one context, of exactly this size */
} context_group;

/* A sentence, ready to be cut. */
typedef struct {
    uint32_t longest; /* expression to cut out, in words */
    uint32_t id, length;
    text_buffer text;
    id_list starts;
    VEC(uint64_t) prefixes, suffixes; /* by number of words, their hash */
} cut_sentence;

/* What a context leaves out of a sentence. All in bytes. */
typedef struct {
    const char *expression;
    uint32_t size, prefix, suffix;
} gap;

typedef void group_visitor(void *visitor, const cut_sentence *s, context_group group);

/* Fills in the rest, given `longest` and `text`. */
void prepare_cuts(region *memory, cut_sentence *s, uint32_t id);
/* Visits the largest groups in which the sentence has a context. */
void visit_groups(const cut_sentence *s, group_visitor *visit, void *visitor);
/* Likewise the parts of a group. */
void visit_parts(const cut_sentence *s, context_group group, group_visitor *visit, void *visitor);
int64_t group_hash(const cut_sentence *s, context_group group);
gap gap_of(const cut_sentence *s, context_group context);

#endif
