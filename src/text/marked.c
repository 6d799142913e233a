#include "text/marked.h"

#include <inttypes.h>
#include <strings.h>

#include "base/json.h"
#include "text/reader.h"

static const char ESCAPED[] = "[]\\", ESCAPED_FIRST[] = "#+-?";

typedef struct {
    region *memory;
    const char *file;
    slice written;
    size_t at;
    marked_text read;
    text_buffer text;
    uint32_t characters; /* in `text` */
    size_t opened_byte;  /* where in `text` the last open bracket stands; SIZE_MAX if none does */
    uint32_t opened;     /* the same in characters */
} scanner;

static _Noreturn void fail(const scanner *s, const char *cause)
{
    region_fail(s->memory, GS_INPUT,
                "%s, line %" PRIu64 ": %s at \"%s\"; write a slot as [text](name), and a plain "
                "bracket as \\[ or \\]",
                s->file, s->read.line, cause,
                excerpt(s->memory, slice_between(s->written, s->at, s->written.size)));
}

static void take_character(scanner *s)
{
    size_t start = s->at;
    next_character(s->written, &s->at);
    vec_append(s->memory, &s->text, s->written.at + start, s->at - start);
    s->characters++;
}

static const char *name_in_brackets(scanner *s)
{
    const char *name = s->written.at + s->at + 2;
    const char *end = memchr(name, ')', s->written.size - s->at - 2);
    if (!end)
        fail(s, "a slot's name is not closed");
    const char *value = memchr(name, ':', (size_t)(end - name));
    s->at = (size_t)(end + 1 - s->written.at);
    slice bare = trimmed((slice){name, (size_t)((value ? value : end) - name)});
    return region_copy(s->memory, bare.at, bare.size);
}

/* Of several entities for one text, the first is taken. */
static const char *name_in_json(scanner *s)
{
    json_error_t problem = {0};
    json_t *value = json_loadb(s->written.at + s->at + 1, s->written.size - s->at - 1,
                               JSON_DISABLE_EOF_CHECK, &problem);
    const json_t *entity = value ? json_owned(s->memory, value) : NULL;
    entity = json_is_array(entity) ? json_array_get(entity, 0) : entity;
    const char *name = json_string_value(json_object_get(entity, "entity"));
    if (!name)
        fail(s, "there is no JSON object with an \"entity\"");
    s->at += 1 + (size_t)problem.position;
    return name;
}

static bool comes(const scanner *s, const char *text)
{
    size_t size = strlen(text);
    return size <= s->written.size - s->at && memcmp(s->written.at + s->at, text, size) == 0;
}

/* Only now does the open bracket turn out to be no text. */
static void close_mark(scanner *s)
{
    if (s->opened_byte == SIZE_MAX)
        fail(s, "a slot ends that did not begin, or that holds another");
    char *bracket = s->text.at + s->opened_byte;
    memmove(bracket, bracket + 1, --s->text.count - s->opened_byte);
    s->characters--;
    s->opened_byte = SIZE_MAX;
    const char *name = comes(s, "](") ? name_in_brackets(s) : name_in_json(s);
    vec_push(s->memory, &s->read.marks, (mark){s->opened, s->characters, name});
}

marked_text marked_read(region *memory, slice written, const char *file, uint64_t line)
{
    scanner s = {memory, file, written, .read.line = line, .opened_byte = SIZE_MAX};
    while (s.at < written.size) {
        UChar32 next = comes(&s, "\\") ? character_at(written, s.at + 1) : 0;
        if (comes(&s, "](") || comes(&s, "]{") || comes(&s, "][{")) {
            close_mark(&s);
            continue;
        }
        if (is_one_of(next, ESCAPED) || (!s.at && is_one_of(next, ESCAPED_FIRST))) {
            s.at++;
        } else if (comes(&s, "[")) {
            s.opened_byte = s.text.count;
            s.opened = s.characters;
        }
        take_character(&s);
    }
    vec_push(memory, &s.text, '\0');
    s.read.text = s.text.at;
    return s.read;
}

/* What YAML or a reader of lines would not take as text. */
static bool is_unprintable(UChar32 character)
{
    return u_iscntrl(character) ? u_charType(character) != U_FORMAT_CHAR || character == 0xfeff
                                : (character | 1) == 0xffff;
}

