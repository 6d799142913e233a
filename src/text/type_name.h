/* What a type can be called. */
#ifndef TEXT_TYPE_NAME_H
#define TEXT_TYPE_NAME_H

#include "text/unicode.h"

/* The size of the name in NLTK's notation with which `text` begins; 0 if there is none. */
size_t type_name_size(slice text);

static inline bool is_type_name(slice text)
{
    return text.size && type_name_size(text) == text.size;
}

#endif
