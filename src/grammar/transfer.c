#include "grammar/transfer.h"

static uint32_t *unset_ids(region *memory, size_t count)
{
    return memset(region_resize(memory, NULL, count, sizeof(uint32_t)), 0xff,
                  count * sizeof(uint32_t));
}

transfer transfer_begin(region *memory, const grammar *from, grammar *to)
{
    transfer t = {.memory = memory,
                  .from = from,
                  .to = to,
                  .symbols = unset_ids(memory, from->symbols.count),
                  .rules = unset_ids(memory, from->rules.count)};
    t.symbols[START_SYMBOL] = START_SYMBOL;
    return t;
}

symbol_id transfer_symbol(transfer *t, symbol_id id)
{
    const symbol *s = &t->from->symbols.at[id];
    if (t->symbols[id] != ID_NONE)
        return t->symbols[id];
    if (s->is_word)
        return t->symbols[id] = grammar_word(t->to, s->text, strlen(s->text));
    t->symbols[id] = grammar_new_type(t->to);
    grammar_set_traits(t->to, t->symbols[id], s->traits);
    return t->symbols[id];
}

void transfer_traits(transfer *t)
{
    for (symbol_id id = 0; id < t->from->symbols.count; id++)
        if (!is_word(t->from, id) && t->symbols[id] != ID_NONE)
            grammar_set_traits(t->to, t->symbols[id], t->from->symbols.at[id].traits);
}

rule_id transfer_rule(transfer *t, rule_id id)
{
    if (t->rules[id] != ID_NONE)
        return t->rules[id];
    const rule *r = &t->from->rules.at[id];
    symbol_id head = transfer_symbol(t, r->head);
    t->carried.count = 0;
    for (uint32_t i = 0; i < r->length; i++)
        vec_push(t->memory, &t->carried, transfer_symbol(t, r->body[i]));
    return t->rules[id] = grammar_rule(t->to, head, t->carried.at, r->length);
}

derivation transfer_derivation(transfer *t, derivation tree)
{
    for (uint32_t i = 0; i < tree.length; i++)
        transfer_rule(t, tree.rules[i]);
    t->carried.count = 0;
    for (uint32_t i = 0; i < tree.length; i++)
        vec_push(t->memory, &t->carried, t->rules[tree.rules[i]]);
    return derivation_of(&t->carried);
}

void transfer_priors(transfer *t)
{
    for (rule_id id = 0; id < t->from->rules.count; id++) {
        double prior = t->from->rules.at[id].prior;
        if (prior <= 0)
            continue;
        rule_id twin = transfer_rule(t, id);
        grammar_count(t->to, twin, 0, -t->to->rules.at[twin].prior);
        grammar_count(t->to, twin, 0, prior);
    }
}

static sentence *copy_sentence(transfer *t, model *to, const sentence *s, bool derived)
{
    t->carried.count = 0;
    for (uint32_t i = 0; i < s->length; i++)
        vec_push(t->memory, &t->carried, transfer_symbol(t, s->words[i]));
    sentence_id id = model_add_sentence(to, t->carried.at, s->length, s->count);
    if (derived)
        model_derive(to, id, transfer_derivation(t, s->tree));
    return &to->sentences.at[id];
}

model *model_draft(region *memory, const model *m, const id_list *chosen, bool derived)
{
    model *draft = model_new(memory);
    region *scratch = region_child(memory);
    transfer t = transfer_begin(scratch, m->grammar, draft->grammar);
    for (size_t i = 0; i < (chosen ? chosen->count : m->sentences.count); i++) {
        sentence_id id = chosen ? chosen->at[i] : (sentence_id)i;
        if (m->sentences.at[id].count > 0)
            copy_sentence(&t, draft, &m->sentences.at[id], derived)->origin = id;
    }
    if (derived) {
        transfer_priors(&t);
        transfer_traits(&t);
    }
    for (symbol_id id = 0; id < m->grammar->symbols.count; id++)
        if (t.symbols[id] != ID_NONE)
            draft->grammar->symbols.at[t.symbols[id]].origin = id;
    region_close(scratch);
    return draft;
}

model *model_copy(region *memory, const model *m)
{
    model *copy = model_new(memory);
    region *scratch = region_child(memory);
    transfer t = transfer_begin(scratch, m->grammar, copy->grammar);
    for (symbol_id id = 0; id < m->grammar->symbols.count; id++) {
        symbol_id twin = transfer_symbol(&t, id);
        copy->grammar->symbols.at[twin].origin = m->grammar->symbols.at[id].origin;
    }
    for (rule_id id = 0; id < m->grammar->rules.count; id++)
        if (rule_is_live(&m->grammar->rules.at[id]))
            transfer_rule(&t, id);
    for_each (s, &m->sentences)
        copy_sentence(&t, copy, s, true)->origin = s->origin;
    transfer_priors(&t);
    transfer_traits(&t);
    region_close(scratch);
    return copy;
}
