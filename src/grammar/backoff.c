#include "grammar/backoff.h"

#include <math.h>

#include "base/table.h"

/* Ney's estimate of a row's discount is noisy, so it starts as if from this many usual n-grams, and
 * is then averaged with the usual one. */
static const double USUAL_DISCOUNT_WEIGHT = 10;
static const double MOST_DISCOUNT = 0.99;

static uint64_t history_of(const gram *g)
{
    return pair_key(g->second, g->third);
}

static double discount_of(const gram_row *row, double usual)
{
    size_t ones = 0, twos = 0;
    for_each (g, row) {
        ones += g->count == 1;
        twos += g->count == 2;
    }
    double once = (double)ones, twice = (double)twos;
    double own =
        (once + usual * USUAL_DISCOUNT_WEIGHT) / (once + 2 * twice + USUAL_DISCOUNT_WEIGHT);
    return MIN((own + usual) / 2, MOST_DISCOUNT);
}

static const gram_row *keep_wanted(backoff_builder *builder, const gram_row *row, gram_symbol last)
{
    builder->kept.count = 0;
    bool wanted = false;
    for_each (g, row) {
        if (g == row->at || g->second != g[-1].second)
            wanted = g->second == SENTENCE_EDGE ||
                     table_get(builder->wanted, pair_key(g->second, last), 0);
        if (wanted)
            vec_push(builder->memory, &builder->kept, *g);
    }
    return &builder->kept;
}

static void fill_level(region *memory, const backoff_builder *builder, const gram_row *row,
                       double discount, backoff_level *level)
{
    vec_reserve(memory, &level->successors, row->count);
    level->successors.count = row->count;
    size_t contexts = 1;
    for (size_t i = 0; i < row->count; i++)
        contexts += !i || history_of(&row->at[i]) != history_of(&row->at[i - 1]);
    vec_reserve(memory, &level->contexts, contexts);
    for (size_t first = 0, end; first < row->count; first = end) {
        gram_context made = {history_of(&row->at[first]), (uint32_t)first, 1, 0};
        double total = 0, spare = 1, mean = 0;
        for (end = first; end < row->count && history_of(&row->at[end]) == made.history; end++)
            total += (double)row->at[end].count;
        for (size_t i = first; i < end; i++) {
            double count = (double)row->at[i].count;
            double tables = count < TABLED_COUNTS ? builder->tables[row->at[i].count]
                                                  : pow(count, builder->smoothing->growth);
            successor next = {row->at[i].next, (float)((count - discount * tables) / total)};
            level->successors.at[i] = next;
            spare -= next.share;
            mean += builder->values ? next.share * builder->values[next.next] : 0;
        }
        made.spare = (float)MAX(spare, 0x1p-40);
        made.mean = (float)mean;
        vec_push(memory, &level->contexts, made);
    }
    vec_push(memory, &level->contexts, (gram_context){UINT64_MAX, (uint32_t)row->count, 1, 0});
}

/* Most lists are a few symbols long. The long ones are sorted by marking them among all. */
static void sort_touched(backoff_builder *builder)
{
    enum { FEW = 24, BITS = 64 };
    uint32_t *ids = builder->touched.at;
    size_t count = builder->touched.count, sorted = 0;
    if (count <= FEW) {
        for (size_t i = 1; i < count; i++) {
            uint32_t id = ids[i];
            size_t place = i;
            for (; place && ids[place - 1] > id; place--)
                ids[place] = ids[place - 1];
            ids[place] = id;
        }
        return;
    }
    if (count * FEW < builder->symbol_bound / BITS) {
        vec_sort(&builder->touched, ids_ascending);
        return;
    }
    uint64_t *bits = builder->touched_bits;
    for (size_t i = 0; i < count; i++)
        bits[ids[i] / BITS] |= (uint64_t)1 << ids[i] % BITS;
    for (uint32_t word = 0; sorted < count; word++)
        for (; bits[word]; bits[word] &= bits[word] - 1)
            ids[sorted++] = word * BITS + (uint32_t)__builtin_ctzll(bits[word]);
}

