/* What `compare` counts in sentences. */
#ifndef COMPARE_CONTRAST_FEATURES_H
#define COMPARE_CONTRAST_FEATURES_H

#include "compare/groups.h"

/* In the order in which a finding can echo another. */
typedef enum { TEMPLATE, WORD, PHRASE, TYPE, MEMBER, FEATURE_KINDS } feature_kind;

typedef struct {
    feature_kind kind;
    uint32_t length;
    const symbol_id *words; /* of a word, a phrase or a member */
    symbol_id type;         /* of a type or a member */
    uint32_t sightings;     /* of a member, as far as they matter */
    union {
        const stored_template *template;
        const char *value; /* of a member without words: a log's value */
    };
} feature;

typedef struct {
    const grouping *all; /* whose rows the index has */
    feature_index index;
    VEC(feature) features;
} feature_set;

feature_set feature_set_new(region *memory, const grouping *all);
uint32_t feature_set_add(region *memory, feature_set *set, feature made, uint32_t whole);

/* The members of S, and of a kind of sentence, are sentences. */
static inline bool is_sentence_type(const grammar *g, symbol_id type)
{
    return type == START_SYMBOL || g->symbols.at[type].traits.kind;
}

/* Templates, types and members: what the derivations say. */
feature_set features_of_structure(region *memory, const grouping *all);
/* Words, and the members of several words wherever they stand, whatever the derivations say. */
feature_set features_of_wording(region *memory, const grouping *all, const feature_set *structure);
/* The values of a log's fields, as members. Their rows are not sentences. */
feature_set features_of_values(region *memory, const grouping *lines);
/* Each two words side by side, a sentence's edges included. */
feature_index features_of_neighbours(region *memory, const grouping *all);

/* The first place where a row that has the feature has it. */
token_range feature_place(const grouping *all, const feature *wanted, uint32_t row);

#endif
