#include "learn/search/trial.h"

/* A draft's symbols all have origins, so they come before the types that a search made. */
static symbol_id *copy_symbols(grammar *to, const grammar *from, region *scratch)
{
    symbol_id *twins = NEW(scratch, symbol_id, from->symbols.count);
    vec_reserve(to->memory, &to->symbols, from->symbols.count);
    to->symbols.count = 0;
    for_each (s, &from->symbols) {
        if (!s->is_word && s->origin == ID_NONE && !s->counts.rules)
            continue;
        twins[s - from->symbols.at] = (symbol_id)to->symbols.count;
        symbol *twin = &to->symbols.at[to->symbols.count++];
        *twin = *s;
        twin->first_rule = twin->first_mention = ID_NONE;
    }
    return twins;
}

/* The counts came with the symbols, as they may cover rules that are not loaded. */
static rule_id *copy_rules(grammar *to, const grammar *from, region *scratch)
{
    const symbol_id *symbols = copy_symbols(to, from, scratch);
    rule_id *twins = NEW(scratch, rule_id, from->rules.count);
    id_list body = {0};
    for_each (r, &from->rules) {
        if (!rule_is_live(r))
            continue;
        vec_reserve(scratch, &body, r->length);
        for (uint32_t i = 0; i < r->length; i++)
            body.at[i] = symbols[r->body[i]];
        rule_id twin = grammar_rule(to, symbols[r->head], body.at, r->length);
        to->rules.at[twin].frequency = r->frequency;
        to->rules.at[twin].prior = r->prior;
        twins[r - from->rules.at] = twin;
    }
    to->totals = from->totals;
    to->body_prior = from->body_prior;
    return twins;
}

model *trial_copy(region *memory, const model *m)
{
    region *own = region_child(memory), *scratch = region_child(own);
    model *trial = model_new(own);
    const rule_id *twins = copy_rules(trial->grammar, m->grammar, scratch);
    vec_append(own, &trial->sentences, m->sentences.at, m->sentences.count);
    size_t nodes = 0;
    for_each (s, &m->sentences)
        nodes += s->tree.length;
    rule_id *rules = region_resize(own, NULL, nodes, sizeof *rules);
    for_each (s, &trial->sentences) {
        for (uint32_t i = 0; i < s->tree.length; i++)
            rules[i] = twins[s->tree.rules[i]];
        s->tree.rules = rules;
        rules += s->tree.length;
    }
    region_close(scratch);
    return trial;
}

double model_bits(const model *m)
{
    const grammar *g = m->grammar;
    double bits = total_bits(score_adaptive(g));
    for (rule_id id = 0; g->body_prior && id < g->rules.count; id++)
        bits += rule_is_live(&g->rules.at[id]) ? prior_bits(g, &g->rules.at[id]) : 0;
    return bits;
}

void trial_close(model *trial)
{
    if (trial)
        region_close(trial->memory);
}

void trial_set_count(model *trial, sentence_id id, int64_t count)
{
    sentence *s = &trial->sentences.at[id];
    for (uint32_t i = 0; i < s->tree.length && count != s->count; i++)
        grammar_count(trial->grammar, s->tree.rules[i], count - s->count, 0);
    s->count = count;
    if (!count)
        s->tree.length = 0;
}

void trial_graft(model *into, const model *trial, region *scratch)
{
    into->search_cut_short |= trial->search_cut_short;
    transfer t = transfer_begin(scratch, trial->grammar, into->grammar);
    for (symbol_id id = START_SYMBOL + 1; id < trial->grammar->symbols.count; id++)
        t.symbols[id] = trial->grammar->symbols.at[id].origin;
    for_each (s, &trial->sentences)
        if (s->tree.length)
            model_derive(into, s->origin, transfer_derivation(&t, s->tree));
}
