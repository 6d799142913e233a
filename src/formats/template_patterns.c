#include "formats/template_patterns.h"

#include <strings.h>

#include "base/json.h"
#include "formats/template_forms.h"
#include "store/codec.h"
#include "store/store.h"
#include "text/log/ascii.h"

typedef enum { ONE_WORD, WORD_OR_NOTHING, ANY_TEXT, HEADER } field_width;

typedef struct {
    const char *name, *separator, *group_opening;
    const char *fields[HEADER + 1]; /* a regular expression, or the name of a grok pattern */
} dialect;

/* As little as will do, up to a space or a closing mark. */
#define ANY_HEADER "(?:.*?[\\s|:\\]])??"

static const dialect REGEX = {"regex", "\t", "(?P<", {"\\S+", "\\S*", ".*?", ANY_HEADER}};
static const dialect GROK = {"grok", " ", "(?<", {"NOTSPACE", "\\S*", "DATA", ANY_HEADER}};

enum { LONGEST_NAME = 28 }; /* PCRE allows 32 characters, and a number may follow */

typedef struct {
    region *memory;
    const dialect *dialect;
    token_settings settings;
    interner *names; /* of one pattern's groups */
    text_buffer text;
} pattern_writer;

bool is_pattern_format(const char *format)
{
    return format && (strcasecmp(format, REGEX.name) == 0 || strcasecmp(format, GROK.name) == 0);
}

static void put(pattern_writer *w, const char *text)
{
    vec_append(w->memory, &w->text, text, strlen(text));
}

static void put_literal(pattern_writer *w, const char *word)
{
    for (; *word; word++) {
        vec_append(w->memory, &w->text, "\\", is_one_of(*word, "\\^$.|?*+()[]{}"));
        vec_push(w->memory, &w->text, *word);
    }
}

static void put_group(pattern_writer *w, const char *name, field_width width)
{
    const char *unique = name, *field = w->dialect->fields[width];
    for (int number = 2; interner_find(w->names, unique, strlen(unique)) != ID_NONE; number++)
        unique = region_format(w->memory, "%s_%d", name, number);
    interner_add(w->names, unique, strlen(unique));
    put(w, is_upper(*field)
               ? region_format(w->memory, "%%{%s:%s}", field, unique)
               : region_format(w->memory, "%s%s>%s)", w->dialect->group_opening, unique, field));
}

/* The name that the user gave its type, else the word before it. */
static const char *field_name(region *memory, const template_form *form, uint32_t place)
{
    const char *wanted = form->parts[place].symbol->text;
    if (type_id_of(wanted, strlen(wanted)) != ID_NONE)
        for (wanted = ""; !is_letter(*wanted) && place-- && form->parts[place].symbol->is_word;)
            wanted = form->parts[place].symbol->text;
    if (!is_letter(*wanted))
        return "field";
    char *name = region_format(memory, "%.*s", LONGEST_NAME, wanted);
    for (char *c = name; *c; c++)
        if (!is_alphanumeric(*c))
            *c = '_';
    return name;
}

static field_width width_of(const template_form *form, uint32_t place)
{
    const symbol *before = place ? form->parts[place - 1].symbol : NULL;
    field_width width =
        before && before->is_word && strpbrk(before->text, "=([{\"'") ? WORD_OR_NOTHING : ONE_WORD;
    for_each (value, &form->parts[place].values)
        width = MAX(width, strpbrk(*value, " \t") ? ANY_TEXT
                           : **value              ? ONE_WORD
                                                  : WORD_OR_NOTHING);
    return width;
}

static void put_pattern(pattern_writer *w, const template_form *form)
{
    w->names = interner_new(w->memory);
    put(w, form->id);
    put(w, w->dialect->separator);
    put(w, w->settings.lowercase ? "(?i)^" : "^");
    if (w->settings.log_layouts && *w->settings.log_layouts)
        put_group(w, "header", HEADER);
    put(w, "\\s*");
    for (uint32_t place = 0; place < form->length; place++) {
        const template_part *part = &form->parts[place];
        if (place && (part->spaced || !part->touching))
            put(w, part->spaced && !part->touching ? "\\s+" : "\\s*");
        if (part->symbol->is_word)
            put_literal(w, part->symbol->text);
        else
            put_group(w, field_name(w->memory, form, place), width_of(form, place));
    }
    put(w, "\\s*$\n");
}

static size_t literal_size(const template_form *form)
{
    size_t size = 0;
    for (const template_part *part = form->parts; part < form->parts + form->length; part++)
        size += part->symbol->is_word ? strlen(part->symbol->text) + 1 : 1;
    return size;
}

static int most_specific_first(const void *left, const void *right)
{
    const template_form *a = left, *b = right;
    return literal_size(a) != literal_size(b) ? ORDER(literal_size(b), literal_size(a))
                                              : strverscmp(a->id, b->id);
}

void patterns_export(gs_store *store, region *memory, int64_t version,
                     const gs_export_options *options, const gs_sink *text)
{
    pattern_writer w = {memory, strcasecmp(options->format, GROK.name) == 0 ? &GROK : &REGEX,
                        .settings = store_token_settings_at(store, memory, version)};
    if (options->type)
        region_fail(memory, GS_USAGE, "--to %s writes whole templates; leave out --type",
                    w.dialect->name);
    template_forms forms = template_forms_load(store, memory, version);
    if (!forms.count)
        region_fail(
            memory, GS_NOT_FOUND,
            "this version has no templates to write as %s; for a log, learn with --tokens log",
            w.dialect->name);
    vec_sort(&forms, most_specific_first);
    for_each (form, &forms)
        if (form->frequency >= options->min_frequency)
            put_pattern(&w, form);
    sink_write(memory, text, buffer_slice(&w.text).at, w.text.count);
}
