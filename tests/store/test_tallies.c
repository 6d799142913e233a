/* Commits random changes, and compares the views with a plain recount after each. */
#include <inttypes.h>

#include "base/random.h"
#include "store/codec.h"
#include "store/commit.h"
#include "store/sql.h"
#include "store/tallies/members.h"
#include "store/tallies/tallies.h"
#include "store/transaction.h"
#include "support/check.h"
#include "support/faults.h"
#include "support/stores.h"

/* Words that need escapes in JSON, have several bytes a letter, or make a phrase long. */
static const char *const WORDS[] = {"a",   "b",    "\"", "\\u0041",
                                    "é犬", "\x1b", "T1", "a-rather-long-word"};
enum { TYPES = 4 };

typedef struct {
    gs_store *store;
    random_source random;
    unsigned pair_length;
    uint32_t vocabulary, longest, arrivals; /* of each batch */
    uint32_t rederived_in_100;              /* of the stored sentences, in each commit */
    uint32_t dropped_in_100;
    /* The commit under way. */
    model *model;
    symbol_id types[TYPES];
    id_list tree;
} trial;

static gs_store *temporary_store(region *memory)
{
    return open_store(memory, temporary_path(memory, "store.db"));
}

/* Cuts the words into parts, each left bare or derived from a type in turn. */
static void derive(trial *t, symbol_id head, const symbol_id *words, uint32_t length)
{
    region *memory = t->model->memory;
    size_t place = t->tree.count;
    vec_push(memory, &t->tree, ID_NONE);
    id_list body = {0};
    for (uint32_t start = 0, part; start < length; start += part) {
        part = 1 + random_below(&t->random, length - start);
        symbol_id type = t->types[random_below(&t->random, TYPES)];
        if (random_below(&t->random, 3) == 0 || (part == length && type == head)) {
            vec_append(memory, &body, words + start, part);
        } else {
            vec_push(memory, &body, type);
            derive(t, type, words + start, part);
        }
    }
    t->tree.at[place] = grammar_rule(t->model->grammar, head, body.at, (uint32_t)body.count);
}

static void derive_sentence(trial *t, sentence_id id)
{
    const sentence *s = &t->model->sentences.at[id];
    t->tree.count = 0;
    derive(t, START_SYMBOL, s->words, s->length);
    model_derive(t->model, id, derivation_of(&t->tree));
}

static void add_arrival(trial *t, working_set *set, region *scratch)
{
    id_list words = {0};
    for (uint32_t left = 1 + random_below(&t->random, t->longest); left; left--) {
        const char *word = WORDS[random_below(&t->random, t->vocabulary)];
        vec_push(scratch, &words, grammar_word(t->model->grammar, word, strlen(word)));
    }
    sentence_id id = working_set_add(set, words.at, (uint32_t)words.count);
    if (!t->model->sentences.at[id].tree.length)
        derive_sentence(t, id);
}

static void disturb_stored(trial *t, working_set *set)
{
    set->next->stored.load_all(set->next->stored.source);
    for (sentence_id id = 0; id < t->model->sentences.count; id++) {
        const sentence *s = &t->model->sentences.at[id];
        if (s->count && random_below(&t->random, 100) < t->dropped_in_100)
            model_add_sentence(t->model, s->words, s->length, -1);
        if (s->count && random_below(&t->random, 100) < t->rederived_in_100)
            derive_sentence(t, id);
    }
}

static bool commit_at_random(region *scratch, void *context)
{
    trial *t = context;
    working_set *set = working_set_open(t->store, scratch);
    if (!set->before.version)
        store_keep_settings(t->store, scratch, &(token_settings){.tokens = "spaces"},
                            t->pair_length);
    t->model = set->next->model;
    t->tree = (id_list){0};
    for (uint32_t id = 0; id < TYPES; id++)
        t->types[id] = working_set_type(set, id);
    if (t->rederived_in_100 || t->dropped_in_100)
        disturb_stored(t, set);
    for (uint32_t i = 0; i < t->arrivals; i++)
        add_arrival(t, set, scratch);
    store_commit(set, &(version_facts){.action = "learn", .learner = method_named(scratch, NULL)});
    return true;
}

/* ---- The plain recount ---- */

typedef struct {
    gs_store *store;
    region *memory;
    const model *model;
    sql_query *add;
} recount;

static const char *text_of(const recount *r, const sentence *s, uint32_t start, uint32_t end)
{
    text_buffer text = {0};
    spell_words(r->memory, r->model->grammar, s->words + start, end - start, &text);
    return region_copy(r->memory, text.at, text.count);
}

static void expect(const recount *r, const char *view, const char *first, const char *second,
                   const sentence *s, uint32_t words)
{
    sql_run(r->add, sql_text(view), sql_text(first), sql_text(second), sql_int(s->count),
            sql_int(words));
}

