#include "learn/search/sample.h"

#include <math.h>

#include "base/random.h"

/* Chance hardly repeats a sentence of so many different words. */
enum { WORDS_OF_A_COPY = 10 };

/* Such a sentence that comes again is a copy, not a second draw from the grammar. Counting every
 * copy would pay for a rule of its own, where a log's owner wants its template. */
static int64_t searched_count(const sentence *s)
{
    symbol_id seen[WORDS_OF_A_COPY];
    uint32_t different = 0;
    for (uint32_t i = 0; i < s->length && s->count > 1 && different < WORDS_OF_A_COPY; i++) {
        uint32_t k = 0;
        for (seen[different] = s->words[i]; seen[k] != s->words[i];)
            k++;
        different += k == different;
    }
    return different < WORDS_OF_A_COPY ? s->count : 1;
}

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
                            random_fraction(&random) / (double)searched_count(s)});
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
    int64_t count = searched_count(&m->sentences.at[order->at[index].id]);
    if (index >= size || size == order->count)
        return index < size ? count : 0;
    return 1 + (int64_t)((order->at[size].entry - order->at[index].entry) * (double)count);
}
