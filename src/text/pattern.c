#include "text/pattern.h"

#include <unicode/uregex.h>

#include "text/limits.h"

enum {
    OPERATIONS_IN_STEP = 10000, /* ICU's unit of time */
    SEARCH_BUDGET = 2000,       /* in steps: ample for the longest line, yet under a second */
    /* A search may also try every stretch of the longest token, at this many operations each. */
    OPERATIONS_FOR_STRETCH = 4,
    SHORT_TEXT = 256 /* in which that costs next to nothing */
};

typedef struct {
    URegularExpression *compiled;
    UText *text;
} matcher;

/* An expression such as \S+@\S+ fails slowly in a long token, by trying each start. But if it fails
 * at the start of a run, it does so within it, so long text is searched with a twin that knows. */
struct pattern {
    matcher plain, from_run_starts;
    uint32_t size;
};

static void release(void *resource)
{
    matcher *m = resource;
    uregex_close(m->compiled);
    utext_close(m->text);
}

static UErrorCode compile(matcher *m, region *memory, const char *expression)
{
    region_defer(memory, release, m);
    unit_buffer units = {0};
    to_utf16(memory, slice_of(expression), &units);
    UErrorCode status = U_ZERO_ERROR;
    m->compiled = uregex_open(units.at, (int32_t)units.count, 0, NULL, &status);
    if (status == U_MEMORY_ALLOCATION_ERROR)
        region_out_of_memory(memory);
    return status;
}

/* The size of a simple class of characters with which the expression opens, if '+' follows; or 0.
 */
static int opening_run(const char *expression)
{
    size_t size = expression[0] == '.';
    if (expression[0] == '\\' && is_one_of(expression[1], "SwdD"))
        size = 2;
    if (expression[0] == '[' && (size = 1 + strcspn(expression + 1, "[]")) > 2)
        size = expression[size] == ']' && expression[size - 1] != '\\' ? size + 1 : 0;
    else if (expression[0] == '[')
        size = 0;
    return expression[size] == '+' ? (int)size : 0;
}

pattern *pattern_new(region *memory, const char *expression, const char **problem)
{
    pattern *p = NEW(memory, pattern, 1);
    UErrorCode status = compile(&p->plain, memory, expression);
    *problem = u_errorName(status);
    if (U_FAILURE(status))
        return NULL;
    int run = opening_run(expression);
    if (run)
        compile(&p->from_run_starts, memory,
                region_format(memory, "(?<!%.*s)%s", run, expression, expression));
    return p;
}

static bool uses_twin(const pattern *p)
{
    return p->from_run_starts.compiled && p->size > SHORT_TEXT;
}

static void aim(matcher *m, region *memory, slice text)
{
    size_t longest = MIN(text.size, MAX_TOKEN_BYTES);
    size_t more = OPERATIONS_FOR_STRETCH * longest * longest / 2 / OPERATIONS_IN_STEP;
    UErrorCode status = U_ZERO_ERROR;
    m->text = utext_openUTF8(m->text, text.at, (int64_t)text.size, &status);
    uregex_setUText(m->compiled, m->text, &status);
    uregex_setTimeLimit(m->compiled, SEARCH_BUDGET + (int32_t)more, &status);
    icu_check(memory, status);
}

void pattern_aim(pattern *p, region *memory, slice text)
{
    p->size = (uint32_t)text.size;
    aim(&p->plain, memory, text);
    if (uses_twin(p))
        aim(&p->from_run_starts, memory, text);
}

static bool take_match(URegularExpression *found, stretch *match, UErrorCode *status)
{
    match->start = (uint32_t)uregex_start(found, 0, status);
    match->end = (uint32_t)uregex_end(found, 0, status);
    return match->start < match->end;
}

bool pattern_find(pattern *p, region *memory, size_t start, stretch *match)
{
    UErrorCode status = U_ZERO_ERROR;
    URegularExpression *search = p->plain.compiled;
    if (uses_twin(p)) {
        if (uregex_lookingAt(search, (int32_t)start, &status) && take_match(search, match, &status))
            return true;
        search = p->from_run_starts.compiled;
    }
    for (bool found = uregex_find(search, (int32_t)start, &status); found;
         found = uregex_findNext(search, &status))
        if (take_match(search, match, &status))
            return true;
    *match = (stretch){p->size, p->size};
    if (status == U_REGEX_TIME_OUT || status == U_REGEX_STACK_OVERFLOW)
        return false;
    icu_check(memory, status);
    return true;
}
