#include "compare/keyness.h"

#include <math.h>

enum {
    /* With fewer on a side, not even a feature of all its sources and no other would pass. */
    FEWEST_SOURCES = 12
};
/* A block has this times the root of a group's sentences, so that blocks grow in length and in
 * number with it (the method of batch means). */
static const double BLOCK_PER_ROOT = 0.3;
/* A lower chi-square has a p over 0.1, which is not worth working out. */
static const double LEAST_CHI_SQUARE = 2.5;
static const double ECHO_SHARE = 0.8;

/* A source's rate is taken as this times its root, out of the square of this. */
static const double ROOT_SCALE = 1e4;

/* Sums over units of a feature's count y, and of its whole's count n. */
typedef struct {
    double y, yy, yn;
} moments;

typedef struct {
    moments blocks;
    /* Each source counts alike, whatever its size, and by the root of its rate, so that a few
     * extreme ones do not hide what most of them show. */
    double sources, root, root_squared;
} feature_sums;

typedef struct {
    region *memory;
    const feature_index *index;
    id_list tested;     /* the common features and their wholes */
    uint32_t *place_of; /* by feature: among those, or one past them */
    uint32_t *whole_of; /* by place, a place */
    size_t block;
    bool by_source;
    uint32_t *in_unit; /* by place: counts in the unit under way */
    uint32_t *touched; /* the places where those are not zero */
} counter;

feature_index feature_index_new(region *memory)
{
    feature_index index = {0};
    feature_add(memory, &index, ALL_TOKENS);
    feature_add(memory, &index, ALL_SENTENCES);
    return index;
}

uint32_t feature_add(region *memory, feature_index *index, uint32_t whole)
{
    vec_push(memory, &index->whole_of, whole);
    return (uint32_t)index->whole_of.count - 1;
}

void feature_end_row(region *memory, feature_index *index, uint32_t length)
{
    vec_push(memory, &index->rows, (feature_row){index->listed.count, length});
}

/* ---- Counting by units ---- */

static int64_t *total_uses(region *memory, const feature_index *index, const sentence_order *groups,
                           size_t group_count)
{
    int64_t *repeats = NEW(memory, int64_t, index->rows.count);
    int64_t *uses = NEW(memory, int64_t, index->whole_of.count);
    for (size_t i = 0; i < group_count; i++)
        for_each (row, &groups[i].sentences)
            repeats[*row]++;
    for (uint32_t row = 0; row < index->rows.count; row++) {
        if (!repeats[row])
            continue;
        id_list features = features_of(index, row);
        for_each (feature, &features)
            uses[*feature] += repeats[row];
    }
    return uses;
}

/* A whole is at least as common as its parts, so it is chosen with them. */
static void choose_features(counter *c, const int64_t *uses)
{
    const id_list *wholes = &c->index->whole_of;
    for (uint32_t id = 0; id < wholes->count; id++)
        if (id < FIRST_FEATURE || uses[id] >= FEWEST_USES)
            vec_push(c->memory, &c->tested, id);
    uint32_t count = (uint32_t)c->tested.count;
    c->place_of = NEW(c->memory, uint32_t, wholes->count);
    for (uint32_t id = 0, next = 0; id < wholes->count; id++)
        c->place_of[id] = next < count && c->tested.at[next] == id ? next++ : count;
    c->whole_of = NEW(c->memory, uint32_t, count);
    for (uint32_t place = 0; place < count; place++)
        c->whole_of[place] = c->place_of[wholes->at[c->tested.at[place]]];
    c->in_unit = NEW(c->memory, uint32_t, count + 1);
    c->touched = NEW(c->memory, uint32_t, count + 2);
}

static size_t block_length(const sentence_order *groups, size_t group_count)
{
    size_t total = 0, largest = 0;
    for (size_t i = 0; i < group_count; i++) {
        total += groups[i].sentences.count;
        largest = MAX(largest, groups[i].sentences.count);
    }
    double usual = (double)(total - largest) / (double)(group_count - 1);
    return (size_t)fmax(1, BLOCK_PER_ROOT * sqrt(usual));
}

/* Sources that are much shorter than a block tell nothing that blocks do not. */
static bool has_many_sources(const sentence_order *groups, size_t group_count, size_t block)
{
    for (size_t i = 0; i < group_count; i++)
        if (groups[i].run_ends.count < FEWEST_SOURCES ||
            2 * groups[i].sentences.count < block * groups[i].run_ends.count)
            return false;
    return true;
}

