/* The HTML report: a fixed page whose scripts draw the data that is embedded in it. */
#ifndef FORMATS_REPORT_PAGE_H
#define FORMATS_REPORT_PAGE_H

#include "base/json.h"

/* `data` is an overview (compare/overview/), with store, is_exact and diagrams. */
void report_page_write(region *memory, const json_t *data, const gs_sink *html);

#endif
