#include "store/history.h"

#include <inttypes.h>

#include "grammar/transfer.h"
#include "store/codec.h"
#include "store/notes.h"
#include "store/tallies/tallies.h"

static const char HISTORY[] = {
#include "src/store/history.sql.inc"
};

static sql_query *prepare(const working_set *set, const char *name)
{
    return sql_prepare(set->in.store, set->in.memory, HISTORY, name);
}

static void change_holdings(const working_set *set, const char *name, int64_t version)
{
    sql_run(prepare(set, name), sql_int(version), sql_int(set->before.version + 1));
}

static void set_count(model *m, sentence_id id, int64_t count)
{
    const sentence *s = &m->sentences.at[id];
    model_add_sentence(m, s->words, s->length, count - s->count);
}

static void restore_sentences(working_set *set, transfer *t, const model *then)
{
    model *now = set->next->model;
    for (sentence_id id = 0; id < now->sentences.count; id++)
        set_count(now, id, 0);
    id_list words = {0};
    for_each (s, &then->sentences) {
        region_poll(t->memory);
        words.count = 0;
        for (uint32_t i = 0; i < s->length; i++)
            vec_push(t->memory, &words, transfer_symbol(t, s->words[i]));
        sentence_id id = working_set_find(set, words.at, s->length);
        model_derive(now, id, transfer_derivation(t, s->tree));
        set_count(now, id, s->count);
    }
}

void history_restore(working_set *set, int64_t version)
{
    region *scratch = region_child(set->in.memory);
    const model *then = store_load_model(set->in.store, scratch, version);
    transfer t = working_set_replace(set, scratch, then->grammar);
    for (symbol_id id = 0; id < then->grammar->symbols.count; id++)
        if (!is_word(then->grammar, id))
            t.symbols[id] = working_set_type(set, then->grammar->symbols.at[id].origin);
    restore_sentences(set, &t, then);
    transfer_priors(&t);
    transfer_traits(&t);
    region_close(scratch);
    notes_load(set, version);
    change_holdings(set, "hold_earlier_batches", version);
    change_holdings(set, "release_later_batches", version);
}

static void require_held(const working_set *set, int64_t version)
{
    sql_query *state = sql_bind(prepare(set, "batch_state"), sql_int(version));
    sql_next(state);
    if (!sql_get_int(state, 0))
        region_fail(set->in.memory, GS_USAGE,
                    "version %" PRId64 " brought no batch to take out; to undo it, revert to the "
                    "version before it, without --only",
                    version);
    if (!sql_get_int(state, 1))
        region_fail(set->in.memory, GS_USAGE,
                    "the batch of version %" PRId64 " is already out; `gramstore log` shows the "
                    "versions",
                    version);
}

void history_take_out(working_set *set, int64_t version)
{
    require_held(set, version);
    working_set_load_grammar(set); /* a method's measure may need every rule */
    model *m = set->next->model;
    sql_query *row = prepare(set, "batch_sentences");
    for (sql_bind(row, sql_int(version)); sql_next(row);) {
        region_poll(set->in.memory);
        sentence_id id = working_set_sentence(set, (uint32_t)sql_get_int(row, 0));
        if (id == ID_NONE)
            store_damaged(set->in.store, set->in.memory, "a batch's sentence is missing");
        set_count(m, id, m->sentences.at[id].count - sql_get_int(row, 1));
    }
    change_holdings(set, "release_batch", version);
}

void history_redate_words(gs_store *store, region *memory)
{
    sql_script(store, memory, sql_named(memory, HISTORY, "redate_words"));
}

/* A word outside the corpus and the grammar may still be in an older version's imported rule. */
static void drop_idle_words(gs_store *store, region *memory)
{
    interner *needed = interner_new(memory);
    for (sql_query *row = sql_prepare(store, memory, HISTORY, "past_bodies"); sql_next(row);) {
        const char *body = sql_get_text(row, 0);
        for (spelled_symbol part; next_symbol(&body, &part);)
            if (part.type == ID_NONE)
                interner_add(needed, part.word, part.size);
    }
    VEC(int64_t) idle = {0};
    for (sql_query *row = sql_prepare(store, memory, HISTORY, "idle_words"); sql_next(row);) {
        const char *word = sql_get_text(row, 1);
        if (interner_find(needed, word, strlen(word)) == ID_NONE)
            vec_push(memory, &idle, sql_get_int(row, 0));
    }
    sql_query *drop = sql_prepare(store, memory, HISTORY, "drop_word");
    for_each (id, &idle)
        sql_run(drop, sql_int(*id));
}

void history_prune(gs_store *store, region *memory, int64_t oldest)
{
    sql_run(sql_prepare(store, memory, HISTORY, "drop_versions"), sql_int(oldest));
    sql_script(store, memory, sql_named(memory, HISTORY, "drop_unreachable"));
    drop_idle_words(store, memory);
    tallies_recount(store, memory,
                    store_load_model(store, memory, store_newest_version(store, memory)), 0);
}
