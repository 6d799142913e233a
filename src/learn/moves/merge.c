/* Merge: two types become one. */
#include "learn/moves/hosts.h"

static bool may_go(const grammar *g, symbol_id type)
{
    return type != START_SYMBOL && !type_is_pinned(g, type);
}

void plan_merge(planner *p, grammar *g, const move *m)
{
    /* The older type stays, since it may have an id in the store. */
    symbol_id kept = MIN(m->type, m->other), gone = MAX(m->type, m->other);
    if (!may_go(g, gone) || !g->symbols.at[kept].counts.rules)
        return;
    begin_hosts(p, g);
    grammar_rules_of(g, gone, p->memory, &p->found);
    add_found_hosts(p, g);
    grammar_rules_mentioning(g, gone, p->memory, &p->found);
    add_found_hosts(p, g);
    for_each (id, &p->hosts) {
        const rule *r = &g->rules.at[*id];
        p->body.count = p->subtrees.count = 0;
        for (uint32_t i = 0; i < r->length; i++)
            vec_push(p->memory, &p->body, r->body[i] == gone ? kept : r->body[i]);
        push_holes(p, g, r->body, r->length);
        replace_host(p, *id, r->head == gone ? kept : r->head, r->length);
    }
}
