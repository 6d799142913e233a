/* The ways in which the folders above read a version: whole, or enough to parse with. */
#include "grammar/exclude.h"
#include "grammar/language.h"
#include "store/corrections.h"
#include "store/store.h"

static model *load(gs_store *store, region *memory, int64_t version, bool with_corpus)
{
    model *m = model_new(memory);
    reader in;
    reader_open(&in, store, region_child(memory), m, version);
    read_all_rules(&in);
    read_word_ids(&in, false);
    if (with_corpus)
        read_all_sentences(&in, false);
    region_close(in.memory);
    /* The score would take it for a working set. */
    for_each (s, &m->grammar->symbols)
        s->stored = (symbol_counts){0};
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

static void count_within_head(reader *in, rule_id id, stored_weight weight)
{
    grammar *g = in->model->grammar;
    symbol_counts *head = &g->symbols.at[g->rules.at[id].head].counts, whole = *head;
    grammar_count(g, id, weight.frequency, weight.prior);
    whole.mentions = head->mentions;
    *head = whole;
}

reader *store_load_phrases(gs_store *store, region *memory, int64_t version, int64_t rare_frequency,
                           size_t rare_count)
{
    reader *in = NEW(memory, reader, 1);
    reader_open(in, store, memory, model_new(memory), version);
    grammar *g = in->model->grammar;
    for_each (s, &g->symbols)
        s->counts = (symbol_counts){s->stored.uses, s->stored.prior, .rules = s->stored.rules};
    in->count_rule = count_within_head;
    read_phrase_rules(in);
    read_rare_word_rules(in, rare_frequency, rare_count);
    language_expand(g, NEW_MEMBERS);
    corrections_exclude(store, memory, g, version);
    for_each (barred, &g->exclusions)
        store_load_words(in, barred->words, barred->length);
    language_exclude(g);
    return in;
}

void store_load_words(reader *phrases, const symbol_id *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (words[i] != ID_NONE)
            read_rules_with_body(phrases, ID_NONE, &words[i], 1, NULL);
}

derivation store_find_derivation(reader *phrases, const symbol_id *words, uint32_t length)
{
    for (uint32_t i = 0; i < length; i++)
        if (words[i] == ID_NONE)
            return (derivation){0};
    sentence_id id = read_sentence_of_words(phrases, words, length);
    return id == ID_NONE ? (derivation){0} : phrases->model->sentences.at[id].tree;
}
