/* Small examples put little inside a bracket, and repeat nothing more than twice. The score then
 * slightly prefers a grammar that allows no more, but formats are seldom like that. So a phrase
 * gives way to a type that derives it, unless the counts speak clearly against that. */
#include <math.h>

#include "grammar/edit.h"
#include "learn/starts/format/syntax.h"

/* The odds on the general rule, in bits, before any sample is seen. */
static const double THRICE_BITS = 40, ENCLOSED_BITS = 9, REPEATED_BITS = 7, ELSEWHERE_BITS = 3;
/* A move that loses more than this for each sample is not tried. */
static const double MOST_LOSS_PER_SAMPLE = 2;
enum { LONGEST_PHRASE = 12, MOST_USES_OF_A_CHAIN = 2 };

#define OPERATORS "+-*/<>&|^%"

/* A type for a phrase of a rule, or else a move. */
typedef struct {
    rule_id host;
    uint32_t start, end;
    symbol_id type;
    const move *instead;
} place;

typedef struct {
    searcher *searcher;
    const syntax_view *view;
    region *memory;
    chart *chart;
    id_list body, subtrees;
    double lengths, most_loss;
    place best;
    double best_gain;
} generaliser;

static int nesting_of(const generaliser *w, symbol_id id)
{
    const lexeme *l = view_lexeme(w->view, id);
    return l ? l->nesting : 0;
}

/* `position` may lie off either end. */
static bool is_mark_at(const generaliser *w, const rule *r, uint32_t position, const char *marks)
{
    return position < r->length && is_mark_among(w->view, r->body[position], marks);
}

/* A name that is assigned to, called or declared can seldom be anything else. */
static bool must_be_name(const generaliser *w, const rule *r, place at, bool in_bracket)
{
    const lexeme *l = view_lexeme(w->view, r->body[at.start]);
    if (at.end > at.start + 1 || !l || !l->is_value || l->kind != LEXEME_WORD)
        return false;
    bool is_operand = (at.start > 1 && is_mark_at(w, r, at.start - 1, OPERATORS)) ||
                      (at.end + 1 < r->length && is_mark_at(w, r, at.end, OPERATORS));
    return !(in_bracket || is_operand) || is_mark_at(w, r, at.end, "=:(");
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
    if (first && first->kind == LEXEME_NUMBER &&
        (is_mark_at(w, r, at.start - 1, ".") || is_mark_at(w, r, at.end, ".")))
        return -INFINITY; /* a part of a decimal number */
    bool is_own = at.type == r->head;
    if (is_own && at.end == r->length && at.start && 2 * at.start <= r->length &&
        memcmp(r->body, r->body + at.start, at.start * sizeof *r->body) == 0 &&
        at.end - at.start > 1)
        return THRICE_BITS;
    if (is_own && at.end == r->length)
        return REPEATED_BITS;
    if (must_be_name(w, r, at, depth > 0))
        return 0;
    return is_own && (depth > 0 || (!at.start && r->body[r->length - 1] == r->head))
               ? REPEATED_BITS
               : ELSEWHERE_BITS;
}

static void push_holes(generaliser *w, const symbol_id *symbols, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (!is_word(w->searcher->trial->grammar, symbols[i]))
            vec_push(w->memory, &w->subtrees, HOLE);
}

/* `g` is the trial's grammar or a copy. False if the type does not derive the phrase. */
static bool plan_at(generaliser *w, grammar *g, place at)
{
    if (at.instead) {
        move_plan(w->searcher->planner, g, at.instead);
        return true;
    }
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

static void consider(generaliser *w, place at, double odds)
{
    searcher *c = w->searcher;
    if (searcher_is_spent(c) || !plan_at(w, c->trial->grammar, at))
        return;
    double gain = plan_gain(c->planner->plan) + odds;
    if (gain < -w->most_loss)
        return;
    model *copy = trial_copy(w->memory, &(model){.grammar = c->trial->grammar});
    plan_at(w, copy->grammar, at);
    plan_apply(c->planner->plan);
    gain += length_bits(c, copy->grammar) - w->lengths;
    if (at.instead && copy->grammar->totals.mentions >= c->trial->grammar->totals.mentions)
        gain = 0;
    trial_close(copy);
    if (gain > w->best_gain) {
        w->best_gain = gain;
        w->best = at;
    }
}

static void consider_rule(generaliser *w, rule_id host)
{
    const grammar *g = w->searcher->trial->grammar;
    const rule *r = &g->rules.at[host];
    for (place at = {.host = host}; at.start < r->length; at.start++)
        for (at.end = at.start + 1; at.end <= MIN(r->length, at.start + LONGEST_PHRASE); at.end++)
            for (at.type = 0; at.type < g->symbols.count && at.end - at.start < r->length;
                 at.type++)
                if (g->symbols.at[at.type].counts.rules > 1)
                    consider(w, at, odds_of(w, r, at));
}

/* A -> A + A * A, as from a single example, shows two operators. */
static void unchain_operators(searcher *c, const syntax_view *view)
{
    grammar *g = c->trial->grammar;
    for (rule_id id = 0; id < g->rules.count; id++) {
        const rule r = g->rules.at[id];
        bool is_chain = rule_is_live(&r) && r.frequency <= MOST_USES_OF_A_CHAIN && r.length > 3 &&
                        r.body[0] == r.head && r.body[r.length - 1] == r.head;
        uint32_t second = 0;
        for (uint32_t i = 1; is_chain && i < r.length; i++) {
            const lexeme *l = view_lexeme(view, r.body[i]);
            is_chain = r.body[i] == r.head ||
                       (l && (l->gap || (l->kind == LEXEME_MARKS && !l->nesting &&
                                         !strchr("?:", *lexeme_text(view->corpus, l)))));
            second = second || r.body[i] != r.head ? second : i;
        }
        if (is_chain && second > 1 && second + 1 < r.length)
            edit_fold_in(g, id, grammar_rule(g, r.head, r.body, second + 1));
    }
    searcher_refresh(c);
}

static bool generalise_once(searcher *c, const syntax_view *view)
{
    searcher_restart(c, c->trial); /* so that a copy has the same ids */
    grammar *g = c->trial->grammar;
    region *scratch = region_child(c->memory);
    generaliser w = {c,
                     view,
                     scratch,
                     searcher_chart(c, g, scratch),
                     .lengths = length_bits(c, g),
                     .most_loss =
                         MOST_LOSS_PER_SAMPLE * (double)g->symbols.at[START_SYMBOL].counts.uses,
                     .best_gain = LEAST_GAIN};
    for (rule_id id = 0; id < g->rules.count; id++)
        consider_rule(&w, id);
    move_list moves = propose_moves(c, scratch);
    for_each (r, &g->rules)
        if (r->length == 1 && r->arity)
            vec_push(scratch, &moves,
                     (move){.kind = MOVE_MERGE, .type = r->head, .other = r->body[0]});
    for_each (m, &moves) {
        m->joins_only = m->kind != MOVE_MERGE && m->phrases;
        if (m->kind == MOVE_MERGE ||
            ((m->kind == MOVE_EXTEND || m->kind == MOVE_FACTOR) && m->type != ID_NONE))
            consider(&w, (place){.instead = m}, ELSEWHERE_BITS);
    }
    bool found = w.best_gain > LEAST_GAIN && plan_at(&w, g, w.best);
    if (found)
        plan_apply(c->planner->plan);
    searcher_refresh(c);
    region_close(scratch);
    return found;
}

void generalise(searcher *c, const syntax_view *view)
{
    do {
        unchain_operators(c, view);
        drop_derivable_rules(c);
    } while (generalise_once(c, view));
}
