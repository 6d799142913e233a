/* Each takes the member "templates" of a diff. */
#ifndef CLI_DIFF_TEMPLATES_H
#define CLI_DIFF_TEMPLATES_H

#include <jansson.h>

const char *template_verdict(const json_t *section);
void print_template_changes(const json_t *section);

#endif
