/* Compares each table of counts with a recount.
 *
 * Neither side is sorted or kept. A ledger has a sum for each subject, such as a type: the recount
 * adds each item's hash, times its frequency, and the stored rows take it away again. */
#include <inttypes.h>

#include "base/random.h"
#include "store/check/inspection.h"
#include "store/codec.h"
#include "store/tallies/groups.h"
#include "store/tallies/pairs.h"
#include "store/tallies/runs.h"

static const char RECOUNTS[] = {
#include "src/store/check/recounts.sql.inc"
};

static void book(table *ledger, uint64_t subject, uint64_t hash, uint64_t frequency)
{
    int64_t *sum = table_at(ledger, subject);
    *sum = (int64_t)((uint64_t)*sum + (hash | 1) * frequency);
}

/* Each row of the query is a subject, a number and a text that make the item, and a frequency. */
static void take_away(const inspection *check, region *scratch, table *ledger, const char *query)
{
    for (sql_query *row = sql_prepare(check->store, scratch, RECOUNTS, query); sql_next(row);) {
        size_t size;
        const void *text = sql_get_blob(row, 2, &size);
        book(ledger, (uint64_t)sql_get_int(row, 0),
             hash_bytes(text, size, (uint64_t)sql_get_int(row, 1)), -(uint64_t)sql_get_int(row, 3));
    }
}

static void take_words_away(const inspection *check, region *scratch, table *ledger,
                            tally_kind kind)
{
    sql_query *row = runs_rows(check->store, scratch, kind, INT64_MIN);
    for (tally entries = {0}; sql_next(row); entries.count = 0) {
        runs_unpack(check->store, scratch, kind, row, &entries);
        for_each (entry, &entries)
            book(ledger, entry->subject, mix_bits(entry->item), -(uint64_t)entry->frequency);
    }
}

static void settle(inspection *check, region *scratch, const table *ledger, const char *what)
{
    entry_list unsettled = sorted_counts(scratch, ledger);
    for_each (entry, &unsettled)
        add_problem(check, "the %s %" PRId64 " differ from a recount", what, (int64_t)entry->key);
}

void check_bigrams(inspection *check, region *scratch)
{
    const grammar *g = check->in.model->grammar;
    table *ledger = table_new(scratch);
    text_buffer text = {0};
    for_each (r, &g->rules)
        for (uint32_t i = 1; rule_is_live(r) && i < r->length; i++) {
            spell_body(scratch, g, &(rule){.body = r->body + i - 1, .length = 2}, &text);
            book(ledger, 0, hash_bytes(text.at, text.count, 0), 1);
        }
    take_away(check, scratch, ledger, "bigrams");
    if (table_get(ledger, 0, 0))
        add_problem(check, "the bigrams of the rules differ from a recount");
}

void check_word_bigrams(inspection *check, region *scratch)
{
    const symbol *symbols = check->in.model->grammar->symbols.at;
    table *ledger = table_new(scratch);
    for_each (s, &check->in.model->sentences) {
        for (uint32_t i = 1; i < s->length; i++)
            book(ledger, symbols[s->words[i - 1]].origin, mix_bits(symbols[s->words[i]].origin),
                 (uint64_t)s->count);
        region_poll(scratch);
    }
    take_words_away(check, scratch, ledger, TALLY_BIGRAMS);
    settle(check, scratch, ledger, "bigrams of word");
}

void check_members(inspection *check, region *scratch)
{
    const grammar *g = check->in.model->grammar;
    table *ledger = table_new(scratch);
    text_buffer text = {0};
    id_list starts = {0};
    node_list nodes = {0};
    for_each (s, &check->in.model->sentences) {
        spell_words(scratch, g, s->words, s->length, &text);
        find_word_starts(scratch, text.at, text.count, &starts);
        derivation_nodes(g, s->tree, scratch, &nodes);
        for_each (node, &nodes) {
            uint32_t start = starts.at[node->start], size = starts.at[node->end] - start - 1;
            uint32_t residue = outline_of(size, text.at[start + size - 1]) % OUTLINE_RESIDUES;
            book(ledger, g->symbols.at[g->rules.at[node->rule].head].origin,
                 node->end - node->start > 1
                     ? hash_bytes(text.at + start, size, residue)
                     : mix_bits(g->symbols.at[s->words[node->start]].origin),
                 (uint64_t)s->count);
        }
        region_poll(scratch);
    }
    take_words_away(check, scratch, ledger, TALLY_WORDS);
    take_away(check, scratch, ledger, "phrases");
    settle(check, scratch, ledger, "members of type");
}

