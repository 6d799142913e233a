/* Types keep their ids and names, and a method its notes, through merges, reverts and imports. */
#include "api/settings.h"
#include "api/written.h"
#include "formats/import.h"
#include "store/commit.h"
#include "store/transaction.h"
#include "support/check.h"
#include "support/faults.h"
#include "support/stores.h"

typedef struct {
    gs_store *store;
    const char *text;               /* a grammar to import */
    void (*method)(revision *next); /* or a change to make */
} change;

static bool commit_change(region *scratch, void *context)
{
    const change *c = context;
    working_set *set = working_set_open(c->store, scratch);
    set->next->stored.load_all(set->next->stored.source);
    c->method(set->next);
    store_commit(set, &(version_facts){"learn", .learner = method_named(scratch, NULL)});
    return true;
}

static void make_change(region *scratch, void *context)
{
    const change *c = context;
    token_settings tokens = settings_for_input(c->store, scratch, &(gs_input){.tokens = "spaces"});
    if (c->text)
        commit_written_grammar(c->store, scratch, grammar_of_text(scratch, c->text), &tokens, NULL);
    else
        store_write(c->store, scratch, commit_change, context);
}

static void apply(change c)
{
    assert_ok(region_try(store_region(c.store), make_change, &c, &error));
}

static gs_store *imported(region *memory, const char *text)
{
    gs_store *store = open_store(memory, temporary_path(memory, "store.db"));
    apply((change){store, .text = text});
    return store;
}

static const char *types_of(region *memory, gs_store *store)
{
    return query_store(memory, store, NULL,
                       "SELECT group_concat(type || coalesce('=' || name, ''), ' ') FROM types");
}

static const char PETS[] = "S -> T4 | Pet\nT4 -> 'owl'\nPet -> 'cat'";

static symbol_id type_with_id(const grammar *g, uint32_t stored)
{
    symbol_id id = 0;
    while (is_word(g, id) || g->symbols.at[id].origin != stored)
        id++;
    return id;
}

/* T5, Pet, goes into T4, by way of a type that is never stored. */
static void merge_pets(revision *next)
{
    grammar *g = next->model->grammar;
    symbol_id kept = type_with_id(g, 4), gone = type_with_id(g, 5), passing = grammar_new_type(g);
    for (rule_id id = 0; id < g->rules.count; id++)
        if (g->rules.at[id].head == gone || g->rules.at[id].body[0] == gone)
            grammar_count(g, id, 0, -g->rules.at[id].prior);
    vec_push(g->memory, &next->lineage, (lineage_event){LINEAGE_MERGE, passing, gone});
    vec_push(g->memory, &next->lineage, (lineage_event){LINEAGE_MERGE, kept, passing});
}

TEST(a_name_follows_a_merge_and_comes_back_with_its_type)
{
    gs_store *store = imported(memory, PETS);
    assert_string_equal(types_of(memory, store), "S T4 T5=Pet|\n");
    apply((change){store, .method = merge_pets});
    assert_string_equal(types_of(memory, store), "S T4=Pet|\n");
    assert_string_equal(query_store(memory, store, NULL, "SELECT * FROM lineage WHERE version = 2"),
                        "2|merge|T4|T5|\n");
    assert_ok(gs_revert(store, "1", false, NULL, &error));
    assert_string_equal(types_of(memory, store), "S T4 T5=Pet|\n");
    assert_ok(gs_revert(store, "2", false, NULL, &error));
    assert_string_equal(types_of(memory, store), "S T4=Pet|\n");
}

TEST(the_heir_of_a_merge_keeps_its_own_name)
{
    gs_store *store = imported(memory, PETS);
    assert_ok(gs_name(store, "T4", "Bird", &error));
    apply((change){store, .method = merge_pets});
    assert_string_equal(types_of(memory, store), "S T4=Bird|\n");
    assert_ok(gs_name(store, "Bird", "Pet", &error));
    assert_ok(gs_revert(store, "1", false, NULL, &error));
    assert_string_equal(types_of(memory, store), "S T4=Pet T5|\n");
}