static void expect_rows_of(const recount *r, const sentence *s, bool with_pairs)
{
    const grammar *g = r->model->grammar;
    node_list nodes = {0};
    derivation_nodes(g, s->tree, r->memory, &nodes);
    for_each (node, &nodes) {
        uint32_t type = g->symbols.at[g->rules.at[node->rule].head].origin;
        expect(r, "members", type ? region_format(r->memory, "T%" PRIu32, type) : "S",
               text_of(r, s, node->start, node->end), s, 0);
    }
    for (uint32_t i = 1; i < s->length; i++)
        expect(r, "word_bigrams", text_of(r, s, i - 1, i), text_of(r, s, i, i + 1), s, 0);
    for (uint32_t start = 0; with_pairs && start < s->length; start++)
        for (uint32_t end = start + 1; end <= s->length; end++)
            expect(r, "all_pairs",
                   region_format(r->memory, "%s%s(.)%s%s", text_of(r, s, 0, start),
                                 start ? " " : "", end < s->length ? " " : "",
                                 text_of(r, s, end, s->length)),
                   text_of(r, s, start, end), s, end - start);
}

static int64_t scalar(const recount *r, const char *query)
{
    return sql_scalar(sql_prepare_text(r->store, r->memory, query), -1);
}

/* Whole, and looked up by either column, which takes other paths through the view. */
static void assert_view(const recount *r, const char *view, const char *first, const char *second)
{
    const char *plain = region_format(
        r->memory, "SELECT a, b, sum(n) AS n FROM plain WHERE view = '%s' GROUP BY a, b", view);
    const char *stored =
        region_format(r->memory, "SELECT %s, %s, frequency FROM %s", first, second, view);
    assert_int_equal(scalar(r, region_format(r->memory, "SELECT count(*) FROM (%s)", stored)),
                     scalar(r, region_format(r->memory, "SELECT count(*) FROM (%s)", plain)));
    assert_int_equal(
        scalar(r, region_format(r->memory, "SELECT count(*) FROM (%s EXCEPT %s)", plain, stored)),
        0);
    for (int column = 0; column < 2; column++) {
        sql_query *found =
            sql_prepare_text(r->store, r->memory,
                             region_format(r->memory, "SELECT sum(frequency) FROM %s WHERE %s = ?",
                                           view, column ? second : first));
        sql_query *keys = sql_prepare_text(
            r->store, r->memory,
            region_format(r->memory,
                          "SELECT %c, sum(n) FROM (%s) GROUP BY 1 ORDER BY 2 %% 7 LIMIT 8",
                          "ab"[column], plain));
        while (sql_next(keys))
            assert_int_equal(sql_scalar(sql_bind(found, sql_text(sql_get_text(keys, 0))), -1),
                             sql_get_int(keys, 1));
    }
}

static void assert_pairs(const recount *r, unsigned longest)
{
    sql_run(sql_prepare_text(r->store, r->memory,
                             "WITH short AS (SELECT * FROM plain"
                             "               WHERE view = 'all_pairs' AND words <= ?)"
                             " INSERT INTO plain SELECT 'pairs', a, b, n, words FROM short"
                             " WHERE a IN (SELECT a FROM short GROUP BY a HAVING count(*) > 1)"),
            sql_int(longest));
    assert_view(r, "all_pairs", "context", "expression");
    assert_view(r, "pairs", "context", "expression");
}

static bool uses_rule(const sentence *s, rule_id id)
{
    for (uint32_t i = 0; i < s->tree.length; i++)
        if (s->tree.rules[i] == id)
            return true;
    return false;
}

static void assert_users(const recount *r, rule_id id)
{
    uint32_t stored = r->model->grammar->rules.at[id].origin;
    id_list all = {0}, few = {0};
    tallies_users(r->store, r->memory, stored, SIZE_MAX, &all);
    tallies_users(r->store, r->memory, stored, 2, &few);
    table *listed = table_new(r->memory);
    for_each (user, &all)
        ++*table_at(listed, *user);
    for_each (s, &r->model->sentences) {
        int64_t times = table_get(listed, s->origin, 0);
        if (uses_rule(s, id) || !rule_is_lexical(&r->model->grammar->rules.at[id]))
            assert_int_equal(times, uses_rule(s, id));
    }
    assert_int_equal(all.count, table_count(listed));
    assert_int_equal(few.count, MIN(all.count, 2));
    assert_memory_equal(few.at, all.at, few.count * sizeof *few.at);
}

/* The search by ceilings, against sorting the whole view. */
static void assert_commonest(const recount *r, uint32_t type, size_t limit)
{
    counted_texts found = members_commonest(r->store, r->memory, type, false, limit);
    sql_query *row = sql_prepare_text(r->store, r->memory,
                                      "SELECT expression, frequency FROM members WHERE type = "
                                      "(SELECT symbol FROM type WHERE id = ?1) "
                                      "ORDER BY frequency DESC, expression LIMIT ?2");
    sql_bind(row, sql_int(type), sql_int((int64_t)limit));
    for_each (member, &found) {
        assert_true(sql_next(row));
        assert_string_equal(member->text, sql_get_text(row, 0));
        assert_int_equal(member->frequency, sql_get_int(row, 1));
    }
    assert_false(sql_next(row));
}

