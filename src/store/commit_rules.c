/* The rules of a commit, and the bigrams of their bodies. */
#include "store/codec.h"
#include "store/delta.h"
#include "store/shapes.h"

/* The body's latest word: words are numbered as they arrive, so that tends to be its rarest. */
static sql_value anchor_of(const grammar *g, const rule *r)
{
    uint32_t anchor = NO_ANCHOR;
    for (uint32_t i = 0; i < r->length; i++)
        if (is_word(g, r->body[i]))
            anchor = MAX(anchor, g->symbols.at[r->body[i]].origin);
    if (!rule_is_live(r))
        return sql_null();
    return sql_int(rule_is_lexical(r) ? -(int64_t)anchor : anchor);
}

static void change_rules(const delta *d)
{
    keyed_list changed = {0};
    for_each (r, &d->grammar->rules)
        if (r->origin != ID_NONE &&
            (r->frequency != r->stored_frequency || r->prior != r->stored_prior))
            vec_push(d->memory, &changed, (keyed_id){r->origin, r - d->grammar->rules.at});
    sort_by_key(&changed);
    past_rule_list retired = {0};
    sql_query *change = delta_query(d, "change_rule"), *anchor = delta_query(d, "anchor_rule");
    for_each (item, &changed) {
        const rule *r = &d->grammar->rules.at[item->id];
        if (r->frequency < 0)
            store_damaged(d->store, d->memory, "a rule's frequency is below its uses");
        if (rule_was_live(r))
            vec_push(d->memory, &retired,
                     (past_rule){r->origin,
                                 d->set->in.rule_since.at[item->id],
                                 (uint32_t)d->version.integer,
                                 {r->stored_frequency, r->stored_prior}});
        sql_run(change, sql_int(r->origin), d->version, sql_int(r->frequency), sql_real(r->prior));
        if (rule_is_live(r) != rule_was_live(r))
            sql_run(anchor, sql_int(r->origin), anchor_of(d->grammar, r));
    }
    past_rules_add(d->store, d->memory, &retired);
}

/* Frequent rules get the low ids. Derivations are then shorter, and the rules that most batches
 * change share few pages. */
static void add_rules(const delta *d)
{
    keyed_list added = {0};
    for_each (r, &d->grammar->rules)
        if (r->origin == ID_NONE && rule_is_live(r))
            vec_push(d->memory, &added,
                     (keyed_id){~(uint64_t)r->frequency, r - d->grammar->rules.at});
    sort_by_key(&added);
    uint32_t last_id = delta_last_id(d, "last_rule");
    sql_rows *rows = delta_rows(d, "add_rules");
    text_buffer body = {0};
    for_each (item, &added) {
        rule *r = &d->grammar->rules.at[item->id];
        r->origin = ++last_id;
        spell_body(d->memory, d->grammar, r, &body);
        sql_add(rows, sql_int(r->origin), sql_int(d->grammar->symbols.at[r->head].origin),
                sql_chars(body.at, body.count), anchor_of(d->grammar, r), d->version,
                r->frequency ? d->version : sql_null(), d->version, sql_int(r->frequency),
                sql_real(r->prior));
    }
    sql_flush(rows);
}

void commit_rules(delta *d)
{
    change_rules(d);
    add_rules(d);
    shapes_commit(d->store, d->memory, d->grammar, d->set->in.whole);
}

typedef struct {
    const char *left, *right;
    int64_t change;
} bigram_change;

static table *count_bigram_changes(const delta *d)
{
    table *changes = table_new(d->memory);
    for_each (r, &d->grammar->rules) {
        int step = rule_is_live(r) - rule_was_live(r);
        for (uint32_t i = 1; step && i < r->length; i++)
            *table_at(changes, pair_key(r->body[i - 1], r->body[i])) += step;
    }
    return changes;
}

static const char *spelling_of(const delta *d, const char **spellings, symbol_id id,
                               text_buffer *text)
{
    if (!spellings[id]) {
        text->count = 0;
        spell_symbol(d->memory, &d->grammar->symbols.at[id], text);
        spellings[id] = region_copy(d->memory, text->at, text->count);
    }
    return spellings[id];
}

static int by_spelling(const void *left, const void *right)
{
    const bigram_change *a = left, *b = right;
    return a->left != b->left ? strcmp(a->left, b->left) : strcmp(a->right, b->right);
}

void commit_bigrams(delta *d)
{
    const table *changes = count_bigram_changes(d);
    const char **spellings = NEW(d->memory, const char *, d->grammar->symbols.count);
    VEC(bigram_change) sorted = {0};
    text_buffer text = {0};
    size_t cursor = 0;
    for (const table_entry *entry; (entry = table_next(changes, &cursor));)
        if (entry->value)
            vec_push(d->memory, &sorted,
                     (bigram_change){spelling_of(d, spellings, key_first(entry->key), &text),
                                     spelling_of(d, spellings, key_second(entry->key), &text),
                                     entry->value});
    vec_sort(&sorted, by_spelling);
    sql_rows *counted = delta_rows(d, "count_bigrams");
    for_each (item, &sorted)
        sql_add(counted, sql_text(item->left), sql_text(item->right), sql_int(item->change));
    sql_flush(counted);
    sql_query *drop = delta_query(d, "drop_spent_bigram");
    for_each (item, &sorted)
        if (item->change < 0)
            sql_run(drop, sql_text(item->left), sql_text(item->right));
}
