#include "learn/mdl/phrases/joining.h"

#include <math.h>

/* A join's cost is the information about neighbours that it loses, over this power of the
 * information about classes that it saves. At 0 small classes would go first, however unlike; at
 * 1 all open classes would fall into one. */
static const double SAVING_POWER = 0.6;
enum { SMALL_COUNTS = 4096 };

struct joining {
    uint32_t first, count; /* the classes of words */
    uint32_t standing;
    uint32_t *contexts; /* [class][side and neighbour's class] */
    double *totals;
    double *costs;       /* [class][higher class] */
    class_id *joined_to; /* itself while it stands */
    double small_x_log_x[SMALL_COUNTS];
};

static double x_log_x(const joining *j, double x)
{
    return x < SMALL_COUNTS ? j->small_x_log_x[(size_t)x] : x * log2(x);
}

/* The bits that tell apart two counts' occurrences. */
static double mixing_bits(const joining *j, double a, double b)
{
    return x_log_x(j, a + b) - x_log_x(j, a) - x_log_x(j, b);
}

static uint32_t *contexts_of(const joining *j, uint32_t class)
{
    return j->contexts + class * SIDES * j->count;
}

static void update_cost(joining *j, uint32_t low, uint32_t high)
{
    const uint32_t *a = contexts_of(j, low), *b = contexts_of(j, high);
    double saved = mixing_bits(j, j->totals[low], j->totals[high]), lost = saved;
    for (uint32_t i = 0; i < SIDES * j->count; i++)
        if (MIN(a[i], b[i]))
            lost -= mixing_bits(j, a[i], b[i]);
    j->costs[low * j->count + high] = saved > 0 ? lost / pow(saved, SAVING_POWER) : 0;
}

joining *joining_new(region *memory, const class_set *tight)
{
    joining *j = NEW(memory, joining, 1);
    j->first = tight->first_of_kind[KIND_WORD];
    j->count = tight->count;
    j->standing = j->count - j->first;
    j->contexts = NEW(memory, uint32_t, SIDES * j->count * j->count);
    j->totals = NEW(memory, double, j->count);
    j->costs = NEW(memory, double, j->count * j->count);
    j->joined_to = NEW(memory, class_id, j->count);
    for (int x = 1; x < SMALL_COUNTS; x++)
        j->small_x_log_x[x] = x * log2(x);
    for (uint32_t class = 0; class < j->count; class ++) {
        j->joined_to[class] = (class_id) class;
        uint32_t *contexts = contexts_of(j, class);
        for (uint32_t other = 0; other < j->count; other++) {
            j->totals[class] += contexts[SIDES * other + AFTER] = class_bigram(tight, class, other);
            j->totals[class] += contexts[SIDES * other + BEFORE] =
                class_bigram(tight, other, class);
        }
        for (uint32_t low = j->first; low < class; low++)
            update_cost(j, low, class);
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
    for (uint32_t other = j->first; other < j->count; other++)
        if (other != kept && j->joined_to[other] == other)
            update_cost(j, MIN(kept, other), MAX(kept, other));
}

class_id *joining_down_to(region *memory, joining *j, double wanted)
{
    for (; j->standing > MAX(wanted, 1); j->standing--)
        join_cheapest(j);
    class_id *joined = NEW(memory, class_id, j->count), next = 0;
    for (uint32_t class = 0; class < j->count; class ++)
        joined[class] = j->joined_to[class] == class ? next++ : joined[j->joined_to[class]];
    return joined;
}

class_set classes_joined(region *memory, const class_set *tight, const class_id *broad_of)
{
    class_set broad = *tight;
    broad.count = 0;
    for (uint32_t class = 0; class < tight->count; class ++)
        broad.count = MAX(broad.count, broad_of[class] + 1U);
    broad.first_of_kind[WORD_KINDS] = broad.count;
    broad.bigrams = NEW(memory, uint32_t, broad.count * broad.count);
    for (uint32_t left = 0; left < tight->count; left++)
        for (uint32_t right = 0; right < tight->count; right++)
            broad.bigrams[broad_of[left] * broad.count + broad_of[right]] +=
                class_bigram(tight, left, right);
    return broad;
}