TEST(names_are_checked)
{
    gs_store *store = imported(memory, PETS);
    const char *const refused[] = {"Pet", "T9", "T007", "S", "PARTIAL", "two words", "a(b", "\xff"};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_int_equal(gs_name(store, "T4", refused[i], NULL), GS_USAGE);
    assert_ok(gs_name(store, "S", "NP-SBJ", &error));
    assert_int_equal(gs_name(store, "T6", "Absent", NULL), GS_NOT_FOUND);
    assert_ok(gs_name(store, "T4", "Vögel", &error));
    assert_ok(gs_name(store, "Pet", "", &error));
    assert_string_equal(types_of(memory, store), "S=NP-SBJ T4=Vögel T5|\n");
    assert_string_equal(query_store(memory, store, NULL, "SELECT count(*) FROM versions"), "1|\n");
}

TEST(no_id_is_used_twice_even_after_pruning)
{
    gs_store *store = imported(memory, PETS);
    apply((change){store, .text = "S -> 'nothing'"});
    assert_ok(gs_prune(store, "2", &error));
    apply((change){store, .text = "S -> Pet Toy\nToy -> 'ball'\nPet -> 'dog'"});
    assert_string_equal(types_of(memory, store), "S T5=Pet T6=Toy|\n");
}

TEST(an_import_keeps_stored_sentences_in_the_language)
{
    gs_store *store = open_store(memory, temporary_path(memory, "store.db"));
    assert_ok(learn_text(store, "cat\ncat\nno pet\n", NULL, &error));
    apply((change){store, .text = PETS});
    assert_string_equal(
        query_store(memory, store, NULL, "SELECT head, body, frequency FROM rules ORDER BY 1, 2"),
        "S|T4|0|\nS|T5|2|\nS|no pet|1|\nT4|owl|0|\nT5|cat|2|\n");
}

static void drop_priors(revision *next)
{
    grammar *g = next->model->grammar;
    for (rule_id id = 0; id < g->rules.count; id++)
        grammar_count(g, id, 0, -g->rules.at[id].prior);
}

TEST(rounding_leaves_no_prior_behind)
{
    gs_store *store = imported(memory, "S -> 'a' [0.1] | 'b' [0.2] | 'c' [0.3] | 'd' [0.4]");
    assert_ok(learn_text(store, "a\n", NULL, &error));
    apply((change){store, .method = drop_priors});
    assert_string_equal(query_store(memory, store, NULL, "SELECT prior FROM type WHERE id = 0"),
                        "0.0|\n");
}

static void note_both(revision *next)
{
    grammar *g = next->model->grammar;
    vec_push(g->memory, &next->notes.types, type_with_id(g, 5));
    vec_push(g->memory, &next->notes.types, ID_NONE);
    vec_push(g->memory, &next->notes.numbers, UINT32_MAX);
}

static void expect_two_and_rewrite(revision *next)
{
    assert_int_equal(next->notes.types.count, 4);
    assert_int_equal(next->notes.types.at[2], type_with_id(next->model->grammar, 5));
    assert_int_equal(next->notes.types.at[3], ID_NONE);
    assert_int_equal(next->notes.numbers.at[1], UINT32_MAX);
    next->notes.numbers.at[0] = 7;
    merge_pets(next);
}

static void expect_rewritten(revision *next)
{
    assert_int_equal(next->notes.numbers.count, 2);
    assert_int_equal(next->notes.numbers.at[0], 7);
    assert_int_equal(next->notes.types.at[0], ID_NONE);
}

TEST(notes_are_appended_rewritten_and_restored)
{
    gs_store *store = imported(memory, PETS);
    apply((change){store, .method = note_both});
    apply((change){store, .method = note_both});
    assert_string_equal(query_store(memory, store, NULL, "SELECT length(types) FROM note"),
                        "2|\n2|\n");
    apply((change){store, .method = expect_two_and_rewrite});
    apply((change){store, .method = expect_rewritten});
    assert_ok(gs_revert(store, "3", false, NULL, &error));
    apply((change){store, .method = expect_two_and_rewrite});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_follows_a_merge_and_comes_back_with_its_type),
        cmocka_unit_test(the_heir_of_a_merge_keeps_its_own_name),
        cmocka_unit_test(names_are_checked),
        cmocka_unit_test(no_id_is_used_twice_even_after_pruning),
        cmocka_unit_test(an_import_keeps_stored_sentences_in_the_language),
        cmocka_unit_test(rounding_leaves_no_prior_behind),
        cmocka_unit_test(notes_are_appended_rewritten_and_restored),
    };
    return cmocka_run_group_tests(tests, faults_install, NULL);
}
