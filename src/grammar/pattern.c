#include "grammar/pattern.h"

#include <regex.h>

struct token_pattern {
    regex_t compiled;
};

static void release(void *shape)
{
    regfree(&((token_pattern *)shape)->compiled);
}

const token_pattern *token_pattern_new(region *memory, const char *text)
{
    token_pattern *made = NEW(memory, token_pattern, 1);
    if (regcomp(&made->compiled, region_format(memory, "^(%s)$", text), REG_EXTENDED | REG_NOSUB))
        region_fail(memory, GS_INPUT, "%s is not a pattern", text);
    region_defer(memory, release, made);
    return made;
}

bool token_pattern_matches(const token_pattern *shape, const char *token)
{
    return regexec(&shape->compiled, token, 0, NULL, 0) == 0;
}
