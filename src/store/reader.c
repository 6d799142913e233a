#include "store/reader.h"

#include "store/codec.h"
#include "store/traits.h"

reader reader_begin(gs_store *store, region *memory, model *m)
{
    reader in = {store, memory, m, table_new(memory), table_new(memory), .version = INT64_MAX};
    *table_at(in.types, START_SYMBOL) = START_SYMBOL;
    return in;
}

static uint32_t read_id(sql_query *row, int column)
{
    return (uint32_t)sql_get_below(row, column, STORED_ID_BOUND);
}

symbol_id read_type(reader *in, sql_query *row)
{
    grammar *g = in->model->grammar;
    uint32_t stored = read_id(row, TYPE_ID);
    symbol_id id = (symbol_id)table_get(in->types, stored, ID_NONE);
    if (id == ID_NONE)
        id = grammar_new_type(g);
    g->symbols.at[id].origin = stored;
    g->symbols.at[id].text = sql_copy_text(row, TYPE_LABEL, g->memory);
    traits_read(in, id);
    *table_at(in->types, stored) = id;
    return id;
}

static symbol_id known_type(reader *in, uint32_t stored)
{
    symbol_id id = (symbol_id)table_get(in->types, stored, ID_NONE);
    if (id == ID_NONE)
        store_damaged(in->store, in->memory, "a rule names a type that is not in the grammar");
    return id;
}

static symbol_id read_word(reader *in, const char *text, size_t size)
{
    grammar *g = in->model->grammar;
    size_t known = g->symbols.count;
    symbol_id id = grammar_word(g, text, size);
    if (id >= known && (!size || utf8_prefix(g->symbols.at[id].text) != size))
        store_damaged(in->store, in->memory, "a word is empty or not UTF-8");
    return id;
}

rule_id read_rule(reader *in, sql_query *row)
{
    grammar *g = in->model->grammar;
    uint32_t stored = read_id(row, RULE_ID);
    symbol_id head = known_type(in, read_id(row, RULE_HEAD));
    const char *body = sql_get_text(row, RULE_BODY);
    in->symbols.count = 0;
    for (spelled_symbol part; next_symbol(&body, &part);)
        vec_push(in->memory, &in->symbols,
                 part.type == ID_NONE ? read_word(in, part.word, part.size)
                                      : known_type(in, part.type));
    if (!in->symbols.count)
        store_damaged(in->store, in->memory, "a rule has no body");
    rule_id id = grammar_rule(g, head, in->symbols.at, (uint32_t)in->symbols.count);
    if (g->rules.at[id].origin != ID_NONE)
        store_damaged(in->store, in->memory, "a rule is stored twice");
    g->rules.at[id].origin = stored;
    *table_at(in->rules, stored) = id;
    return id;
}

sentence_id read_sentence(reader *in, sql_query *row)
{
    uint32_t stored = read_id(row, SENTENCE_ID);
    in->symbols.count = 0;
    for (const char *word = sql_get_text(row, SENTENCE_TEXT), *end;; word = end + 1) {
        end = strchrnul(word, ' ');
        vec_push(in->memory, &in->symbols, read_word(in, word, (size_t)(end - word)));
        if (!*end)
            break;
    }
    sentence_id id = model_add_sentence(in->model, in->symbols.at, (uint32_t)in->symbols.count, 0);
    if (in->model->sentences.at[id].origin != ID_NONE)
        store_damaged(in->store, in->memory, "a sentence is stored twice");
    in->model->sentences.at[id].origin = stored;
    return id;
}

symbol_counts read_type_counts(const reader *in, sql_query *row)
{
    return (symbol_counts){sql_get_below(row, TYPE_FREQUENCY, STORED_COUNT_BOUND),
                           read_prior(in, row, TYPE_PRIOR), read_id(row, TYPE_RULES),
                           read_id(row, TYPE_MENTIONS)};
}

void require_within_type(const reader *in, int64_t frequency, double prior,
                         const symbol_counts *type)
{
    /* A type's prior is a running sum, so it may have rounded a little below its parts. */
    if ((double)frequency + prior > ((double)type->uses + type->prior) * (1 + 1e-6) || !type->rules)
        store_damaged(in->store, in->memory, "a rule has more uses than its type");
}

double read_prior(const reader *in, sql_query *row, int column)
{
    double prior = sql_get_real(row, column);
    if (!(prior >= 0 && prior < 1e100))
        store_damaged(in->store, in->memory, "a prior is out of range");
    return prior;
}

void read_stored_rules(reader *in, sql_query *row, id_list *stored_ids)
{
    size_t size;
    const void *blob = sql_get_blob(row, SENTENCE_DERIVATION, &size);
    stored_ids->count = 0;
    if (!unpack_numbers(in->memory, blob, size, stored_ids))
        store_damaged(in->store, in->memory, "a derivation is cut short");
}

derivation read_derivation(reader *in, sentence_id id, id_list *stored_ids)
{
    for_each (used, stored_ids)
        *used = (rule_id)table_get(in->rules, *used, ID_NONE);
    const sentence *s = &in->model->sentences.at[id];
    derivation tree = derivation_of(stored_ids);
    if (!derivation_yields(in->model->grammar, tree, s->words, s->length, in->memory))
        store_damaged(in->store, in->memory, "a derivation does not yield its sentence");
    tree.rules = region_copy(in->model->memory, tree.rules, tree.length * sizeof(rule_id));
    return tree;
}
