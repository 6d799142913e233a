#include "learn/search/search.h"

#include "learn/search/absorb.h"
#include "learn/search/explore.h"
#include "learn/search/sample.h"

enum {
    /* The search reads a sample of about this many tokens, times the effort if that is higher. */
    SEARCHED_TOKENS = 30000,
    /* A corpus is learned anew only if that costs little, or little more than the batch does. */
    SMALL_CORPUS_TOKENS = 150000,
    CORPUS_PER_BATCH = 3,
    PROBE_WORK = 12000000 /* about 40 ms */
};
/* A change to the types that users know must save this many bits, and this share of all. */
static const double LEAST_REVISION_BITS = 8, LEAST_REVISION_SHARE = 3e-4;
/* A grammar that explains every batch may explain too much. So whenever the corpus has grown by the
 * first factor the search goes on from it, and by the second it also starts afresh. */
static const double REVIEW_GROWTH = 1.25, RESTART_GROWTH = 2;
/* It starts afresh, too, when the unexplained tokens are this share of the corpus. */
static const double RESTART_NOVELTY = 0.05;

typedef model *explorer(region *memory, const model *draft, const gs_learn_options *options);

static id_list all_sentences(region *memory, const model *m)
{
    id_list ids = {0};
    for (sentence_id id = 0; id < m->sentences.count; id++)
        vec_push(memory, &ids, id);
    return ids;
}

static model *sample_draft(region *memory, const model *m, const gs_learn_options *options)
{
    draw_list order = sample_order(memory, m, options->seed);
    size_t size = sample_size(&order, m, (int64_t)(SEARCHED_TOKENS * MAX(effort_of(options), 1)));
    id_list chosen = {0};
    for (size_t i = 0; i < size; i++)
        vec_push(memory, &chosen, order.at[i].id);
    model *draft = model_draft(memory, m, &chosen, true);
    for (sentence_id id = 0; id < size; id++)
        trial_set_count(draft, id, sample_count(&order, m, size, id));
    return draft;
}

static void forget_derivations(model *m)
{
    for (sentence_id id = 0; id < m->sentences.count; id++)
        model_derive(m, id, (derivation){0});
}

/* Searches a sample, starting also from the derivations that it has, and parses the rest. */
static void search_whole(region *scratch, model *m, explorer *search,
                         const gs_learn_options *options)
{
    region *memory = region_child(scratch);
    model *sample = sample_draft(memory, m, options);
    forget_derivations(m);
    if (sample->sentences.count)
        trial_graft(m, search(memory, sample, options), memory);
    id_list pending = all_sentences(memory, m);
    absorb_explained(memory, m, &pending, options->threads);
    absorb(memory, m, &pending, options);
    region_close(memory);
}

void search_improve(region *scratch, model *draft, const gs_learn_options *options)
{
    search_whole(scratch, draft, explore, options);
}

void search_briefly(region *scratch, model *draft, uint64_t seed)
{
    region *memory = region_child(scratch);
    searcher c = searcher_begin(memory, model_draft(memory, draft, NULL, false),
                                random_seeded(seed, 0), PROBE_WORK);
    for (sentence_id id = 0; id < c.trial->sentences.count; id++)
        if (c.trial->sentences.at[id].length > LONGEST_SEARCHED)
            trial_set_count(c.trial, id, 0);
        else
            model_derive_flat(c.trial, id);
    start_afresh(&c, START_SLOTS);
    trial_graft(draft, c.trial, memory);
    for (sentence_id id = 0; id < draft->sentences.count; id++)
        if (!draft->sentences.at[id].tree.length)
            model_derive_flat(draft, id);
    region_close(memory);
}

/* Whether a power of `growth` lies between the two sizes. */
static bool passes_milestone(int64_t before, int64_t after, double growth)
{
    double milestone = 1;
    while (milestone <= (double)before)
        milestone *= growth;
    return (double)after >= milestone;
}

static void learn_whole(region *scratch, revision *next, bool explained, explorer *search,
                        const gs_learn_options *options)
{
    next->stored.load_all(next->stored.source);
    model *draft = model_draft(scratch, next->model, NULL, true);
    if (next->rebuild)
        forget_derivations(draft);
    search_whole(scratch, draft, search, options);
    double bits = model_bits(next->model);
    if (!explained || bits - model_bits(draft) > LEAST_REVISION_BITS + LEAST_REVISION_SHARE * bits)
        revision_adopt(next, draft);
}

/* How to revise the whole grammar; NULL if it is only to be added to. */
static explorer *choose_search(const revision *next, const id_list *unexplained)
{
    int64_t before = next->stored_tokens, added = revision_new_tokens(next, &next->batch);
    int64_t after = before + added, novel = revision_new_tokens(next, unexplained);
    if (before > MAX(SMALL_CORPUS_TOKENS, CORPUS_PER_BATCH * added))
        return NULL;
    if (passes_milestone(before, after, RESTART_GROWTH) ||
        (double)novel > RESTART_NOVELTY * (double)after)
        return explore;
    /* Repeats are evidence too, against what a grammar allows and never meets. */
    const symbol *start = &next->model->grammar->symbols.at[START_SYMBOL];
    bool due = novel || passes_milestone(before, after, REVIEW_GROWTH) ||
               passes_milestone(start->stored.uses, start->counts.uses, RESTART_GROWTH);
    return due && after <= SEARCHED_TOKENS ? explore_onward : NULL;
}

void search_learn(region *scratch, revision *next, const gs_learn_options *options)
{
    if (next->rebuild) {
        learn_whole(scratch, next, false, explore, options);
        return;
    }
    id_list pending = {0};
    vec_append(scratch, &pending, next->batch.at, next->batch.count);
    absorb_explained(scratch, next->model, &pending, options->threads);
    explorer *search = choose_search(next, &pending);
    if (search && next->stored_tokens) {
        learn_whole(scratch, next, !pending.count, search, options);
        return;
    }
    /* No stored type changes here, so there are none to match and no draft is needed. */
    if (search && pending.count)
        search_whole(scratch, next->model, search, options);
    else
        absorb(scratch, next->model, &pending, options);
}
