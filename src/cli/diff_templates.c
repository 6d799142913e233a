/* How `diff` words the changes in a log. */
#include "cli/diff_templates.h"

#include "cli/output.h"
#include "cli/phrases.h"

static const char *const KEYS[] = {"new", "vanished", "rose", "fell", "widened", "merged", NULL};

const char *template_verdict(const json_t *section)
{
    const char *text = "";
    for (const char *const *key = KEYS; *key; key++) {
        long long count = integer_of(section, formatted("%s_count", *key));
        if (count)
            text = formatted("%s%s%lld %s", text, *text ? ", " : "templates: ", count, *key);
    }
    return *text                                ? text
           : integer_of(section, "lines_after") ? "the same templates, at their usual rates"
                                                : "the same templates";
}

void print_template_changes(const json_t *section)
{
    print_line("  %s, against %lld before", counted(integer_of(section, "lines_after"), "new line"),
               integer_of(section, "lines_before"));
    table *rows = TABLE(2, "<", "<", ">", ">", ">", "<");
    long long unlisted = 0;
    for (const char *const *key = KEYS; *key; key++) {
        unlisted += integer_of(section, formatted("%s_count", *key)) - count_of(section, *key);
        for_items (item, section, *key) {
            table_cell(rows, "%s", *key);
            table_cell(rows, "%s", text_of(item, "template"));
            table_cell(rows, "%s →", percent_of(item, "rate_before"));
            table_cell(rows, "%s", percent_of(item, "rate_after"));
            table_cell(rows, "(%lld)", integer_of(item, "after"));
            table_cell(rows, "%s", text_of(item, "text"));
        }
    }
    table_print(rows);
    if (unlisted)
        print_line("  … and %lld more; --full lists them", unlisted);
}
