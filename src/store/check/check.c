#include "store/check/check.h"

#include <stdarg.h>
#include <stdio.h>

#include "store/check/inspection.h"
#include "store/codec.h"
#include "store/ngrams.h"
#include "store/store.h"

/* One fault often shows in many rows; the first few tell as much as all. */
enum { PROBLEMS_PER_PART = 10, LONGEST_MESSAGE = 400 };

typedef struct {
    const char *name;
    void (*run)(inspection *check, region *scratch);
    bool is_vital; /* the parts after it cannot trust a store that fails it */
} check_part;

static void check_ngrams(inspection *check, region *scratch)
{
    if (!ngrams_agree(check->store, scratch, check->in.model))
        add_problem(check, "the n-gram counts differ from a recount");
}

static const check_part PARTS[] = {
    {"file", check_file, true},
    {"schema", check_schema, true},
    {"relations", check_relations, false},
    {"derivations", check_derivations, true},
    {"symbols", check_symbols, false},
    {"bigrams", check_bigrams, false},
    {"word_bigrams", check_word_bigrams, false},
    {"members", check_members, false},
    {"rule_index", check_rule_users, false},
    {"ngrams", check_ngrams, false},
    {"pairs", check_pairs, false},
    {"corrections", check_corrections, false},
    {"versions", check_versions, false},
};

void add_problem(inspection *check, const char *format, ...)
{
    if (check->found++ >= PROBLEMS_PER_PART)
        return;
    char message[LONGEST_MESSAGE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    json_add(check->memory, check->problems,
             json_pack("{ss ss%}", "check", check->part, "message", message, utf8_prefix(message)));
}

/* Leaves out the advice to run this check, which follows the fault in brackets. */
static void add_failure(inspection *check, const char *message)
{
    static const char OPENING[] = "is damaged (";
    const char *opening = strstr(message, OPENING), *end = strrchr(message, ')');
    if (!opening || !end || end < opening) {
        add_problem(check, "%s", message);
        return;
    }
    const char *fault = opening + strlen(OPENING);
    add_problem(check, "%.*s", (int)(end - fault), fault);
}

typedef struct {
    inspection *check;
    const check_part *part;
} part_call;

static void call_part(region *scratch, void *context)
{
    const part_call *call = context;
    call->part->run(call->check, scratch);
}

static void run_part(inspection *check, const check_part *part)
{
    check->part = part->name;
    check->found = 0;
    gs_error error;
    gs_status status = region_try(check->memory, call_part, &(part_call){check, part}, &error);
    if (status == GS_STORE)
        add_failure(check, error.message);
    else if (status != GS_OK)
        region_fail(check->memory, status, "%s", error.message);
}

json_t *store_check(gs_store *store, region *memory, const char *version)
{
    json_t *report = json_owned(memory, json_object());
    json_t *passed = json_put(memory, report, "passed", json_array());
    inspection check = {.store = store,
                        .memory = memory,
                        .version = version,
                        .problems = json_put(memory, report, "problems", json_array())};
    for (size_t i = 0; i < COUNT_OF(PARTS); i++) {
        region_progress(memory, "checking", i, COUNT_OF(PARTS));
        run_part(&check, &PARTS[i]);
        if (!check.found)
            json_add(memory, passed, json_string(PARTS[i].name));
        else if (PARTS[i].is_vital)
            break;
    }
    return report;
}
