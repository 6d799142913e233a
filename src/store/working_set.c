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

static grammar *grammar_of(const working_set *set)
{
    return set->next->model->grammar;
}

/* ---- Symbols ---- */

symbol_id working_set_type(working_set *set, uint32_t stored)
{
    symbol_id id = read_type(&set->in, stored);
    if (id != ID_NONE)
        return id;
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
        s->origin = (uint32_t)sql_get_below(set->word, 0, STORED_ID_BOUND);
        s->stored.mentions = (uint32_t)sql_get_below(set->word, 1, STORED_ID_BOUND);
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
static void count_stored_rule(reader *in, rule_id id, stored_weight weight)
{
    grammar *g = in->model->grammar;
    rule *r = &g->rules.at[id];
    r->stored_frequency = weight.frequency;
    r->stored_prior = weight.prior;
    if (rule_is_live(r) && rule_was_live(r))
        discount_shape(g, r);
    r->frequency += r->stored_frequency;
    r->prior += r->stored_prior;
}

static bool method_looks_rules_up(const revision *next)
{
    return next->notes.types.count > 0;
}

void working_set_load_rules(working_set *set)
{
    look_up_new_words(set);
    int64_t most = method_looks_rules_up(set->next) ? FIRST_PHRASES : INT64_MAX;
    set->all_phrases = read_wordless_rules(&set->in, most) < most;
    if (set->before.version)
        read_rules_within(&set->in, grammar_of(set)->word_keys);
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
    if (set->before.version && r->origin == ID_NONE && has_stored_symbols(g, r))
        read_rules_with_body(&set->in, r->head, r->body, r->length, NULL);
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

sentence_id working_set_sentence(working_set *set, uint32_t stored)
{
    sentence_id id = read_sentence(&set->in, stored);
    look_up_new_words(set);
    return id;
}

sentence_id working_set_find(working_set *set, const symbol_id *words, uint32_t length)
{
    model *m = set->next->model;
    size_t known = m->sentences.count;
    sentence_id id = model_add_sentence(m, words, length, 0);
    if (id >= known && set->before.version)
        read_sentence_of_words(&set->in, words, length);
    return id;
}

sentence_id working_set_add(working_set *set, const symbol_id *words, uint32_t length)
{
    if (set->before.version)
        working_set_find(set, words, length);
    return revision_add(set->next, words, length);
}

/* ---- The method's look-up ---- */

void working_set_load_grammar(working_set *set)
{
    read_all_rules(&set->in);
    look_up_new_words(set);
    set->all_phrases = true;
}

static void load_all(void *source)
{
    working_set *set = source;
    working_set_load_grammar(set);
    if (!set->all_sentences)
        read_all_sentences(&set->in, false);
    set->all_sentences = true;
}

static bool uses_rule(derivation tree, rule_id id)
{
    for (uint32_t i = 0; i < tree.length; i++)
        if (tree.rules[i] == id)
            return true;
    return false;
}

/* The index may name a sentence that has a rule's word under another type. */
static void load_users(void *source, rule_id used, size_t limit, region *memory, id_list *found)
{
    working_set *set = source;
    const model *m = set->next->model;
    if (!m->grammar->rules.at[used].stored_frequency)
        return;
    id_list listed = {0};
    size_t first = found->count, tried = 0;
    for (size_t asked = limit; found->count - first < limit; asked *= 2) {
        listed.count = 0;
        tallies_users(set->in.store, memory, m->grammar->rules.at[used].origin, asked, &listed);
        for (; tried < listed.count && found->count - first < limit; tried++) {
            sentence_id id = working_set_sentence(set, listed.at[tried]);
            if (id != ID_NONE && uses_rule(m->sentences.at[id].stored_tree, used))
                vec_push(memory, found, id);
        }
        if (listed.count < asked)
            break;
    }
    vec_free(&listed);
}

static void load_rules_of(void *source, symbol_id head)
{
    working_set *set = source;
    if (set->in.whole || !grammar_of(set)->symbols.at[head].stored.rules)
        return;
    for (sql_query *row = rows_of_head(&set->in, head); sql_next(row);)
        if (total_weight(read_weight(&set->in, row)) > 0)
            read_rule_of_row(&set->in, row);
    look_up_new_words(set);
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
    set->next->stored =
        (lookup){set, load_all, look_up_rule, load_users, corrections_load, load_rules_of};
    set->before = store_totals(store, memory, store_newest_version(store, memory));
    set->next->stored_tokens = set->before.distinct_tokens;
    grammar *g = grammar_of(set);
    g->totals = g->stored_totals = set->before.grammar;
    g->stored_bits = set->before.adaptive_bits;

    reader_open(&set->in, store, memory, set->next->model, set->before.version);
    set->in.count_rule = count_stored_rule;
    set->in.takes_absent_rules = set->in.marks_stored = true;
    for_each (s, &g->symbols)
        s->counts = s->stored;
    set->withdrawn = table_new(memory);
    set->word = sql_prepare(store, memory, WORKING_SET, "word");
    for (sql_query *row = sql_prepare(store, memory, WORKING_SET, "departed"); sql_next(row);)
        set->next->departed_tokens = sql_get_below(row, 0, STORED_COUNT_BOUND);
    notes_load(set, set->before.version);
    return set;
}
