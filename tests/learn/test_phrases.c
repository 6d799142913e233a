#include <ctype.h>

#include "grammar/parser.h"
#include "learn/classes/gain.h"
#include "learn/mdl/mdl.h"
#include "learn/starts/chunks/phrases.h"
#include "support/check.h"
#include "support/models.h"
#include "support/prose.h"

typedef struct {
    revision *next;
    layout *plan;
    random_source random;
} learned;

static learned learn_prose(region *memory, uint64_t seed, bool mirrored, const char *more)
{
    learned l = {.next = revision_new(memory), .random = random_seeded(seed, 0)};
    add_lines(l.next, random_prose(memory, &l.random, 1500, mirrored));
    add_lines(l.next, more);
    l.plan = phrases_learn(memory, l.next->model);
    assert_consistent(memory, l.next->model);
    return l;
}

/* Goes through the notes, as a store does. */
static void extend(region *memory, learned *l, const char *lines)
{
    layout_write(l->plan, memory, &l->next->notes);
    revision_settle(l->next);
    add_lines(l->next, lines);
    l->plan = layout_read(memory, &l->next->notes);
    assert_non_null(l->plan);
    phrases_extend(memory, l->plan, l->next);
    assert_consistent(memory, l->next->model);
}

/* The share of tokens that are of their class's commonest part of speech. */
static double purity(region *memory, const learned *l)
{
    const grammar *g = l->next->model->grammar;
    const class_id *class_of = layout_classes_in(memory, l->plan, g);
    int64_t(*tokens)[26] = region_alloc(memory, l->plan->broad.count, sizeof *tokens);
    for_each (s, &l->next->model->sentences)
        for (uint32_t i = 0; i < s->length; i++) {
            char part = g->symbols.at[s->words[i]].text[0];
            if (part >= 'a' && part <= 'z')
                tokens[l->plan->broad_of[class_of[s->words[i]]]][part - 'a']++;
        }
    int64_t pure = 0, all = 0;
    for (uint32_t broad = 0; broad < l->plan->broad.count; broad++) {
        int64_t most = 0;
        for (int part = 0; part < 26; part++) {
            most = MAX(most, tokens[broad][part]);
            all += tokens[broad][part];
        }
        pure += most;
    }
    return (double)pure / (double)all;
}

/* The share of noun phrases that are nodes. They are the runs from a determiner to a noun. */
static double noun_phrases_found(region *memory, const model *m, bool mirrored)
{
    const symbol *symbols = m->grammar->symbols.at;
    char first = mirrored ? 'n' : 'd', last = mirrored ? 'd' : 'n';
    node_list nodes = {0};
    double found = 0, all = 0;
    for_each (s, &m->sentences) {
        derivation_nodes(m->grammar, s->tree, memory, &nodes);
        for (uint32_t start = 0, end = 0; end < s->length; end++) {
            char part = symbols[s->words[end]].text[0];
            start = part == first ? end : start;
            bool is_node = false;
            for_each (node, &nodes)
                is_node |= node->start == start && node->end == end + 1;
            all += part == last;
            found += part == last && is_node;
        }
    }
    return found / all;
}

TEST(it_finds_parts_of_speech_and_noun_phrases_in_either_direction)
{
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        learned l = learn_prose(memory, 1, mirrored, "");
        assert_int_equal(l.plan->syntax.from_right, mirrored);
        assert_true(purity(memory, &l) > 0.97);
        assert_true(noun_phrases_found(memory, l.next->model, mirrored) > 0.8);
    }
}

/* The share of the nodes that begin, or if mirrored end, with a word of this part of speech and
 * have the category. */
static double share_with_category(region *memory, const model *m, bool mirrored, char part,
                                  category wanted)
{
    const grammar *g = m->grammar;
    node_list nodes = {0};
    double found = 0, all = 0;
    for_each (s, &m->sentences) {
        derivation_nodes(g, s->tree, memory, &nodes);
        for (uint32_t i = 0; i < s->length; i++) {
            bool has_it = false;
            for_each (node, &nodes)
                has_it |= (mirrored ? node->end - 1 : node->start) == i &&
                          g->symbols.at[g->rules.at[node->rule].head].traits.category == wanted;
            all += g->symbols.at[s->words[i]].text[0] == part;
            found += g->symbols.at[s->words[i]].text[0] == part && has_it;
        }
    }
    return found / all;
}

