/* In a Chinese restaurant process of concentration a, n choices among k outcomes cost
 * log2(Γ(a + n) / Γ(a) / a^k), less log2((c - 1)!) for each outcome that was chosen c times. */
#include "grammar/score.h"

#include <math.h>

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
