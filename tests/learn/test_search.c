#include "formats/import.h"
#include "grammar/transfer.h"
#include "learn/mdl/mdl.h"
#include "learn/search/search.h"
#include "support/check.h"
#include "support/models.h"
#include "support/samples.h"

static const gs_learn_options DEFAULTS = {0};

static grammar *known(region *memory, const char *name)
{
    return grammar_of_file(memory, region_format(memory, "tests/grammars/%s.cfg", name));
}

/* Returns the number of merges, splits and new types. */
static size_t learn_by(region *memory, revision *next, const gs_learn_options *options,
                       void (*method)(region *, revision *, const gs_learn_options *))
{
    region *scratch = region_child(memory);
    method(scratch, next, options);
    assert_consistent(scratch, next->model);
    region_close(scratch);
    size_t events = next->lineage.count;
    for_each (s, &next->model->grammar->symbols)
        events += s->counts.rules && !s->stored.rules;
    revision_settle(next);
    return events;
}

static size_t learn(region *memory, revision *next, const gs_learn_options *options)
{
    return learn_by(memory, next, options, mdl_learn);
}

static void search_alone(region *scratch, revision *next, const gs_learn_options *options)
{
    if (next->stored_tokens)
        assert_true(search_extend(scratch, next, RESTART_TOO_COSTLY, options));
    else
        search_improve(scratch, next->model, options);
}

static void assert_same_language(region *memory, const grammar *gold, const grammar *learned)
{
    sample_plan test = {300, 1, 30, 99};
    assert_near(share_derived(memory, gold, learned, test), 1, 0);
    assert_near(share_derived(memory, learned, gold, test), 1, 0);
}

TEST(hard_shapes_are_found_in_few_rules)
{
    const char *names[] = {"agreement", "palindrome", "anbn", "json"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const grammar *gold = known(memory, names[i]);
        revision *next = revision_new(memory);
        add_sample(next, gold, (sample_plan){600, 1, 30, 1});
        learn(memory, next, &DEFAULTS);
        assert_same_language(memory, gold, next->model->grammar);
        assert_true(next->model->grammar->totals.rules <= gold->totals.rules + 2);
    }
}

TEST(the_number_of_threads_does_not_matter)
{
    revision *next = revision_new(memory);
    add_sample(next, known(memory, "select"), (sample_plan){80, 1, 20, 1});
    const model *draft = model_draft(memory, next->model, NULL, false);
    model *one = model_copy(memory, draft), *many = model_copy(memory, draft);
    search_improve(memory, one, &(gs_learn_options){.threads = 1});
    search_improve(memory, many, &(gs_learn_options){.threads = 3});
    assert_consistent(memory, one);
    assert_int_equal(one->grammar->rules.count, many->grammar->rules.count);
    for (sentence_id id = 0; id < one->sentences.count; id++) {
        assert_true(derivations_equal(one->sentences.at[id].tree, many->sentences.at[id].tree));
        assert_int_equal(one->sentences.at[id].origin, draft->sentences.at[id].origin);
    }
}

TEST(an_explained_batch_changes_no_rule)
{
    const grammar *gold = known(memory, "egrids-b");
    revision *next = revision_new(memory);
    add_sample(next, gold, (sample_plan){200, 1, 30, 1});
    learn(memory, next, &DEFAULTS);
    size_t rules = next->model->grammar->rules.count;
    add_sample(next, gold, (sample_plan){200, 1, 30, 2});
    assert_int_equal(learn(memory, next, &DEFAULTS), 0);
    assert_int_equal(next->model->grammar->rules.count, rules);
}

TEST(later_batches_overturn_a_generalisation)
{
    const char *verbs = "V -> 'eats' | 'likes' | 'wants'\nF -> 'rice' | 'soup' | 'bread'\n";
    const grammar *loose = grammar_of_text(
        memory, region_format(memory, "S -> N V F\nN -> 'Ann' | 'Bo' | 'Cy' | 'it'\n%s", verbs));
    const grammar *strict = grammar_of_text(
        memory,
        region_format(memory, "S -> N V F | 'it' 'eats' 'rice'\nN -> 'Ann' | 'Bo' | 'Cy'\n%s",
                      verbs));
    revision *next = revision_new(memory);
    add_lines(next, "it eats rice\n");
    const grammar *people = grammar_of_text(
        memory, region_format(memory, "S -> N V F\nN -> 'Ann' | 'Bo' | 'Cy'\n%s", verbs));
    add_sample(next, people, (sample_plan){40, 1, 3, 1});
    learn(memory, next, &DEFAULTS);
    assert_same_language(memory, loose, next->model->grammar);
    add_sample(next, strict, (sample_plan){300, 1, 3, 2});
    learn(memory, next, &DEFAULTS);
    assert_same_language(memory, strict, next->model->grammar);
}

