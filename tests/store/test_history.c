/* Random histories of every kind of change, against a plain record of what each version held. */
#include <sqlite3.h>

#include "api/settings.h"
#include "api/written.h"
#include "grammar/score.h"
#include "store/commit.h"
#include "store/schedule.h"
#include "store/transaction.h"
#include "support/check.h"
#include "support/faults.h"
#include "support/models.h"
#include "support/stores.h"
#include "support/written.h"

enum { HISTORIES = 6, STEPS = 12, MOST_VERSIONS = STEPS + 2 };

typedef struct {
    const char *lines; /* of its batch; NULL if it brought none */
    uint32_t corpus;   /* a bit for each batch that it holds */
    const char *dump, *rules, *types, *sentences, *lifetimes;
} version_record;

typedef struct {
    region *memory;
    gs_store *store;
    random_source random;
    gs_learn_options options;
    unsigned oldest, newest;
    version_record versions[MOST_VERSIONS];
    const char *text; /* of the batch under way */
} history;

static const char *numeral(const history *h, unsigned version)
{
    return region_format(h->memory, "%u", version);
}

/* ---- A method that does at random whatever a method may ---- */

static symbol_id any_type(history *h, revision *next)
{
    grammar *g = next->model->grammar;
    symbol_id type = random_below(&h->random, (uint32_t)g->symbols.count);
    if (!is_word(g, type))
        return type;
    if (random_below(&h->random, 4))
        return any_type(h, next);
    type = grammar_new_type(g);
    vec_push(g->memory, &next->lineage, (lineage_event){LINEAGE_CREATE, type, ID_NONE});
    return type;
}

static void derive_span(history *h, revision *next, symbol_id head, const symbol_id *words,
                        uint32_t length, id_list *tree)
{
    grammar *g = next->model->grammar;
    uint32_t cut = random_below(&h->random, length);
    if (!cut) {
        vec_push(h->memory, tree, grammar_rule(g, head, words, length));
        return;
    }
    symbol_id parts[2];
    parts[0] = any_type(h, next);
    parts[1] = any_type(h, next);
    vec_push(h->memory, tree, grammar_rule(g, head, parts, 2));
    derive_span(h, next, parts[0], words, cut, tree);
    derive_span(h, next, parts[1], words + cut, length - cut, tree);
}

static void learn_at_random(history *h, revision *next)
{
    model *m = next->model;
    id_list users = {0};
    if (m->grammar->rules.count) {
        rule_id used = random_below(&h->random, (uint32_t)m->grammar->rules.count);
        next->stored.load_users(next->stored.source, used, 3, h->memory, &users);
        assert_true(users.count || !m->grammar->rules.at[used].stored_frequency);
    }
    /* The second round loads rules that the first may have made again. */
    for (int round = 0; round < 2; round++) {
        for (rule_id id = 0, count = (rule_id)m->grammar->rules.count; id < count; id++)
            if (!random_below(&h->random, 4))
                next->stored.load_users(next->stored.source, id, 1, h->memory, &users);
        for (sentence_id id = 0; id < m->sentences.count; id++) {
            const sentence *s = &m->sentences.at[id];
            if (s->tree.length && random_below(&h->random, 2))
                continue;
            id_list tree = {0};
            derive_span(h, next, START_SYMBOL, s->words, s->length, &tree);
            model_derive(m, id, derivation_of(&tree));
        }
    }
}

/* The working set must hold exactly the stored rules whose words are all in the batch. */
static void assert_rules_loaded(history *h, region *scratch, const working_set *set, uint32_t words)
{
    const grammar *whole = store_load_grammar(h->store, scratch, set->before.version);
    const grammar *g = set->next->model->grammar;
    for_each (r, &whole->rules) {
        bool needed = true;
        for (uint32_t i = 0; i < r->length; i++) {
            const symbol *s = &whole->symbols.at[r->body[i]];
            needed &= !s->is_word || grammar_find_word(g, s->text, strlen(s->text)) < words;
        }
        assert_int_equal(table_get(set->in.rules, r->origin, -1) >= 0, needed);
    }
}

