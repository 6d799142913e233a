#include "learn/moves/sites.h"

#include <math.h>

#include "base/table.h"
#include "grammar/reshape.h"

/* The work of counting a node, of reshaping one, and of planning a rule. */
enum { COUNT_WORK = 4, RESHAPE_WORK = 4, RULE_WORK = 40 };

uint32_t *sites_number(const grammar *g, region *memory)
{
    uint32_t *first_site = NEW(memory, uint32_t, g->rules.count + 1);
    for (rule_id id = 0; id < g->rules.count; id++)
        first_site[id + 1] =
            first_site[id] + (rule_is_live(&g->rules.at[id]) ? g->rules.at[id].arity : 0);
    return first_site;
}

/* Returns the uses of each (site, rule). */
static table *count_expansions(searcher *c, const uint32_t *first_site, region *memory)
{
    const grammar *g = c->trial->grammar;
    table *uses = table_new(memory);
    uint32_t *open = NULL;
    size_t room = 0;
    for_each (s, &c->trial->sentences) {
        if (!s->tree.length)
            continue;
        open = vec_grown(memory, open, &room, s->tree.length, sizeof *open);
        open[0] = first_site[g->rules.count];
        for (uint32_t i = 0, waiting = 1; i < s->tree.length; i++) {
            rule_id id = s->tree.rules[i];
            *table_at(uses, pair_key(open[--waiting], id)) += s->count;
            for (uint32_t next = first_site[id + 1]; next > first_site[id];)
                open[waiting++] = --next;
        }
        c->work += COUNT_WORK * s->tree.length;
    }
    return uses;
}

static site *list_sites(const grammar *g, const uint32_t *first_site, region *memory)
{
    site *sites = NEW(memory, site, first_site[g->rules.count] + 1), *next = sites;
    for (rule_id id = 0; id < g->rules.count; id++)
        for (uint32_t place = 0; next < sites + first_site[id + 1]; place++)
            if (!is_word(g, g->rules.at[id].body[place]))
                *next++ =
                    (site){.parent = id, .place = place, .fixed = rule_is_pinned(&g->rules.at[id])};
    *next = (site){.parent = ID_NONE, .fixed = true};
    return sites;
}

static void fill_sites(site *sites, size_t count, const table *uses, region *memory)
{
    expansion *all = NEW(memory, expansion, table_count(uses)), *end = all;
    size_t cursor = 0;
    for (const table_entry *entry; (entry = table_next(uses, &cursor));)
        sites[key_first(entry->key)].count++;
    for (size_t i = 0; i < count; i++)
        sites[i].expansions = end += sites[i].count;
    cursor = 0;
    for (const table_entry *entry; (entry = table_next(uses, &cursor));) {
        site *place = &sites[key_first(entry->key)];
        all[--place->expansions - all] = (expansion){key_second(entry->key), entry->value};
        place->uses += entry->value;
    }
}

static symbol_id type_at(const grammar *g, const site *place)
{
    return place->parent == ID_NONE ? START_SYMBOL : g->rules.at[place->parent].body[place->place];
}

static site_list *sort_by_type(const grammar *g, const site *sites, size_t count, region *memory)
{
    site_list *lists = NEW(memory, site_list, g->symbols.count);
    site *next = NEW(memory, site, count);
    for (size_t i = 0; i < count; i++)
        lists[type_at(g, &sites[i])].count++;
    for (symbol_id id = 0; id < g->symbols.count; id++) {
        size_t size = lists[id].count;
        lists[id] = (site_list){id, next, 0};
        next += size;
    }
    for (size_t i = 0; i < count; i++) {
        site_list *list = &lists[type_at(g, &sites[i])];
        list->at[list->count++] = sites[i];
    }
    return lists;
}

site_census sites_count(searcher *c, region *memory)
{
    const grammar *g = c->trial->grammar;
    const uint32_t *first_site = sites_number(g, memory);
    size_t count = first_site[g->rules.count] + 1;
    site *sites = list_sites(g, first_site, memory);
    fill_sites(sites, count, count_expansions(c, first_site, memory), memory);
    site_census census = {count, sort_by_type(g, sites, count, memory),
                          NEW(memory, int64_t, g->rules.count)};
    for (rule_id id = 0; id < g->rules.count; id++)
        census.frequencies[id] = g->rules.at[id].frequency;
    c->work += 4 * (g->rules.count + g->symbols.count) + 20 * count;
    return census;
}

bool sites_are_current(const site_census *census, const site_list *sites, const grammar *g)
{
    for_each (place, sites) {
        if (place->parent != ID_NONE &&
            census->frequencies[place->parent] != g->rules.at[place->parent].frequency)
            return false;
        for (const expansion *e = place->expansions; e < place->expansions + place->count; e++)
            if (census->frequencies[e->child] != g->rules.at[e->child].frequency)
                return false;
    }
    return true;
}

static bool is_chosen(const site_list *sites, rule_id parent, uint32_t place)
{
    size_t low = 0, high = sites->count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (pair_key(sites->at[middle].parent, sites->at[middle].place) <= pair_key(parent, place))
            low = middle;
        else
            high = middle;
    }
    return sites->at[low].chosen;
}

