#include "learn/classes/exchange.h"

#include <math.h>

#include "base/table.h"
#include "learn/classes/gain.h"

/* Counts that every cell starts with, so that nothing is impossible. */
static const float BIGRAM_PRIOR = 0.05F, VALUE_PRIOR = 0.05F, FEATURE_PRIOR = 20;
/* Features overlap, so each counts for less than a neighbour does. */
static const float FEATURE_WEIGHT = 0.9F;
/* Joining is worth this power of the bits that it saves in naming classes. At 0 small classes would
 * go first, however unlike; at 1 all open classes would fall into one. */
static const float SAVING_POWER = 0.75F;
/* Coarseness rises by this factor from pass to pass, so that the most alike join first. */
static const float FIRST_COARSENESS = 0.07F, COARSENESS_STEP = 1.1F;

typedef struct {
    uint32_t cluster;
    uint32_t count;
} neighbour_class;

/* Each row runs over the classes. */
struct exchange {
    region *memory;
    exchange_task task;
    size_t width;
    float coarseness, mean_size; /* see exchange_bigrams */
    float *beside[SIDES];        /* [neighbour's class][class]: how often it stands on that side */
    float **values; /* [feature][value][class]: items that have it; made on first use */
    float *neighbours, *members, *feature_totals;
    float *scores;
    uint32_t *tally;
    neighbour_class *around[SIDES]; /* of the item in hand */
    uint32_t around_count[SIDES];
};

exchange *exchange_new(region *memory, exchange_task task)
{
    size_t width = gain_width(task.classes);
    exchange *e = NEW(memory, exchange, 1);
    *e = (exchange){.memory = memory,
                    .task = task,
                    .width = width,
                    .values = task.features ? NEW(memory, float *, FEATURES *FEATURE_VALUES) : NULL,
                    .neighbours = gain_rows(memory, 1, width, BIGRAM_PRIOR * (float)task.classes),
                    .members = gain_rows(memory, 1, width, 1),
                    .feature_totals = gain_rows(memory, 1, width, FEATURE_PRIOR),
                    .scores = NEW(memory, float, width),
                    .tally = NEW(memory, uint32_t, width)};
    for (int side = 0; side < SIDES; side++) {
        e->beside[side] = gain_rows(memory, width, width, BIGRAM_PRIOR);
        e->around[side] = NEW(memory, neighbour_class, width);
    }
    return e;
}

/* An item beside itself is left out: where that pair falls depends on the move itself. */
static void gather_neighbours(exchange *e, uint32_t item)
{
    for (int side = 0; side < SIDES; side++) {
        const neighbour_index *index = &e->task.neighbours[side];
        uint32_t found = 0;
        for (uint32_t i = index->first[item]; i < index->first[item + 1]; i++) {
            uint32_t cluster = e->task.class_of[index->items[i]];
            if (index->items[i] == item || cluster == NO_CLASS)
                continue;
            if (!e->tally[cluster])
                e->around[side][found++].cluster = cluster;
            e->tally[cluster] += index->counts ? index->counts[i] : 1;
        }
        for (uint32_t i = 0; i < found; i++) {
            neighbour_class *next = &e->around[side][i];
            next->count = e->tally[next->cluster];
            e->tally[next->cluster] = 0;
        }
        e->around_count[side] = found;
    }
}

static float *value_row(const exchange *e, uint32_t item, int feature)
{
    float **row = &e->values[feature * FEATURE_VALUES + e->task.features[item].values[feature]];
    if (!*row)
        *row = gain_rows(e->memory, 1, e->width, VALUE_PRIOR);
    return *row;
}

static void count_features(exchange *e, uint32_t item, float sign)
{
    class_id cluster = e->task.class_of[item];
    for (int feature = 0; e->task.features && feature < FEATURES; feature++)
        value_row(e, item, feature)[cluster] += sign;
    e->members[cluster] += sign;
    e->feature_totals[cluster] += sign;
}

static void count_pair(exchange *e, int side, uint32_t cluster, uint32_t neighbour, float count)
{
    e->beside[side][neighbour * e->width + cluster] += count;
    e->beside[!side][cluster * e->width + neighbour] += count;
    e->neighbours[cluster] += count / SIDES;
    e->neighbours[neighbour] += count / SIDES;
}

static void count_item(exchange *e, uint32_t item, float sign)
{
    for (int side = 0; side < SIDES; side++)
        for (uint32_t i = 0; i < e->around_count[side]; i++)
            count_pair(e, side, e->task.class_of[item], e->around[side][i].cluster,
                       sign * (float)e->around[side][i].count);
    count_features(e, item, sign);
}

static void favour_joining(exchange *e, float size)
{
    float own = size / e->mean_size;
    for (uint32_t cluster = 0; own > 0 && cluster < e->task.classes; cluster++) {
        float other =
            (e->neighbours[cluster] - BIGRAM_PRIOR * (float)e->task.classes) / e->mean_size;
        if (e->members[cluster] > 1 && other > 0) {
            float saved = own * log2f(1 + other / own) + other * log2f(1 + own / other);
            e->scores[cluster] += e->coarseness * SIDES * e->mean_size * powf(saved, SAVING_POWER);
        }
    }
}

