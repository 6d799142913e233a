/* Counting a commit's changes, and packing the counts into rows. This needs no SQLite, so it runs
 * on any thread. migrations/0002_c_history.sql describes the rows. */
#ifndef STORE_TALLIES_TALLY_H
#define STORE_TALLIES_TALLY_H

#include "base/table.h"
#include "grammar/model.h"

/* The index by rule lists sentences in groups of this many ids, a few pages of them. */
enum { SENTENCES_PER_GROUP = 256 };
/* A phrase's outline tells this many last bytes apart, and the views this many outlines. */
enum { OUTLINE_ENDINGS = 8, OUTLINE_RESIDUES = 1024 };

/* Sentences that differ from their stored state, in order of their stored ids. */
typedef struct {
    const grammar *grammar;
    const sentence *at;
    size_t count;
} change_list;

/*                    subject     item
 * TALLY_BIGRAMS      left word   right word
 * TALLY_WORDS        type        word
 * TALLY_PHRASES      type        outline
 * TALLY_USERS        rule        group of sentences */
typedef enum { TALLY_BIGRAMS, TALLY_WORDS, TALLY_PHRASES, TALLY_USERS, TALLY_KINDS } tally_kind;

typedef struct {
    uint32_t subject, item;
    uint32_t sentence, offset; /* where a phrase stands */
    int64_t frequency;
} tally_entry;

/* Usually in order of subject, then item. */
typedef VEC(tally_entry) tally;

/* The columns after `piece` are those of phrase_member. rule_user has its first group for a piece.
 */
typedef struct {
    uint32_t subject, piece;
    uint32_t first_sentence, offsets, first_outline, outlines;
    size_t size; /* of its packed bytes */
} tally_row;

typedef struct {
    VEC(tally_row) rows;
    text_buffer bytes; /* of each row in turn */
} packed_tally;

static inline uint32_t outline_of(size_t size, char last_byte)
{
    return (uint32_t)size * OUTLINE_ENDINGS + (uint8_t)last_byte % OUTLINE_ENDINGS;
}

/* ---- count.c ---- */

tally tally_count(region *memory, tally_kind kind, const change_list *changes);

/* ---- pack.c ---- */

packed_tally tally_pack(region *memory, tally_kind kind, const tally *entries);
/* Appends a row's entries. False if it is malformed. */
bool tally_unpack(region *memory, tally_kind kind, const tally_row *row, const void *bytes,
                  tally *entries);

/* ---- tally.c ---- */

typedef VEC(table_entry) entry_list;

/* Sorts by key, and keeps the order of equal ones. */
void sort_entries(region *memory, entry_list *entries);
/* The entries whose value is not zero, by key. */
entry_list sorted_counts(region *memory, const table *counts);
/* Those of a table whose keys pair a subject and an item. */
tally tally_of_counts(region *memory, const table *counts);
/* By subject, then item, and otherwise as they were. */
void tally_sort(region *memory, tally *entries);

/* Replaces `starts` with the offset of each word in a sentence's text, and then `size` + 1. */
void find_word_starts(region *memory, const char *text, size_t size, id_list *starts);

#endif
