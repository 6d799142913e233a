/* The worked examples of the EMILE paper. */
#include "formats/import.h"
#include "learn/emile/blocks.h"
#include "learn/emile/emile.h"
#include "support/check.h"
#include "support/models.h"
#include "support/samples.h"

#define TEA "John makes tea\nJohn likes tea\n"
#define COFFEE TEA "John makes coffee\nJohn likes coffee\n"
#define EATING COFFEE "John likes eating\nJohn is eating\n"
/* Tables 5 to 8 leave this one out, as not relevant. */
#define JOHN                                                                                       \
    "John @ (.) is eating, (.) likes coffee, (.) likes eating, (.) likes tea, (.) makes coffee, "  \
    "(.) makes tea"

typedef VEC(const char *) text_list;

static clustering *unclustered(region *memory, const char *sentences, unsigned longest,
                               least_expressions least)
{
    revision *next = revision_new(memory);
    add_lines(next, sentences);
    emile_settings settings = {{70, 70}, 91, {32, longest}, false};
    return clustering_new(memory, matrix_of(memory, next->model, settings.longest, least),
                          settings);
}

static const char *text_at(region *memory, const model *corpus, place where, side which)
{
    const sentence *s = &corpus->sentences.at[where.sentence];
    const char *text = "";
    for (uint32_t i = 0; i < s->length; i++)
        if ((i >= where.start && i < where.end) == (which == EXPRESSION))
            text =
                region_format(memory, "%s %s", text, corpus->grammar->symbols.at[s->words[i]].text);
        else if (i == where.start)
            text = region_format(memory, "%s (.)", text);
    return text + 1;
}

