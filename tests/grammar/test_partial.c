#include "base/graph.h"
#include "grammar/generator.h"
#include "grammar/parser/succession.h"
#include "support/check.h"
#include "support/models.h"
#include "support/written.h"

enum { VERTICES = 9 };

TEST(components_agree_with_the_transitive_closure)
{
    for (uint64_t seed = 0; seed < 300; seed++) {
        random_source random = random_seeded(seed, 0);
        bool reaches[VERTICES][VERTICES] = {0};
        arc_list arcs = {0};
        for (uint32_t left = random_below(&random, 2 * VERTICES); left; left--) {
            uint32_t from = random_below(&random, VERTICES), to = random_below(&random, VERTICES);
            vec_push(memory, &arcs, (arc){from, to, 1});
            reaches[from][to] = true;
        }
        for (int via = 0; via < VERTICES; via++)
            for (int from = 0; from < VERTICES; from++)
                for (int to = 0; to < VERTICES; to++)
                    reaches[from][to] |= from == to || (reaches[from][via] && reaches[via][to]);
        graph g = graph_of(memory, VERTICES, &arcs);
        const uint32_t *component = graph_components(memory, &g);
        for (int from = 0; from < VERTICES; from++) {
            for (int to = 0; to < VERTICES; to++) {
                assert_int_equal(component[from] == component[to],
                                 reaches[from][to] && reaches[to][from]);
                assert_true(!reaches[from][to] || component[to] <= component[from]);
            }
        }
    }
}

TEST(the_odds_of_all_successors_sum_to_one)
{
    for (uint64_t seed = 0; seed < 200; seed++) {
        random_source random = random_seeded(seed, 0);
        const parser *p = parser_new(memory, random_grammar(memory, &random));
        succession *s = succession_new(memory, p);
        for (node_id previous = 0; previous <= classless(p); previous++) {
            double total = 0;
            for (node_id next = 0; next <= classless(p); next++) {
                assert_true(succession_odds(s, previous, next) > 0);
                total += succession_odds(s, previous, next);
            }
            assert_near(total, 1, 1e-4);
        }
    }
}

/* The plain way to count neighbours is in the sentences themselves. */
TEST(successors_have_the_rates_of_drawn_sentences)
{
    enum { NODES = 16, DRAWS = 20000 };
    const char *rules = "S P V\nS P V P\nS S and S\nP the N\nP the N\nP A N\nP P of P\nP N\n"
                        "A old\nA old A\nN cat\nN dog\nV runs\nV sees";
    grammar *written = written_grammar(memory, rules), *counted = written_grammar(memory, rules);
    const parser *p = parser_new(memory, written);
    generator *source = generator_new(memory, written);
    random_source random = random_seeded(1, 0);
    double pairs[NODES][NODES] = {0}, firsts[NODES] = {0};
    id_list words = {0};
    node_list nodes = {0};
    for (int i = 0; i < DRAWS; i++) {
        generator_draw(source, START_SYMBOL, ID_NONE, &random, memory, &words);
        derivation_nodes(written, generator_derivation(source), memory, &nodes);
        for_each (node, &nodes) {
            grammar_count(counted, node->rule, 1, 0);
            if (rule_is_lexical(&written->rules.at[node->rule]))
                words.at[node->start] = written->rules.at[node->rule].head;
        }
        node_id previous = sentence_edge(p);
        for (size_t k = 0; k <= words.count; k++) {
            node_id next = k < words.count ? p->entries.at[words.at[k]].node : sentence_edge(p);
            pairs[previous][next]++;
            firsts[previous]++;
            previous = next;
        }
    }
    succession *s = succession_new(memory, parser_new(memory, counted));
    for (node_id previous = 0; previous <= sentence_edge(p); previous++)
        for (node_id next = 0; firsts[previous] && next <= sentence_edge(p); next++)
            assert_near(succession_odds(s, previous, next),
                        pairs[previous][next] / firsts[previous], 0.015);
}

static const char english[] = "S D N V\nS D N V\nS X\nX N\nX V\nX Q\nD the\nQ 17\nQ 2024\n"
                              "N nation\nN station\nN motion\nV walked\nV talked\nV jumped";

static parse_result parse_spelled(region *memory, grammar *g, const char *text)
{
    chart *c = chart_new(memory, parser_new(memory, g));
    id_list words = words_of(memory, g, text);
    const char **spellings = NEW(memory, const char *, words.count);
    for (size_t i = 0; i < words.count; i++)
        spellings[i] = g->symbols.at[words.at[i]].text;
    return parse_best(c, words.at, spellings, (uint32_t)words.count);
}

static const char *first_guess(region *memory, const char *text)
{
    grammar *g = written_grammar(memory, english);
    parse_result result = parse_spelled(memory, g, text);
    assert_true(!result.full && result.guess_count);
    return g->symbols.at[result.guesses[0]].text;
}

TEST(an_unknown_word_is_classed_by_its_spelling_and_its_neighbours)
{
    assert_string_equal(first_guess(memory, "potion"), "N");
    assert_string_equal(first_guess(memory, "stalked"), "V");
    assert_string_equal(first_guess(memory, "365"), "Q");
    assert_string_equal(first_guess(memory, "the yak walked"), "N");
    assert_string_equal(first_guess(memory, "the nation yak"), "V");
}

TEST(bits_rise_with_the_distance_from_the_language)
{
    const char *ever_odder[] = {"the nation walked", "the nation nation walked",
                                "walked nation nation the", "walked xq zzyzx the"};
    double before = 0;
    for (size_t i = 0; i < COUNT_OF(ever_odder); i++) {
        double bits = parse_spelled(memory, written_grammar(memory, english), ever_odder[i]).bits;
        assert_true(bits > before);
        before = bits;
    }
}

TEST(a_broken_chain_still_gives_long_pieces)
{
    grammar *g = written_grammar(memory, "S R .\nR a R\nR a\nR a b c");
    parse_result result = parse_spelled(memory, g, "a a a b . a a .");
    assert_int_equal(result.piece_count, 4);
    assert_int_equal(result.pieces[0].end, 3);
    assert_int_equal(result.pieces[3].symbol, START_SYMBOL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(components_agree_with_the_transitive_closure),
        cmocka_unit_test(the_odds_of_all_successors_sum_to_one),
        cmocka_unit_test(successors_have_the_rates_of_drawn_sentences),
        cmocka_unit_test(an_unknown_word_is_classed_by_its_spelling_and_its_neighbours),
        cmocka_unit_test(bits_rise_with_the_distance_from_the_language),
        cmocka_unit_test(a_broken_chain_still_gives_long_pieces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
