#include "base/interner.h"
#include "base/random.h"
#include "compare/drift.h"
#include "support/check.h"

static double choose(int n, int k)
{
    double ways = 1;
    for (int i = 0; i < k; i++)
        ways *= (double)(n - i) / (i + 1);
    return ways;
}

static double plain_fisher(int hits, int trials, int other_hits, int other_trials)
{
    double low = 0, high = 0;
    for (int k = 0, total = hits + other_hits; k <= total; k++) {
        double chance = choose(trials, k) * choose(other_trials, total - k) /
                        choose(trials + other_trials, total);
        low += k <= hits ? chance : 0;
        high += k >= hits ? chance : 0;
    }
    return fmin(1, 2 * (hits * other_trials > other_hits * trials ? high : low));
}

TEST(fisher_equals_the_sum_over_tables)
{
    assert_near(exp(fisher_log_p((proportions){{4, 0}, {4, 4}})), 2.0 / 70, 1e-12);
    random_source random = random_seeded(1, 0);
    for (int round = 0; round < 500; round++) {
        int n = 1 + (int)random_below(&random, 40), m = 1 + (int)random_below(&random, 40);
        int a = (int)random_below(&random, n + 1), b = (int)random_below(&random, m + 1);
        assert_near(fisher_log_p((proportions){{a, b}, {n, m}}), log(plain_fisher(a, n, b, m)),
                    1e-9);
    }
}

enum { FRAMES = 8, FILLERS = 30, SLOTS = 6 };

/* Features below FRAMES are sentence frames with a few slots, and the rest are their fillers. */
static id_list frames_and_fillers(region *memory)
{
    id_list choice_of = {0};
    for (int id = 0; id < FRAMES + FILLERS; id++)
        vec_push(memory, &choice_of, id >= FRAMES);
    return choice_of;
}

typedef struct {
    int sentences;
    double burst;   /* the mean number of times that a sentence comes at once */
    int first_odds; /* of frame 0 against each other frame */
} source;

static void draw_side(region *memory, random_source *random, source from, side which,
                      interner *seen, specimen_list *samples)
{
    for (int drawn = 0; drawn < from.sentences;) {
        uint32_t pick = random_below(random, FRAMES - 1 + from.first_odds);
        uint32_t rules[SLOTS + 1] = {pick < FRAMES ? pick : 0};
        uint32_t length = 2 + rules[0] % SLOTS;
        uint32_t favourite = random_below(random, 1 + random_below(random, FILLERS));
        for (uint32_t i = 1; i < length; i++) /* a sentence tends to use one filler again */
            rules[i] = FRAMES + (random_below(random, 4) ? favourite : random_below(random, 9));
        uint32_t id = interner_add(seen, rules, length * sizeof *rules);
        vec_resize(memory, samples, interner_count(seen));
        if (!samples->at[id].features.count)
            vec_append(memory, &samples->at[id].features, rules, length);
        do {
            samples->at[id].count[which]++;
            drawn++;
        } while (random_fraction(random) * from.burst >= 1);
    }
}

static drift drift_of(region *memory, uint64_t seed, source before, source after)
{
    random_source random = random_seeded(seed, 0);
    interner *seen = interner_new(memory);
    specimen_list samples = {0};
    draw_side(memory, &random, before, BEFORE, seen, &samples);
    draw_side(memory, &random, after, AFTER, seen, &samples);
    id_list choice_of = frames_and_fillers(memory);
    return drift_between(memory, &samples, &choice_of, 2);
}

TEST(one_source_seldom_drifts_whatever_the_sizes_and_bursts)
{
    const source pairs[][SIDES] = {{{2000, 1, 1}, {2000, 1, 1}},
                                   {{3000, 1, 1}, {100, 1, 1}},
                                   {{2000, 5, 1}, {2000, 5, 1}},
                                   {{4000, 20, 1}, {1000, 20, 1}}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        int alarms = 0;
        for (uint64_t seed = 0; seed < 200; seed++) {
            region *scratch = region_child(memory);
            alarms += drift_of(scratch, seed, pairs[i][BEFORE], pairs[i][AFTER]).shifts.count > 0;
            region_close(scratch);
        }
        /* The test is exact for single draws, and approximate for bursts. */
        assert_in_range(alarms, 0, pairs[i][BEFORE].burst > 1 ? 10 : 4);
    }
}

TEST(a_threefold_rise_comes_first)
{
    for (uint64_t seed = 0; seed < 20; seed++) {
        drift found = drift_of(memory, seed, (source){1000, 1, 1}, (source){1000, 1, 4});
        assert_true(found.shifts.count > 0);
        const shift *first = &found.shifts.at[0];
        assert_int_equal(first->feature, 0);
        assert_near(rate_on(first->sentences, AFTER), 4.0 / 11, 0.06);
    }
}

TEST(a_feature_of_the_same_sentences_is_an_echo)
{
    specimen_list samples = {0};
    id_list choice_of = {0};
    for (uint32_t id = 0; id < 300; id++) { /* 0 and 1 rise together, and 2 apart from them */
        vec_push(memory, &samples, (specimen){.count = {id < 200, id >= 200}});
        if (id >= 200)
            vec_append(memory, &vec_last(&samples).features, ((uint32_t[]){2, 0, 1} + (id < 260)),
                       1 + (id < 260));
        vec_push(memory, &choice_of, ID_NONE);
    }
    drift found = drift_between(memory, &samples, &choice_of, 0);
    drift_mark_echoes(memory, &samples, &found);
    assert_int_equal(found.shifts.count, 3);
    for_each (change, &found.shifts)
        assert_int_equal(change->echo, change->feature == 1);
}

TEST(an_empty_side_is_no_drift)
{
    assert_int_equal(drift_of(memory, 0, (source){100, 1, 1}, (source){0, 1, 1}).tests, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fisher_equals_the_sum_over_tables),
        cmocka_unit_test(one_source_seldom_drifts_whatever_the_sizes_and_bursts),
        cmocka_unit_test(a_threefold_rise_comes_first),
        cmocka_unit_test(a_feature_of_the_same_sentences_is_an_echo),
        cmocka_unit_test(an_empty_side_is_no_drift)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
