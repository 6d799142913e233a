#include "formats/outline.h"

/* For each symbol, the rules that mention it, once for each place. */
static id_list *index_mentions(region *memory, const grammar *g)
{
    id_list *users = NEW(memory, id_list, g->symbols.count);
    for (rule_id id = 0; id < g->rules.count; id++) {
        const rule *r = &g->rules.at[id];
        for (uint32_t i = 0; i < r->length; i++)
            if (!is_word(g, r->body[i]))
                vec_push(memory, &users[r->body[i]], id);
    }
    return users;
}

id_list *productive_rules(region *memory, const grammar *g, int64_t min_frequency)
{
    region *scratch = region_child(memory);
    const id_list *users = index_mentions(scratch, g);
    uint32_t *settled = NEW(scratch, uint32_t, g->rules.count);
    id_list ready = {0}, *kept = NEW(memory, id_list, g->symbols.count);
    for (rule_id id = 0; id < g->rules.count; id++)
        if (!g->rules.at[id].arity)
            vec_push(scratch, &ready, id);
    while (ready.count) {
        rule_id id = ready.at[--ready.count];
        const rule *r = &g->rules.at[id];
        if (!rule_is_live(r) || r->frequency < min_frequency)
            continue;
        vec_push(memory, &kept[r->head], id);
        if (kept[r->head].count == 1)
            for_each (user, &users[r->head])
                if (++settled[*user] == g->rules.at[*user].arity)
                    vec_push(scratch, &ready, *user);
    }
    region_close(scratch);
    return kept;
}

static void add_reachable(region *memory, outline *o, const id_list *kept)
{
    const grammar *g = o->grammar;
    bool *seen = NEW(memory, bool, g->symbols.count);
    seen[o->types.at[0].symbol] = true;
    for (size_t next = 0; next < o->types.count; next++)
        for_each (id, &kept[o->types.at[next].symbol])
            for (uint32_t i = 0; i < g->rules.at[*id].length; i++) {
                symbol_id part = g->rules.at[*id].body[i];
                if (!is_word(g, part) && !seen[part])
                    vec_push(memory, &o->types, (outline_type){part, kept[part]});
                seen[part] = true;
            }
}

static void add_all(region *memory, outline *o, const id_list *kept)
{
    for (symbol_id id = 0; id < o->grammar->symbols.count; id++)
        if (kept[id].count && id != o->types.at[0].symbol)
            vec_push(memory, &o->types, (outline_type){id, kept[id]});
}

static int compare_labels(const void *a, const void *b, void *context)
{
    return strverscmp(outline_text(context, ((const outline_type *)a)->symbol),
                      outline_text(context, ((const outline_type *)b)->symbol));
}

static int compare_bodies(const void *a, const void *b, void *context)
{
    const outline *o = context;
    const rule *first = outline_rule(o, *(const rule_id *)a);
    const rule *second = outline_rule(o, *(const rule_id *)b);
    for (uint32_t i = 0; i < MIN(first->length, second->length); i++) {
        symbol_id x = first->body[i], y = second->body[i];
        if (is_word(o->grammar, x) != is_word(o->grammar, y))
            return is_word(o->grammar, x) ? 1 : -1;
        if (x != y) {
            int order = strcmp(outline_text(o, x), outline_text(o, y));
            return order ? order : ORDER(x, y);
        }
    }
    return ORDER(first->length, second->length);
}

static int compare_weights(const void *a, const void *b, void *context)
{
    int order = ORDER(rule_weight(outline_rule(context, *(const rule_id *)b)),
                      rule_weight(outline_rule(context, *(const rule_id *)a)));
    return order ? order : compare_bodies(a, b, context);
}

outline outline_of(region *memory, const grammar *g, outline_choice choice)
{
    outline o = {.grammar = g};
    const id_list *kept = productive_rules(memory, g, choice.min_frequency);
    if (!kept[choice.start].count)
        return o;
    vec_push(memory, &o.types, (outline_type){choice.start, kept[choice.start]});
    (choice.reachable_only ? add_reachable : add_all)(memory, &o, kept);
    qsort_r(o.types.at + 1, o.types.count - 1, sizeof *o.types.at, compare_labels, &o);
    for_each (type, &o.types) {
        region_poll(memory);
        qsort_r(type->rules.at, type->rules.count, sizeof(rule_id),
                choice.by_weight ? compare_weights : compare_bodies, &o);
    }
    return o;
}

double outline_type_weight(const outline *o, const outline_type *type)
{
    long double sum = 0;
    for_each (id, &type->rules)
        sum += rule_weight(outline_rule(o, *id));
    return (double)sum;
}
