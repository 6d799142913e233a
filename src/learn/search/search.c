#include "learn/search/search.h"

#include "learn/search/absorb.h"
#include "learn/search/explore.h"
#include "learn/search/pieces.h"
#include "learn/search/sample.h"

enum {
    /* The search reads a sample of about this many tokens, times the effort if that is higher. */
    SEARCHED_TOKENS = 30000,
    PROBE_WORK = 12000000 /* about 40 ms */
};
/* A change to the types that users know must save this many bits, and this share of all. */
static const double LEAST_REVISION_BITS = 8, LEAST_REVISION_SHARE = 3e-4;
/* A grammar that explains every batch may explain too much. So the search goes on from it whenever
 * the distinct sentences have grown by the first factor, or all of them by the second. */
static const double REVIEW_GROWTH = 1.25, REVIEW_REPEATS = 2;
/* It asks for a fresh start when the unexplained tokens pass this share of the corpus. */
static const double MOST_UNEXPLAINED = 0.05;

/* A class is open if this share of its uses bring a new word. */
static const double OPEN_CLASS_NOVELTY = 0.25;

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

/* By Good and Turing, the share of a class's uses that are one-offs is that of new words to come.
 */
static void open_classes(region *scratch, grammar *g)
{
    int64_t *one_offs = NEW(scratch, int64_t, g->symbols.count);
    for_each (r, &g->rules)
        one_offs[r->head] += rule_is_lexical(r) && r->frequency == 1;
    for (symbol_id type = START_SYMBOL + 1; type < g->symbols.count; type++) {
        symbol *s = &g->symbols.at[type];
        if (!s->traits.open && one_offs[type] >= RULES_OF_A_SLOT &&
            (double)one_offs[type] >= OPEN_CLASS_NOVELTY * (double)s->counts.uses)
            s->traits.open = OPEN_TO_UNSEEN;
    }
}

void search_improve(region *scratch, model *draft, const gs_learn_options *options)
{
    search_whole(scratch, draft, explore, options);
    open_classes(scratch, draft->grammar);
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

bool search_gains(const model *before, const model *after)
{
    double bits = model_bits(before);
    return bits - model_bits(after) > LEAST_REVISION_BITS + LEAST_REVISION_SHARE * bits;
}

/* Goes on from the stored grammar over the whole corpus, which can overturn any earlier move. */
static void review(region *scratch, revision *next, bool explained, const gs_learn_options *options)
{
    next->stored.load_all(next->stored.source);
    model *draft = model_draft(scratch, next->model, NULL, true);
    search_whole(scratch, draft, explore_onward, options);
    if (!explained || search_gains(next->model, draft))
        revision_adopt(next, draft);
}

/* Repeats are evidence too, against what a grammar allows and never meets. */
static bool review_is_due(const revision *next, int64_t tokens)
{
    const symbol *start = &next->model->grammar->symbols.at[START_SYMBOL];
    return passes_milestone(next->stored_tokens, tokens, REVIEW_GROWTH) ||
           passes_milestone(start->stored.uses, start->counts.uses, REVIEW_REPEATS);
}

bool search_extend(region *scratch, revision *next, restart policy, const gs_learn_options *options)
{
    id_list pending = {0};
    vec_append(scratch, &pending, next->batch.at, next->batch.count);
    absorb_explained(scratch, next->model, &pending, options->threads);
    int64_t tokens = next->stored_tokens + revision_new_tokens(next, &next->batch);
    double unexplained = (double)revision_new_tokens(next, &pending);
    if (policy == RESTART_DUE ||
        (policy == RESTART_IF_NEEDED && unexplained > MOST_UNEXPLAINED * (double)tokens))
        return false;
    if (tokens <= SEARCHED_TOKENS && (pending.count || review_is_due(next, tokens)))
        review(scratch, next, !pending.count, options);
    else
        absorb(scratch, next->model, &pending, options);
    return true;
}
