/* Factor: A -> a x b and A -> a y b become A -> a B b, with B -> x | y. */
#include "learn/moves/hosts.h"

/* A rule that the move may replace must not come back as a filler's. */
static bool is_replaceable_filler(planner *p, grammar *g, const move *m, phrase filler)
{
    if (m->type == ID_NONE)
        return true;
    rule_id existing = grammar_find_rule(g, m->type, filler.symbols, filler.length);
    return (filler.length > 1 || filler.symbols[0] != m->type) &&
           (existing == ID_NONE || p->marks.at[existing] != p->mark);
}

void plan_factor(planner *p, grammar *g, const move *m)
{
    symbol_id type = m->type == ID_NONE ? plan_new_type(p->plan) : m->type;
    begin_hosts(p, g);
    p->found.count = 0;
    vec_append(p->memory, &p->found, m->rules, m->count);
    add_found_hosts(p, g);
    for_each (id, &p->hosts) {
        const rule *r = &g->rules.at[*id];
        if (!rule_is_live(r) || r->length <= m->prefix + m->suffix)
            continue;
        phrase filler = {r->body + m->prefix, r->length - m->prefix - m->suffix};
        if (!is_replaceable_filler(p, g, m, filler))
            continue;
        p->body.count = p->subtrees.count = 0;
        vec_append(p->memory, &p->body, r->body, m->prefix);
        vec_push(p->memory, &p->body, type);
        vec_append(p->memory, &p->body, filler.symbols + filler.length, m->suffix);
        push_holes(p, g, r->body, m->prefix);
        vec_push(p->memory, &p->subtrees, plan_rule(p->plan, type, filler.symbols, filler.length));
        push_holes(p, g, filler.symbols, filler.length + m->suffix);
        replace_host(p, *id, r->head, r->length);
    }
}
