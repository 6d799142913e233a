/* The worked examples of the e-GRIDS paper. */
#include "formats/import.h"
#include "grammar/edit.h"
#include "grammar/parser.h"
#include "learn/egrids/egrids.h"
#include "learn/egrids/operators.h"
#include "support/check.h"
#include "support/models.h"

static const char TABLE_1[] = "S -> NP VERB1 | NP VERB2\n NP -> ART NOUN\n ART -> 'the'\n"
                              "NOUN -> 'dog'\n VERB1 -> 'ran'\n VERB2 -> 'barked'";
#define WORD_CLASSES "ART -> 'the'\n ADJ -> 'big'\n NOUN -> 'dog'\n"

/* A written grammar whose frequencies come from these sentences. */
static model *model_of(region *memory, const char *rules, const char *sentences)
{
    revision *next = revision_new(memory);
    model *m = next->model;
    m->grammar = grammar_of_text(memory, rules);
    add_lines(next, sentences);
    chart *reader = chart_new(memory, parser_new(memory, m->grammar));
    for (sentence_id id = 0; id < m->sentences.count; id++) {
        const sentence *s = &m->sentences.at[id];
        parse_result parsed = parse_whole(reader, START_SYMBOL, s->words, s->length, ID_NONE);
        assert_true(parsed.full);
        model_derive(m, id, parsed.pieces[0].tree);
    }
    return m;
}

/* "NEW" is the newest symbol. */
static symbol_id named(const grammar *g, const char *name, size_t size)
{
    for (symbol_id id = 0; id < g->symbols.count; id++) {
        const char *text = g->symbols.at[id].text;
        if (text && strlen(text) == size && memcmp(text, name, size) == 0)
            return id;
    }
    assert_memory_equal(name, "NEW", size);
    return (symbol_id)g->symbols.count - 1;
}

/* `text` is the head and the body. -1 if there is no such rule. */
static int64_t frequency_of(grammar *g, const char *text)
{
    symbol_id symbols[8];
    uint32_t count = 0;
    for (size_t size; (size = strcspn(text += strspn(text, " "), " ")); text += size)
        symbols[count++] = named(g, text, size);
    rule_id id = count ? grammar_find_rule(g, symbols[0], symbols + 1, count - 1) : ID_NONE;
    return id == ID_NONE ? -1 : g->rules.at[id].frequency;
}

/* Also holds the forecast to the result. */
static void apply(region *memory, model *m, operator_kind kind, const char *x, const char *y)
{
    grammar *g = m->grammar;
    move made = {kind, named(g, x, strlen(x)), named(g, y, strlen(y)), 0};
    census after;
    assert_true(operator_forecast(forecaster_new(memory, g, census_of(g)), made, &after));
    operator_apply(m, made);
    model_refresh(m);
    assert_consistent(memory, m);
    assert_near(census_bits(after), census_bits(census_of(g)), 1e-9);
}

/* The paper prints 49.28, having rounded log 6 to 2.58. */
TEST(tables_2_and_3_give_the_two_lengths)
{
    description_length length =
        egrids_measure(model_of(memory, TABLE_1, "the dog ran\nthe dog barked")->grammar);
    assert_near(length.grammar, 16 * log2(6) + 4 * 2, 1e-9);
    assert_near(length.data, 2, 1e-9);
}

TEST(table_4_gives_the_frequencies)
{
    grammar *g = model_of(memory, TABLE_1, "the dog ran\nthe dog barked")->grammar;
    const char *once[] = {"S NP VERB1", "S NP VERB2", "VERB1 ran", "VERB2 barked"};
    const char *twice[] = {"NP ART NOUN", "ART the", "NOUN dog"};
    for (size_t i = 0; i < COUNT_OF(once); i++)
        assert_int_equal(frequency_of(g, once[i]), 1);
    for (size_t i = 0; i < COUNT_OF(twice); i++)
        assert_int_equal(frequency_of(g, twice[i]), 2);
}

TEST(table_5_is_the_initial_grammar)
{
    revision *next = revision_new(memory);
    add_lines(next, "the dog ran\nthe dog barked");
    model *m = egrids_initial(memory, next);
    grammar *g = m->grammar;
    assert_consistent(memory, m);
    for_each (r, &g->rules)
        if (rule_is_lexical(r))
            g->symbols.at[r->head].text =
                region_format(memory, "<%s>", g->symbols.at[r->body[0]].text);
    assert_int_equal(g->totals.rules, 6);
    assert_int_equal(census_of(g).types, 4);
    assert_int_equal(frequency_of(g, "S <the> <dog> <ran>"), 1);
    assert_int_equal(frequency_of(g, "S <the> <dog> <barked>"), 1);
}

