/* Rasa's training data. Only the examples of intents are read: synonyms, regular expressions and
 * look-up tables hold no sentences.
 *
 *     nlu:
 *     - intent: play
 *       examples: |
 *         - play [blue train](album)
 */
#include <yaml.h>

#include "text/marked.h"

/* libyaml takes time that grows with the square of the depth. Rasa's own files have under ten. */
enum { DEEPEST_NESTING = 64 };

typedef struct {
    region *memory;
    const char *file;
    yaml_parser_t parser;
    yaml_event_t event; /* the one in hand */
    int depth;
    marked_list examples;
} scanner;

static void release(void *resource)
{
    scanner *s = resource;
    yaml_event_delete(&s->event);
    yaml_parser_delete(&s->parser);
}

static _Noreturn void fail(const scanner *s, yaml_mark_t place, const char *cause)
{
    region_fail(s->memory, GS_INPUT,
                "%s, line %zu: %s; write the file as Rasa's nlu.yml, or give --from lines", s->file,
                place.line + 1, cause);
}

static bool is_at(const scanner *s, yaml_event_type_t type)
{
    return s->event.type == type;
}

static void advance(scanner *s)
{
    region_poll(s->memory);
    yaml_event_delete(&s->event);
    if (!yaml_parser_parse(&s->parser, &s->event)) {
        if (s->parser.error == YAML_MEMORY_ERROR)
            region_out_of_memory(s->memory);
        fail(s, s->parser.problem_mark,
             region_format(s->memory, "invalid YAML: %s", s->parser.problem));
    }
    s->depth += is_at(s, YAML_MAPPING_START_EVENT) + is_at(s, YAML_SEQUENCE_START_EVENT) -
                is_at(s, YAML_MAPPING_END_EVENT) - is_at(s, YAML_SEQUENCE_END_EVENT);
    if (s->depth > DEEPEST_NESTING)
        fail(s, s->event.start_mark, "the YAML is nested too deeply");
}

static void expect(const scanner *s, yaml_event_type_t type, const char *what)
{
    if (!is_at(s, type))
        fail(s, s->event.start_mark, region_format(s->memory, "expected %s", what));
}

/* Each reader of a value starts at its first event, and stops at its last. */
static void skip_value(scanner *s)
{
    bool opens = is_at(s, YAML_MAPPING_START_EVENT) || is_at(s, YAML_SEQUENCE_START_EVENT);
    for (int outside = s->depth - opens; s->depth > outside;)
        advance(s);
}

static slice read_text(const scanner *s, const char *what)
{
    expect(s, YAML_SCALAR_EVENT, what);
    slice text = {(const char *)s->event.data.scalar.value, s->event.data.scalar.length};
    if (memchr(text.at, 0, text.size))
        fail(s, s->event.start_mark, "the text holds a zero byte");
    return text;
}

/* Moves to the next value of a mapping, and returns its key; NULL at the end. */
static const char *next_key(scanner *s)
{
    advance(s);
    if (is_at(s, YAML_MAPPING_END_EVENT))
        return NULL;
    slice key = read_text(s, "a key");
    const char *copy = region_copy(s->memory, key.at, key.size);
    advance(s);
    return copy;
}

static bool next_item(scanner *s)
{
    advance(s);
    return !is_at(s, YAML_SEQUENCE_END_EVENT);
}

static void add_example(scanner *s, slice written, size_t line)
{
    vec_push(s->memory, &s->examples, marked_read(s->memory, trimmed(written), s->file, line + 1));
}

static void read_block(scanner *s)
{
    slice text = read_text(s, "examples, each on a line after \"- \"");
    yaml_mark_t place = s->event.start_mark;
    place.line += s->event.data.scalar.style == YAML_LITERAL_SCALAR_STYLE;
    for (size_t start = 0, end = 0; start < text.size; start = end + 1, place.line++) {
        end = start + strcspn(text.at + start, "\n");
        slice line = trimmed(slice_between(text, start, end));
        if (!line.size || line.at[0] == '#')
            continue;
        if (line.at[0] != '-')
            fail(s, place, "an example does not begin with \"- \"");
        add_example(s, slice_between(line, 1, line.size), place.line);
    }
}

/* Examples that have metadata of their own are a list of mappings. */
static void read_listed(scanner *s)
{
    while (next_item(s)) {
        if (!is_at(s, YAML_MAPPING_START_EVENT)) {
            add_example(s, read_text(s, "an example"), s->event.start_mark.line);
            continue;
        }
        for (const char *key; (key = next_key(s)); skip_value(s))
            if (strcmp(key, "text") == 0)
                add_example(s, read_text(s, "an example's text"), s->event.start_mark.line);
    }
}

/* The keys may come in any order, so the examples of other entries are read, and then dropped. */
static void read_entry(scanner *s)
{
    size_t first = s->examples.count;
    const char *intent = NULL;
    bool is_other = false;
    expect(s, YAML_MAPPING_START_EVENT, "an entry such as \"- intent: greet\"");
    for (const char *key; (key = next_key(s)); skip_value(s)) {
        is_other |= !strcmp(key, "synonym") || !strcmp(key, "regex") || !strcmp(key, "lookup");
        if (strcmp(key, "intent") == 0)
            intent = region_format(s->memory, "%s", read_text(s, "an intent's name").at);
        else if (strcmp(key, "examples") == 0 && !is_other)
            (is_at(s, YAML_SEQUENCE_START_EVENT) ? read_listed : read_block)(s);
    }
    if (!intent && !is_other)
        fail(s, s->event.start_mark, "the entry before this line has no intent");
    s->examples.count = intent ? s->examples.count : first;
    for (size_t i = first; i < s->examples.count; i++)
        s->examples.at[i].intent = intent;
}

static void read_document(scanner *s)
{
    expect(s, YAML_MAPPING_START_EVENT, "the key \"nlu\"");
    for (const char *key; (key = next_key(s)); skip_value(s)) {
        if (strcmp(key, "nlu") != 0)
            continue;
        expect(s, YAML_SEQUENCE_START_EVENT, "a list of intents");
        while (next_item(s))
            read_entry(s);
    }
}

marked_list marked_read_rasa(region *memory, slice text, const char *file)
{
    scanner *s = NEW(memory, scanner, 1);
    *s = (scanner){memory, .file = file};
    if (!yaml_parser_initialize(&s->parser))
        region_out_of_memory(memory);
    region_defer(memory, release, s);
    yaml_parser_set_input_string(&s->parser, (const unsigned char *)text.at, text.size);
    for (advance(s); !is_at(s, YAML_STREAM_END_EVENT); advance(s))
        if (is_at(s, YAML_DOCUMENT_START_EVENT)) {
            advance(s);
            read_document(s);
        }
    return s->examples;
}
