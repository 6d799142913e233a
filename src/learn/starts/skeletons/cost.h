/* What a field saves, in bits.
 *
 * Programmers copy statements, so a template that differs from another in one place is cheap to
 * state, however long it is. Against that stand the bits to say that a field is there, and that
 * each word seen there is a value. Both depend on how programs write logs, and on the rest of this
 * log. */
#ifndef LEARN_STARTS_SKELETONS_COST_H
#define LEARN_STARTS_SKELETONS_COST_H

#include "base/table.h"
#include "learn/starts/skeletons/skeleton.h"

/* What the skeletons as they stand say about a word. */
typedef struct {
    symbol_id last_lead; /* the word before it where it was last a constant */
    bool is_constant, has_several_leads;
    bool is_settled;                /* it is a constant somewhere that few other words could be */
    uint32_t memberships;           /* fields whose words vary, and that hold it */
    uint32_t last_field;            /* the last of those, counted from 1 */
    uint32_t fields_led, words_led; /* such fields, and settled words, that follow it */
} word_evidence;

/* By symbol. */
word_evidence *evidence_of(region *memory, const skeleton_set *set);

/* As "user" does, and "to" does not. */
static inline bool leads_fields(const word_evidence *evidence, symbol_id lead)
{
    return lead != FIELD && evidence[lead].fields_led &&
           evidence[lead].words_led <= 2 * evidence[lead].fields_led;
}

/* Some cells of a skeleton. */
typedef struct {
    skeleton *of;
    size_t start, end;
} variant;

/* The bits saved by one field in place of these different variants, which stand between the same
 * cells. `constants` is how many words the skeletons would keep. */
double field_gain(const skeleton_set *set, const word_evidence *evidence, const variant *variants,
                  size_t count, size_t constants);

/* Whether a word that has not varied here stands where values do, and is one in other templates. */
bool is_expected_value(const skeleton_set *set, const word_evidence *evidence, const skeleton *s,
                       size_t cell);

/* The nearest word before a cell, across marks; FIELD if there is none. */
symbol_id lead_of(const skeleton_set *set, const skeleton *s, size_t cell);

#endif
