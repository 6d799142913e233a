#include "learn/mdl/search/explore.h"

#include <math.h>

#include "base/parallel.h"
#include "learn/mdl/search/sample.h"

enum { HEAT_SIZE = 4 };

typedef struct {
    region *memory;
    model *trial;
    double bits;
    uint64_t work;
    const model *from; /* NULL for a fresh start */
    unsigned style;
} runner;

typedef struct {
    const model *draft;
    draw_list order;
    size_t size;
    uint64_t seed, jobs, job_budget;
    runner heat[HEAT_SIZE];
} race;

static void settle(climber *c)
{
    while (!climber_is_spent(c) && reparse(c))
        descend(c);
}

static void improve(climber *c, unsigned patience)
{
    model *best = trial_copy(c->memory, c->trial);
    double best_bits = model_bits(best);
    for (unsigned failures = 0; failures < patience && !climber_is_spent(c); failures++) {
        vary_taste(c);
        perturb(c);
        descend(c);
        double bits = model_bits(c->trial);
        if (bits < best_bits - LEAST_GAIN) {
            settle(c);
            bits = model_bits(c->trial);
            trial_close(best);
            best = trial_copy(c->memory, c->trial);
            failures = bits < best_bits - 1 ? 0 : failures;
            best_bits = bits;
        } else if (bits > best_bits + 0 + LEAST_GAIN) {
            climber_restart(c, best);
        }
    }
    climber_restart(c, best);
    trial_close(best);
}

static void run(region *own, unsigned worker, size_t index, void *context)
{
    (void)worker;
    race *r = context;
    runner *me = &r->heat[index];
    region *scratch = region_child(own);
    climber c = climber_begin(scratch, me->from ? me->from : r->draft,
                              random_seeded(r->seed, r->jobs + index + 1), r->job_budget);
    for (size_t i = 0; i < r->order.count; i++)
        trial_set_count(c.trial, r->order.at[i].id, sample_count(&r->order, r->draft, r->size, i));
    if (me->from) {
        derive_admitted(&c);
        descend(&c);
    } else {
        start_afresh(&c, me->style);
    }
    settle(&c);
    improve(&c, 12);
    me->trial = trial_copy(own, c.trial);
    me->bits = model_bits(me->trial);
    me->work = c.work;
    region_close(scratch);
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
    race r = {
        .draft = draft, .order = sample_order(memory, draft, options->seed), .seed = options->seed};
    double effort = options->effort > 0 ? options->effort : 1;
    model *best = NULL;
    unsigned styles = 0;
    for (int64_t tokens = 2000; !best || r.size < r.order.count; tokens *= 5) {
        r.size = sample_size(&r.order, draft, tokens);
        bool first = !best, last = r.size == r.order.count;
        uint64_t budget = effort * 200 * 1e6, spent = 0;
        r.job_budget = budget / HEAT_SIZE;
        double best_bits = INFINITY;
        unsigned idle = 0, agree = 0;
        for (unsigned heat = 0; spent < budget && idle < 2 && agree < 3; heat++) {
            for (int i = 0; i < HEAT_SIZE; i++) {
                bool on = best && (i == 0 || (!first && i < 3));
                r.heat[i] = (runner){.from = on ? best : NULL, .style = on ? 0 : styles++};
            }
            if (!heat && last && is_derived(draft))
                r.heat[HEAT_SIZE - 1].from = draft;
            region *scratch = region_child(memory);
            parallel_for(scratch, options->threads, HEAT_SIZE, run, &r);
            r.jobs += HEAT_SIZE;
            idle++;
            for (runner *me = r.heat; me < r.heat + HEAT_SIZE; me++) {
                spent += me->work;
                if (me->bits < best_bits - 3)
                    idle = agree = 0;
                if (me->bits < best_bits + 3 && (!me->from || !first))
                    agree++;
                if (me->bits < best_bits) {
                    trial_close(best);
                    best = trial_copy(memory, me->trial);
                    best_bits = me->bits;
                }
            }
            region_close(scratch);
        }
    }
    return best;
}
