#include "grammar/language.h"

#include "grammar/category.h"
#include "grammar/generator.h"
#include "grammar/parser.h"
#include "support/check.h"
#include "support/models.h"
#include "support/written.h"

static const char RULES[] = "S K\n"
                            "K play A now\n"
                            "K please play A\n"
                            "K go to B\n"
                            "A blue train\n"
                            "A lord of rings\n"
                            "A red bird\n"
                            "B new york\n";

static symbol_id type_named(const grammar *g, const char *name)
{
    for_each (s, &g->symbols)
        if (!s->is_word && s->text && strcmp(s->text, name) == 0)
            return (symbol_id)(s - g->symbols.at);
    return ID_NONE;
}

static grammar *frames(region *memory)
{
    grammar *g = written_grammar(memory, RULES);
    type_traits slot = {.open = OPEN_TO_UNSEEN, .order = 1, .category = FIRST_UNNAMED_CATEGORY};
    grammar_set_traits(g, type_named(g, "K"), (type_traits){.kind = true, .order = 2});
    grammar_set_traits(g, type_named(g, "A"), slot);
    grammar_set_traits(g, type_named(g, "B"), slot);
    return g;
}

static grammar *expanded(region *memory, open_members members)
{
    grammar *g = frames(memory);
    language_expand(g, members);
    return g;
}

static parse_result parsed(region *memory, grammar *g, const char *text)
{
    id_list words = words_of(memory, g, text);
    return parse_in_language(chart_new(memory, parser_new(memory, g)), words.at, NULL,
                             (uint32_t)words.count);
}

TEST(attested_steps_make_new_frames)
{
    assert_false(parsed(memory, frames(memory), "please play red bird now").full);
    grammar *g = expanded(memory, SEEN_MEMBERS);
    assert_true(parsed(memory, g, "please play red bird now").full);
    assert_false(parsed(memory, g, "play please red bird now").full);
}

TEST(a_new_member_needs_evidence_for_its_order)
{
    assert_false(parsed(memory, expanded(memory, SEEN_MEMBERS), "go to port zed").full);
    grammar *g = expanded(memory, NEW_MEMBERS);
    assert_true(parsed(memory, g, "go to port zed").full);
    assert_true(parsed(memory, g, "play lord of zed now").full);
    assert_true(parsed(memory, g, "play new york now").full);
    assert_true(parsed(memory, g, "play blue bird now").full);
    assert_false(parsed(memory, g, "play bird blue now").full);
    assert_false(parsed(memory, g, "play zed go now").full);
}

TEST(odds_sum_to_one_and_frequencies_stay)
{
    const grammar *before = frames(memory), *g = expanded(memory, SEEN_MEMBERS);
    for (rule_id id = 0; id < before->rules.count; id++)
        assert_int_equal(g->rules.at[id].frequency, before->rules.at[id].frequency);
    double *sums = NEW(memory, double, g->symbols.count);
    for_each (r, &g->rules) {
        assert_true(rule_probability(g, r) > 0);
        sums[r->head] += rule_probability(g, r);
    }
    for (symbol_id id = 0; id < g->symbols.count; id++)
        if (g->symbols.at[id].counts.rules)
            assert_near(sums[id], 1, 1e-9);
}

TEST(the_parser_takes_all_that_is_generated)
{
    const grammar *g = expanded(memory, SEEN_MEMBERS);
    generator *source = generator_new(memory, g);
    chart *c = chart_new(memory, parser_new(memory, expanded(memory, NEW_MEMBERS)));
    random_source random = random_seeded(1, 0);
    id_list words = {0};
    for (int i = 0; i < 1000; i++) {
        assert_true(generator_draw(source, START_SYMBOL, 20, &random, memory, &words));
        assert_true(parse_in_language(c, words.at, NULL, (uint32_t)words.count).full);
    }
}

TEST(a_parse_goes_back_to_flat_rules)
{
    static const char *const SENTENCES[] = {"please play lord of zed now", "play new york now",
                                            "go to zed", "play red bird now"};
    for (size_t i = 0; i < COUNT_OF(SENTENCES); i++) {
        grammar *g = expanded(memory, NEW_MEMBERS), *stored = frames(memory);
        parse_result result = parsed(memory, g, SENTENCES[i]);
        assert_true(result.full);
        id_list words = words_of(memory, stored, SENTENCES[i]), flat = {0};
        language_flatten(g, result.pieces->tree, result.guesses, words.at, stored, memory, &flat);
        assert_int_equal(flat.count, 3);
        for_each (id, &flat)
            grammar_count(stored, *id, 1, 0);
        assert_true(derivation_yields(stored, derivation_of(&flat), words.at, (uint32_t)words.count,
                                      memory));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(attested_steps_make_new_frames),
        cmocka_unit_test(a_new_member_needs_evidence_for_its_order),
        cmocka_unit_test(odds_sum_to_one_and_frequencies_stay),
        cmocka_unit_test(the_parser_takes_all_that_is_generated),
        cmocka_unit_test(a_parse_goes_back_to_flat_rules),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
