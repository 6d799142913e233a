/* Takes a draft's derivations into the revision, keeping the identity of types that persist. */
#include "base/table.h"
#include "grammar/transfer.h"
#include "learn/revision.h"

/* A type takes over a stored one's id when they share this much of their spans (Dice). */
static const double SAME_TYPE_OVERLAP = 0.25;
/* A merge or split is recorded when this much of the part's spans lie in the whole. */
static const double LINEAGE_OVERLAP = 0.5;

typedef struct {
    symbol_id drafted, stored;
    int64_t shared; /* spans that both cover */
    double likeness;
} overlap;

typedef struct {
    region *memory;
    revision *next;
    const model *draft;
    int64_t *drafted_spans, *stored_spans; /* by symbol, within the draft's stored sentences */
    symbol_id *heir;                       /* by stored symbol: the draft's type that has its id */
    VEC(overlap) overlaps;                 /* most alike first */
} matching;

/* Preorder lists spans by start, and the longer first. */
static int span_order(const tree_node *a, const tree_node *b)
{
    return a->start != b->start ? ORDER(a->start, b->start) : ORDER(b->end, a->end);
}

static void count_shared_spans(matching *match, const node_list *drafted, const node_list *stored,
                               table *shared)
{
    const rule *drafted_rules = match->draft->grammar->rules.at;
    const rule *stored_rules = match->next->model->grammar->rules.at;
    for_each (node, stored)
        match->stored_spans[stored_rules[node->rule].head]++;
    size_t first = 0;
    for_each (node, drafted) {
        symbol_id type = drafted_rules[node->rule].head;
        match->drafted_spans[type]++;
        while (first < stored->count && span_order(&stored->at[first], node) < 0)
            first++;
        for (size_t i = first; i < stored->count && span_order(&stored->at[i], node) == 0; i++)
            ++*table_at(shared, pair_key(type, stored_rules[stored->at[i].rule].head));
    }
}

static int most_alike_first(const void *left, const void *right)
{
    const overlap *a = left, *b = right;
    if (a->likeness != b->likeness)
        return ORDER(b->likeness, a->likeness);
    return ORDER(pair_key(a->drafted, a->stored), pair_key(b->drafted, b->stored));
}

/* Types in a chain of unit rules cover the same spans; this tells them apart. */
static double shape_bonus(const symbol *drafted, const symbol *stored, symbol_id stored_id)
{
    double fewer = MIN(drafted->counts.rules, stored->stored.rules);
    double more = MAX(drafted->counts.rules, stored->stored.rules);
    return 0.02 * fewer / more + (drafted->origin == stored_id ? 0.02 : 0);
}

static void find_overlaps(matching *match)
{
    const model *m = match->next->model;
    table *shared = table_new(match->memory);
    node_list drafted = {0}, stored = {0};
    for_each (s, &match->draft->sentences) {
        derivation before = m->sentences.at[s->origin].stored_tree;
        if (!before.length)
            continue;
        derivation_nodes(match->draft->grammar, s->tree, match->memory, &drafted);
        derivation_nodes(m->grammar, before, match->memory, &stored);
        count_shared_spans(match, &drafted, &stored, shared);
    }
    size_t cursor = 0;
    for (const table_entry *entry; (entry = table_next(shared, &cursor));) {
        overlap found = {key_first(entry->key), key_second(entry->key), entry->value, 0};
        int64_t spans = match->drafted_spans[found.drafted] + match->stored_spans[found.stored];
        found.likeness = 2.0 * (double)found.shared / (double)spans +
                         shape_bonus(&match->draft->grammar->symbols.at[found.drafted],
                                     &m->grammar->symbols.at[found.stored], found.stored);
        vec_push(match->memory, &match->overlaps, found);
    }
    vec_sort(&match->overlaps, most_alike_first);
}

static void inherit(matching *match, transfer *t, symbol_id drafted, symbol_id stored)
{
    if (t->symbols[drafted] == ID_NONE && match->heir[stored] == ID_NONE) {
        t->symbols[drafted] = stored;
        match->heir[stored] = drafted;
    }
}

