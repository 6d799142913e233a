/* Templates: the rules of the kinds of sentence, under ids that outlast the rules. */
#ifndef STORE_TEMPLATES_H
#define STORE_TEMPLATES_H

#include <jansson.h>

#include "store/sets.h"

typedef struct {
    uint32_t rule;    /* its stored id */
    const char *id;   /* such as "E12" */
    const char *text; /* with <*> for each field */
} stored_template;

/* In order of rule. */
typedef VEC(stored_template) template_list;

template_list templates_of_version(gs_store *store, region *memory, int64_t version);
/* NULL if the rule, given by its stored id, is no template. */
const stored_template *template_of_rule(const template_list *all, uint32_t stored);
/* Appends each field's type and name to a JSON array. */
void template_put_fields(gs_store *store, region *memory, const stored_template *of, json_t *list);

typedef struct {
    int64_t count;
    int64_t first_arrival;         /* 0 if the count is */
    int64_t first_time, last_time; /* as arrival.time */
} template_use;

/* For each of `all`, the templates of `version`, its use among arrivals of that version. */
template_use *templates_count(gs_store *store, region *memory, int64_t version,
                              const template_list *all, const arrival_set *among);

#endif
