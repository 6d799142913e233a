#include "base/random.h"
#include "grammar/edit.h"
#include "grammar/parser.h"
#include "support/check.h"
#include "support/models.h"
#include "support/written.h"

enum { LONGEST = 8, MOST_SYMBOLS = 16 };

typedef double cost_table[LONGEST + 1][LONGEST + 1][MOST_SYMBOLS];

static double body_bits(cost_table best, const symbol_id *body, uint32_t length, uint32_t start,
                        uint32_t end)
{
    if (length == 1)
        return best[start][end][body[0]];
    double least = INFINITY;
    for (uint32_t cut = start + 1; cut < end; cut++)
        if (best[start][cut][body[0]] < INFINITY)
            least = fmin(least, best[start][cut][body[0]] +
                                    body_bits(best, body + 1, length - 1, cut, end));
    return least;
}

static bool improve_span(const grammar *g, cost_table best, uint32_t start, uint32_t end,
                         rule_id banned)
{
    bool improved = false;
    for_each (r, &g->rules) {
        if (!rule_is_live(r) || r - g->rules.at == banned)
            continue;
        double bits =
            body_bits(best, r->body, r->length, start, end) - log2(rule_probability(g, r));
        improved |= bits < best[start][end][r->head];
        best[start][end][r->head] = fmin(bits, best[start][end][r->head]);
    }
    return improved;
}

/* The plain parser: every rule on every span, until nothing improves. */
static double reference_bits(const grammar *g, symbol_id goal, const id_list *input, rule_id banned)
{
    cost_table best = {0};
    for (uint32_t width = 1; width <= input->count; width++) {
        for (uint32_t start = 0; start + width <= input->count; start++) {
            for (symbol_id id = 0; id < MOST_SYMBOLS; id++)
                best[start][start + width][id] =
                    width == 1 && id == input->at[start] ? 0 : INFINITY;
            while (improve_span(g, best, start, start + width, banned)) {
            }
        }
    }
    return best[0][input->count][goal];
}

/* Follows a derivation from `*next`, checks its yield against `*input`, and returns its cost. */
static double follow(const grammar *g, symbol_id id, const rule_id **next, const symbol_id **input)
{
    rule_id used = is_word(g, id) ? HOLE : *(*next)++;
    if (used == HOLE) {
        assert_int_equal(id, *(*input)++);
        return 0;
    }
    if (used == GUESSED_RULE) {
        ++*input;
        return 0;
    }
    const rule *r = &g->rules.at[used];
    assert_int_equal(r->head, id);
    double bits = -log2(rule_probability(g, r));
    for (uint32_t i = 0; i < r->length; i++)
        bits += follow(g, r->body[i], next, input);
    return bits;
}

/* The pieces cover the input in order, each by a derivation. Returns the derivations' cost. */
static double assert_covers(const grammar *g, parse_result result, const id_list *input)
{
    const symbol_id *word = input->at;
    double bits = 0;
    for (const parse_piece *piece = result.pieces; result.piece_count--; piece++) {
        const rule_id *next = piece->tree.rules;
        assert_int_equal(piece->start, word - input->at);
        if (piece->tree.length) {
            bits += follow(g, piece->symbol, &next, &word);
            assert_int_equal(next - piece->tree.rules, piece->tree.length);
        } else {
            word++;
        }
        assert_int_equal(piece->end, word - input->at);
    }
    assert_int_equal(word - input->at, input->count);
    return bits;
}

static id_list random_input(region *memory, const grammar *g, random_source *random, bool types)
{
    id_list input = {0};
    vec_reserve(memory, &input, LONGEST);
    for (uint32_t length = 1 + random_below(random, LONGEST); input.count < length;) {
        symbol_id id = random_below(random, (uint32_t)g->symbols.count);
        if (is_word(g, id) || (types && g->symbols.at[id].counts.rules && !random_below(random, 4)))
            vec_push(memory, &input, id);
    }
    return input;
}

TEST(the_parser_agrees_with_a_plain_one)
{
    int accepted = 0;
    for (uint64_t seed = 0; seed < 400; seed++) {
        random_source random = random_seeded(seed, 0);
        grammar *g = random_grammar(memory, &random);
        chart *c = chart_new(memory, parser_new(memory, g));
        for (int i = 0; i < 30; i++) {
            bool plain = i % 2;
            id_list input = random_input(memory, g, &random, !plain);
            rule_id banned = plain ? ID_NONE : random_below(&random, (uint32_t)g->rules.count);
            symbol_id goal =
                plain ? START_SYMBOL : g->rules.at[random_below(&random, g->rules.count)].head;
            double expected = reference_bits(g, goal, &input, banned);
            parse_result result = parse_whole(c, goal, input.at, input.count, banned);
            assert_true(result.exact);
            assert_int_equal(result.full, expected < INFINITY);
            assert_int_equal(result.piece_count, result.full);
            if (result.full) {
                assert_near(result.bits, expected, 1e-6);
                assert_near(assert_covers(g, result, &input), expected, 1e-6);
                accepted++;
            }
        }
    }
    assert_in_range(accepted, 1000, 11000);
}

