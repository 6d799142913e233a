/* Every place in a set of arrivals where a pattern matches. */
#ifndef COMPARE_FIND_CONCORDANCE_H
#define COMPARE_FIND_CONCORDANCE_H

#include "compare/view.h"
#include "store/sets.h"

/* Hands over the hits, in the order of arrival unless `sort` is "left", "match" or "right". */
void concordance_list(version_view *view, const char *pattern, const arrival_set *within,
                      const char *sort, gs_hit_callback *callback, void *context);
/* Counts what fills each * and {TYPE}. The view's region owns the JSON. */
json_t *concordance_count(version_view *view, const char *pattern, const arrival_set *within);

#endif
