/* Gives back what learning took from the user: written rules, and the spans of corrected types. */
#include "learn/constraints/constraints.h"
#include "learn/constraints/mend.h"
#include "learn/constraints/written.h"

/* ---- Written rules ---- */

written_part constraints_note(region *scratch, const revision *next)
{
    written_part noted = {0};
    if (!next->constraints.corrections.count)
        return noted;
    /* At a rebuild the other corrections grant theirs again, in the tokens that they now have. */
    bool keeps = !next->rebuild || constraints_have(&next->constraints, CORRECTION_IMPORT);
    for_each (r, &next->model->grammar->rules)
        vec_push(scratch, &noted.priors, keeps ? r->prior : 0);
    for_each (s, &next->model->grammar->symbols)
        vec_push(scratch, &noted.traits, s->traits);
    return noted;
}

static void restore_written(grammar *g, const written_part *noted)
{
    for (rule_id id = 0; id < g->rules.count; id++) {
        const rule *r = &g->rules.at[id];
        double wanted = id < noted->priors.count ? noted->priors.at[id] : r->stored_prior;
        if (r->prior != wanted) {
            grammar_count(g, id, 0, -r->prior);
            grammar_count(g, id, 0, wanted);
        }
        if (wanted > 0 && r->head != START_SYMBOL && r->head < noted->traits.count &&
            g->symbols.at[r->head].stored.rules)
            g->symbols.at[r->head].traits = noted->traits.at[r->head];
    }
}

/* ---- Learned types that are the user's under another id ---- */

/* What became of the spans of learned types. */
typedef struct {
    table *shared;  /* by a learned type and another: the spans that belong to both */
    table *members; /* by a learned type and some words: their type */
    int64_t *spans; /* by learned type */
    size_t symbols;
} likeness;

static likeness likeness_begin(region *memory, const grammar *g)
{
    return (likeness){table_new(memory), table_new(memory), NEW(memory, int64_t, g->symbols.count),
                      g->symbols.count};
}

static uint64_t member_key(const symbol_id *words, typed_span span)
{
    return hash_bytes(words + span.start, (span.end - span.start) * sizeof *words, span.type);
}

/* A span goes where its words went; else where most of its type's spans did. */
static void rename_alike(bracketing *b, const likeness *alike, bool only_new_sentences)
{
    table *names = table_new(b->memory);
    size_t cursor = 0;
    for (const table_entry *pair; (pair = table_next(alike->shared, &cursor));)
        if (2 * pair->value > alike->spans[key_first(pair->key)])
            *table_at(names, key_first(pair->key)) = key_second(pair->key);
    for (sentence_id id = 0; table_count(alike->shared) && id < b->model->sentences.count; id++) {
        const sentence *s = &b->model->sentences.at[id];
        if (!s->count || (only_new_sentences && s->stored_tree.length))
            continue;
        bracketing_read(b, s->tree);
        for_each (span, &b->spans)
            span->type = (symbol_id)table_get(alike->members, member_key(s->words, *span),
                                              table_get(names, span->type, span->type));
        bracketing_write(b, id);
    }
}

/* ---- The spans of corrected types ---- */

typedef struct {
    mender mender;
    bracketing before;
    bracket_list learned; /* scratch */
    likeness alike;
    table *strays; /* by chosen type: the type for what learning added to it */
} keeper;

/* Examples teach their slots anew at each fresh start, but cannot know of a merge. */
static bool is_kept(const keeper *k, symbol_id type)
{
    symbol_role role = role_of(&k->mender, type);
    return role.is_corrected && (!role.is_slot || role.is_merged);
}

static symbol_id stray_type(keeper *k, symbol_id type)
{
    grammar *g = k->before.model->grammar;
    int64_t *strays = table_at(k->strays, type);
    if (!*strays) {
        *strays = grammar_new_type(g);
        grammar_set_traits(g, (symbol_id)*strays, g->symbols.at[type].traits);
    }
    return (symbol_id)*strays;
}

/* The innermost type over just these words, the root aside; ID_NONE if there is none. */
static symbol_id type_over(const bracketing *b, typed_span wanted)
{
    for (size_t i = b->spans.count; i-- > 1;)
        if (spans_coincide(b->spans.at[i], wanted))
            return b->spans.at[i].type;
    return ID_NONE;
}

