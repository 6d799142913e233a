#include "cli/phrases.h"

#include <math.h>
#include <string.h>

#include "cli/output.h"

long long count_of(const json_t *object, const char *key)
{
    return (long long)json_array_size(json_object_get(object, key));
}

const char *percent_of(const json_t *object, const char *key)
{
    if (!json_is_number(json_object_get(object, key)))
        return "-";
    double percent = 100 * real_of(object, key);
    if (percent == 0 || percent == 100 || (percent >= 10 && percent <= 99))
        return formatted("%.0f%%", percent);
    return percent < 0.1 ? "<0.1%" : formatted("%.1f%%", fmin(percent, 99.9));
}

const char *decimal_of(const json_t *object, const char *key, int places)
{
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? formatted("%.*f", places, json_number_value(value)) : "-";
}

const char *clipped(const char *text, size_t width)
{
    size_t characters = 0;
    int last_start = 0;
    for (int at = 0; text[at]; at++) {
        if ((text[at] & 0xc0) == 0x80)
            continue;
        if (++characters > width)
            return formatted("%.*s…", last_start, text);
        last_start = at;
    }
    return text;
}

/* The offset at which a token begins; for the one past the last, the text's size plus 1. */
static int token_offset(const char *text, long long token)
{
    const char *at = text;
    for (; token > 0 && *at; token--) {
        at = strchrnul(at, ' ');
        at += *at == ' ';
    }
    return (int)(at - text) + !*at;
}

const char *marked(const json_t *example, const char *key, size_t width)
{
    const char *text = text_of(example, key);
    int start = token_offset(text, integer_of(example, "first"));
    int end = token_offset(text, integer_of(example, "last")) - 1;
    const char *whole =
        formatted("%.*s[%.*s]%s", start, text, end - start, text + start, text + end);
    const char *from = whole;
    while (strnlen(from, width) == width && (size_t)(whole + start - from) > width / 3)
        from = strchr(from, ' ') + 1;
    return clipped(formatted("%s%s", from == whole ? "" : "… ", from), width);
}

const char *type_heading(const json_t *type, const char *key)
{
    const char *name = text_of(type, "name");
    return formatted("%s%s%s", text_of(type, key), *name ? " " : "", name);
}

const char *type_phrase(const json_t *type, const char *key)
{
    const char *id = text_of(type, key), *label = text_of(type, "label");
    return strcmp(id, label) == 0 ? id : formatted("%s<%s>", id, label);
}

const char *rule_line(const json_t *rule)
{
    return formatted("%s -> %s", type_heading(rule, "head"), text_of(rule, "text"));
}
