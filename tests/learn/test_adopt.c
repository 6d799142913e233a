#include "grammar/edit.h"
#include "support/check.h"
#include "support/models.h"

/* Adopts a fresh draft with a class for each line of `classes`, and returns their types. */
static id_list adopt_classes(region *memory, revision *next, const char *classes)
{
    model *draft = model_draft(memory, next->model, NULL, false);
    grammar *g = draft->grammar;
    for (sentence_id id = 0; id < draft->sentences.count; id++)
        model_derive_flat(draft, id);
    id_list types = {0};
    for (; *classes; classes += strcspn(classes, "\n") + 1) {
        vec_push(memory, &types, grammar_new_type(g));
        id_list words = words_of(memory, g, classes);
        for_each (word, &words)
            edit_fold(g, grammar_rule(g, vec_last(&types), word, 1));
    }
    model_refresh(draft);
    const symbol_id *adopted = revision_adopt(next, draft);
    assert_consistent(memory, next->model);
    for_each (type, &types)
        *type = adopted[*type];
    return types;
}

static void assert_only_event(const revision *next, lineage_event expected)
{
    assert_int_equal(next->lineage.count, 1);
    assert_memory_equal(next->lineage.at, &expected, sizeof expected);
}

TEST(types_keep_their_ids_through_a_fresh_search_a_split_and_a_merge)
{
    revision *next = revision_new(memory);
    add_lines(next, "cats run\ndogs run\nowls run\ncats sleep\ndogs sleep");
    id_list first = adopt_classes(memory, next, "cats dogs owls\nrun sleep\n");
    symbol_id nouns = first.at[0], verbs = first.at[1];
    assert_int_equal(next->lineage.count, 0);

    revision_settle(next);
    id_list again = adopt_classes(memory, next, "run sleep\ncats dogs owls\n");
    assert_int_equal(again.at[0], verbs);
    assert_int_equal(again.at[1], nouns);
    assert_int_equal(next->lineage.count, 0);

    revision_settle(next);
    id_list split = adopt_classes(memory, next, "owls\ncats dogs\nrun sleep\n");
    assert_int_equal(split.at[1], nouns);
    assert_only_event(next, (lineage_event){LINEAGE_SPLIT, split.at[0], nouns});

    revision_settle(next);
    id_list merged = adopt_classes(memory, next, "cats dogs owls\nrun sleep\n");
    assert_int_equal(merged.at[0], nouns);
    assert_only_event(next, (lineage_event){LINEAGE_MERGE, nouns, split.at[0]});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(types_keep_their_ids_through_a_fresh_search_a_split_and_a_merge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