static void note_outcomes(keeper *k, const symbol_id *words)
{
    const bracketing *now = &k->mender.brackets;
    for_each (span, &k->learned) {
        symbol_id outcome = bracketing_has(now, *span) ? span->type : type_over(now, *span);
        k->alike.spans[span->type]++;
        if (outcome == ID_NONE)
            continue;
        *table_at(k->alike.members, member_key(words, *span)) = outcome;
        if (outcome != span->type)
            ++*table_at(k->alike.shared, pair_key(span->type, outcome));
    }
}

/* A value is put back as it was. A phrase only gets its type back: learning may bracket anew. */
static void keep_spans(keeper *k, sentence_id id)
{
    bracketing *now = &k->mender.brackets, *before = &k->before;
    const sentence *s = &now->model->sentences.at[id];
    bracketing_read(now, s->tree);
    bracketing_read(before, s->stored_tree);
    k->learned.count = 0;
    vec_append(now->memory, &k->learned, now->spans.at, now->spans.count);
    for_each (span, &now->spans)
        if (is_kept(k, span->type) && is_taught(&k->mender, span->type) &&
            (role_of(&k->mender, span->type).is_pending || !bracketing_has(before, *span)))
            span->type = stray_type(k, span->type);
    for (size_t i = 1; i < before->spans.count; i++) {
        typed_span span = before->spans.at[i];
        bool is_value = bracketing_is_leaf(before, i);
        if (is_kept(k, span.type) && !role_of(&k->mender, span.type).is_pending &&
            (is_value || type_over(now, span) != ID_NONE))
            bracketing_impose(now, span, is_value);
    }
    note_outcomes(k, s->words);
    bracketing_write(now, id);
}

static void keep_corrected_types(region *scratch, revision *next)
{
    model *m = next->model;
    keeper k = {mender_begin(scratch, m, &next->constraints),
                {scratch, .model = m},
                .alike = likeness_begin(scratch, m->grammar),
                table_new(scratch)};
    bool any = false;
    for (symbol_id id = 0; id < k.alike.symbols; id++)
        any |= is_kept(&k, id);
    for (sentence_id id = 0; any && id < m->sentences.count; id++) {
        const sentence *s = &m->sentences.at[id];
        if (s->count && s->stored_tree.length)
            keep_spans(&k, id);
    }
    rename_alike(&k.before, &k.alike, true);
}

/* ---- An imported grammar after a fresh start ---- */

/* A learned type whose uses are mostly members of a written one is that type. */
static void adopt_written_types(region *scratch, model *m)
{
    grammar *g = m->grammar;
    likeness alike = likeness_begin(scratch, g);
    table *holders = table_new(scratch);
    for_each (r, &g->rules)
        if (r->prior > 0 && !r->arity && r->head != START_SYMBOL)
            *table_at(holders, hash_bytes(r->body, r->length * sizeof *r->body, 0)) = r->head;
    for_each (r, &g->rules) {
        const symbol *head = &g->symbols.at[r->head];
        if (head->counts.prior > 0 || head->traits.kind || r->head == START_SYMBOL)
            continue;
        alike.spans[r->head] += r->frequency;
        int64_t holder = table_get(holders, hash_bytes(r->body, r->length * sizeof *r->body, 0), 0);
        if (holder)
            *table_at(alike.shared, pair_key(r->head, (symbol_id)holder)) += r->frequency;
    }
    rename_alike(&(bracketing){scratch, .model = m}, &alike, false);
}

void constraints_restore(region *scratch, revision *next, const written_part *noted, bool afresh)
{
    if (!next->constraints.corrections.count)
        return;
    region *memory = region_child(scratch);
    restore_written(next->model->grammar, noted);
    if (afresh && constraints_have(&next->constraints, CORRECTION_IMPORT) &&
        !constraints_have(&next->constraints, CORRECTION_EXAMPLE)) {
        adopt_written_types(memory, next->model);
        derive_by_written_rules(memory, next->model);
    }
    keep_corrected_types(memory, next);
    region_close(memory);
}
