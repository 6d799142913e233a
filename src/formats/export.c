#include "formats/export.h"

#include <inttypes.h>
#include <strings.h>

#include "formats/writer.h"
#include "grammar/exact.h"

typedef struct {
    const char *name;
    void (*write)(writer *w);
    bool weighted;
    bool whole_language;
} export_format;

/* The first is the default. JSGF gets the stored rules alone: PocketSphinx copies a rule wherever
 * it is named, so it would write out every path through a spelling's states. */
static const export_format formats[] = {
    {"pcfg", write_pcfg, true, true},          {"cfg", write_cfg, false, true},
    {"lark", write_lark, false, true},         {"antlr", write_antlr, false, true},
    {"gbnf", write_gbnf, false, true},         {"jsgf", write_jsgf, false, false},
    {"ebnf", write_ebnf, false, true},         {"dot", write_dot, true, false},
    {"json", write_grammar_json, true, false}, {"csv", write_csv, true, false},
    {"classes", write_classes, true, false},
};

static const export_format *format_named(region *memory, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (!name || strcasecmp(name, formats[i].name) == 0)
            return &formats[i];
    region_fail(
        memory, GS_USAGE,
        "unknown format '%s'; use --to pcfg, cfg, lark, antlr, gbnf, jsgf, ebnf, dot, json, csv, "
        "classes, rasa, bio, regex or grok",
        name);
}

static _Noreturn void fail_empty(region *memory, const grammar *g, const export_request *request)
{
    const char *start = g->symbols.at[request->start].text;
    if (request->min_frequency > 0)
        region_fail(memory, GS_USAGE,
                    "%s derives nothing by rules with a frequency of %" PRId64
                    " or more; lower --min-frequency",
                    start, request->min_frequency);
    region_fail(memory, GS_NOT_FOUND,
                "%s derives nothing in this version; choose another with --at", start);
}

bool exports_language(region *memory, const char *format)
{
    return format_named(memory, format)->whole_language;
}

text_buffer grammar_export(region *memory, const grammar *g, const export_request *request)
{
    const export_format *format = format_named(memory, request->format);
    outline_choice choice = {request->start, request->min_frequency,
                             request->start != START_SYMBOL || request->min_frequency > 0,
                             format->weighted};
    writer w = {memory, outline_of(memory, g, choice), .tokens = &request->tokens,
                .exact = tokens_are_exact(request->tokens.tokens)};
    if (!w.outline.types.count)
        fail_empty(memory, g, request);
    format->write(&w);
    vec_push(memory, &w.text, '\0');
    w.text.count--;
    return w.text;
}