static void assert_recounted(region *memory, const trial *t, bool with_pairs)
{
    region *reading = region_child(memory);
    store_begin_reading(t->store, reading);
    recount r = {.store = t->store, .memory = region_child(reading)};
    r.model = store_load_model(t->store, r.memory, store_version(t->store, r.memory, NULL));
    sql_script(t->store, r.memory, "CREATE TEMP TABLE plain (view, a, b, n, words)");
    r.add = sql_prepare_text(t->store, r.memory, "INSERT INTO plain VALUES (?, ?, ?, ?, ?)");
    for_each (s, &r.model->sentences)
        expect_rows_of(&r, s, with_pairs);
    assert_view(&r, "members", "type", "expression");
    assert_view(&r, "word_bigrams", "left_word", "right_word");
    if (with_pairs)
        assert_pairs(&r, t->pair_length ? t->pair_length : 3);
    for (uint32_t type = 0; type < TYPES; type++)
        assert_commonest(&r, type, 1 + 7 * type * type);
    size_t rules = r.model->grammar->rules.count;
    for (size_t id = 0; id < rules; id += 1 + rules / 100)
        assert_users(&r, (rule_id)id);
    region_close(reading);
}

static int64_t count_rows(region *memory, const trial *t, const char *rows)
{
    const char *query = region_format(memory, "SELECT count(*) FROM %s", rows);
    return strtoll(query_store(memory, t->store, NULL, query), NULL, 10);
}

static void commit_times(region *memory, trial *t, int commits)
{
    for (int i = 0; i < commits; i++)
        store_write(t->store, memory, commit_at_random, t);
}

TEST(views_equal_a_recount_after_each_commit)
{
    for (uint64_t seed = 0; seed < 12; seed++) {
        region *own = region_child(memory);
        trial t = {.store = temporary_store(own),
                   .random = random_seeded(seed, 0),
                   .pair_length = seed % 6,
                   .vocabulary = seed % 2 ? 2 : COUNT_OF(WORDS),
                   .longest = seed % 3 ? 11 : 4,
                   .arrivals = 12};
        for (int version = 0; version < 5; version++) {
            t.rederived_in_100 = 40 * random_below(&t.random, 3);
            t.dropped_in_100 = 30 * random_below(&t.random, 2);
            commit_times(own, &t, 1);
            assert_recounted(own, &t, true);
        }
        assert_true(count_rows(own, &t, "pairs") > 0);
        region_close(own);
    }
}

TEST(small_runs_merge_without_changing_a_count)
{
    trial t = {.store = temporary_store(memory),
               .vocabulary = COUNT_OF(WORDS),
               .longest = 7,
               .arrivals = 1,
               .rederived_in_100 = 2,
               .dropped_in_100 = 2};
    for (int round = 0; round < 3; round++) {
        commit_times(memory, &t, 40);
        assert_true(count_rows(memory, &t, "run") <= 30);
        assert_recounted(memory, &t, true);
    }
}

TEST(a_large_commit_is_cut_into_runs)
{
    trial t = {.store = temporary_store(memory), .vocabulary = 2, .longest = 600, .arrivals = 950};
    commit_times(memory, &t, 1);
    assert_int_equal(count_rows(memory, &t, "run"), 2);
    assert_recounted(memory, &t, false);
}

TEST(deriving_everything_anew_leaves_no_old_counts)
{
    trial t = {.store = temporary_store(memory),
               .vocabulary = 4,
               .longest = 9,
               .arrivals = 20,
               .rederived_in_100 = 100};
    commit_times(memory, &t, 3);
    assert_int_equal(count_rows(memory, &t, "run"), 1);
    assert_int_equal(count_rows(memory, &t, "word_member WHERE instr(hex(counts), 'D')"), 0);
}

TEST(sorting_is_by_key_and_stable)
{
    random_source random = random_seeded(1, 0);
    for (int round = 0; round < 50; round++) {
        uint64_t mask = random_bits(&random) & random_bits(&random) >> round;
        entry_list entries = {0};
        uint64_t sum = 0;
        for (int64_t i = 0; i < 20 * round; i++) {
            vec_push(memory, &entries, (table_entry){random_bits(&random) & mask, i});
            sum += mix_bits(vec_last(&entries).key + (uint64_t)i);
        }
        sort_entries(memory, &entries);
        for_each (entry, &entries) {
            sum -= mix_bits(entry->key + (uint64_t)entry->value);
            assert_true(entry == entries.at || entry[-1].key < entry->key ||
                        (entry[-1].key == entry->key && entry[-1].value < entry->value));
        }
        assert_int_equal(sum, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(views_equal_a_recount_after_each_commit),
        cmocka_unit_test(small_runs_merge_without_changing_a_count),
        cmocka_unit_test(a_large_commit_is_cut_into_runs),
        cmocka_unit_test(deriving_everything_anew_leaves_no_old_counts),
        cmocka_unit_test(sorting_is_by_key_and_stable),
    };
    return cmocka_run_group_tests(tests, faults_install, NULL);
}