static int alphabetical(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static const char *joined(region *memory, text_list *texts, const char *separator)
{
    vec_sort(texts, alphabetical);
    const char *all = "";
    for_each (text, texts)
        all = region_format(memory, "%s%s%s", all, *all ? separator : "", *text);
    return all;
}

/* A line for each block: its expressions, then its contexts. */
static const char *blocks_text(region *memory, const clustering *found)
{
    const matrix *pairs = found->pairs;
    text_list blocks = {0};
    for_each (b, &found->blocks) {
        text_list sides[SIDES] = {{0}};
        for (side which = 0; which < SIDES; which++)
            for_each (id, &b->members[which])
                vec_push(
                    memory, &sides[which],
                    text_at(memory, pairs->corpus, pairs->lines[which].at[*id].witness, which));
        vec_push(memory, &blocks,
                 region_format(memory, "%s @ %s", joined(memory, &sides[EXPRESSION], ", "),
                               joined(memory, &sides[CONTEXT], ", ")));
    }
    return joined(memory, &blocks, "\n");
}

static void assert_matrix_size(const matrix *pairs, size_t contexts, size_t expressions,
                               size_t seen)
{
    assert_int_equal(pairs->lines[CONTEXT].count, contexts);
    assert_int_equal(pairs->lines[EXPRESSION].count, expressions);
    size_t crossings = 0;
    for_each (context, &pairs->lines[CONTEXT])
        crossings += context->degree;
    assert_int_equal(crossings, seen);
}

TEST(tables_1_and_2_cluster_by_one_context)
{
    assert_matrix_size(unclustered(memory, TEA, 8, EVERY_CONTEXT)->pairs, 8, 10, 12);
    clustering *found = unclustered(memory, TEA, 8, CLUSTERABLE);
    cluster_in_one_dimension(found);
    assert_string_equal(blocks_text(memory, found), "John likes tea, John makes tea @ (.)\n"
                                                    "John likes, John makes @ (.) tea\n"
                                                    "likes tea, makes tea @ John (.)\n"
                                                    "likes, makes @ John (.) tea");
}

TEST(tables_3_and_4_group_equal_contexts)
{
    clustering *found = unclustered(memory, COFFEE, 1, CLUSTERABLE);
    assert_matrix_size(found->pairs, 4, 4, 8);
    cluster_in_one_dimension(found);
    assert_string_equal(blocks_text(memory, found), "coffee, tea @ John likes (.), John makes (.)\n"
                                                    "likes, makes @ John (.) coffee, John (.) tea");
}

TEST(tables_5_and_7_give_an_ambiguous_context_a_type_of_its_own)
{
    clustering *found = unclustered(memory, EATING, 1, EVERY_CONTEXT);
    assert_matrix_size(found->pairs, 6 + 6, 6 + 1, 12 + 6);
    cluster_in_one_dimension(found);
    assert_string_equal(blocks_text(memory, found),
                        JOHN "\ncoffee, eating, tea @ John likes (.)\n"
                             "coffee, tea @ John makes (.)\n"
                             "eating @ John is (.)\n"
                             "is, likes @ John (.) eating\n"
                             "likes, makes @ John (.) coffee, John (.) tea");
}

TEST(tables_6_and_8_share_it_between_two_blocks)
{
    clustering *found = unclustered(memory, EATING, 1, EVERY_CONTEXT);
    cluster_in_two_dimensions(found);
    assert_string_equal(blocks_text(memory, found),
                        JOHN "\ncoffee, tea @ John likes (.), John makes (.)\n"
                             "eating @ John is (.), John likes (.)\n"
                             "is, likes @ John (.) eating\n"
                             "likes, makes @ John (.) coffee, John (.) tea");
}

TEST(characteristic_members_bring_secondary_ones)
{
    clustering *found = unclustered(
        memory, COFFEE "John makes very weak tea\nMary makes soup\nwe like coffee", 1, CLUSTERABLE);
    cluster_in_two_dimensions(found);
    count_memberships(found);
    member_list members = list_members(memory, found);
    text_list secondary = {0};
    for_each (member, &members) {
        assert_int_not_equal(member->part, PRIMARY);
        if (member->part == SECONDARY)
            vec_push(memory, &secondary,
                     text_at(memory, found->pairs->corpus, member->where, member->which));
    }
    assert_string_equal(joined(memory, &secondary, ", "),
                        "John (.) very weak tea, John makes very weak (.), Mary (.) soup, "
                        "makes very weak, very weak tea, we like (.)");
}

/* Also checks that the grammar learned has the same language as the one written. */
static revision *learned(region *memory, const char *sentences, unsigned longest, const char *rules)
{
    revision *next = revision_new(memory);
    add_lines(next, sentences);
    emile_learn(region_child(memory), next,
                &(gs_learn_options){.emile.expression_length = longest});
    assert_consistent(memory, next->model);
    const grammar *expected = grammar_of_text(memory, rules), *found = next->model->grammar;
    assert_near(share_derived(memory, expected, found, (sample_plan){200, 1, 20, 1}), 1, 0);
    assert_near(share_derived(memory, found, expected, (sample_plan){200, 1, 20, 1}), 1, 0);
    assert_int_equal(found->totals.rules, expected->totals.rules);
    return next;
}

TEST(a_type_is_substituted_in_secondary_expressions)
{
    learned(memory, "I feed my dog\nI feed my cat\nI feed my gerbil", 1,
            "S -> 'I' 'feed' 'my' T\n T -> 'dog' | 'cat' | 'gerbil'");
}

TEST(a_sentence_inside_a_sentence_gives_recursion)
{
    for (unsigned longest = 4; longest <= 5; longest++)
        learned(memory, "Mary drinks tea\nJohn observes that Mary drinks tea", longest,
                "S -> 'Mary' 'drinks' 'tea' | 'John' 'observes' 'that' S");
}

/* The paper's counts fit seven tokens, not the six of the sentence that it prints. */
TEST(table_9_row_1_finds_the_verbs_and_the_nouns)
{
    const char *verbs[] = {"read", "write", "open", "send"};
    const char *nouns[] = {"MS-Mail", "MS-Outlook", "Mail", "Outlook"};
    const char *sentences = "";
    for (size_t i = 0; i < 16; i++)
        sentences = region_format(memory, "%sI can ' t %s mail %s\n", sentences, verbs[i / 4],
                                  nouns[i % 4]);
    assert_matrix_size(unclustered(memory, sentences, 8, EVERY_CONTEXT)->pairs, 229, 139, 16 * 28);
    revision *next = learned(memory, sentences, 0,
                             "S -> 'I' 'can' \"'\" 't' V 'mail' N\n"
                             "V -> 'read' | 'write' | 'open' | 'send'\n"
                             "N -> 'MS-Mail' | 'MS-Outlook' | 'Mail' | 'Outlook'");
    assert_int_equal(next->notes.types.count, 17);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tables_1_and_2_cluster_by_one_context),
        cmocka_unit_test(tables_3_and_4_group_equal_contexts),
        cmocka_unit_test(tables_5_and_7_give_an_ambiguous_context_a_type_of_its_own),
        cmocka_unit_test(tables_6_and_8_share_it_between_two_blocks),
        cmocka_unit_test(characteristic_members_bring_secondary_ones),
        cmocka_unit_test(a_type_is_substituted_in_secondary_expressions),
        cmocka_unit_test(a_sentence_inside_a_sentence_gives_recursion),
        cmocka_unit_test(table_9_row_1_finds_the_verbs_and_the_nouns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
