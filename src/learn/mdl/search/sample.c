#include "learn/mdl/search/sample.h"

#include <math.h>

#include "base/random.h"

static int earliest_first(const void *left, const void *right)
{
    const draw *a = left, *b = right;
    return a->entry != b->entry ? ORDER(a->entry, b->entry) : ORDER(a->id, b->id);
}

draw_list sample_order(region *memory, const model *m, uint64_t seed)
{
    random_source random = random_seeded(seed, 0);
    draw_list order = {0};
    for_each (s, &m->sentences)
        if (s->count > 0 && s->length <= LONGEST_SEARCHED)
            vec_push(memory, &order,
                     (draw){(sentence_id)(s - m->sentences.at),
                            random_fraction(&random) / (double)s->count});
    vec_sort(&order, earliest_first);
    return order;
}

size_t sample_size(const draw_list *order, const model *m, int64_t tokens)
{
    size_t size = 0;
    int64_t taken = 0;
    for_each (next, order) {
        size += taken < tokens;
        taken += m->sentences.at[next->id].length;
        if (taken > tokens + tokens / 2)
            return size;
    }
    return order->count;
}

int64_t sample_count(const draw_list *order, const model *m, size_t size, size_t index)
{
    int64_t count = m->sentences.at[order->at[index].id].count;
    if (index >= size || size == order->count)
        return index < size ? count : 0;
    return 1 + (int64_t)((order->at[size].entry - order->at[index].entry) * (double)count);
}