static bool is_live_type(const symbol *s)
{
    return !s->is_word && s->counts.rules > 0;
}

/* A type with written rules or a label is the one that it was, whatever it has come to cover. */
static bool is_users(const symbol *s)
{
    return is_live_type(s) && s->origin != ID_NONE && (s->counts.prior > 0 || s->text);
}

static void match_types(matching *match, transfer *t, bool whole)
{
    const grammar *drafted = match->draft->grammar;
    for (symbol_id id = 0; id < drafted->symbols.count; id++)
        if (is_users(&drafted->symbols.at[id]))
            inherit(match, t, id, drafted->symbols.at[id].origin);
    if (whole)
        for_each (found, &match->overlaps)
            if (found->likeness >= SAME_TYPE_OVERLAP)
                inherit(match, t, found->drafted, found->stored);
    for (symbol_id id = 0; id < drafted->symbols.count; id++) {
        const symbol *s = &drafted->symbols.at[id];
        if (is_live_type(s) && s->origin != ID_NONE)
            inherit(match, t, id, s->origin);
    }
}

static void record_lineage(matching *match, const transfer *t, symbol_id first_new)
{
    revision *next = match->next;
    const grammar *g = next->model->grammar;
    bool *explained = NEW(match->memory, bool, g->symbols.count);
    for_each (found, &match->overlaps) {
        symbol_id type = t->symbols[found->drafted], source = found->stored;
        double shared = (double)found->shared;
        if (!explained[source] && !g->symbols.at[source].counts.rules &&
            shared >= LINEAGE_OVERLAP * (double)match->stored_spans[source]) {
            vec_push(g->memory, &next->lineage, (lineage_event){LINEAGE_MERGE, type, source});
            explained[source] = explained[type] = true;
        } else if (type >= first_new && !explained[type] &&
                   shared >= LINEAGE_OVERLAP * (double)match->drafted_spans[found->drafted]) {
            vec_push(g->memory, &next->lineage, (lineage_event){LINEAGE_SPLIT, type, source});
            explained[type] = true;
        }
    }
}

static bool covers_corpus(const revision *next, const model *draft)
{
    int64_t stored_tokens = 0;
    size_t present = 0;
    for_each (s, &next->model->sentences) {
        present += s->count > 0;
        stored_tokens += s->stored_count ? s->length : 0;
    }
    return draft->sentences.count == present && stored_tokens == next->stored_tokens;
}

const symbol_id *revision_adopt(revision *next, model *draft)
{
    grammar *g = next->model->grammar;
    symbol_id first_new = (symbol_id)g->symbols.count;
    next->model->search_cut_short |= draft->search_cut_short;
    region *scratch = region_child(draft->memory);
    matching match = {.memory = scratch,
                      .next = next,
                      .draft = draft,
                      .drafted_spans = NEW(scratch, int64_t, draft->grammar->symbols.count),
                      .stored_spans = NEW(scratch, int64_t, first_new),
                      .heir = NEW(scratch, symbol_id, first_new)};
    for (symbol_id id = START_SYMBOL + 1; id < first_new; id++)
        match.heir[id] = ID_NONE;
    transfer t = transfer_begin(draft->memory, draft->grammar, g);
    bool whole = covers_corpus(next, draft);
    find_overlaps(&match);
    match_types(&match, &t, whole);
    for (rule_id id = 0; whole && id < g->rules.count; id++)
        grammar_count(g, id, 0, -g->rules.at[id].prior);
    for_each (s, &draft->sentences)
        model_derive(next->model, s->origin, transfer_derivation(&t, s->tree));
    transfer_priors(&t);
    type_traits of_sentences = g->symbols.at[START_SYMBOL].traits;
    transfer_traits(&t);
    if (!whole)
        g->symbols.at[START_SYMBOL].traits = of_sentences;
    record_lineage(&match, &t, first_new);
    region_close(scratch);
    return t.symbols;
}
