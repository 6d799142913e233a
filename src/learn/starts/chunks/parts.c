#include "learn/starts/chunks/parts.h"

#include <math.h>

/* Stepwise EM (Liang and Klein 2009): each round counts a fresh sample, and keeps a share of the
 * earlier counts. All word orders have the first rounds, and the best of them the rest. */
enum { FIRST_ROUNDS = 10, ROUNDS = 40, ROUND_TOKENS = 6000, ROUNDS_PER_PASS = 3 };
static const float KEPT_SHARE = 0.5F;
/* So that nothing is impossible: the probability of any step, and the count of any emission. */
static const float UNFORESEEN_STEP = 0.001F;
static const float EMISSION_PRIOR = 0.01F;

typedef struct {
    float of[MOST_STATES];
} by_state;

typedef struct {
    float of[NAMED_CATEGORIES];
} by_part;

typedef struct {
    region *memory;
    const word_order *order;
    const class_set *classes;
    by_state from[MOST_STATES], to[MOST_STATES]; /* the steps' probabilities, and their transpose */
    by_part *counts;                             /* by class */
    by_state *emissions;                         /* by class */
    VEC(by_state) forward;
} tagger;

/* One class stands for all marks. */
static class_id mark_class(const class_set *classes)
{
    return (class_id)classes->first_of_kind[KIND_BREAK];
}

static void set_steps(tagger *t)
{
    for (int from = 0; from < MOST_STATES; from++) {
        const float *odds = t->order->states[from].next;
        float total = 0;
        for (int to = 0; to < MOST_STATES; to++)
            total += odds[to];
        for (int to = 0; to < MOST_STATES && total > 0; to++)
            t->from[from].of[to] = t->to[to].of[from] = odds[to] / total + UNFORESEEN_STEP;
    }
}

static void set_emissions(tagger *t)
{
    uint32_t first_word = t->classes->first_of_kind[KIND_WORD];
    by_part totals = {0};
    for (uint32_t cluster = first_word; cluster < t->classes->count; cluster++)
        for (int part = 0; part < NAMED_CATEGORIES; part++)
            totals.of[part] += t->counts[cluster].of[part] + EMISSION_PRIOR;
    t->emissions[EDGE_CLASS].of[EDGE_STATE] = 1;
    for (int state = 0; state < MOST_STATES; state++) {
        category part = t->order->states[state].part;
        if (part == PUNCTUATION)
            t->emissions[mark_class(t->classes)].of[state] = 1;
        else if (part != NO_CATEGORY)
            for (uint32_t cluster = first_word; cluster < t->classes->count; cluster++)
                t->emissions[cluster].of[state] =
                    (t->counts[cluster].of[part] + EMISSION_PRIOR) / totals.of[part];
    }
}

static by_state step(const by_state *steps, const by_state *now)
{
    by_state next = {0};
    for (int from = 0; from < MOST_STATES; from++)
#pragma GCC unroll MOST_STATES
        for (int to = 0; to < MOST_STATES; to++)
            next.of[to] += now->of[from] * steps[from].of[to];
    return next;
}

/* Multiplies state by state, scales the products to sum to 1, and returns what their sum was. */
static float weigh(by_state *weights, const by_state *by)
{
    float total = 0;
    for (int state = 0; state < MOST_STATES; state++)
        total += weights->of[state] *= by->of[state];
    float scale = 1 / total;
    for (int state = 0; state < MOST_STATES; state++)
        weights->of[state] *= scale;
    return total;
}

/* Forward-backward over classes with an edge at both ends. Returns their bits. */
static double count_parts(tagger *t, const id_list *text)
{
    double bits = 0;
    vec_resize(t->memory, &t->forward, text->count);
    by_state now = {.of[EDGE_STATE] = 1};
    for (size_t i = 1; i < text->count; i++) {
        now = step(t->from, &now);
        bits -= log2f(weigh(&now, &t->emissions[text->at[i]]));
        t->forward.at[i] = now;
    }
    for (size_t i = text->count - 1; i-- > 1;) {
        now = step(t->to, &now);
        weigh(&t->forward.at[i], &now);
        for (int state = 0; state < MOST_STATES; state++)
            t->counts[text->at[i]].of[t->order->states[state].part] += t->forward.at[i].of[state];
        weigh(&now, &t->emissions[text->at[i]]);
    }
    return bits;
}

/* Appends a sentence's classes and an edge. Asides are left out, a compound counts as its last
 * word, and a run of marks between words as one. */
