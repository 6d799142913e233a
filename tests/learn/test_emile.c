#include "base/table.h"
#include "formats/import.h"
#include "learn/emile/emile.h"
#include "learn/emile/notes.h"
#include "support/check.h"
#include "support/models.h"
#include "support/samples.h"

static const emile_settings SETTINGS[] = {{{70, 70}, 91, {32, 8}, false},
                                          {{50, 50}, 70, {3, 2}, false},
                                          {{30, 60}, 50, {4, 3}, false},
                                          {{100, 100}, 100, {2, 8}, false}};

static revision *random_corpus(region *memory, uint64_t seed)
{
    revision *next = revision_new(memory);
    add_random_sentences(next, 6, (sample_plan){80, 1, 5, seed});
    return next;
}

/* By context's hash, the number of short expressions, from every way to cut every sentence. */
static table *every_context(region *memory, const model *m, const unsigned *longest)
{
    table *degrees = table_new(memory);
    for (sentence_id id = 0; id < m->sentences.count; id++) {
        uint32_t length = m->sentences.at[id].length;
        for (uint32_t start = 0; start < length; start++)
            for (uint32_t end = start + 1; end <= length; end++)
                if (end - start <= longest[EXPRESSION] &&
                    length - (end - start) <= longest[CONTEXT])
                    ++*table_at(degrees, place_hash(m, (place){id, start, end}, CONTEXT));
    }
    return degrees;
}

TEST(the_matrix_holds_exactly_the_contexts_that_can_cluster)
{
    for (uint64_t seed = 0; seed < 40; seed++) {
        const model *m = random_corpus(memory, seed)->model;
        const unsigned *longest = SETTINGS[seed % COUNT_OF(SETTINGS)].longest;
        const matrix *pairs = matrix_of(memory, m, longest, CLUSTERABLE);
        table *degrees = every_context(memory, m, longest);
        for (uint32_t id = 0; id < pairs->lines[CONTEXT].count; id++) {
            const line *column = &pairs->lines[CONTEXT].at[id];
            uint64_t hash = place_hash(m, column->witness, CONTEXT);
            assert_int_equal(column->degree, table_get(degrees, hash, 0));
            table_remove(degrees, hash);
            for (uint32_t i = 0; i < column->degree; i++) {
                const line *expression = &pairs->lines[EXPRESSION].at[column->crossings[i]];
                place where = pairs->places.at[pairs->first_place[id] + i];
                assert_int_equal(place_hash(m, where, CONTEXT), hash);
                assert_int_equal(place_hash(m, where, EXPRESSION),
                                 place_hash(m, expression->witness, EXPRESSION));
                assert_int_not_equal(line_find(expression, id), ID_NONE);
            }
        }
        size_t cursor = 0;
        for (const table_entry *left; (left = table_next(degrees, &cursor));)
            assert_int_equal(left->value, 1);
    }
}

static bool meets_supports(const clustering *found, const block *b)
{
    size_t seen = 0;
    for (side which = 0; which < SIDES; which++) {
        const id_list *others = &b->members[opposite(which)];
        seen = 0;
        for_each (id, &b->members[which]) {
            size_t hits = 0;
            for_each (other, others)
                hits += line_find(&found->pairs->lines[which].at[*id], *other) != ID_NONE;
            if (100 * hits < found->settings.support[which] * others->count)
                return false;
            seen += hits;
        }
    }
    return 100 * seen >=
           found->settings.total_support * b->members[CONTEXT].count * b->members[EXPRESSION].count;
}

static bool holds(const block *b, side which, uint32_t wanted)
{
    for_each (id, &b->members[which])
        if (*id == wanted)
            return true;
    return false;
}

static void assert_maximal(clustering *found, block *b)
{
    for (side which = 0; which < SIDES; which++)
        for (uint32_t id = 0; id < found->pairs->lines[which].count; id++)
            if (!holds(b, which, id)) {
                vec_push(found->memory, &b->members[which], id);
                assert_false(meets_supports(found, b));
                b->members[which].count--;
            }
}

static bool is_covered(const clustering *found, uint32_t context, uint32_t expression)
{
    for_each (b, &found->blocks)
        if (holds(b, CONTEXT, context) && holds(b, EXPRESSION, expression))
            return true;
    return false;
}

