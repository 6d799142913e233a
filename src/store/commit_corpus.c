/* The words and sentences of a commit. */
#include "store/codec.h"
#include "store/delta.h"
#include "store/tallies/word_uses.h"

typedef struct {
    int64_t in_corpus, in_batch;
} word_change;

/* By symbol: how much its frequency changes. */
static word_change *count_word_changes(const delta *d)
{
    word_change *changes = NEW(d->memory, word_change, d->grammar->symbols.count);
    for_each (s, &d->model->sentences) {
        int64_t arrivals = d->is_batch ? arrivals_in_batch(d->set, s) : 0;
        for (uint32_t i = 0; (arrivals || s->count != s->stored_count) && i < s->length; i++) {
            changes[s->words[i]].in_corpus += s->count - s->stored_count;
            changes[s->words[i]].in_batch += arrivals;
        }
    }
    return changes;
}

static keyed_list list_changed_words(const delta *d, const word_change *changes, uint32_t last_id)
{
    keyed_list changed = {0};
    for (symbol_id id = 0; id < d->grammar->symbols.count; id++) {
        symbol *s = &d->grammar->symbols.at[id];
        if (!s->is_word || (!changes[id].in_corpus && !changes[id].in_batch &&
                            s->counts.mentions == s->stored.mentions))
            continue;
        if (s->origin == ID_NONE)
            s->origin = ++last_id;
        vec_push(d->memory, &changed, (keyed_id){s->origin, id});
    }
    sort_by_key(&changed);
    return changed;
}

void commit_words(delta *d)
{
    const word_change *changes = count_word_changes(d);
    uint32_t last_id = delta_last_id(d, "last_word");
    keyed_list changed = list_changed_words(d, changes, last_id);
    sql_rows *added = delta_rows(d, "add_words");
    table *uses = table_new(d->memory);
    sql_query *change = delta_query(d, "change_word");
    for_each (item, &changed) {
        const symbol *s = &d->grammar->symbols.at[item->id];
        sql_value id = sql_int(s->origin), mentions = sql_int(s->counts.mentions);
        sql_value frequency = sql_int(changes[item->id].in_corpus), seen = sql_null();
        if (changes[item->id].in_batch) {
            seen = d->version;
            *table_at(uses, s->origin) = changes[item->id].in_batch;
        }
        if (s->origin > last_id)
            sql_add(added, id, sql_text(s->text), mentions, frequency, seen, seen);
        else
            sql_run(change, id, mentions, frequency, seen);
        d->totals.words += (s->counts.mentions > 0) - (s->stored.mentions > 0);
    }
    sql_flush(added);
    word_uses_add(d->store, d->memory, d->version.integer, uses);
}

/* A sentence that is out keeps no derivation, so that its rules can be pruned. */
static derivation kept_tree(const sentence *s)
{
    return s->count ? s->tree : (derivation){0};
}

/* The last guard of the promise that every stored sentence is in the language. */
static void pack_checked(const delta *d, const sentence *s, text_buffer *packed)
{
    if (s->count < 0 ||
        (s->count && !derivation_yields(d->grammar, s->tree, s->words, s->length, d->memory)))
        store_damaged(d->store, d->memory, "a sentence would lose its derivation");
    pack_derivation(d->memory, d->grammar, kept_tree(s), packed);
}

static void add_sentences(delta *d)
{
    uint32_t last_id = delta_last_id(d, "last_sentence");
    sql_rows *added = delta_rows(d, "add_sentences");
    text_buffer text = {0}, packed = {0};
    for_each (s, &d->model->sentences) {
        if (s->origin != ID_NONE || !s->count)
            continue;
        s->origin = ++last_id;
        spell_words(d->memory, d->grammar, s->words, s->length, &text);
        pack_checked(d, s, &packed);
        sql_add(added, sql_int(s->origin), sql_int(sentence_hash(&text)), sql_int(s->count),
                d->version, d->version, sql_int(s->length), sql_chars(text.at, text.count),
                sql_blob(packed.at, packed.count));
    }
    sql_flush(added);
}

static void change_sentences(delta *d)
{
    keyed_list changed = {0};
    for_each (s, &d->model->sentences)
        if (s->origin != ID_NONE &&
            (s->count != s->stored_count || !derivations_equal(kept_tree(s), s->stored_tree)))
            vec_push(d->memory, &changed, (keyed_id){s->origin, s - d->model->sentences.at});
    sort_by_key(&changed);
    sql_query *retire = delta_query(d, "retire_sentence");
    sql_query *change = delta_query(d, "change_sentence");
    text_buffer packed = {0};
    for_each (item, &changed) {
        const sentence *s = &d->model->sentences.at[item->id];
        bool rederived = !derivations_equal(kept_tree(s), s->stored_tree);
        pack_checked(d, s, &packed);
        sql_run(retire, sql_int(s->origin), d->version, sql_int(rederived));
        sql_run(change, sql_int(s->origin), d->version, sql_int(s->count),
                rederived ? sql_blob(packed.at, packed.count) : sql_null());
    }
}

void commit_sentences(delta *d)
{
    change_sentences(d);
    add_sentences(d);
    int64_t departed = revision_lost_tokens(d->set->next);
    if (departed)
        sql_run(delta_query(d, "count_departed"), sql_int(departed));
    for_each (s, &d->model->sentences) {
        int64_t arrivals = s->count - s->stored_count;
        int64_t distinct = (s->count > 0) - (s->stored_count > 0);
        d->totals.sentences += arrivals;
        d->totals.tokens += arrivals * s->length;
        d->totals.distinct_sentences += distinct;
        d->totals.distinct_tokens += distinct * s->length;
    }
}