static void append_sentence(region *memory, id_list *text, const class_set *classes,
                            const class_id *class_of, const sentence *s)
{
    uint32_t depth = 0;
    word_kind before = KIND_EDGE;
    for (uint32_t i = 0; i < s->length; i++) {
        word_kind kind = class_kind(classes, class_of[s->words[i]]);
        if (kind == KIND_OPENER || kind == KIND_CLOSER) {
            depth += kind == KIND_OPENER ? 1 : -(depth > 0);
        } else if (!depth && kind == KIND_WORD) {
            text->count -= before == KIND_JOINER;
            if (before == KIND_BREAK)
                vec_push(memory, text, mark_class(classes));
            vec_push(memory, text, class_of[s->words[i]]);
            before = KIND_WORD;
        } else if (!depth && before != KIND_EDGE) {
            before = before == KIND_WORD ? kind : KIND_BREAK;
        }
    }
    if (before != KIND_EDGE)
        vec_push(memory, text, EDGE_CLASS);
}

/* The rounds' samples, each spread over the listed sentences, and with an edge at both ends. */
static id_list *draw_samples(region *memory, const tagging_task *task)
{
    const id_list *ids = task->sentences;
    id_list *samples = NEW(memory, id_list, ROUNDS);
    double place = 0;
    for (id_list *text = samples; text < samples + ROUNDS; text++) {
        vec_push(memory, text, EDGE_CLASS);
        for (size_t drawn = 0, tokens = 0;
             drawn * ROUNDS_PER_PASS < ids->count && tokens < ROUND_TOKENS; drawn++) {
            place = fmod(place + (sqrt(5) - 1) / 2, 1); /* the golden ratio spreads evenly */
            const sentence *s =
                &task->model->sentences.at[ids->at[(size_t)(place * (double)ids->count)]];
            append_sentence(memory, text, task->classes, task->class_of, s);
            tokens += s->length;
        }
    }
    return samples;
}

static id_list *reversed(region *memory, const id_list *samples)
{
    id_list *copies = NEW(memory, id_list, ROUNDS);
    for (int round = 0; round < ROUNDS; round++)
        for (size_t i = samples[round].count; i--;)
            vec_push(memory, &copies[round], samples[round].at[i]);
    return copies;
}

static tagger *tagger_new(region *memory, const word_order *order, const class_set *classes)
{
    tagger *t = NEW(memory, tagger, 1);
    *t = (tagger){.memory = memory,
                  .order = order,
                  .classes = classes,
                  .counts = NEW(memory, by_part, classes->count),
                  .emissions = NEW(memory, by_state, classes->count)};
    set_steps(t);
    return t;
}

/* Returns the bits of the last round's sample, taken before it was counted. */
static double train(tagger *t, const id_list *samples, int rounds)
{
    double bits = 0;
    for (const id_list *text = samples; text < samples + rounds; text++) {
        region_poll(t->memory);
        set_emissions(t);
        for (uint32_t cluster = 0; cluster < t->classes->count; cluster++)
            for (int part = 0; part < NAMED_CATEGORIES; part++)
                t->counts[cluster].of[part] *= KEPT_SHARE;
        bits = count_parts(t, text);
    }
    return bits;
}

static uint8_t *commonest_parts(region *memory, const tagger *t)
{
    uint8_t *part_of = NEW(memory, uint8_t, t->classes->count);
    for (uint32_t cluster = EDGE_CLASS + 1; cluster < t->classes->count; cluster++) {
        category best = NOUN;
        for (category part = NOUN; part < PUNCTUATION; part++)
            if (t->counts[cluster].of[part] > t->counts[cluster].of[best])
                best = part;
        part_of[cluster] = class_kind(t->classes, cluster) == KIND_WORD ? best : PUNCTUATION;
    }
    return part_of;
}

syntax parts_learn(region *memory, const tagging_task *task)
{
    region *scratch = region_child(memory);
    const id_list *forward = draw_samples(scratch, task);
    const id_list *samples[] = {forward, reversed(scratch, forward)};
    syntax found = {0};
    tagger *best = NULL;
    double fewest = INFINITY;
    for (int from_right = 0; from_right < 2; from_right++)
        for (uint32_t order = 0; order < WORD_ORDERS; order++) {
            tagger *t = tagger_new(scratch, WORD_ORDER[order], task->classes);
            double bits = train(t, samples[from_right], FIRST_ROUNDS);
            if (!best || bits < fewest) {
                fewest = bits;
                best = t;
                found = (syntax){order, from_right, NULL};
            }
        }
    train(best, samples[found.from_right] + FIRST_ROUNDS, ROUNDS - FIRST_ROUNDS);
    found.part_of = commonest_parts(memory, best);
    region_close(scratch);
    return found;
}