static bool commit_random_batch(region *scratch, void *context)
{
    history *h = context;
    gs_input input = {.text = h->text, .text_size = strlen(h->text), .format = "lines"};
    token_settings tokens = store_token_settings(h->store, scratch);
    backlog *waiting = backlog_new(scratch, store_path(h->store));
    backlog_read(waiting, &input, tokeniser_new(scratch, &tokens), NULL);
    working_set *set = working_set_open(h->store, scratch);
    schedule plan = {waiting, &input, .again = true, .end_source = 1};
    intake taken = schedule_deal(&plan, h->store, scratch, set->before.version);
    intake_load(&taken, set);
    assert_rules_loaded(h, scratch, set, (uint32_t)set->next->model->grammar->symbols.count);
    learn_at_random(h, set->next);
    set->next->notes = (method_notes){0};
    store_commit(set, &(version_facts){"learn", method_named(scratch, NULL), .batch = &taken});
    return true;
}

static void write_random_batch(region *scratch, void *context)
{
    store_write(((history *)context)->store, scratch, commit_random_batch, context);
}

static void import_grammar(region *scratch, void *context)
{
    const history *h = context;
    token_settings tokens = settings_for_input(h->store, scratch, &(gs_input){0});
    const grammar *g = written_grammar(scratch, "S the N V a N\nN cat\nN dog\nN dog\nN unicorn\n"
                                                "V sees\nV likes\n");
    commit_written_grammar(h->store, scratch, g, &tokens, NULL);
}

/* ---- What must hold of a version ---- */

static void assert_corpus(history *h, sqlite3 *connection, uint32_t corpus)
{
    const char *expected = "";
    for (unsigned version = 1; version <= h->newest; version++)
        if (corpus >> version & 1)
            expected = region_format(h->memory, "%s%s", expected, h->versions[version].lines);
    char *found = (char *)rows_of(h->memory, connection,
                                  "SELECT text FROM occurrences JOIN sentences USING (sentence) "
                                  "ORDER BY version, line");
    char *end = found;
    for (const char *at = found; *at; at++)
        if (*at != '|')
            *end++ = *at;
    *end = '\0';
    assert_string_equal(found, expected);
    assert_string_equal(
        rows_of(h->memory, connection,
                "SELECT sentence, count(*) FROM occurrences GROUP BY 1 ORDER BY 1"),
        rows_of(h->memory, connection, "SELECT sentence, occurrences FROM sentences ORDER BY 1"));
}

static void assert_recounts(region *scratch, void *context)
{
    history *h = context;
    const model *m = store_load_model(h->store, scratch, h->newest);
    assert_consistent(scratch, m);
    version_totals totals = store_totals(h->store, scratch, h->newest);
    description_length bits = score_adaptive(m->grammar);
    assert_near(totals.adaptive_bits.grammar, bits.grammar, 1e-6);
    assert_near(totals.adaptive_bits.data, bits.data, 1e-6);
    assert_int_equal(totals.grammar.rules, m->grammar->totals.rules);
    assert_int_equal(totals.grammar.mentions, m->grammar->totals.mentions);
    assert_int_equal(totals.distinct_sentences, m->sentences.count);
    assert_int_equal(totals.words, interner_count(m->grammar->word_keys));
    json_t *summary = store_version_summary(h->store, scratch, h->newest);
    bits = method_named(scratch, totals.method)->measure(m->grammar);
    assert_near(json_real_value(json_object_get(summary, "grammar_bits")), bits.grammar, 1e-6);
    assert_near(json_real_value(json_object_get(summary, "data_bits")), bits.data, 1e-6);

    const working_set *set = working_set_open(h->store, scratch);
    for_each (s, &m->grammar->symbols) {
        if (s->is_word)
            continue;
        symbol_id twin = (symbol_id)table_get(set->in.types, s->origin, ID_NONE);
        symbol_counts stored = set->next->model->grammar->symbols.at[twin].stored;
        assert_int_equal(stored.uses, s->counts.uses);
        assert_int_equal(stored.rules, s->counts.rules);
        assert_int_equal(stored.mentions, s->counts.mentions);
        assert_near(stored.prior, s->counts.prior, 1e-9);
    }
}

