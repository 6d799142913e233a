#include "learn/mdl/search/search.h"

#include "learn/mdl/search/absorb.h"
#include "learn/mdl/search/explore.h"
#include "learn/mdl/search/sample.h"

enum {
    /* The search reads a sample of about this many tokens, times the effort if that is higher. */
    SEARCHED_TOKENS = 30000,
    /* A corpus is learned anew only if that costs little, or little more than the batch does. */
    SMALL_CORPUS_TOKENS = 150000,
    CORPUS_PER_BATCH = 3,
    PROBE_WORK = 12000000
};
/* Less than this is not worth a change to the types that users know. */
static const double LEAST_REVISION_BITS = 4;
/* A grammar that explains every batch is still put to the test when the corpus has grown so much:
 * it may explain too much. */
static const double REVIEW_GROWTH = 1.3;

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
    size_t size = sample_size(&order, m, (int64_t)(SEARCHED_TOKENS * MAX(options->effort, 1)));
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
static void search_whole(region *scratch, model *m, const gs_learn_options *options)
{
    region *memory = region_child(scratch);
    model *sample = sample_draft(memory, m, options);
    forget_derivations(m);
    if (sample->sentences.count)
        trial_graft(m, explore(memory, sample, options), memory);
    id_list pending = all_sentences(memory, m);
    absorb_explained(memory, m, &pending, options->threads);
    absorb(memory, m, &pending, options);
    region_close(memory);
}

model *search_grammar(region *memory, const model *draft, const gs_learn_options *options)
{
    model *found = model_copy(memory, draft);
    forget_derivations(found);
    search_whole(memory, found, options);
    return found;
}

static bool is_regular(const grammar *g, const sentence *s)
{
    for (uint32_t i = 0; i < s->tree.length; i++) {
        const rule *r = &g->rules.at[s->tree.rules[i]];
        if (!rule_is_lexical(r) && r->frequency <= s->count)
            return false;
    }
    return true;
}

search_outlook search_probe(region *scratch, const model *draft, uint64_t seed)
{
    region *memory = region_child(scratch);
    climber c = climber_begin(memory, draft, random_seeded(seed, 0), PROBE_WORK);
    for (sentence_id id = 0; id < c.trial->sentences.count; id++)
        model_derive_flat(c.trial, id);
    search_outlook outlook = {.flat_bits = model_bits(c.trial)};
    start_afresh(&c, 0);
    outlook.bits = model_bits(c.trial);
    for_each (s, &c.trial->sentences)
        outlook.regular += is_regular(c.trial->grammar, s) / (double)c.trial->sentences.count;
    region_close(memory);
    return outlook;
}

static bool is_due_for_review(int64_t tokens_before, int64_t tokens_after)
{
    double milestone = 1;
    while (milestone <= (double)tokens_before)
        milestone *= REVIEW_GROWTH;
    return (double)tokens_after >= milestone;
}

static void learn_whole(region *scratch, revision *next, id_list *pending,
                        const gs_learn_options *options)
{
    next->stored.load_all(next->stored.source);
    model *draft = model_draft(scratch, next->model, NULL, true);
    if (next->rebuild)
        forget_derivations(draft);
    search_whole(scratch, draft, options);
    if (next->rebuild || pending->count ||
        model_bits(draft) < model_bits(next->model) - LEAST_REVISION_BITS)
        revision_adopt(next, draft);
}

static void learn_additions(region *scratch, revision *next, id_list *pending,
                            const gs_learn_options *options)
{
    const grammar *g = next->model->grammar;
    symbol_id first_new = (symbol_id)g->symbols.count;
    absorb(scratch, next->model, pending, options);
    for (symbol_id type = first_new; type < g->symbols.count; type++)
        if (g->symbols.at[type].counts.rules)
            vec_push(g->memory, &next->lineage, (lineage_event){LINEAGE_CREATE, type, ID_NONE});
}

void search_learn(region *scratch, revision *next, const gs_learn_options *options)
{
    id_list pending = {0};
    int64_t added = 0;
    for_each (id, &next->batch) {
        const sentence *s = &next->model->sentences.at[*id];
        added += s->stored_count ? 0 : s->length;
        vec_push(scratch, &pending, *id);
    }
    int64_t stored = next->stored_tokens;
    absorb_explained(scratch, next->model, &pending, options->threads);
    if (!next->rebuild && stored > MAX(SMALL_CORPUS_TOKENS, CORPUS_PER_BATCH * added))
        learn_additions(scratch, next, &pending, options);
    else if (next->rebuild || pending.count || is_due_for_review(stored, stored + added))
        learn_whole(scratch, next, &pending, options);
}
