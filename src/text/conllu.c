/* CoNLL-U: a word on each line, in ten fields; a blank line ends the sentence. Comments of the form
 * "# key = value" are its metadata. */
#include <strings.h>

#include "base/json.h"
#include "text/limits.h"
#include "text/reader.h"

enum { FIELD_COUNT = 10, FORM = 1 };

typedef struct {
    reader *from;
    size_t field;
    text_buffer words;
    unsigned long word_count;
    uint64_t first_line; /* 0 before the first word */
    bool rejected;
    region *scratch;
    json_t *metadata;
} conllu_sentence;

static size_t field_of(const reader *r)
{
    static const char *const names[] = {"id",    "form", "lemma",  "upos", "xpos",
                                        "feats", "head", "deprel", "deps", "misc"};
    const char *name = r->input->column;
    if (!name)
        return FORM;
    for (size_t i = 0; i < FIELD_COUNT; i++)
        if (strcasecmp(name, names[i]) == 0 ||
            strcmp(name, region_format(r->memory, "%zu", i + 1)) == 0)
            return i;
    region_fail(r->memory, GS_USAGE,
                "%s: CoNLL-U has no field '%s'; use --column form, lemma, upos, xpos or deprel",
                r->label, name);
}

static void begin_sentence(conllu_sentence *s)
{
    const gs_input *input = s->from->input;
    region_close(s->scratch);
    s->scratch = region_child(s->from->memory);
    s->words.count = s->word_count = s->first_line = 0;
    s->rejected = false;
    s->metadata = input->keep_count ? json_owned(s->scratch, json_object()) : NULL;
    for (size_t i = 0; i < input->keep_count; i++)
        json_put(s->scratch, s->metadata, input->keep[i], json_null());
}

static void end_sentence(conllu_sentence *s)
{
    if (!s->first_line && !s->rejected)
        return;
    if (!s->rejected)
        reader_add(s->from, (found_sentence){buffer_slice(&s->words), s->first_line, true,
                                             .metadata = s->metadata});
    begin_sentence(s);
}

static void take_comment(conllu_sentence *s, slice line)
{
    const char *equals = memchr(line.at, '=', line.size);
    const gs_input *input = s->from->input;
    for (size_t i = 0; equals && i < input->keep_count; i++) {
        size_t split = (size_t)(equals - line.at);
        if (!names_match(s->scratch, slice_between(line, 1, split), slice_of(input->keep[i])))
            continue;
        slice value = trimmed(slice_between(line, split + 1, line.size));
        json_put(s->scratch, s->metadata, input->keep[i], json_stringn(value.at, value.size));
        s->from->kept_seen[i] = true;
    }
}

/* Returns how many there are, and fills in the first ten. */
static size_t split_fields(slice line, slice *fields)
{
    size_t count = 0;
    for (size_t start = 0, end = 0; end <= line.size; end++)
        if (end == line.size || line.at[end] == '\t') {
            if (count < FIELD_COUNT)
                fields[count] = trimmed(slice_between(line, start, end));
            count++;
            start = end + 1;
        }
    return count;
}

/* Why the line is no word of this sentence, or NULL. */
static const char *take_word(conllu_sentence *s, slice line, uint64_t number)
{
    slice fields[FIELD_COUNT];
    if (split_fields(line, fields) != FIELD_COUNT || !fields[s->field].size)
        return "the line does not have CoNLL-U's ten fields, separated by tabs; correct it";
    char *end;
    unsigned long id = strtoul(line.at, &end, 10);
    if (end > line.at && (*end == '-' || *end == '.'))
        return NULL; /* a token of several words, which follow, or an empty node */
    if (id == 1)
        end_sentence(s);
    if (id != ++s->word_count)
        return "the word's number is out of sequence; restore the missing lines";
    if (s->words.count > MAX_LINE_BYTES)
        return "the sentence is longer than a line may be; split it";
    s->first_line = s->first_line ? s->first_line : number;
    append_given_word(s->from->memory, fields[s->field], &s->words);
    return NULL;
}

void read_conllu(reader *r)
{
    conllu_sentence s = {r, .field = field_of(r)};
    if (r->input->time)
        region_fail(r->memory, GS_USAGE, "%s: CoNLL-U has no times; leave out --time", r->label);
    reader_choose_field(r, region_format(r->memory, "%zu", s.field + 1));
    begin_sentence(&s);
    for (source_line line; reader_next(r, &line);) {
        slice text = trimmed(line.text);
        if (line.fault) {
            s.rejected = true;
        } else if (!text.size) {
            end_sentence(&s);
        } else if (text.at[0] == '#') {
            end_sentence(&s);
            take_comment(&s, text);
        } else if (!s.rejected) {
            const char *fault = take_word(&s, text, line.number);
            if ((s.rejected = fault != NULL))
                reader_reject(r, line.number, "%s", fault);
        }
    }
    end_sentence(&s);
    reader_check_kept(r, "comment");
}
