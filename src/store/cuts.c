#include "store/cuts.h"

#include <inttypes.h>

#include "store/arrivals.h"
#include "store/labels.h"
#include "store/raw.h"
#include "store/sets.h"
#include "text/recut.h"
#include "text/tokeniser.h"

static const char CUTS[] = {
#include "src/store/cuts.sql.inc"
};

static sql_query *prepare(const working_set *set, region *memory, const char *name)
{
    return sql_prepare(set->in.store, memory, CUTS, name);
}

static void replace_settings(const working_set *set, region *scratch, const token_settings *tokens)
{
    gs_store *store = set->in.store;
    unsigned pair_length = store_pair_length(store, scratch);
    sql_run(prepare(set, scratch, "retire_setting"), sql_int(set->before.version + 1));
    sql_run(prepare(set, scratch, "retire_masks"), sql_int(set->before.version + 1));
    sql_finish(prepare(set, scratch, "drop_masks"));
    sql_finish(prepare(set, scratch, "drop_setting"));
    store_keep_settings(store, scratch, tokens, pair_length);
    store_keep_log_layouts(store, scratch, tokens->log_layouts);
}

static void cut_corpus(const working_set *set, region *scratch, const arrival_set *corpus,
                       backlog *waiting, token_settings tokens)
{
    enum { ID, RAW, LOOKS_CUT, DATE, TIME };
    bool is_same_kind = !strcmp(tokens.tokens, store_token_settings(set->in.store, scratch).tokens);
    tokeniser *splitter = tokeniser_new(waiting->memory, &tokens);
    recutter *cutting = recutter_new(waiting, splitter);
    sql_query *row = prepare(set, scratch, "raw_texts");
    for_each (run, corpus) {
        for (sql_bind(row, sql_int(run->first), sql_int(run->last)); sql_next(row);) {
            if (sql_get_int(row, ID) == run->first)
                waiting->now =
                    sql_is_null(row, DATE) ? 0 : label_end_of_date(sql_get_text(row, DATE));
            recutter_add(cutting, sql_get_int(row, ID), sql_get_unicode(row, RAW),
                         sql_is_null(row, TIME) ? NO_TIME : sql_get_int(row, TIME),
                         is_same_kind && sql_get_int(row, LOOKS_CUT));
        }
        recutter_flush(cutting);
    }
    tokens.log_layouts = tokeniser_log(splitter) ? log_layouts(tokeniser_log(splitter)) : NULL;
    replace_settings(set, scratch, &tokens);
}

static _Noreturn void fail_to_cut(const working_set *set, region *scratch, int64_t id)
{
    stored_arrival lost =
        arrivals_get(arrivals_open(set->in.store, scratch, set->before.version), id);
    region_fail(scratch, GS_INPUT,
                "%s, line %" PRId64 ": with these options '%s' has no tokens, or is past a limit; "
                "take it out with `gramstore forget --matching`, or choose other options",
                lost.source, lost.line, excerpt(scratch, slice_of(lost.raw)));
}

static void replace_sentences(working_set *set, intake *recut)
{
    revision *next = set->next;
    intake_load(recut, set);
    next->stored.load_all(next->stored.source);
    for (sentence_id id = 0; id < next->model->sentences.count; id++) {
        const sentence *s = &next->model->sentences.at[id];
        if (s->stored_count)
            model_add_sentence(next->model, s->words, s->length, -s->stored_count);
        else if (s->count)
            model_derive_flat(next->model, id);
    }
    next->stored_tokens += revision_new_tokens(next, &next->batch);
    next->batch.count = 0;
}

intake cuts_begin(working_set *set, backlog *waiting, const token_settings *tokens)
{
    region *scratch = region_child(set->in.memory);
    arrival_set corpus = set_pick(set->in.store, scratch, set->before.version, NULL);
    cut_corpus(set, scratch, &corpus, waiting, *tokens);
    intake recut = intake_begin(set->in.memory, waiting);
    uint64_t offset = 0, end = waiting->sources.at->end;
    for_each (run, &corpus)
        for (int64_t id = run->first; id <= run->last; id++)
            if (offset == end || line_of_position(intake_count(&recut, &offset)) != id)
                fail_to_cut(set, scratch, id);
    region_close(scratch);
    replace_sentences(set, &recut);
    return recut;
}

void cuts_commit(const working_set *set, region *scratch, const intake *recut)
{
    const model *m = set->next->model;
    raw_writer *raw = raw_writer_new(set->in.store, scratch, recut->input, m->grammar);
    sql_query *retire = prepare(set, scratch, "retire"), *change = prepare(set, scratch, "change");
    for (uint64_t offset = 0; offset < recut->input->sources.at->end;) {
        waiting_arrival came = backlog_next(recut->input, &offset);
        const sentence *s = &m->sentences.at[intake_sentence(recut, &came)];
        stored_raw text = raw_pack(raw, &came, s);
        sql_value id = sql_int(line_of_position(came.position)), stored = sql_int(s->origin);
        sql_run(retire, id, stored, text.mould, text.text, sql_int(set->before.version + 1));
        sql_run(change, id, stored, text.mould, text.text,
                came.time == NO_TIME ? sql_null() : sql_int(came.time));
    }
}

void cuts_restore(const working_set *set, int64_t version)
{
    region *scratch = region_child(set->in.memory);
    int64_t recut = store_next_cut(set->in.store, scratch, version);
    if (recut) {
        token_settings then = store_token_settings_at(set->in.store, scratch, version);
        replace_settings(set, scratch, &then);
        sql_value earlier = sql_int(version), next = sql_int(set->before.version + 1);
        sql_run(prepare(set, scratch, "restore_icu"), sql_int(recut));
        sql_run(prepare(set, scratch, "retire_for_revert"), earlier, next);
        sql_run(prepare(set, scratch, "restore"), earlier, next);
    }
    region_close(scratch);
}
