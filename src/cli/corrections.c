#include "cli/corrections.h"

#include <string.h>

#include "cli/output.h"

static bool is_kind(const json_t *correction, const char *kind)
{
    return strcmp(text_of(correction, "kind"), kind) == 0;
}

static const char *described(const json_t *c)
{
    const char *kind = text_of(c, "kind"), *type = text_of(c, "label");
    const char *text = text_of(c, "expression"), *other = text_of(c, "other");
    if (is_kind(c, "merge"))
        return formatted("merge %s %s", type, other);
    if (is_kind(c, "split"))
        return formatted("split %s '%s' into %s", type, text, other);
    if (is_kind(c, "put") || is_kind(c, "remove"))
        return formatted("%s %s '%s'", kind, type, text);
    return *text ? formatted("%s '%s'", kind, text) : kind;
}

static void print_list(const json_t *list, const char *before)
{
    for (size_t first = 0, end = 1; first < json_array_size(list); first = end++) {
        const json_t *c = json_array_get(list, first);
        long long number = integer_of(c, "correction");
        while (is_kind(c, "example") && is_kind(json_array_get(list, end), "example") &&
               integer_of(json_array_get(list, end), "correction") ==
                   number + (long long)(end - first))
            end++;
        long long count = (long long)(end - first);
        if (count > 1)
            print_line("  %scorrections %lld..%lld: %s", before, number, number + count - 1,
                       counted(count, "example"));
        else
            print_line("  %scorrection %lld: %s", before, number, described(c));
    }
}

void print_corrections(const json_t *report)
{
    print_list(json_object_get(report, "undone"), "undid ");
    print_list(json_object_get(report, "corrections"), "");
}
