/* Each start is scored on a sample, beside a baseline that finds no structure: S alone, spelled by
 * its n-grams. If none beats that, the text is prose, where the spelling does most of the
 * predicting, and the chunks' brackets stand as a prior. */
#include "learn/mdl/choice.h"

#include <math.h>

#include "base/random.h"
#include "grammar/score.h"

/* Stores know a start by its place here, so new ones go at the end. */
static const start *const STARTS[] = {
    &SENTENCES_START, &CHUNKS_START, &LOG_SKELETONS_START,
    &SKELETONS_START, &FORMAT_START, &FRAMES_START,
};

/* What the bits of a sample leave out is the cost of the new words to come. So the priors grow with
 * the share of its tokens that occur once, up to this one. */
static const double OPEN_VOCABULARY = 0.03;

typedef struct {
    const start *start;
    double sample_tokens; /* enough to show what it finds */
    /* Its handicap, in bits a token, under a closed vocabulary and under an open one. */
    double if_closed, if_open;
    double savings_weight; /* added, under an open vocabulary, to what it saves on flat rules */
    uint32_t longest;      /* sentence whose rule could come again, and so earns that weight */
} candidate;

/* In order of sample: a larger one is drawn only if the smaller gave no winner. A short search is
 * far from done, but its types are closed. Templates keep their fields apart, which costs bits,
 * and frames are worth having even where n-grams predict as well. */
static const candidate CANDIDATES[] = {
    {&SENTENCES_START, 4000, -0.75, 1.25, 0, UINT32_MAX},
    {&SKELETONS_START, 4000, 0.5, 0.5, 1, UINT32_MAX},
    {&FRAMES_START, 8000, 0, 0, 1.1, 20},
};

enum { BASELINE_ORDER = 2 };
/* What it costs to assume a kind of text, which leaves a few sentences to the search. */
static const double ASSUMPTION_BITS = 1500;
/* Talk repeats itself as requests do, but is prose. It is told by its fragments ("oh , no ."): each
 * share of them beyond what requests have costs frames this many times that share of the bits. */
enum { LONGEST_FRAGMENT = 4 };
static const double FRAGMENTS_IN_REQUESTS = 0.07, TALK_WEIGHT = 2.5;
/* Changing the start changes every type, so it must save this share of the bits. */
static const double INCUMBENT_SHARE = 0.02;

const start *start_numbered(uint32_t number)
{
    return number < COUNT_OF(STARTS) ? STARTS[number] : NULL;
}

uint32_t start_number(const start *chosen)
{
    uint32_t number = 0;
    while (STARTS[number] != chosen)
        number++;
    return number;
}

typedef struct {
    model *draft; /* without rules */
    double wanted, tokens;
    double openness; /* from 0 to 1 */
    double flat_bits, baseline_bits;
} sample;

static id_list all_sentences(region *memory, const model *m)
{
    id_list ids = {0};
    for (sentence_id id = 0; id < m->sentences.count; id++)
        if (m->sentences.at[id].count)
            vec_push(memory, &ids, id);
    return ids;
}

static id_list pick_evenly(region *memory, const model *m, const id_list *ids, double wanted,
                           uint64_t seed)
{
    double tokens = 0;
    for_each (id, ids)
        tokens += m->sentences.at[*id].length;
    random_source random = random_seeded(seed, 0);
    id_list chosen = {0};
    double share = MAX(MIN(wanted / tokens, 1), 1 / (double)ids->count);
    double owed = random_fraction(&random);
    for_each (id, ids)
        if ((owed += share) >= 1) {
            vec_push(memory, &chosen, *id);
            owed -= 1;
        }
    return chosen;
}

