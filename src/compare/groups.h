/* Groups of sentences to compare, all under one version's grammar. */
#ifndef COMPARE_GROUPS_H
#define COMPARE_GROUPS_H

#include "compare/keyness.h"
#include "compare/view.h"

/* A distinct sentence of the groups: a row of their features. */
typedef struct {
    const symbol_id *words;
    uint32_t length;
    sentence_id sentence; /* in the view; ID_NONE for one from outside the store */
    span_list spans;
    const stored_template *template; /* or NULL */
    bool unparsed;                   /* it is outside the language, and its spans are guesses */
    int64_t count;                   /* in all the groups */
} group_row;

/* The words on either side of a gap, from 0 up to the length, as a key. ID_NONE is an edge. */
static inline uint64_t neighbours_at(const group_row *row, uint32_t gap)
{
    return pair_key(gap ? row->words[gap - 1] : ID_NONE,
                    gap < row->length ? row->words[gap] : ID_NONE);
}

/* A distinct sentence in one group. Arrivals from outside have the ids -1, -2 and so on. */
typedef struct {
    uint32_t row;
    int64_t count, first_arrival;
} group_member;

typedef struct {
    const char *name;
    arrival_set arrivals; /* for text from outside, in descending runs of its ids */
    int64_t tokens, unparsed;
    VEC(group_member) members;
} group;

typedef struct {
    stored_arrival came; /* only its raw text, source and line */
    uint32_t row;
} outside_arrival;

typedef struct {
    version_view *view;
    bool without_spans; /* set it before adding groups */
    VEC(group_row) rows;
    VEC(group) groups;
    VEC(sentence_order) orders; /* one for each group */

    span_list spans; /* scratch */
    table *row_of;   /* by stored sentence, counted from 1 */
    VEC(outside_arrival) outside;
    interner *outside_keys;
    id_list outside_rows;
    id_list member_of; /* by row: its place in the last group that had it */
} grouping;

grouping *grouping_new(version_view *view);
void grouping_add_set(grouping *all, const char *name, const arrival_set *set);
/* Adds the sentences of `text` as a group. For each, `analyses` has spans, template and unparsed.
 */
void grouping_add_text(grouping *all, const batch *text, const group_row *analyses);
/* An arrival of the groups, and its row. */
stored_arrival grouping_arrival(const grouping *all, int64_t id, uint32_t *row);

/* The steps of those, for groups of other things than sentences. */
void grouping_begin_group(grouping *all, const char *name);
uint32_t grouping_add_row(grouping *all, group_row row);
void grouping_add_arrival(grouping *all, uint32_t row, int64_t id);
void grouping_end_run(grouping *all);

#endif
