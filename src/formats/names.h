/* Types' labels, respelled as each format's identifiers. */
#ifndef FORMATS_NAMES_H
#define FORMATS_NAMES_H

#include "formats/outline.h"
#include "text/unicode.h"

/* The size of the name in NLTK's notation with which `text` begins; 0 if there is none. */
size_t type_name_size(slice text);

static inline bool is_type_name(slice text)
{
    return text.size && type_name_size(text) == text.size;
}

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
