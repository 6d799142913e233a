/* Reports on templates. */
#ifndef COMPARE_TEMPLATES_H
#define COMPARE_TEMPLATES_H

#include "store/arrivals.h"
#include "store/templates.h"

/* Those used in a SET, or in the corpus if it is NULL, commonest first. A limit of 0 is none. */
json_t *report_templates(gs_store *store, region *memory, int64_t version, const char *set,
                         size_t limit);

/* Puts the id, the text, and if the template was used, its times and its first example. */
void describe_template(region *memory, arrival_reader *arrivals, const stored_template *which,
                       const template_use *use, json_t *item);

#endif
