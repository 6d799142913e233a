/* JSON records, with the sentence in one field, as text or a list of words. Each is on a line of
 * its own; or, if the file opens that way, they are indented or form one list. */
#include "text/json_scan.h"
#include "text/limits.h"
#include "text/reader.h"

#define ONE_A_LINE                                                                                 \
    "put one whole object on each line, as jq -c does; to learn the format itself, use --format "  \
    "whole --tokens code"

/* One record, while it is being read. */
typedef struct {
    reader *from;
    region *memory;
    slice text;
    uint64_t line;
    const char *repeated;   /* a wanted field that it has twice */
    const char *unreadable; /* one whose text cannot be kept */
} json_record;

static const slice NO_FIELD = {0};

static slice member_matching(json_record *in, slice object, slice name, bool exactly)
{
    slice found = NO_FIELD, key, value, text;
    for (size_t offset = 0; json_next_member(object, &offset, &key, &value);) {
        if (!json_text(in->memory, key, &text) ||
            !(exactly ? slices_equal(text, name) : names_match(in->memory, text, name)))
            continue;
        if (found.at)
            in->repeated = region_copy(in->memory, name.at, name.size);
        found = value;
    }
    return found;
}

static slice member_named(json_record *in, slice object, slice name)
{
    slice found = member_matching(in, object, name, true);
    return found.at ? found : member_matching(in, object, name, false);
}

/* A name with dots may be a path through nested objects. */
static slice field_named(json_record *in, const char *path)
{
    for (slice value = in->text; value.at && value.at[0] == '{';) {
        slice found = member_named(in, value, slice_of(path));
        const char *dot = strchr(path, '.');
        if (found.at || !dot)
            return found;
        value = member_named(in, value, (slice){path, (size_t)(dot - path)});
        path = dot + 1;
    }
    return NO_FIELD;
}

static bool is_null(slice value)
{
    return slices_equal(value, slice_of("null")) || slices_equal(value, slice_of("NaN"));
}

static slice text_of(json_record *in, slice string, const char *name)
{
    slice text;
    if (!json_text(in->memory, string, &text))
        in->unreadable = name;
    return text;
}

/* False unless the value is text, null or a list of texts. */
static bool take_sentence(json_record *in, slice value, const char *name, found_sentence *found)
{
    if (value.at[0] == '"') {
        found->text = text_of(in, value, name);
        return true;
    }
    text_buffer words = {0};
    slice word;
    for (size_t offset = 0; value.at[0] == '[' && json_next_item(value, &offset, &word);) {
        if (word.at[0] != '"')
            return false;
        append_given_word(in->memory, text_of(in, word, name), &words);
    }
    found->text = buffer_slice(&words);
    found->already_cut = true;
    return value.at[0] == '[' || is_null(value);
}

/* The name to keep that follows `after` in sorted order; SIZE_MAX if there is none. */
static size_t next_kept(const gs_input *input, const char *after)
{
    size_t next = SIZE_MAX;
    for (size_t i = 0; i < input->keep_count; i++)
        if ((!after || strcmp(input->keep[i], after) > 0) &&
            (next == SIZE_MAX || strcmp(input->keep[i], input->keep[next]) < 0))
            next = i;
    return next;
}

static const char *metadata_of(json_record *in)
{
    const gs_input *input = in->from->input;
    text_buffer object = {0};
    for (size_t i = next_kept(input, NULL); i != SIZE_MAX; i = next_kept(input, input->keep[i])) {
        slice value = field_named(in, input->keep[i]);
        for (size_t same = i; value.at && same < input->keep_count; same++)
            in->from->kept_seen[same] |= strcmp(input->keep[same], input->keep[i]) == 0;
        vec_push(in->memory, &object, object.count ? ',' : '{');
        json_append_text(in->memory, slice_of(input->keep[i]), &object);
        vec_push(in->memory, &object, ':');
        if (!json_append_compact(in->memory, value.at ? value : slice_of("null"), &object))
            in->unreadable = input->keep[i];
    }
    vec_append(in->memory, &object, "}", sizeof "}");
    return object.at;
}

static slice time_of(json_record *in)
{
    const char *name = in->from->input->time;
    slice value = field_named(in, name);
    in->from->time_seen |= value.at != NULL;
    return !value.at || is_null(value) ? NO_FIELD
           : value.at[0] == '"'        ? text_of(in, value, name)
                                       : value;
}

