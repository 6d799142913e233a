/* Searches from every start under every view of white space, and carries the best few on. */
#include "base/parallel.h"
#include "base/table.h"
#include "learn/search/explore.h"
#include "learn/search/sample.h"
#include "learn/starts/format/spacing.h"

enum {
    STARTS_PER_VIEW = NEST_STYLES + START_STYLES,
    START_AS_STORED = STARTS_PER_VIEW,
    RUNS_PER_ROUND = 4, /* fixed, so that the result does not depend on the number of threads */
    PATIENCE = 10
};
/* One run's budget at an effort of 1. A unit of work takes about three nanoseconds. */
static const double LEAST_WORK = 5e6, WORK_PER_WORD = 5e3;
/* Another syntax must save this much to take the place of the one that users know. */
static const double LEAST_REVISION_BITS = 24, LEAST_REVISION_SHARE = 0.02;
static const double MOST_ROUNDS = 4, IDLE_ROUNDS = 2;

typedef struct {
    syntax found;
    unsigned start; /* a nesting_style, or after them a start_style; used while there is no trial */
    double bits;
} run;

typedef struct {
    region *memory;
    const gs_learn_options *options;
    const bool *searched; /* by sample */
    uint64_t budget, runs_made;
    VEC(run) runs;
    run stored; /* the stored syntax, with no more than the new samples need; it may have no trial
                 */
} tournament;

static void admit(searcher *c, const syntax_view *view, const bool *samples)
{
    int64_t *counts = NEW(c->memory, int64_t, c->trial->sentences.count);
    for (size_t i = 0; i < view->corpus->samples->sentences.count; i++)
        counts[view->sentence_of[i]] += (!samples || samples[i]);
    for (sentence_id id = 0; id < c->trial->sentences.count; id++)
        trial_set_count(c->trial, id, counts[id]);
}

static void make_run(region *own, unsigned worker, size_t index, void *context)
{
    (void)worker;
    const tournament *t = context;
    run *me = &t->runs.at[index];
    const syntax_view *view = me->found.view;
    region *scratch = region_child(own);
    searcher c = searcher_begin(scratch, me->found.trial ? me->found.trial : view->model,
                                random_seeded(t->options->seed, t->runs_made + index), t->budget);
    if (me->found.trial) {
        improve(&c, PATIENCE, t->budget);
    } else {
        admit(&c, view, t->searched);
        if (me->start == START_AS_STORED)
            derive_as_stored(&c, view);
        else if (me->start < NEST_STYLES)
            derive_nested(&c, view, me->start);
        else
            start_afresh(&c, me->start - NEST_STYLES);
        descend(&c);
        settle(&c);
    }
    me->found.trial = trial_copy(own, c.trial);
    me->bits = model_bits(c.trial) + hidden_gap_bits(scratch, me->found, t->searched);
    region_close(scratch);
}

static int fewest_bits_first(const void *left, const void *right)
{
    const run *a = left, *b = right;
    return a->bits != b->bits ? ORDER(a->bits, b->bits)
                              : ORDER(pair_key(b->found.view->least_seen, a->start),
                                      pair_key(a->found.view->least_seen, b->start));
}

static void run_round(tournament *t)
{
    parallel_for(t->memory, t->options->threads, t->runs.count, make_run, t);
    t->runs_made += t->runs.count;
    vec_sort(&t->runs, fewest_bits_first);
    for_each (each, &t->runs)
        if (each->start == START_AS_STORED && !t->stored.found.trial)
            t->stored = *each;
    t->runs.count = MIN(t->runs.count, RUNS_PER_ROUND);
}

/* Whether the sentence has three words in a row that no chosen one has. */
static bool shows_more(table *seen, const sentence *s)
{
    size_t before = table_count(seen);
    for (uint32_t at = 0; at < s->length; at++)
        table_at(seen, hash_bytes(s->words + at, MIN(3, s->length - at) * sizeof *s->words, !at));
    return table_count(seen) > before;
}