TEST(types_have_a_linguists_categories)
{
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        const model *m = learn_prose(memory, 1, mirrored, "").next->model;
        assert_true(share_with_category(memory, m, mirrored, 'd', NOUN_PHRASE) > 0.9);
        assert_true(share_with_category(memory, m, mirrored, 'p', ADPOSITIONAL_PHRASE) > 0.9);
        assert_true(share_with_category(memory, m, mirrored, 'v', VERB_PHRASE) > 0.9);
        assert_true(share_with_category(memory, m, mirrored, 'n', NOUN) > 0.9);
        assert_true(share_with_category(memory, m, mirrored, 'n', VERB_PHRASE) < 0.05);
    }
}

static class_id class_of_word(region *memory, const learned *l, const char *word)
{
    const grammar *g = l->next->model->grammar;
    return layout_classes_in(memory, l->plan, g)[grammar_find_word(g, word, strlen(word))];
}

static bool class_is_open(region *memory, const learned *l, const char *word)
{
    return is_open(l->next->model->grammar,
                   layout_find(l->plan, ROLE_TIGHT, class_of_word(memory, l, word)));
}

TEST(only_classes_to_which_new_words_keep_coming_are_open)
{
    learned l = learn_prose(memory, 1, false, "d1 nonce v1 d1 n1 .");
    assert_true(class_is_open(memory, &l, "nonce"));
    assert_false(class_is_open(memory, &l, "d1"));
    assert_false(class_is_open(memory, &l, "p1"));
}

TEST(a_batch_in_another_language_gets_classes_of_its_own)
{
    learned l = learn_prose(memory, 1, false, "");
    uint32_t classes = l.plan->tight.count;
    char *foreign = region_format(memory, "%s", random_prose(memory, &l.random, 300, false));
    for (char *c = foreign; *c; c++)
        *c = (char)toupper(*c);
    extend(memory, &l, foreign);
    const grammar *g = l.next->model->grammar;
    const class_id *class_of = layout_classes_in(memory, l.plan, g);
    for (symbol_id id = 0; id < g->symbols.count; id++)
        if (is_word(g, id) && isalpha(g->symbols.at[id].text[0]))
            assert_int_equal(class_of[id] >= classes, isupper(g->symbols.at[id].text[0]) != 0);
    extend(memory, &l, "D1 N1 V1 D1 NONCE .\nd1 n1 v1 d1 nonce .");
    assert_true(class_of_word(memory, &l, "NONCE") >= classes);
    assert_true(class_of_word(memory, &l, "nonce") < classes);
}

TEST(new_sentences_parse_and_scrambled_ones_do_not)
{
    learned l = learn_prose(memory, 2, false, "");
    grammar *g = l.next->model->grammar;
    const class_id *class_of = layout_classes_in(memory, l.plan, g);
    size_t known = g->symbols.count;
    chart *c = chart_new(memory, parser_new(memory, g));
    double tried = 0, real = 0, scrambled = 0;
    while (tried < 200) {
        id_list words = words_of(memory, g, random_prose(memory, &l.random, 1, false));
        bool has_new_word = false;
        for_each (word, &words)
            has_new_word |= *word >= known || class_of[*word] == NO_CLASS;
        if (has_new_word)
            continue;
        tried++;
        real += parse_whole(c, START_SYMBOL, words.at, (uint32_t)words.count, ID_NONE).full;
        symbol_id *pair = words.at + random_below(&l.random, (uint32_t)words.count - 1);
        symbol_id first = pair[0];
        pair[0] = pair[1];
        pair[1] = first;
        scrambled += parse_whole(c, START_SYMBOL, words.at, (uint32_t)words.count, ID_NONE).full;
    }
    assert_true(real / tried > 0.5);
    assert_true(scrambled / tried < 0.05);
}

TEST(later_batches_place_new_words_and_keep_the_classes_pure)
{
    learned l = learn_prose(memory, 3, false, "");
    for (int batch = 0; batch < 5; batch++)
        extend(memory, &l, random_prose(memory, &l.random, 300, false));
    assert_true(purity(memory, &l) > 0.97);
    assert_true(noun_phrases_found(memory, l.next->model, false) > 0.8);
}

static char commonest_part_beside(region *memory, const learned *l, const char *word)
{
    const grammar *g = l->next->model->grammar;
    class_id tight = class_of_word(memory, l, word);
    const rule *commonest = NULL;
    for_rules_of (id, g, layout_find(l->plan, ROLE_TIGHT, tight))
        if (!commonest || g->rules.at[id].frequency > commonest->frequency)
            commonest = &g->rules.at[id];
    return commonest ? g->symbols.at[commonest->body[0]].text[0] : '\0';
}

