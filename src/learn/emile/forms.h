/* Follows each sentence's top rule while types are substituted in it, so that an expression can be
 * read as the grammar now has it:
 *
 *     words   the man  likes  Mary
 *     cuts    0        2      3    4
 *     rule    T1       likes  T1        "likes Mary" now reads "likes T1" */
#ifndef LEARN_EMILE_FORMS_H
#define LEARN_EMILE_FORMS_H

#include "learn/emile/matrix.h"

typedef struct {
    const symbol_id *symbols;
    uint32_t length;
} phrase;

/* A stretch of a rule's body. */
typedef struct {
    rule_id host;
    uint32_t start, length;
    uint32_t spelling; /* which of a type's expressions it is */
} site;

typedef struct forms forms;

/* Derives every sentence by a flat rule. */
forms *forms_new(region *memory, model *m);
/* Empty if the place now cuts through a type, or lies inside one. */
phrase forms_read(const forms *f, place where);
/* Rule `to` has replaced the sites' host, with one symbol for each site. They are in order. */
void forms_follow(forms *f, const site *sites, size_t count, rule_id to);

#endif
