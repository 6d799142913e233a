/* Random walks through the search's moves, with the score from scratch as the judge. */
#include "formats/import.h"
#include "learn/moves/sites.h"
#include "learn/search/explore.h"
#include "support/check.h"
#include "support/models.h"
#include "support/samples.h"

static const char *const SOURCES[] = {"agreement", "arithmetic", "dyck", "json", "mirror", "shell"};
enum { SEEDS = 42, AMPLE_WORK = 1 << 30 };

/* On one rule for each sentence of a known grammar or, now and then, of none. */
static searcher flat_searcher(region *memory, uint64_t seed)
{
    revision *next = revision_new(memory);
    sample_plan wanted = {40, 1, 10, seed};
    size_t source = seed % (COUNT_OF(SOURCES) + 1);
    if (source == COUNT_OF(SOURCES))
        add_random_sentences(next, 3, wanted);
    else
        add_sample(next,
                   grammar_of_file(memory,
                                   region_format(memory, "tests/grammars/%s.cfg", SOURCES[source])),
                   wanted);
    searcher c = searcher_begin(memory, model_draft(memory, next->model, NULL, false),
                                random_seeded(seed, 1), AMPLE_WORK);
    derive_admitted(&c);
    return c;
}

/* Most of a survey's moves are stale by the time that they are made. */
static void make_random_moves(region *memory, searcher *c, size_t *made)
{
    move_list moves = propose_moves(c, memory);
    for (int step = 0; step < 3 && moves.count; step++) {
        move *m = &moves.at[random_below(&c->random, (uint32_t)moves.count)];
        double before = model_bits(c->trial);
        searcher_forecast(c, m);
        searcher_make(c, m);
        assert_near(before - model_bits(c->trial), m->gain, 1e-6);
        made[m->kind] += m->gain != 0;
    }
    searcher_refresh(c);
    assert_consistent(memory, c->trial);
}

static void reshape_at_random(region *memory, searcher *c, size_t *made)
{
    site_census census = sites_count(c, memory);
    site_list *sites =
        &census.of_type[c->trial->grammar->symbols.count - 1 - random_below(&c->random, 2)];
    if (!sites->count || !random_below(&c->random, 4))
        sites = &census.of_type[START_SYMBOL];
    for_each (place, sites)
        place->chosen = !place->fixed && random_below(&c->random, 2);
    reshape_kind kind = random_below(&c->random, RESHAPE_KINDS);
    double before = model_bits(c->trial), gain = sites_forecast(c, sites, kind);
    sites_reshape(c, sites, kind);
    assert_consistent(memory, c->trial);
    if (gain == -INFINITY)
        return;
    assert_near(before - model_bits(c->trial), gain, 1e-6);
    made[kind] += gain != 0;
}

TEST(every_forecast_equals_the_measured_change)
{
    size_t moves[MOVE_KINDS] = {0}, reshapes[RESHAPE_KINDS] = {0};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        region *scratch = region_child(memory);
        searcher c = flat_searcher(scratch, seed);
        for (int round = 0; round < 25; round++) {
            make_random_moves(scratch, &c, moves);
            reshape_at_random(scratch, &c, reshapes);
        }
        region_close(scratch);
    }
    for (int kind = 0; kind < MOVE_KINDS; kind++)
        assert_true(moves[kind] > 20);
    for (int kind = 0; kind < RESHAPE_KINDS; kind++)
        assert_true(reshapes[kind] > 20);
}

static bool drop_any_avoidable(searcher *c)
{
    return drop_avoidable_rules(c, INT64_MAX);
}

TEST(each_step_of_a_descent_saves_bits_if_it_says_so)
{
    bool (*const steps[])(searcher *) = {reshape_types, drop_derivable_rules, drop_any_avoidable};
    size_t moves[MOVE_KINDS] = {0}, paid[COUNT_OF(steps)] = {0};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        region *scratch = region_child(memory);
        searcher c = flat_searcher(scratch, seed);
        for (size_t round = 0; round < 12; round++) {
            make_random_moves(scratch, &c, moves);
            double before = model_bits(c.trial);
            bool changed = steps[round % COUNT_OF(steps)](&c);
            assert_true(changed ? model_bits(c.trial) < before : model_bits(c.trial) == before);
            assert_consistent(scratch, c.trial);
            paid[round % COUNT_OF(steps)] += changed;
        }
        region_close(scratch);
    }
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        assert_true(paid[i] > 5);
}

TEST(starts_and_kicks_keep_the_model_sound_at_any_budget)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        region *scratch = region_child(memory);
        searcher c = flat_searcher(scratch, seed);
        c.budget = (uint64_t)1000 << seed % 13;
        start_afresh(&c, seed % START_STYLES);
        assert_consistent(scratch, c.trial);
        double before = model_bits(c.trial);
        improve(&c, 12, AMPLE_WORK);
        assert_consistent(scratch, c.trial);
        assert_true(model_bits(c.trial) <= before + 1e-6);
        region_close(scratch);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_forecast_equals_the_measured_change),
        cmocka_unit_test(each_step_of_a_descent_saves_bits_if_it_says_so),
        cmocka_unit_test(starts_and_kicks_keep_the_model_sound_at_any_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
