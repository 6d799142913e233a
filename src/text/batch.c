#include "text/batch.h"

#include <strings.h>

#include "text/annotated.h"
#include "text/limits.h"
#include "text/log_records.h"
#include "text/whole.h"

typedef struct {
    const char *name;
    const char *extensions[3];
    void (*read)(reader *r);
    bool has_fields, has_delimiter;
} input_format;

enum { LINES, LOG };

static const input_format formats[] = {
    [LINES] = {"lines", {NULL}, read_lines, false, false},
    [LOG] = {"log", {NULL}, read_log, false, false},
    {"prose", {NULL}, read_prose, false, false},
    {"csv", {"csv"}, read_csv, true, true},
    {"tsv", {"tsv", "tab"}, read_tsv, true, true},
    {"jsonl", {"jsonl", "ndjson", "json"}, read_jsonl, true, false},
    {"conllu", {"conllu"}, read_conllu, true, false},
    {"tagged", {"tagged", "pos"}, read_tagged, true, false},
    {"trees", {"mrg", "ptb", "trees"}, read_trees, true, false},
    {"whole", {NULL}, read_whole, false, false},
};

static const input_format *format_named(region *memory, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (strcasecmp(name, formats[i].name) == 0)
            return &formats[i];
    region_fail(memory, GS_USAGE,
                "unknown format '%s'; use --format lines, log, prose, csv, tsv, jsonl, conllu, "
                "tagged, trees or whole",
                name);
}

static const input_format *format_of(region *memory, const gs_input *input, size_t index)
{
    if (input->format)
        return format_named(memory, input->format);
    const char *extension = source_extension(memory, input, index);
    for (const input_format *format = formats; format < formats + COUNT_OF(formats); format++)
        for (size_t i = 0; i < COUNT_OF(format->extensions) && format->extensions[i]; i++)
            if (strcasecmp(extension, format->extensions[i]) == 0)
                return format;
    return &formats[LINES];
}

bool input_is_log(region *memory, const gs_input *input)
{
    if (input->format)
        return format_named(memory, input->format) == &formats[LOG];
    for (size_t i = 0; i < source_count(input); i++)
        if (strcasecmp(source_extension(memory, input, i), "log") != 0)
            return false;
    return true;
}

/* An option that no file takes means that a file is about to be read as the wrong format. */
static void check_options_apply(region *memory, const gs_input *input)
{
    bool fields = false, delimiter = false;
    for (size_t i = 0; i < source_count(input); i++) {
        const input_format *format = format_of(memory, input, i);
        fields |= format->has_fields;
        delimiter |= format->has_delimiter;
    }
    const char *idle = !fields && input->column         ? "--column"
                       : !fields && input->keep_count   ? "--keep"
                       : !fields && input->time         ? "--time"
                       : !delimiter && input->delimiter ? "--delimiter"
                       : !delimiter && input->no_header ? "--no-header"
                                                        : NULL;
    if (idle)
        region_fail(memory, GS_USAGE,
                    "%s is read as %s, which takes no %s; name its format, as with --format csv",
                    source_label(input, 0), format_of(memory, input, 0)->name, idle);
}

static void check_field_names(region *memory, const gs_input *input)
{
    bool valid = !input->column || is_valid_utf8(slice_of(input->column));
    valid &= !input->time || is_valid_utf8(slice_of(input->time));
    for (size_t i = 0; i < input->keep_count; i++)
        valid &= is_valid_utf8(slice_of(input->keep[i]));
    if (!valid)
        region_fail(memory, GS_USAGE,
                    "a name for --column, --keep or --time is not UTF-8; retype it");
}

static void flush(void *context)
{
    const reader *r = context;
    if (r->log)
        log_records_flush(r->log);
}

static void hand_over(void *context)
{
    flush(context);
    collector_hand_over(((reader *)context)->into);
}

static void clear_backlog(void *context)
{
    collector *into = ((reader *)context)->into;
    backlog_clear(into->waiting);
    collector_begin(into);
    collector_add_source(into, vec_last(&into->waiting->sources).name);
}

static wait_hook wait_hook_of(reader *r, follower *watch)
{
    if (!watch)
        return (wait_hook){.before_wait = r->into->take ? hand_over : NULL, .context = r};
    watch->flush = flush;
    watch->clear = clear_backlog;
    watch->reading = r;
    return (wait_hook){.goes_on = watch->goes_on, .context = watch->context};
}

