#include "base/graph.h"
#include "grammar/parser.h"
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

static bool is_full_if_open(region *memory, openness open, const char *text)
{
    grammar *g = written_grammar(memory, "S from C to D\nC paris\nC rome\nD oslo\nD new york");
    for_each (s, &g->symbols)
        if (!s->is_word && s != g->symbols.at)
            s->traits.open = open;
    return parse_spelled(memory, g, text).full;
}

TEST(an_open_type_takes_the_tokens_of_its_level)
{
    const char *ever_bolder[] = {"from paris to oslo", "from lima to quito", "from york to rome",
                                 "from to to from"};
    for (openness open = CLOSED; open <= OPEN_TO_ANY; open++) {
        for (openness needed = CLOSED; needed <= OPEN_TO_ANY; needed++)
            assert_int_equal(is_full_if_open(memory, open, ever_bolder[needed]), open >= needed);
        assert_false(is_full_if_open(memory, open, "lima to quito"));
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
        cmocka_unit_test(an_unknown_word_is_classed_by_its_spelling_and_its_neighbours),
        cmocka_unit_test(an_open_type_takes_the_tokens_of_its_level),
        cmocka_unit_test(a_broken_chain_still_gives_long_pieces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
