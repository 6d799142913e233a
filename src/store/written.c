#include "store/written.h"

#include "grammar/parser.h"
#include "learn/constraints/constraints.h"
#include "learn/constraints/written.h"
#include "store/codec.h"
#include "store/commit.h"
#include "store/corrections.h"
#include "store/labels.h"
#include "store/names.h"

enum {
    HIGHEST_WRITTEN_ID = 1 << 28, /* one above this is not kept: later types count on from it */
    MEMBERS_TRIED = 16            /* of a stored type, to see whether a written one derives them */
};
/* Two types are one if they share this much of the smaller's rules, or of the members tried. */
static const double SAME_TYPE_SHARE = 0.25;
/* What keeps a rule in the grammar when the corpus already accounts for its written weight. */
static const double LEAST_PRIOR = 1e-3;

/* ---- Which stored type a written one is ---- */

typedef struct {
    working_set *set;
    transfer *into;
    symbol_id *claims; /* by written symbol: the stored type whose id it bears; else ID_NONE */
    bool *taken;       /* by stored symbol */
    id_list body;
} identification;

static void identify(identification *work, symbol_id written, symbol_id stored)
{
    if (work->taken[stored])
        return;
    work->taken[stored] = true;
    work->into->symbols[written] = stored;
}

static bool is_undecided(const identification *work, symbol_id written)
{
    return work->claims[written] != ID_NONE && work->into->symbols[written] == ID_NONE &&
           !work->taken[work->claims[written]];
}

/* Whether the claimed type ever had the rule, as far as the types of its body are known by now. */
static bool is_stored_rule(identification *work, const rule *r)
{
    transfer *t = work->into;
    work->body.count = 0;
    for (uint32_t i = 0; i < r->length; i++) {
        symbol_id part = r->body[i];
        if (is_word(t->from, part))
            part = grammar_find_word(t->to, t->from->symbols.at[part].text,
                                     strlen(t->from->symbols.at[part].text));
        else
            part = part == r->head ? work->claims[part] : t->symbols[part];
        if (part == ID_NONE)
            return false;
        vec_push(t->memory, &work->body, part);
    }
    rule_id id = grammar_rule(t->to, work->claims[r->head], work->body.at, r->length);
    work->set->next->stored.load_rule(work->set, id);
    return t->to->rules.at[id].origin != ID_NONE;
}

static void identify_by_rules(identification *work)
{
    const grammar *from = work->into->from;
    for (bool changed = true; changed;) {
        changed = false;
        for (symbol_id id = 0; id < from->symbols.count; id++) {
            if (!is_undecided(work, id))
                continue;
            region_poll(work->into->memory);
            double shared = 0, stored = work->into->to->symbols.at[work->claims[id]].stored.rules;
            for_rules_of (written, from, id)
                shared += is_stored_rule(work, &from->rules.at[written]);
            if (shared > 0 &&
                shared >= SAME_TYPE_SHARE * MIN(stored, from->symbols.at[id].counts.rules)) {
                identify(work, id, work->claims[id]);
                changed = true;
            }
        }
    }
}

typedef struct {
    symbol_id claimant; /* START_SYMBOL if there is none */
    double tried, derived;
} member_test;

static bool derives(identification *work, chart *c, symbol_id written, const symbol_id *words,
                    uint32_t length)
{
    const transfer *t = work->into;
    work->body.count = 0;
    for (uint32_t i = 0; i < length; i++) {
        const char *text = t->to->symbols.at[words[i]].text;
        vec_push(t->memory, &work->body, grammar_find_word(t->from, text, strlen(text)));
    }
    return parse_whole(c, written, work->body.at, length, ID_NONE).full;
}

/* An edited type may have other rules and still the same members. */
static void identify_by_members(identification *work)
{
    const transfer *t = work->into;
    member_test *tests = NEW(t->memory, member_test, t->to->symbols.count);
    chart *c = NULL;
    for (symbol_id id = 0; id < t->from->symbols.count; id++)
        if (is_undecided(work, id)) {
            tests[work->claims[id]].claimant = id;
            c = c ? c : chart_new(t->memory, parser_new(t->memory, t->from));
        }
    if (!c)
        return;
    bracketing b = {t->memory, .model = work->set->next->model};
    for_each (s, &b.model->sentences) {
        bracketing_read(&b, s->tree);
        for_each (span, &b.spans) {
            member_test *test = &tests[span->type];
            if (test->claimant == START_SYMBOL || test->tried == MEMBERS_TRIED)
                continue;
            test->tried++;
            test->derived +=
                derives(work, c, test->claimant, s->words + span->start, span->end - span->start);
        }
    }
    for (symbol_id id = 0; id < t->from->symbols.count; id++) {
        const member_test *test = is_undecided(work, id) ? &tests[work->claims[id]] : NULL;
        if (test && test->derived > 0 && test->derived >= SAME_TYPE_SHARE * test->tried)
            identify(work, id, work->claims[id]);
    }
}

