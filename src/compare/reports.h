/* The reports on types and versions. Each returns JSON that the view's region owns;
 * docs/compare.md lists its members. A limit of 0 is the default, and SIZE_MAX is none. */
#ifndef COMPARE_REPORTS_H
#define COMPARE_REPORTS_H

#include "compare/view.h"

/* Unless `member` is NULL, lists only the types that have it: tokens joined by spaces. */
json_t *report_types(version_view *view, const char *member, size_t limit);
json_t *report_type(version_view *view, uint32_t stored_type, size_t limit);
/* `stored_type` is ID_NONE for the whole grammar. The JSON belongs to the region of `to`. */
json_t *report_diff(version_view *from, version_view *to, uint32_t stored_type, bool full);

#endif
