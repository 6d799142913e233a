/* CreateOptionalNT: X may take a Y at its end, and "W Y" becomes "W" wherever W ends with X.
 *
 * As the paper states it, the operator can lose sentences. Here every rule of X gets its longer
 * twin, and W counts as ending with X only if all its rules do. So the language only grows.
 *
 * Where a type's only rule was "W -> V Y", the result "W -> V" would break the paper's second
 * assumption. W is then just another name for V, an alias, and V takes its place. */
#include "grammar/edit.h"
#include "learn/egrids/operators.h"

/* Endings are followed this far. Deeper chains are rare, and a written grammar may have cycles. */
enum { LONGEST_ENDING_CHAIN = 16 };

/* The one type with which all the rules of `type` end, those that end with itself aside. */
static symbol_id ending_of(const grammar *g, symbol_id type)
{
    symbol_id ending = ID_NONE;
    for_rules_of (id, g, type) {
        const rule *r = &g->rules.at[id];
        symbol_id last = r->body[r->length - 1];
        if (last == type)
            continue;
        if (is_word(g, last) || last == START_SYMBOL || (ending != ID_NONE && last != ending))
            return ID_NONE;
        ending = last;
    }
    return ending;
}

/* The operator expands rules that CreateNT made, and those are bigrams. */
static bool has_only_bigrams(const grammar *g, symbol_id type)
{
    for_rules_of (id, g, type)
        if (g->rules.at[id].length != 2)
            return false;
    return true;
}

typedef struct {
    const grammar *grammar;
    symbol_id x, y;
    table *verdicts; /* by type: 1 if it ends with x, -1 if not */
    table *aliases;  /* from W to V */
} option;

static option option_of(region *memory, const grammar *g, symbol_id x, symbol_id y)
{
    return (option){g, x, y, table_new(memory), table_new(memory)};
}

static bool ends_with_x(const option *o, symbol_id type)
{
    int64_t *verdict = table_at(o->verdicts, type);
    if (!*verdict) {
        for (int depth = 1; depth < LONGEST_ENDING_CHAIN; depth++)
            if (type != o->x && type != ID_NONE && type != START_SYMBOL)
                type = ending_of(o->grammar, type);
        *verdict = type == o->x ? 1 : -1;
    }
    return *verdict > 0;
}

/* Spells the rule's body less the optional Ys. A Y that goes may itself end with X, and take the
 * next one along. If `sites` is given, records each place that loses the Y after it. */
static void shorten(const option *o, rule_id id, region *memory, id_list *body, table *sites)
{
    const rule *r = &o->grammar->rules.at[id];
    body->count = 0;
    for (uint32_t i = 0; i < r->length; i++) {
        if (!i || r->body[i] != o->y || !ends_with_x(o, r->body[i - 1]))
            vec_push(memory, body, r->body[i]);
        else if (sites)
            *table_at(sites, pair_key(id, i - 1)) = 1;
    }
}

/* Lists the rules that lose a Y, and notes the aliases. */
static void find_hosts(grammar *g, const option *o, region *memory, id_list *hosts, id_list *body)
{
    grammar_rules_mentioning(g, o->y, memory, hosts);
    size_t kept = 0;
    for_each (id, hosts) {
        const rule *r = &g->rules.at[*id];
        shorten(o, *id, memory, body, NULL);
        if (body->count == r->length)
            continue;
        hosts->at[kept++] = *id;
        if (body->count == 1 && r->head != START_SYMBOL && g->symbols.at[r->head].counts.rules == 1)
            *table_at(o->aliases, r->head) = body->at[0];
    }
    hosts->count = kept;
}

/* Aliases form no cycle, since every type derives some sentence. */
static symbol_id proper_name(const option *o, symbol_id type)
{
    for (int64_t other; (other = table_get(o->aliases, type, -1)) >= 0;)
        type = (symbol_id)other;
    return type;
}

