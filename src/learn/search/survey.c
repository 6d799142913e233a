#include "learn/search/survey.h"

#include <math.h>

/* A family's quota: enough for a small grammar's every lead, and a share of a large one's. */
enum { LEAST_QUOTA = 12, RULES_PER_EXTRA_MOVE = 16 };

void survey_group(survey *s, stretch *items, size_t count)
{
    s->work += 3 * count;
    if (count <= 2)
        return;
    s->keys.count = 0;
    for (size_t i = 0; i < count; i++)
        if (!s->tallies[items[i].key]++)
            vec_push(s->memory, &s->keys, items[i].key);
    if (s->keys.count > 1 && s->keys.count < count) {
        uint32_t start = 0;
        for_each (key, &s->keys) {
            uint32_t size = s->tallies[*key];
            s->tallies[*key] = start;
            start += size;
        }
        s->spare.count = 0;
        vec_append(s->memory, &s->spare, items, count);
        for_each (item, &s->spare)
            items[s->tallies[item->key]++] = *item;
    }
    for_each (key, &s->keys)
        s->tallies[*key] = 0;
}

void survey_trim(survey *s, size_t first, size_t quota)
{
    size_t count = s->moves.count - first;
    if (count <= quota)
        return;
    for (size_t i = first; i < s->moves.count; i++)
        s->moves.at[i].rank = s->moves.at[i].gain;
    moves_sort(s->moves.at + first, count);
    s->moves.count = first + quota;
    s->work += 20 * count;
}

void survey_offer(survey *s, move_kind kind, symbol_id type, const phrase *phrases, size_t count,
                  double rough_gain)
{
    vec_push(s->memory, &s->moves, move_folding(s->memory, kind, type, phrases, count));
    vec_last(&s->moves).gain = rough_gain;
}

void survey_offer_merge(survey *s, symbol_id type, symbol_id other, double rough_gain)
{
    vec_push(s->memory, &s->moves,
             (move){.kind = MOVE_MERGE, .type = type, .other = other, .gain = rough_gain});
}

static void price_symbols(survey *s)
{
    const grammar *g = s->grammar;
    double all = log2((double)(g->totals.mentions + g->totals.rules + 1));
    for (symbol_id id = 0; id < s->edge; id++) {
        uint32_t mentions = g->symbols.at[id].counts.mentions;
        s->symbol_bits[id] = mentions > 1 ? all - log2(mentions) : all;
    }
    s->symbol_bits[s->edge] = all - log2((double)g->totals.rules + 1);
}

move_list propose_moves(searcher *c, region *memory)
{
    const grammar *g = c->trial->grammar;
    size_t live = 0;
    for_each (r, &g->rules)
        live += rule_is_live(r) && !rule_is_pinned(r);
    survey s = {.memory = memory,
                .grammar = g,
                .edge = (uint32_t)g->symbols.count,
                .symbol_bits = NEW(memory, double, g->symbols.count + 1),
                .tallies = NEW(memory, uint32_t, g->symbols.count + 1),
                .quota = LEAST_QUOTA + live / RULES_PER_EXTRA_MOVE};
    price_symbols(&s);
    survey_repeats(&s);
    survey_contexts(&s);
    c->work += s.work + 2 * (g->symbols.count + g->rules.count);
    return s.moves;
}