/* Plans to move `uses` of a rule to one with this head, and with `text` at its chosen sites. */
static void plan_rewrite(searcher *c, const site_list *sites, rule_id id, symbol_id head,
                         phrase text, int64_t uses)
{
    planner *p = c->planner;
    const rule *r = &c->trial->grammar->rules.at[id];
    p->body.count = 0;
    for (uint32_t i = 0; i < r->length; i++)
        if (r->body[i] == sites->type && is_chosen(sites, id, i))
            vec_append(p->memory, &p->body, text.symbols, text.length);
        else
            vec_push(p->memory, &p->body, r->body[i]);
    plan_count(p->plan, plan_existing(p->plan, id), -uses);
    if (p->body.count > 1 || p->body.at[0] != head)
        plan_count(p->plan, plan_rule(p->plan, head, p->body.at, (uint32_t)p->body.count), uses);
    c->work += RULE_WORK + 2 * p->body.count;
}

static bool has_chosen_site(const site_list *sites, const grammar *g, rule_id id)
{
    const rule *r = &g->rules.at[id];
    for (uint32_t i = 0; i < r->length; i++)
        if (r->body[i] == sites->type && is_chosen(sites, id, i))
            return true;
    return false;
}

/* The counts do not say which expansions go together, at two sites of a rule or down a chain. */
static bool plan_inline(searcher *c, const site_list *sites)
{
    const grammar *g = c->trial->grammar;
    plan *p = c->planner->plan;
    const site *previous = NULL;
    for_each (place, sites) {
        if (!place->chosen)
            continue;
        bool again = previous && previous->parent == place->parent;
        if (again && g->symbols.at[sites->type].counts.rules > 1)
            return false;
        for (const expansion *e = place->expansions; e < place->expansions + place->count; e++) {
            if (has_chosen_site(sites, g, e->child))
                return false;
            plan_count(p, plan_existing(p, e->child), -e->uses);
            if (!again)
                plan_rewrite(c, sites, place->parent, g->rules.at[place->parent].head,
                             body_of(&g->rules.at[e->child]), e->uses);
        }
        previous = place;
    }
    return true;
}

/* Marks the rules that the chosen sites use. */
static void mark_nested_rules(planner *p, const grammar *g, const site_list *sites)
{
    planner_unmark_rules(p, g);
    for_each (place, sites)
        for (uint32_t i = 0; i < place->count && place->chosen; i++)
            p->marks.at[place->expansions[i].child] = p->mark;
}

static void plan_split(searcher *c, const site_list *sites, bool nests)
{
    const grammar *g = c->trial->grammar;
    planner *p = c->planner;
    symbol_id twin = plan_new_type(p->plan);
    phrase label = {&twin, 1};
    planned_id unit = plan_rule(p->plan, sites->type, &twin, 1);
    rule_id rewritten = ID_NONE;
    mark_nested_rules(p, g, sites);
    for_each (place, sites) {
        for (const expansion *e = place->expansions; e < place->expansions + place->count; e++) {
            bool moves = place->chosen || (nests && p->marks.at[e->child] == p->mark);
            if (moves || has_chosen_site(sites, g, e->child))
                plan_rewrite(c, sites, e->child, moves ? twin : sites->type, label, e->uses);
            if (moves && !place->chosen)
                plan_count(p->plan, unit, e->uses);
        }
        if (!place->chosen || place->parent == rewritten)
            continue;
        const rule *parent = &g->rules.at[rewritten = place->parent];
        if (parent->head != sites->type)
            plan_rewrite(c, sites, rewritten, parent->head, label, parent->frequency);
    }
}

double sites_forecast(searcher *c, const site_list *sites, reshape_kind kind)
{
    plan_begin(c->planner->plan, c->trial->grammar);
    if (kind != RESHAPE_INLINE)
        plan_split(c, sites, kind == RESHAPE_NEST);
    else if (!plan_inline(c, sites))
        return -INFINITY;
    return plan_gain(c->planner->plan);
}

typedef struct {
    const site_list *sites;
    symbol_id label; /* of the nodes at chosen sites */
} relabelling;

static symbol_id label_by_site(const void *context, inner_node node)
{
    const relabelling *how = context;
    return is_chosen(how->sites, node.parent, node.place) ? how->label : node.type;
}

/* Replaces each rule of `type` whose body `twin` has too by the unit rule type -> twin over it. */
static void nest(searcher *c, symbol_id type, symbol_id twin)
{
    grammar *g = c->trial->grammar;
    planner *p = c->planner;
    grammar_rules_of(g, twin, p->memory, &p->found);
    for_each (id, &p->found) {
        rule inner = g->rules.at[*id];
        rule_id copy = grammar_find_rule(g, type, inner.body, inner.length);
        if (copy == ID_NONE)
            continue;
        p->subtrees.count = 0;
        vec_push(p->memory, &p->subtrees, grammar_rule(g, type, &twin, 1));
        vec_push(p->memory, &p->subtrees, *id);
        for (uint32_t i = 0; i < inner.arity; i++)
            vec_push(p->memory, &p->subtrees, HOLE);
        edit_replace(g, copy, derivation_of(&p->subtrees));
    }
    searcher_refresh(c);
}

void sites_reshape(searcher *c, const site_list *sites, reshape_kind kind)
{
    relabelling how = {sites,
                       kind == RESHAPE_INLINE ? SPLICED : grammar_new_type(c->trial->grammar)};
    c->work += RESHAPE_WORK * model_reshape(c->trial, sites->type, label_by_site, &how);
    if (kind == RESHAPE_NEST)
        nest(c, sites->type, how.label);
}
