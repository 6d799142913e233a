/* Each derivation takes the nearest way to one unused rule. Off that way it takes more unused
 * rules while it is small, and then the shortest. */
#include "grammar/cover.h"

#include "grammar/model.h"

/* A fuzzer gets more from small seeds. */
enum { NODES_IN_A_SMALL_TREE = 64 };

typedef struct {
    rule_id rule;
    uint32_t place;
} way_in;

typedef struct {
    uint64_t size; /* of its smallest derivation; 0 if it has none */
    rule_id smallest;
    way_in reached;
    id_list rules; /* those that derive something */
    size_t used;   /* all before this one are */
} type_facts;

typedef struct {
    symbol_id type;
    uint32_t step; /* of the way, counted from its end; ID_NONE off it */
} pending_node;

struct rule_cover {
    region *memory;
    const grammar *grammar;
    type_facts *types;
    id_list order; /* the types that are reached, nearest first */
    size_t done;   /* of those */
    bool *used;    /* by rule */
    VEC(way_in) way;
    VEC(pending_node) pending;
    id_list tree;
};

static uint64_t size_of(const rule_cover *cover, const rule *r)
{
    uint64_t size = 1;
    for (uint32_t i = 0; i < r->length; i++) {
        uint64_t part = is_word(cover->grammar, r->body[i]) ? 1 : cover->types[r->body[i]].size;
        if (!part)
            return 0;
        size = MIN(size + part, UINT32_MAX);
    }
    return rule_is_live(r) ? size : 0;
}

static void measure_types(rule_cover *cover)
{
    const grammar *g = cover->grammar;
    for (bool changed = true; changed;) {
        changed = false;
        region_poll(cover->memory);
        for_each (r, &g->rules) {
            type_facts *head = &cover->types[r->head];
            uint64_t size = size_of(cover, r);
            if (size && (!head->size || size < head->size)) {
                *head = (type_facts){size, .smallest = (rule_id)(r - g->rules.at)};
                changed = true;
            }
        }
    }
    for_each (r, &g->rules)
        if (size_of(cover, r))
            vec_push(cover->memory, &cover->types[r->head].rules, (rule_id)(r - g->rules.at));
}

rule_cover *rule_cover_new(region *memory, const grammar *g, symbol_id type)
{
    rule_cover *cover = NEW(memory, rule_cover, 1);
    *cover = (rule_cover){memory, g, NEW(memory, type_facts, g->symbols.count),
                          .used = NEW(memory, bool, g->rules.count)};
    measure_types(cover);
    bool *seen = NEW(memory, bool, g->symbols.count);
    seen[type] = true;
    vec_push(memory, &cover->order, type);
    for (size_t next = 0; next < cover->order.count; next++)
        for_each (id, &cover->types[cover->order.at[next]].rules)
            for (uint32_t i = 0; i < g->rules.at[*id].length; i++) {
                symbol_id part = g->rules.at[*id].body[i];
                if (is_word(g, part) || seen[part])
                    continue;
                seen[part] = true;
                cover->types[part].reached = (way_in){*id, i};
                vec_push(memory, &cover->order, part);
            }
    return cover;
}

static bool is_member(const grammar *g, rule_id id)
{
    return g->symbols.at[g->rules.at[id].head].traits.open && !g->rules.at[id].arity;
}

/* ID_NONE if there is none. */
static rule_id unused_rule(rule_cover *cover, symbol_id type)
{
    type_facts *facts = &cover->types[type];
    for (; facts->used < facts->rules.count; facts->used++) {
        rule_id id = facts->rules.at[facts->used];
        if (!cover->used[id] && (!facts->used || !is_member(cover->grammar, id)))
            return id;
    }
    return ID_NONE;
}

static rule_id rule_off_the_way(rule_cover *cover, symbol_id type, random_source *random)
{
    const type_facts *facts = &cover->types[type];
    rule_id id = cover->tree.count < NODES_IN_A_SMALL_TREE ? unused_rule(cover, type) : ID_NONE;
    if (id != ID_NONE)
        return id;
    id = facts->rules.at[random_below(random, (uint32_t)facts->rules.count)];
    return is_member(cover->grammar, id) ? id : facts->smallest;
}

static void find_way(rule_cover *cover, rule_id wanted)
{
    cover->way.count = 0;
    for (way_in step = {wanted, ID_NONE};;) {
        vec_push(cover->memory, &cover->way, step);
        symbol_id head = cover->grammar->rules.at[step.rule].head;
        if (head == cover->order.at[0])
            return;
        step = cover->types[head].reached;
    }
}

derivation rule_cover_next(rule_cover *cover, random_source *random)
{
    const grammar *g = cover->grammar;
    cover->tree.count = 0;
    while (cover->done < cover->order.count &&
           unused_rule(cover, cover->order.at[cover->done]) == ID_NONE)
        cover->done++;
    if (cover->done == cover->order.count)
        return (derivation){0};
    find_way(cover, unused_rule(cover, cover->order.at[cover->done]));
    vec_push(cover->memory, &cover->pending,
             (pending_node){cover->order.at[0], (uint32_t)cover->way.count - 1});
    while (cover->pending.count) {
        pending_node node = cover->pending.at[--cover->pending.count];
        way_in step = node.step != ID_NONE
                          ? cover->way.at[node.step]
                          : (way_in){rule_off_the_way(cover, node.type, random), ID_NONE};
        cover->used[step.rule] = true;
        vec_push(cover->memory, &cover->tree, step.rule);
        const rule *r = &g->rules.at[step.rule];
        for (uint32_t i = r->length; i-- > 0;)
            if (!is_word(g, r->body[i]))
                vec_push(cover->memory, &cover->pending,
                         (pending_node){r->body[i], i == step.place ? node.step - 1 : ID_NONE});
    }
    return derivation_of(&cover->tree);
}