TEST(written_rules_stay_and_are_extended)
{
    const grammar *written = grammar_of_text(
        memory, "S -> NP V NP | 'never' 'used'\nNP -> 'the' N\nN -> 'cat' | 'dog'\nV -> 'saw'\n");
    const grammar *gold = grammar_of_text(
        memory, "S -> NP V NP\nNP -> 'the' N\nN -> 'cat' | 'dog' | 'old' N\nV -> 'saw' | 'fed'\n");
    revision *next = revision_new(memory);
    const grammar *g = next->model->grammar;
    transfer t = transfer_begin(memory, written, next->model->grammar);
    transfer_priors(&t);
    constraints_add(&next->constraints, memory,
                    (correction){1, CORRECTION_IMPORT, ID_NONE, .other = ID_NONE});
    revision_settle(next);
    for (uint64_t seed = 0; seed < 3; seed++) {
        add_sample(next, gold, (sample_plan){60, 1, 30, seed});
        learn(memory, next, &DEFAULTS);
        for (rule_id id = 0; id < written->rules.count; id++)
            assert_near(g->rules.at[t.rules[id]].prior, written->rules.at[id].prior, 1e-12);
    }
    assert_int_equal(g->totals.rules, written->totals.rules + 2);
    assert_near(share_derived(memory, gold, g, (sample_plan){100, 1, 30, 9}), 1, 0);
}

static void add_log(region *memory, revision *next, int first, int count)
{
    for (int i = first; i < first + count; i++)
        add_lines(next,
                  i % 2 ? region_format(memory, "job j%d ended on node 7 after %d ms", i, i % 50)
                        : region_format(memory, "user u%d came from h%d", i, i));
}

static symbol_id class_of(const revision *next, const char *word)
{
    const grammar *g = next->model->grammar;
    symbol_id id = grammar_find_word(g, word, strlen(word));
    assert_int_equal(g->symbols.at[id].counts.mentions, 1);
    for_each (r, &g->rules)
        if (rule_is_live(r) && rule_is_lexical(r) && r->body[0] == id)
            return r->head;
    fail_msg("%s is in no class", word);
    return ID_NONE;
}

static void refuse_to_load(void *source)
{
    (void)source;
    fail_msg("the whole corpus was loaded");
}

TEST(a_large_log_takes_new_values_and_templates_without_a_pass)
{
    const gs_learn_options hasty = {.effort = 0.1};
    revision *next = revision_new(memory);
    add_log(memory, next, 0, 24000);
    learn_by(memory, next, &hasty, search_alone);
    assert_int_not_equal(class_of(next, "u0"), class_of(next, "h0"));
    assert_true(is_open(next->model->grammar, class_of(next, "j1")));

    next->stored.load_all = refuse_to_load;
    add_log(memory, next, 24000, 10);
    assert_int_equal(learn_by(memory, next, &hasty, search_alone), 0);
    assert_int_equal(class_of(next, "j24001"), class_of(next, "j1"));
    assert_int_equal(class_of(next, "h24000"), class_of(next, "h0"));

    for (int i = 0; i < 30; i++)
        add_lines(next, region_format(memory, "disk d%d is nearly full", i));
    assert_int_equal(learn_by(memory, next, &hasty, search_alone), 1);
    assert_int_equal(class_of(next, "d0"), class_of(next, "d29"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hard_shapes_are_found_in_few_rules),
        cmocka_unit_test(the_number_of_threads_does_not_matter),
        cmocka_unit_test(an_explained_batch_changes_no_rule),
        cmocka_unit_test(later_batches_overturn_a_generalisation),
        cmocka_unit_test(written_rules_stay_and_are_extended),
        cmocka_unit_test(a_large_log_takes_new_values_and_templates_without_a_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
