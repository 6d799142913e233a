#include "grammar/expectation.h"

#include "base/table.h"
#include "grammar/pattern.h"

enum { MOST_ITEMS = 8 << 20, MOST_STEPS = 64 << 20 }; /* about a second */

typedef struct {
    const token_pattern *pattern; /* NULL for a closed type */
    id_list rules;                /* less the members that the pattern takes */
} type_facts;

struct recogniser {
    const grammar *grammar;
    type_facts *types;
    uint32_t *first_dot; /* by rule: numbers the places in all bodies */
};

typedef struct {
    rule_id rule;
    uint32_t dot, origin;
    uint32_t next_waiting; /* for the same symbol at the same position, plus one */
} item;

typedef struct {
    region *memory;
    const recogniser *known;
    VEC(item) items;
    table *waiting;     /* (position, symbol) -> its last item, plus one */
    table *seen;        /* the items of this position */
    id_list wanted;     /* the symbols that they wait for */
    size_t steps, done; /* items before `done` have been followed up */
    bool could_end;
} reading;

recogniser *recogniser_new(region *memory, const grammar *g)
{
    recogniser *made = NEW(memory, recogniser, 1);
    *made = (recogniser){g, NEW(memory, type_facts, g->symbols.count),
                         NEW(memory, uint32_t, g->rules.count + 1)};
    for_each (s, &g->symbols)
        if (s->traits.open && s->traits.pattern)
            made->types[s - g->symbols.at].pattern = token_pattern_new(memory, s->traits.pattern);
    for (rule_id id = 0; id < g->rules.count; id++) {
        const rule *r = &g->rules.at[id];
        type_facts *head = &made->types[r->head];
        made->first_dot[id + 1] = made->first_dot[id] + r->length + 1;
        if (rule_is_live(r) &&
            !(head->pattern && rule_is_lexical(r) &&
              token_pattern_matches(head->pattern, g->symbols.at[r->body[0]].text)))
            vec_push(memory, &head->rules, id);
    }
    return made;
}

static void add_item(reading *at, rule_id id, uint32_t dot, uint32_t origin)
{
    at->steps++;
    if (!(*table_at(at->seen, pair_key(at->known->first_dot[id] + dot, origin)))++)
        vec_push(at->memory, &at->items, (item){id, dot, origin, 0});
}

/* The symbol stands from `origin` up to the present position. */
static void advance(reading *at, symbol_id id, uint32_t origin)
{
    at->could_end |= id == START_SYMBOL && !origin;
    for (uint32_t link = (uint32_t)table_get(at->waiting, pair_key(origin, id), 0); link;) {
        /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a link is to an item */
        item before = at->items.at[link - 1];
        add_item(at, before.rule, before.dot + 1, before.origin);
        link = before.next_waiting;
    }
}

static void predict(reading *at, symbol_id id, uint32_t position)
{
    vec_push(at->memory, &at->wanted, id);
    for_each (each, &at->known->types[id].rules)
        add_item(at, *each, 0, position);
}

static void follow_items(reading *at, uint32_t position)
{
    for (; at->done < at->items.count && at->steps < MOST_STEPS; at->done++) {
        item next = at->items.at[at->done];
        const rule *r = &at->known->grammar->rules.at[next.rule];
        if (next.dot == r->length) {
            advance(at, r->head, next.origin);
            continue;
        }
        int64_t *last = table_at(at->waiting, pair_key(position, r->body[next.dot]));
        uint32_t earlier = at->items.at[at->done].next_waiting = (uint32_t)*last;
        *last = (int64_t)at->done + 1;
        if (!earlier)
            predict(at, r->body[next.dot], position);
    }
}

static bool takes(const recogniser *r, symbol_id id, const char *token)
{
    if (is_word(r->grammar, id))
        return strcmp(r->grammar->symbols.at[id].text, token) == 0;
    return r->types[id].pattern && token_pattern_matches(r->types[id].pattern, token);
}

/* False, with nothing changed that the answer needs, if no symbol takes it. */
static bool scan(reading *at, const char *token, uint32_t position)
{
    bool taken = false;
    table_clear(at->seen);
    for_each (id, &at->wanted)
        if (takes(at->known, *id, token)) {
            at->could_end &= taken;
            taken = true;
            advance(at, *id, position);
        }
    at->wanted.count = taken ? 0 : at->wanted.count;
    return taken;
}

bool find_expectation(const recogniser *r, const char *const *tokens, uint32_t length,
                      region *memory, expectation *found)
{
    region *scratch = region_child(memory);
    reading at = {scratch, r, .waiting = table_new(scratch), .seen = table_new(scratch)};
    uint32_t position = 0;
    predict(&at, START_SYMBOL, 0);
    for (follow_items(&at, 0); position < length && at.items.count < MOST_ITEMS &&
                               scan(&at, tokens[position], position);) {
        region_poll(scratch);
        follow_items(&at, ++position);
    }
    *found = (expectation){position, .could_end = at.could_end};
    for_each (id, &at.wanted)
        if (is_word(r->grammar, *id) || r->types[*id].pattern)
            vec_push(memory, &found->symbols, *id);
    bool is_sure = at.steps < MOST_STEPS && at.items.count < MOST_ITEMS;
    region_close(scratch);
    return is_sure && (position < length || !found->could_end);
}
