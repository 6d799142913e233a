/* Winds the model back a version at a time, and recounts each from its derivations. Only what a
 * commit changed is read again, so the whole history costs little more than its size. */
#include <inttypes.h>
#include <math.h>

#include "grammar/score.h"
#include "learn/method.h"
#include "store/catalog.h"
#include "store/check/inspection.h"
#include "store/codec.h"

static const char VERSIONS[] = {
#include "src/store/check/versions.sql.inc"
};

/* A commit adds its change to the previous sum, so rounding builds up from version to version. */
static const double ROUNDING = 1e-6;

/* The columns of a change. A sentence's are placed as the reader expects them. */
enum { CHANGE_ID, CHANGE_VERSION, CHANGE_COUNT, CHANGE_PRIOR, CHANGE_RULES };

/* Changes in falling order of the newest version in which they show. */
typedef struct {
    sql_query *row;
    bool has_row;
} change_stream;

typedef struct {
    inspection *check;
    region *memory;
    grammar *grammar;
    change_stream type_changes, rule_changes, sentence_changes;
    symbol_counts *stored_types; /* by symbol */
    uint64_t *uses;              /* by rule, recounted */
    uint64_t sentences, tokens, distinct_sentences, distinct_tokens;
    id_list stored_ids; /* scratch */
} rewind_state;

typedef void change_applier(rewind_state *state, sql_query *row);

static change_stream open_stream(const inspection *check, region *scratch, const char *name)
{
    sql_query *row = sql_prepare(check->store, scratch, VERSIONS, name);
    return (change_stream){row, sql_next(row)};
}

static void apply_changes(rewind_state *state, change_stream *changes, int64_t version,
                          change_applier *apply)
{
    for (; changes->has_row && sql_get_int(changes->row, CHANGE_VERSION) >= version;
         changes->has_row = sql_next(changes->row))
        apply(state, changes->row);
}

static uint32_t changed_id(const rewind_state *state, const table *ids, sql_query *row)
{
    int64_t id = table_get(ids, (uint64_t)sql_get_int(row, CHANGE_ID), ID_NONE);
    if (id == ID_NONE)
        store_damaged(state->check->store, state->memory, "the history names a missing row");
    return (uint32_t)id;
}

static void change_type(rewind_state *state, sql_query *row)
{
    state->stored_types[changed_id(state, state->check->in.types, row)] =
        (symbol_counts){.uses = sql_get_int(row, CHANGE_COUNT),
                        .prior = sql_get_real(row, CHANGE_PRIOR),
                        .rules = (uint32_t)sql_get_below(row, CHANGE_RULES, STORED_ID_BOUND)};
}

static void change_rule(rewind_state *state, sql_query *row)
{
    grammar *g = state->grammar;
    rule_id id = changed_id(state, state->check->in.rules, row);
    grammar_count(g, id, -g->rules.at[id].frequency, -g->rules.at[id].prior);
    grammar_count(g, id, sql_get_below(row, CHANGE_COUNT, STORED_COUNT_BOUND),
                  read_prior(&state->check->in, row, CHANGE_PRIOR));
}

/* `sign` is 1 or -1. The sums are unsigned, so that a damaged count cannot overflow them. */
static void count_sentence(rewind_state *state, const sentence *s, int64_t sign)
{
    uint64_t count = (uint64_t)(sign * s->count), distinct = s->count ? (uint64_t)sign : 0;
    for (uint32_t i = 0; i < s->tree.length; i++)
        state->uses[s->tree.rules[i]] += count;
    state->sentences += count;
    state->tokens += count * s->length;
    state->distinct_sentences += distinct;
    state->distinct_tokens += distinct * s->length;
}

static void change_sentence(rewind_state *state, sql_query *row)
{
    reader *in = &state->check->in;
    sentence_id id = changed_id(state, state->check->sentences, row);
    sentence *s = &in->model->sentences.at[id];
    count_sentence(state, s, -1);
    s->count = sql_get_below(row, SENTENCE_OCCURRENCES, STORED_COUNT_BOUND);
    if (s->count && !(sql_is_null(row, SENTENCE_DERIVATION) && s->tree.length)) {
        read_stored_rules(in, row, &state->stored_ids);
        s->tree = read_derivation(in, id, &state->stored_ids);
    }
    count_sentence(state, s, 1);
}

static bool is_near(double stored, double recounted)
{
    return fabs(stored - recounted) <= ROUNDING * MAX(1, fabs(recounted));
}

static void check_rules(const rewind_state *state, int64_t version)
{
    const grammar *g = state->grammar;
    for (rule_id id = 0; id < g->rules.count; id++) {
        const rule *r = &g->rules.at[id];
        if ((uint64_t)r->frequency != state->uses[id])
            add_problem(state->check,
                        "version %" PRId64 ": rule %" PRIu32 " has frequency %" PRId64
                        ", but the derivations use it %" PRIu64 " times",
                        version, r->origin, r->frequency, state->uses[id]);
    }
}

