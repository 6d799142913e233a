#include "formats/writer.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include "grammar/pattern.h"

/* Twelve decimals: enough for one use in a billion, and far above the error of a double. */
#define UNITS_IN_ONE INT64_C(1000000000000)
/* A share this close to a whole number of units is that number. */
#define UNIT_TOLERANCE 1e-3

void put(writer *w, const char *text)
{
    vec_append(w->memory, &w->text, text, strlen(text));
}

void put_format(writer *w, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    vec_reserve(w->memory, &w->text, w->text.count + size + 1);
    va_start(arguments, format);
    vsnprintf(w->text.at + w->text.count, size + 1, format, arguments);
    va_end(arguments);
    w->text.count += size;
}

void put_symbol(writer *w, symbol_id id, word_writer *put_word)
{
    if (!w->names[id])
        put_word(w, outline_text(&w->outline, id));
    else
        put(w, w->names[id]);
}

void put_body(writer *w, rule_id id, word_writer *put_word, const char *separator)
{
    const rule *r = outline_rule(&w->outline, id);
    region_poll(w->memory);
    for (uint32_t i = 0; i < r->length; i++) {
        put(w, i ? separator : "");
        put_symbol(w, r->body[i], put_word);
    }
}

void put_sql_word(writer *w, const char *word)
{
    put(w, "'");
    for (; *word; word++)
        vec_append(w->memory, &w->text, *word == '\'' ? "''" : word, *word == '\'' ? 2 : 1);
    put(w, "'");
}

void put_quoted(writer *w, const char *word, char quote, UChar32 plainest)
{
    slice text = slice_of(word);
    put_format(w, "%c", quote);
    for (size_t start = 0, end = 0; start < text.size; start = end) {
        UChar32 character = next_character(text, &end);
        if (character == quote || character == '\\')
            put(w, "\\");
        if (control_escape(character))
            put(w, control_escape(character));
        else if (character > plainest || u_isISOControl(character))
            put_format(w, U_IS_BMP(character) ? "\\u%04X" : "\\u{%X}", (unsigned)character);
        else
            vec_append(w->memory, &w->text, word + start, end - start);
    }
    put_format(w, "%c", quote);
}

void put_double_quoted(writer *w, const char *word)
{
    put_quoted(w, word, '"', UCHAR_MAX_VALUE);
}

static const char *decimal(region *memory, int64_t units)
{
    char *text = region_format(memory, "%" PRId64 ".%012" PRId64, units / UNITS_IN_ONE,
                               units % UNITS_IN_ONE);
    for (char *last = text + strlen(text) - 1; *last == '0' && last[-1] != '.'; last--)
        *last = '\0';
    return text;
}

/* Rounds down, then hands the units left over to the first rules that lost some. */
const char *const *written_probabilities(writer *w, const outline_type *type)
{
    size_t count = type->rules.count;
    double total = outline_type_weight(&w->outline, type);
    double *exact = NEW(w->memory, double, count);
    int64_t *units = NEW(w->memory, int64_t, count), spare = UNITS_IN_ONE;
    for (size_t i = 0; i < count; i++) {
        exact[i] = rule_weight(outline_rule(&w->outline, type->rules.at[i])) / total * UNITS_IN_ONE;
        spare -= units[i] = (int64_t)fmax(exact[i] + UNIT_TOLERANCE, 1);
    }
    for (size_t i = 0; i < count && spare > 0; i++)
        if (exact[i] - (double)units[i] > UNIT_TOLERANCE) {
            units[i]++;
            spare--;
        }
    units[0] += spare;
    const char **texts = NEW(w->memory, const char *, count);
    for (size_t i = 0; i < count; i++)
        texts[i] = decimal(w->memory, units[i]);
    return texts;
}
