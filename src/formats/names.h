/* Types' labels, respelled as each format's identifiers. */
#ifndef FORMATS_NAMES_H
#define FORMATS_NAMES_H

#include "formats/outline.h"
#include "text/type_name.h"

/* Identifiers of ASCII letters, digits and `filler`, which start with a letter. */
typedef struct {
    const char *prefix; /* of every one */
    bool lower_case;
    char filler;
    const char *reserved[4];
    const char *helper_prefix; /* "_" where a name can begin so */
} name_style;

/* Each gives, by symbol, a distinct name for every type of the outline. */
const char **names_in_style(region *memory, const outline *o, const name_style *style);
/* A symbol's text, with "_" before a helper's. */
const char *exported_label(region *memory, const outline *o, symbol_id id);
/* Those labels. Fails if NLTK could not read one. */
const char *const *names_for_nltk(region *memory, const outline *o);

/* Adds the name to those taken, with a number after it if it is there already. */
const char *name_apart(region *memory, interner *taken, const char *name);
const char *in_capitals(region *memory, const char *name);

#endif
