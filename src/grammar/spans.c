#include "grammar/spans.h"

void bracketing_read(bracketing *b, derivation tree)
{
    const grammar *g = b->model->grammar;
    derivation_nodes(g, tree, b->memory, &b->nodes);
    b->spans.count = 0;
    for_each (node, &b->nodes)
        vec_push(b->memory, &b->spans,
                 (typed_span){g->rules.at[node->rule].head, node->start, node->end});
}

static void spell_body(bracketing *b, size_t index, const symbol_id *words)
{
    const typed_span *parent = &b->spans.at[index], *last = &vec_last(&b->spans);
    const typed_span *child = parent + 1;
    b->body.count = 0;
    for (uint32_t at = parent->start; at < parent->end;) {
        while (child <= last && child->start < at)
            child++;
        bool opens = child <= last && child->start == at;
        vec_push(b->memory, &b->body, opens ? child->type : words[at]);
        at = opens ? child->end : at + 1;
    }
}

derivation bracketing_derivation(bracketing *b, const symbol_id *words)
{
    b->rules.count = 0;
    for (size_t i = 0; i < b->spans.count; i++) {
        symbol_id head = b->spans.at[i].type;
        spell_body(b, i, words);
        if (b->body.count > 1 || b->body.at[0] != head)
            vec_push(b->memory, &b->rules,
                     grammar_rule(b->model->grammar, head, b->body.at, (uint32_t)b->body.count));
    }
    return derivation_of(&b->rules);
}

void bracketing_write(bracketing *b, sentence_id id)
{
    model_derive(b->model, id, bracketing_derivation(b, b->model->sentences.at[id].words));
}

void bracketing_drop(bracketing *b, size_t index)
{
    b->spans.count--;
    memmove(b->spans.at + index, b->spans.at + index + 1,
            (b->spans.count - index) * sizeof(typed_span));
}

static void insert(bracketing *b, size_t index, typed_span added)
{
    vec_push(b->memory, &b->spans, added);
    memmove(b->spans.at + index + 1, b->spans.at + index,
            (b->spans.count - 1 - index) * sizeof(typed_span));
    b->spans.at[index] = added;
}

bool bracketing_has(const bracketing *b, typed_span wanted)
{
    for_each (span, &b->spans)
        if (span->type == wanted.type && spans_coincide(*span, wanted))
            return true;
    return false;
}

symbol_id bracketing_impose(bracketing *b, typed_span wanted, bool flat)
{
    if (bracketing_has(b, wanted))
        return wanted.type;
    size_t place = 1;
    for (size_t i = 1; i < b->spans.count;) {
        typed_span span = b->spans.at[i];
        bool around = span_covers(span, wanted);
        if (spans_overlap(span, wanted) && !around && (flat || !span_covers(wanted, span))) {
            bracketing_drop(b, i);
            continue;
        }
        i++;
        if (around || span.end <= wanted.start)
            place = i;
    }
    typed_span *before = &b->spans.at[place - 1];
    const symbol *symbols = b->model->grammar->symbols.at;
    if (place == 1 || !spans_coincide(*before, wanted) ||
        symbols[before->type].traits.kind != symbols[wanted.type].traits.kind) {
        insert(b, place, wanted);
        return ID_NONE;
    }
    symbol_id replaced = before->type;
    before->type = wanted.type;
    return replaced;
}
