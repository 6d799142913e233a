#include "cli/summary.h"

#include "cli/output.h"
#include "cli/phrases.h"

/* A first batch has no earlier grammar to be measured against. */
static const char *batch_text(const json_t *version)
{
    const char *size =
        formatted("%s, %s", counted(integer_of(version, "batch_sentences"), "sentence"),
                  counted(integer_of(version, "unknown_words"), "unknown word"));
    if (!json_is_number(json_object_get(version, "unparsed_share")))
        return size;
    long long measured = integer_of(version, "measured_sentences");
    bool is_sample = measured < integer_of(version, "batch_sentences");
    return formatted("%s, %s unparsed, %.2f bits per token%s", size,
                     percent_of(version, "unparsed_share"), real_of(version, "bits_per_token"),
                     is_sample ? formatted(" (both in a sample of %lld)", measured) : "");
}

void print_version_summary(const json_t *version)
{
    const char *tag = text_of(version, "tag"), *found = text_of(version, "found");
    print_line("version %lld%s: %s; now %s, %s%s", integer_of(version, "version"),
               *tag ? formatted(" (%s)", tag) : "",
               integer_of(version, "batch_sentences") ? batch_text(version)
                                                      : text_of(version, "action"),
               counted(integer_of(version, "types"), "type"),
               counted(integer_of(version, "rules"), "rule"),
               *found ? formatted("; found %s", found) : "");
}

static void lay_out_newest(const json_t *log)
{
    const json_t *versions = json_object_get(log, "versions");
    print_version_summary(json_array_get(versions, json_array_size(versions) - 1));
}

void print_newest_version(const invocation *call)
{
    require(gs_log(call->store, NULL, report_sink(call, lay_out_newest), call->error));
}
