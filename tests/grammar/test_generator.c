#include "grammar/generator.h"
#include "grammar/parser.h"
#include "support/check.h"
#include "support/written.h"

TEST(draws_are_in_the_language_and_within_the_length)
{
    int drawn = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        random_source random = random_seeded(seed, 0);
        grammar *g = random_grammar(memory, &random);
        generator *source = generator_new(memory, g);
        chart *c = chart_new(memory, parser_new(memory, g));
        uint32_t shortest = generator_shortest(source, START_SYMBOL);
        id_list words = {0};
        for (uint32_t longest = 1; longest < 12; longest++) {
            bool found = generator_draw(source, START_SYMBOL, longest, &random, memory, &words);
            assert_int_equal(found, longest >= shortest);
            if (!found)
                continue;
            assert_in_range(words.count, shortest, longest);
            assert_true(parse_whole(c, START_SYMBOL, words.at, words.count, ID_NONE).full);
            assert_true(
                derivation_yields(g, generator_derivation(source), words.at, words.count, memory));
            drawn++;
        }
    }
    assert_in_range(drawn, 500, 2200);
}

TEST(the_odds_are_those_among_the_sentences_that_fit)
{
    enum { DRAWS = 20000 };
    /* Lengths 1, 2 and 3 have probabilities 1/4, 3/64 and 18/1024. */
    const double share[] = {0, 256.0 / 322, 48.0 / 322, 18.0 / 322};
    generator *source = generator_new(memory, written_grammar(memory, "S S S\nS S S\nS S S\nS a"));
    random_source random = random_seeded(1, 0);
    id_list words = {0};
    double seen[COUNT_OF(share)] = {0};
    for (int i = 0; i < DRAWS; i++) {
        assert_true(generator_draw(source, START_SYMBOL, 3, &random, memory, &words));
        seen[words.count] += 1.0 / DRAWS;
    }
    for (size_t length = 0; length < COUNT_OF(share); length++)
        assert_near(seen[length], share[length], 0.01);
}

TEST(a_draw_ends_when_almost_no_derivation_does)
{
    grammar *g = written_grammar(memory, "S A\nA S\nS S S\nS a b\nS B\nB B b");
    for (rule_id id = 0; id < 3; id++)
        grammar_count(g, id, (int64_t)1 << (id < 2 ? 60 : 40), 0);
    generator *source = generator_new(memory, g);
    random_source random = random_seeded(1, 0);
    id_list words = {0};
    for (int i = 0; i < 20; i++) {
        assert_true(generator_draw(source, START_SYMBOL, 9, &random, memory, &words));
        assert_in_range(words.count, 2, 8);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(draws_are_in_the_language_and_within_the_length),
        cmocka_unit_test(the_odds_are_those_among_the_sentences_that_fit),
        cmocka_unit_test(a_draw_ends_when_almost_no_derivation_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
