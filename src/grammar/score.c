/* In a Chinese restaurant process of concentration a, n choices among k outcomes cost
 * log2(Γ(a + n) / Γ(a) / a^k), less log2((c - 1)!) for each outcome that was chosen c times. */
#include "grammar/score.h"

#include <math.h>

#include "base/random.h"
#include "base/table.h"

/* From here on, Stirling's series is right to nine places. */
static const double STIRLING_FROM = 16;
/* With fewer rules, no concentration saves what it costs to state. */
enum { FEWEST_RULES_OF_OPEN_TYPE = 6 };
static const double CONCENTRATION_FLAG_BITS = 3;

/* Several times as fast as lgamma, and the search spends much of its time here. */
static double log2_gamma(double x)
{
    double product = 1;
    while (x < STIRLING_FROM)
        product *= x++;
    double inverse = 1 / x, correction = inverse * (1.0 / 12 - inverse * inverse / 360);
    double bits = (x - 0.5) * log2(x) + (0.5 * log(2 * M_PI) - x + correction) * M_LOG2E;
    return product == 1 ? bits : bits - log2(product);
}

static double log2_factorial(int64_t n)
{
    static const double SMALL[] = {1,   1,    2,     6,      24,      120,
                                   720, 5040, 40320, 362880, 3628800, 39916800};
    if (n < 2)
        return 0;
    return n < (int64_t)COUNT_OF(SMALL) ? log2(SMALL[n]) : log2_gamma((double)n + 1);
}

double repeat_saving(int64_t count)
{
    return log2_factorial(count - 1);
}

/* A step toward the likeliest concentration, which solves k = a ln(1 + n / a). */
static double concentration(double uses, double rules)
{
    double guess = rules * uses / (2 * (uses - rules + 1));
    return rules / log(1 + uses / guess);
}

/* A type has concentration 1 unless it pays to state another, as for a slot of one-off ids. */
double choice_bits(int64_t uses, int64_t rules)
{
    double closed = log2_factorial(uses);
    rules = MIN(rules, uses);
    if (rules < FEWEST_RULES_OF_OPEN_TYPE)
        return closed;
    double n = (double)uses, k = (double)rules, a = MAX(concentration(n, k), 1);
    double open = log2_gamma(a + n) - log2_gamma(a) - (k - 0.5) * log2(a) + CONCENTRATION_FLAG_BITS;
    return MIN(closed, open);
}

/* Bodies are spelled by one process of concentration 1 over the symbols and an end mark. */
double bodies_bits(grammar_totals totals)
{
    return log2_factorial(totals.mentions + totals.rules) - repeat_saving(totals.rules);
}

description_length score_adaptive(const grammar *g)
{
    description_length length = g->stored_bits;
    length.grammar += bodies_bits(g->totals) - bodies_bits(g->stored_totals);
    for_each (s, &g->symbols) {
        if (s->counts.mentions != s->stored.mentions)
            length.grammar -= repeat_saving(s->counts.mentions) - repeat_saving(s->stored.mentions);
        if (s->counts.uses != s->stored.uses || s->counts.rules != s->stored.rules)
            length.data += choice_bits(s->counts.uses, s->counts.rules) -
                           choice_bits(s->stored.uses, s->stored.rules);
    }
    for_each (r, &g->rules)
        if (r->frequency != r->stored_frequency)
            length.data -= repeat_saving(r->frequency) - repeat_saving(r->stored_frequency);
    return length;
}

/* ---- Types with spellings of their own ---- */

/* Of the Pitman-Yor process of each context. */
static const double DISCOUNT = 0.6, STRENGTH = 1;

typedef struct {
    table *uses, *kinds, *steps;     /* by context; by context and symbol */
    int64_t *mentions, all_mentions; /* in the shared spelling; the end mark comes last */
} body_coder;

/* Codes a symbol after `depth` others, and counts it. A level passes on only what is new to it. */
static double code_symbol(body_coder *coder, const rule *r, uint32_t place, int depth,
                          symbol_id next, bool counted)
{
    if (depth < 0) {
        double shared = (double)MAX(coder->mentions[next], 1) / (double)(coder->all_mentions + 1);
        coder->mentions[next] += counted;
        coder->all_mentions += counted;
        return shared;
    }
    uint64_t context = mix_bits(pair_key(r->head, (uint32_t)depth));
    for (uint32_t back = 1; back <= (uint32_t)depth; back++)
        context = mix_bits(context + (back <= place ? r->body[place - back] : ID_NONE));
    uint64_t step = mix_bits(~context + next);
    double seen = (double)table_get(coder->steps, step, 0);
    double uses = (double)table_get(coder->uses, context, 0);
    double spare = STRENGTH + DISCOUNT * (double)table_get(coder->kinds, context, 0);
    double below = code_symbol(coder, r, place, depth - 1, next, counted && !seen);
    if (counted) {
        *table_at(coder->kinds, context) += !(*table_at(coder->steps, step))++;
        ++*table_at(coder->uses, context);
    }
    return (MAX(seen - DISCOUNT, 0) + spare * below) / (uses + STRENGTH);
}

description_length score_with_spellings(region *memory, const grammar *g)
{
    region *scratch = region_child(memory);
    symbol_id end_mark = (symbol_id)g->symbols.count;
    body_coder coder = {table_new(scratch), table_new(scratch), table_new(scratch),
                        NEW(scratch, int64_t, end_mark + 1), 0};
    description_length length = {.data = score_adaptive(g).data};
    for_each (r, &g->rules) {
        int order = g->symbols.at[r->head].traits.order;
        for (uint32_t place = 0; rule_is_live(r) && place <= r->length; place++)
            length.grammar -=
                log2(code_symbol(&coder, r, place, order ? order : -1,
                                 place < r->length ? r->body[place] : end_mark, true));
    }
    region_close(scratch);
    return length;
}
