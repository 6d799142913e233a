/* Mends one sentence's brackets at a time, so that they agree with the corrections. */
#ifndef LEARN_CONSTRAINTS_MEND_H
#define LEARN_CONSTRAINTS_MEND_H

#include "learn/constraints/correction.h"

/* What the corrections say of one symbol. */
typedef struct {
    bool is_slot;         /* some example marks it */
    bool is_chosen;       /* the user put or split members into it */
    bool is_pending;      /* its members are to be chosen anew, after an undo */
    bool is_merged;       /* the user merged another into it */
    bool is_corrected;    /* a correction other than an example names it */
    symbol_id heir;       /* ID_NONE unless the user merged it away */
    uint32_t longest_put; /* of the expressions that begin with this word */
} symbol_role;

/* One edit: `span` had the type `from`. Either type is ID_NONE for no span. */
typedef struct {
    typed_span span;
    symbol_id from;
    const correction *cause;
} mended_span;

typedef struct {
    bracketing brackets;
    const constraints *taught;
    VEC(symbol_role) roles;
    VEC(mended_span) edits; /* in the last sentence */
} mender;

mender mender_begin(region *memory, model *m, const constraints *taught);
/* Mends the brackets that it has, as those of these words. A word may be ID_NONE. */
void mend_brackets(mender *m, const sentence *s);
/* Reads the sentence into the brackets and mends those. The model keeps its derivation. */
void mend_sentence(mender *m, sentence_id id);

static inline symbol_role role_of(const mender *m, symbol_id id)
{
    return id < m->roles.count ? m->roles.at[id] : (symbol_role){.heir = ID_NONE};
}

/* Whether the user has vouched for the type's members. */
static inline bool is_taught(const mender *m, symbol_id type)
{
    return role_of(m, type).is_slot || role_of(m, type).is_chosen;
}

#endif
