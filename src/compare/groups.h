/* Groups of sentences to compare, all under one version's grammar. */
#ifndef COMPARE_GROUPS_H
#define COMPARE_GROUPS_H

#include "compare/keyness.h"
#include "compare/view.h"
#include "store/sets.h"

/* A sentence that is not in the store, as the parser analysed it. */
typedef struct {
    span_list spans;
    const stored_template *template; /* or NULL */
    stored_arrival first;            /* only its raw text, source and line */
} outside_sentence;

/* A distinct sentence of the groups: a row of their features. */
typedef struct {
    const symbol_id *words;
    uint32_t length;
    sentence_id sentence;            /* in the view; ID_NONE for one from outside */
    const outside_sentence *outside; /* else NULL */
    int64_t count;                   /* in all the groups */
} group_row;

/* The words on either side of a gap, from 0 up to the length, as a key. ID_NONE is an edge. */
static inline uint64_t neighbours_at(const group_row *row, uint32_t gap)
{
    return pair_key(gap ? row->words[gap - 1] : ID_NONE,
                    gap < row->length ? row->words[gap] : ID_NONE);
}

/* A distinct sentence in one group. */
typedef struct {
    uint32_t row;
    int64_t count, first_arrival;
} group_member;

typedef struct {
    const char *name;
    int64_t tokens;
    VEC(group_member) members;
} group;

typedef struct {
    version_view *view;
    VEC(group_row) rows;
    VEC(group) groups;
    VEC(sentence_order) orders; /* one for each group */
    table *row_of;              /* by stored sentence, counted from 1 */
    interner *outside_keys;
    id_list outside_rows;
    id_list member_of; /* by row: its place in the last group that had it */
} grouping;

grouping *grouping_new(version_view *view);
void grouping_add_set(grouping *all, const char *name, const arrival_set *set);
/* Adds the sentences of `text` as a group. `analyses` has one for each, and gains their places. */
void grouping_add_text(grouping *all, const batch *text, outside_sentence *analyses);
/* Replaces `spans` with the row's. */
void grouping_spans(const grouping *all, uint32_t row, span_list *spans);
/* NULL for none. */
const stored_template *grouping_template(const grouping *all, uint32_t row);

#endif
