/* Winds the model back a version at a time, and recounts each from its derivations. */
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

static bool is_near(double stored, double recounted)
{
    return fabs(stored - recounted) <= ROUNDING * MAX(1, fabs(recounted));
}

static void check_rules(inspection *check, int64_t version)
{
    const grammar *g = check->in.model->grammar;
    for (rule_id id = 0; id < g->rules.count; id++) {
        const rule *r = &g->rules.at[id];
        if ((uint64_t)r->frequency != check->walk->uses[id])
            add_problem(check,
                        "version %" PRId64 ": rule %" PRIu32 " has frequency %" PRId64
                        ", but the derivations use it %" PRIu64 " times",
                        version, r->origin, r->frequency, check->walk->uses[id]);
    }
}

static void check_types(inspection *check, int64_t version)
{
    const grammar *g = check->in.model->grammar;
    for (symbol_id id = 0; id < g->symbols.count; id++) {
        const symbol_counts *recounted = &g->symbols.at[id].counts;
        const symbol_counts *stored = &check->walk->stored_types[id];
        if (is_word(g, id))
            continue;
        if (stored->uses != recounted->uses || stored->rules != recounted->rules ||
            (stored->rules && !is_near(stored->prior, recounted->prior)) ||
            (recounted->mentions && !recounted->rules))
            add_problem(check,
                        "version %" PRId64 ": the counts of type %" PRIu32 " differ from a recount",
                        version, g->symbols.at[id].origin);
    }
}

static void check_totals(inspection *check, const version_totals *stored)
{
    const grammar *g = check->in.model->grammar;
    symbol_totals symbols = symbols_in_use(g);
    const struct {
        const char *name;
        int64_t stored;
        uint64_t recounted;
    } totals[] = {
        {"sentences", stored->sentences, check->walk->size.sentences},
        {"tokens", stored->tokens, check->walk->size.tokens},
        {"distinct sentences", stored->distinct_sentences, check->walk->size.distinct_sentences},
        {"tokens in distinct sentences", stored->distinct_tokens,
         check->walk->size.distinct_tokens},
        {"words", stored->words, (uint64_t)symbols.words},
        {"types", stored->types, (uint64_t)symbols.types},
        {"rules", stored->grammar.rules, (uint64_t)g->totals.rules},
        {"symbols in rules", stored->grammar.mentions, (uint64_t)g->totals.mentions},
    };
    for (size_t i = 0; i < COUNT_OF(totals); i++)
        if ((uint64_t)totals[i].stored != totals[i].recounted)
            add_problem(check, "version %" PRId64 " lists %" PRId64 " %s, but has %" PRIu64,
                        stored->version, totals[i].stored, totals[i].name, totals[i].recounted);
}

static void compare_bits(inspection *check, int64_t version, description_length stored,
                         description_length recounted)
{
    if (!is_near(stored.grammar, recounted.grammar) || !is_near(stored.data, recounted.data))
        add_problem(check, "version %" PRId64 " lists %.3f + %.3f bits, but has %.3f + %.3f",
                    version, stored.grammar, stored.data, recounted.grammar, recounted.data);
}

static void check_bits(inspection *check, region *scratch, const version_totals *stored)
{
    description_length adaptive = score_adaptive(check->in.model->grammar);
    compare_bits(check, stored->version, stored->adaptive_bits, adaptive);
    sql_query *row = sql_prepare(check->store, scratch, VERSIONS, "bits");
    if (!sql_next(sql_bind(row, sql_int(stored->version))))
        store_damaged(check->store, scratch, "a version has an unknown method");
    const method *learner = method_named(scratch, stored->method);
    compare_bits(
        check, stored->version, (description_length){sql_get_real(row, 0), sql_get_real(row, 1)},
        learner->measure == score_adaptive ? adaptive : learner->measure(check->in.model->grammar));
}

static void check_version(inspection *check, int64_t version)
{
    region *scratch = region_child(check->memory);
    rewind_to(check->walk, version);
    version_totals stored = store_totals(check->store, scratch, version);
    check_rules(check, version);
    check_types(check, version);
    check_totals(check, &stored);
    check_bits(check, scratch, &stored);
    region_close(scratch);
}

void check_versions(inspection *check, region *scratch)
{
    int64_t newest = store_version(check->store, scratch, NULL);
    int64_t oldest = check->version
                         ? store_version(check->store, scratch, check->version)
                         : sql_scalar(sql_prepare(check->store, scratch, VERSIONS, "oldest"), 0);
    for (int64_t version = newest; version >= oldest && !check->found; version--) {
        region_progress(scratch, "checking versions", (uint64_t)(newest - version),
                        (uint64_t)(newest - oldest + 1));
        check_version(check, version);
    }
}
