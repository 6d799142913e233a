/* The sections of a diff. Each puts its object into the report. */
#ifndef COMPARE_DIFF_DIFF_H
#define COMPARE_DIFF_DIFF_H

#include "base/json.h"
#include "compare/reports.h"
#include "store/difference.h"

typedef struct {
    region *memory;
    version_view *from, *to;
    uint32_t type; /* the stored id of the one type in question, or ID_NONE */
    bool full;
    difference changes; /* rules by the size of the change, and words by their uses */
    json_t *report;
} version_diff;

/* Returns whether any rate shifted. */
bool diff_rates(const version_diff *c);
void diff_words(const version_diff *c);
void diff_types(const version_diff *c);
/* Returns whether a sentence was found that only one of the versions accepts. */
bool diff_languages(const version_diff *c);
void diff_rules(const version_diff *c);
/* Whether a version is a log's: templates and open fields. Then only its templates can change. */
bool is_log(const version_view *view);
/* Returns whether a template came or went, or its rate shifted. */
bool diff_templates(const version_diff *c);

static inline json_t *diff_section(const version_diff *c, const char *key)
{
    return json_put(c->memory, c->report, key, json_object());
}

/* A new object at the end of `list`, or NULL once a short diff has `limit` there. */
static inline json_t *diff_item(const version_diff *c, json_t *list, size_t limit)
{
    region_poll(c->memory);
    return c->full || json_array_size(list) < limit ? json_add(c->memory, list, json_object())
                                                    : NULL;
}

#endif
