/* The left-corner transform, applied only within each group of types that can begin with each
 * other.
 *
 * A phrase of type A starts with a rule of some member B that does not begin with a member, and
 * then climbs from B to A:
 *
 *     A         -> B-base A-after-B      B-base    -> those rules' bodies
 *     A-after-B -> C-less-B A-after-C    C-less-B  -> the rest of each rule C -> B ...
 *     A-after-B -> A-after-C             for a unit rule C -> B
 *
 * A rule that ends in A-after-C has a twin without it if unit rules alone lead from A to C. Types
 * on a cycle of unit rules have one language, and are made one type first. */
#include "formats/recursion.h"

#include "base/table.h"
#include "formats/cycles.h"

/* A group takes rules in proportion to its types times its links. No reader copes with more. */
enum { MOST_ADDED_RULES = 2000000 };

/* The rules of `head` that begin with `corner`, a member of its group. */
typedef struct {
    symbol_id head, corner;
    symbol_id rest; /* head-less-corner; ID_NONE for the unit rule */
} corner_link;

typedef struct {
    symbol_id twin;  /* in the new grammar; ID_NONE until it is needed */
    symbol_id base;  /* ID_NONE if it has no such rules */
    id_list units;   /* the members that are whole bodies of its rules */
    symbol_id after; /* A-after-this, for the A at hand */
    symbol_id reached_from;
    /* For a group's leader. */
    id_list members;
    VEC(corner_link) links;
} type_facts;

typedef struct {
    region *memory;
    const outline *from;
    grammar *to;
    const symbol_id *same, *group; /* leaders, by cycles of unit rules and of first places */
    type_facts *facts;
    table *rests; /* by head and corner: 1 + the link's `rest` */
    id_list body;
} transform;

static symbol_id new_type(transform *t, const char *label, bool helper)
{
    symbol_id id = grammar_new_type(t->to);
    t->to->symbols.at[id].text = label;
    t->to->symbols.at[id].traits.helper = helper;
    return id;
}

static symbol_id helper_type(transform *t, symbol_id of, const char *role, symbol_id other)
{
    return new_type(t,
                    region_format(t->memory, "%s-%s%s", outline_text(t->from, of), role,
                                  other == ID_NONE ? "" : outline_text(t->from, other)),
                    true);
}

static symbol_id twin_of(transform *t, symbol_id id)
{
    type_facts *facts = &t->facts[t->same[id]];
    const char *text = outline_text(t->from, t->same[id]);
    if (facts->twin == ID_NONE)
        facts->twin =
            is_word(t->from->grammar, id)
                ? grammar_word(t->to, text, strlen(text))
                : new_type(t, text, t->from->grammar->symbols.at[t->same[id]].traits.helper);
    return facts->twin;
}

static void add_rule(transform *t, symbol_id head, const symbol_id *body, uint32_t length)
{
    if (t->to->rules.count > t->from->grammar->rules.count + MOST_ADDED_RULES)
        region_fail(t->memory, GS_USAGE,
                    "this format forbids left recursion, and removing it would take over %d more "
                    "rules; export less, with --min-frequency or --type, or use --to lark",
                    MOST_ADDED_RULES);
    grammar_count(t->to, grammar_rule(t->to, head, body, length), 1, 0);
}

static void copy_rule(transform *t, symbol_id head, const symbol_id *body, uint32_t length)
{
    t->body.count = 0;
    for (uint32_t i = 0; i < length; i++)
        vec_push(t->memory, &t->body, twin_of(t, body[i]));
    add_rule(t, head, t->body.at, length);
}

static bool is_idle(const transform *t, const rule *r)
{
    return r->length == 1 && t->same[r->body[0]] == t->same[r->head];
}

static void add_link(transform *t, const rule *r)
{
    corner_link link = {t->same[r->head], t->same[r->body[0]], ID_NONE};
    type_facts *leader = &t->facts[t->group[r->head]];
    if (r->length == 1) {
        vec_push(t->memory, &t->facts[link.head].units, link.corner);
        vec_push(t->memory, &leader->links, link);
        return;
    }
    int64_t *rest = table_at(t->rests, pair_key(link.head, link.corner));
    if (!*rest) {
        link.rest = helper_type(t, link.head, "less-", link.corner);
        vec_push(t->memory, &leader->links, link);
        *rest = 1 + link.rest;
    }
    copy_rule(t, (symbol_id)(*rest - 1), r->body + 1, r->length - 1);
}

static bool is_link(const transform *t, const rule *r)
{
    return t->group[r->body[0]] == t->group[r->head];
}

