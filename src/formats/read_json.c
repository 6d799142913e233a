/* The JSON that `export` writes. jansson reads one value at a time, so that each rule has its line
 * and a large grammar is never held as a tree. */
#include "base/json.h"
#include "formats/traits.h"
#include "text/limits.h"

#define SHAPE "; see what export --to json writes"

typedef struct {
    draft *into;
    slice text; /* what is left, followed by a zero byte */
    size_t line;
} scanner;

static void advance(scanner *s, size_t size)
{
    size += strspn(s->text.at + size, " \t\n");
    for (size_t i = 0; i < size; i++)
        s->line += s->text.at[i] == '\n';
    s->text = slice_between(s->text, size, s->text.size);
}

static bool take(scanner *s, char mark)
{
    bool found = *s->text.at == mark;
    advance(s, found);
    return found;
}

static void expect(scanner *s, char mark)
{
    s->into->line = s->line;
    if (!take(s, mark))
        draft_fail(s->into, "expected '%c'" SHAPE, mark);
}

/* Leaves the draft at the line on which the value starts. */
static json_t *take_value(scanner *s, region *memory)
{
    json_error_t problem = {0};
    size_t size = MIN(s->text.size, MAX_LINE_BYTES);
    size_t flags = JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES;
    json_t *value = json_loadb(s->text.at, size, flags, &problem);
    s->into->line = s->line;
    if (!value && (!*problem.text || json_error_code(&problem) == json_error_out_of_memory))
        region_out_of_memory(memory);
    if (!value) {
        s->into->line += (size_t)MAX(problem.line, 1) - 1;
        draft_fail(s->into, "invalid JSON, or a rule of over %d MiB: %s" SHAPE,
                   MAX_LINE_BYTES >> 20, problem.text);
    }
    advance(s, (size_t)problem.position);
    return json_owned(memory, value);
}

static slice text_of(const draft *d, const json_t *value, const char *what)
{
    if (!json_is_string(value))
        draft_fail(d, "%s is missing, or is not text" SHAPE, what);
    return slice_of(json_string_value(value));
}

/* False if it is absent. */
static bool add_number(const draft *d, const json_t *entry, const char *key, double *sum)
{
    const json_t *value = json_object_get(entry, key);
    if (value && (!json_is_number(value) || json_number_value(value) < 0))
        draft_fail(d, "the rule's \"%s\" is not a number from 0 up; correct it", key);
    *sum += json_number_value(value);
    return value;
}

static void read_rule(draft *d, const json_t *entry)
{
    uint32_t head = draft_type(d, text_of(d, json_object_get(entry, "head"), "a rule's \"head\""));
    const json_t *body = json_object_get(entry, "body");
    if (!json_is_array(body))
        draft_fail(d, "a rule's \"body\" is missing, or is not a list" SHAPE);
    for (size_t i = 0; i < json_array_size(body); i++) {
        const json_t *part = json_array_get(body, i), *type = json_object_get(part, "type");
        if (type)
            draft_add_type(d, text_of(d, type, "a symbol's \"type\""));
        else
            draft_add_word(d, text_of(d, json_object_get(part, "word"), "a symbol's \"word\""));
    }
    double weight = 0;
    bool counted = add_number(d, entry, "frequency", &weight);
    counted |= add_number(d, entry, "prior", &weight);
    weight_kind kind = counted                                        ? WEIGHT_USES
                       : add_number(d, entry, "probability", &weight) ? WEIGHT_PROBABILITY
                                                                      : WEIGHT_NONE;
    draft_end_rule(d, head, kind, weight);
}

static void read_rules(scanner *s)
{
    expect(s, '[');
    if (take(s, ']'))
        return;
    do {
        region *scratch = region_child(s->into->memory);
        read_rule(s->into, take_value(s, scratch));
        region_close(scratch);
    } while (take(s, ','));
    expect(s, ']');
}

static const char *setting_copy(const draft *d, const json_t *value, region *memory)
{
    return region_format(memory, "%s", text_of(d, value, "a setting").at);
}

static token_settings read_settings(const draft *d, const json_t *settings, region *memory)
{
    const json_t *listed = json_object_get(settings, "masks");
    const char **masks = NEW(memory, const char *, json_array_size(listed));
    for (size_t i = 0; i < json_array_size(listed); i++)
        masks[i] = setting_copy(d, json_array_get(listed, i), memory);
    return (token_settings){setting_copy(d, json_object_get(settings, "tokens"), memory),
                            json_is_true(json_object_get(settings, "lowercase")), masks,
                            json_array_size(listed), NULL};
}

token_settings read_grammar_json(draft *d, slice text, region *memory)
{
    scanner s = {d, text, 1};
    token_settings settings = {0};
    advance(&s, 0);
    expect(&s, '{');
    do {
        region *scratch = region_child(d->memory);
        const char *key = text_of(d, take_value(&s, scratch), "a member's name").at;
        expect(&s, ':');
        const json_t *value = strcmp(key, "rules") == 0 ? NULL : take_value(&s, scratch);
        if (!value)
            read_rules(&s);
        else if (strcmp(key, "start") == 0)
            d->start = draft_type(d, text_of(d, value, "\"start\""));
        else if (strcmp(key, "types") == 0)
            for (size_t i = 0; i < json_array_size(value); i++)
                draft_add_traits(d, json_array_get(value, i));
        else if (strcmp(key, "settings") == 0)
            settings = read_settings(d, value, memory);
        region_close(scratch);
    } while (take(&s, ','));
    expect(&s, '}');
    d->line = s.line;
    if (s.text.size)
        draft_fail(d, "more follows the grammar; give one grammar");
    return settings;
}