static const char RULES[] = "SELECT head, body, frequency, probability FROM rules%s ORDER BY 1, 2";
static const char TYPES[] = "SELECT type, frequency, rules FROM types%s ORDER BY 1";
static const char SENTENCES[] = "SELECT sentence, text, occurrences FROM sentences%s ORDER BY 1";
static const char LIFETIMES[] = "SELECT * FROM rule_lifetimes ORDER BY 1, 2";

#define ROWS(h, connection, query, ending)                                                         \
    rows_of((h)->memory, connection, region_format((h)->memory, query, ending))

static bool require_no_problems(void *context, const char *report, size_t size)
{
    (void)context;
    return memmem(report, size, "\"problems\":[]", strlen("\"problems\":[]")) != NULL;
}

static void note_version(history *h, version_record *record, const char *version)
{
    record->dump = dump_store(h->memory, h->store, version);
    sqlite3 *connection;
    assert_ok(gs_connection(h->store, version, &connection, &error));
    assert_corpus(h, connection, record->corpus);
    record->rules = ROWS(h, connection, RULES, "");
    record->types = ROWS(h, connection, TYPES, "");
    record->sentences = ROWS(h, connection, SENTENCES, "");
    record->lifetimes = rows_of(h->memory, connection, LIFETIMES);
}

static void record_version(history *h, const char *lines, uint32_t corpus)
{
    version_record *record = &h->versions[++h->newest];
    *record = (version_record){lines, .corpus = corpus};
    assert_ok(store_read(h->store, assert_recounts, h, &error));
    assert_ok(gs_check(h->store, NULL, &(gs_sink){require_no_problems, NULL}, &error));
    note_version(h, record, NULL);
}

static void assert_history_unchanged(history *h)
{
    sqlite3 *connection;
    assert_ok(gs_connection(h->store, NULL, &connection, &error));
    for (unsigned version = h->oldest; version <= h->newest; version++) {
        const char *ending = region_format(h->memory, "_by_version WHERE version = %u", version);
        const version_record *record = &h->versions[version];
        assert_string_equal(ROWS(h, connection, RULES, ending), record->rules);
        assert_string_equal(ROWS(h, connection, TYPES, ending), record->types);
        assert_string_equal(ROWS(h, connection, SENTENCES, ending), record->sentences);
    }
    for (unsigned version = h->oldest; version <= h->newest; version++) {
        const version_record *record = &h->versions[version];
        assert_string_equal(dump_store(h->memory, h->store, numeral(h, version)), record->dump);
        if (h->oldest == 1)
            assert_string_equal(query_store(h->memory, h->store, numeral(h, version), LIFETIMES),
                                record->lifetimes);
    }
}

/* ---- Steps ---- */

static void step_learn(history *h, bool at_random)
{
    h->text = random_sentences(h->memory, &h->random, 1 + random_below(&h->random, 15));
    if (at_random)
        assert_ok(region_try(store_region(h->store), write_random_batch, h, &error));
    else
        assert_ok(learn_text(h->store, h->text, &h->options, &error));
    record_version(h, h->text, h->versions[h->newest].corpus | 1U << (h->newest + 1));
}

static void step_revert(history *h, unsigned version)
{
    assert_ok(gs_revert(h->store, numeral(h, version), false, NULL, &error));
    record_version(h, NULL, h->versions[version].corpus);
    assert_string_equal(h->versions[h->newest].rules, h->versions[version].rules);
    assert_string_equal(h->versions[h->newest].sentences, h->versions[version].sentences);
}

