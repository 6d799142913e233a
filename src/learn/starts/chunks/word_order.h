/* What is assumed of syntax: two sketches of a clause, with no word in them. Which words play which
 * part, and which sketch holds in which direction, is learned from the text (parts.h).
 *
 * A sketch is read heads first, so a language that puts them last is read from the right. */
#ifndef LEARN_STARTS_CHUNKS_WORD_ORDER_H
#define LEARN_STARTS_CHUNKS_WORD_ORDER_H

#include <stdbool.h>
#include <stdint.h>

#include "grammar/category.h"

typedef uint32_t category_set;

#define ONLY(member) ((category_set)1 << (member))

static inline bool category_in(category member, category_set set)
{
    return set >> member & 1;
}

enum { MOST_STATES = 28, EDGE_STATE = 0 };

/* A state of a hidden Markov model of the clause. */
typedef struct {
    category part;
    float next[MOST_STATES]; /* the odds of each state's coming next */
} clause_state;

/* What stands between an open phrase and the word that comes next. */
typedef enum { AFTER_HEAD, AFTER_DEPENDENT, AFTER_MARK, AFTER_CONJUNCTION, GAPS } gap;

typedef struct {
    category_set takes[GAPS]; /* the heads of its dependents; CLAUSE for a subject */
    category_set bare;        /* those of them that head no phrase of their own there */
} valency;

typedef struct {
    clause_state states[MOST_STATES];
    category_set chunk_goes_on[NAMED_CATEGORIES]; /* by part: those that can follow in its chunk */
    valency valencies[PHRASE_CATEGORIES];
    /* What can stand in a subject, after its noun: one that opens the sentence, and any other.
     * Empty if subjects do not come before their verbs. */
    category_set in_first_subject, in_subject;
} word_order;

enum { WORD_ORDERS = 2 };

extern const word_order *const WORD_ORDER[WORD_ORDERS];

#endif
