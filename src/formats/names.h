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
} name_style;

/* Each gives, by symbol, a distinct name for every type of the outline. */
const char *const *names_in_style(region *memory, const outline *o, const name_style *style);
/* The labels as they are. Fails if NLTK could not read one. */
const char *const *names_for_nltk(region *memory, const outline *o);

#endif
