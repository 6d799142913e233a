#include "base/random.h"
#include "grammar/edit.h"
#include "support/check.h"
#include "support/models.h"

static model *random_flat_model(region *memory, random_source *random)
{
    model *m = model_new(memory);
    id_list alphabet = words_of(memory, m->grammar, "a b c d");
    for (int i = 0; i < 30; i++) {
        symbol_id words[8];
        uint32_t length = 1 + random_below(random, COUNT_OF(words));
        for (uint32_t k = 0; k < length; k++)
            words[k] = alphabet.at[random_below(random, (uint32_t)alphabet.count)];
        model_derive_flat(m, model_add_sentence(m, words, length, 1 + random_below(random, 3)));
    }
    return m;
}

static rule random_rule(const grammar *g, random_source *random)
{
    for (;;) {
        const rule *r = &g->rules.at[random_below(random, (uint32_t)g->rules.count)];
        if (rule_is_live(r))
            return *r;
    }
}

static void edit_at_random(grammar *g, random_source *random)
{
    rule one = random_rule(g, random), other = random_rule(g, random);
    if (random_below(random, 4)) {
        uint32_t start = random_below(random, one.length);
        uint32_t length = 1 + random_below(random, MIN(3, one.length - start));
        edit_fold(g, grammar_rule(g, grammar_new_type(g), one.body + start, length));
    } else if (one.head != other.head) {
        edit_merge(g, MIN(one.head, other.head), MAX(one.head, other.head));
    }
}

TEST(derivations_survive_any_run_of_edits)
{
    for (uint64_t seed = 0; seed < 100; seed++) {
        random_source random = random_seeded(seed, 0);
        model *m = random_flat_model(memory, &random);
        for (int step = 0; step < 40; step++) {
            edit_at_random(m->grammar, &random);
            if (random_below(&random, 8) == 0) {
                model_refresh(m);
                assert_consistent(memory, m);
            }
        }
        model_refresh(m);
        assert_consistent(memory, m);
        assert_consistent(memory, model_copy(memory, m));
    }
}

TEST(a_merge_joins_equal_rules_and_drops_loops)
{
    revision *next = revision_new(memory);
    add_lines(next, "a x\nb x\nb x");
    model *m = next->model;
    grammar *g = m->grammar;
    model_derive_flat(m, 0);
    model_derive_flat(m, 1);
    symbol_id first = grammar_new_type(g), second = grammar_new_type(g);
    symbol_id outer = grammar_new_type(g);
    edit_fold(g, grammar_rule(g, first, words_of(memory, g, "a").at, 1));
    edit_fold(g, grammar_rule(g, second, words_of(memory, g, "b").at, 1));
    edit_fold(g, grammar_rule(g, outer, &second, 1));
    edit_merge(g, first, second);
    edit_merge(g, first, outer);
    model_refresh(m);
    assert_consistent(memory, m);
    assert_int_equal(g->totals.rules, 3);
    assert_int_equal(g->symbols.at[first].counts.uses, 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(derivations_survive_any_run_of_edits),
        cmocka_unit_test(a_merge_joins_equal_rules_and_drops_loops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
