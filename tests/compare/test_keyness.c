#include "base/random.h"
#include "compare/keyness.h"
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

enum { WORDS = 300, SENTENCE_LENGTH = 8, TOPIC_WORDS = 12 };

typedef struct {
    int sentences;
    int topic_length; /* sentences that favour the same few words; 0 for no topics */
    bool topics_are_sources;
    int rising_in; /* word 0 is added to one sentence in so many; 0 for none */
    int burst;     /* and twice to each of this many at the start */
} text_shape;

static void add_word(region *memory, feature_index *index, uint32_t word)
{
    vec_push(memory, &index->listed, FIRST_FEATURE + word);
}

static sentence_order draw_text(region *memory, random_source *random, text_shape shape,
                                feature_index *index)
{
    sentence_order order = {0};
    uint32_t topic = 0;
    for (int i = 0; i < shape.sentences; i++) {
        bool new_topic = shape.topic_length && i % shape.topic_length == 0;
        topic = new_topic ? random_below(random, WORDS - TOPIC_WORDS) : topic;
        if (i && new_topic && shape.topics_are_sources)
            vec_push(memory, &order.run_ends, order.sentences.count);
        size_t start = index->listed.count;
        for (int j = 0; j < SENTENCE_LENGTH; j++)
            add_word(memory, index,
                     1 + (shape.topic_length && j < 2
                              ? topic + random_below(random, TOPIC_WORDS)
                              : random_below(random, 1 + random_below(random, WORDS - 1))));
        for (int j = 0;
             j < (i < shape.burst ? 2 : shape.rising_in && !random_below(random, shape.rising_in));
             j++)
            add_word(memory, index, 0);
        vec_push(memory, &order.sentences, (uint32_t)index->rows.count);
        feature_end_row(memory, index, (uint32_t)(index->listed.count - start));
    }
    vec_push(memory, &order.run_ends, order.sentences.count);
    return order;
}

static keyness_list findings_of(region *memory, uint64_t seed, const text_shape *shapes,
                                size_t count)
{
    random_source random = random_seeded(seed, 0);
    feature_index index = feature_index_new(memory);
    for (int word = 0; word < WORDS; word++)
        feature_add(memory, &index, ALL_TOKENS);
    sentence_order *groups = NEW(memory, sentence_order, count);
    for (size_t i = 0; i < count; i++)
        groups[i] = draw_text(memory, &random, shapes[i], &index);
    keyness_tests made = keyness_test(memory, &index, groups, count);
    keyness_keep_significant(&made.tests, 0.05);
    return made.tests;
}

static int runs_with_findings(region *memory, const text_shape *shapes, size_t count)
{
    int runs = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        region *scratch = region_child(memory);
        runs += findings_of(scratch, seed, shapes, count).count > 0;
        region_close(scratch);
    }
    return runs;
}

TEST(one_source_seldom_gives_a_finding_whatever_the_sizes_and_topics)
{
    const text_shape plain = {.sentences = 2000}, small = {.sentences = 100};
    const text_shape topical = {2000, .topic_length = 5};
    const text_shape chapters = {2000, 100, .topics_are_sources = true};
    const text_shape pairs[][SIDES] = {
        {plain, plain}, {plain, small}, {topical, topical}, {chapters, chapters}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        assert_in_range(runs_with_findings(memory, pairs[i], SIDES), 0, 5);
    assert_in_range(
        runs_with_findings(memory, (text_shape[]){small, plain, small, small, plain}, 5), 0, 5);
}

TEST(one_passage_is_no_trend_but_as_many_scattered_uses_are)
{
    const text_shape plain = {.sentences = 2000};
    assert_in_range(runs_with_findings(memory, (text_shape[]){plain, {2000, .burst = 30}}, SIDES),
                    0, 5);
    assert_int_equal(
        runs_with_findings(memory, (text_shape[]){plain, {2000, .rising_in = 33}}, SIDES), 100);
}

TEST(the_counts_are_exact_and_the_groups_that_stand_out_are_found)
{
    const text_shape low = {.sentences = 500}, high = {500, .rising_in = 1};
    keyness_list found = findings_of(memory, 1, (text_shape[]){low, low, high, high, high}, 5);
    assert_true(found.count > 0);
    const keyness expected = {FIRST_FEATURE, {0, 1}, .counts = {{0, 1500}, {8000, 13500}}};
    assert_int_equal(found.at[0].feature, expected.feature);
    assert_memory_equal(&found.at[0].left, &expected.left, sizeof expected.left);
    assert_memory_equal(&found.at[0].counts, &expected.counts, sizeof expected.counts);
    found = findings_of(memory, 1, (text_shape[]){low, low, high, low}, 4);
    assert_true(found.count > 0 && found.at[0].left.first == 2 && found.at[0].left.last == 2);
}

/* As R's p.adjust(method = "BH") defines it. */
TEST(the_step_up_keeps_a_test_that_a_weaker_one_carries)
{
    const double raw[] = {0.9, 0.028, 0.001, 0.025, 0.045};
    keyness_list tests = {0};
    for (uint32_t i = 0; i < COUNT_OF(raw); i++)
        vec_push(memory, &tests, (keyness){i, .log_p = log(raw[i])});
    keyness_keep_significant(&tests, 0.05);
    assert_int_equal(tests.count, 3);
    assert_near(exp(tests.at[0].log_p), 0.005, 1e-12);
    assert_near(exp(tests.at[1].log_p), 0.028 * 5 / 3, 1e-12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fisher_equals_the_sum_over_tables),
        cmocka_unit_test(one_source_seldom_gives_a_finding_whatever_the_sizes_and_topics),
        cmocka_unit_test(one_passage_is_no_trend_but_as_many_scattered_uses_are),
        cmocka_unit_test(the_counts_are_exact_and_the_groups_that_stand_out_are_found),
        cmocka_unit_test(the_step_up_keeps_a_test_that_a_weaker_one_carries)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