static void spell_result(forecaster *f, const option *o, rule_id id)
{
    shorten(o, id, f->memory, &f->body, NULL);
    for_each (type, &f->body)
        *type = proper_name(o, *type);
}

static void forecast_departures(forecaster *f, const option *o)
{
    for_each (id, &f->hosts)
        forecast_leave(f, *id);
    size_t cursor = 0;
    for (const table_entry *alias; (alias = table_next(o->aliases, &cursor));) {
        grammar_rules_mentioning(f->grammar, (symbol_id)alias->key, f->memory, &f->hosts);
        for_each (id, &f->hosts)
            if (!f->leaving.at[*id])
                forecast_leave(f, *id);
    }
}

/* False if a rule would become W -> W: no count says how often it would be left unused. */
static bool forecast_arrivals(forecaster *f, const option *o)
{
    const grammar *g = f->grammar;
    for_each (id, &f->left) {
        symbol_id head = g->rules.at[*id].head;
        if (proper_name(o, head) != head)
            continue;
        spell_result(f, o, *id);
        if (f->body.count == 1 && f->body.at[0] == head)
            return false;
        forecast_arrive(f, head, &f->body);
    }
    for_rules_of (id, g, o->x) {
        spell_result(f, o, id);
        vec_push(f->memory, &f->body, o->y);
        forecast_arrive(f, o->x, &f->body);
    }
    return true;
}

/* e-GRIDS equation 7. Y is used as often as before, now under the twins. */
bool optional_nt_forecast(forecaster *f, symbol_id x, symbol_id y, census *after)
{
    if (!has_only_bigrams(f->grammar, x))
        return false;
    region *scratch = region_child(f->memory);
    option o = option_of(scratch, f->grammar, x, y);
    find_hosts(f->grammar, &o, f->memory, &f->hosts, &f->body);
    forecast_begin(f);
    forecast_departures(f, &o);
    bool possible = f->left.count && forecast_arrivals(f, &o);
    *after = forecast_result(f);
    region_close(scratch);
    return possible;
}

/* What the list needs to know of a type. */
typedef struct {
    symbol_id ending;
    int64_t twin_slots; /* 0 unless it has only bigrams */
} outline;

static outline *outlines_of(region *memory, const grammar *g)
{
    outline *outlines = NEW(memory, outline, g->symbols.count);
    for (symbol_id type = START_SYMBOL + 1; type < g->symbols.count; type++) {
        outlines[type].ending = ending_of(g, type);
        if (has_only_bigrams(g, type))
            outlines[type].twin_slots = g->symbols.at[type].counts.rules * rule_slots(type, 3, 3);
    }
    return outlines;
}

/* The estimates leave out duplicates. */
void optional_nt_list(const forecaster *f, region *memory, move_list *moves)
{
    const grammar *g = f->grammar;
    const outline *outlines = outlines_of(f->memory, g);
    const table *bigrams = bigram_frequencies(f->memory, g);
    table *sites = table_new(f->memory);
    size_t cursor = 0;
    for (const table_entry *bigram; (bigram = table_next(bigrams, &cursor));) {
        symbol_id x = key_first(bigram->key);
        for (int depth = 0; depth < LONGEST_ENDING_CHAIN && x != ID_NONE; depth++) {
            if (outlines[x].twin_slots)
                *table_at(sites, pair_key(x, key_second(bigram->key))) += bigram->value;
            x = outlines[x].ending;
        }
    }
    cursor = 0;
    for (const table_entry *site; (site = table_next(sites, &cursor));) {
        symbol_id x = key_first(site->key);
        double change = uniform_bits(outlines[x].twin_slots - site->value, f->before.types + 1) +
                        uniform_bits(g->symbols.at[x].counts.uses, 2);
        vec_push(memory, moves, (move){CREATE_OPTIONAL_NT, x, key_second(site->key), change});
    }
}

/* What becomes of each rule. A removed Y keeps its place in a preorder, so a derivation needs only
 * new labels; but which label a node of X gets depends on what is above it, as in no edit. */
