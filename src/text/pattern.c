#include "text/pattern.h"

#include <unicode/uregex.h>

/* In ICU's steps of ten thousand operations: ample for the longest line, yet under a second. */
enum { SEARCH_BUDGET = 2000 };

struct pattern {
    URegularExpression *matcher;
    UText *text;
    uint32_t size;
};

static void release(void *resource)
{
    pattern *p = resource;
    uregex_close(p->matcher);
    utext_close(p->text);
}

pattern *pattern_new(region *memory, const char *expression, const char **problem)
{
    pattern *p = NEW(memory, pattern, 1);
    region_defer(memory, release, p);
    unit_buffer units = {0};
    to_utf16(memory, slice_of(expression), &units);
    UErrorCode status = U_ZERO_ERROR;
    p->matcher = uregex_open(units.at, (int32_t)units.count, 0, NULL, &status);
    uregex_setTimeLimit(p->matcher, SEARCH_BUDGET, &status);
    if (status == U_MEMORY_ALLOCATION_ERROR)
        region_out_of_memory(memory);
    *problem = u_errorName(status);
    return U_SUCCESS(status) ? p : NULL;
}

void pattern_aim(pattern *p, region *memory, slice text)
{
    UErrorCode status = U_ZERO_ERROR;
    p->text = utext_openUTF8(p->text, text.at, (int64_t)text.size, &status);
    uregex_setUText(p->matcher, p->text, &status);
    icu_check(memory, status);
    p->size = (uint32_t)text.size;
}

bool pattern_find(pattern *p, region *memory, size_t start, stretch *match)
{
    UErrorCode status = U_ZERO_ERROR;
    for (bool found = uregex_find(p->matcher, (int32_t)start, &status); found;
         found = uregex_findNext(p->matcher, &status)) {
        match->start = (uint32_t)uregex_start(p->matcher, 0, &status);
        match->end = (uint32_t)uregex_end(p->matcher, 0, &status);
        if (match->start < match->end)
            return true;
    }
    *match = (stretch){p->size, p->size};
    if (status == U_REGEX_TIME_OUT || status == U_REGEX_STACK_OVERFLOW)
        return false;
    icu_check(memory, status);
    return true;
}