/* By group of sentences, the stored rules that list it. */
typedef struct {
    table *places; /* among `rules`, whose first list is empty */
    VEC(id_list) rules;
} group_index;

static const id_list *rules_listing(const group_index *index, uint32_t group)
{
    return &index->rules.at[table_get(index->places, group, 0)];
}

static group_index read_group_index(const inspection *check, region *scratch)
{
    group_index index = {.places = table_new(scratch)};
    vec_resize(scratch, &index.rules, 1);
    sql_query *row = runs_rows(check->store, scratch, TALLY_USERS, INT64_MIN);
    for (tally entries = {0}; sql_next(row); entries.count = 0) {
        runs_unpack(check->store, scratch, TALLY_USERS, row, &entries);
        for_each (entry, &entries) {
            int64_t *place = table_at(index.places, entry->item);
            if (!*place) {
                *place = (int64_t)index.rules.count;
                vec_push(scratch, &index.rules, (id_list){0});
            }
            vec_push(scratch, &index.rules.at[*place], entry->subject);
        }
    }
    return index;
}

/* The index may list more groups than it needs. */
void check_rule_users(inspection *check, region *scratch)
{
    const grammar *g = check->in.model->grammar;
    group_index index = read_group_index(check, scratch);
    table *listed = table_new(scratch);
    uint32_t group = ID_NONE;
    for_each (s, &check->in.model->sentences) {
        if (group != s->origin / SENTENCES_PER_GROUP) {
            group = s->origin / SENTENCES_PER_GROUP;
            table_clear(listed);
            const id_list *rules = rules_listing(&index, group);
            for_each (used, rules)
                *table_at(listed, *used) = true;
        }
        for (uint32_t i = 0; i < s->tree.length; i++)
            if (!table_get(listed, g->rules.at[s->tree.rules[i]].origin, false))
                add_problem(check, "rule %" PRIu32 " does not list sentence %" PRIu32,
                            g->rules.at[s->tree.rules[i]].origin, s->origin);
        region_poll(scratch);
    }
}

typedef struct {
    inspection *check;
    table *ledger;
    sql_query *find_holder;
} group_walk;

/* If each sentence's way through its groups ends at itself or at a shared context, then none shares
 * a context unnoticed, and the next batch will find them all. */
static void follow(void *context, const cut_sentence *s, context_group group)
{
    group_walk *walk = context;
    sql_bind(walk->find_holder, sql_int(group_hash(s, group)));
    int64_t holder = sql_scalar(walk->find_holder, NO_HOLDER);
    if (holder == SEVERAL_HOLDERS && !group.is_context) {
        visit_parts(s, group, follow, walk);
    } else if (holder < 0 && holder != NO_HOLDER && group.is_context) {
        gap cut = gap_of(s, group);
        book(walk->ledger, s->id, hash_bytes(cut.expression, cut.size, (uint64_t)-holder), 1);
        book(walk->ledger, s->id, hash_bytes("", 0, pair_key(cut.prefix, cut.suffix)),
             (uint64_t)-holder);
    } else if (holder != s->id) {
        add_problem(walk->check, "the contexts of sentence %" PRIu32 " are not indexed", s->id);
    }
}

void check_pairs(inspection *check, region *scratch)
{
    const model *m = check->in.model;
    group_walk walk = {check, table_new(scratch), pairs_holder_query(check->store, scratch)};
    cut_sentence cut = {.longest = pairs_longest(check->store, scratch)};
    for_each (s, &m->sentences) {
        if (!s->count)
            continue;
        spell_words(scratch, m->grammar, s->words, s->length, &cut.text);
        prepare_cuts(scratch, &cut, s->origin);
        visit_groups(&cut, follow, &walk);
        region_poll(scratch);
    }
    take_away(check, scratch, walk.ledger, "expressions");
    take_away(check, scratch, walk.ledger, "contexts");
    settle(check, scratch, walk.ledger, "pairs of sentence");
}
