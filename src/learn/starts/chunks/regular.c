#include "learn/starts/chunks/regular.h"

/* Of its frequency by chance, not counting its first occurrence. */
static const double REGULAR_SHARE = 0.5;
enum { SAMPLED_SENTENCES = 2000 };

bool pair_is_regular(double count, double by_chance)
{
    return count - 1 > REGULAR_SHARE * by_chance;
}

/* Whether each pair is regular when its count is lowered by `left_out`. */
static bool *regular_without(region *memory, const class_set *classes, double left_out)
{
    uint32_t count = classes->count;
    double *tokens = NEW(memory, double, count), total = 0;
    for (uint32_t cell = 0; cell < count * count; cell++) {
        tokens[cell / count] += classes->bigrams[cell];
        total += classes->bigrams[cell];
    }
    bool *regular = NEW(memory, bool, count *count);
    for (uint32_t left = 0; left < count; left++)
        for (uint32_t right = 0; right < count; right++)
            regular[left * count + right] =
                pair_is_regular(class_bigram(classes, left, right) - left_out,
                                tokens[left] * tokens[right] / MAX(total, 1));
    region_free(tokens);
    return regular;
}

bool *regular_pairs(region *memory, const class_set *classes)
{
    return regular_without(memory, classes, 0);
}

typedef struct {
    uint32_t count;
    const bool *regular, *regular_left_out;
} pair_judge;

/* `classes` has an edge at each end. A swap replaces three pairs, so only those can be irregular.
 */
static passing_shares judge_sentence(const pair_judge *judge, const sentence *s,
                                     const uint32_t *classes)
{
    uint32_t first_odd = s->length + 1, last_odd = 0, passing = 0, swaps = 0, n = judge->count;
    for (uint32_t i = 0; i <= s->length; i++)
        if (!judge->regular_left_out[classes[i] * n + classes[i + 1]]) {
            first_odd = MIN(first_odd, i);
            last_odd = i;
        }
    for (uint32_t i = 0; i + 1 < s->length; i++) {
        const uint32_t *four = classes + i;
        if (s->words[i] == s->words[i + 1])
            continue;
        swaps++;
        passing += first_odd >= i && last_odd <= i + 2 && judge->regular[four[0] * n + four[2]] &&
                   judge->regular[four[2] * n + four[1]] && judge->regular[four[1] * n + four[3]];
    }
    return (passing_shares){first_odd > s->length, swaps ? (double)passing / swaps : 0};
}

passing_shares sentences_passing(region *memory, const model *m, const class_id *class_of,
                                 const class_id *broad_of, const class_set *broad)
{
    pair_judge judge = {broad->count, regular_pairs(memory, broad),
                        regular_without(memory, broad, 1)};
    size_t sampled = MIN(m->sentences.count, SAMPLED_SENTENCES);
    id_list classes = {0};
    passing_shares passing = {0};
    for (size_t i = 0; i < sampled; i++) {
        const sentence *s = &m->sentences.at[i * m->sentences.count / sampled];
        vec_resize(memory, &classes, s->length + 2);
        for (uint32_t at = 0; at < s->length; at++)
            classes.at[at + 1] = broad_of[class_of[s->words[at]]];
        vec_last(&classes) = EDGE_CLASS;
        passing_shares own = judge_sentence(&judge, s, classes.at);
        passing.real += own.real / (double)sampled;
        passing.scrambled += own.scrambled / (double)sampled;
    }
    return passing;
}
