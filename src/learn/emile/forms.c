#include "learn/emile/forms.h"

typedef struct {
    rule_id top;
    uint32_t *cuts;   /* where each symbol of its body starts, and where the last one ends */
    sentence_id next; /* with the same top rule */
} form;

struct forms {
    region *memory;
    const grammar *grammar;
    form *of_sentence;
    id_list first_sentence; /* by rule */
};

static void file_under(forms *f, sentence_id id, rule_id top)
{
    while (f->first_sentence.count <= top)
        vec_push(f->memory, &f->first_sentence, ID_NONE);
    f->of_sentence[id].top = top;
    f->of_sentence[id].next = f->first_sentence.at[top];
    f->first_sentence.at[top] = id;
}

forms *forms_new(region *memory, model *m)
{
    forms *f = NEW(memory, forms, 1);
    *f = (forms){memory, m->grammar, NEW(memory, form, m->sentences.count), {0}};
    id_list cuts = {0};
    for (sentence_id id = 0; id < m->sentences.count; id++) {
        const sentence *s = &m->sentences.at[id];
        region_poll(memory);
        while (cuts.count <= s->length)
            vec_push(memory, &cuts, (uint32_t)cuts.count);
        f->of_sentence[id].cuts = region_copy(memory, cuts.at, (s->length + 1) * sizeof *cuts.at);
        model_derive_flat(m, id);
        file_under(f, id, s->tree.rules[0]);
    }
    return f;
}

phrase forms_read(const forms *f, place where)
{
    const form *own = &f->of_sentence[where.sentence];
    const rule *top = &f->grammar->rules.at[own->top];
    uint32_t first = sorted_position(own->cuts, top->length + 1, where.start);
    uint32_t end = sorted_position(own->cuts, top->length + 1, where.end);
    if (first == ID_NONE || end == ID_NONE)
        return (phrase){0};
    return (phrase){top->body + first, end - first};
}

static void drop_inner_cuts(uint32_t *cuts, uint32_t length, const site *sites, size_t count)
{
    uint32_t kept = 0;
    for (uint32_t position = 0, next = 0; position <= length;) {
        cuts[kept++] = cuts[position];
        position += next < count && sites[next].start == position ? sites[next++].length : 1;
    }
}

void forms_follow(forms *f, const site *sites, size_t count, rule_id to)
{
    rule_id from = sites[0].host;
    while (from < f->first_sentence.count && f->first_sentence.at[from] != ID_NONE) {
        sentence_id id = f->first_sentence.at[from];
        f->first_sentence.at[from] = f->of_sentence[id].next;
        drop_inner_cuts(f->of_sentence[id].cuts, f->grammar->rules.at[from].length, sites, count);
        file_under(f, id, to);
    }
}
