/* Runs rounds of runs on ever larger samples. The first stage is small, so that many fresh
 * starts are cheap; later ones mostly carry the winner on. A stage ends when runs agree on the
 * best score, when rounds stop improving it, or when its budget is spent. */
#include "learn/search/explore.h"

#include <math.h>

#include "base/parallel.h"
#include "learn/search/sample.h"

enum {
    RUNS_PER_ROUND = 4, /* fixed, so that the result does not depend on the number of threads */
    FIRST_STAGE_TOKENS = 2000,
    STAGE_GROWTH = 5,
    QUARANTINE_ROUNDS = 3,    /* a cleaner grammar shows more of the noise */
    SENTENCES_PER_ONE_OFF = 8 /* at least, under a compact grammar */
};

/* The first stage's budget at an effort of 1. A unit of work takes about three nanoseconds. */
static const double LEAST_WORK = 20e6, WORK_PER_TOKEN = 1e5, MOST_WORK = 200e6;
/* The shares of that for a later stage and for a search that only goes on. */
static const double LATER_SHARE = 0.5, ONWARD_SHARE = 0.25;
/* A compact grammar can be found exactly, which is worth this many times the budget. */
static const double OVERTIME = 3;
/* The share of a stage's budget for one run's perturbations; it has as much again for its start. */
static const double RUN_SHARE = 1.0 / 6;
/* At an effort of 1: the fruitless perturbations that end a run, and the fruitless rounds or the
 * agreeing runs that end a stage. */
static const double PATIENCE = 12, IDLE_ROUNDS = 2, AGREEING_RUNS = 3;
/* After a stage in which they agreed, runs need only check the grammar, with less effort. */
static const double CHECKING_EFFORT = 0.25;
/* A start that ends so much worse than the best is not worth perturbing. */
static const double HOPELESS_RATIO = 1.15;
/* An earlier result keeps its place against a gain below this, in bits. */
static const double TIE = 0.5;

typedef struct {
    const model *from; /* NULL for a fresh start */
    start_style style;
    model *trial;
    double bits;
    uint64_t work;
} run;

typedef struct {
    region *memory;
    const model *draft;
    const gs_learn_options *options;
    double effort;
    draw_list order;
    size_t size; /* of the stage's sample */
    uint64_t run_budget, runs_made, fresh_starts;
    unsigned patience;
    run runs[RUNS_PER_ROUND];
    bool cut_short; /* a stage ended on its budget */
    model *best;
    start_style best_style; /* the start that it goes back to */
    double best_bits;       /* INFINITY until the stage's first round has run */
} exploration;

typedef struct {
    const model *given; /* a start for the first round besides the best so far, or NULL */
    unsigned carriers;  /* the runs of a round that do not start afresh */
    double share;       /* of the budget */
    unsigned idle_rounds, agreeing;
    uint64_t spent;
} stage;

static unsigned patience_for(double effort)
{
    return (unsigned)ceil(PATIENCE * sqrt(effort));
}

static void admit_sample(const exploration *r, searcher *c)
{
    for (size_t i = 0; i < r->order.count; i++)
        trial_set_count(c->trial, r->order.at[i].id, sample_count(&r->order, r->draft, r->size, i));
}

static void make_run(region *own, unsigned worker, size_t index, void *context)
{
    (void)worker;
    exploration *r = context;
    run *me = &r->runs[index];
    region *scratch = region_child(own);
    searcher c = searcher_begin(scratch, me->from ? me->from : r->draft,
                                random_seeded(r->options->seed, r->runs_made + index + 1),
                                2 * r->run_budget);
    admit_sample(r, &c);
    if (me->from) {
        derive_admitted(&c);
        descend(&c);
    } else {
        start_afresh(&c, me->style);
    }
    if (me->from != r->best || r->best_bits == INFINITY)
        settle(&c);
    if (model_bits(c.trial) < HOPELESS_RATIO * r->best_bits)
        improve(&c, r->patience, r->run_budget);
    me->trial = trial_copy(own, c.trial);
    me->bits = model_bits(me->trial);
    me->work = c.work;
    region_close(scratch);
}

/* Each style once; then the best so far, in turn with the others. */
static start_style next_style(exploration *r)
{
    uint64_t number = r->fresh_starts++;
    if (number < START_STYLES)
        return (start_style)number;
    return number % 2 ? (start_style)(number / 2 % START_STYLES) : r->best_style;
}

static void line_up(exploration *r, stage *s)
{
    unsigned placed = 0;
    if (s->given)
        r->runs[placed++] = (run){.from = s->given};
    while (r->best && placed < s->carriers)
        r->runs[placed++] = (run){.from = r->best};
    while (placed < RUNS_PER_ROUND)
        r->runs[placed++] = (run){.style = next_style(r)};
    s->given = NULL;
}