/* Samples that show something new, and then others. Returns their number of words. */
static double choose_samples(region *memory, const syntax_view *view, double wanted, bool *chosen)
{
    table *seen = table_new(memory);
    size_t count = view->corpus->samples->sentences.count;
    double words = 0;
    for (size_t i = 0; i < count; i++) {
        const sentence *s = &view->model->sentences.at[view->sentence_of[i]];
        if (words < 2 * wanted && (chosen[i] = shows_more(seen, s)))
            words += s->length;
    }
    for (size_t i = 0; i < count && words < wanted; i++) {
        words += chosen[i] ? 0 : view->model->sentences.at[view->sentence_of[i]].length;
        chosen[i] = true;
    }
    return words;
}

static bool has_gap_between(const lexed_corpus *corpus, gap_kind least, gap_kind end)
{
    for (size_t i = 0; i < corpus->samples->sentences.count; i++) {
        lexeme_range body = sample_body(corpus, i);
        for (const uint32_t *id = body.first; id < body.end; id++)
            if (corpus->lexemes.at[*id].gap >= least && corpus->lexemes.at[*id].gap < end)
                return true;
    }
    return false;
}

static void enter_view(tournament *t, const lexed_corpus *corpus, gap_kind least_seen)
{
    const syntax_view *view = syntax_view_new(t->memory, corpus, least_seen);
    uint32_t longest = 0;
    for_each (s, &view->model->sentences)
        longest = MAX(longest, s->length);
    for (unsigned i = 0; i < (longest > LONGEST_SEARCHED ? NEST_STYLES : STARTS_PER_VIEW); i++)
        vec_push(t->memory, &t->runs, (run){{view, NULL}, .start = i});
    if (corpus->samples->grammar->totals.rules)
        vec_push(t->memory, &t->runs, (run){{view, NULL}, .start = START_AS_STORED});
}

/* A type that only stands for one symbol says nothing. */
static void inline_aliases(searcher *c)
{
    for (rule_id id = 0; id < c->trial->grammar->rules.count; id++) {
        const rule *r = &c->trial->grammar->rules.at[id];
        if (rule_is_live(r) && r->length == 1 && r->head != START_SYMBOL &&
            c->trial->grammar->symbols.at[r->head].counts.rules == 1)
            dissolve_type(c, r->head);
    }
}

static syntax finish(const tournament *t)
{
    double bits = t->runs.at[0].bits;
    bool stays = t->stored.found.trial &&
                 t->stored.bits - bits < LEAST_REVISION_BITS + LEAST_REVISION_SHARE * bits;
    syntax best = stays ? t->stored.found : t->runs.at[0].found;
    searcher c =
        searcher_begin(t->memory, best.trial, random_seeded(t->options->seed, 0), UINT64_MAX);
    admit(&c, best.view, NULL);
    derive_admitted(&c);
    c.budget = c.work + RUNS_PER_ROUND * t->budget;
    descend(&c);
    demote_keywords(&c, best.view);
    descend(&c);
    inline_aliases(&c);
    c.budget = c.work + t->budget;
    generalise(&c, best.view);
    demote_keywords(&c, best.view);
    inline_aliases(&c);
    return (syntax){best.view, c.trial};
}

syntax find_syntax(region *memory, const lexed_corpus *corpus, const gs_learn_options *options)
{
    bool *searched = NEW(memory, bool, corpus->samples->sentences.count);
    tournament t = {memory, options, .searched = searched};
    enter_view(&t, corpus, GAP_KINDS);
    if (has_gap_between(corpus, GAP_BREAK, GAP_KINDS))
        enter_view(&t, corpus, GAP_BREAK);
    if (has_gap_between(corpus, GAP_SPACE, GAP_BREAK))
        enter_view(&t, corpus, GAP_SPACE);
    double effort = effort_of(options);
    double words =
        choose_samples(memory, t.runs.at[0].found.view, SEARCHED_WORDS * MAX(effort, 1), searched);
    t.budget = (uint64_t)(effort * (LEAST_WORK + WORK_PER_WORD * words));
    run_round(&t);
    int idle = 0;
    for (int round = 0; round < MOST_ROUNDS * effort && idle < IDLE_ROUNDS * effort; round++) {
        region_progress(memory, "searching", (uint64_t)round, 0);
        double before = t.runs.at[0].bits;
        run_round(&t);
        idle = before - t.runs.at[0].bits > CLEAR_GAIN ? 0 : idle + 1;
    }
    syntax found = finish(&t);
    found.trial->search_cut_short = !idle;
    return found;
}
