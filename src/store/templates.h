/* Templates: the rules of the kinds of sentence, under ids that outlast the rules. */
#ifndef STORE_TEMPLATES_H
#define STORE_TEMPLATES_H

#include <jansson.h>

#include "store/sets.h"

typedef struct {
    uint32_t rule;    /* its stored id */
    const char *id;   /* such as "E12" */
    const char *text; /* with <*> for each field of a log, else such as {T7} */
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

typedef struct template_counter template_counter;

/* `all` are the templates of `version`, and must outlast it. */
template_counter *template_counter_new(gs_store *store, region *memory, int64_t version,
                                       const template_list *all);
/* For each template, its use among some arrivals of that version. */
template_use *templates_count(const template_counter *counter, region *memory,
                              const arrival_set *among);

typedef VEC(int64_t) arrival_ids;

/* Arrivals of the version that show every way in which its sentences were spaced, and about
 * `spread` more from all over it. */
arrival_ids templates_examples(gs_store *store, region *memory, int64_t version, int64_t spread);

#endif