TEST(pieces_cover_any_sentence_whatever_came_before)
{
    for (uint64_t seed = 0; seed < 300; seed++) {
        random_source random = random_seeded(seed, 1);
        grammar *g = random_grammar(memory, &random);
        const parser *p = parser_new(memory, g);
        chart *c = chart_new(memory, p);
        for (int i = 0; i < 10; i++) {
            id_list input = random_input(memory, g, &random, false);
            if (i % 2)
                input.at[random_below(&random, input.count)] = ID_NONE;
            parse_result result = parse_best(c, input.at, NULL, input.count);
            assert_int_equal(result.full,
                             reference_bits(g, START_SYMBOL, &input, ID_NONE) < INFINITY);
            assert_covers(g, result, &input);
            assert_true(isfinite(result.bits) && result.bits >= 0);
            assert_near(parse_best(chart_new(memory, p), input.at, NULL, input.count).bits,
                        result.bits, 0);
        }
    }
}

static parse_result parse_repeated(region *memory, const char *rules, const char *text, int times)
{
    grammar *g = written_grammar(memory, rules);
    id_list once = words_of(memory, g, text), input = {0};
    while (times--)
        vec_append(memory, &input, once.at, once.count);
    parse_result result =
        parse_best(chart_new(memory, parser_new(memory, g)), input.at, NULL, input.count);
    assert_true(!result.full ||
                derivation_yields(g, result.pieces->tree, input.at, input.count, memory));
    return result;
}

TEST(chains_take_linear_work)
{
    const char *chains[] = {"S a S\nS a", "S S a\nS a", "S A S\nS A\nA a a"};
    for (size_t i = 0; i < COUNT_OF(chains); i++) {
        parse_result result = parse_repeated(memory, chains[i], "a", 50000);
        assert_true(result.full && result.exact);
        assert_in_range(result.work, 50000, 100 * 50000);
    }
}

TEST(a_pruned_parse_of_an_ambiguous_grammar_is_still_full)
{
    parse_result result = parse_repeated(memory, "S S S\nS a", "a", 3000);
    assert_true(result.full && !result.exact);
    result = parse_repeated(memory, "S S S\nS ( S )\nS ( )", "( ( ) ( ) ) ( )", 500);
    assert_true(result.full && !result.exact);
}

TEST(a_dense_grammar_gets_a_full_parse_within_bounded_work)
{
    const char types[] = "SABCDEFGHIJKLMNO";
    text_buffer rules = {0};
    for (const char *head = types; *head; head++) {
        vec_append(memory, &rules, region_format(memory, "%c a\n", *head), 4);
        for (const char *left = types; *left; left++)
            for (const char *right = types; *right; right++)
                vec_append(memory, &rules,
                           region_format(memory, "%c %c %c\n", *head, *left, *right), 6);
    }
    vec_push(memory, &rules, '\0');
    parse_result result = parse_repeated(memory, rules.at, "a", 5000);
    assert_true(result.full && !result.exact);
    assert_in_range(result.work, 0, 100 << 20);
}

TEST(kinds_that_share_a_bit_lose_no_parse)
{
    enum { WORDS = 3000 };
    grammar *g = written_grammar(memory, "S A A");
    symbol_id pair = g->rules.at[0].body[0], words[WORDS + 1];
    for (int i = 0; i <= WORDS; i++)
        words[i] = words_of(memory, g, region_format(memory, "w%d", i)).at[0];
    for (int i = 0; i < WORDS; i++)
        grammar_count(g, grammar_rule(g, pair, words + i, 2), 1, 0);
    chart *c = chart_new(memory, parser_new(memory, g));
    for (int i = 0; i + 4 <= WORDS; i++) {
        const symbol_id broken[] = {words[i], words[i + 1], words[i + 3], words[i + 2]};
        assert_true(parse_whole(c, START_SYMBOL, words + i, 4, ID_NONE).full);
        assert_false(parse_whole(c, START_SYMBOL, broken, 4, ID_NONE).full);
    }
}

static const char *type_below_root(region *memory, const char *rules)
{
    grammar *g = written_grammar(memory, rules);
    id_list input = words_of(memory, g, "a");
    chart *c = chart_new(memory, parser_new(memory, g));
    derivation tree = parse_whole(c, START_SYMBOL, input.at, 1, ID_NONE).pieces->tree;
    return g->symbols.at[g->rules.at[tree.rules[1]].head].text;
}

TEST(a_tie_does_not_depend_on_the_order_of_the_rules)
{
    assert_string_equal(type_below_root(memory, "S A\nS B\nA a\nB a\nB a"),
                        type_below_root(memory, "B a\nB a\nA a\nS B\nS A"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_parser_agrees_with_a_plain_one),
        cmocka_unit_test(pieces_cover_any_sentence_whatever_came_before),
        cmocka_unit_test(chains_take_linear_work),
        cmocka_unit_test(a_pruned_parse_of_an_ambiguous_grammar_is_still_full),
        cmocka_unit_test(a_dense_grammar_gets_a_full_parse_within_bounded_work),
        cmocka_unit_test(kinds_that_share_a_bit_lose_no_parse),
        cmocka_unit_test(a_tie_does_not_depend_on_the_order_of_the_rules),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