/* Fills `in_unit` and `touched`, and returns the length of that. */
static uint32_t count_unit(counter *c, const uint32_t *rows, size_t count)
{
    uint32_t *in_unit = c->in_unit, *touched = c->touched, touches = 0;
    touched[touches++] = ALL_TOKENS;
    touched[touches++] = ALL_SENTENCES;
    in_unit[ALL_SENTENCES] = (uint32_t)count;
    in_unit[c->tested.count] = 1; /* rare features gather here, and are never listed as touched */
    for (size_t i = 0; i < count; i++) {
        in_unit[ALL_TOKENS] += c->index->rows.at[rows[i]].length;
        id_list features = features_of(c->index, rows[i]);
        for (size_t j = 0; j < features.count; j++) {
            uint32_t place = touched[touches] = c->place_of[features.at[j]];
            touches += !in_unit[place]++;
        }
    }
    region_poll(c->memory);
    return touches;
}

static void add_unit(counter *c, const uint32_t *rows, size_t count, bool is_source,
                     feature_sums *sums)
{
    uint32_t touches = count_unit(c, rows, count);
    for (const uint32_t *place = c->touched; place < c->touched + touches; place++) {
        feature_sums *sum = &sums[*place];
        double y = c->in_unit[*place], n = c->in_unit[c->whole_of[*place]];
        if (is_source)
            *sum = (feature_sums){sum->blocks, sum->sources + 1, sum->root + sqrt(y / n),
                                  sum->root_squared + y / n};
        else
            sum->blocks =
                (moments){sum->blocks.y + y, sum->blocks.yy + y * y, sum->blocks.yn + y * n};
    }
    for (uint32_t i = 0; i < touches; i++)
        c->in_unit[c->touched[i]] = 0;
}

static void count_group(counter *c, const sentence_order *group, feature_sums *sums)
{
    size_t count = group->sentences.count, blocks = (count + c->block - 1) / c->block;
    memset(sums, 0, c->tested.count * sizeof *sums);
    for (size_t i = 0, start = 0, end; i < blocks; i++, start = end) {
        end = (i + 1) * count / blocks;
        add_unit(c, group->sentences.at + start, end - start, false, sums);
    }
    for (size_t i = 0, start = 0; c->by_source && i < group->run_ends.count;
         start = group->run_ends.at[i++])
        add_unit(c, group->sentences.at + start, group->run_ends.at[i] - start, true, sums);
}

static moments moments_plus(moments a, int sign, moments b)
{
    return (moments){a.y + sign * b.y, a.yy + sign * b.yy, a.yn + sign * b.yn};
}

static feature_sums sums_plus(feature_sums a, int sign, feature_sums b)
{
    return (feature_sums){moments_plus(a.blocks, sign, b.blocks), a.sources + sign * b.sources,
                          a.root + sign * b.root, a.root_squared + sign * b.root_squared};
}

static void add_sums(const counter *c, feature_sums *sums, const feature_sums *more)
{
    for (size_t place = 0; place < c->tested.count; place++)
        sums[place] = sums_plus(sums[place], 1, more[place]);
}

/* ---- The test ---- */

/* The variance of the units' counts about this rate, over that of independent draws. */
static double dispersion(moments part, moments whole, double rate)
{
    double squares = part.yy - 2 * rate * part.yn + rate * rate * whole.yy;
    return rate > 0 && rate < 1 ? squares / (part.y * (1 - rate)) : 1;
}

/* The counts, divided by their design effect (Rao and Scott). The dispersion of the higher side
 * alone sees a burst in a small group, which that of both would not. */
static proportions effective_counts(const moments part[SIDES], const moments whole[SIDES])
{
    side high = part[RIGHT].y * whole[LEFT].y > part[LEFT].y * whole[RIGHT].y ? RIGHT : LEFT;
    moments both = moments_plus(part[LEFT], 1, part[RIGHT]),
            all = moments_plus(whole[LEFT], 1, whole[RIGHT]);
    double effect =
        fmax(1, fmax(dispersion(both, all, both.y / all.y),
                     dispersion(part[high], whole[high], part[high].y / whole[high].y)));
    proportions fewer;
    for (side which = LEFT; which < SIDES; which++) {
        fewer.hits[which] = llround(part[which].y / effect);
        fewer.trials[which] =
            fewer.hits[which] + llround(fmax(0, whole[which].y - part[which].y) / effect);
    }
    return fewer;
}

static double chi_square(proportions counts)
{
    double left = (double)counts.trials[LEFT], right = (double)counts.trials[RIGHT];
    double rate = (double)(counts.hits[LEFT] + counts.hits[RIGHT]) / (left + right);
    double gap = rate_on(counts, LEFT) - rate_on(counts, RIGHT);
    return rate > 0 && rate < 1 ? gap * gap * left * right / (rate * (1 - rate) * (left + right))
                                : 0;
}