TEST(a_rare_word_moves_when_a_batch_shows_it_in_another_role)
{
    learned l = learn_prose(memory, 4, false, "d1 n1 m1 x1 d2 n2 .");
    assert_int_equal(commonest_part_beside(memory, &l, "x1"), 'v');
    extend(memory, &l,
           "d1 x1 v1 d1 n1 .\nd2 x1 v2 d1 n3 .\nd1 n2 v1 d1 x1 .\nd1 n1 v3 d2 x1 p1 d1 n2 .\n"
           "d1 n4 v1 d1 a1 x1 .");
    assert_int_equal(commonest_part_beside(memory, &l, "x1"), 'n');
}

TEST(any_run_of_marks_brackets_and_words_gets_a_derivation)
{
    const char *const tokens[] = {"(", ")",  "[",  "-RRB-", "-",  "/",
                                  ",", "\"", "d1", "n1",    "v1", "%"};
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        learned l = learn_prose(memory, 5, mirrored, "d1 n1 ( d1 n2 ) v1 d1 n3 - n4 .");
        text_buffer lines = {0};
        for (int i = 0; i < 20000; i++) {
            const char *token = tokens[random_below(&l.random, COUNT_OF(tokens))];
            vec_append(memory, &lines, token, strlen(token));
            vec_push(memory, &lines, random_below(&l.random, 8) ? ' ' : '\n');
        }
        vec_push(memory, &lines, '\0');
        extend(memory, &l, lines.at);
        learn_prose(memory, 5, mirrored, lines.at);
    }
}

TEST(a_formal_language_with_many_words_goes_on_to_the_general_search)
{
    revision *next = revision_new(memory);
    random_source random = random_seeded(7, 0);
    add_lines(next, random_prose(memory, &random, 1500, false));
    mdl_learn(memory, next, &(gs_learn_options){0});
    assert_consistent(memory, next->model);
    int phrase_rules = 0;
    for_each (r, &next->model->grammar->rules)
        phrase_rules += rule_is_live(r) && !rule_is_lexical(r);
    assert_in_range(phrase_rules, 8, 25);
}

TEST(notes_that_are_cut_short_hold_no_layout)
{
    learned l = learn_prose(memory, 6, false, "");
    method_notes notes = {0};
    layout_write(l.plan, memory, &notes);
    for (notes.numbers.count--; notes.numbers.count; notes.numbers.count /= 2)
        assert_null(layout_read(memory, &notes));
}

TEST(the_fast_gain_is_close_to_the_exact_one)
{
    const float counts[] = {0.05F, 0.5F, 1, 3, 17, 250, 9000, 4e6F};
    const float additions[] = {0.5F, 1, 2, 10, 300, 70000};
    assert_int_equal(gain_width(COUNT_OF(counts)), COUNT_OF(counts));
    for (size_t k = 0; k < COUNT_OF(additions); k++) {
        float scores[COUNT_OF(counts)] = {0};
        gain_add(scores, counts, COUNT_OF(counts), additions[k], 1);
        for (size_t i = 0; i < COUNT_OF(counts); i++) {
            double before = counts[i], after = before + additions[k];
            assert_near(scores[i], after * log2(after / M_E) - before * log2(before / M_E),
                        additions[k] / 20);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_finds_parts_of_speech_and_noun_phrases_in_either_direction),
        cmocka_unit_test(types_have_a_linguists_categories),
        cmocka_unit_test(only_classes_to_which_new_words_keep_coming_are_open),
        cmocka_unit_test(a_batch_in_another_language_gets_classes_of_its_own),
        cmocka_unit_test(new_sentences_parse_and_scrambled_ones_do_not),
        cmocka_unit_test(later_batches_place_new_words_and_keep_the_classes_pure),
        cmocka_unit_test(a_rare_word_moves_when_a_batch_shows_it_in_another_role),
        cmocka_unit_test(any_run_of_marks_brackets_and_words_gets_a_derivation),
        cmocka_unit_test(a_formal_language_with_many_words_goes_on_to_the_general_search),
        cmocka_unit_test(notes_that_are_cut_short_hold_no_layout),
        cmocka_unit_test(the_fast_gain_is_close_to_the_exact_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