TEST(table_6_creates_a_type)
{
    model *m = model_of(memory, "S -> NP\n NP -> ART ADJ NOUN | ART ADJ ADJ NOUN\n" WORD_CLASSES,
                        "the big dog\nthe big big dog");
    apply(memory, m, CREATE_NT, "ADJ", "NOUN");
    assert_int_equal(frequency_of(m->grammar, "NP ART NEW"), 1);
    assert_int_equal(frequency_of(m->grammar, "NP ART ADJ NEW"), 1);
    assert_int_equal(frequency_of(m->grammar, "NEW ADJ NOUN"), 2);
    assert_int_equal(m->grammar->totals.rules, 7);
}

TEST(table_7_merges_two_types_into_a_recursion)
{
    model *m = model_of(
        memory,
        "S -> NP\n NP -> ART AP1 | ART AP2\n AP1 -> ADJ NOUN\n AP2 -> ADJ AP1\n" WORD_CLASSES,
        "the big dog\nthe big big dog");
    apply(memory, m, MERGE_NT, "AP1", "AP2");
    assert_int_equal(frequency_of(m->grammar, "NP ART AP1"), 2);
    assert_int_equal(frequency_of(m->grammar, "AP1 ADJ NOUN"), 2);
    assert_int_equal(frequency_of(m->grammar, "AP1 ADJ AP1"), 1);
    assert_int_equal(m->grammar->totals.rules, 7);
}

TEST(table_10_makes_a_symbol_optional_through_endings)
{
    model *m = model_of(memory,
                        "S -> X Y | Z Y | W Y\n W -> X\n Z -> W\n X -> X1 X2\n"
                        "X1 -> 'a'\n X2 -> 'b'\n Y -> 'c'",
                        "a b c");
    apply(memory, m, CREATE_OPTIONAL_NT, "X", "Y");
    const char *rules[] = {"S X", "S Z", "S W", "W X", "Z W", "X X1 X2", "X X1 X2 Y"};
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        assert_true(frequency_of(m->grammar, rules[i]) >= 0);
    assert_int_equal(m->grammar->totals.rules, COUNT_OF(rules) + 3);
    assert_int_equal(frequency_of(m->grammar, "X X1 X2 Y"), 1);
}

TEST(an_optional_symbol_loses_no_sentence_of_a_type_with_two_rules)
{
    model *m = model_of(memory, "S -> X Y\n X -> A B | B A\n A -> 'a'\n B -> 'b'\n Y -> 'c'",
                        "a b c\nb a c");
    apply(memory, m, CREATE_OPTIONAL_NT, "X", "Y");
    assert_int_equal(frequency_of(m->grammar, "X A B Y"), 1);
    assert_int_equal(frequency_of(m->grammar, "X B A Y"), 1);
}

TEST(an_optional_symbol_leaves_no_type_as_a_mere_name_for_another)
{
    model *m = model_of(
        memory, "S -> NP NOUN | W NOUN\n W -> NP X\n NP -> ART X\n X -> ADJ ADJ\n" WORD_CLASSES,
        "the big big dog\nthe big big big big dog");
    apply(memory, m, CREATE_OPTIONAL_NT, "X", "X");
    assert_int_equal(frequency_of(m->grammar, "S NP NOUN"), 2);
    assert_int_equal(frequency_of(m->grammar, "X ADJ ADJ X"), 1);
    assert_int_equal(m->grammar->totals.rules, 7);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tables_2_and_3_give_the_two_lengths),
        cmocka_unit_test(table_4_gives_the_frequencies),
        cmocka_unit_test(table_5_is_the_initial_grammar),
        cmocka_unit_test(table_6_creates_a_type),
        cmocka_unit_test(table_7_merges_two_types_into_a_recursion),
        cmocka_unit_test(table_10_makes_a_symbol_optional_through_endings),
        cmocka_unit_test(an_optional_symbol_loses_no_sentence_of_a_type_with_two_rules),
        cmocka_unit_test(an_optional_symbol_leaves_no_type_as_a_mere_name_for_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
