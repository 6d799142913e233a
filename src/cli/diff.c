#include <math.h>
#include <string.h>

#include "cli/corrections.h"
#include "cli/diff_templates.h"
#include "cli/output.h"
#include "cli/phrases.h"
#include "cli/verb.h"

static gs_diff_options wanted;
static bool exit_code;

enum { EXAMPLE_WIDTH = 50, RULE_WIDTH = 60, WORDS_WIDTH = 45 };

static const char *fitted(const char *text, size_t width)
{
    return wanted.full ? text : clipped(text, width);
}

static const char *example_of(const json_t *item)
{
    if (!*text_of(item, "example"))
        return "";
    return formatted("%s \"%s\"", place_phrase(item),
                     marked(item, "example", wanted.full ? SIZE_MAX : EXAMPLE_WIDTH));
}

static long long total_of(const json_t *section, const char *key)
{
    return integer_of(section, formatted("%s_count", key));
}

/* As in "3 born, 1 gone"; empty if all the lists are. `keys` ends with NULL. */
static const char *totals(const json_t *section, const char *const *keys)
{
    const char *text = "";
    for (; *keys; keys++)
        if (total_of(section, *keys))
            text =
                formatted("%s%s%lld %s", text, *text ? ", " : "", total_of(section, *keys), *keys);
    return text;
}

/* Prints a section: a heading with the lists' sizes, then a row for each item. */
static void print_lists(const json_t *section, const char *title, const char *const *keys,
                        void (*add_cells)(table *rows, const json_t *item), table *rows)
{
    if (*totals(section, keys))
        print_heading("%s: %s", title, totals(section, keys));
    for (; *keys; keys++)
        for_items (item, section, *keys) {
            table_cell(rows, "%s", *keys);
            add_cells(rows, item);
        }
    table_print(rows);
}

static const char *version_phrase(const json_t *version)
{
    const char *tag = text_of(version, "tag");
    return formatted(*tag ? "%lld (%s)" : "%lld%s", integer_of(version, "version"), tag);
}

static const char *verdict_of(const json_t *report)
{
    const json_t *drift = json_object_get(report, "drift");
    bool language_changed = json_is_true(json_object_get(report, "language_changed"));
    if (integer_of(drift, "count") > integer_of(drift, "open_count"))
        return language_changed ? "the language changed, and rates drifted"
                                : "no change of language found, but rates drifted";
    const char *rules = language_changed ? "the language changed"
                        : json_is_true(json_object_get(report, "changed"))
                            ? "the rules were rearranged; no change of language found"
                            : "the same rules";
    if (integer_of(drift, "count"))
        return formatted("%s, and only the members of open types drifted", rules);
    bool tested = integer_of(drift, "sampled_before") && integer_of(drift, "sampled_after");
    return tested ? formatted("%s, and no drift", rules) : rules;
}

static void print_summary(const json_t *report)
{
    const json_t *from = json_object_get(report, "from"), *to = json_object_get(report, "to");
    const json_t *bits = json_object_get(report, "bits"), *type = json_object_get(report, "type");
    print_heading("Version %s to %s%s: %s", version_phrase(from), version_phrase(to),
                  type ? formatted(", for %s", type_phrase(type, "type")) : "", verdict_of(report));
    print_line("  sentences %lld → %lld, types %lld → %lld, rules %lld → %lld",
               integer_of(from, "sentences"), integer_of(to, "sentences"),
               integer_of(from, "types"), integer_of(to, "types"), integer_of(from, "rules"),
               integer_of(to, "rules"));
    const char *before = text_of(from, "method"), *after = text_of(to, "method");
    print_line("  bits %+lld for the grammar, %+lld for the data%s",
               llround(real_of(bits, "grammar")), llround(real_of(bits, "data")),
               strcmp(before, after) != 0
                   ? formatted(" (from %s to %s, each by its own measure)", before, after)
                   : "");
    const json_t *members = json_object_get(report, "open_members");
    if (integer_of(members, "added") || integer_of(members, "removed"))
        print_line("  open types gained %s and lost %lld, which is no change of grammar",
                   counted(integer_of(members, "added"), "member"), integer_of(members, "removed"));
    print_line("  This is cumulative: a version holds all batches so far. `compare` takes any two "
               "batches.");
}

static void add_shift(table *rows, const json_t *shift)
{
    const char *word = text_of(shift, "word");
    table_cell(rows, "%s →", percent_of(shift, "rate_before"));
    table_cell(rows, "%s", percent_of(shift, "rate_after"));
    table_cell(
        rows, "%s",
        fitted(*word ? formatted("%s, in %s", word, type_phrase(shift, "head")) : rule_line(shift),
               RULE_WIDTH));
    table_cell(rows, "%s", example_of(shift));
}

/* The words of `key` that went to the type of `first`, unless an earlier word has shown them. */
static const char *words_beside(const json_t *section, const char *key, const json_t *first)
{
    const char *text = "";
    for_items (word, section, key) {
        if (strcmp(text_of(word, "type"), text_of(first, "type")) != 0)
            continue;
        if (!*text && word != first)
            return NULL;
        text = formatted("%s%s%s (%lld)", text, *text ? ", " : "", text_of(word, "word"),
                         integer_of(word, "uses"));
    }
    return text;
}