static clustering *clustered(region *memory, revision *next, emile_settings settings)
{
    const matrix *pairs = matrix_of(memory, next->model, settings.longest, CLUSTERABLE);
    clustering *found = clustering_new(memory, pairs, settings);
    notes_read_blocks(&next->notes, found);
    cluster_in_two_dimensions(found);
    notes_write(memory, found, &next->notes);
    for_each (b, &found->blocks) {
        assert_true(meets_supports(found, b));
        if (b->id != SENTENCE_BLOCK)
            assert_maximal(found, b);
    }
    for (uint32_t id = 0; id < pairs->lines[CONTEXT].count; id++)
        for (uint32_t i = 0; i < pairs->lines[CONTEXT].at[id].degree; i++)
            assert_true(is_covered(found, id, pairs->lines[CONTEXT].at[id].crossings[i]));
    return found;
}

/* The earlier block's members are the first of the later one's. */
static void assert_grown(const clustering *before, const block *small, const clustering *after,
                         const block *large)
{
    for (side which = 0; which < SIDES; which++) {
        assert_true(small->members[which].count <= large->members[which].count);
        for (size_t i = 0; i < small->members[which].count; i++) {
            place then = before->pairs->lines[which].at[small->members[which].at[i]].witness;
            place now = after->pairs->lines[which].at[large->members[which].at[i]].witness;
            assert_int_equal(place_hash(before->pairs->corpus, then, which),
                             place_hash(after->pairs->corpus, now, which));
        }
    }
}

TEST(blocks_are_supported_maximal_and_complete_and_grow_with_a_batch)
{
    size_t survivors = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
        revision *next = random_corpus(memory, seed);
        emile_settings settings = SETTINGS[seed % COUNT_OF(SETTINGS)];
        const clustering *before = clustered(memory, next, settings);
        add_random_sentences(next, 7, (sample_plan){30, 1, 5, seed + 100});
        const clustering *after = clustered(memory, next, settings);
        for_each (small, &before->blocks)
            for_each (large, &after->blocks)
                if (small->id == large->id && small->id != SENTENCE_BLOCK) {
                    assert_grown(before, small, after, large);
                    survivors++;
                }
    }
    assert_true(survivors > 200);
}

TEST(every_sentence_is_derived_whatever_the_settings)
{
    for (uint64_t seed = 0; seed < 60; seed++) {
        revision *next = revision_new(memory);
        emile_settings chosen = SETTINGS[seed % COUNT_OF(SETTINGS)];
        gs_learn_options options = {.emile = {chosen.support[CONTEXT], chosen.support[EXPRESSION],
                                              chosen.total_support, chosen.longest[CONTEXT],
                                              chosen.longest[EXPRESSION], seed % 5 == 0}};
        for (uint64_t round = 0; round < 3; round++) {
            add_random_sentences(next, 2 + seed % 7,
                                 (sample_plan){1 + seed, 1, 9, 3 * seed + round});
            emile_learn(region_child(memory), next, &options);
            assert_consistent(memory, next->model);
            revision_settle(next);
        }
    }
}

TEST(the_students_sample_gets_a_small_recursive_grammar)
{
    const grammar *gold = grammar_of_file(memory, "tests/grammars/emile-students.cfg");
    revision *next = revision_new(memory);
    add_distinct_sample(next, gold, (sample_plan){2000, 1, 20, 1});
    emile_learn(region_child(memory), next, &(gs_learn_options){0});
    const grammar *found = next->model->grammar;
    assert_true(found->totals.rules <= 300);
    assert_true(share_derived(memory, gold, found, (sample_plan){300, 1, 30, 2}) >= 0.9);
    assert_true(share_derived(memory, found, gold, (sample_plan){300, 1, 30, 3}) >= 0.9);
    assert_true(share_derived(memory, gold, found, (sample_plan){20, 21, 40, 4}) >= 0.9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_matrix_holds_exactly_the_contexts_that_can_cluster),
        cmocka_unit_test(blocks_are_supported_maximal_and_complete_and_grow_with_a_batch),
        cmocka_unit_test(every_sentence_is_derived_whatever_the_settings),
        cmocka_unit_test(the_students_sample_gets_a_small_recursive_grammar),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
