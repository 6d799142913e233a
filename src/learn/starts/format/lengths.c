/* People choose short examples. A grammar that can also make long texts would be blamed for the
 * long texts that never came, so grammars are compared on what they say given each length. */
#include <math.h>

#include "learn/starts/format/syntax.h"

enum {
    LONGEST_TOLD = 32, /* longer sentences count as one length */
    UNIT_ROUNDS = 6    /* the longest chain of unit rules that is followed */
};

typedef double by_length[LONGEST_TOLD + 1];

/* `prefixes` has, for each place in the body, the odds of each length up to and including it. */
static void extend_rule(const grammar *g, const rule *r, by_length *types, by_length *prefixes,
                        uint32_t n)
{
    for (uint32_t i = 1; i < MIN(r->length, n); i++) {
        const double *before = i == 1 ? types[r->body[0]] : prefixes[i - 1],
                     *next = types[r->body[i]];
        for (uint32_t k = 1; k + i <= n && (k == 1 || !is_word(g, r->body[i])); k++)
            prefixes[i][n] += before[n - k] * next[k];
    }
    double all = r->length > 1 ? prefixes[r->length - 1][n] : !r->arity && n == 1;
    types[r->head][n] += all * rule_probability(g, r);
}

static void follow_unit_rules(const grammar *g, const id_list *units, by_length *types, uint32_t n,
                              double *gains)
{
    size_t count = g->symbols.count;
    for (size_t id = 0; id < count; id++)
        gains[id] = types[id][n];
    for (int round = 0; round < UNIT_ROUNDS; round++) {
        memset(gains + count, 0, count * sizeof *gains);
        for_each (id, units) {
            const rule *r = &g->rules.at[*id];
            double gain = gains[r->body[0]] * rule_probability(g, r);
            gains[count + r->head] += gain;
            types[r->head][n] += gain;
        }
        memcpy(gains, gains + count, count * sizeof *gains);
    }
}

/* Sentences shorter than any sample are not forgiven: nothing kept people from showing those. */
double length_bits(searcher *c, const grammar *g)
{
    region *scratch = region_child(c->memory);
    by_length *types = NEW(scratch, by_length, g->symbols.count), samples = {0};
    by_length *prefixes = NEW(scratch, by_length, (size_t)g->totals.mentions);
    double *gains = NEW(scratch, double, 2 * g->symbols.count);
    uint32_t shortest = LONGEST_TOLD, longest = 0;
    for_each (s, &c->trial->sentences) {
        samples[s->length > LONGEST_TOLD ? 0 : s->length] += (double)s->count;
        shortest = s->count ? MIN(shortest, s->length) : shortest;
        longest = s->count ? MAX(longest, MIN(s->length, LONGEST_TOLD)) : longest;
    }
    id_list units = {0};
    for (symbol_id id = 0; id < g->symbols.count; id++)
        types[id][1] = is_word(g, id);
    for_each (r, &g->rules)
        if (rule_is_live(r) && r->length == 1 && r->arity)
            vec_push(scratch, &units, (rule_id)(r - g->rules.at));
    double bits = 0, longer = 1, too_short = 0;
    for (uint32_t n = 1; n <= longest; n++) {
        by_length *next = prefixes;
        for_each (r, &g->rules)
            if (rule_is_live(r)) {
                extend_rule(g, r, types, next, n);
                next += r->length;
            }
        follow_unit_rules(g, &units, types, n, gains);
        longer -= types[START_SYMBOL][n];
        too_short += n < shortest ? types[START_SYMBOL][n] : 0;
        bits -=
            samples[n] ? samples[n] * log2(MAX(types[START_SYMBOL][n] + too_short, 0x1p-60)) : 0;
    }
    c->work += (uint64_t)g->totals.mentions * longest * longest / 8;
    region_close(scratch);
    return bits - samples[0] * log2(MAX(longer, 0x1p-60));
}
