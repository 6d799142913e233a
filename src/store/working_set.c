#include "store/working_set.h"

#include "store/codec.h"
#include "store/corrections.h"
#include "store/notes.h"
#include "store/tallies/tallies.h"

static const char WORKING_SET[] = {
#include "src/store/working_set.sql.inc"
};

/* Rules without words grow in number with the corpus. A method that looks them up starts with this
 * many, enough to price a sentence that does not parse. Low ids go to early and frequent rules. */
enum { FIRST_PHRASES = 2048 };

static sql_query *prepare(const working_set *set, const char *name)
{
    return sql_prepare(set->in.store, set->in.memory, WORKING_SET, name);
}

static grammar *grammar_of(const working_set *set)
{
    return set->next->model->grammar;
}

static uint32_t read_small(sql_query *row, int column)
{
    return (uint32_t)sql_get_below(row, column, STORED_ID_BOUND);
}

static void note_since(const working_set *set, id_list *since, uint32_t id, uint32_t version)
{
    if (id >= since->count)
        vec_resize(set->in.memory, since, id + 1);
    since->at[id] = version;
}

/* ---- Symbols ---- */

static symbol_id load_type(working_set *set, sql_query *row)
{
    symbol_id id = read_type(&set->in, row);
    symbol *s = &grammar_of(set)->symbols.at[id];
    s->counts = s->stored = read_type_counts(&set->in, row);
    note_since(set, &set->type_since, id, read_small(row, TYPE_SINCE));
    return id;
}

symbol_id working_set_type(working_set *set, uint32_t stored)
{
    symbol_id id = (symbol_id)table_get(set->in.types, stored, ID_NONE);
    if (id != ID_NONE)
        return id;
    if (sql_next(sql_bind(set->type, sql_int(stored))))
        return load_type(set, set->type);
    id = grammar_new_type(grammar_of(set));
    grammar_of(set)->symbols.at[id].origin = stored;
    *table_at(set->in.types, stored) = id;
    return id;
}

static void look_up_new_words(working_set *set)
{
    grammar *g = grammar_of(set);
    for (; set->before.version && set->words_known < g->symbols.count; set->words_known++) {
        symbol *s = &g->symbols.at[set->words_known];
        if (!s->is_word || !sql_next(sql_bind(set->word, sql_text(s->text))))
            continue;
        s->origin = read_small(set->word, 0);
        s->stored.mentions = read_small(set->word, 1);
        s->counts.mentions += s->stored.mentions;
    }
}

/* ---- Rules ---- */

/* Takes out of the counts what one live rule contributes to them, its uses aside. */
static void discount_shape(grammar *g, const rule *r)
{
    g->symbols.at[r->head].counts.rules--;
    g->totals.rules--;
    g->totals.mentions -= r->length;
    for (uint32_t i = 0; i < r->length; i++)
        g->symbols.at[r->body[i]].counts.mentions--;
}

/* The method may have made the rule already, not knowing that it is stored. It has then been
 * counted twice. */
static void load_rule(working_set *set, sql_query *row)
{
    if (table_get(set->in.rules, read_small(row, RULE_ID), -1) >= 0)
        return;
    grammar *g = grammar_of(set);
    rule_id id = read_rule(&set->in, row);
    rule *r = &g->rules.at[id];
    r->stored_frequency = sql_get_below(row, RULE_FREQUENCY, STORED_COUNT_BOUND);
    r->stored_prior = read_prior(&set->in, row, RULE_PRIOR);
    if (rule_was_live(r))
        require_within_type(&set->in, r->stored_frequency, r->stored_prior,
                            &g->symbols.at[r->head].stored);
    if (rule_is_live(r) && rule_was_live(r))
        discount_shape(g, r);
    r->frequency += r->stored_frequency;
    r->prior += r->stored_prior;
    note_since(set, &set->rule_since, id, read_small(row, RULE_SINCE));
}

static bool has_all_words(const grammar *g, const char *body)
{
    for (spelled_symbol part; next_symbol(&body, &part);)
        if (part.type == ID_NONE && grammar_find_word(g, part.word, part.size) == ID_NONE)
            return false;
    return true;
}

static void load_first_phrases(working_set *set, int64_t most)
{
    sql_query *row = sql_bind(prepare(set, "first_phrases"), sql_int(most));
    for (; sql_next(row); most--)
        load_rule(set, row);
    set->all_phrases = most > 0;
}

static bool method_looks_rules_up(const revision *next)
{
    return next->notes.types.count > 0;
}

void working_set_load_rules(working_set *set)
{
    const grammar *g = grammar_of(set);
    look_up_new_words(set);
    load_first_phrases(set, method_looks_rules_up(set->next) ? FIRST_PHRASES : INT64_MAX);
    sql_query *row = prepare(set, "anchored_rules");
    for (symbol_id id = 0; id < g->symbols.count; id++) {
        if (!is_word(g, id) || !g->symbols.at[id].stored.mentions)
            continue;
        for (sql_bind(row, sql_int(g->symbols.at[id].origin)); sql_next(row);)
            if (has_all_words(g, sql_get_text(row, RULE_BODY)))
                load_rule(set, row);
    }
}

static bool has_stored_symbols(const grammar *g, const rule *r)
{
    for (uint32_t i = 0; i < r->length; i++)
        if (g->symbols.at[r->body[i]].origin == ID_NONE)
            return false;
    return g->symbols.at[r->head].origin != ID_NONE;
}

