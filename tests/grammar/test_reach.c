/* The sieve must let through every rule of every parse, and should stop others. */
#include "grammar/parser.h"
#include "grammar/reach.h"
#include "support/check.h"
#include "support/written.h"

static shape_list sifted(region *memory, const model *m, const id_list *sentences)
{
    shape_list shapes = {0};
    for_each (r, &m->grammar->rules)
        vec_push(memory, &shapes, (rule_shape){r->head, r->length, r->body, ID_NONE, false});
    reach_mark(memory, m, sentences, &shapes);
    return shapes;
}

static sentence_id add_random_sentence(region *memory, model *m, random_source *random)
{
    id_list words = {0};
    for (uint32_t length = 1 + random_below(random, 6); words.count < length;) {
        symbol_id drawn = random_below(random, (uint32_t)m->grammar->symbols.count);
        if (is_word(m->grammar, drawn))
            vec_push(memory, &words, drawn);
    }
    return model_add_sentence(m, words.at, (uint32_t)words.count, 0);
}

/* The last seeds have enough sentences for their gaps to share bits. */
TEST(every_rule_of_a_best_parse_gets_through)
{
    size_t used = 0;
    for (uint64_t seed = 0; seed < 1000; seed++) {
        region *own = region_child(memory);
        random_source random = random_seeded(seed, 0);
        model *m = model_new(own);
        m->grammar = random_grammar(own, &random);
        id_list sentences = {0};
        while (sentences.count < (seed < 990 ? 2 : 400))
            vec_push(own, &sentences, add_random_sentence(own, m, &random));
        shape_list shapes = sifted(own, m, &sentences);
        chart *c = chart_new(own, parser_new(own, m->grammar));
        for_each (s, &m->sentences) {
            parse_result best = parse_whole(c, START_SYMBOL, s->words, s->length, ID_NONE);
            for (uint32_t i = 0; best.full && i < best.pieces->tree.length; i++, used++)
                assert_true(shapes.at[best.pieces->tree.rules[i]].reached);
        }
        region_close(own);
    }
    assert_true(used > 500);
}

TEST(a_body_in_the_wrong_order_is_stopped)
{
    model *m = model_new(memory);
    grammar *g = m->grammar = written_grammar(memory, "S A B\nS B A\nS A C\nA a\nB b\nC c\n");
    const symbol_id words[] = {grammar_find_word(g, "a", 1), grammar_find_word(g, "b", 1)};
    id_list sentences = {0};
    vec_push(memory, &sentences, model_add_sentence(m, words, COUNT_OF(words), 0));
    shape_list shapes = sifted(memory, m, &sentences);
    const bool expected[] = {true, false, false, true, true, false};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_int_equal(shapes.at[i].reached, expected[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_rule_of_a_best_parse_gets_through),
        cmocka_unit_test(a_body_in_the_wrong_order_is_stopped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