typedef struct {
    region *memory;
    symbol_id x;
    table *shortened, *twins, *sites;
    id_list kept; /* the rules that result, which must be live whether used or not */
    node_list nodes;
    VEC(bool) carries; /* by node: whether a Y is to go at its end */
    id_list tree;
} relabelling;

static void plan_rules(relabelling *plan, grammar *g, const option *o, id_list *hosts)
{
    region *memory = plan->memory;
    id_list body = {0}, own = {0};
    find_hosts(g, o, memory, hosts, &body);
    for_each (id, hosts) {
        shorten(o, *id, memory, &body, plan->sites);
        rule_id shorter = grammar_rule(g, g->rules.at[*id].head, body.at, (uint32_t)body.count);
        *table_at(plan->shortened, *id) = shorter;
        vec_push(memory, &plan->kept, shorter);
    }
    grammar_rules_of(g, plan->x, memory, &own);
    for_each (id, &own) {
        shorten(o, *id, memory, &body, NULL);
        vec_push(memory, &body, o->y);
        rule_id twin = grammar_rule(g, plan->x, body.at, (uint32_t)body.count);
        *table_at(plan->twins, *id) = twin;
        vec_push(memory, &plan->kept, twin);
        vec_push(memory, &plan->kept, (rule_id)table_get(plan->shortened, *id, *id));
    }
}

static bool carries_y(const relabelling *plan, const grammar *g, tree_node node)
{
    if (node.parent == ID_NONE)
        return false;
    rule_id above = plan->nodes.at[node.parent].rule;
    if (node.place + 1 < g->rules.at[above].length)
        return table_get(plan->sites, pair_key(above, node.place), 0);
    return plan->carries.at[node.parent] && g->rules.at[above].head != plan->x;
}

static void relabel(relabelling *plan, model *m, sentence_id id)
{
    const grammar *g = m->grammar;
    derivation_nodes(g, m->sentences.at[id].tree, plan->memory, &plan->nodes);
    plan->carries.count = plan->tree.count = 0;
    for_each (node, &plan->nodes) {
        vec_push(plan->memory, &plan->carries, carries_y(plan, g, *node));
        bool twinned = vec_last(&plan->carries) && g->rules.at[node->rule].head == plan->x;
        const table *labels = twinned ? plan->twins : plan->shortened;
        vec_push(plan->memory, &plan->tree, (rule_id)table_get(labels, node->rule, node->rule));
    }
    model_derive(m, id, derivation_of(&plan->tree));
}

static bool uses_any(derivation tree, const bool *marked)
{
    for (uint32_t i = 0; i < tree.length; i++)
        if (marked[tree.rules[i]])
            return true;
    return false;
}

void optional_nt_apply(model *m, symbol_id x, symbol_id y)
{
    grammar *g = m->grammar;
    model_refresh(m);
    region *scratch = region_child(m->memory);
    relabelling plan = {.memory = scratch,
                        .x = x,
                        .shortened = table_new(scratch),
                        .twins = table_new(scratch),
                        .sites = table_new(scratch)};
    id_list hosts = {0};
    option o = option_of(scratch, g, x, y);
    plan_rules(&plan, g, &o, &hosts);
    bool *is_host = NEW(scratch, bool, g->rules.count);
    for_each (id, &hosts) {
        is_host[*id] = true;
        grammar_count(g, *id, 0, -g->rules.at[*id].prior);
    }
    for (sentence_id id = 0; id < m->sentences.count; id++)
        if (uses_any(m->sentences.at[id].tree, is_host))
            relabel(&plan, m, id);
    for_each (id, &plan.kept)
        if (!rule_is_live(&g->rules.at[*id]))
            grammar_count(g, *id, 0, UNUSED_RULE_PRIOR);
    size_t cursor = 0;
    for (const table_entry *alias; (alias = table_next(o.aliases, &cursor));)
        edit_merge(g, proper_name(&o, (symbol_id)alias->key), (symbol_id)alias->key);
    region_close(scratch);
}
