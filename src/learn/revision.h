/* The next version while it is being learned: what a method is given, and what the store commits.
 *
 * The model is a working set. A method changes it only by adding types and rules, setting priors
 * and deriving sentences, directly or by adopting a draft. Sentences that are not loaded keep
 * their derivations, so whatever a method does, every stored sentence stays in the language. */
#ifndef LEARN_REVISION_H
#define LEARN_REVISION_H

#include "learn/constraints/correction.h"

/* Adds stored things to the revision's model; what is there already stays as it is. A loaded
 * sentence brings the rules of its derivation. Only the revision's thread calls it. */
typedef struct {
    void *source;
    /* Every rule and every sentence. */
    void (*load_all)(void *source);
    /* The stored counts, if there are any, of a rule that the method has added to the grammar. */
    void (*load_rule)(void *source, rule_id added);
    /* Up to `limit` of the sentences whose stored derivations use the rule, newest first; appends
     * their ids to `found`, which grows in `memory`. */
    void (*load_users)(void *source, rule_id used, size_t limit, region *memory, id_list *found);
    /* The user's corrections, as the revision's constraints. */
    void (*load_constraints)(void *source);
    /* Every live rule of a type. */
    void (*load_rules_of)(void *source, symbol_id head);
} lookup;

typedef enum { LINEAGE_CREATE, LINEAGE_MERGE, LINEAGE_SPLIT } lineage_operator;

/* Merge: `source` went into `type`. Split: `type` came out of `source`. */
typedef struct {
    lineage_operator operator;
    symbol_id type, source; /* no source, ID_NONE, for a creation */
} lineage_event;

/* What a method remembers from one version to the next. The store writes only what was appended,
 * if the rest is unchanged. A type that has since lost all its rules reads back as ID_NONE. */
typedef struct {
    id_list types;
    id_list numbers;
} method_notes;

typedef struct {
    /* At first: every type, every rule whose words are all in the batch, and the batch. But if the
     * notes list types, only the commonest rules without words are there,
     * and the method looks up the rest. It gives each new sentence a derivation. */
    model *model;
    id_list batch;           /* its distinct sentences; none for a rebuild */
    int64_t stored_tokens;   /* in the distinct sentences of the corpus before the batch */
    int64_t departed_tokens; /* in those that have ever left it */
    bool rebuild;            /* everything is loaded, and the method is to start afresh */
    const char *tokens;      /* how the store cuts text: words, spaces, chars, log or code */
    lookup stored;
    method_notes notes; /* the lists of a revision grow in its model's region */
    VEC(lineage_event) lineage;
    const char *found; /* what the method found, if it made a new analysis; else NULL */
    constraints constraints;
} revision;

/* Whether the whole corpus is to be learned anew after this batch. */
typedef enum { RESTART_TOO_COSTLY, RESTART_IF_NEEDED, RESTART_DUE } restart;

/* An empty revision whose look-up finds nothing, since all that there is is loaded. */
revision *revision_new(region *memory);
/* The store's twin in memory: marks everything as stored, and begins the next batch. */
void revision_settle(revision *next);
/* Adds one arrival of a sentence to the batch. */
sentence_id revision_add(revision *next, const symbol_id *words, uint32_t length);
/* The tokens in those of the listed sentences that the store lacks. */
int64_t revision_new_tokens(const revision *next, const id_list *ids);
/* The tokens in the stored sentences that have been taken out. */
int64_t revision_lost_tokens(const revision *next);

/* Gives the sentences of a refreshed draft of the revision's model the draft's derivations, and
 * takes over its priors. A draft's type keeps the identity of its origin, unless the draft covers
 * the whole corpus: then types are matched to the stored ones by the spans that they cover.
 * Records merges and splits. Returns, in the draft's region, the revision's id for each draft
 * symbol; ID_NONE for those without live rules. */
const symbol_id *revision_adopt(revision *next, model *draft);

#endif
