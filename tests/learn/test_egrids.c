#include "base/random.h"
#include "formats/import.h"
#include "grammar/edit.h"
#include "grammar/score.h"
#include "learn/egrids/egrids.h"
#include "support/check.h"
#include "support/exhaustive.h"
#include "support/models.h"
#include "support/samples.h"

/* Equations 1 and 2 as printed, rule by rule. */
static double printed_length(const grammar *g)
{
    double types = 0, words = 0;
    for (symbol_id id = START_SYMBOL + 1; id < g->symbols.count; id++) {
        types += g->symbols.at[id].counts.rules > 0;
        words += is_word(g, id);
    }
    double bits = 2 * log2(types + 1);
    for_each (r, &g->rules) {
        if (!rule_is_live(r))
            continue;
        if (rule_is_lexical(r)) {
            bits += log2(types + 1) + log2(words);
            continue;
        }
        bool of_start = r->head == START_SYMBOL;
        double choices = of_start ? log2(g->symbols.at[START_SYMBOL].counts.rules) : 0;
        for (uint32_t i = 0; i < r->length; i++)
            choices += log2(g->symbols.at[r->body[i]].counts.rules);
        bits += (r->length + (of_start ? 1 : 2)) * log2(types + 1) + choices * (double)r->frequency;
    }
    return bits;
}

static model *random_model(region *memory, uint64_t seed)
{
    revision *next = revision_new(memory);
    add_random_sentences(next, 5, (sample_plan){25, 1, 6, seed});
    return egrids_initial(memory, next);
}

/* Makes any move, good or bad. False if the operator has none. */
static bool move_at_random(region *memory, model *m, operator_kind kind, random_source *random)
{
    grammar *g = m->grammar;
    move_list moves = {0};
    operator_survey(forecaster_new(memory, g, census_of(g)), kind, 1, memory, &moves);
    if (!moves.count)
        return false;
    move made = moves.at[random_below(random, (uint32_t)moves.count)];
    double before = printed_length(g);
    operator_apply(m, made);
    assert_near(made.change, printed_length(g) - before, 1e-6);
    assert_near(total_bits(egrids_measure(g)), printed_length(g), 1e-6);
    model_refresh(m);
    return true;
}

static const operator_kind MIXTURE[] = {CREATE_NT, CREATE_NT, CREATE_OPTIONAL_NT, MERGE_NT};

TEST(every_forecast_is_the_measured_change_and_the_language_only_grows)
{
    int made[OPERATOR_COUNT] = {0};
    for (uint64_t seed = 0; seed < 60; seed++) {
        region *scratch = region_child(memory);
        random_source random = random_seeded(seed, 1);
        model *m = random_model(scratch, seed);
        for (int step = 0; step < 16; step++) {
            operator_kind kind = MIXTURE[random_below(&random, COUNT_OF(MIXTURE))];
            const grammar *before = model_copy(scratch, m)->grammar;
            made[kind] += move_at_random(scratch, m, kind, &random);
            assert_consistent(scratch, m);
            assert_near(share_derived(scratch, before, m->grammar, (sample_plan){5, 1, 10, seed}),
                        1, 0);
        }
        region_close(scratch);
    }
    for (operator_kind kind = 0; kind < OPERATOR_COUNT; kind++)
        assert_true(made[kind] > 100);
}

static bool survey_finds_the_best(region *memory, const model *m, operator_kind kind)
{
    move_list moves = {0};
    operator_survey(forecaster_new(memory, m->grammar, census_of(m->grammar)), kind, 1, memory,
                    &moves);
    double best = exhaustive_best_move(memory, m, kind).change;
    return moves.count ? fabs(moves.at[0].change - best) < 1e-6 : isinf(best);
}

TEST(a_survey_finds_the_move_that_building_every_child_finds)
{
    for (uint64_t seed = 0; seed < 10; seed++) {
        random_source random = random_seeded(seed, 1);
        model *m = random_model(memory, seed);
        for (size_t step = 0; step < 8; step++) {
            move_at_random(memory, m, MIXTURE[step % COUNT_OF(MIXTURE)], &random);
            for (operator_kind kind = 0; kind < OPERATOR_COUNT; kind++)
                assert_true(survey_finds_the_best(memory, m, kind));
        }
    }
}

