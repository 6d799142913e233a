/* A mixture of unigram models, fitted by Gibbs sampling with more components than are needed.
 * Those that use much the same words are then joined. */
#include "learn/starts/frames/kinds.h"

#include <math.h>

#include "base/random.h"
#include "learn/starts/frames/tuning.h"

typedef struct {
    region *memory;
    labelling *text;
    uint32_t given, count; /* kinds that were there before, and all */
    uint32_t *feature_of;  /* by word; ID_NONE for a rare one */
    uint32_t feature_count;
    float *uses;           /* [feature * count + kind] */
    float *totals, *sizes; /* by kind: of uses, and of utterances */
    double *chances;       /* by kind */
} mixture;

static void choose_features(mixture *x)
{
    uint32_t *uses = x->feature_of = NEW(x->memory, uint32_t, x->text->word_count);
    for_each (u, &x->text->utterances)
        for_tokens (token, x->text, u)
            uses[token->word]++;
    double least = MIN(USES_OF_KIND_WORD, 2 + x->text->utterances.count / 1000);
    for (symbol_id word = 0; word < x->text->word_count; word++)
        x->feature_of[word] = uses[word] >= least ? x->feature_count++ : ID_NONE;
}

static void count_utterance(mixture *x, const utterance *u, float step)
{
    x->sizes[u->kind] += step;
    for_tokens (token, x->text, u)
        if (x->feature_of[token->word] != ID_NONE) {
            x->uses[x->feature_of[token->word] * x->count + u->kind] += step;
            x->totals[u->kind] += step;
        }
}

/* Leaves each kind's chance in `chances`, and returns the likeliest. */
static uint32_t weigh_kinds(mixture *x, const utterance *u)
{
    double *restrict chances = x->chances, *restrict scales = x->chances + x->count;
    double prior = KIND_WORD_PRIOR;
    double even = x->feature_count / 8.0; /* keeps the products near 1 */
    for (uint32_t kind = 0; kind < x->count; kind++) {
        chances[kind] = x->sizes[kind] + 0.01;
        scales[kind] = even / (x->totals[kind] + prior * x->feature_count);
    }
    for (uint32_t i = u->first; i < MIN(u->end, u->first + WORDS_FOR_KIND); i++) {
        uint32_t feature = x->feature_of[x->text->tokens.at[i].word];
        if (feature == ID_NONE)
            continue;
        const float *uses = &x->uses[feature * x->count];
        for (uint32_t kind = 0; kind < x->count; kind++)
            chances[kind] *= (uses[kind] + prior) * scales[kind];
    }
    uint32_t best = 0;
    for (uint32_t kind = 1; kind < x->count; kind++)
        best = chances[kind] > chances[best] ? kind : best;
    return best;
}

static uint32_t draw_kind(const mixture *x, random_source *random)
{
    double total = 0;
    for (uint32_t kind = 0; kind < x->count; kind++)
        total += x->chances[kind];
    uint32_t kind = 0;
    for (double rest = random_fraction(random) * total;
         kind + 1 < x->count && (rest -= x->chances[kind]) >= 0;)
        kind++;
    return kind;
}

/* With no source of chance, each utterance takes its likeliest kind. */
static void sweep(mixture *x, const id_list *unsorted, random_source *random)
{
    for_each (id, unsorted) {
        utterance *u = &x->text->utterances.at[*id];
        count_utterance(x, u, -1);
        uint32_t best = weigh_kinds(x, u);
        u->kind = random ? draw_kind(x, random) : best;
        count_utterance(x, u, 1);
    }
    region_poll(x->memory);
}

/* Bhattacharyya's coefficient. */
static double likeness(const mixture *x, uint32_t a, uint32_t b)
{
    double sum = 0;
    for (const float *uses = x->uses; uses < x->uses + x->feature_count * x->count;
         uses += x->count)
        sum += sqrtf(uses[a] * uses[b]);
    return sum / sqrt((x->totals[a] + 1.0) * (x->totals[b] + 1.0));
}

static bool join_likest(mixture *x)
{
    double best = SAME_KIND_LIKENESS;
    uint32_t kept = ID_NONE, gone = ID_NONE;
    for (uint32_t b = x->given; b < x->count; b++)
        for (uint32_t a = 0; x->sizes[b] > 0 && a < b; a++) {
            if (x->sizes[a] <= 0)
                continue;
            double alike = likeness(x, a, b);
            alike +=
                SPLINTER_BONUS * fabsf(x->sizes[a] - x->sizes[b]) / (x->sizes[a] + x->sizes[b]);
            /* A kind that is too small to learn from joins its nearest in any case. */
            alike += x->sizes[b] < SMALLEST_KIND || (a >= x->given && x->sizes[a] < SMALLEST_KIND);
            if (alike > best) {
                best = alike;
                kept = a;
                gone = b;
            }
        }
    if (gone == ID_NONE)
        return false;
    for_each (u, &x->text->utterances)
        if (u->kind == gone) {
            count_utterance(x, u, -1);
            u->kind = kept;
            count_utterance(x, u, 1);
        }
    return true;
}

static void renumber(mixture *x)
{
    uint32_t *numbers = NEW(x->memory, uint32_t, x->count);
    for (uint32_t kind = 0; kind < x->count; kind++)
        numbers[kind] = kind < x->given || x->sizes[kind] <= 0 ? kind : x->text->kind_count++;
    for_each (u, &x->text->utterances)
        u->kind = numbers[u->kind];
}

static id_list list_unsorted(region *memory, const labelling *text)
{
    id_list unsorted = {0};
    for_each (u, &text->utterances)
        if (u->kind == ID_NONE)
            vec_push(memory, &unsorted, (uint32_t)(u - text->utterances.at));
    return unsorted;
}

/* Counts the utterances that have a kind. */
static mixture mixture_of(region *memory, labelling *text, uint32_t added)
{
    mixture x = {.memory = memory,
                 .text = text,
                 .given = text->kind_count,
                 .count = text->kind_count + added};
    choose_features(&x);
    x.uses = NEW(memory, float, (size_t)x.feature_count *x.count);
    x.totals = NEW(memory, float, x.count);
    x.sizes = NEW(memory, float, x.count);
    x.chances = NEW(memory, double, 2 * x.count);
    for_each (u, &text->utterances)
        if (u->kind != ID_NONE)
            count_utterance(&x, u, 1);
    return x;
}

void kinds_assign(labelling *text)
{
    region *memory = region_child(text->memory);
    mixture x = mixture_of(memory, text, 0);
    for_each (u, &text->utterances)
        if (u->kind == ID_NONE)
            u->kind = weigh_kinds(&x, u);
    region_close(memory);
}

void kinds_find(labelling *text, uint64_t seed)
{
    region *memory = region_child(text->memory);
    id_list unsorted = list_unsorted(memory, text);
    uint32_t added = 1 + (uint32_t)MIN(sqrt((double)unsorted.count) / 3, MOST_NEW_KINDS - 1);
    mixture x = mixture_of(memory, text, added);
    random_source random = random_seeded(seed, 0);
    for_each (id, &unsorted) {
        utterance *u = &text->utterances.at[*id];
        u->kind = x.given + random_below(&random, added);
        count_utterance(&x, u, 1);
    }
    for (int i = 0; i < KIND_SWEEPS; i++)
        sweep(&x, &unsorted, &random);
    while (join_likest(&x))
        ;
    sweep(&x, &unsorted, NULL);
    while (join_likest(&x))
        ;
    renumber(&x);
    region_close(memory);
}