static void flush_counts(backoff_builder *builder, gram_symbol second, gram_row *shorter)
{
    sort_touched(builder);
    for_each (next, &builder->touched) {
        vec_push(builder->memory, shorter, (gram){second, 0, *next, builder->counts[*next]});
        builder->counts[*next] = 0;
    }
    builder->touched.count = 0;
}

/* Drops the oldest symbol of each n-gram. Kneser and Ney count the different symbols dropped, but
 * where the shorter history already reaches the sentence's edge the count stays. */
static const gram_row *shorten(backoff_builder *builder, const gram_row *row, int level)
{
    gram_row *shorter = &builder->made[level];
    shorter->count = 0;
    for_each (g, row) {
        if (!builder->counts[g->next])
            vec_push(builder->memory, &builder->touched, g->next);
        builder->counts[g->next] += level && g->second == SENTENCE_EDGE ? g->count : 1;
        if (g == &vec_last(row) || (level && g[1].second != g->second))
            flush_counts(builder, level ? g->second : SENTENCE_EDGE, shorter);
    }
    return shorter;
}

const backoff *backoff_new(region *memory, backoff_builder *builder, const gram_row *row,
                           gram_symbol last, int depth)
{
    backoff *odds = NEW(memory, backoff, 1);
    if (!builder->counts) {
        builder->touched_bits = NEW(builder->memory, uint64_t, builder->symbol_bound / 64 + 1);
        for (int count = 1; count < TABLED_COUNTS; count++)
            builder->tables[count] = pow(count, builder->smoothing->growth);
        builder->counts = NEW(builder->memory, int64_t, builder->symbol_bound);
    }
    for (int level = depth - 1; level >= 0; level--) {
        fill_level(memory, builder,
                   level && builder->wanted ? keep_wanted(builder, row, last) : row,
                   discount_of(row, builder->smoothing->discounts[level]), &odds->levels[level]);
        if (level)
            row = shorten(builder, row, level - 1);
    }
    return odds;
}

static const gram_context *find_context(const backoff_level *level, uint64_t history)
{
    if (!level->contexts.count)
        return NULL;
    const gram_context *found = level->contexts.at;
    for (size_t left = level->contexts.count; left > 1; left -= left / 2)
        found += found[left / 2].history <= history ? left / 2 : 0;
    return found->history == history && history != UINT64_MAX ? found : NULL;
}

backoff_path backoff_find(const backoff *odds, gram_symbol second, gram_symbol third)
{
    const uint64_t histories[BACKOFF_LEVELS] = {0, pair_key(second, 0), pair_key(second, third)};
    backoff_path path = {.spare = 1};
    int depth = !odds ? 0 : second == SENTENCE_EDGE ? 2 : BACKOFF_LEVELS;
    for (; path.count < depth; path.count++) {
        const backoff_level *level = &odds->levels[path.count];
        const gram_context *found = find_context(level, histories[path.count]);
        if (!found)
            break;
        for (int below = 0; below < path.count; below++)
            path.seen[below].weight *= found->spare;
        path.seen[path.count].first = level->successors.at + found->first;
        path.seen[path.count].end = level->successors.at + found[1].first;
        path.seen[path.count].weight = 1;
        path.mean = found->mean + found->spare * path.mean;
        path.spare *= found->spare;
    }
    return path;
}

/* What a longer context has been followed by, a shorter one has too. */
double backoff_probability(const backoff_path *path, gram_symbol next)
{
    double probability = 0;
    for (int level = 0; level < path->count; level++) {
        const successor *found = path->seen[level].first;
        for (size_t left = (size_t)(path->seen[level].end - found); left > 1; left -= left / 2)
            found += found[left / 2].next <= next ? left / 2 : 0;
        if (found->next != next)
            break;
        probability += path->seen[level].weight * found->share;
    }
    return probability;
}

gram_symbol backoff_draw(const backoff_path *path, double point)
{
    for (int level = path->count; level--;)
        for (const successor *next = path->seen[level].first; next < path->seen[level].end; next++)
            if ((point -= path->seen[level].weight * next->share) < 0)
                return next->next;
    return ID_NONE;
}
