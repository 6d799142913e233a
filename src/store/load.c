/* Reads any version back whole. */
#include "grammar/language.h"
#include "store/codec.h"
#include "store/corrections.h"
#include "store/reader.h"
#include "store/store.h"

static const char LOAD[] = {
#include "src/store/load.sql.inc"
};

static sql_query *rows_at(const reader *in, const char *name, int64_t version)
{
    return sql_bind(sql_prepare(in->store, in->memory, LOAD, name), sql_int(version));
}

sql_query *sentences_query(gs_store *store, region *memory)
{
    return sql_prepare(store, memory, LOAD, "sentences");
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

static void count_rule(const reader *in, grammar *g, rule_id id, sql_query *row)
{
    grammar_count(g, id, sql_get_below(row, RULE_FREQUENCY, STORED_COUNT_BOUND),
                  read_prior(in, row, RULE_PRIOR));
}

static void load_rules(reader *in, sql_query *row)
{
    while (sql_next(row))
        count_rule(in, in->model->grammar, read_rule(in, row), row);
}

static void load_grammar(reader *in, int64_t version)
{
    for (sql_query *row = rows_at(in, "types", version); sql_next(row);)
        read_type(in, row);
    load_rules(in, rows_at(in, "rules", version));
    load_word_ids(in);
}

/* The stored frequencies already count these derivations. */
static void load_corpus(reader *in, int64_t version)
{
    id_list rules = {0};
    sql_query *row = sentences_query(in->store, in->memory);
    for (sql_bind(row, sql_int(version), sql_int(INT64_MIN), sql_int(INT64_MAX)); sql_next(row);) {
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
    in.version = version;
    load_grammar(&in, version);
    if (with_corpus)
        load_corpus(&in, version);
    region_close(in.memory);
    return m;
}

grammar *store_load_grammar(gs_store *store, region *memory, int64_t version)
{
    grammar *g = load(store, memory, version, false)->grammar;
    corrections_exclude(store, memory, g, version);
    return g;
}

model *store_load_model(gs_store *store, region *memory, int64_t version)
{
    return load(store, memory, version, true);
}

/* ---- Part of a grammar ---- */

grammar *store_load_phrases(gs_store *store, region *memory, int64_t version,
                            int64_t rare_frequency, size_t rare_count)
{
    reader in = reader_begin(store, region_child(memory), model_new(memory));
    in.version = version;
    grammar *g = in.model->grammar;
    VEC(symbol_counts) whole = {0};
    for (sql_query *row = rows_at(&in, "types", version); sql_next(row);) {
        symbol_id type = read_type(&in, row);
        vec_resize(in.memory, &whole, g->symbols.count);
        whole.at[type] = read_type_counts(&in, row);
    }
    load_rules(&in, rows_at(&in, "phrase_rules", version));
    load_rules(&in, sql_bind(sql_prepare(store, in.memory, LOAD, "rare_word_rules"),
                             sql_int(version), sql_int(rare_frequency),
                             sql_int((int64_t)MIN(rare_count, (size_t)INT64_MAX))));
    for (symbol_id type = 0; type < whole.count; type++) {
        symbol_counts *counts = &g->symbols.at[type].counts;
        require_within_type(&in, counts->uses, counts->prior, &whole.at[type]);
        whole.at[type].mentions = counts->mentions;
        *counts = whole.at[type];
    }
    language_expand(g, NEW_MEMBERS);
    region_close(in.memory);
    corrections_exclude(store, memory, g, version);
    return g;
}

/* A loaded grammar has its types first, in order of their stored ids. */
static int by_type_origin(const void *key, const void *item)
{
    const symbol *s = item;
    return s->is_word ? -1 : ORDER(*(const int64_t *)key, (int64_t)s->origin);
}

static symbol_id find_type(const grammar *g, int64_t stored)
{
    const symbol *s = bsearch(&stored, g->symbols.at, g->symbols.count, sizeof *s, by_type_origin);
    return s ? (symbol_id)(s - g->symbols.at) : ID_NONE;
}

static void add_word_rule(const reader *in, grammar *g, symbol_id word, sql_query *row)
{
    symbol_id head = find_type(g, sql_get_int(row, RULE_HEAD));
    if (head == ID_NONE)
        store_damaged(in->store, in->memory, "a rule names a type that is not in the grammar");
    rule_id id = grammar_rule(g, head, &word, 1);
    rule *r = &g->rules.at[id];
    if (rule_is_live(r))
        return;
    symbol_counts whole = g->symbols.at[head].counts;
    r->origin = (uint32_t)sql_get_below(row, RULE_ID, STORED_ID_BOUND);
    count_rule(in, g, id, row);
    g->symbols.at[head].counts = whole;
    require_within_type(in, r->frequency, r->prior, &whole);
}

void store_load_words(gs_store *store, region *scratch, grammar *g, int64_t version,
                      const symbol_id *words, size_t count)
{
    const reader in = {.store = store, .memory = region_child(scratch)};
    sql_query *row = sql_prepare(store, in.memory, LOAD, "word_rules");
    text_buffer body = {0};
    for (size_t i = 0; i < count; i++) {
        if (words[i] == ID_NONE)
            continue;
        body.count = 0;
        spell_symbol(in.memory, &g->symbols.at[words[i]], &body);
        for (sql_bind(row, sql_int(version), sql_chars(body.at, body.count)); sql_next(row);)
            add_word_rule(&in, g, words[i], row);
    }
    region_close(in.memory);
}

/* ---- One sentence's derivation ---- */

/* ID_NONE unless the grammar has the stored rule. */
static rule_id find_rule(grammar *g, sql_query *row, uint32_t stored, region *memory, id_list *body)
{
    if (!sql_next(sql_bind(row, sql_int(stored))))
        return ID_NONE;
    symbol_id head = find_type(g, sql_get_int(row, 0));
    const char *text = sql_get_text(row, 1);
    body->count = 0;
    for (spelled_symbol part; next_symbol(&text, &part);)
        vec_push(memory, body,
                 part.type == ID_NONE ? grammar_find_word(g, part.word, part.size)
                                      : find_type(g, part.type));
    return grammar_find_rule(g, head, body->at, (uint32_t)body->count);
}

bool store_find_derivation(gs_store *store, region *memory, grammar *g, const symbol_id *words,
                           uint32_t length, id_list *tree)
{
    for (uint32_t i = 0; i < length; i++)
        if (words[i] == ID_NONE)
            return false;
    region *scratch = region_child(memory);
    text_buffer text = {0};
    spell_words(scratch, g, words, length, &text);
    sql_query *row = sql_bind(sql_prepare(store, scratch, LOAD, "derivations"),
                              sql_int(sentence_hash(&text)), sql_chars(text.at, text.count));
    sql_query *rule_row = sql_prepare(store, scratch, LOAD, "rule");
    id_list body = {0};
    bool found = false;
    while (!found && sql_next(row)) {
        size_t size;
        const void *blob = sql_get_blob(row, 0, &size);
        tree->count = 0;
        unpack_numbers(memory, blob, size, tree);
        for_each (used, tree)
            *used = find_rule(g, rule_row, *used, scratch, &body);
        found = derivation_yields(g, derivation_of(tree), words, length, scratch);
    }
    region_close(scratch);
    return found;
}