static sample sample_of(region *memory, const model *m, const id_list *chosen)
{
    sample drawn = {.draft = model_draft(memory, m, chosen, false)};
    uint32_t *uses = NEW(memory, uint32_t, drawn.draft->grammar->symbols.count);
    double lone = 0;
    for_each (s, &drawn.draft->sentences) {
        s->count = 1; /* a burst of one sentence says nothing about the kind of text */
        drawn.tokens += s->length;
        for (uint32_t i = 0; i < s->length; i++) {
            uint32_t seen = ++uses[s->words[i]];
            lone += (seen == 1) - (seen == 2);
        }
    }
    drawn.openness = MIN(lone / (OPEN_VOCABULARY * drawn.tokens), 1);
    model *flat = model_copy(memory, drawn.draft);
    for (sentence_id id = 0; id < flat->sentences.count; id++)
        model_derive_flat(flat, id);
    drawn.flat_bits = total_bits(score_adaptive(flat->grammar));
    flat->grammar->symbols.at[START_SYMBOL].traits.order = BASELINE_ORDER;
    /* Where few pairs of words recur, as in a richly inflected language, n-grams only cost. */
    drawn.baseline_bits =
        MIN(total_bits(score_with_spellings(memory, flat->grammar)), drawn.flat_bits);
    return drawn;
}

static double share_up_to(const sample *drawn, uint32_t longest)
{
    double tokens = 0;
    for_each (s, &drawn->draft->sentences)
        tokens += s->length <= longest ? s->length : 0;
    return tokens / drawn->tokens;
}

static double fragment_share(const sample *drawn)
{
    double fragments = 0;
    for_each (s, &drawn->draft->sentences)
        fragments += s->length <= LONGEST_FRAGMENT;
    return fragments / (double)drawn->draft->sentences.count;
}

/* The candidate's bits, with its priors, as a multiple of the baseline's. */
static double try_candidate(region *memory, const candidate *c, const sample *drawn,
                            const start_task *task)
{
    double within = share_up_to(drawn, c->longest);
    if (within < 0.5)
        return INFINITY; /* not worth the time of a trial */
    region *scratch = region_child(memory);
    model *draft = model_copy(scratch, drawn->draft);
    start_task trial = {task->options, task->tokens, true, .notes = NEW(scratch, method_notes, 1)};
    c->start->analyse(scratch, draft, &trial);
    double bits = total_bits(score_with_spellings(scratch, draft->grammar));
    region_close(scratch);
    double open = drawn->openness;
    bits -= open * within * c->savings_weight * (drawn->flat_bits - bits);
    bits += drawn->tokens * (open * c->if_open + (1 - open) * c->if_closed);
    if (c->start == &FRAMES_START)
        bits += TALK_WEIGHT * MAX(fragment_share(drawn) - FRAGMENTS_IN_REQUESTS, 0) *
                drawn->baseline_bits;
    bits -= c->start->searches ? ASSUMPTION_BITS : 0;
    return bits / drawn->baseline_bits;
}

static double incumbency(const start *tried, const start *incumbent)
{
    return tried == incumbent ? INCUMBENT_SHARE : 0;
}

const start *start_choose(region *memory, const model *corpus, const id_list *among,
                          const start *incumbent, const start_task *task)
{
    for (size_t i = 0; i < COUNT_OF(STARTS); i++)
        if (STARTS[i]->tokens && strcmp(STARTS[i]->tokens, task->tokens) == 0)
            return STARTS[i];
    region *scratch = region_child(memory);
    id_list ids = among ? *among : all_sentences(scratch, corpus);
    const start *best = &CHUNKS_START;
    double fewest = 1 - incumbency(best, incumbent);
    sample drawn = {0};
    for (const candidate *c = CANDIDATES; c < CANDIDATES + COUNT_OF(CANDIDATES); c++) {
        if (c->sample_tokens != drawn.wanted) {
            if (best != &CHUNKS_START)
                break;
            id_list chosen =
                pick_evenly(scratch, corpus, &ids, c->sample_tokens, task->options->seed);
            double was_open = drawn.openness;
            drawn = sample_of(scratch, corpus, &chosen);
            drawn.openness = MAX(drawn.openness, was_open);
            drawn.wanted = c->sample_tokens;
        }
        double ratio = try_candidate(scratch, c, &drawn, task) - incumbency(c->start, incumbent);
        if (ratio < fewest) {
            fewest = ratio;
            best = c->start;
        }
    }
    region_close(scratch);
    return best;
}