static void score_classes(exchange *e, uint32_t item)
{
    memset(e->scores, 0, e->width * sizeof *e->scores);
    float seen = 0;
    for (int side = 0; side < SIDES; side++)
        for (uint32_t i = 0; i < e->around_count[side]; i++) {
            neighbour_class next = e->around[side][i];
            gain_add(e->scores, e->beside[side] + next.cluster * e->width, e->width,
                     (float)next.count, 1);
            seen += (float)next.count;
        }
    gain_add(e->scores, e->neighbours, e->width, seen / SIDES, -SIDES);
    if (e->coarseness > 0)
        favour_joining(e, seen / SIDES);
    if (!e->task.features)
        return;
    for (int feature = 0; feature < FEATURES; feature++)
        gain_add_log(e->scores, value_row(e, item, feature), e->width, FEATURE_WEIGHT);
    gain_add_log(e->scores, e->feature_totals, e->width, -FEATURES * FEATURE_WEIGHT);
    gain_add_log(e->scores, e->members, e->width, 1);
}

void exchange_put(exchange *e, uint32_t item, class_id cluster)
{
    gather_neighbours(e, item);
    e->task.class_of[item] = cluster;
    count_item(e, item, 1);
}

void exchange_move(exchange *e, uint32_t item, uint32_t first, uint32_t end)
{
    class_id before = e->task.class_of[item];
    gather_neighbours(e, item);
    if (before != NO_CLASS)
        count_item(e, item, -1);
    score_classes(e, item);
    uint32_t best = before >= first && before < end ? before : first;
    float top = e->scores[best];
    for (uint32_t cluster = first; cluster < end; cluster++)
        if (e->scores[cluster] > top)
            top = e->scores[best = cluster];
    e->task.class_of[item] = (class_id)best;
    count_item(e, item, 1);
}

void exchange_recall_bigram(exchange *e, uint32_t left, uint32_t right, float count)
{
    count_pair(e, AFTER, left, right, count);
}

void exchange_recall_item(exchange *e, uint32_t item)
{
    count_features(e, item, 1);
}

static neighbour_index index_bigrams(region *memory, const uint32_t *bigrams, uint32_t count,
                                     int side)
{
    id_list first = {0}, items = {0}, counts = {0};
    vec_reserve(memory, &items, count);
    vec_push(memory, &first, 0);
    for (uint32_t item = 0; item < count; item++) {
        for (uint32_t other = 0; other < count; other++) {
            uint32_t seen = bigrams[side == AFTER ? item * count + other : other * count + item];
            if (seen) {
                vec_push(memory, &items, other);
                vec_push(memory, &counts, seen);
            }
        }
        vec_push(memory, &first, (uint32_t)items.count);
    }
    return (neighbour_index){first.at, items.at, counts.at};
}

static void number_in_order(region *memory, class_id *class_of, uint32_t count)
{
    class_id *numbers = NEW(memory, class_id, count), used = 0; /* each plus one */
    for (uint32_t item = 0; item < count; item++) {
        if (!numbers[class_of[item]])
            numbers[class_of[item]] = ++used;
        class_of[item] = numbers[class_of[item]] - 1;
    }
}

class_id *exchange_bigrams(region *memory, const uint32_t *bigrams, uint32_t count, uint32_t first,
                           joining_limits limits)
{
    class_id *class_of = NEW(memory, class_id, count);
    region *scratch = region_child(memory);
    const neighbour_index sides[SIDES] = {index_bigrams(scratch, bigrams, count, BEFORE),
                                          index_bigrams(scratch, bigrams, count, AFTER)};
    exchange *e = exchange_new(scratch, (exchange_task){sides, NULL, class_of, count});
    for (uint32_t item = 0; item < count; item++)
        class_of[item] = NO_CLASS;
    for (uint32_t item = 0; item < count; item++)
        exchange_put(e, item, (class_id)item);
    for (uint32_t item = 0; item < count; item++)
        e->mean_size += e->neighbours[item] / (float)count;
    VEC(uint64_t) by_size = {0};
    for (uint32_t item = first; item < count; item++)
        vec_push(scratch, &by_size, pair_key((uint32_t)e->neighbours[item], item));
    vec_sort(&by_size, keys_ascending);
    uint32_t used = count - first;
    for (e->coarseness = FIRST_COARSENESS;
         used > limits.fewest_classes && e->coarseness < limits.coarseness;
         e->coarseness *= COARSENESS_STEP) {
        region_poll(memory);
        for (size_t i = 0; i < by_size.count && used > limits.fewest_classes; i++) {
            uint32_t item = key_second(by_size.at[i]);
            used -= e->members[class_of[item]] == 2; /* each count starts at 1 */
            exchange_move(e, item, first, count);
            used += e->members[class_of[item]] == 2;
        }
    }
    number_in_order(scratch, class_of, count);
    region_close(scratch);
    return class_of;
}
