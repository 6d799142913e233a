#include "grammar/parser/passes.h"

enum {
    /* A pass's budget, in steps of a few nanoseconds. It covers 400 tokens of S -> S S exactly. */
    STEPS_PER_SENTENCE = 16 << 20,
    STEPS_PER_TOKEN = 512,
    /* Unfinished bodies kept at each gap when pruning. The narrow beam is for grammars so dense
     * that the wide one overruns the budget too. */
    WIDE_BEAM = 24,
    NARROW_BEAM = 1
};

/* The beam's price for each unfinished body: it favours analyses that are nearer to closing. */
#define OPEN_BODY_COST (4 * ONE_BIT)

typedef enum { WHOLE, PIECES } aim;
typedef enum { FILLED, STUCK, OVER_BUDGET } outcome;

static uint64_t little_budget(const chart *c)
{
    return (uint64_t)STEPS_PER_TOKEN * c->tokens.count;
}

static uint64_t full_budget(const chart *c)
{
    return STEPS_PER_SENTENCE + little_budget(c);
}

/* A parse can cross a gap only by a body that waits there. If none does, a piece must end at the
 * gap, and then what lies on the other side no longer matters. */
static outcome reach_gap(chart *c, uint32_t end, aim wanted)
{
    const chart_gap *gap = &c->gaps.at[end];
    if (!chart_fill_gap(c, end))
        return OVER_BUDGET;
    if (end == c->tokens.count || gap->waiting_end > gap[-1].waiting_end)
        return FILLED;
    if (wanted == WHOLE)
        return STUCK;
    if (!chart_open_gap(c, end))
        return FILLED;
    c->items.count = gap[-1].items_end;
    return chart_fill_gap(c, end) ? FILLED : OVER_BUDGET;
}

static outcome fill_exactly(chart *c, aim wanted, uint64_t budget)
{
    outcome so_far = FILLED;
    chart_clear(c);
    c->limit = c->work + budget;
    for (uint32_t end = 1; end <= c->tokens.count && so_far == FILLED; end++)
        so_far = reach_gap(c, end, wanted);
    return so_far;
}

/* Keeps the best of the bodies that wait at a gap. */
static void prune_gap(chart *c, uint32_t end, uint32_t beam)
{
    chart_gap *gap = &c->gaps.at[end];
    for (uint32_t i = gap->waiting_end; i-- > gap[-1].waiting_end;) {
        const item *body = &c->items.at[c->waiting.at[i].item];
        heap_push(c->memory, &c->agenda, c->gaps.at[body->start].forward + body->inside,
                  c->waiting.at[i].item);
    }
    gap->forward = OPEN_BODY_COST + (c->agenda.count ? c->agenda.at[0].key : gap[-1].forward);
    c->waiting.count = gap[-1].waiting_end;
    for (; beam && c->agenda.count; beam--)
        c->waiting.at[c->waiting.count++] = waiting_item_of(c, heap_pop(&c->agenda).id);
    c->agenda.count = 0;
    gap->waiting_end = (uint32_t)c->waiting.count;
}

/* Each gap may spend its share of the budget and what the earlier ones left, and then drops its
 * longer spans. The last has a budget of its own, as all of a right-branching chain is built there.
 * A pass that is stuck leaves no items. */
static outcome fill_pruned(chart *c, aim wanted, uint32_t beam)
{
    uint32_t length = (uint32_t)c->tokens.count;
    outcome so_far = FILLED;
    chart_clear(c);
    c->limit = c->work;
    c->gaps.at[0].forward = 0;
    c->exact = false;
    for (uint32_t end = 1; end <= length; end++) {
        c->limit = end < length ? c->limit + full_budget(c) / length : c->work + full_budget(c);
        outcome here = reach_gap(c, end, wanted);
        so_far = MAX(so_far, here);
        if (here == STUCK) {
            chart_clear(c);
            break;
        }
        prune_gap(c, end, beam);
    }
    return so_far;
}

item_id pass_for_whole(chart *c, node_id goal)
{
    outcome result = fill_exactly(c, WHOLE, full_budget(c));
    if (result == STUCK)
        return ID_NONE;
    if (result == OVER_BUDGET && fill_pruned(c, WHOLE, WIDE_BEAM) == OVER_BUDGET &&
        chart_find_whole(c, goal) == ID_NONE)
        fill_pruned(c, WHOLE, NARROW_BEAM);
    return chart_find_whole(c, goal);
}

void pass_for_pieces(chart *c)
{
    if (!c->exact || fill_exactly(c, PIECES, full_budget(c)) == OVER_BUDGET)
        fill_pruned(c, PIECES, WIDE_BEAM);
}

bool pass_if_cheap(chart *c)
{
    return fill_exactly(c, PIECES, little_budget(c)) == FILLED;
}