static void judge_run(exploration *r, stage *s, const run *me)
{
    double gain = r->best_bits - me->bits;
    s->spent += me->work;
    if (gain > CLEAR_GAIN)
        s->idle_rounds = s->agreeing = 0;
    /* Among fresh starts, a run that set out from the best is no witness for it. */
    s->agreeing += gain > -CLEAR_GAIN && (!me->from || s->carriers > 1);
    if (gain <= TIE)
        return;
    trial_close(r->best);
    r->best = trial_copy(r->memory, me->trial);
    r->best_bits = me->bits;
    r->best_style = me->from ? r->best_style : me->style;
}

static void run_round(exploration *r, stage *s)
{
    region *scratch = region_child(r->memory);
    line_up(r, s);
    parallel_for(scratch, r->options->threads, RUNS_PER_ROUND, make_run, r);
    r->runs_made += RUNS_PER_ROUND;
    s->idle_rounds++;
    for (int i = 0; i < RUNS_PER_ROUND; i++)
        judge_run(r, s, &r->runs[i]);
    region_close(scratch);
}

/* Whether a small grammar seems to be behind the sentences; in logs and prose none is. Rare words
 * are no sign against that where classes hold most of the tokens, as a log's slots do not. */
static bool is_compact(const exploration *r)
{
    size_t rare_words = 0, rare_phrases = 0;
    int64_t classed = 0, literal = 0;
    for_each (each, &r->best->grammar->rules) {
        bool lexical = rule_is_lexical(each);
        *(lexical ? &rare_words : &rare_phrases) += each->frequency == 1;
        *(lexical ? &classed : &literal) += each->frequency * (each->length - each->arity);
    }
    return rare_phrases + (classed > literal ? 0 : rare_words) <= r->size / SENTENCES_PER_ONE_OFF;
}

static double full_budget(const exploration *r)
{
    double tokens = 0;
    for (size_t i = 0; i < r->size; i++)
        tokens += r->draft->sentences.at[r->order.at[i].id].length;
    return r->effort * MIN(LEAST_WORK + WORK_PER_TOKEN * tokens, MOST_WORK);
}

/* Returns whether the runs agreed. */
static bool run_stage(exploration *r, stage s)
{
    double budget = s.share * full_budget(r);
    r->run_budget = (uint64_t)(RUN_SHARE * budget);
    r->best_bits = INFINITY;
    do
        run_round(r, &s);
    while ((double)s.spent < budget * (is_compact(r) ? OVERTIME : 1) &&
           s.idle_rounds < IDLE_ROUNDS * r->effort && s.agreeing < AGREEING_RUNS * r->effort);
    r->cut_short |= !s.idle_rounds && s.agreeing < AGREEING_RUNS && (double)s.spent >= budget;
    return s.agreeing >= AGREEING_RUNS;
}

static exploration exploration_begin(region *memory, const model *draft,
                                     const gs_learn_options *options)
{
    return (exploration){.memory = memory,
                         .draft = draft,
                         .options = options,
                         .effort = effort_of(options),
                         .order = sample_order(memory, draft, options->seed),
                         .patience = patience_for(effort_of(options))};
}

/* Learns the grammar of the sound sentences, and adds the broken ones as exceptions. */
static void quarantine_noise(const exploration *r, searcher *c)
{
    id_list noise = find_noise(c, false);
    if (!noise.count)
        return;
    for (int round = 0; round < QUARANTINE_ROUNDS && noise.count; round++) {
        for_each (id, &noise)
            trial_set_count(c->trial, *id, 0);
        descend(c);
        settle(c);
        improve(c, patience_for(r->effort), r->run_budget);
        noise = find_noise(c, true);
    }
    admit_sample(r, c);
    derive_as_exceptions(c);
}

/* The two things that users want and that the score does not ask for. */
static model *finish(const exploration *r)
{
    searcher c = searcher_begin(r->memory, r->best, random_seeded(r->options->seed, 0),
                                RUNS_PER_ROUND * r->run_budget);
    quarantine_noise(r, &c);
    c.budget = c.work + r->run_budget;
    separate_slots(&c);
    c.trial->search_cut_short = r->cut_short;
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
    exploration r = exploration_begin(memory, draft, options);
    stage next = {.carriers = 1, .share = 1};
    for (int64_t tokens = FIRST_STAGE_TOKENS; !r.best || r.size < r.order.count;
         tokens *= STAGE_GROWTH) {
        region_progress(memory, "searching", r.size, r.order.count);
        r.size = sample_size(&r.order, draft, tokens);
        next.given = r.size == r.order.count && is_derived(draft) ? draft : NULL;
        bool agreed = run_stage(&r, next);
        next =
            (stage){.carriers = agreed ? RUNS_PER_ROUND : RUNS_PER_ROUND - 1, .share = LATER_SHARE};
        r.patience = patience_for(r.effort * (agreed ? CHECKING_EFFORT : 1));
    }
    return finish(&r);
}

model *explore_onward(region *memory, const model *draft, const gs_learn_options *options)
{
    exploration r = exploration_begin(memory, draft, options);
    r.size = r.order.count;
    r.best = trial_copy(memory, draft);
    run_stage(&r, (stage){.carriers = RUNS_PER_ROUND, .share = ONWARD_SHARE});
    return finish(&r);
}
