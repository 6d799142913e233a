/* Numbers the gaps between the sentences' tokens, and keeps for each symbol the gaps at which it
 * may start and end. A body fits if each of its symbols may end where the next may start. */
#include "grammar/reach.h"

/* Further gaps share bits with the first ones, which only lets more rules through. */
enum { GAP_BLOCKS = 16, GAPS = 64 * GAP_BLOCKS };

typedef struct {
    uint64_t blocks[GAP_BLOCKS];
} gap_set;

typedef struct {
    gap_set starts, ends;
    uint32_t grown_in; /* the last pass in which either grew, from 1; 0 while they are empty */
} symbol_reach;

static void add_gap(gap_set *gaps, size_t gap)
{
    gaps->blocks[gap % GAPS / 64] |= (uint64_t)1 << gap % 64;
}

static bool share_a_gap(const gap_set *a, const gap_set *b)
{
    uint64_t shared = 0;
    for (int i = 0; i < GAP_BLOCKS; i++)
        shared |= a->blocks[i] & b->blocks[i];
    return shared;
}

/* Returns whether `to` grew. */
static bool add_gaps(gap_set *to, gap_set added)
{
    uint64_t grown = 0;
    for (int i = 0; i < GAP_BLOCKS; i++) {
        grown |= added.blocks[i] & ~to->blocks[i];
        to->blocks[i] |= added.blocks[i];
    }
    return grown;
}

static void place_words(symbol_reach *reach, const model *m, const id_list *sentences)
{
    size_t gap = 0;
    for_each (id, sentences) {
        const sentence *s = &m->sentences.at[*id];
        for (const symbol_id *word = s->words; word < s->words + s->length; word++) {
            add_gap(&reach[*word].starts, gap++);
            add_gap(&reach[*word].ends, gap);
            reach[*word].grown_in = 1;
        }
        gap++;
    }
}

/* Whether all its symbols have gaps, and one has gained some since the shape was last tried. */
static bool is_worth_trying(const symbol_reach *reach, const rule_shape *shape, uint32_t pass)
{
    uint32_t earliest = pass, latest = 0;
    for (uint32_t i = 0; i < shape->length; i++) {
        earliest = MIN(earliest, reach[shape->body[i]].grown_in);
        latest = MAX(latest, reach[shape->body[i]].grown_in);
    }
    return earliest && latest + 1 >= pass;
}

static bool fits(const symbol_reach *reach, const rule_shape *shape)
{
    for (uint32_t i = 1; i < shape->length; i++)
        if (!share_a_gap(&reach[shape->body[i - 1]].ends, &reach[shape->body[i]].starts))
            return false;
    return true;
}

/* Returns whether any symbol gained a gap. */
static bool try_shapes(symbol_reach *reach, shape_list *shapes, uint32_t pass)
{
    bool grown = false;
    for_each (shape, shapes) {
        if (!is_worth_trying(reach, shape, pass) || !(shape->reached || fits(reach, shape)))
            continue;
        shape->reached = true;
        symbol_reach *head = &reach[shape->head];
        bool has_new_start = add_gaps(&head->starts, reach[shape->body[0]].starts);
        bool has_new_end = add_gaps(&head->ends, reach[shape->body[shape->length - 1]].ends);
        if (has_new_start || has_new_end) {
            head->grown_in = pass;
            grown = true;
        }
    }
    return grown;
}

void reach_mark(region *memory, const model *m, const id_list *sentences, shape_list *shapes)
{
    symbol_reach *reach = NEW(memory, symbol_reach, m->grammar->symbols.count);
    place_words(reach, m, sentences);
    for (uint32_t pass = 1; try_shapes(reach, shapes, pass); pass++)
        region_poll(memory);
    region_free(reach);
}
