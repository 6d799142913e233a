#include "store/commit.h"

#include "grammar/score.h"
#include "store/blocks.h"
#include "store/codec.h"
#include "store/corrections.h"
#include "store/cuts.h"
#include "store/delta.h"
#include "store/notes.h"
#include "store/tallies/tallies.h"

static const char COMMIT[] = {
#include "src/store/commit.sql.inc"
};

sql_query *delta_query(const delta *d, const char *name)
{
    return sql_prepare(d->store, d->memory, COMMIT, name);
}

sql_rows *delta_rows(const delta *d, const char *name)
{
    return sql_prepare_rows(d->store, d->memory, COMMIT, name);
}

uint32_t delta_last_id(const delta *d, const char *name)
{
    sql_query *last = delta_query(d, name);
    sql_next(last);
    return (uint32_t)sql_get_below(last, 0, STORED_ID_BOUND);
}

static int by_key(const void *left, const void *right)
{
    const keyed_id *a = left, *b = right;
    return a->key != b->key ? ORDER(a->key, b->key) : ORDER(a->id, b->id);
}

void sort_by_key(keyed_list *items)
{
    vec_sort(items, by_key);
}

static sql_value ratio(double part, int64_t whole)
{
    return whole ? sql_real(part / (double)whole) : sql_null();
}

static void commit_version_row(const delta *d, const version_facts *facts)
{
    const version_totals *now = &d->totals;
    description_length bits = facts->learner->measure(d->grammar);
    description_length adaptive = score_adaptive(d->grammar);
    const intake *taken = facts->batch;
    int64_t new_sentences = 0;
    for_each (s, &d->model->sentences)
        new_sentences += taken && s->count && !s->stored_count;
    sql_run(delta_query(d, "add_version"), d->version, sql_text(facts->action),
            sql_text(facts->learner->name), sql_text(facts->label.tag),
            sql_text(facts->label.message), sql_text(facts->label.date), sql_int(now->sentences),
            sql_int(now->tokens), sql_int(now->distinct_sentences), sql_int(now->distinct_tokens),
            sql_int(now->words), sql_int(now->types), sql_int(d->grammar->totals.rules),
            sql_int(d->grammar->totals.mentions), sql_real(bits.grammar), sql_real(bits.data),
            sql_real(adaptive.grammar), sql_real(adaptive.data),
            sql_int(taken ? (int64_t)taken->count : 0), sql_int(taken ? taken->tokens : 0),
            sql_int(new_sentences));
}

static bool takes_out(const char *action)
{
    return !strcmp(action, "revert") || !strcmp(action, "forget") || !strcmp(action, "erase");
}

int64_t store_commit(working_set *set, const version_facts *facts)
{
    static void (*const PARTS[])(delta *) = {commit_words, commit_types, commit_rules,
                                             commit_bigrams, commit_sentences};
    working_set_reconcile(set);
    delta d = {.store = set->in.store,
               .set = set,
               .model = set->next->model,
               .grammar = set->next->model->grammar,
               .is_batch = facts->batch != NULL,
               .version = sql_int(set->before.version + 1),
               .totals = set->before};
    for (size_t i = 0; i < COUNT_OF(PARTS); i++) {
        region_progress(set->in.memory, "writing", i, COUNT_OF(PARTS) + 1);
        d.memory = region_child(set->in.memory);
        PARTS[i](&d);
        region_close(d.memory);
    }
    d.memory = region_child(set->in.memory);
    commit_version_row(&d, facts);
    notes_commit(set, d.memory);
    corrections_commit(set, d.memory,
                       !takes_out(facts->action) && facts->learner != method_named(d.memory, NULL));
    if (facts->batch)
        readings_commit(set, d.memory, facts->batch, &facts->label);
    if (facts->recut)
        cuts_commit(set, d.memory, facts->recut);
    commit_templates(&d);
    tallies_commit(set->in.store, d.memory, d.model, facts->threads);
    blocks_recount(set->in.store, d.memory, d.version.integer, NULL);
    region_close(d.memory);
    return d.version.integer;
}

void store_commit_novelty(const working_set *set, const novelty *news)
{
    const delta d = {.store = set->in.store, .memory = region_child(set->in.memory)};
    sql_value version = sql_int(set->before.version + 1);
    sql_run(delta_query(&d, "set_novelty"), version, sql_int(news->unknown_words),
            sql_real((double)news->unknown_tokens), sql_int(news->measured_sentences),
            ratio((double)news->unparsed_sentences, news->measured_sentences),
            ratio(news->bits, news->measured_tokens));
    sql_query *add = delta_query(&d, "add_surprise");
    int64_t rank = 0;
    for_each (found, &news->surprises)
        sql_run(add, version, sql_int(++rank),
                sql_int(set->next->model->sentences.at[found->sentence].origin),
                sql_real(found->bits));
    region_close(d.memory);
}
