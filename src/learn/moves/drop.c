/* Drop: a rule goes if the others derive its body, or the sentences that use it. */
#include "learn/search/searcher.h"

/* False if the tree has a rule that was dropped since the parser was built. */
static bool plan_uses(searcher *c, derivation tree, int64_t uses)
{
    plan *p = c->planner->plan;
    for (uint32_t i = 0; i < tree.length; i++) {
        if (tree.rules[i] == HOLE)
            continue;
        if (!rule_is_live(&c->trial->grammar->rules.at[tree.rules[i]]))
            return false;
        plan_count(p, plan_existing(p, tree.rules[i]), uses);
    }
    c->work += 4 * tree.length;
    return true;
}

/* A word that is in no other rule cannot be derived without this one. */
static bool may_be_dropped(const grammar *g, const rule *r)
{
    if (!rule_is_live(r) || rule_is_pinned(r))
        return false;
    for (uint32_t i = 0; i < r->length; i++)
        if (is_word(g, r->body[i]) && g->symbols.at[r->body[i]].counts.mentions == 1)
            return false;
    return true;
}

static bool drop_if_derivable(searcher *c, chart *ch, rule_id id)
{
    grammar *g = c->trial->grammar;
    const rule *r = &g->rules.at[id];
    parse_result other = searcher_parse(c, ch, r->head, body_of(r), id);
    if (!other.full)
        return false;
    plan_begin(c->planner->plan, g);
    plan_uses(c, (derivation){&id, 1}, -r->frequency);
    if (!plan_uses(c, other.pieces->tree, r->frequency) || plan_gain(c->planner->plan) < LEAST_GAIN)
        return false;
    edit_replace(g, id, other.pieces->tree);
    return true;
}

bool drop_derivable_rules(searcher *c)
{
    const grammar *g = c->trial->grammar;
    region *scratch = region_child(c->memory);
    chart *ch = searcher_chart(c, c->trial->grammar, scratch);
    bool dropped = false;
    for (rule_id id = 0; id < g->rules.count && !searcher_is_spent(c); id++) {
        const rule *r = &g->rules.at[id];
        if (may_be_dropped(g, r) && g->symbols.at[r->head].counts.rules > 1)
            dropped |= drop_if_derivable(c, ch, id);
    }
    searcher_refresh(c);
    region_close(scratch);
    return dropped;
}

/* By rule: the sentences that use it, if its frequency is at most `most_uses`. */
static id_list *list_users(searcher *c, int64_t most_uses, region *memory)
{
    const grammar *g = c->trial->grammar;
    id_list *users = NEW(memory, id_list, g->rules.count);
    for (sentence_id id = 0; id < c->trial->sentences.count; id++) {
        derivation tree = c->trial->sentences.at[id].tree;
        for (uint32_t i = 0; i < tree.length; i++) {
            id_list *list = &users[tree.rules[i]];
            if (g->rules.at[tree.rules[i]].frequency <= most_uses &&
                (!list->count || vec_last(list) != id))
                vec_push(memory, list, id);
        }
        c->work += tree.length;
    }
    return users;
}

/* A rule that is needed is mostly needed by its first user, so this costs about one parse. */
static bool drop_if_avoidable(searcher *c, chart *ch, rule_id id, const id_list *users,
                              region *scratch)
{
    derivation *trees = region_resize(scratch, NULL, users->count, sizeof *trees);
    plan_begin(c->planner->plan, c->trial->grammar);
    for (size_t i = 0; i < users->count; i++) {
        const sentence *s = &c->trial->sentences.at[users->at[i]];
        region_poll(scratch);
        parse_result other = searcher_parse_sentence(c, ch, users->at[i], id);
        if (!other.full || searcher_is_spent(c) || !plan_uses(c, other.pieces->tree, s->count))
            return false;
        plan_uses(c, s->tree, -s->count);
        trees[i] = other.pieces->tree;
        trees[i].rules = region_copy(scratch, trees[i].rules, trees[i].length * sizeof(rule_id));
    }
    if (plan_gain(c->planner->plan) < LEAST_GAIN)
        return false;
    for (size_t i = 0; i < users->count; i++)
        model_derive(c->trial, users->at[i], trees[i]);
    return true;
}

bool drop_avoidable_rules(searcher *c, int64_t most_uses)
{
    const grammar *g = c->trial->grammar;
    region *scratch = region_child(c->memory);
    chart *ch = NULL;
    const id_list *users = list_users(c, most_uses, scratch);
    bool dropped = false;
    for (rule_id id = 0; id < g->rules.count && !searcher_is_spent(c); id++) {
        if (!users[id].count || !may_be_dropped(g, &g->rules.at[id]))
            continue;
        ch = ch ? ch : searcher_chart(c, g, scratch);
        dropped |= drop_if_avoidable(c, ch, id, &users[id], scratch);
    }
    region_close(scratch);
    return dropped;
}
