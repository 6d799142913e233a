#include "grammar/edit.h"

void edit_replace(grammar *g, rule_id id, derivation fragment)
{
    rule *old = &g->rules.at[id];
    double prior = old->prior;
    for (uint32_t i = 0; i < fragment.length; i++)
        if (fragment.rules[i] != HOLE) {
            /* An unused rule lives by its prior alone, and so must whatever derives it. */
            bool needs_prior = i == 0 || !rule_is_live(&g->rules.at[fragment.rules[i]]);
            grammar_count(g, fragment.rules[i], old->frequency, needs_prior ? prior : 0);
        }
    grammar_count(g, id, -old->frequency, -prior);
    old->replacement.rules =
        region_copy(g->memory, fragment.rules, fragment.length * sizeof(rule_id));
    old->replacement.length = fragment.length;
    vec_push(g->memory, &g->replaced, id);
}

static void push_holes(region *memory, id_list *fragment, uint32_t count)
{
    while (count--)
        vec_push(memory, fragment, HOLE);
}

/* Replaces a rule by `head -> body` over the subtrees in fragment[1..], and frees the fragment. */
static rule_id replace_under(grammar *g, rule_id id, symbol_id head, const symbol_id *body,
                             uint32_t length, id_list *fragment)
{
    bool loops = length == 1 && body[0] == head;
    rule_id result = loops ? ID_NONE : grammar_rule(g, head, body, length);
    fragment->at[0] = result;
    if (result != id)
        edit_replace(g, id, (derivation){fragment->at + loops, (uint32_t)fragment->count - loops});
    vec_free(fragment);
    return result;
}

rule_id edit_rewrite(grammar *g, rule_id id, symbol_id head, const symbol_id *body, uint32_t length)
{
    id_list fragment = {0};
    vec_push(g->memory, &fragment, ID_NONE);
    push_holes(g->memory, &fragment, g->rules.at[id].arity);
    return replace_under(g, id, head, body, length, &fragment);
}

static bool occurs_at(const rule *whole, uint32_t position, const rule *part)
{
    return part->length <= whole->length - position && whole->body[position] == part->body[0] &&
           memcmp(whole->body + position, part->body, part->length * sizeof(symbol_id)) == 0;
}

rule_id edit_fold_in(grammar *g, rule_id id, rule_id part)
{
    const rule *whole = &g->rules.at[id], *inner = &g->rules.at[part];
    uint32_t first = 0;
    while (first < whole->length && !occurs_at(whole, first, inner))
        first++;
    if (id == part || first == whole->length)
        return id;
    id_list body = {0}, fragment = {0};
    vec_push(g->memory, &fragment, ID_NONE);
    for (uint32_t i = 0; i < whole->length;) {
        if (occurs_at(whole, i, inner)) {
            vec_push(g->memory, &body, inner->head);
            vec_push(g->memory, &fragment, part);
            push_holes(g->memory, &fragment, inner->arity);
            i += inner->length;
        } else {
            vec_push(g->memory, &body, whole->body[i]);
            push_holes(g->memory, &fragment, !is_word(g, whole->body[i++]));
        }
    }
    rule_id result = replace_under(g, id, whole->head, body.at, (uint32_t)body.count, &fragment);
    vec_free(&body);
    return result;
}

void edit_fold(grammar *g, rule_id part)
{
    const rule *inner = &g->rules.at[part];
    symbol_id rarest = inner->body[0];
    for (uint32_t i = 1; i < inner->length; i++)
        if (g->symbols.at[inner->body[i]].counts.mentions < g->symbols.at[rarest].counts.mentions)
            rarest = inner->body[i];
    id_list hosts = {0};
    grammar_rules_mentioning(g, rarest, g->memory, &hosts);
    for_each (host, &hosts)
        edit_fold_in(g, *host, part);
    vec_free(&hosts);
}

static void rename_in(grammar *g, const id_list *rules, symbol_id kept, symbol_id gone)
{
    id_list body = {0};
    for_each (id, rules) {
        const rule *r = &g->rules.at[*id];
        body.count = 0;
        for (uint32_t i = 0; i < r->length; i++)
            vec_push(g->memory, &body, r->body[i] == gone ? kept : r->body[i]);
        edit_rewrite(g, *id, r->head == gone ? kept : r->head, body.at, r->length);
    }
    vec_free(&body);
}

void edit_merge(grammar *g, symbol_id kept, symbol_id gone)
{
    id_list rules = {0};
    grammar_rules_of(g, gone, g->memory, &rules);
    rename_in(g, &rules, kept, gone);
    grammar_rules_mentioning(g, gone, g->memory, &rules);
    rename_in(g, &rules, kept, gone);
    vec_free(&rules);
}

/* A node whose subtrees are still being read: the rest of its replacement or, for a rule that
 * stands (`rest` is NULL), the number of its children to come. */
typedef struct {
    const rule_id *rest;
    uint32_t left;
} open_node;

typedef struct {
    region *memory;
    VEC(open_node) open;
    id_list written;
} expansion;

/* Writes up to the next hole, which the next subtree of the input fills. */
static void advance_to_hole(expansion *e)
{
    while (e->open.count) {
        open_node *node = &vec_last(&e->open);
        while (node->left) {
            node->left--;
            rule_id next = node->rest ? *node->rest++ : HOLE;
            if (next == HOLE)
                return;
            vec_push(e->memory, &e->written, next);
        }
        e->open.count--;
    }
}

/* Substitutes replacements, which must themselves be up to date, into a tree or a fragment. */
static void expand(const grammar *g, expansion *e, derivation *tree)
{
    bool stale = false;
    for (uint32_t i = 0; i < tree->length && !stale; i++)
        stale = tree->rules[i] != HOLE && g->rules.at[tree->rules[i]].replacement.length;
    if (!stale)
        return;
    e->written.count = 0;
    for (uint32_t i = 0; i < tree->length; i++) {
        const rule *r = tree->rules[i] == HOLE ? NULL : &g->rules.at[tree->rules[i]];
        if (r && r->replacement.length) {
            vec_push(e->memory, &e->open, (open_node){r->replacement.rules, r->replacement.length});
        } else {
            vec_push(e->memory, &e->written, tree->rules[i]);
            vec_push(e->memory, &e->open, (open_node){NULL, r ? r->arity : 0});
        }
        advance_to_hole(e);
    }
    tree->length = (uint32_t)e->written.count;
    tree->rules = region_copy(g->memory, e->written.at, tree->length * sizeof(rule_id));
}

void model_refresh(model *m)
{
    grammar *g = m->grammar;
    if (!g->replaced.count)
        return;
    expansion e = {.memory = region_child(m->memory)};
    /* A replacement holds only rules that were replaced later, if at all. */
    while (g->replaced.count)
        expand(g, &e, &g->rules.at[g->replaced.at[--g->replaced.count]].replacement);
    for_each (s, &m->sentences)
        expand(g, &e, &s->tree);
    region_close(e.memory);
}