static void look_up_rule(void *source, rule_id id)
{
    working_set *set = source;
    const grammar *g = grammar_of(set);
    const rule *r = &g->rules.at[id];
    if (!set->before.version || r->origin != ID_NONE || !has_stored_symbols(g, r))
        return;
    spell_body(set->in.memory, g, r, &set->text);
    if (sql_next(sql_bind(set->rule_by_body, sql_chars(set->text.at, set->text.count),
                          sql_int(g->symbols.at[r->head].origin))))
        load_rule(set, set->rule_by_body);
}

void working_set_reconcile(working_set *set)
{
    const grammar *g = grammar_of(set);
    look_up_new_words(set);
    for (rule_id id = 0; !set->reconciled && id < g->rules.count; id++)
        if (rule_is_live(&g->rules.at[id]))
            look_up_rule(set, id);
    set->reconciled = true;
}

/* ---- Sentences ---- */

static derivation load_derivation(working_set *set, sql_query *row, sentence_id id)
{
    read_stored_rules(&set->in, row, &set->stored_ids);
    if (!set->all_rules)
        for_each (used, &set->stored_ids)
            if (table_get(set->in.rules, *used, -1) < 0 &&
                sql_next(sql_bind(set->rule, sql_int(*used))))
                load_rule(set, set->rule);
    return read_derivation(&set->in, id, &set->stored_ids);
}

static sentence_id load_sentence(working_set *set, sql_query *row)
{
    uint32_t stored = read_small(row, SENTENCE_ID);
    sentence_id id = (sentence_id)table_get(set->sentences, stored, ID_NONE);
    if (id != ID_NONE)
        return id;
    id = read_sentence(&set->in, row);
    *table_at(set->sentences, stored) = id;
    sentence *s = &set->next->model->sentences.at[id];
    if (s->count)
        store_damaged(set->in.store, set->in.memory, "a sentence is missing from its index");
    s->count = s->stored_count = sql_get_below(row, SENTENCE_OCCURRENCES, STORED_COUNT_BOUND);
    if (s->count)
        s->tree = s->stored_tree = load_derivation(set, row, id);
    look_up_new_words(set);
    return id;
}

sentence_id working_set_sentence(working_set *set, uint32_t stored)
{
    sentence_id id = (sentence_id)table_get(set->sentences, stored, ID_NONE);
    if (id == ID_NONE && sql_next(sql_bind(set->sentence, sql_int(stored))))
        id = load_sentence(set, set->sentence);
    return id;
}

sentence_id working_set_find(working_set *set, const symbol_id *words, uint32_t length)
{
    model *m = set->next->model;
    size_t known = m->sentences.count;
    sentence_id id = model_add_sentence(m, words, length, 0);
    if (id < known || !set->before.version)
        return id;
    spell_words(set->in.memory, m->grammar, words, length, &set->text);
    if (sql_next(sql_bind(set->sentence_by_text, sql_int(sentence_hash(&set->text)),
                          sql_chars(set->text.at, set->text.count))))
        load_sentence(set, set->sentence_by_text);
    return id;
}

sentence_id working_set_add(working_set *set, const symbol_id *words, uint32_t length)
{
    if (set->before.version)
        working_set_find(set, words, length);
    return revision_add(set->next, words, length);
}

/* ---- The method's look-up ---- */

static void load_all_sentences(working_set *set)
{
    if (set->all_sentences)
        return;
    for (sql_query *row = prepare(set, "sentences"); sql_next(row);)
        load_sentence(set, row);
    set->all_sentences = true;
}

void working_set_load_grammar(working_set *set)
{
    if (set->all_rules)
        return;
    for (sql_query *row = prepare(set, "live_rules"); sql_next(row);)
        load_rule(set, row);
    look_up_new_words(set);
    set->all_rules = set->all_phrases = true;
}

static void load_all(void *source)
{
    working_set_load_grammar(source);
    load_all_sentences(source);
}

static void load_users(void *source, rule_id used, size_t limit, region *memory, id_list *found)
{
    working_set *set = source;
    const rule *r = &grammar_of(set)->rules.at[used];
    if (!r->stored_frequency)
        return;
    id_list users = {0};
    tallies_users(set->in.store, memory, r->origin, limit, &users);
    for_each (user, &users) {
        sentence_id id = working_set_sentence(set, *user);
        if (id != ID_NONE)
            vec_push(memory, found, id);
    }
    vec_free(&users);
}

transfer working_set_replace(working_set *set, region *memory, const grammar *other)
{
    load_all(set);
    grammar *g = grammar_of(set);
    for (rule_id id = 0; id < g->rules.count; id++)
        grammar_count(g, id, 0, -g->rules.at[id].prior);
    return transfer_begin(memory, other, g);
}

working_set *working_set_open(gs_store *store, region *memory)
{
    working_set *set = NEW(memory, working_set, 1);
    set->next = revision_new(memory);
    set->next->stored = (lookup){set, load_all, look_up_rule, load_users, corrections_load};
    set->before = store_totals(store, memory, store_newest_version(store, memory));
    set->next->stored_tokens = set->before.distinct_tokens;
    grammar *g = grammar_of(set);
    g->totals = g->stored_totals = set->before.grammar;
    g->stored_bits = set->before.adaptive_bits;

    set->in = reader_begin(store, memory, set->next->model);
    set->sentences = table_new(memory);
    set->withdrawn = table_new(memory);
    set->type = prepare(set, "type");
    set->word = prepare(set, "word");
    set->rule = prepare(set, "rule");
    set->rule_by_body = prepare(set, "rule_by_body");
    set->sentence = prepare(set, "sentence");
    set->sentence_by_text = prepare(set, "sentence_by_text");
    for (sql_query *row = prepare(set, "live_types"); sql_next(row);)
        load_type(set, row);
    notes_load(set, set->before.version);
    return set;
}
