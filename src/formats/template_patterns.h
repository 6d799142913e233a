/* Templates as regular expressions or grok patterns, one a line, for other pipelines. */
#ifndef FORMATS_TEMPLATE_PATTERNS_H
#define FORMATS_TEMPLATE_PATTERNS_H

#include "base/region.h"

/* Whether the format is "regex" or "grok". */
bool is_pattern_format(const char *format);
/* The most specific come first, so the first that matches a line is its template. */
void patterns_export(gs_store *store, region *memory, int64_t version,
                     const gs_export_options *options, const gs_sink *text);

#endif