static void print_words(const json_t *section)
{
    static const char *const KEYS[] = {"new", "gone", NULL};
    if (*totals(section, KEYS))
        print_heading("Words: %s", totals(section, KEYS));
    table *rows = TABLE(2, "<", "<", "<", "<");
    for (const char *const *key = KEYS; *key; key++)
        for_items (word, section, *key) {
            const char *words = wanted.full ? formatted("%s (%lld)", text_of(word, "word"),
                                                        integer_of(word, "uses"))
                                            : words_beside(section, *key, word);
            if (!words)
                continue;
            table_cell(rows, "%s", *key);
            table_cell(rows, "%s", fitted(words, WORDS_WIDTH));
            table_cell(rows, "in %s%s", json_is_true(json_object_get(word, "open")) ? "open " : "",
                       type_phrase(word, "type"));
            table_cell(rows, "%s", example_of(word));
        }
    table_print(rows);
}

static void add_type(table *rows, const json_t *event)
{
    const json_t *source = json_object_get(event, "source");
    const char *detail = "";
    if (source)
        detail = formatted(" from %s", type_phrase(source, "type"));
    else if (count_of(event, "gained"))
        detail = formatted(" + %s", joined(json_object_get(event, "gained"), NULL, ", "));
    table_cell(rows, "%s",
               fitted(formatted("%s%s", type_phrase(event, "type"), detail), RULE_WIDTH));
    table_cell(rows, "%s", example_of(event));
}

static void print_inclusion(const json_t *inclusion, const json_t *offering, const json_t *judging)
{
    long long drawn = integer_of(inclusion, "drawn"), source = integer_of(offering, "version");
    long long undecided = integer_of(inclusion, "undecided");
    if (drawn)
        print_line("  version %lld accepts %s of %s drawn from version %lld%s",
                   integer_of(judging, "version"), percent_of(inclusion, "share"),
                   counted(drawn, "sentence"), source,
                   undecided ? formatted("; %lld more undecided", undecided) : "");
    else
        print_line("  no sentence of version %lld could be tried", source);
    for_items (tokens, inclusion, "rejected") {
        const json_t *quote =
            json_array_get(json_object_get(inclusion, "rejected_quotes"), tokens_place);
        bool is_real = json_is_object(quote);
        print_line("    only in %lld: %s \"%s\"", source,
                   is_real ? place_phrase(quote) : "generated",
                   fitted(is_real ? text_of(quote, "text") : json_string_value(tokens),
                          EXAMPLE_WIDTH + RULE_WIDTH / 2));
    }
}

static void print_languages(const json_t *report)
{
    const json_t *from = json_object_get(report, "from"), *to = json_object_get(report, "to");
    const json_t *languages = json_object_get(report, "languages");
    print_heading("Languages, by a sample of real and generated sentences");
    print_inclusion(json_object_get(languages, "new_in_old"), to, from);
    print_inclusion(json_object_get(languages, "old_in_new"), from, to);
}

static void add_rule(table *rows, const json_t *rule)
{
    table_cell(rows, "%lld →", integer_of(rule, "before"));
    table_cell(rows, "%lld", integer_of(rule, "after"));
    table_cell(rows, "%s", fitted(rule_line(rule), RULE_WIDTH + EXAMPLE_WIDTH / 2));
}

static void lay_out(const json_t *report)
{
    const json_t *templates = json_object_get(report, "templates");
    if (templates) {
        print_heading("Version %s to %s: %s", version_phrase(json_object_get(report, "from")),
                      version_phrase(json_object_get(report, "to")), template_verdict(templates));
        print_corrections(report);
        print_template_changes(templates);
        return;
    }
    print_summary(report);
    print_corrections(report);
    const json_t *drift = json_object_get(report, "drift");
    print_lists(drift,
                formatted("Drift in the share of sentences, from all %lld old to all %lld new ones",
                          integer_of(drift, "sampled_before"), integer_of(drift, "sampled_after")),
                (const char *[]){"new", "vanished", "rose", "fell", NULL}, add_shift,
                TABLE(2, "<", ">", ">", "<", "<"));
    print_words(json_object_get(report, "words"));
    print_languages(report);
    print_lists(json_object_get(report, "types"), "Types",
                (const char *[]){"born", "grown", "merged", "split", "renumbered", "gone", NULL},
                add_type, TABLE(2, "<", "<", "<"));
    print_lists(json_object_get(report, "rules"), "Rules, by their uses",
                (const char *[]){"added", "removed", "changed", NULL}, add_rule,
                TABLE(2, "<", ">", ">", "<"));
}

static int run(const invocation *call)
{
    if (call->at && call->argument_count == 2)
        fail("--at stands for the second version; give only one of them");
    wanted.from = call->arguments[0];
    wanted.to = call->argument_count == 2 ? call->arguments[1] : call->at;
    require(gs_diff(call->store, &wanted, report_sink(call, lay_out), call->error));
    return exit_code && json_is_true(json_object_get(last_report(), "changed")) ? EXIT_NO : 0;
}

const verb diff_verb = {
    .name = "diff",
    .arguments = "STORE [A [B]]",
    .most = 2,
    .summary = "show what changed between two versions",
    .details = "A and B are numbers or tags. B is the newest by default, and A the one before B. "
               "Each holds all batches so far; 'compare' sets one batch against another.",
    .examples = "  gramstore diff bible.db\n"
                "  gramstore diff bible.db genesis exodus --type person",
    .shared = TAKES_AT | TAKES_JSON,
    .options =
        (const option[]){
            {"type", "TYPE", "Only what concerns this type", .text = &wanted.type},
            {"full", NULL, "List every change, down to each rule", .flag = &wanted.full},
            {"exit-code", NULL, "Exit with status 1 if the versions differ", .flag = &exit_code},
            {0}},
    .run = run,
};
