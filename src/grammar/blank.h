/* The word that stands for a value in a log's sentence, and for a field in a template's text. */
#ifndef GRAMMAR_BLANK_H
#define GRAMMAR_BLANK_H

#include <stdbool.h>
#include <string.h>

#define BLANK "<*>"

static inline bool tokens_are_blanked(const char *tokens)
{
    return strcmp(tokens, "log") == 0;
}

#endif
