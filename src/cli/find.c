#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cli/monitor.h"
#include "cli/output.h"
#include "cli/phrases.h"
#include "cli/rows.h"
#include "cli/run.h"
#include "cli/verb.h"

enum { PLACE_WIDTH = 50, LEFT_WIDTH = 40, RIGHT_WIDTH = 56, FILLERS_LISTED = 20 };

static gs_find_options wanted;
static bool csv, count, all;

static struct {
    uint64_t hits;
    table *rows;
} listing;

static bool took_hit(void)
{
    monitor_yield_to_results();
    listing.hits++;
    return output_is_wanted();
}

static bool print_aligned(void *context, const gs_hit *hit)
{
    (void)context;
    const char *left = tail_of(hit->left, LEFT_WIDTH), *place = tail_of(hit->source, PLACE_WIDTH);
    size_t size = strlen(left);
    table_cell(listing.rows, "%s%s:%" PRId64, place == hit->source ? "" : "…", place, hit->line);
    table_cell(listing.rows, "%s%.*s", left == hit->left ? "" : "…",
               (int)(size - (size && left[size - 1] == ' ')), left);
    char *rest;
    int made = asprintf(&rest, "[%s]%s", hit->match, hit->right);
    int shown = head_size(allocated(made < 0 ? NULL : rest), RIGHT_WIDTH);
    table_cell(listing.rows, "%.*s%s", shown, rest, rest[shown] ? "…" : "");
    free(rest);
    return took_hit();
}

/* The metadata passes as text, which keeps its numbers as they were written. */
static bool print_as_json(void *context, const gs_hit *hit)
{
    (void)context;
    print_json_text("{\"source\":", hit->source);
    printf(",\"line\":%" PRId64 ",\"start\":%zu,\"end\":%zu", hit->line, hit->start, hit->end);
    print_json_text(",\"left\":", hit->left);
    print_json_text(",\"match\":", hit->match);
    print_json_text(",\"right\":", hit->right);
    fputs_unlocked(",\"fillers\":[", stdout);
    for (size_t i = 0; i < hit->filler_count; i++)
        print_json_text(i ? "," : "", hit->fillers[i]);
    printf("],\"first\":%zu,\"last\":%zu,\"version\":%" PRId64 ",\"occurrence\":%" PRId64
           ",\"sentence\":%" PRId64 ",\"metadata\":",
           hit->first, hit->last, hit->version, hit->occurrence, hit->sentence);
    const char *metadata = hit->metadata ? hit->metadata : "null";
    write_json(stdout, metadata, strlen(metadata));
    puts("}");
    return took_hit();
}

static void print_csv_heading(size_t filler_count)
{
    fputs("source,line,start,end,left,match,right,metadata", stdout);
    for (size_t i = 1; i <= filler_count; i++)
        printf(",filler_%zu", i);
    putchar('\n');
}

static void print_csv_cell(const char *before, const char *text)
{
    fputs(before, stdout);
    print_csv_text(text, strlen(text));
}

static bool print_as_csv(void *context, const gs_hit *hit)
{
    (void)context;
    if (!listing.hits)
        print_csv_heading(hit->filler_count);
    print_csv_cell("", hit->source);
    printf(",%" PRId64 ",%zu,%zu", hit->line, hit->start, hit->end);
    print_csv_cell(",", hit->left);
    print_csv_cell(",", hit->match);
    print_csv_cell(",", hit->right);
    print_csv_cell(",", hit->metadata ? hit->metadata : "");
    for (size_t i = 0; i < hit->filler_count; i++)
        print_csv_cell(",", hit->fillers[i]);
    putchar('\n');
    return took_hit();
}

static void lay_out_counts(const json_t *report)
{
    print_heading("%s", counted(integer_of(report, "hits"), "hit"));
    for_items (slot, report, "slots") {
        long long total = count_of(slot, "fillers");
        print_heading("%s: %s", text_of(slot, "slot"), counted(total, "filler"));
        table *rows = TABLE(2, ">", "<");
        for_items (filler, slot, "fillers")
            if (all || filler_place < FILLERS_LISTED) {
                table_cell(rows, "%lld", integer_of(filler, "frequency"));
                table_cell(rows, "%s", text_of(filler, "text"));
            }
        table_print(rows);
        if (!all && total > FILLERS_LISTED)
            print_line("  … and %lld more; --all lists them", total - FILLERS_LISTED);
    }
}

static void lay_out_counts_as_csv(const json_t *report)
{
    puts("slot,filler,frequency");
    for_items (slot, report, "slots")
        for_items (filler, slot, "fillers") {
            printf("%zu", slot_place + 1);
            print_csv_cell(",", text_of(filler, "text"));
            printf(",%lld\n", integer_of(filler, "frequency"));
        }
}

static void list_hits(const invocation *call)
{
    listing.rows = TABLE(0, "<", ">", "<");
    gs_hit_callback *print = csv ? print_as_csv : call->json ? print_as_json : print_aligned;
    require(gs_find(call->store, &wanted, print, NULL, call->error));
    table_print(listing.rows);
    if (!listing.hits && csv)
        print_csv_heading(0);
    else if (!listing.hits && !call->json)
        print_notice("no hits");
}

static int run(const invocation *call)
{
    if (csv && call->json)
        fail("choose one of --csv and --json");
    wanted.version = call->at;
    wanted.pattern = call->arguments[0];
    if (count)
        require(gs_find_counts(call->store, &wanted,
                               report_sink(call, csv ? lay_out_counts_as_csv : lay_out_counts),
                               call->error));
    else
        list_hits(call);
    return 0;
}

const verb find_verb = {
    .name = "find",
    .arguments = "STORE PATTERN",
    .fewest = 1,
    .most = 1,
    .summary = "list every place where a pattern occurs: a concordance",
    .details = "PATTERN is words, * for any one token or for part of a word, and {TYPE} for a span "
               "of that type, by id or "
               "by name. A backslash makes * or { plain.",
    .examples = "  gramstore find bible.db 'holy *' --sort match\n"
                "  gramstore find bible.db 'said unto {person}' --in matthew..john --count",
    .shared = TAKES_AT | TAKES_JSON,
    .options =
        (const option[]){
            {"in", "SET", "Search only these sentences, picked as for compare",
             .text = &wanted.set},
            {"sort", "PART",
             "Sort by the left context, the match or the right context: left, match or right",
             .text = &wanted.sort},
            {"count", NULL, "Count the hits, and what fills each * and {TYPE}", .flag = &count},
            {"all", NULL, "With --count, list all fillers", .flag = &all},
            {"csv", NULL, "Print CSV that is safe to open in a spreadsheet", .flag = &csv},
            {0}},
    .run = run,
};
