/* CreateNT: a new type Z -> X Y takes the place of every "X Y". */
#include "grammar/edit.h"
#include "learn/egrids/operators.h"

/* In "X X X" only the first "X X" can be replaced. */
static bool overlaps_previous(const rule *r, uint32_t i, bool previous_counted)
{
    return previous_counted && r->body[i - 1] == r->body[i] && r->body[i] == r->body[i + 1];
}

table *bigram_frequencies(region *memory, const grammar *g)
{
    table *bigrams = table_new(memory);
    for_each (r, &g->rules) {
        bool counted = false;
        for (uint32_t i = 0; rule_is_live(r) && i + 1 < r->length; i++) {
            counted = !overlaps_previous(r, i, counted);
            if (counted && r->body[i] != START_SYMBOL && r->body[i + 1] != START_SYMBOL)
                ++*table_at(bigrams, pair_key(r->body[i], r->body[i + 1]));
        }
    }
    return bigrams;
}

/* e-GRIDS equation 4 */
static census after_creating(census size, int64_t bigram_frequency)
{
    size.types++;
    size.slots += 4 - bigram_frequency;
    return size;
}

void create_nt_list(const forecaster *f, region *memory, move_list *moves)
{
    const table *bigrams = bigram_frequencies(f->memory, f->grammar);
    double before = census_bits(f->before);
    size_t cursor = 0;
    for (const table_entry *bigram; (bigram = table_next(bigrams, &cursor));) {
        double change = census_bits(after_creating(f->before, bigram->value)) - before;
        /* Equation 5. A wide beam can also take a small loss, which is worth a try when cheap. */
        if (change < 0 || is_small_grammar(f))
            vec_push(memory, moves,
                     (move){CREATE_NT, key_first(bigram->key), key_second(bigram->key), change});
    }
}

bool create_nt_forecast(forecaster *f, symbol_id x, symbol_id y, census *after)
{
    grammar *g = f->grammar;
    bool x_is_rarer = g->symbols.at[x].counts.mentions < g->symbols.at[y].counts.mentions;
    grammar_rules_mentioning(g, x_is_rarer ? x : y, f->memory, &f->hosts);
    int64_t frequency = 0;
    for_each (id, &f->hosts) {
        const rule *r = &g->rules.at[*id];
        for (uint32_t i = 0; i + 1 < r->length; i++)
            if (r->body[i] == x && r->body[i + 1] == y)
                frequency++, i++;
    }
    *after = after_creating(f->before, frequency);
    return frequency > 0;
}

void create_nt_apply(model *m, symbol_id x, symbol_id y)
{
    grammar *g = m->grammar;
    edit_fold(g, grammar_rule(g, grammar_new_type(g), (symbol_id[]){x, y}, 2));
}
