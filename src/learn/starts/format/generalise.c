/* Small examples put little inside a bracket, and repeat nothing more than twice. The score then
 * slightly prefers a grammar that allows no more, but formats are seldom like that. So a phrase
 * gives way to a type that derives it, unless the counts speak clearly against that. */
#include "grammar/edit.h"
#include "learn/starts/format/syntax.h"

/* The odds on the general rule, in bits, before any sample is seen. */
static const double ENCLOSED_BITS = 9, REPEATED_BITS = 7, ELSEWHERE_BITS = 3;
enum { LONGEST_PHRASE = 12 };

typedef struct {
    rule_id host;
    uint32_t start, end;
    symbol_id type;
} place;

typedef struct {
    searcher *searcher;
    const syntax_view *view;
    region *memory;
    chart *chart;
    id_list body, subtrees;
    place best;
    double best_gain;
} generaliser;

static int nesting_of(const generaliser *w, symbol_id id)
{
    const lexeme *l = view_lexeme(w->view, id);
    return l ? l->nesting : 0;
}

static double odds_of(const generaliser *w, const rule *r, place at)
{
    int depth = 0;
    for (uint32_t i = 0; i < at.start; i++)
        depth += nesting_of(w, r->body[i]);
    if (depth > 0 && nesting_of(w, r->body[at.start - 1]) > 0 && at.end < r->length &&
        nesting_of(w, r->body[at.end]) < 0)
        return ENCLOSED_BITS;
    const lexeme *first = view_lexeme(w->view, r->body[at.start]);
    bool is_name = at.end == at.start + 1 && first && first->is_value && first->kind == LEXEME_WORD;
    if (at.type == r->head && (at.end == r->length || (depth > 0 && !is_name)))
        return REPEATED_BITS;
    return is_name ? 0 : ELSEWHERE_BITS;
}

static void push_holes(generaliser *w, const symbol_id *symbols, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (!is_word(w->searcher->trial->grammar, symbols[i]))
            vec_push(w->memory, &w->subtrees, HOLE);
}

/* False if the type does not derive the phrase. */
static bool plan_at(generaliser *w, place at)
{
    grammar *g = w->searcher->trial->grammar;
    const rule *r = &g->rules.at[at.host];
    phrase part = {r->body + at.start, at.end - at.start};
    if (part.length == 1 && part.symbols[0] == at.type)
        return false;
    parse_result derived = searcher_parse(w->searcher, w->chart, at.type, part, at.host);
    if (!derived.full)
        return false;
    plan *p = w->searcher->planner->plan;
    plan_begin(p, g);
    w->body.count = w->subtrees.count = 0;
    vec_append(w->memory, &w->body, r->body, at.start);
    vec_push(w->memory, &w->body, at.type);
    vec_append(w->memory, &w->body, r->body + at.end, r->length - at.end);
    push_holes(w, r->body, at.start);
    derivation tree = derived.pieces->tree;
    for (uint32_t i = 0; i < tree.length; i++)
        vec_push(w->memory, &w->subtrees,
                 tree.rules[i] == HOLE ? HOLE : plan_existing(p, tree.rules[i]));
    push_holes(w, r->body + at.end, r->length - at.end);
    plan_replace(p, at.host, r->head, &w->body, &w->subtrees);
    return true;
}

static void consider_rule(generaliser *w, rule_id host)
{
    const grammar *g = w->searcher->trial->grammar;
    const rule *r = &g->rules.at[host];
    for (place at = {.host = host}; at.start < r->length; at.start++)
        for (at.end = at.start + 1; at.end <= MIN(r->length, at.start + LONGEST_PHRASE); at.end++)
            for (at.type = 0; at.type < g->symbols.count && at.end - at.start < r->length;
                 at.type++) {
                if (g->symbols.at[at.type].counts.rules < 2 || !plan_at(w, at))
                    continue;
                double gain = plan_gain(w->searcher->planner->plan) + odds_of(w, r, at);
                if (gain > w->best_gain) {
                    w->best_gain = gain;
                    w->best = at;
                }
            }
}

static bool generalise_once(searcher *c, const syntax_view *view)
{
    const grammar *g = c->trial->grammar;
    region *scratch = region_child(c->memory);
    generaliser w = {c, view, scratch, searcher_chart(c, g, scratch), .best_gain = LEAST_GAIN};
    for (rule_id id = 0; id < g->rules.count && !searcher_is_spent(c); id++)
        if (rule_is_live(&g->rules.at[id]))
            consider_rule(&w, id);
    bool found = w.best_gain > LEAST_GAIN && plan_at(&w, w.best);
    if (found)
        plan_apply(c->planner->plan);
    searcher_refresh(c);
    region_close(scratch);
    return found;
}

void generalise(searcher *c, const syntax_view *view)
{
    while (generalise_once(c, view))
        drop_derivable_rules(c);
}
