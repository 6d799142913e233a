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

static bool continues_character(char byte)
{
    return (byte & 0xc0) == 0x80;
}

int head_size(const char *text, size_t width)
{
    int size = 0;
    while (text[size] && (continues_character(text[size]) || width--))
        size++;
    return size;
}

const char *tail_of(const char *text, size_t width)
{
    const char *at = text + strlen(text);
    while (at > text && width)
        width -= !continues_character(*--at);
    return at;
}

const char *clipped(const char *text, size_t width)
{
    return text[head_size(text, width)] ? formatted("%.*s…", head_size(text, width - 1), text)
                                        : text;
}

const char *marked(const json_t *example, const char *key, size_t width)
{
    const char *text = text_of(example, key);
    int start = head_size(text, (size_t)integer_of(example, "start"));
    int end = head_size(text, (size_t)integer_of(example, "end"));
    const char *before = formatted("%.*s", start, text);
    const char *rest = formatted("[%.*s]%s", end - start, text + start, text + end);
    size_t rest_size = strlen(rest),
           room = rest_size < width - width / 3 ? width - rest_size : width / 3;
    const char *shown = tail_of(before, room), *space = strchr(shown, ' ');
    if (shown != before)
        before = formatted("…%s", space ? space : shown);
    return clipped(formatted("%s%s", before, rest), width);
}

const char *place_phrase(const json_t *example)
{
    const char *key = json_object_get(example, "example_source") ? "example_source" : "source";
    const char *source = text_of(example, key), *slash = strrchr(source, '/');
    return formatted("%s:%lld", slash ? slash + 1 : source, integer_of(example, "line"));
}

const char *traits_phrase(const json_t *type)
{
    const char *name = text_of(type, "category_name");
    long long number = integer_of(type, "category");
    const char *role = *name || !number ? name : formatted("category %lld", number);
    return json_is_true(json_object_get(type, "open"))
               ? formatted("open%s%s", *role ? " " : "", role)
               : role;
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
