/* A skeleton is a row of cells, each a word or a field, and the sentences that fit it.
 *
 *     skeleton    Invalid  user   FIELD   from   FIELD
 *     sentence    Invalid  user   admin   from   <*> , <*>
 *     its cuts  0        1      2       3      4           7
 */
#ifndef LEARN_STARTS_SKELETONS_SKELETON_H
#define LEARN_STARTS_SKELETONS_SKELETON_H

#include "grammar/model.h"

#define FIELD ID_NONE
#define QUOTES "\"'`"

/* From what a programmer types to what a program fills in. */
typedef enum {
    SHAPE_MARK,
    SHAPE_PLAIN,      /* closed, NEW */
    SHAPE_IDENTIFIER, /* onStart, no_route, pool.maxSize */
    SHAPE_NAME,       /* eth0, example.com, root@host */
    SHAPE_VALUE
} word_shape;

/* Each takes in the one before. */
typedef enum { HOLDS_VALUES, HOLDS_WORDS, HOLDS_PHRASES } field_content;

typedef struct {
    id_list cells;
    VEC(field_content) contents; /* by cell */
    id_list sentences;           /* none once it is merged into another */
} skeleton;

typedef struct {
    region *memory;
    const model *corpus;
    bool blanked; /* by the tokeniser; else values are known by their digits, and headers remain */
    word_shape *shapes; /* by symbol */
    uint32_t **cuts;    /* by sentence: the token at which each cell starts, and its length */
    VEC(skeleton) all;
} skeleton_set;

/* outline.c: a skeleton for each sentence, with fields where values are or may be. */
skeleton_set skeletons_of(region *memory, const model *corpus, bool blanked);
/* Makes one field of the cells from `start` up to `end`. */
void skeleton_widen(skeleton_set *set, skeleton *s, size_t start, size_t end);
/* Moves the sentences of a skeleton to an equal one. */
void skeleton_absorb(skeleton_set *set, skeleton *into, skeleton *from);
/* Merges equal skeletons, and drops those without sentences. */
void skeletons_compact(skeleton_set *set);

uint64_t skeleton_hash(const skeleton *s);
/* Changes such a hash into one that ignores what is in a place. */
uint64_t skeleton_hash_without(const skeleton *s, uint64_t hash, size_t place);

/* merge.c: merges skeletons while that saves bits. */
void skeletons_merge(skeleton_set *set);
/* templates.c: derives each sentence by S -> kind -> its skeleton, and returns the kind. */
symbol_id skeletons_derive(const skeleton_set *set, model *draft);

/* Whether the symbol is a word of one character, which is among `marks`. */
static inline bool is_mark_among(const skeleton_set *set, symbol_id cell, const char *marks)
{
    if (cell == FIELD || set->shapes[cell] != SHAPE_MARK)
        return false;
    const char *text = set->corpus->grammar->symbols.at[cell].text;
    return !text[1] && strchr(marks, *text);
}

/* A word of the template's own text. */
static inline bool is_constant_word(const skeleton_set *set, symbol_id cell)
{
    return cell != FIELD && set->shapes[cell] != SHAPE_MARK;
}

static inline bool cell_is_mark(const skeleton_set *set, const skeleton *s, size_t cell,
                                const char *marks)
{
    return cell < s->cells.count && is_mark_among(set, s->cells.at[cell], marks);
}

#endif
