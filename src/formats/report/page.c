#include "formats/report/page.h"

#include "base/vec.h"

/* The page has a gap each for the style, the data and the scripts, in that order. */
static const char GAP[] = "{{}}";

static const char page[] = {
#include "src/formats/report/page.html.inc"
};
static const char style[] = {
#include "src/formats/report/page.css.inc"
};
static const char *const scripts[] = {
    (const char[]){
#include "src/formats/report/common.js.inc"
    },
    (const char[]){
#include "src/formats/report/charts.js.inc"
    },
    (const char[]){
#include "src/formats/report/types.js.inc"
    },
    (const char[]){
#include "src/formats/report/templates.js.inc"
    },
    (const char[]){
#include "src/formats/report/trees.js.inc"
    },
    (const char[]){
#include "src/formats/report/railroad.js.inc"
    },
    (const char[]){
#include "src/formats/report/home.js.inc"
    },
    (const char[]){
#include "src/formats/report/batches.js.inc"
    },
    (const char[]){
#include "src/formats/report/differences.js.inc"
    },
    (const char[]){
#include "src/formats/report/search.js.inc"
    },
    (const char[]){
#include "src/formats/report/main.js.inc"
    },
};

static void write_text(region *memory, const gs_sink *html, const char *text)
{
    sink_write(memory, html, text, strlen(text));
}

/* Returns what follows the gap. */
static const char *write_up_to_gap(region *memory, const gs_sink *html, const char *rest)
{
    const char *gap = strstr(rest, GAP);
    sink_write(memory, html, rest, (size_t)(gap - rest));
    return gap + strlen(GAP);
}

/* Without a '<', nothing in the data can close its element or open a comment. */
static void write_data(region *memory, const gs_sink *html, const json_t *data)
{
    enum { DIGITS_SHOWN = 7 };
    char *text = json_dumps(data, JSON_COMPACT | JSON_REAL_PRECISION(DIGITS_SHOWN));
    if (!text)
        region_out_of_memory(memory);
    region_defer(memory, free, text);
    for (const char *bracket; (bracket = strchr(text, '<')); text += bracket - text + 1) {
        sink_write(memory, html, text, (size_t)(bracket - text));
        write_text(memory, html, "\\u003c");
    }
    write_text(memory, html, text);
}

void report_page_write(region *memory, const json_t *data, const gs_sink *html)
{
    const char *rest = write_up_to_gap(memory, html, page);
    write_text(memory, html, style);
    rest = write_up_to_gap(memory, html, rest);
    write_data(memory, html, data);
    rest = write_up_to_gap(memory, html, rest);
    for (size_t i = 0; i < COUNT_OF(scripts); i++)
        write_text(memory, html, scripts[i]);
    write_text(memory, html, rest);
}
