/* Chooses between the method's two searches, and decides when to start afresh. */
#include "learn/mdl/mdl.h"

#include "base/random.h"
#include "grammar/score.h"
#include "learn/mdl/phrases/phrases.h"
#include "learn/mdl/search/search.h"

/* The choice is made on a sample of this many tokens. */
static const double PROBE_TOKENS = 4000;
/* Less text than this cannot show word classes by their neighbours. */
static const double FEWEST_FREE_TOKENS = 2000;
/* Text is free when a short search explains few sentences by shared rules, and saves few bits; and
 * when its vocabulary is open, with this share of the sample's tokens occurring once. */
static const double REGULAR_SHARE = 0.35;
static const double SEARCH_SAVING = 0.25;
static const double LONE_WORD_SHARE = 0.01;
/* A formal language with a large vocabulary passes for free text, until its word classes leave
 * only this many other rules. The general search then goes on from those. */
static const double FEW_PHRASE_RULES = 600;
static const double FEW_RULES_PER_TOKEN = 0.04;
/* A fresh start is due when the corpus has grown by this factor since the last one. It is made
 * only while the corpus is small, or small beside the batch, to bound a batch's cost. */
static const double GROWTH_BETWEEN_STARTS = 2.25;
static const double SMALL_CORPUS_TOKENS = 250000;
static const double BATCHES_IN_SMALL_CORPUS = 10;

/* The notes of either search begin with the size of the corpus at the last fresh start. */
static bool fresh_start_is_due(const revision *next, double added)
{
    double tokens = (double)next->stored_tokens + added;
    double at_last_start = next->notes.numbers.count ? next->notes.numbers.at[0] : 0;
    return tokens >= GROWTH_BETWEEN_STARTS * at_last_start &&
           tokens <= MAX(SMALL_CORPUS_TOKENS, BATCHES_IN_SMALL_CORPUS * added);
}

static bool has_written_rules(const grammar *g)
{
    for_each (s, &g->symbols)
        if (s->counts.prior > 0)
            return true;
    return false;
}

static model *even_sample(region *memory, const model *m, double tokens, uint64_t seed)
{
    random_source random = random_seeded(seed, 0);
    id_list chosen = {0};
    double share = MAX(PROBE_TOKENS / tokens, 1 / (double)m->sentences.count);
    double owed = random_fraction(&random);
    for (sentence_id id = 0; id < m->sentences.count; id++) {
        owed += m->sentences.at[id].count ? share : 0;
        if (owed >= 1) {
            vec_push(memory, &chosen, id);
            owed -= 1;
        }
    }
    return model_draft(memory, m, &chosen, false);
}

static bool has_open_vocabulary(region *memory, const model *sample)
{
    uint32_t *uses = NEW(memory, uint32_t, sample->grammar->symbols.count);
    double tokens = 0, lone = 0;
    for_each (s, &sample->sentences)
        for (uint32_t i = 0; i < s->length; i++) {
            uint32_t seen = ++uses[s->words[i]];
            lone += (seen == 1) - (seen == 2);
            tokens++;
        }
    return lone > LONE_WORD_SHARE * tokens;
}

static bool is_free_text(region *memory, const model *m, double tokens, uint64_t seed)
{
    if (tokens < FEWEST_FREE_TOKENS)
        return false;
    model *sample = even_sample(memory, m, tokens, seed);
    if (!has_open_vocabulary(memory, sample))
        return false;
    search_outlook outlook = search_probe(memory, sample, seed);
    return outlook.regular < REGULAR_SHARE &&
           outlook.bits >= (1 - SEARCH_SAVING) * outlook.flat_bits;
}

static void note_search(revision *next, double tokens)
{
    next->notes.types.count = next->notes.numbers.count = 0;
    vec_push(next->model->memory, &next->notes.numbers, (uint32_t)MIN(tokens, UINT32_MAX));
}

static bool has_few_phrase_rules(const grammar *g, double tokens)
{
    double rules = 0;
    for_each (r, &g->rules)
        rules += !rule_is_lexical(r);
    return rules <= MIN(FEW_PHRASE_RULES, FEW_RULES_PER_TOKEN * tokens);
}

static void start_from_phrases(region *scratch, revision *next, double tokens,
                               const gs_learn_options *options)
{
    model *draft = model_draft(scratch, next->model, NULL, false);
    layout *plan = phrases_learn(scratch, draft);
    if (has_few_phrase_rules(draft->grammar, tokens)) {
        revision_adopt(next, search_grammar(scratch, draft, options));
        note_search(next, tokens);
        return;
    }
    const symbol_id *adopted = revision_adopt(next, draft);
    for_each (type, &plan->types)
        *type = adopted[*type];
    layout_write(plan, next->model->memory, &next->notes);
}

void mdl_learn(region *scratch, revision *next, const gs_learn_options *options)
{
    double added = (double)revision_new_tokens(next, &next->batch),
           tokens = (double)next->stored_tokens + added;
    bool extends_prior = !next->rebuild && has_written_rules(next->model->grammar);
    layout *plan = extends_prior ? NULL : layout_read(scratch, &next->notes);
    if (next->rebuild || (!extends_prior && fresh_start_is_due(next, added))) {
        next->stored.load_all(next->stored.source);
        if (is_free_text(scratch, next->model, tokens, options->seed)) {
            start_from_phrases(scratch, next, tokens, options);
        } else {
            next->rebuild |= plan != NULL;
            note_search(next, tokens);
            search_learn(scratch, next, options);
        }
    } else if (plan) {
        phrases_extend(scratch, plan, next);
        layout_write(plan, next->model->memory, &next->notes);
    } else {
        search_learn(scratch, next, options);
    }
}
