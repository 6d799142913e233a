/* JSON Lines: an object on each line, with the sentence in one field, as text or a list of words.
 */
#include "base/json.h"
#include "text/reader.h"

#define ONE_A_LINE "put one whole object on each line, as jq -c does (for a list, jq -c '.[]')"

static json_t *member_named(region *memory, json_t *object, slice name)
{
    json_t *found = json_object_getn(object, name.at, name.size);
    if (found)
        return found;
    size_t matches = 0;
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        if (names_match(memory, slice_of(json_object_iter_key(at)), name)) {
            found = json_object_iter_value(at);
            matches++;
        }
    return matches == 1 ? found : NULL;
}

/* A name with dots may be a path through nested objects. NULL if there is no such field. */
static json_t *field_named(region *memory, json_t *value, const char *path)
{
    while (json_is_object(value)) {
        json_t *found = member_named(memory, value, slice_of(path));
        const char *dot = strchr(path, '.');
        if (found || !dot)
            return found;
        value = member_named(memory, value, (slice){path, (size_t)(dot - path)});
        path = dot + 1;
    }
    return NULL;
}

/* NULL if the line was rejected. */
static json_t *parse_record(reader *r, region *memory, const source_line *line)
{
    /* An integer may be too large for jansson, which matters only if it is to be kept. */
    size_t flags = JSON_DECODE_ANY | JSON_REJECT_DUPLICATES |
                   (r->input->keep_count ? 0 : JSON_DECODE_INT_AS_REAL);
    slice text = trimmed(line->text);
    json_error_t problem = {0};
    json_t *object = json_loadb(text.at, text.size, flags, &problem);
    if (object)
        return json_owned(memory, object);
    if (!*problem.text || json_error_code(&problem) == json_error_out_of_memory)
        region_out_of_memory(memory);
    reader_reject(r, line->number, "invalid JSON at column %d: %s; " ONE_A_LINE, problem.column,
                  problem.text);
    return NULL;
}

/* False unless the value is text, null or a list of texts. */
static bool take_sentence(region *memory, const json_t *value, found_sentence *found)
{
    if (json_is_string(value)) {
        found->text = (slice){json_string_value(value), json_string_length(value)};
        return true;
    }
    text_buffer words = {0};
    for (size_t i = 0; i < json_array_size(value); i++) {
        const json_t *word = json_array_get(value, i);
        if (!json_is_string(word))
            return false;
        append_given_word(memory, slice_of(json_string_value(word)), &words);
    }
    found->text = buffer_slice(&words);
    found->already_cut = true;
    return json_is_array(value) || json_is_null(value);
}

static json_t *metadata_of(reader *r, region *memory, json_t *object)
{
    json_t *metadata = json_owned(memory, json_object());
    for (size_t i = 0; i < r->input->keep_count; i++) {
        json_t *value = field_named(memory, object, r->input->keep[i]);
        r->kept_seen[i] |= value != NULL;
        json_put(memory, metadata, r->input->keep[i], value ? json_incref(value) : json_null());
    }
    return metadata;
}

static void read_record(reader *r, region *memory, const source_line *line)
{
    json_t *object = parse_record(r, memory, line);
    if (!object)
        return;
    const char *name = r->input->column ? r->input->column : "text";
    const json_t *value =
        json_is_string(object) && !r->input->column ? object : field_named(memory, object, name);
    found_sentence found = {.line = line->number};
    if (json_is_array(object)) {
        reader_reject(r, line->number, "the line holds a list; " ONE_A_LINE);
    } else if (!value) {
        reader_reject(r, line->number,
                      "%s is not an object with one field '%s'; name the sentence's field with "
                      "--column",
                      excerpt(memory, line->text), name);
    } else if (!take_sentence(memory, value, &found)) {
        reader_reject(r, line->number,
                      "the field '%s' is neither text nor a list of words; name another with "
                      "--column",
                      name);
    } else {
        found.metadata = r->input->keep_count ? metadata_of(r, memory, object) : NULL;
        reader_add(r, found);
    }
}

void read_jsonl(reader *r)
{
    reader_choose_field(r, r->input->column ? r->input->column : "text");
    for (source_line line; reader_next(r, &line);) {
        if (!trimmed(line.text).size)
            continue;
        region *scratch = region_child(r->memory);
        read_record(r, scratch, &line);
        region_close(scratch);
    }
    reader_check_kept(r, "field");
}
