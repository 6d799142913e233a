#include "learn/starts/chunks/joining.h"

#include <math.h>

/* A join's cost is the information about neighbours that it loses, over this power of the
 * information about classes that it saves. At 0 small classes would go first, however unlike; at
 * 1 all open classes would fall into one. */
static const double SAVING_POWER = 0.6;
enum { SMALL_COUNTS = 16384 };

struct joining {
    uint32_t first, count; /* the classes of words */
    uint32_t standing;
    uint32_t *contexts; /* [class][side and neighbour's class] */
    uint64_t *totals;
    double *costs;       /* [class][higher class] */
    class_id *joined_to; /* itself while it stands */
    double small_x_log_x[SMALL_COUNTS];
};

static inline double x_log_x(const joining *j, uint64_t x)
{
    return x < SMALL_COUNTS ? j->small_x_log_x[x] : (double)x * log2((double)x);
}

static uint32_t *contexts_of(const joining *j, uint32_t cluster)
{
    return j->contexts + cluster * SIDES * j->count;
}

/* The cost of joining `cluster` with each standing class below `end`. Telling two counts'
 * occurrences apart takes f(a + b) - f(a) - f(b) bits, where f(x) = x log2 x. */
static void update_costs(joining *j, uint32_t cluster, uint32_t end)
{
    const uint32_t *own = contexts_of(j, cluster);
    uint32_t seen[SIDES * MOST_CLASSES], seen_count = 0;
    double own_terms = 0;
    for (uint32_t i = 0; i < SIDES * j->count; i++)
        if (own[i]) {
            seen[seen_count++] = i;
            own_terms += x_log_x(j, own[i]);
        }
    for (uint32_t other = j->first; other < end; other++) {
        if (other == cluster || j->joined_to[other] != other)
            continue;
        const uint32_t *theirs = contexts_of(j, other);
        double within_contexts = -own_terms;
        for (const uint32_t *i = seen; i < seen + seen_count; i++)
            within_contexts += x_log_x(j, (uint64_t)own[*i] + theirs[*i]) - x_log_x(j, theirs[*i]);
        double saved = x_log_x(j, j->totals[cluster] + j->totals[other]) -
                       x_log_x(j, j->totals[cluster]) - x_log_x(j, j->totals[other]);
        j->costs[MIN(cluster, other) * j->count + MAX(cluster, other)] =
            saved > 0 ? (saved - within_contexts) / pow(saved, SAVING_POWER) : 0;
    }
}

joining *joining_new(region *memory, const class_set *tight)
{
    joining *j = NEW(memory, joining, 1);
    j->first = tight->first_of_kind[KIND_WORD];
    j->count = tight->count;
    j->standing = j->count - j->first;
    j->contexts = NEW(memory, uint32_t, SIDES * j->count * j->count);
    j->totals = NEW(memory, uint64_t, j->count);
    j->costs = NEW(memory, double, j->count * j->count);
    j->joined_to = NEW(memory, class_id, j->count);
    for (int x = 1; x < SMALL_COUNTS; x++)
        j->small_x_log_x[x] = x * log2(x);
    for (uint32_t cluster = 0; cluster < j->count; cluster++) {
        j->joined_to[cluster] = (class_id)cluster;
        uint32_t *contexts = contexts_of(j, cluster);
        for (uint32_t other = 0; other < j->count; other++) {
            j->totals[cluster] += contexts[SIDES * other + AFTER] =
                class_bigram(tight, cluster, other);
            j->totals[cluster] += contexts[SIDES * other + BEFORE] =
                class_bigram(tight, other, cluster);
        }
        update_costs(j, cluster, cluster);
    }
    return j;
}

static void join_cheapest(joining *j)
{
    uint32_t kept = 0, gone = 0;
    double cheapest = INFINITY;
    for (uint32_t low = j->first; low < j->count; low++)
        for (uint32_t high = low + 1; high < j->count && j->joined_to[low] == low; high++)
            if (j->joined_to[high] == high && j->costs[low * j->count + high] < cheapest) {
                cheapest = j->costs[low * j->count + high];
                kept = low;
                gone = high;
            }
    for (uint32_t i = 0; i < SIDES * j->count; i++)
        contexts_of(j, kept)[i] += contexts_of(j, gone)[i];
    j->totals[kept] += j->totals[gone];
    j->joined_to[gone] = (class_id)kept;
    update_costs(j, kept, j->count);
}

class_id *joining_down_to(region *memory, joining *j, double wanted)
{
    for (; j->standing > MAX(wanted, 1); j->standing--)
        join_cheapest(j);
    class_id *joined = NEW(memory, class_id, j->count), next = 0;
    for (uint32_t cluster = 0; cluster < j->count; cluster++)
        joined[cluster] = j->joined_to[cluster] == cluster ? next++ : joined[j->joined_to[cluster]];
    return joined;
}

class_set classes_joined(region *memory, const class_set *tight, const class_id *broad_of)
{
    class_set broad = *tight;
    broad.count = 0;
    for (uint32_t cluster = 0; cluster < tight->count; cluster++)
        broad.count = MAX(broad.count, broad_of[cluster] + 1U);
    broad.first_of_kind[WORD_KINDS] = broad.count;
    broad.bigrams = NEW(memory, uint32_t, broad.count * broad.count);
    for (uint32_t left = 0; left < tight->count; left++)
        for (uint32_t right = 0; right < tight->count; right++)
            broad.bigrams[broad_of[left] * broad.count + broad_of[right]] +=
                class_bigram(tight, left, right);
    return broad;
}
