/* The two sides grow in turn, each at most doubling, by the lines that were seen with most of the
 * other side. Letting one side run first would give a block of a single line. */
#include "learn/emile/grow.h"

#include "base/table.h"

/* Looking one line up in another costs about as much as reading this many crossings. */
enum { CROSSINGS_PER_PROBE = 8 };

typedef VEC(uint64_t) key_list;

struct grower {
    region *memory;
    const clustering *found;
    block *growing;
    uint64_t seen;         /* of the block's combinations */
    bool *inside[SIDES];   /* by line */
    uint32_t *hits[SIDES]; /* by line: the block's lines that it crosses; 0 unless it is inside */
    key_list sources;      /* by degree, then id */
    key_list candidates;   /* by misses, then id */
    uint32_t *tally;       /* by candidate */
    id_list tallied;
    VEC(bool) crosses; /* for each member of the other side, by the candidate at hand */
};

grower *grower_new(region *memory, const clustering *found)
{
    grower *g = NEW(memory, grower, 1);
    *g = (grower){.memory = memory, .found = found};
    size_t most = 0;
    for (side which = 0; which < SIDES; which++) {
        size_t lines = found->pairs->lines[which].count;
        g->inside[which] = NEW(memory, bool, lines);
        g->hits[which] = NEW(memory, uint32_t, lines);
        most = MAX(most, lines);
    }
    g->tally = NEW(memory, uint32_t, most);
    return g;
}

static bool is_supported(uint64_t seen, uint64_t possible, unsigned percent)
{
    return 100 * seen >= percent * possible;
}

static int rising(const void *left, const void *right)
{
    return ORDER(*(const uint64_t *)left, *(const uint64_t *)right);
}

/* With `opening`, its crossings become candidates; otherwise it only adds to those there are. */
static void tally_line(grower *g, side which, const line *source, bool opening)
{
    if (!opening && source->degree > g->tallied.count * CROSSINGS_PER_PROBE) {
        for_each (id, &g->tallied)
            g->tally[*id] += line_find(source, *id) != ID_NONE;
        return;
    }
    for (uint32_t i = 0; i < source->degree; i++) {
        uint32_t id = source->crossings[i];
        if (g->inside[which][id] || (!opening && !g->tally[id]))
            continue;
        if (!g->tally[id]++)
            vec_push(g->memory, &g->tallied, id);
    }
}

/* A line that may miss k of the other side must cross one of any k + 1 of them, so the longest
 * need not be read. */
static void list_candidates(grower *g, side which)
{
    const id_list *others = &g->growing->members[opposite(which)];
    const line *lines = g->found->pairs->lines[opposite(which)].at;
    size_t may_miss = others->count * (100 - g->found->settings.support[which]) / 100;
    g->sources.count = g->candidates.count = g->tallied.count = 0;
    for_each (id, others)
        vec_push(g->memory, &g->sources, pair_key(lines[*id].degree, *id));
    vec_sort(&g->sources, rising);
    for (size_t i = 0; i < g->sources.count; i++)
        tally_line(g, which, &lines[key_second(g->sources.at[i])], i <= may_miss);
    for_each (id, &g->tallied) {
        uint32_t misses = (uint32_t)others->count - g->tally[*id];
        if (misses <= may_miss)
            vec_push(g->memory, &g->candidates, pair_key(misses, *id));
        g->tally[*id] = 0;
    }
    vec_sort(&g->candidates, rising);
}

/* Fills `crosses`. False if a line that the newcomer misses would lose its support. */
static bool probe_others(grower *g, side which, uint32_t id)
{
    side other = opposite(which);
    const line *newcomer = &g->found->pairs->lines[which].at[id];
    size_t size = g->growing->members[which].count + 1;
    bool bearable = true;
    g->crosses.count = 0;
    for_each (member, &g->growing->members[other]) {
        bool crosses = line_find(newcomer, *member) != ID_NONE;
        vec_push(g->memory, &g->crosses, crosses);
        bearable &= crosses ||
                    is_supported(g->hits[other][*member], size, g->found->settings.support[other]);
    }
    return bearable;
}

/* Counts the crossings that were just probed. */
static void admit(grower *g, side which, uint32_t id)
{
    const id_list *others = &g->growing->members[opposite(which)];
    g->inside[which][id] = true;
    for (size_t i = 0; i < others->count; i++) {
        g->hits[opposite(which)][others->at[i]] += g->crosses.at[i];
        g->hits[which][id] += g->crosses.at[i];
    }
    g->seen += g->hits[which][id];
}

/* Adds lines that miss at most `tolerance` others, if the supports allow. */
static bool grow_side(grower *g, side which, uint32_t tolerance)
{
    id_list *members = &g->growing->members[which];
    size_t before = members->count, across = g->growing->members[opposite(which)].count;
    list_candidates(g, which);
    for_each (candidate, &g->candidates) {
        uint32_t misses = key_first(*candidate), id = key_second(*candidate);
        if (members->count == 2 * before || misses > tolerance ||
            !is_supported(g->seen + across - misses, (members->count + 1) * across,
                          g->found->settings.total_support))
            break;
        if (probe_others(g, which, id)) {
            admit(g, which, id);
            vec_push(g->found->memory, members, id);
        }
    }
    return members->count > before;
}

static void grow_both_sides(grower *g, uint32_t tolerance)
{
    for (bool grew = true; grew;) {
        region_poll(g->memory);
        grew = grow_side(g, CONTEXT, tolerance);
        grew |= grow_side(g, EXPRESSION, tolerance);
    }
}

void grow_block(grower *g, block *growing)
{
    g->growing = growing;
    g->seen = 0;
    for_each (id, &growing->members[EXPRESSION])
        g->inside[EXPRESSION][*id] = true;
    for_each (id, &growing->members[CONTEXT]) {
        probe_others(g, CONTEXT, *id);
        admit(g, CONTEXT, *id);
    }
    /* The perfect core comes first: it earns the slack that imperfect lines use up. */
    grow_both_sides(g, 0);
    grow_both_sides(g, UINT32_MAX);
    for (side which = 0; which < SIDES; which++)
        for_each (id, &growing->members[which]) {
            g->inside[which][*id] = false;
            g->hits[which][*id] = 0;
        }
}