static void add_other_rule(transform *t, const rule *r)
{
    type_facts *head = &t->facts[t->same[r->head]];
    if (head->base == ID_NONE)
        head->base = t->facts[t->group[r->head]].links.count
                         ? helper_type(t, t->same[r->head], "base", ID_NONE)
                         : twin_of(t, r->head);
    copy_rule(t, head->base, r->body, r->length);
}

static void sort_rules(transform *t)
{
    for_each (type, &t->from->types) {
        if (t->same[type->symbol] == type->symbol)
            vec_push(t->memory, &t->facts[t->group[type->symbol]].members, type->symbol);
        for_each (id, &type->rules)
            if (is_link(t, outline_rule(t->from, *id)) && !is_idle(t, outline_rule(t->from, *id)))
                add_link(t, outline_rule(t->from, *id));
    }
    for_each (type, &t->from->types)
        for_each (id, &type->rules)
            if (!is_link(t, outline_rule(t->from, *id)))
                add_other_rule(t, outline_rule(t->from, *id));
}

static void mark_reached_by_units(transform *t, symbol_id goal)
{
    id_list *waiting = &t->body;
    waiting->count = 0;
    vec_push(t->memory, waiting, goal);
    while (waiting->count) {
        type_facts *facts = &t->facts[waiting->at[--waiting->count]];
        if (facts->reached_from != goal)
            vec_append(t->memory, waiting, facts->units.at, facts->units.count);
        facts->reached_from = goal;
    }
}

/* head -> first goal-after-corner */
static void add_climb(transform *t, symbol_id head, symbol_id first, symbol_id goal,
                      symbol_id corner)
{
    add_rule(t, head, (symbol_id[]){first, t->facts[corner].after}, 2);
    if (t->facts[corner].reached_from == goal)
        add_rule(t, head, &first, 1);
}

static void rebuild_from_corners(transform *t, symbol_id goal)
{
    const type_facts *leader = &t->facts[t->group[goal]];
    region_poll(t->memory);
    mark_reached_by_units(t, goal);
    for_each (member, &leader->members) {
        t->facts[*member].after = helper_type(t, goal, "after-", *member);
        if (t->facts[*member].base != ID_NONE)
            add_climb(t, twin_of(t, goal), t->facts[*member].base, goal, *member);
    }
    for_each (link, &leader->links)
        if (link->rest == ID_NONE)
            add_rule(t, t->facts[link->corner].after, &t->facts[link->head].after, 1);
        else
            add_climb(t, t->facts[link->corner].after, link->rest, goal, link->head);
}

outline without_left_recursion(region *memory, const outline *o)
{
    transform t = {memory,
                   o,
                   grammar_new(memory),
                   cycle_leaders(memory, o, THROUGH_UNIT_RULES),
                   cycle_leaders(memory, o, THROUGH_FIRST_PLACE),
                   NEW(memory, type_facts, o->grammar->symbols.count),
                   .rests = table_new(memory)};
    for (size_t i = 0; i < o->grammar->symbols.count; i++)
        t.facts[i] = (type_facts){.twin = ID_NONE, .base = ID_NONE, .reached_from = ID_NONE};
    symbol_id start = twin_of(&t, o->types.at[0].symbol);
    sort_rules(&t);
    /* A member that is only ever a left corner has no twin, and needs no rules. */
    for_each (type, &o->types)
        if (t.facts[type->symbol].twin != ID_NONE && t.facts[t.group[type->symbol]].links.count)
            rebuild_from_corners(&t, type->symbol);
    return outline_of(memory, t.to, (outline_choice){start, .reachable_only = true});
}

symbol_id self_embedding_type(region *memory, const outline *o)
{
    enum { AFTER_OTHERS = 1, BEFORE_OTHERS = 2 };
    const symbol_id *group = cycle_leaders(memory, o, THROUGH_ANY_PLACE);
    uint8_t *recurs = NEW(memory, uint8_t, o->grammar->symbols.count);
    for_each (type, &o->types) {
        symbol_id leader = group[type->symbol];
        for_each (id, &type->rules) {
            const rule *r = outline_rule(o, *id);
            for (uint32_t i = 0; i < r->length; i++)
                if (group[r->body[i]] == leader)
                    recurs[leader] |=
                        (i ? AFTER_OTHERS : 0) | (i + 1 < r->length ? BEFORE_OTHERS : 0);
        }
        if (recurs[leader] == (AFTER_OTHERS | BEFORE_OTHERS))
            return type->symbol;
    }
    return ID_NONE;
}