static void step_take_out(history *h, unsigned version)
{
    uint32_t corpus = h->versions[h->newest].corpus, bit = 1U << version;
    gs_status status = gs_revert(h->store, numeral(h, version), true, NULL, NULL);
    assert_int_equal(status, corpus & bit ? GS_OK : GS_USAGE);
    if (status == GS_OK)
        record_version(h, NULL, corpus & ~bit);
}

static void step_rebuild(history *h)
{
    gs_learn_options options = h->options;
    options.rebuild = true;
    assert_ok(gs_learn(h->store, NULL, &options, NULL, &error));
    record_version(h, NULL, h->versions[h->newest].corpus);
}

static void step_prune(history *h, unsigned version)
{
    assert_history_unchanged(h);
    assert_ok(gs_prune(h->store, numeral(h, version), &error));
    h->oldest = version;
    sqlite3 *connection;
    assert_int_equal(gs_connection(h->store, numeral(h, version - 1), &connection, NULL),
                     GS_NOT_FOUND);
}

/* Erasing a whole batch leaves each version as if that had never come. */
static void step_erase(history *h, unsigned version)
{
    uint32_t bit = 1U << version, kept = 0;
    for (unsigned held = h->oldest; held <= h->newest; held++)
        kept |= h->versions[held].corpus;
    if (!(kept & bit))
        return;
    assert_ok(gs_forget(h->store, &(gs_forget_options){numeral(h, version), .erase = true}, NULL,
                        &error));
    unsigned newest = h->newest;
    for (unsigned held = h->oldest; held <= newest; held++) {
        version_record *record = &h->versions[held];
        record->corpus &= ~bit;
        note_version(h, record, numeral(h, held));
    }
    record_version(h, NULL, h->versions[newest].corpus);
}

static void take_step(history *h)
{
    unsigned version = h->oldest + random_below(&h->random, h->newest - h->oldest + 1);
    unsigned kind = random_below(&h->random, 16);
    if (kind < 6 || !h->versions[h->newest].corpus) {
        step_learn(h, kind < 4 && !h->options.method);
    } else if (kind < 9) {
        step_revert(h, version);
    } else if (kind < 11) {
        step_take_out(h, version);
    } else if (kind == 11) {
        step_rebuild(h);
    } else if (kind == 12) {
        step_prune(h, version);
    } else if (kind > 13) {
        step_erase(h, version);
    } else {
        assert_ok(region_try(store_region(h->store), import_grammar, h, &error));
        record_version(h, NULL, h->versions[h->newest].corpus);
    }
}

/* Returns what the last version shows. */
static const char *live_history(region *memory, uint64_t seed, const char *method_name,
                                unsigned threads)
{
    history h = {.memory = region_child(memory),
                 .random = random_seeded(seed, 0),
                 .options = {.method = method_name, .again = true, .threads = threads},
                 .oldest = 1};
    h.store = open_store(h.memory, temporary_path(h.memory, "store.db"));
    step_learn(&h, false);
    for (int step = 0; step < STEPS; step++)
        take_step(&h);
    assert_history_unchanged(&h);
    const char *last = region_format(memory, "%s", h.versions[h.newest].dump);
    region_close(h.memory);
    return last;
}

TEST(every_version_recounts_and_reads_back)
{
    for (uint64_t seed = 0; seed < HISTORIES; seed++)
        live_history(memory, seed, NULL, 1);
}

TEST(every_method_gives_one_history_for_any_number_of_threads)
{
    static const char *const METHODS[] = {"mdl", "egrids", "emile"};
    for (size_t i = 0; i < COUNT_OF(METHODS); i++)
        assert_string_equal(live_history(memory, HISTORIES + i, METHODS[i], 1),
                            live_history(memory, HISTORIES + i, METHODS[i], 3));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_version_recounts_and_reads_back),
        cmocka_unit_test(every_method_gives_one_history_for_any_number_of_threads),
    };
    return cmocka_run_group_tests(tests, faults_install, NULL);
}
