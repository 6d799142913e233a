#include "store/rewind.h"

#include "store/codec.h"

static const char REWIND[] = {
#include "src/store/rewind.sql.inc"
};

/* The columns of a change. A sentence's are placed as the reader expects them. */
enum { CHANGE_ID, CHANGE_VERSION, CHANGE_COUNT, CHANGE_PRIOR, CHANGE_RULES };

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
    int64_t count = sql_get_below(row, SENTENCE_OCCURRENCES, STORED_COUNT_BOUND);
    if (!sql_is_null(row, SENTENCE_DERIVATION) || !s->tree.length) {
        read_stored_rules(&walk->in, row, &walk->stored_ids);
        if (count)
            s->tree = read_derivation(&walk->in, id, &walk->stored_ids);
    }
    rewind_add(walk, s, count);
}

static void load_grammar(history_walk *walk)
{
    reader *in = &walk->in;
    grammar *g = in->model->grammar;
    for (sql_query *row = rows_of(walk, "types"); sql_next(row);)
        read_type(in, row);
    for (sql_query *row = rows_of(walk, "rules"); sql_next(row);) {
        rule_id id = read_rule(in, row);
        grammar_count(g, id, sql_get_below(row, RULE_FREQUENCY, STORED_COUNT_BOUND),
                      read_prior(in, row, RULE_PRIOR));
    }
    for (sql_query *row = rows_of(walk, "words"); sql_next(row);) {
        const char *text = sql_get_unicode(row, 1);
        symbol_id id = grammar_word(g, text, strlen(text));
        g->symbols.at[id].origin = (uint32_t)sql_get_below(row, 0, STORED_ID_BOUND);
    }
}

history_walk *rewind_open(gs_store *store, region *memory)
{
    history_walk *walk = NEW(memory, history_walk, 1);
    walk->in = reader_begin(store, memory, model_new(memory));
    walk->sentences = table_new(memory);
    load_grammar(walk);
    const model *m = walk->in.model;
    walk->uses = NEW(memory, uint64_t, m->grammar->rules.count);
    for (sql_query *row = rows_of(walk, "sentences"); sql_next(row);) {
        sentence_id id = read_sentence(&walk->in, row);
        *table_at(walk->sentences, m->sentences.at[id].origin) = id;
        set_sentence(walk, id, row);
    }
    walk->stored_types = NEW(memory, symbol_counts, m->grammar->symbols.count);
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
    set_sentence(walk, changed_id(walk, walk->sentences, row), row);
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