/* A shift must hold over blocks and, where there are many, over sources too. */
static double log_p_of(const counter *c, const feature_sums part[SIDES],
                       const feature_sums whole[SIDES], side high)
{
    proportions counts = effective_counts((moments[]){part[LEFT].blocks, part[RIGHT].blocks},
                                          (moments[]){whole[LEFT].blocks, whole[RIGHT].blocks});
    double log_p = higher_side(counts) == high ? fisher_log_mid_p(counts) : 0;
    if (!c->by_source)
        return log_p;
    const double scale = ROOT_SCALE, n = scale * scale;
    moments roots[SIDES], sources[SIDES];
    for (side which = LEFT; which < SIDES; which++) {
        roots[which] = (moments){scale * part[which].root, n * part[which].root_squared,
                                 n * scale * part[which].root};
        sources[which] = (moments){n * whole[which].sources, .yy = n * n * whole[which].sources};
    }
    counts = effective_counts(roots, sources);
    return higher_side(counts) == high ? fmax(log_p, fisher_log_mid_p(counts)) : 0;
}

/* Tests each feature between `some` groups and the rest, and keeps the result if it is its best. */
static void test_split(const counter *c, group_range groups, const feature_sums *some,
                       const feature_sums *all, keyness *best)
{
    for (uint32_t place = FIRST_FEATURE; place < c->tested.count; place++) {
        uint32_t of = c->whole_of[place];
        feature_sums part[SIDES] = {some[place], sums_plus(all[place], -1, some[place])};
        feature_sums whole[SIDES] = {some[of], sums_plus(all[of], -1, some[of])};
        proportions exact = {{(int64_t)part[LEFT].blocks.y, (int64_t)part[RIGHT].blocks.y},
                             {(int64_t)whole[LEFT].blocks.y, (int64_t)whole[RIGHT].blocks.y}};
        bool may_be_best = chi_square(exact) > fmax(LEAST_CHI_SQUARE, -best[place].log_p);
        double log_p = may_be_best ? log_p_of(c, part, whole, higher_side(exact)) : 0;
        if (log_p < best[place].log_p || !best[place].feature)
            best[place] = (keyness){c->tested.at[place], groups, exact, log_p};
    }
    region_poll(c->memory);
}

static keyness *test_all_splits(counter *c, const sentence_order *groups, uint32_t group_count)
{
    keyness *best = NEW(c->memory, keyness, c->tested.count);
    feature_sums *all = NEW(c->memory, feature_sums, c->tested.count);
    feature_sums *early = NEW(c->memory, feature_sums, c->tested.count);
    feature_sums *one = NEW(c->memory, feature_sums, c->tested.count);
    for (uint32_t i = group_count; i-- > 0;) {
        count_group(c, &groups[i], i ? one : early);
        add_sums(c, all, i ? one : early);
    }
    test_split(c, (group_range){0, 0}, early, all, best);
    for (uint32_t i = 1; i + 1 < group_count; i++) {
        count_group(c, &groups[i], one);
        add_sums(c, early, one);
        test_split(c, (group_range){i, i}, one, all, best);
        test_split(c, (group_range){0, i}, early, all, best);
    }
    return best;
}

keyness_tests keyness_test(region *memory, const feature_index *index, const sentence_order *groups,
                           size_t group_count)
{
    counter c = {region_child(memory), index, .block = block_length(groups, group_count)};
    c.by_source = has_many_sources(groups, group_count, c.block);
    choose_features(&c, total_uses(c.memory, index, groups, group_count));
    const keyness *best = test_all_splits(&c, groups, (uint32_t)group_count);
    keyness_tests made = {.block = c.block, .by_source = c.by_source};
    vec_append(memory, &made.tests, best + FIRST_FEATURE, c.tested.count - FIRST_FEATURE);
    double log_splits = log((double)(2 * group_count - 3));
    for_each (test, &made.tests)
        test->log_p = fmin(0, test->log_p + log_splits);
    region_close(c.memory);
    return made;
}

static int strongest_first(const void *left, const void *right)
{
    const keyness *a = left, *b = right;
    return a->log_p != b->log_p ? ORDER(a->log_p, b->log_p) : ORDER(a->feature, b->feature);
}

void keyness_keep_significant(keyness_list *tests, double level)
{
    double count = (double)tests->count, least = 0, log_level = log(level);
    size_t kept = 0;
    for_each (test, tests)
        if (test->log_p <= log_level)
            tests->at[kept++] = *test;
    tests->count = kept;
    vec_sort(tests, strongest_first);
    for (size_t rank = kept; rank > 0; rank--) {
        keyness *test = &tests->at[rank - 1];
        test->log_p = least = fmin(least, test->log_p + log(count / (double)rank));
        tests->count -= least > log_level;
    }
}

bool rows_mostly_shared(const id_list *some, const id_list *others)
{
    double needed = ECHO_SHARE * (double)MAX(some->count, others->count);
    if ((double)MIN(some->count, others->count) < needed)
        return false;
    size_t shared = 0, next = 0;
    for_each (row, some) {
        while (next < others->count && others->at[next] < *row)
            next++;
        shared += next < others->count && others->at[next] == *row;
    }
    return (double)shared >= needed;
}
