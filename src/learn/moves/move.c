#include "learn/moves/move.h"

#include <math.h>

#include "learn/moves/hosts.h"

/* The work of looking a rule up and scoring it, and of a forecast's fixed part. */
enum { RULE_WORK = 30, FORECAST_WORK = 60 };

planner *planner_new(region *memory)
{
    planner *p = NEW(memory, planner, 1);
    p->memory = memory;
    p->plan = plan_new(memory);
    return p;
}

move move_folding(region *memory, move_kind kind, symbol_id type, const phrase *phrases,
                  size_t count)
{
    phrase *copy = region_resize(memory, NULL, count, sizeof *copy);
    memcpy(copy, phrases, count * sizeof *copy);
    return (move){.kind = kind, .type = type, .count = (uint32_t)count, .phrases = copy};
}

static int highest_rank_first(const void *left, const void *right)
{
    const move *a = left, *b = right;
    return a->rank != b->rank ? ORDER(b->rank, a->rank) : ORDER(a->order, b->order);
}

void moves_sort(move *moves, size_t count)
{
    for (size_t i = 0; i < count; i++)
        moves[i].order = (uint32_t)i;
    if (count)
        qsort(moves, count, sizeof *moves, highest_rank_first);
}

void planner_unmark_rules(planner *p, const grammar *g)
{
    p->mark++;
    if (p->marks.count < g->rules.count)
        vec_resize(p->memory, &p->marks, g->rules.count);
}

void begin_hosts(planner *p, const grammar *g)
{
    p->hosts.count = 0;
    planner_unmark_rules(p, g);
}

void add_found_hosts(planner *p, const grammar *g)
{
    for_each (id, &p->found)
        if (p->marks.at[*id] != p->mark && !rule_is_pinned(&g->rules.at[*id])) {
            p->marks.at[*id] = p->mark;
            vec_push(p->memory, &p->hosts, *id);
        }
    p->work += 2 * p->found.count;
}

void push_holes(planner *p, const grammar *g, const symbol_id *symbols, uint32_t length)
{
    for (uint32_t i = 0; i < length; i++)
        if (!is_word(g, symbols[i]))
            vec_push(p->memory, &p->subtrees, HOLE);
}

void replace_host(planner *p, rule_id id, symbol_id head, uint32_t length)
{
    plan_replace(p->plan, id, head, &p->body, &p->subtrees);
    p->work += RULE_WORK + 3 * length;
}

/* Returns whether the move folds. */
static bool plan_move(planner *p, grammar *g, const move *m)
{
    p->work += FORECAST_WORK;
    plan_begin(p->plan, g);
    if (m->type != ID_NONE && !g->symbols.at[m->type].counts.rules)
        return false;
    if (m->kind == MOVE_MERGE)
        plan_merge(p, g, m);
    else if (m->kind == MOVE_FACTOR)
        plan_factor(p, g, m);
    else
        plan_fold(p, g, m);
    return m->phrases != NULL;
}

void move_forecast(planner *p, grammar *g, move *m)
{
    bool folds = plan_move(p, g, m);
    m->gain = plan_gain(p->plan);
    double narrow = folds && plan_keep_joins(p->plan) ? plan_gain(p->plan) : -INFINITY;
    m->joins_only = narrow > m->gain;
    m->gain = MAX(m->gain, narrow);
}

void move_plan(planner *p, grammar *g, const move *m)
{
    plan_move(p, g, m);
    if (m->joins_only)
        plan_keep_joins(p->plan);
}

void move_make(planner *p, grammar *g, const move *m)
{
    move_plan(p, g, m);
    plan_apply(p->plan);
}
