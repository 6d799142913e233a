#include "store/history.h"

#include <inttypes.h>

#include "grammar/transfer.h"
#include "store/codec.h"
#include "store/corrections.h"
#include "store/cuts.h"
#include "store/holdings.h"
#include "store/notes.h"
#include "store/sources.h"
#include "store/tallies/tallies.h"
#include "store/tallies/tally.h"
#include "store/tallies/word_uses.h"

static const char HISTORY[] = {
#include "src/store/history.sql.inc"
};

static sql_query *prepare(gs_store *store, region *memory, const char *name)
{
    return sql_prepare(store, memory, HISTORY, name);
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
    cuts_restore(set, version);
    holdings_restore(set->in.store, set->in.memory, version, set->before.version + 1);
}

void history_take_out(working_set *set, const arrival_set *going)
{
    gs_store *store = set->in.store;
    region *scratch = region_child(set->in.memory);
    model *m = set->next->model;
    arrival_reader *in = arrivals_open(store, scratch, set->before.version);
    entry_list sentences = sorted_counts(scratch, set_sentences(in, scratch, going));
    for_each (repeats, &sentences) {
        region_poll(scratch);
        sentence_id id = working_set_sentence(set, (uint32_t)repeats->key);
        if (id == ID_NONE || m->sentences.at[id].count < repeats->value)
            store_damaged(store, scratch, "an arrival's sentence is missing");
        set_count(m, id, m->sentences.at[id].count - repeats->value);
        *table_at(set->withdrawn, id) += repeats->value;
    }
    word_uses_remove(store, scratch, set->before.version, going);
    holdings_release(store, scratch, going, set->before.version + 1);
    region_close(scratch);
}

/* ---- Choosing what goes ---- */

int64_t history_before(gs_store *store, region *memory, const arrival_set *going)
{
    if (!going->count)
        return 0;
    int64_t earlier = sql_scalar(
        sql_bind(prepare(store, memory, "version_before"), sql_int(going->at->first)), 0);
    if (!earlier)
        return 0;
    arrival_set now = set_pick(store, memory, store_newest_version(store, memory), NULL);
    arrival_set then = set_pick(store, memory, earlier, NULL);
    arrival_set left = set_without(memory, &now, going);
    return set_size(&left) == set_size(&then) && !set_without(memory, &left, &then).count ? earlier
                                                                                          : 0;
}

arrival_set history_batch(gs_store *store, region *memory, const char *named, int64_t *number)
{
    *number = named
                  ? sql_scalar(sql_bind(prepare(store, memory, "pruned_batch"), sql_text(named)), 0)
                  : 0;
    if (!*number)
        *number = store_version(store, memory, named);
    const char *name = region_format(memory, "%" PRId64, *number);
    arrival_set held = set_pick(store, memory, store_newest_version(store, memory), name);
    if (held.count)
        return held;
    if (set_pick(store, memory, ANY_VERSION, name).count)
        region_fail(memory, GS_USAGE,
                    "the batch of version %s is already out; `gramstore log` shows the versions",
                    name);
    region_fail(memory, GS_USAGE,
                "version %s brought no batch to take out; to undo it, revert to the version before "
                "it, without --only",
                name);
}

arrival_set history_matching(gs_store *store, region *memory, const arrival_set *set,
                             const char *text)
{
    arrival_set found = {0};
    sql_query *row = prepare(store, memory, "matching");
    for_each (run, set)
        for (sql_bind(row, sql_int(run->first), sql_int(run->last), sql_text(text)); sql_next(row);)
            set_add_part(memory, &found, (arrival_run){sql_get_int(row, 0), sql_get_int(row, 0)},
                         *run);
    return found;
}

/* ---- Pruning ---- */

static void drop_arrivals(gs_store *store, region *memory)
{
    arrival_set all = {0}, kept = set_pick(store, memory, ANY_VERSION, NULL);
    vec_push(memory, &all, (arrival_run){0, INT64_MAX - 1});
    arrival_set gone = set_without(memory, &all, &kept);
    sql_query *drop = prepare(store, memory, "drop_arrivals");
    for_each (run, &gone)
        sql_run(drop, sql_int(run->first), sql_int(run->last));
}

/* A word outside the corpus and the grammar may still be in an older version's imported rule. */
static void drop_idle_words(gs_store *store, region *memory)
{
    interner *needed = interner_new(memory);
    for (sql_query *row = prepare(store, memory, "past_bodies"); sql_next(row);) {
        const char *body = sql_get_text(row, 0);
        for (spelled_symbol part; next_symbol(&body, &part);)
            if (part.type == ID_NONE)
                interner_add(needed, part.word, part.size);
    }
    VEC(int64_t) idle = {0};
    for (sql_query *row = prepare(store, memory, "idle_words"); sql_next(row);) {
        const char *word = sql_get_text(row, 1);
        if (interner_find(needed, word, strlen(word)) == ID_NONE)
            vec_push(memory, &idle, sql_get_int(row, 0));
    }
    sql_query *drop = prepare(store, memory, "drop_word");
    for_each (id, &idle)
        sql_run(drop, sql_int(*id));
}

void history_prune(gs_store *store, region *memory, int64_t oldest)
{
    region *scratch = region_child(memory);
    sql_run(prepare(store, scratch, "drop_versions"), sql_int(oldest));
    sql_script(store, scratch, sql_named(scratch, HISTORY, "drop_past"));
    drop_arrivals(store, scratch);
    sql_script(store, scratch, sql_named(scratch, HISTORY, "drop_unreachable"));
    drop_idle_words(store, scratch);
    sources_prune(store, scratch);
    corrections_prune(store, scratch);
    tallies_recount(store, scratch,
                    store_load_model(store, scratch, store_newest_version(store, scratch)), 0);
    region_close(scratch);
}
