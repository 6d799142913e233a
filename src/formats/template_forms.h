/* How a version's templates were written: their spacing, and the values in their fields. */
#ifndef FORMATS_TEMPLATE_FORMS_H
#define FORMATS_TEMPLATE_FORMS_H

#include "base/random.h"
#include "grammar/grammar.h"

/* One symbol of a template's body. */
typedef struct {
    const symbol *symbol;
    bool spaced, touching;    /* it has been seen so after the one before */
    VEC(const char *) values; /* of a field: a sample, with repeats */
} template_part;

typedef struct {
    const char *id;
    uint32_t rule; /* its stored id */
    int64_t frequency;
    template_part *parts;
    uint32_t length;
} template_form;

/* In order of rule. */
typedef VEC(template_form) template_forms;

template_forms template_forms_load(gs_store *store, region *memory, int64_t version);

/* Replaces `text` with the message, or the field, that a derivation begins: each field gets one of
 * its values. False if it is neither. `g` was loaded from the same version. */
bool template_forms_render(const template_forms *forms, const grammar *g, derivation tree,
                           random_source *random, region *memory, text_buffer *text);

#endif
