#include "learn/constraints/narrow.h"

#include "grammar/parser.h"
#include "learn/constraints/constraints.h"
#include "learn/constraints/fragment.h"
#include "learn/constraints/mend.h"

/* Each step ends one way to derive the words, and an ambiguous grammar may have very many. */
enum { MOST_STEPS = 12 };
/* A batch loads a corpus of up to this many tokens, to see whether it let something back in. */
enum { SMALL_CORPUS_TOKENS = 30000 };

typedef struct {
    region *memory;
    revision *next;
    region *parsing; /* holds the chart, until the grammar changes */
    chart *chart;
} narrowing;

void release_rule(revision *next, rule_id id, const correction *cause)
{
    grammar *g = next->model->grammar;
    constraints *taught = &next->constraints;
    if (g->rules.at[id].prior <= 0)
        return;
    grammar_count(g, id, 0, -g->rules.at[id].prior);
    vec_push(g->memory, &taught->released,
             (released_rule){id, (size_t)(cause - taught->corrections.at)});
}

static derivation derivation_of_barred(narrowing *n, const correction *c)
{
    if (!n->chart) {
        n->parsing = region_child(n->memory);
        n->chart = chart_new(n->parsing, parser_new(n->parsing, n->next->model->grammar));
    }
    parse_result result = parse_whole(n->chart, c->type, c->words, c->length, ID_NONE);
    return result.full ? result.pieces[0].tree : (derivation){0};
}

/* What the user put in a type, or marked as a slot, keeps that type. */
static const bool *movable_rules(region *memory, revision *next)
{
    const grammar *g = next->model->grammar;
    mender roles = mender_begin(memory, next->model, &next->constraints);
    bool *movable = NEW(memory, bool, g->rules.count);
    for (rule_id id = 0; id < g->rules.count; id++)
        movable[id] =
            !is_taught(&roles, g->rules.at[id].head) && g->rules.at[id].head != START_SYMBOL;
    return movable;
}

/* A written rule that the corpus has had no use for, though it uses the type, is the one at fault.
 */
static bool release_unused_rule(narrowing *n, const correction *c, derivation wrong)
{
    const grammar *g = n->next->model->grammar;
    for (uint32_t i = 0; i < wrong.length; i++) {
        const rule *r = &g->rules.at[wrong.rules[i]];
        if (r->frequency || !r->arity || !g->symbols.at[r->head].counts.uses)
            continue;
        vec_push(g->memory, &n->next->constraints.narrowed, r->head);
        release_rule(n->next, wrong.rules[i], c);
        return true;
    }
    return false;
}

static bool split_types(narrowing *n, const correction *c, derivation wrong)
{
    revision *next = n->next;
    model *m = next->model;
    fragment unseen = fragment_unseen(n->parsing, m, wrong, movable_rules(n->parsing, next));
    if (!unseen.path_count)
        return false;
    id_list twins = {0};
    fragment_split(n->parsing, m, &unseen, &twins);
    for (uint32_t i = 0; i < unseen.path_count; i++)
        for_each (end, &unseen.paths[i].ends)
            release_rule(next, *end, c);
    for (size_t i = 0; i < twins.count; i += 2) {
        vec_push(m->memory, &next->lineage,
                 (lineage_event){LINEAGE_SPLIT, twins.at[i + 1], twins.at[i]});
        vec_push(m->memory, &next->constraints.narrowed, twins.at[i]);
    }
    return true;
}

static void keep_out(narrowing *n, const correction *c)
{
    for (int step = 0; step < MOST_STEPS; step++) {
        derivation wrong = derivation_of_barred(n, c);
        if (!wrong.length || !(release_unused_rule(n, c, wrong) || split_types(n, c, wrong)))
            return;
        region_close(n->parsing);
        n->chart = NULL;
    }
}

static bool is_worth_loading(const revision *next)
{
    if (next->stored_tokens <= SMALL_CORPUS_TOKENS)
        return true;
    int64_t loaded = 0;
    for_each (s, &next->model->sentences)
        loaded += s->stored_count ? s->length : 0;
    return loaded == next->stored_tokens;
}

/* The rules of a word class are its members, and a removed word has lost its own. */
static bool needs_narrowing(const model *m, const correction *c)
{
    return correction_bars(c) && (c->length > 1 || c->kind == CORRECTION_REJECT) &&
           !reject_is_overruled(m, c);
}

void narrow_language(region *scratch, revision *next, bool insist)
{
    constraints *taught = &next->constraints;
    narrowing n = {scratch, .next = next};
    if (!insist && !is_worth_loading(next))
        return;
    for_each (c, &taught->corrections) {
        if (!needs_narrowing(next->model, c))
            continue;
        next->stored.load_all(next->stored.source);
        keep_out(&n, c);
    }
}
