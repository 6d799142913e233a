#include "learn/starts/chunks/cues.h"

#include <math.h>

/* Two neighbours are cut apart when the weighted sum of these cues is positive. "First" and "next"
 * go in the direction of branching. A class ends, or begins, by the logarithm of a ratio: how much
 * likelier than the average word it is to stand before, or after, a break. */
static const double CUT_BIAS = 1.65;
/* A chunk runs from a word that can begin a phrase up to one that can end it. */
static const double FIRST_BEGINS = -0.3;
static const double FIRST_PRECEDES_ENDERS = -0.9;
static const double SECOND_ENDS = -0.67;
/* A word that comes after finished phrases starts a larger one, as verbs and prepositions do. */
static const double FIRST_FOLLOWS_ENDERS = 0.6;
static const double SECOND_FOLLOWS_ENDERS = 0.6;
/* A modifier narrows what can come next, and the same things can follow it as follow its head. */
static const double FIRST_LEAVES_NEXT_OPEN = 0.85;
static const double SAME_NEXT = -1.35;

/* A ratio is smoothed by this many average words, kept off zero, and capped when averaged. */
static const double RATIO_PRIOR = 2, RATIO_FLOOR = 0.02, RATIO_CAP = 9;

typedef struct {
    const class_set *classes;
    bool branch_left;
} reading;

typedef struct {
    double tokens;
    double ends, begins; /* ratios */
    double precedes_enders, follows_enders;
    double next_entropy; /* in nats, less the average */
    float *next_roots;   /* the root of each next class's probability */
} class_cues;

static double followed_by(reading order, uint32_t first, uint32_t second)
{
    return order.branch_left ? class_bigram(order.classes, second, first)
                             : class_bigram(order.classes, first, second);
}

static void measure_edges(reading order, class_cues *cues)
{
    uint32_t count = order.classes->count, first_word = order.classes->first_of_kind[KIND_WORD];
    double tokens = 0, stretches = 0;
    for (uint32_t cluster = first_word; cluster < count; cluster++) {
        class_cues *own = &cues[cluster];
        for (uint32_t other = 0; other < count; other++)
            own->tokens += followed_by(order, cluster, other);
        for (uint32_t mark = 0; mark < first_word; mark++) {
            own->ends += followed_by(order, cluster, mark);
            own->begins += followed_by(order, mark, cluster);
        }
        tokens += own->tokens;
        stretches += own->ends;
    }
    double average = MAX(stretches, 1) / MAX(tokens, 1);
    for (class_cues *own = cues + first_word; own < cues + count; own++) {
        own->ends = (own->ends / average + RATIO_PRIOR) / (own->tokens + RATIO_PRIOR);
        own->begins = (own->begins / average + RATIO_PRIOR) / (own->tokens + RATIO_PRIOR);
    }
}

/* The mean ratio of ending among the words that come next after a class. */
static double enders_next(reading order, const class_cues *cues, uint32_t cluster)
{
    double sum = RATIO_FLOOR * cues[cluster].tokens + 1, words = sum;
    for (uint32_t other = order.classes->first_of_kind[KIND_WORD]; other < order.classes->count;
         other++) {
        sum += followed_by(order, cluster, other) * MIN(cues[other].ends, RATIO_CAP);
        words += followed_by(order, cluster, other);
    }
    return sum / words;
}

static void measure_neighbours(region *memory, reading order, class_cues *cues)
{
    uint32_t count = order.classes->count, first_word = order.classes->first_of_kind[KIND_WORD];
    double entropy = 0, tokens = 1;
    for (uint32_t cluster = first_word; cluster < count; cluster++) {
        class_cues *own = &cues[cluster];
        own->precedes_enders = enders_next(order, cues, cluster);
        own->follows_enders =
            enders_next((reading){order.classes, !order.branch_left}, cues, cluster);
        own->next_roots = NEW(memory, float, count);
        for (uint32_t other = 0; other < count; other++) {
            double share = followed_by(order, cluster, other) / MAX(own->tokens, 1);
            own->next_roots[other] = (float)sqrt(share);
            own->next_entropy -= share > 0 ? share * log(share) : 0;
        }
        entropy += own->next_entropy * own->tokens;
        tokens += own->tokens;
    }
    for (uint32_t cluster = first_word; cluster < count; cluster++)
        cues[cluster].next_entropy -= entropy / tokens;
}

bool *cues_joins(region *memory, const class_set *classes, bool branch_left)
{
    uint32_t count = classes->count, first_word = classes->first_of_kind[KIND_WORD];
    bool *joins = NEW(memory, bool, count *count);
    region *scratch = region_child(memory);
    reading order = {classes, branch_left};
    class_cues *cues = NEW(scratch, class_cues, count);
    measure_edges(order, cues);
    measure_neighbours(scratch, order, cues);
    double *as_second = NEW(scratch, double, count);
    for (uint32_t second = first_word; second < count; second++)
        as_second[second] = SECOND_ENDS * log(cues[second].ends + RATIO_FLOOR) +
                            SECOND_FOLLOWS_ENDERS * log(cues[second].follows_enders);
    for (uint32_t first = first_word; first < count; first++) {
        const class_cues *own = &cues[first];
        double as_first = CUT_BIAS + FIRST_BEGINS * log(own->begins + RATIO_FLOOR) +
                          FIRST_PRECEDES_ENDERS * log(own->precedes_enders) +
                          FIRST_FOLLOWS_ENDERS * log(own->follows_enders) +
                          FIRST_LEAVES_NEXT_OPEN * own->next_entropy;
        for (uint32_t second = first_word; second < count; second++) {
            float likeness = 0; /* Bhattacharyya's coefficient */
            for (uint32_t next = 0; next < count; next++)
                likeness += own->next_roots[next] * cues[second].next_roots[next];
            joins[branch_left ? second * count + first : first * count + second] =
                as_first + as_second[second] + SAME_NEXT * likeness <= 0;
        }
    }
    region_close(scratch);
    return joins;
}

/* The entropy of the words that have a break on this side. */
static double edge_entropy(const vocabulary *words, int side)
{
    const neighbour_index *index = &words->neighbours[side];
    double total = 0, weighted = 0;
    for_each (word, &words->by_frequency) {
        double count = 0;
        for (uint32_t i = index->first[*word]; i < index->first[*word + 1]; i++)
            count += words->spellings[index->words[i]].kind <= KIND_BREAK;
        if (count > 0 && words->spellings[*word].kind == KIND_WORD) {
            total += count;
            weighted += count * log(count);
        }
    }
    return total > 0 ? log(total) - weighted / total : 0;
}

bool cues_branch_left(const vocabulary *words)
{
    return edge_entropy(words, AFTER) < edge_entropy(words, BEFORE);
}