static void add_fields(json_record *in, found_sentence found)
{
    reader *r = in->from;
    found.written_metadata = r->input->keep_count ? metadata_of(in) : NULL;
    found.time = r->input->time ? time_of(in) : NO_FIELD;
    if (in->repeated)
        reader_reject(r, in->line, "the field '%s' has a duplicate; remove one", in->repeated);
    else if (in->unreadable)
        reader_reject(r, in->line,
                      "the field '%s' holds \\u0000 or half a surrogate pair, which is not text; "
                      "correct it",
                      in->unreadable);
    else
        reader_add(r, found);
}

static void read_fields(json_record *in)
{
    reader *r = in->from;
    const char *name = r->input->column ? r->input->column : "text";
    slice value = in->text.at[0] == '"' && !r->input->column ? in->text : field_named(in, name);
    found_sentence found = {.line = in->line};
    if (in->text.at[0] == '[')
        reader_reject(r, in->line, "the record is a list; make it an object, or a text");
    else if (!value.at)
        reader_reject(r, in->line,
                      "%s is not an object with one field '%s'; name the sentence's field with "
                      "--column",
                      excerpt(in->memory, in->text), name);
    else if (!take_sentence(in, value, name, &found))
        reader_reject(r, in->line,
                      "the field '%s' is neither text nor a list of words; name another with "
                      "--column",
                      name);
    else
        add_fields(in, found);
}

static void read_record(reader *r, slice text, uint64_t line)
{
    json_record in = {r, region_child(r->memory), trimmed(text), .line = line};
    size_t place;
    const char *fault = json_fault(in.text, &place);
    if (fault)
        reader_reject(r, line, "invalid JSON at character %zu of the record: %s; " ONE_A_LINE,
                      count_characters(slice_between(in.text, 0, place)) + 1, fault);
    else
        read_fields(&in);
    region_close(in.memory);
}

/* ---- Records that share lines, or have several ---- */

typedef struct {
    reader *from;
    bool in_list, list_ended, in_string, escaped;
    size_t depth;
    text_buffer text; /* of the record so far */
    uint64_t first_line;
} record_finder;

static void end_record(record_finder *f)
{
    if (f->text.count)
        read_record(f->from, buffer_slice(&f->text), f->first_line);
    f->text.count = 0;
}

static void find_records(record_finder *f, slice line, uint64_t number)
{
    vec_reserve(f->from->memory, &f->text, f->text.count + line.size + 1);
    for (const char *c = line.at; c < line.at + line.size; c++) {
        if (!f->text.count && is_one_of(*c, " \t"))
            continue;
        if (f->list_ended)
            reader_fail(f->from, number,
                        "something follows the list of records; if each line is a list of words, "
                        "write it as {\"text\": [...]}");
        if (f->in_list && !f->depth && !f->in_string && (*c == ',' || *c == ']')) {
            end_record(f);
            f->list_ended = *c == ']';
            continue;
        }
        f->first_line = f->text.count ? f->first_line : number;
        f->text.at[f->text.count++] = *c;
        bool is_mark = !f->in_string;
        f->in_string ^= *c == '"' && !f->escaped;
        f->escaped = *c == '\\' && f->in_string && !f->escaped;
        f->depth += is_mark && (*c == '{' || *c == '[');
        if (is_mark && f->depth && (*c == '}' || *c == ']') && !--f->depth)
            end_record(f);
    }
    if (f->text.count > MAX_ROW_BYTES)
        reader_fail(f->from, f->first_line,
                    "the record is longer than the limit of %d MiB; check its brackets",
                    MAX_ROW_BYTES >> 20);
    if (f->text.count)
        f->text.at[f->text.count++] = '\n';
}

static void read_spread_records(reader *r, slice opening, uint64_t number)
{
    record_finder f = {r, .in_list = opening.at[0] == '['};
    find_records(&f, slice_between(opening, f.in_list, opening.size), number);
    for (source_line line; source_next(r->lines, &line); number = line.number) {
        if (line.fault)
            reader_fail(r, line.number, "%s", line.fault);
        find_records(&f, line.text, line.number);
    }
    if (f.in_list && !f.list_ended)
        reader_fail(r, number, "the list of records is cut off; get a whole copy of the file");
    end_record(&f);
}

void read_jsonl(reader *r)
{
    reader_choose_field(r, r->input->column ? r->input->column : "text");
    source_allow_rows(r->lines);
    bool is_first = true;
    for (source_line line; reader_next(r, &line);) {
        slice text = trimmed(line.text);
        if (!text.size)
            continue;
        if (is_first && (text.at[0] == '[' || slices_equal(text, slice_of("{"))))
            read_spread_records(r, text, line.number);
        else
            read_record(r, text, line.number);
        is_first = false;
    }
    reader_check_kept(r, "field");
}
