#include "learn/egrids/forecast.h"

forecaster *forecaster_new(region *memory, grammar *g, census before)
{
    forecaster *f = NEW(memory, forecaster, 1);
    *f = (forecaster){
        .memory = memory, .grammar = g, .before = before, .arrived = table_new(memory)};
    return f;
}

void forecast_begin(forecaster *f)
{
    for_each (type, &f->changed)
        f->changes.at[*type] = (head_change){0};
    for_each (id, &f->left)
        f->leaving.at[*id] = false;
    f->changed.count = f->left.count = 0;
    f->slots = f->word_slots = 0;
    table_clear(f->arrived);
    vec_resize(f->memory, &f->changes, f->grammar->symbols.count);
    vec_resize(f->memory, &f->leaving, f->grammar->rules.count);
}

static head_change *change_of(forecaster *f, symbol_id type)
{
    head_change *change = &f->changes.at[type];
    if (!change->listed)
        vec_push(f->memory, &f->changed, type);
    change->listed = true;
    return change;
}

void forecast_leave(forecaster *f, rule_id id)
{
    const rule *r = &f->grammar->rules.at[id];
    f->leaving.at[id] = true;
    vec_push(f->memory, &f->left, id);
    f->slots -= rule_slots(r->head, r->length, r->arity);
    f->word_slots -= rule_is_lexical(r);
    change_of(f, r->head)->rules--;
}

void forecast_arrive(forecaster *f, symbol_id head, const id_list *body)
{
    uint32_t length = (uint32_t)body->count;
    rule_id twin = grammar_find_rule(f->grammar, head, body->at, length);
    if (twin != ID_NONE && !f->leaving.at[twin])
        return;
    if ((*table_at(f->arrived, hash_bytes(body->at, length * sizeof(symbol_id), head)))++)
        return;
    bool lexical = is_word(f->grammar, body->at[0]);
    f->slots += rule_slots(head, length, lexical ? 0 : length);
    f->word_slots += lexical;
    change_of(f, head)->rules++;
}

void forecast_uses(forecaster *f, symbol_id type, int64_t change)
{
    change_of(f, type)->uses += change;
}

census forecast_result(const forecaster *f)
{
    census after = f->before;
    after.slots += f->slots;
    after.word_slots += f->word_slots;
    for_each (type, &f->changed) {
        symbol_counts now = f->grammar->symbols.at[*type].counts;
        head_change change = f->changes.at[*type];
        after.types -= now.rules + change.rules == 0;
        after.data_bits += uniform_bits(now.uses + change.uses, now.rules + change.rules) -
                           uniform_bits(now.uses, now.rules);
    }
    return after;
}
