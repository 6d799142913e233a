/* ICU's regular expressions over UTF-8. */
#ifndef TEXT_PATTERN_H
#define TEXT_PATTERN_H

#include "text/unicode.h"

/* A colour or a cursor movement, or the choice of character set that follows a colour's end. */
#define TERMINAL_ESCAPE "\\e(?:\\[[0-?]*+[@-~]|\\([0-B])"

typedef struct pattern pattern;

/* In bytes. */
typedef struct {
    uint32_t start, end;
} stretch;

typedef VEC(stretch) stretch_list;

/* NULL, with ICU's name for the cause in `*problem`, if the expression is malformed. */
pattern *pattern_new(region *memory, const char *expression, const char **problem);
/* Sets the text to search, which must outlive the searches. */
void pattern_aim(pattern *p, region *memory, slice text);
/* Finds the first match that is not empty and starts at or after `start`; with none, `*match` is
 * the empty stretch at the text's end. False if the search ran past its budget. */
bool pattern_find(pattern *p, region *memory, size_t start, stretch *match);

#endif
