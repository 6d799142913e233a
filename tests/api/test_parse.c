#include "support/check.h"
#include "support/stores.h"

static const char corpus[] = "the cat sees the dog\nthe dog sees the cat\nthe cat sees the cat\n";

static gs_grammar *learned_grammar(region *memory)
{
    gs_store *store = open_store(memory, temporary_path(memory, "store.db"));
    gs_grammar *loaded;
    assert_ok(learn_text(store, corpus, NULL, &error));
    assert_ok(gs_grammar_open(store, NULL, &loaded, &error));
    return loaded;
}

static bool accepts(gs_grammar *loaded, const char *text)
{
    const gs_parse *result;
    assert_ok(gs_parse_text(loaded, text, strlen(text), &result, &error));
    return result->full;
}

static bool call_again_and_stop(void *loaded, const gs_parse *result)
{
    const gs_parse *inner;
    assert_int_equal(gs_parse_text(loaded, "the", 3, &inner, NULL), GS_USAGE);
    assert_true(result->full);
    return false;
}

TEST(a_grammar_still_works_after_a_call_has_failed)
{
    gs_grammar *loaded = learned_grammar(memory);
    const gs_input input = {.text = corpus, .text_size = strlen(corpus)};
    const gs_parse *result;
    assert_int_equal(gs_parse_input(loaded, &input, 2, call_again_and_stop, loaded, NULL),
                     GS_CANCELLED);
    assert_true(accepts(loaded, "the dog sees the cat"));
    assert_int_equal(gs_parse_text(loaded, "\xff", 1, &result, NULL), GS_INPUT);
    assert_null(result);
    assert_false(accepts(loaded, "the yak sees the cat"));
    gs_grammar_close(loaded);
}

TEST(a_result_can_be_the_next_text)
{
    gs_grammar *loaded = learned_grammar(memory);
    const gs_parse *result;
    assert_ok(gs_parse_text(loaded, "the yak", 7, &result, &error));
    assert_ok(gs_parse_text(loaded, result->unknown[0], 3, &result, &error));
    assert_int_equal(result->unknown_count, 1);
    assert_string_equal(result->unknown[0], "yak");
    gs_grammar_close(loaded);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grammar_still_works_after_a_call_has_failed),
        cmocka_unit_test(a_result_can_be_the_next_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
