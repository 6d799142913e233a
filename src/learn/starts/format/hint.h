/* Notices samples of a format that were read as words. */
#ifndef LEARN_STARTS_FORMAT_HINT_H
#define LEARN_STARTS_FORMAT_HINT_H

#include "grammar/model.h"

/* Whether the sentences are thick with brackets and operators. */
bool looks_like_format(const model *m);

#endif
