#include "grammar/score.h"

#include <math.h>

static double log2_factorial(int64_t n)
{
    int sign;
    return n < 2 ? 0 : lgamma_r((double)n + 1, &sign) / M_LN2;
}

/* In a Chinese restaurant process with concentration 1, n choices cost log2(n!), less
 * log2((c - 1)!) for each outcome that was chosen c times. */
static double repeat_saving(int64_t count)
{
    return log2_factorial(count - 1);
}

/* Bodies are spelled by one such process over the symbols and an end mark. */
static double spelling_bits(grammar_totals totals)
{
    return log2_factorial(totals.mentions + totals.rules) - repeat_saving(totals.rules);
}

description_length score_adaptive(const grammar *g)
{
    description_length length = g->stored_bits;
    length.grammar += spelling_bits(g->totals) - spelling_bits(g->stored_totals);
    for_each (s, &g->symbols) {
        if (s->counts.mentions != s->stored.mentions)
            length.grammar -= repeat_saving(s->counts.mentions) - repeat_saving(s->stored.mentions);
        if (s->counts.uses != s->stored.uses)
            length.data += log2_factorial(s->counts.uses) - log2_factorial(s->stored.uses);
    }
    for_each (r, &g->rules)
        if (r->frequency != r->stored_frequency)
            length.data -= repeat_saving(r->frequency) - repeat_saving(r->stored_frequency);
    return length;
}
