#include "store/rewind.h"

#include "store/catalog.h"
#include "store/codec.h"

static const char REWIND[] = {
#include "src/store/rewind.sql.inc"
};

enum { CHANGE_ID, CHANGE_VERSION, CHANGE_COUNT, CHANGE_PRIOR, CHANGE_RULES };
enum { CHANGE_DERIVATION = CHANGE_PRIOR };

static sql_query *rows_of(const history_walk *walk, const char *name)
{
    return sql_prepare(walk->in.store, walk->in.memory, REWIND, name);
}

void rewind_add(history_walk *walk, sentence *s, int64_t count)
{
    uint64_t distinct = (uint64_t)((s->count + count > 0) - (s->count > 0));
    s->count += count;
    for (uint32_t i = 0; i < s->tree.length; i++)
        walk->uses[s->tree.rules[i]] += (uint64_t)count;
    walk->size.sentences += (uint64_t)count;
    walk->size.tokens += (uint64_t)count * s->length;
    walk->size.distinct_sentences += distinct;
    walk->size.distinct_tokens += distinct * s->length;
}

static void set_sentence(history_walk *walk, sentence_id id, sql_query *row)
{
    sentence *s = &walk->in.model->sentences.at[id];
    rewind_add(walk, s, -s->count);
    int64_t count = sql_get_below(row, CHANGE_COUNT, STORED_COUNT_BOUND);
    if (count && (!sql_is_null(row, CHANGE_DERIVATION) || !s->tree.length))
        s->tree = read_derivation(&walk->in, id, row, CHANGE_DERIVATION);
    rewind_add(walk, s, count);
}

history_walk *rewind_open(gs_store *store, region *memory)
{
    history_walk *walk = NEW(memory, history_walk, 1);
    model *m = model_new(memory);
    reader_open(&walk->in, store, memory, m, store_newest_version(store, memory));
    read_all_types(&walk->in);
    read_rules_of_all_time(&walk->in);
    read_word_ids(&walk->in, true);
    read_all_sentences(&walk->in, true);
    walk->uses = NEW(memory, uint64_t, m->grammar->rules.count);
    for_each (s, &m->sentences) {
        int64_t count = s->count;
        s->count = 0;
        rewind_add(walk, s, count);
    }
    walk->stored_types = NEW(memory, symbol_counts, m->grammar->symbols.count);
    for_each (s, &m->grammar->symbols) {
        walk->stored_types[s - m->grammar->symbols.at] = s->stored;
        s->stored = (symbol_counts){0}; /* the score would take it for a working set */
    }
    return walk;
}

static uint32_t changed_id(const history_walk *walk, const table *ids, sql_query *row)
{
    int64_t id = table_get(ids, (uint64_t)sql_get_int(row, CHANGE_ID), ID_NONE);
    if (id == ID_NONE)
        store_damaged(walk->in.store, walk->in.memory, "the history names a missing row");
    return (uint32_t)id;
}

static void change_type(history_walk *walk, sql_query *row)
{
    walk->stored_types[changed_id(walk, walk->in.types, row)] =
        (symbol_counts){.uses = sql_get_int(row, CHANGE_COUNT),
                        .prior = sql_get_real(row, CHANGE_PRIOR),
                        .rules = (uint32_t)sql_get_below(row, CHANGE_RULES, STORED_ID_BOUND)};
}

static void change_rule(history_walk *walk, sql_query *row)
{
    grammar *g = walk->in.model->grammar;
    rule_id id = changed_id(walk, walk->in.rules, row);
    grammar_count(g, id, -g->rules.at[id].frequency, -g->rules.at[id].prior);
    grammar_count(g, id, sql_get_below(row, CHANGE_COUNT, STORED_COUNT_BOUND),
                  read_prior(&walk->in, row, CHANGE_PRIOR));
}

static void change_sentence(history_walk *walk, sql_query *row)
{
    set_sentence(walk, changed_id(walk, walk->in.sentence_ids, row), row);
}

static void apply_changes(history_walk *walk, change_stream *changes, const char *name,
                          int64_t version, void (*apply)(history_walk *, sql_query *))
{
    if (!changes->row) {
        changes->row = rows_of(walk, name);
        changes->has_row = sql_next(changes->row);
    }
    for (; changes->has_row && sql_get_int(changes->row, CHANGE_VERSION) >= version;
         changes->has_row = sql_next(changes->row))
        apply(walk, changes->row);
}

void rewind_to(history_walk *walk, int64_t version)
{
    apply_changes(walk, &walk->type_changes, "type_changes", version, change_type);
    apply_changes(walk, &walk->rule_changes, "rule_changes", version, change_rule);
    apply_changes(walk, &walk->sentence_changes, "sentence_changes", version, change_sentence);
}

symbol_totals symbols_in_use(const grammar *g)
{
    symbol_totals totals = {0};
    for_each (s, &g->symbols) {
        totals.words += s->is_word && s->counts.mentions;
        totals.types += s->counts.rules > 0;
    }
    return totals;
}