/* Other readers know no escapes, so one is written only where the text would be misread. */
static bool needs_escape(UChar32 character, UChar32 next, const mark *slot, size_t index)
{
    bool at_mark = slot && slot->start <= index + 1;
    if (character == '[')
        return slot && slot->start <= index;
    if (character == ']')
        return at_mark || is_one_of(next, "({[");
    return character == '\\' && (at_mark || !index || is_one_of(next, ESCAPED));
}

void marked_write(region *memory, const marked_text *marked, text_buffer *written)
{
    slice text = slice_of(marked->text);
    size_t next = 0;
    if (marked->kind != MARKED_SENTENCE)
        vec_append(memory, written, ((const char[]){(char)marked->kind, ' '}), 2);
    else if (is_one_of(character_at(text, 0), ESCAPED_FIRST) && !marked->intent &&
             (!marked->marks.count || marked->marks.at[0].start))
        vec_push(memory, written, '\\');
    for (size_t at = 0, index = 0; at < text.size;) {
        const mark *slot = next < marked->marks.count ? &marked->marks.at[next] : NULL;
        size_t start = at;
        UChar32 character = next_character(text, &at);
        if (slot && slot->start == index)
            vec_push(memory, written, '[');
        if (needs_escape(character, character_at(text, at), slot, index))
            vec_push(memory, written, '\\');
        if (is_unprintable(character))
            vec_push(memory, written, ' ');
        else
            vec_append(memory, written, text.at + start, at - start);
        if (++index == (slot ? slot->end : 0)) {
            const char *closing = region_format(memory, "](%s)", slot->name);
            vec_append(memory, written, closing, strlen(closing));
            next++;
        }
    }
}

/* ---- Files ---- */

static marked_text read_line(region *memory, slice written, const char *file, uint64_t line)
{
    if (is_one_of(written.at[0], "+-?") && strncmp(written.at + 1, " [", 2) == 0) {
        marked_text member =
            marked_read(memory, slice_between(written, 2, written.size), file, line);
        member.kind = (marked_kind)written.at[0];
        if (member.marks.count == 1 && member.marks.at[0].end - member.marks.at[0].start ==
                                           count_characters(slice_of(member.text)))
            return member;
    }
    return marked_read(memory, written, file, line);
}

static marked_list read_marked_lines(region *memory, slice text, const char *file)
{
    marked_list list = {0};
    uint64_t line = 1;
    for (size_t start = 0, end = 0; start < text.size; start = end + 1, line++) {
        region_poll(memory);
        end = start + strcspn(text.at + start, "\n");
        slice written = trimmed(slice_between(text, start, end));
        bool is_comment = written.at[0] == '#' && (written.size == 1 || written.at[1] == ' ');
        if (written.size && !is_comment)
            vec_push(memory, &list, read_line(memory, written, file, line));
    }
    return list;
}

marked_list marked_read_input(region *memory, const gs_input *input)
{
    const char *format = input->format ? input->format : source_extension(memory, input, 0);
    bool is_rasa =
        !strcasecmp(format, "rasa") || !strcasecmp(format, "yml") || !strcasecmp(format, "yaml");
    if (input->format && !is_rasa && strcasecmp(format, "lines") != 0)
        region_fail(memory, GS_USAGE, "unknown format '%s'; use --from lines or rasa", format);
    text_buffer text = input_read_all(memory, input);
    const char *file = source_label(input, 0);
    if (!input->format && (!strncmp(text.at, "nlu:\n", 5) || strstr(text.at, "\nnlu:\n")))
        is_rasa = true;
    return (is_rasa ? marked_read_rasa : read_marked_lines)(memory, buffer_slice(&text), file);
}

void marked_add_to_backlog(backlog *into, const marked_list *sentences, const gs_input *input,
                           tokeniser *splitter)
{
    collector arrivals = {into->memory, splitter, .waiting = into};
    collector_begin(&arrivals);
    collector_add_source(&arrivals, source_name(input, 0));
    backlog_add_source(into, source_name(input, 0));
    reader r = {region_child(into->memory), input, source_label(input, 0), .into = &arrivals};
    for_each (marked, sentences) {
        found_sentence found = {slice_of(marked->text), .line = marked->line};
        if (marked->intent)
            found.metadata = json_owned(r.memory, json_pack("{ss}", "intent", marked->intent));
        reader_add(&r, found);
    }
    region_close(r.memory);
}