static void check_types(const rewind_state *state, int64_t version)
{
    const grammar *g = state->grammar;
    for (symbol_id id = 0; id < g->symbols.count; id++) {
        const symbol_counts *recounted = &g->symbols.at[id].counts;
        const symbol_counts *stored = &state->stored_types[id];
        if (is_word(g, id))
            continue;
        if (stored->uses != recounted->uses || stored->rules != recounted->rules ||
            (stored->rules && !is_near(stored->prior, recounted->prior)) ||
            (recounted->mentions && !recounted->rules))
            add_problem(state->check,
                        "version %" PRId64 ": the counts of type %" PRIu32 " differ from a recount",
                        version, g->symbols.at[id].origin);
    }
}

static void check_totals(const rewind_state *state, const version_totals *stored)
{
    const grammar *g = state->grammar;
    uint64_t words = 0, types = 0;
    for_each (s, &g->symbols) {
        words += s->is_word && s->counts.mentions;
        types += s->counts.rules > 0;
    }
    const struct {
        const char *name;
        int64_t stored;
        uint64_t recounted;
    } totals[] = {
        {"sentences", stored->sentences, state->sentences},
        {"tokens", stored->tokens, state->tokens},
        {"distinct sentences", stored->distinct_sentences, state->distinct_sentences},
        {"tokens in distinct sentences", stored->distinct_tokens, state->distinct_tokens},
        {"words", stored->words, words},
        {"types", stored->types, types},
        {"rules", stored->grammar.rules, (uint64_t)g->totals.rules},
        {"symbols in rules", stored->grammar.mentions, (uint64_t)g->totals.mentions},
    };
    for (size_t i = 0; i < COUNT_OF(totals); i++)
        if ((uint64_t)totals[i].stored != totals[i].recounted)
            add_problem(state->check, "version %" PRId64 " lists %" PRId64 " %s, but has %" PRIu64,
                        stored->version, totals[i].stored, totals[i].name, totals[i].recounted);
}

static void compare_bits(inspection *check, int64_t version, description_length stored,
                         description_length recounted)
{
    if (!is_near(stored.grammar, recounted.grammar) || !is_near(stored.data, recounted.data))
        add_problem(check, "version %" PRId64 " lists %.3f + %.3f bits, but has %.3f + %.3f",
                    version, stored.grammar, stored.data, recounted.grammar, recounted.data);
}

static void check_bits(const rewind_state *state, region *scratch, const version_totals *stored)
{
    inspection *check = state->check;
    description_length adaptive = score_adaptive(state->grammar);
    compare_bits(check, stored->version, stored->adaptive_bits, adaptive);
    sql_query *row = sql_prepare(check->store, scratch, VERSIONS, "bits");
    if (!sql_next(sql_bind(row, sql_int(stored->version))))
        store_damaged(check->store, scratch, "a version has an unknown method");
    const method *learner = method_named(scratch, stored->method);
    compare_bits(check, stored->version,
                 (description_length){sql_get_real(row, 0), sql_get_real(row, 1)},
                 learner->measure == score_adaptive ? adaptive : learner->measure(state->grammar));
}

static void check_version(rewind_state *state, int64_t version)
{
    region *scratch = region_child(state->memory);
    apply_changes(state, &state->type_changes, version, change_type);
    apply_changes(state, &state->rule_changes, version, change_rule);
    apply_changes(state, &state->sentence_changes, version, change_sentence);
    version_totals stored = store_totals(state->check->store, scratch, version);
    check_rules(state, version);
    check_types(state, version);
    check_totals(state, &stored);
    check_bits(state, scratch, &stored);
    region_close(scratch);
}

void check_versions(inspection *check, region *scratch)
{
    grammar *g = check->in.model->grammar;
    rewind_state state = {.check = check,
                          .memory = scratch,
                          .grammar = g,
                          .type_changes = open_stream(check, scratch, "type_changes"),
                          .rule_changes = open_stream(check, scratch, "rule_changes"),
                          .sentence_changes = open_stream(check, scratch, "sentence_changes"),
                          .stored_types = NEW(scratch, symbol_counts, g->symbols.count),
                          .uses = NEW(scratch, uint64_t, g->rules.count)};
    for_each (s, &check->in.model->sentences)
        count_sentence(&state, s, 1);
    int64_t newest = store_version(check->store, scratch, NULL);
    int64_t oldest = check->version
                         ? store_version(check->store, scratch, check->version)
                         : sql_scalar(sql_prepare(check->store, scratch, VERSIONS, "oldest"), 0);
    for (int64_t version = newest; version >= oldest && !check->found; version--) {
        region_progress(scratch, "checking versions", (uint64_t)(newest - version),
                        (uint64_t)(newest - oldest + 1));
        check_version(&state, version);
    }
}
