/* Reads any version back whole. */
#include "store/codec.h"
#include "store/reader.h"
#include "store/store.h"

static const char LOAD[] = {
#include "src/store/load.sql.inc"
};

static sql_query *rows_at(const reader *in, const char *name, int64_t version)
{
    return sql_bind(sql_prepare(in->store, in->memory, LOAD, name), sql_int(version));
}

static void load_word_ids(const reader *in)
{
    grammar *g = in->model->grammar;
    for (sql_query *row = sql_prepare(in->store, in->memory, LOAD, "words"); sql_next(row);) {
        const char *text = sql_get_text(row, 1);
        symbol_id id = grammar_find_word(g, text, strlen(text));
        if (id != ID_NONE)
            g->symbols.at[id].origin = (uint32_t)sql_get_below(row, 0, STORED_ID_BOUND);
    }
    for_each (s, &g->symbols)
        if (s->origin == ID_NONE)
            store_damaged(in->store, in->memory, "a rule has a word that is not stored");
}

static void load_grammar(reader *in, int64_t version)
{
    for (sql_query *row = rows_at(in, "types", version); sql_next(row);)
        read_type(in, row);
    for (sql_query *row = rows_at(in, "rules", version); sql_next(row);)
        grammar_count(in->model->grammar, read_rule(in, row),
                      sql_get_below(row, RULE_FREQUENCY, STORED_COUNT_BOUND),
                      read_prior(in, row, RULE_PRIOR));
    load_word_ids(in);
}

/* The stored frequencies already count these derivations. */
static void load_corpus(reader *in, int64_t version)
{
    id_list rules = {0};
    for (sql_query *row = rows_at(in, "sentences", version); sql_next(row);) {
        int64_t count = sql_get_below(row, SENTENCE_OCCURRENCES, STORED_COUNT_BOUND);
        if (!count)
            continue;
        sentence_id id = read_sentence(in, row);
        read_stored_rules(in, row, &rules);
        in->model->sentences.at[id].tree = read_derivation(in, id, &rules);
        in->model->sentences.at[id].count = count;
    }
}

static model *load(gs_store *store, region *memory, int64_t version, bool with_corpus)
{
    model *m = model_new(memory);
    reader in = reader_begin(store, region_child(memory), m);
    load_grammar(&in, version);
    if (with_corpus)
        load_corpus(&in, version);
    region_close(in.memory);
    return m;
}

grammar *store_load_grammar(gs_store *store, region *memory, int64_t version)
{
    return load(store, memory, version, false)->grammar;
}

model *store_load_model(gs_store *store, region *memory, int64_t version)
{
    return load(store, memory, version, true);
}

static int by_origin(const void *key, const void *item)
{
    return ORDER(*(const uint32_t *)key, ((const rule *)item)->origin);
}

bool store_find_derivation(gs_store *store, region *memory, const grammar *g,
                           const symbol_id *words, uint32_t length, id_list *tree)
{
    for (uint32_t i = 0; i < length; i++)
        if (words[i] == ID_NONE)
            return false;
    if (!g->rules.count)
        return false;
    region *scratch = region_child(memory);
    text_buffer text = {0};
    spell_words(scratch, g, words, length, &text);
    sql_query *row = sql_bind(sql_prepare(store, scratch, LOAD, "derivations"),
                              sql_int(sentence_hash(&text)), sql_chars(text.at, text.count));
    bool found = false;
    while (!found && sql_next(row)) {
        size_t size;
        const void *blob = sql_get_blob(row, 0, &size);
        tree->count = 0;
        unpack_numbers(memory, blob, size, tree);
        for_each (used, tree) {
            const rule *r = bsearch(used, g->rules.at, g->rules.count, sizeof *r, by_origin);
            *used = r ? (rule_id)(r - g->rules.at) : ID_NONE;
        }
        found = derivation_yields(g, derivation_of(tree), words, length, scratch);
    }
    region_close(scratch);
    return found;
}