static uint32_t written_id(const symbol *s)
{
    uint32_t id =
        s->origin == ID_NONE && s->text ? type_id_of(s->text, strlen(s->text)) : s->origin;
    return id <= HIGHEST_WRITTEN_ID ? id : ID_NONE;
}

/* The id of a type that the user merged away is not to be had. */
static symbol_id claim_of(working_set *set, region *scratch, const symbol *s)
{
    if (s->is_word || !s->counts.rules)
        return ID_NONE;
    uint32_t stored = written_id(s);
    if (stored == ID_NONE && s->text)
        stored = name_holder(set->in.store, scratch, s->text);
    symbol_id type = stored == ID_NONE ? ID_NONE : working_set_type(set, stored);
    return type == constraints_heir(&set->next->constraints, type) ? type : ID_NONE;
}

static void identify_types(working_set *set, transfer *t)
{
    size_t count = t->from->symbols.count;
    identification work = {set, t, .claims = NEW(t->memory, symbol_id, count)};
    for (symbol_id id = START_SYMBOL + 1; id < count; id++)
        work.claims[id] = claim_of(set, t->memory, &t->from->symbols.at[id]);
    work.taken = NEW(t->memory, bool, t->to->symbols.count);
    work.taken[START_SYMBOL] = true;
    for (symbol_id id = 0; id < count; id++)
        if (is_undecided(&work, id) && (written_id(&t->from->symbols.at[id]) == ID_NONE ||
                                        !t->to->symbols.at[work.claims[id]].text))
            identify(&work, id, work.claims[id]);
    identify_by_rules(&work);
    identify_by_members(&work);
    for (symbol_id id = START_SYMBOL + 1; id < count; id++) {
        if (is_word(t->from, id) || !t->from->symbols.at[id].counts.rules)
            continue;
        symbol_id twin = transfer_symbol(t, id);
        if (!t->to->symbols.at[twin].text)
            vec_push(t->to->memory, &set->next->lineage,
                     (lineage_event){LINEAGE_CREATE, twin, ID_NONE});
    }
}

/* Only the commit gives new types their ids. */
static void name_types(gs_store *store, const transfer *t)
{
    for (symbol_id id = 0; id < t->from->symbols.count; id++) {
        const symbol *s = &t->from->symbols.at[id];
        if (s->is_word || !s->counts.rules || !s->text || !label_can_name_type(s->text))
            continue;
        uint32_t stored = t->to->symbols.at[t->symbols[id]].origin;
        if (stored != ID_NONE)
            name_give(store, t->memory, stored, s->text);
    }
}

/* ---- Rules and sentences ---- */

/* A weight in an export of this store stands for uses that the corpus gives the rule anyway. */
static void grant_priors(transfer *t, constraints *taught)
{
    for (rule_id id = 0; id < t->from->rules.count; id++) {
        const rule *r = &t->from->rules.at[id];
        if (!rule_is_live(r))
            continue;
        rule_id twin = transfer_rule(t, id);
        double prior = r->prior + (double)r->frequency;
        if (t->to->rules.at[twin].stored_frequency)
            prior = MAX(prior - (double)t->to->rules.at[twin].stored_frequency, LEAST_PRIOR);
        grammar_count(t->to, twin, 0, prior);
        vec_push(t->to->memory, &taught->written, (written_rule){twin, prior});
    }
}

/* The method carries its analysis on, unless most of it is gone. */
static void derive_corpus(region *scratch, revision *next)
{
    model *m = next->model;
    size_t kept = 0;
    for (sentence_id id = 0; id < m->sentences.count; id++)
        model_derive(m, id, (derivation){0});
    derive_by_written_rules(scratch, m);
    for (sentence_id id = 0; id < m->sentences.count; id++) {
        const sentence *s = &m->sentences.at[id];
        if (s->count && !s->tree.length)
            model_derive_flat(m, id);
        kept += derivations_equal(s->tree, s->stored_tree);
    }
    if (2 * kept <= m->sentences.count)
        next->notes = (method_notes){0};
}

void written_grammar_commit(working_set *set, region *scratch, const grammar *written,
                            gs_version_label label)
{
    revision *next = set->next;
    corrections_load(set);
    transfer t = working_set_replace(set, scratch, written);
    identify_types(set, &t);
    grant_priors(&t, &next->constraints);
    transfer_traits(&t);
    derive_corpus(scratch, next);
    constraints_add(&next->constraints, next->model->memory,
                    (correction){0, CORRECTION_IMPORT, ID_NONE, .other = ID_NONE});
    next->rebuild = true;
    constraints_enforce(scratch, next);
    store_commit(set, &(version_facts){.action = "import",
                                       .learner = method_named(scratch, set->before.method),
                                       .label = label});
    name_types(set->in.store, &t);
}

bool written_word_is_stored(gs_store *store, region *scratch, const char *word)
{
    return sql_scalar(sql_bind(corrections_query(store, scratch, "has_word"), sql_text(word)), 0);
}
