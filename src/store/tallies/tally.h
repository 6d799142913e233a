/* Counting a commit's changes into rows. This needs no SQLite, so it runs on any thread. */
#ifndef STORE_TALLIES_TALLY_H
#define STORE_TALLIES_TALLY_H

#include "base/table.h"
#include "grammar/model.h"

/* A longer phrase is stored as a place in a sentence, so that nested phrases take linear space.
 * The views know this number too. */
enum { LONGEST_SPELLED_PHRASE = 32 };

/* In a rule's packed users, the mark that starts again from sentence 0. */
enum { USERS_RESTART = 1 };

/* Sentences that differ from their stored state, in order of their stored ids. */
typedef struct {
    const grammar *grammar;
    const sentence *at;
    size_t count;
} change_list;

typedef VEC(table_entry) entry_list;

/* Rows of one table, in order of their keys. A row's value is a frequency or, in a table of packed
 * rows, the place in `packed` at which its bytes end. */
typedef struct {
    entry_list rows;
    text_buffer packed;
} tally;

/* What one run adds to each table. */
typedef struct {
    tally word_bigrams;   /* by left and right word */
    tally word_members;   /* by type and word */
    tally phrase_members; /* by type and size; packed */
    tally rule_users;     /* by rule; packed */
} run_rows;

/* Each fills its own tallies of `rows`, in `memory`. */
void count_word_bigrams(region *memory, const change_list *changes, run_rows *rows);
void count_members(region *memory, const change_list *changes, run_rows *rows);
void count_rule_users(region *memory, const change_list *changes, run_rows *rows);

/* Sorts by key, and keeps the order of equal ones. */
void sort_entries(region *memory, entry_list *entries);
/* The entries whose value is not zero, by key. */
entry_list sorted_counts(region *memory, const table *counts);

/* Replaces `starts` with the offset of each word in a sentence's text, and then `size` + 1. */
void find_word_starts(region *memory, const char *text, size_t size, id_list *starts);

#endif