/* It can miss a pair whose duplicates are spread over crowded gaps, or hold both its types. */
TEST(a_shortlist_of_merges_nearly_always_holds_the_best)
{
    int found = 0;
    for (uint64_t seed = 0; seed < 10; seed++) {
        revision *next = revision_new(memory);
        add_random_sentences(next, 48, (sample_plan){50, 1 + seed % 4, 5, seed});
        model *m = egrids_initial(memory, next);
        assert_false(is_small_grammar(forecaster_new(memory, m->grammar, census_of(m->grammar))));
        found += survey_finds_the_best(memory, m, MERGE_NT);
    }
    assert_true(found >= 8);
}

static revision *learned(region *memory, const grammar *gold, sample_plan plan, unsigned beam)
{
    revision *next = revision_new(memory);
    add_distinct_sample(next, gold, plan);
    egrids_learn(region_child(memory), next, &(gs_learn_options){.egrids.beam = beam});
    assert_consistent(memory, next->model);
    return next;
}

static void assert_same_language(region *memory, const grammar *gold, const grammar *found)
{
    assert_true(share_derived(memory, gold, found, (sample_plan){200, 1, 15, 91}) >= 0.95);
    assert_true(share_derived(memory, gold, found, (sample_plan){40, 16, 20, 92}) >= 0.95);
    assert_true(share_derived(memory, found, gold, (sample_plan){200, 1, 30, 93}) >= 0.95);
}

TEST(the_grammars_of_table_11_are_learned)
{
    const grammar *a = grammar_of_file(memory, "tests/grammars/egrids-a.cfg");
    const grammar *b = grammar_of_file(memory, "tests/grammars/egrids-b.cfg");
    assert_same_language(memory, a,
                         learned(memory, a, (sample_plan){600, 1, 15, 1}, 10)->model->grammar);
    assert_same_language(memory, b,
                         learned(memory, b, (sample_plan){50, 1, 15, 1}, 3)->model->grammar);
}

TEST(a_later_batch_generalises_the_stored_grammar)
{
    const grammar *gold = grammar_of_file(memory, "tests/grammars/egrids-b.cfg");
    revision *next = learned(memory, gold, (sample_plan){50, 1, 15, 1}, 3);
    const grammar *before = model_copy(memory, next->model)->grammar;
    revision_settle(next);
    add_lines(next, "the fox saw a cat\na dog heard the fox\nsaw saw");
    /* With no move to make, only the stored grammar can account for the old language. */
    egrids_learn(region_child(memory), next, &(gs_learn_options){.egrids.min_gain = 1e9});
    assert_consistent(memory, next->model);
    assert_int_equal(next->model->grammar->totals.rules, before->totals.rules + 4);
    assert_near(share_derived(memory, before, next->model->grammar, (sample_plan){200, 1, 30, 1}),
                1, 0);
}

TEST(strides_and_every_option_keep_the_model_sound_and_shorten_it)
{
    for (unsigned i = 0; i < 3; i++) {
        gs_learn_options options = {.egrids = {i + 1, i == 1, i == 2 ? 5 : 0}};
        revision *next = revision_new(memory);
        add_random_sentences(next, 2000, (sample_plan){500, 2, 20, i});
        double flat = total_bits(egrids_measure(egrids_initial(memory, next)->grammar));
        egrids_learn(region_child(memory), next, &options);
        assert_consistent(memory, next->model);
        assert_true(total_bits(egrids_measure(next->model->grammar)) < flat);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_forecast_is_the_measured_change_and_the_language_only_grows),
        cmocka_unit_test(a_survey_finds_the_move_that_building_every_child_finds),
        cmocka_unit_test(a_shortlist_of_merges_nearly_always_holds_the_best),
        cmocka_unit_test(the_grammars_of_table_11_are_learned),
        cmocka_unit_test(a_later_batch_generalises_the_stored_grammar),
        cmocka_unit_test(strides_and_every_option_keep_the_model_sound_and_shorten_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
