#include "learn/egrids/length.h"

#include <math.h>

#include "learn/egrids/egrids.h"

enum { SUBSET_SEPARATORS = 2 };

int64_t rule_slots(symbol_id head, uint32_t length, uint32_t arity)
{
    bool lexical = length == 1 && arity == 0;
    return lexical ? 1 : arity + 1 + (head != START_SYMBOL);
}

double uniform_bits(int64_t choices, int64_t options)
{
    return options > 1 ? (double)choices * log2((double)options) : 0;
}

census census_of(const grammar *g)
{
    census size = {.slots = SUBSET_SEPARATORS};
    for (symbol_id id = 0; id < g->symbols.count; id++) {
        const symbol *s = &g->symbols.at[id];
        size.types += id != START_SYMBOL && s->counts.rules;
        size.words += s->is_word && s->counts.mentions;
        size.data_bits += uniform_bits(s->counts.uses, s->counts.rules); /* equation 2 */
    }
    for_each (r, &g->rules)
        if (rule_is_live(r)) {
            size.slots += rule_slots(r->head, r->length, r->arity);
            size.word_slots += r->length - r->arity;
        }
    return size;
}

/* e-GRIDS equation 1 */
static double grammar_bits(census size)
{
    return uniform_bits(size.slots, size.types + 1) + uniform_bits(size.word_slots, size.words);
}

double census_bits(census size)
{
    return grammar_bits(size) + size.data_bits;
}

description_length egrids_measure(const grammar *g)
{
    census size = census_of(g);
    return (description_length){grammar_bits(size), size.data_bits};
}
