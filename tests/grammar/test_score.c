#include "grammar/score.h"
#include "support/check.h"
#include "support/models.h"
#include "support/samples.h"

TEST(a_tiny_grammar_costs_what_its_code_says)
{
    revision *next = revision_new(memory);
    add_lines(next, "a b\na b\na");
    model_derive_flat(next->model, 0);
    model_derive_flat(next->model, 1);
    description_length length = score_adaptive(next->model->grammar);
    /* Rules: new, again, new. Bodies: a, b and the end are new, then a and the end again. */
    assert_near(length.data, -log2(1.0 * 1 / 2 * 1 / 3), 1e-9);
    assert_near(length.grammar, -log2(1.0 * 1 / 2 * 1 / 3 * 1 / 4 * 1 / 5), 1e-9);
}

TEST(factorials_agree_with_a_running_sum)
{
    double bits = 0;
    for (int64_t count = 1; count < 5000; count++) {
        assert_near(repeat_saving(count), bits, 1e-7);
        bits += log2((double)count);
    }
}

TEST(one_off_rules_are_cheap_to_choose_only_in_an_open_type)
{
    assert_near(choice_bits(1000, 3), repeat_saving(1001), 1e-9);
    assert_true(choice_bits(1000, 1000) > 0 && choice_bits(1000, 1000) < 20);
    for (int64_t rules = 1; rules <= 1000; rules++)
        assert_true(choice_bits(1000, rules) <= choice_bits(1000, rules - 1) + 1e-9);
}

TEST(a_stored_length_and_its_changes_add_up_to_the_whole)
{
    revision *next = revision_new(memory);
    for (uint64_t batch = 0; batch < 5; batch++) {
        add_random_sentences(next, 6, (sample_plan){40, 1, 3, batch});
        for_each (id, &next->batch)
            model_derive_flat(next->model, *id);
        description_length updated = score_adaptive(next->model->grammar);
        description_length whole = score_adaptive(model_copy(memory, next->model)->grammar);
        assert_near(updated.grammar, whole.grammar, 1e-6);
        assert_near(updated.data, whole.data, 1e-6);
        revision_settle(next);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tiny_grammar_costs_what_its_code_says),
        cmocka_unit_test(factorials_agree_with_a_running_sum),
        cmocka_unit_test(one_off_rules_are_cheap_to_choose_only_in_an_open_type),
        cmocka_unit_test(a_stored_length_and_its_changes_add_up_to_the_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
