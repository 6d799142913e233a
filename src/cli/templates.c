#include <string.h>

#include "cli/output.h"
#include "cli/phrases.h"
#include "cli/verb.h"

static gs_templates_options wanted;

/* The text with each field that has a name shown by it. */
static const char *named_text(const json_t *template)
{
    const char *done = "", *rest = text_of(template, "text");
    for_items (field, template, "fields") {
        const char *slot = formatted("{%s}", text_of(field, "type")),
                   *name = text_of(field, "name");
        const char *mark = strstr(rest, slot) ? slot : "<*>", *place = strstr(rest, mark);
        if (!place)
            break;
        done = formatted("%s%.*s%s", done, (int)(place - rest), rest,
                         *name ? formatted("{%s}", name) : mark);
        rest = place + strlen(mark);
    }
    return formatted("%s%s", done, rest);
}

static void time_cell(table *rows, const char *time)
{
    if (*time)
        table_cell(rows, "%.10s %.8s", time, strchr(time, 'T') + 1);
    else
        table_cell(rows, "-");
}

static void lay_out(const json_t *report)
{
    long long total = integer_of(report, "total"), listed = count_of(report, "templates");
    if (!total) {
        print_line("%s", wanted.set && !integer_of(report, "sentences")
                             ? "The set is empty."
                             : "There are no templates. For a log, learn with --tokens log; "
                               "`gramstore types` shows what was found.");
        return;
    }
    bool timed = false;
    for_items (template, report, "templates")
        timed |= *text_of(template, "first_time") != '\0';
    table *rows = timed ? TABLE(0, "<id", ">count", "<first", "<last", "<template")
                        : TABLE(0, "<id", ">count", "<template");
    for_items (template, report, "templates") {
        table_cell(rows, "%s", text_of(template, "template"));
        table_cell(rows, "%lld", integer_of(template, "frequency"));
        if (timed) {
            time_cell(rows, text_of(template, "first_time"));
            time_cell(rows, text_of(template, "last_time"));
        }
        table_cell(rows, "%s", named_text(template));
    }
    table_print(rows);
    if (listed < total)
        print_line("… and %lld more", total - listed);
}

static int run(const invocation *call)
{
    wanted.version = call->at;
    require(gs_templates(call->store, &wanted, report_sink(call, lay_out), call->error));
    return 0;
}

const verb templates_verb = {
    .name = "templates",
    .arguments = "STORE",
    .summary = "list a log's templates, or the frames of utterances",
    .details =
        "The commonest come first, with their first and last times in UTC. <*> or {T7} is a field; "
        "--json gives its type, which `gramstore name` can name.",
    .examples = "  gramstore templates app.db\n"
                "  gramstore templates app.db --in date=2027-01-05 --json",
    .shared = TAKES_AT | TAKES_JSON,
    .options =
        (const option[]){{"in", "SET", "Count only these arrivals", .text = &wanted.set},
                         {"limit", "N", "List at most N templates", 'n', .size = &wanted.limit},
                         {0}},
    .run = run,
};
