#include "grammar/pattern.h"
#include "support/check.h"

static const char *const PATTERNS[] = {"[0-9]+",  "[0-9]{2}",      "[a-z][0-9a-z]*",
                                       "[a-c]",   "[^\\n a]+",     "[0-9a-f]{1,3}",
                                       "[\\t ]+", "[a-z][0-9]{2,}"};
static const char *const TOKENS[] = {"1",   "12",   "123", "a",  "b", "ab", "a12", "b1",
                                     "fff", "ffff", "␣",   "⇥␣", "↵", "é",  "\\␣"};

TEST(a_pattern_is_written_as_it_was_read)
{
    for (size_t i = 0; i < COUNT_OF(PATTERNS); i++)
        assert_string_equal(token_pattern_text(memory, token_pattern_new(memory, PATTERNS[i])),
                            PATTERNS[i]);
}

TEST(pictures_stand_for_white_space)
{
    const token_pattern *blank = token_pattern_new(memory, "[\\t ]+");
    assert_true(token_pattern_matches(blank, "⇥␣"));
    assert_false(token_pattern_matches(blank, "↵"));
    assert_false(token_pattern_matches(blank, "\\␣"));
}

TEST(a_meet_takes_what_both_take)
{
    for (size_t i = 0; i < COUNT_OF(PATTERNS) * COUNT_OF(PATTERNS); i++) {
        const token_pattern *a = token_pattern_new(memory, PATTERNS[i / COUNT_OF(PATTERNS)]);
        const token_pattern *b = token_pattern_new(memory, PATTERNS[i % COUNT_OF(PATTERNS)]);
        const token_pattern *both = token_pattern_meet(memory, a, b);
        assert_true(!both || (token_pattern_includes(a, both) && token_pattern_includes(b, both)));
        for (size_t k = 0; k < COUNT_OF(TOKENS); k++)
            assert_int_equal(both && token_pattern_matches(both, TOKENS[k]),
                             token_pattern_matches(a, TOKENS[k]) &&
                                 token_pattern_matches(b, TOKENS[k]));
    }
}

static void read_pattern(region *scratch, void *text)
{
    token_pattern_new(scratch, text);
}

TEST(other_expressions_are_refused)
{
    static char wrong[][16] = {"",        "abc",      "[a-z]*",     "[a-z",
                               "[a]+[b]", "[a]{3,2}", "[a]{99999}", "[{ab}]"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_int_equal(region_try(memory, read_pattern, wrong[i], NULL), GS_INPUT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pattern_is_written_as_it_was_read),
        cmocka_unit_test(pictures_stand_for_white_space),
        cmocka_unit_test(a_meet_takes_what_both_take),
        cmocka_unit_test(other_expressions_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
