/* Lines, headings and the strings that go into them. */
#include "cli/output.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/verb.h"

static bool has_printed;

bool is_capable_terminal(FILE *stream)
{
    const char *kind = getenv("TERM");
    return isatty(fileno(stream)) && kind && strcmp(kind, "dumb") != 0;
}

void print_bold_line(const char *text)
{
    const char *no_color = getenv("NO_COLOR");
    bool bold = is_capable_terminal(stdout) && !(no_color && *no_color);
    printf(bold ? "\033[1m%s\033[0m\n" : "%s\n", text);
    has_printed = true;
}

__attribute__((format(printf, 1, 0))) static char *new_text(const char *format, va_list arguments)
{
    char *text;
    return allocated(vasprintf(&text, format, arguments) < 0 ? NULL : text);
}

void print_line(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = new_text(format, arguments);
    va_end(arguments);
    write_harmless(stdout, text, strlen(text), "");
    putchar('\n');
    free(text);
    has_printed = true;
}

void print_heading(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = new_text(format, arguments);
    va_end(arguments);
    char *shown = harmless_copy(text, strlen(text), "");
    if (has_printed)
        putchar('\n');
    print_bold_line(shown);
    free(shown);
    free(text);
}

void print_json(const json_t *value)
{
    char *text = allocated(json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY));
    write_json(stdout, text, strlen(text));
    free(text);
}

/* Most text needs no escapes, and is then written without a copy. */
static void print_string(const char *text)
{
    size_t plain = 0;
    while (text[plain] >= ' ' && text[plain] < 0x7f && text[plain] != '"' && text[plain] != '\\')
        plain++;
    if (!text[plain]) {
        putchar_unlocked('"');
        fwrite_unlocked(text, 1, plain, stdout);
        putchar_unlocked('"');
        return;
    }
    json_t *value = json_string(text);
    char *spelled = value ? NULL : harmless_copy(text, strlen(text), "");
    value = value ? value : allocated(json_string(spelled));
    print_json(value);
    json_decref(value);
    free(spelled);
}

void print_json_text(const char *before, const char *text)
{
    fputs_unlocked(before, stdout);
    if (text)
        print_string(text);
    else
        fputs_unlocked("null", stdout);
}

void print_json_line(const json_t *value)
{
    print_json(value);
    putchar('\n');
}

/* Takes over `text`. */
static const char *lasting(char *text)
{
    static json_t *kept;
    if (!kept)
        kept = allocated(json_array());
    json_t *copy = json_string_nocheck(text);
    free(text);
    return json_string_value(allocated(json_array_append_new(kept, copy) ? NULL : copy));
}

const char *formatted(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = new_text(format, arguments);
    va_end(arguments);
    return lasting(text);
}

const char *counted(long long count, const char *noun)
{
    return formatted("%lld %s%s", count, noun, count == 1 ? "" : "s");
}

const char *joined(const json_t *array, const char *key, const char *separator)
{
    char *text = NULL;
    size_t size;
    FILE *stream = allocated(open_memstream(&text, &size));
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *item = json_array_get(array, i);
        const char *part = key ? text_of(item, key) : json_string_value(item);
        fprintf(stream, "%s%s", i ? separator : "", part ? part : "");
    }
    return lasting(allocated(fclose(stream) ? NULL : text));
}

const char *text_of(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

long long integer_of(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

double real_of(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}
