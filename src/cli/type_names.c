#include "cli/type_names.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "cli/verb.h"

typedef struct {
    const char *at;
    size_t size; /* 0 at the end */
} token;

static bool is_word_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_' || (unsigned char)byte >= 0x80;
}

static const char *past(const char *text, const char *closing)
{
    const char *found = strstr(text, closing);
    return found ? found + strlen(closing) : text + strlen(text);
}

static const char *past_blanks(const char *at)
{
    for (;;) {
        at += strspn(at, " \t\r\n\f");
        if (strncmp(at, "--", 2) == 0)
            at = past(at, "\n");
        else if (strncmp(at, "/*", 2) == 0)
            at = past(at + 2, "*/");
        else
            return at;
    }
}

static token token_after(token last)
{
    const char *at = past_blanks(last.at + last.size), *end;
    for (end = at; *end && *end == *at && strchr("'\"`[", *at);) /* a quote is escaped by another */
        end = past(end + 1, (char[]){*at == '[' ? ']' : *at, '\0'});
    while (is_word_byte(*at) && is_word_byte(*end))
        end++;
    end += end == at ? strspn(at, "=!<>") : 0;
    return (token){at, (size_t)(end - at) + (end == at && *at)};
}

/* `words` has a space on either side of each. Quotes round a name do not count. */
static bool is_among(token found, const char *words)
{
    size_t quote = found.size > 2 && strchr("\"`[", *found.at), size = found.size - 2 * quote;
    for (const char *word = words + 1; size && *word; word = strchr(word, ' ') + 1)
        if (strncasecmp(word, found.at + quote, size) == 0 && word[size] == ' ')
            return true;
    return false;
}

static bool mentions(const char *query, const char *words)
{
    for (token next = token_after((token){query, 0}); next.size; next = token_after(next))
        if (is_among(next, words))
            return true;
    return false;
}

static const char COMPARISONS[] = " = == != <> is ";

/* For `'city' = r.head`. */
static bool column_follows(token literal, const char *columns)
{
    token next = token_after(literal);
    if (!is_among(next, COMPARISONS))
        return false;
    for (next = token_after(next); is_among(token_after(next), " . ");)
        next = token_after(token_after(next));
    return is_among(next, columns);
}

/* NULL if the literal is no type's name. */
static const char *id_of(sqlite3_stmt *look_up, token literal)
{
    sqlite3_reset(look_up);
    sqlite3_bind_text(look_up, 1, literal.at + 1, (int)literal.size - 2, SQLITE_STATIC);
    return sqlite3_step(look_up) == SQLITE_ROW ? (const char *)sqlite3_column_text(look_up, 0)
                                               : NULL;
}

char *with_type_ids(sqlite3 *connection, const char *query)
{
    /* These have a column `type` of their own, with values such as 'table' and 'text'. */
    bool is_ambiguous = mentions(
        query,
        " sqlite_schema sqlite_master json_each json_tree pragma_table_info pragma_table_list ");
    const char *columns = mentions(query, " lineage ") ? " type head source " : " type head ";
    sqlite3_stmt *look_up = NULL;
    sqlite3_str *made = sqlite3_str_new(connection);
    const char *copied = query;
    bool after_column = false, in_list = false, wants_type = false;
    for (token next = token_after((token){query, 0}); next.size; next = token_after(next)) {
        if (*next.at == '\'' && next.size > 2 && (wants_type || column_follows(next, columns))) {
            if (!look_up &&
                sqlite3_prepare_v2(connection, "SELECT symbol FROM main.type WHERE name = ?", -1,
                                   &look_up, NULL) != SQLITE_OK)
                fail("the query failed: %s", sqlite3_errmsg(connection));
            const char *id = id_of(look_up, next);
            if (id && is_ambiguous)
                fail("%.*s names a type, but `type` may mean something else in this query; write "
                     "gramstore_type(%.*s), or (%.*s) for the plain text",
                     (int)next.size, next.at, (int)next.size, next.at, (int)next.size, next.at);
            if (id) {
                sqlite3_str_appendf(made, "%.*s%Q", (int)(next.at - copied), copied, id);
                copied = next.at + next.size;
            }
        }
        in_list = (after_column && is_among(next, " in ")) ||
                  (in_list && (*next.at == '\'' || is_among(next, " ( , ")));
        wants_type = in_list || (after_column && is_among(next, COMPARISONS)) ||
                     (wants_type && is_among(next, " not "));
        after_column = is_among(next, columns) || (after_column && is_among(next, " not "));
    }
    sqlite3_finalize(look_up);
    sqlite3_str_appendf(made, "%s\n", copied);
    return allocated(sqlite3_str_finish(made));
}
