#include "grammar/parser/contexts.h"

/* The sets come in this order: the empty one, one for each kind alone, then SIDES for each type,
 * then unions. */
typedef enum { FIRST, LAST, BEFORE, AFTER, SIDES } side;

typedef struct {
    node_id to;
    uint32_t next;
} flow;

typedef struct {
    parser *p;
    region *scratch;
    set_id first_of_types, first_union;
} set_builder;

static set_id set_of_kind(uint32_t kind)
{
    return 1 + kind;
}

/* A word has only a FIRST and a LAST. */
static set_id set_of(const set_builder *b, node_id node, side which)
{
    if (node >= b->p->type_count)
        return set_of_kind(b->p->symbols.at[node].kind);
    return b->first_of_types + which * b->p->type_count + node;
}

/* Returns whether `to` grew. */
static bool set_add(parser *p, set_id to, set_id from)
{
    uint64_t *into = p->sets.at + (size_t)to * p->set_width, grown = 0;
    const uint64_t *added = p->sets.at + (size_t)from * p->set_width;
    for (uint32_t i = 0; i < p->set_width; i++) {
        grown |= added[i] & ~into[i];
        into[i] |= added[i];
    }
    return grown;
}

/* Most unions have one part, and then share its set. */
static void set_join(const set_builder *b, set_id *joined, set_id part)
{
    parser *p = b->p;
    if (*joined == EMPTY_SET || *joined == part) {
        *joined = part;
        return;
    }
    if (*joined < b->first_union) {
        set_id copy = (set_id)(p->sets.count / p->set_width);
        vec_resize(p->memory, &p->sets, p->sets.count + p->set_width);
        set_add(p, copy, *joined);
        *joined = copy;
    }
    set_add(p, *joined, part);
}

static void number_kinds(set_builder *b)
{
    parser *p = b->p;
    uint32_t count = 0;
    for_each (s, &p->symbols)
        if (s->word_weight > 0)
            s->kind = 1 + count++ % (MOST_KINDS - 1);
    count = MIN(count + 1, MOST_KINDS);
    p->set_width = (count + 63) / 64;
    b->first_of_types = set_of_kind(count);
    b->first_union = b->first_of_types + SIDES * p->type_count;
    vec_resize(p->memory, &p->sets, (size_t)b->first_union * p->set_width);
    for (uint32_t kind = 0; kind < count; kind++)
        p->sets.at[set_of_kind(kind) * p->set_width + kind / 64] = (uint64_t)1 << kind % 64;
}

/* FIRST and LAST flow from a body's end up to its head; BEFORE and AFTER flow down. */
static void spread(const set_builder *b, side which)
{
    parser *p = b->p;
    bool upward = which == FIRST || which == LAST, leftmost = which == FIRST || which == BEFORE;
    flow *flows = NEW(b->scratch, flow, p->phrases.count + 1);
    uint32_t *first_flow = NEW(b->scratch, uint32_t, p->type_count), flow_count = 0;
    for_each (r, &p->phrases) {
        node_id end = p->bodies.at[r->first + (leftmost ? 0 : r->length - 1)];
        if (end < p->type_count) {
            uint32_t *chain = &first_flow[upward ? end : r->head];
            flows[++flow_count] = (flow){upward ? r->head : end, *chain};
            *chain = flow_count;
        } else if (upward) {
            set_add(p, set_of(b, r->head, which), set_of(b, end, which));
        }
    }
    /* A ring of the types whose sets are yet to be passed on. */
    node_id *ring = NEW(b->scratch, node_id, p->type_count);
    bool *passed = NEW(b->scratch, bool, p->type_count);
    for (node_id type = 0; type < p->type_count; type++)
        ring[type] = type;
    for (size_t taken = 0, added = p->type_count; taken < added; taken++) {
        node_id from = ring[taken % p->type_count];
        passed[from] = true;
        for (uint32_t i = first_flow[from]; i; i = flows[i].next) {
            node_id to = flows[i].to;
            if (set_add(p, set_of(b, to, which), set_of(b, from, which)) && passed[to]) {
                passed[to] = false;
                ring[added++ % p->type_count] = to;
            }
        }
    }
}

static void find_ends(const set_builder *b)
{
    for (side which = FIRST; which <= LAST; which++) {
        for (node_id type = 0; type < b->p->type_count; type++)
            if (b->p->symbols.at[type].word_weight > 0)
                set_add(b->p, set_of(b, type, which), set_of_kind(b->p->symbols.at[type].kind));
        spread(b, which);
    }
}

static void find_neighbours(const set_builder *b)
{
    parser *p = b->p;
    for_each (r, &p->phrases) {
        for (const node_id *at = p->bodies.at + r->first, *last = at + r->length - 1; at < last;
             at++) {
            if (at[0] < p->type_count)
                set_add(p, set_of(b, at[0], AFTER), set_of(b, at[1], FIRST));
            if (at[1] < p->type_count)
                set_add(p, set_of(b, at[1], BEFORE), set_of(b, at[0], LAST));
        }
    }
    for (side which = BEFORE; which <= AFTER; which++) {
        set_add(p, set_of(b, START_SYMBOL, which), set_of_kind(EDGE_KIND));
        spread(b, which);
    }
}

static void label_nodes(const set_builder *b)
{
    parser *p = b->p;
    for (node_id type = 0; type < p->type_count; type++) {
        p->symbols.at[type].before = set_of(b, type, BEFORE);
        p->symbols.at[type].after = set_of(b, type, AFTER);
    }
    for_each (r, &p->phrases) {
        const node_id *body = p->bodies.at + r->first, *prefix = p->prefixes.at + r->first;
        if (r->length > 1)
            set_join(b, &p->symbols.at[body[0]].opens_after, set_of(b, r->head, BEFORE));
        for (uint32_t i = 1; i < r->length; i++)
            set_join(b, &p->nodes.at[prefix[i - 1]].ahead, set_of(b, body[i], FIRST));
    }
}

void contexts_build(parser *p)
{
    set_builder b = {.p = p, .scratch = region_child(p->memory)};
    number_kinds(&b);
    find_ends(&b);
    find_neighbours(&b);
    label_nodes(&b);
    region_close(b.scratch);
}