static void read_source(const gs_input *input, size_t index, collector *into, follower *watch)
{
    const char *name = source_name(input, index);
    collector_add_source(into, name);
    reader r = {region_child(into->parent), input, source_label(input, index), .into = into};
    r.lines = source_open(r.memory, input, index, wait_hook_of(&r, watch));
    r.kept_seen = NEW(r.memory, bool, input->keep_count);
    if (into->waiting) {
        fingerprint *print = backlog_add_source(into->waiting, name)->print;
        if (input->path_count && strcmp(name, "-") != 0)
            print->place = place_of_path(into->parent, name);
        source_take_print(r.lines, print);
    }
    log_cutter *cutter = tokeniser_log(into->splitter);
    r.log = cutter ? log_records_new(&r, cutter) : NULL;
    const input_format *format = format_of(r.memory, input, index);
    (cutter && !input->format && format == &formats[LINES] ? read_log : format->read)(&r);
    flush(&r);
    region_close(r.memory);
}

static void read_sources(const gs_input *input, collector *into, follower *watch)
{
    gs_input listed;
    if (input->format && format_named(into->parent, input->format)->read == read_whole) {
        listed = with_folders_listed(into->parent, input);
        input = &listed;
    }
    check_options_apply(into->parent, input);
    check_field_names(into->parent, input);
    collector_begin(into);
    for (size_t i = 0; i < source_count(input); i++) {
        if (!into->take && !watch)
            region_progress(into->parent, "reading", i, source_count(input));
        read_source(input, i, into, watch);
    }
}

batch *batch_read(region *memory, const gs_input *input, tokeniser *splitter, bool with_places)
{
    collector into = {memory, splitter, .with_places = with_places};
    read_sources(input, &into, NULL);
    return into.gathered;
}

void batch_stream(region *memory, const gs_input *input, tokeniser *splitter, batch_taker *take,
                  void *context)
{
    collector into = {memory, splitter, true, take, .context = context};
    read_sources(input, &into, NULL);
    take(into.gathered, context);
    region_close(into.memory);
}

void backlog_read(backlog *into, const gs_input *input, tokeniser *splitter, follower *watch)
{
    read_sources(input, &(collector){into->memory, splitter, .waiting = into}, watch);
}

batch *batch_of_text(region *memory, const char *text, size_t size, tokeniser *splitter)
{
    slice sentence = {size ? text : "", size};
    if (size > MAX_LINE_BYTES)
        region_fail(memory, GS_INPUT, "the text is longer than the limit of %d MiB; split it",
                    MAX_LINE_BYTES >> 20);
    if (!is_valid_utf8(sentence) || memchr(sentence.at, 0, size))
        region_fail(memory, GS_INPUT, "the text holds invalid UTF-8 or a zero byte; convert it");
    gs_input input = {.text = sentence.at, .text_size = size};
    collector into = {memory, splitter, .with_places = true};
    collector_begin(&into);
    collector_add_source(&into, source_name(&input, 0));
    reader r = {memory, &input, source_label(&input, 0), .into = &into};
    reader_add(&r, (found_sentence){sentence, .line = 1});
    if (!r.added)
        collector_add(&into, (arrival){.line = 1, .raw = "", .time = NO_TIME});
    return into.gathered;
}

text_buffer input_read_all(region *memory, const gs_input *input)
{
    if (input->path_count > 1)
        region_fail(memory, GS_USAGE, "%zu files were given; give one", input->path_count);
    gs_input strict = *input;
    strict.skip_bad = false;
    reader r = {.memory = region_child(memory), .label = source_label(input, 0)};
    r.lines = source_open(r.memory, &strict, 0, (wait_hook){0});
    text_buffer all = {0};
    for (source_line line; source_next(r.lines, &line);) {
        if (line.fault)
            reader_fail(&r, line.number, "%s", line.fault);
        if (all.count + line.text.size > MAX_WHOLE_FILE_BYTES)
            reader_fail(&r, line.number, "the file is longer than the limit of %d MiB; shorten it",
                        MAX_WHOLE_FILE_BYTES >> 20);
        vec_append(memory, &all, line.text.at, line.text.size);
        vec_push(memory, &all, '\n');
    }
    region_close(r.memory);
    vec_push(memory, &all, '\0');
    all.count--;
    return all;
}
