/* The categories that have a linguist's name. A start that has other roles to tell apart numbers
 * them from FIRST_UNNAMED_CATEGORY. Stores hold these numbers, so they never change. */
#ifndef GRAMMAR_CATEGORY_H
#define GRAMMAR_CATEGORY_H

typedef enum {
    NO_CATEGORY,
    NOUN_PHRASE,
    ADPOSITIONAL_PHRASE,
    VERB_PHRASE,
    CLAUSE,
    SUBORDINATE_CLAUSE,
    ASIDE,
    PHRASE_CATEGORIES,

    /* Of word classes: the parts of speech. */
    NOUN = 10,
    MODIFIER,
    DETERMINER,
    POSSESSIVE,
    PRONOUN,
    LINKER, /* ties a noun to a noun, as "of" does */
    ADPOSITION,
    AUXILIARY,
    FINITE_VERB,
    VERB,
    INFINITIVE_MARKER,
    ADVERB,
    SUBORDINATOR,
    CONJUNCTION,
    PUNCTUATION,
    NAMED_CATEGORIES,

    FIRST_UNNAMED_CATEGORY = 32
} category;

#endif
