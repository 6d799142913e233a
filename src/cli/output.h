/* Text for people. Whatever passes through here has its control characters spelled out, so that
 * users' text can neither drive a terminal nor forge a line. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#define PRINTF_LIKE(place) __attribute__((format(printf, place, (place) + 1)))

/* Each writes one line to standard output, and adds the line end. */
void print_line(const char *format, ...) PRINTF_LIKE(1);
/* Bold on a terminal, and after a blank line unless it is the first output. */
void print_heading(const char *format, ...) PRINTF_LIKE(1);

/* Strings that last until the process ends. */
const char *formatted(const char *format, ...) PRINTF_LIKE(1);
/* "1 rule", "2 rules". */
const char *counted(long long count, const char *noun);
/* An array's strings or, given a key, that member of each of its objects. */
const char *joined(const json_t *array, const char *key, const char *separator);

/* A member of an object; "" or 0 if it is missing or null. */
const char *text_of(const json_t *object, const char *key);
long long integer_of(const json_t *object, const char *key);
double real_of(const json_t *object, const char *key);

/* Aligned columns. Cells fill the rows from left to right. */
typedef struct table table;

/* Each heading starts with '<' or '>', its alignment. If none has more, no heading row is shown. */
table *table_new(unsigned indent, size_t column_count, const char *const *headings);
#define TABLE(indent, ...)                                                                         \
    table_new(indent, sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *),                      \
              (const char *[]){__VA_ARGS__})
void table_cell(table *rows, const char *format, ...) PRINTF_LIKE(2);
/* A cell whose text may hold zero bytes. */
void table_cell_of_bytes(table *rows, const char *text, size_t size);
/* Prints the rows and frees the table. */
void table_print(table *rows);

/* ---- The layer below ---- */

/* Characters of `kept` pass as they are. Invalid UTF-8 is spelled out too. */
void write_harmless(FILE *to, const char *text, size_t size, const char *kept);
/* The same, in a new string for the caller to free. */
char *harmless_copy(const char *text, size_t size, const char *kept);
/* Writes JSON text with the same value, and escapes for the controls that JSON leaves bare. */
void write_json(FILE *to, const char *json, size_t size);
void print_json(const json_t *value);
void print_json_line(const json_t *value);
/* `before` as it is, then a JSON string; null for NULL. Quicker than through jansson. */
void print_json_text(const char *before, const char *text);
/* The columns that harmless text fills on a terminal. */
size_t display_width(const char *text);
/* Writes harmless text and a line end, in bold on a terminal that allows it. */
void print_bold_line(const char *text);
/* Whether `stream` is a terminal that understands escape sequences. */
bool is_capable_terminal(FILE *stream);

#endif
