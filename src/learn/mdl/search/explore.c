/* Runs heats of climbers on ever larger samples. The first stage is small, so that many fresh
 * starts are cheap; later ones mostly carry the winner on. A stage ends when runners agree on the
 * best score, when heats stop improving it, or when its budget is spent. */
#include "learn/mdl/search/explore.h"

#include <math.h>

#include "base/parallel.h"
#include "learn/mdl/search/sample.h"

enum {
    HEAT_SIZE = 4, /* fixed, so that the result does not depend on the number of threads */
    FIRST_STAGE_TOKENS = 2000,
    STAGE_GROWTH = 5,
};

typedef struct {
    const model *from; /* NULL for a fresh start */
    start_style style;
    model *trial;
    double bits;
    uint64_t work;
} runner;

typedef struct {
    region *memory;
    const model *draft;
    const gs_learn_options *options;
    double effort;
    draw_list order;
    size_t size; /* of the stage's sample */
    uint64_t runner_budget, runners, fresh_starts;
    unsigned patience;
    runner heat[HEAT_SIZE];
    model *best;
    start_style best_style; /* the start that it goes back to */
    double best_bits;       /* INFINITY until the stage's first heat has run */
} race;

static void run(region *own, unsigned worker, size_t index, void *context)
{
    (void)worker;
    race *r = context;
    runner *me = &r->heat[index];
    region *scratch = region_child(own);
    climber c = climber_begin(scratch, me->from ? me->from : r->draft,
                              random_seeded(r->options->seed, r->runners + index + 1),
                              2 * r->runner_budget);
    for (size_t i = 0; i < r->order.count; i++)
        trial_set_count(c.trial, r->order.at[i].id, sample_count(&r->order, r->draft, r->size, i));
    if (me->from) {
        derive_admitted(&c);
        descend(&c);
    } else {
        start_afresh(&c, me->style);
    }
    if (me->from != r->best || r->best_bits == INFINITY)
        settle(&c);
    if (model_bits(c.trial) < 1.15 * r->best_bits)
        improve(&c, r->patience, r->runner_budget);
    me->trial = trial_copy(own, c.trial);
    me->bits = model_bits(me->trial);
    me->work = c.work;
    region_close(scratch);
}

typedef struct {
    const model *rival; /* a start besides the best so far, or NULL */
    unsigned carriers;  /* the runners of a heat that go on from the best */
    unsigned idle_heats, agreeing;
    uint64_t spent;
} stage;

/* Each style once; then the best so far, in turn with the others. */
static start_style next_style(race *r)
{
    uint64_t number = r->fresh_starts++;
    if (number < START_STYLES)
        return (start_style)number;
    return number % 2 ? (start_style)(number / 2 % START_STYLES) : r->best_style;
}

static void line_up(race *r, stage *s)
{
    unsigned placed = 0;
    if (s->rival)
        r->heat[placed++] = (runner){.from = s->rival};
    while (r->best && placed < MAX(s->carriers, 1 + !!s->rival))
        r->heat[placed++] = (runner){.from = r->best};
    while (placed < HEAT_SIZE)
        r->heat[placed++] = (runner){.style = next_style(r)};
    s->rival = NULL;
}

static void run_heat(race *r, stage *s)
{
    region *scratch = region_child(r->memory);
    line_up(r, s);
    parallel_for(scratch, r->options->threads, HEAT_SIZE, run, r);
    r->runners += HEAT_SIZE;
    s->idle_heats++;
    for (const runner *me = r->heat; me < r->heat + HEAT_SIZE; me++) {
        double gain = r->best_bits - me->bits;
        s->spent += me->work;
        if (gain > CLEAR_GAIN)
            s->idle_heats = s->agreeing = 0;
        s->agreeing += gain > -CLEAR_GAIN && (!me->from || s->carriers > 1);
        if (gain > 0.5) {
            trial_close(r->best);
            r->best = trial_copy(r->memory, me->trial);
            r->best_bits = me->bits;
            r->best_style = me->from ? r->best_style : me->style;
        }
    }
    region_close(scratch);
}

/* Whether a small grammar seems to be behind the sentences; in logs and prose none is. */
static bool is_compact(const model *m, size_t sentences)
{
    size_t one_offs = 0;
    for_each (r, &m->grammar->rules)
        one_offs += r->frequency == 1;
    return one_offs <= sentences / 8;
}

/* Returns whether the runners agreed. */
static bool run_stage(race *r, stage s, double budget)
{
    r->runner_budget = (uint64_t)(budget / HEAT_SIZE / 1.5);
    r->best_bits = INFINITY;
    do
        run_heat(r, &s);
    while ((double)s.spent < budget * (is_compact(r->best, r->size) ? 3 : 1) &&
           s.idle_heats < 2 * r->effort && s.agreeing < 3 * r->effort);
    return s.agreeing >= 3;
}

static double stage_budget(const race *r)
{
    double tokens = 0;
    for (size_t i = 0; i < r->size; i++)
        tokens += r->draft->sentences.at[r->order.at[i].id].length;
    return r->effort * MIN(20e6 + 1e5 * tokens, 200e6);
}

static race race_begin(region *memory, const model *draft, const gs_learn_options *options)
{
    double effort = options->effort > 0 ? options->effort : 1;
    return (race){.memory = memory,
                  .draft = draft,
                  .options = options,
                  .effort = effort,
                  .order = sample_order(memory, draft, options->seed),
                  .patience = (unsigned)ceil(12 * sqrt(MIN(effort, 100)))};
}

static model *finish(const race *r)
{
    climber c = climber_begin(r->memory, r->best, random_seeded(0, 0), r->runner_budget);
    separate_slots(&c);
    return c.trial;
}

static bool is_derived(const model *draft)
{
    for_each (s, &draft->sentences)
        if (s->tree.length)
            return true;
    return false;
}

model *explore(region *memory, const model *draft, const gs_learn_options *options)
{
    race r = race_begin(memory, draft, options);
    bool agreed = false;
    for (int64_t tokens = FIRST_STAGE_TOKENS; !r.best || r.size < r.order.count;
         tokens *= STAGE_GROWTH) {
        r.size = sample_size(&r.order, draft, tokens);
        stage s = {.rival = r.size == r.order.count && is_derived(draft) ? draft : NULL,
                   .carriers = !r.best  ? 1
                               : agreed ? 4
                                        : 3};
        agreed = run_stage(&r, s, stage_budget(&r) * (r.best ? 0.5 : 1));
        region_progress(memory, "searching", r.size, r.order.count);
    }
    return finish(&r);
}

model *explore_onward(region *memory, const model *draft, const gs_learn_options *options)
{
    race r = race_begin(memory, draft, options);
    r.size = r.order.count;
    r.best = trial_copy(memory, draft);
    run_stage(&r, (stage){.carriers = HEAT_SIZE}, stage_budget(&r) * 0.25);
    return finish(&r);
}
