/* Bottom-up Viterbi parsing from left to right. The spans that end at a gap are finished from the
 * shortest to the longest, and only those that something was offered to are visited. */
#include "grammar/parser/chart.h"

#include "grammar/edit.h"

enum {
    STEPS_PER_ITEM = 8, /* an item stays in memory, so it counts for more work than a look-up */
    STEPS_PER_POLL = 1 << 20,
    MOST_TOKEN_KINDS = 32 /* a token with more costs too much to test, and filters out little */
};

typedef struct {
    uint32_t start, end;
    item_id first_item;
    neighbour behind, ahead;
} span;

chart *chart_new(region *memory, const parser *p)
{
    chart *c = NEW(memory, chart, 1);
    c->memory = memory;
    c->parser = p;
    c->newest = NEW(memory, item_id, p->nodes.count);
    c->sentence_with = NEW(memory, uint64_t, p->symbols.count);
    return c;
}

static void find_barred_spans(chart *c, const symbol_id *input, uint32_t length)
{
    c->barred.count = 0;
    for_each (excluded, &c->parser->exclusions)
        for (uint32_t start = 0; start + excluded->length <= length; start++)
            if (input[start] == excluded->words[0] &&
                memcmp(input + start, excluded->words, excluded->length * sizeof *input) == 0)
                vec_push(c->memory, &c->barred,
                         (barred_span){c->parser->entries.at[excluded->type].node, start,
                                       start + excluded->length});
}

void chart_read(chart *c, const symbol_id *input, uint32_t length, rule_id banned)
{
    const parser *p = c->parser;
    c->banned = banned;
    find_barred_spans(c, input, length);
    c->work = 0;
    c->exact = true;
    c->rules.count = c->guesses.count = c->pieces.count = 0;
    vec_resize(c->memory, &c->tokens, length);
    for (uint32_t i = 0; i < length; i++) {
        c->tokens.at[i] = (chart_token){.symbol = input[i], .node = ID_NONE};
        if (input[i] >= p->entries.count)
            continue;
        const symbol_entry *entry = &p->entries.at[input[i]];
        c->tokens.at[i] =
            (chart_token){input[i], entry->node, p->readings.at + entry->first_reading,
                          entry->reading_count, NULL};
    }
}

void chart_look_around(chart *c)
{
    static const uint32_t edge = EDGE_KIND;
    const parser *p = c->parser;
    size_t most_kinds = 0;
    for_each (token, &c->tokens)
        most_kinds += token->reading_count + 1;
    vec_reserve(c->memory, &c->kinds, most_kinds);
    vec_resize(c->memory, &c->gaps, c->tokens.count + 1);
    c->gaps.at[0].behind = vec_last(&c->gaps).ahead = (neighbour){&edge, 1};
    uint32_t *kind = c->kinds.at;
    for (size_t i = 0; i < c->tokens.count; i++) {
        const chart_token *token = &c->tokens.at[i];
        const uint32_t *first = kind;
        for (uint32_t k = 0; k < token->reading_count; k++)
            *kind++ = p->symbols.at[token->readings[k].head].kind;
        if (token->node != ID_NONE && token->node >= p->type_count)
            *kind++ = p->symbols.at[token->node].kind;
        c->gaps.at[i].ahead = c->gaps.at[i + 1].behind =
            (neighbour){first, kind - first <= MOST_TOKEN_KINDS ? kind - first : 0};
    }
}

bool chart_open_gap(chart *c, uint32_t position)
{
    chart_gap *gap = &c->gaps.at[position];
    bool was_shut = gap->behind.count || gap->ahead.count;
    gap->behind.count = gap->ahead.count = 0;
    return was_shut;
}

void chart_open_edges(chart *c)
{
    chart_open_gap(c, 0);
    chart_open_gap(c, (uint32_t)c->tokens.count);
}

void chart_clear(chart *c)
{
    c->items.count = c->waiting.count = c->starts.count = c->agenda.count = 0;
    c->gaps.at[0].items_end = c->gaps.at[0].waiting_end = 0;
}

/* The span's item for a node. A new one has no cost yet. */
static item *item_at(chart *c, const span *here, node_id node)
{
    item_id id = c->newest[node];
    if (id >= here->first_item && id < c->items.count && c->items.at[id].node == node)
        return &c->items.at[id];
    c->work += STEPS_PER_ITEM;
    c->newest[node] = (item_id)c->items.count;
    vec_push(c->memory, &c->items,
             (item){NO_COST, node, here->start, ID_NONE, ID_NONE, ID_NONE, 0});
    return &vec_last(&c->items);
}

static bool is_barred(const chart *c, const span *here, node_id type)
{
    for_each (barred, &c->barred)
        if (barred->type == type && barred->start == here->start && barred->end == here->end)
            return true;
    return false;
}

static void apply_rule(chart *c, const span *here, const reduction *by, item_id body, cost inside)
{
    if (by->rule == c->banned || (c->barred.count && is_barred(c, here, by->head)))
        return;
    item *head = item_at(c, here, by->head);
    inside += by->price;
    if (inside < head->inside)
        heap_push(c->memory, &c->agenda, inside, (item_id)(head - c->items.at));
    else if (inside > head->inside || !by->price ||
             pair_key(by->tie, by->rule) > pair_key(head->tie, head->rule))
        return;
    *head = (item){inside, by->head, here->start, body, ID_NONE, by->rule, by->tie};
}

/* Applies the rules whose whole body the item is, and keeps it if a longer body can go on. */
static void use_as_body(chart *c, const span *here, item_id id)
{
    const parser *p = c->parser;
    node_id node = c->items.at[id].node;
    cost inside = c->items.at[id].inside;
    const trie_node *at = &p->nodes.at[node];
    for (uint32_t i = at->first_reduction; i < at[1].first_reduction; i++) {
        const symbol_node *head = &p->symbols.at[p->reductions[i].head];
        if (set_admits(p, head->before, here->behind) && set_admits(p, head->after, here->ahead))
            apply_rule(c, here, &p->reductions[i], id, inside);
    }
    c->work += at[1].first_reduction - at->first_reduction;
    if (at->ahead != EMPTY_SET && set_admits(p, at->ahead, here->ahead) &&
        (node >= p->symbols.count || set_admits(p, p->symbols.at[node].opens_after, here->behind)))
        vec_push(c->memory, &c->waiting, waiting_item_of(c, id));
}

/* Offers a symbol to each body that waits where it starts. */
static void continue_bodies(chart *c, const span *here, item_id right)
{
    if (!here->start || c->work >= c->limit)
        return;
    const chart_gap *gap = &c->gaps.at[here->start];
    node_id next = c->items.at[right].node;
    for (uint32_t i = gap[-1].waiting_end; i < gap->waiting_end; i++) {
        if (!(c->waiting.at[i].children & child_bit(next)))
            continue;
        const item *left = &c->items.at[c->waiting.at[i].item];
        node_id longer = (node_id)table_get(c->parser->edges, pair_key(left->node, next), 0);
        if (!longer)
            continue;
        uint32_t *chain = &c->gaps.at[left->start].offers;
        if (*chain == ID_NONE)
            heap_push(c->memory, &c->starts, -(int64_t)left->start, left->start);
        vec_push(c->memory, &c->offers, (offer){longer, c->waiting.at[i].item, right, *chain});
        *chain = (uint32_t)c->offers.count - 1;
    }
    c->work += gap->waiting_end - gap[-1].waiting_end;
}

/* Cheapest first, as in Dijkstra's algorithm, which settles unit rules and their cycles. */
static void finish_symbols(chart *c, const span *here)
{
    while (c->agenda.count) {
        heap_entry cheapest = heap_pop(&c->agenda);
        if (cheapest.key != c->items.at[cheapest.id].inside)
            continue;
        use_as_body(c, here, cheapest.id);
        continue_bodies(c, here, cheapest.id);
    }
}

static span span_of(const chart *c, uint32_t start, uint32_t end)
{
    return (span){start, end, (item_id)c->items.count, c->gaps.at[start].behind,
                  c->gaps.at[end].ahead};
}

static void fill_token(chart *c, uint32_t position)
{
    const chart_token *token = &c->tokens.at[position];
    span here = span_of(c, position, position + 1);
    if (token->node != ID_NONE) {
        item_at(c, &here, token->node)->inside = 0;
        heap_push(c->memory, &c->agenda, 0, here.first_item);
    }
    for (uint32_t i = 0; i < token->reading_count; i++)
        apply_rule(c, &here, &token->readings[i], ID_NONE, 0);
    finish_symbols(c, &here);
}

/* The chain starts with the longest last symbol, which so wins a tie. */
static void fill_span(chart *c, uint32_t start, uint32_t end)
{
    span here = span_of(c, start, end);
    for (uint32_t i = c->gaps.at[start].offers; i != ID_NONE; i = c->offers.at[i].next) {
        const offer *way = &c->offers.at[i];
        cost inside = c->items.at[way->left].inside + c->items.at[way->right].inside;
        item *prefix = item_at(c, &here, way->node);
        if (inside < prefix->inside)
            *prefix = (item){inside, way->node, start, way->left, way->right, ID_NONE, 0};
    }
    for (item_id id = here.first_item, prefixes_end = c->items.count; id < prefixes_end; id++)
        use_as_body(c, &here, id);
    finish_symbols(c, &here);
}

bool chart_fill_gap(chart *c, uint32_t end)
{
    uint64_t work_before = c->work;
    c->offers.count = 0;
    c->gaps.at[end - 1].offers = ID_NONE;
    fill_token(c, end - 1);
    while (c->starts.count) {
        uint32_t start = heap_pop(&c->starts).id;
        if (c->work < c->limit)
            fill_span(c, start, end);
        c->gaps.at[start].offers = ID_NONE;
    }
    c->gaps.at[end].items_end = (item_id)c->items.count;
    c->gaps.at[end].waiting_end = (uint32_t)c->waiting.count;
    if (c->work / STEPS_PER_POLL != work_before / STEPS_PER_POLL)
        region_poll(c->memory);
    return c->work < c->limit;
}

item_id chart_find_whole(const chart *c, node_id type)
{
    if (!c->tokens.count)
        return ID_NONE;
    for (item_id id = c->gaps.at[c->tokens.count - 1].items_end; id < c->items.count; id++)
        if (c->items.at[id].node == type && !c->items.at[id].start)
            return id;
    return ID_NONE;
}

void chart_trace(chart *c, item_id root)
{
    const parser *p = c->parser;
    c->stack.count = 0;
    vec_push(c->memory, &c->stack, root);
    while (c->stack.count) {
        const item *at = &c->items.at[c->stack.at[--c->stack.count]];
        if (at->node < p->type_count)
            vec_push(c->memory, &c->rules, at->rule == ID_NONE ? HOLE : at->rule);
        if (at->rule == GUESSED_RULE)
            vec_push(c->memory, &c->guesses, p->symbols.at[at->node].symbol);
        if (at->right != ID_NONE)
            vec_push(c->memory, &c->stack, at->right);
        if (at->left != ID_NONE)
            vec_push(c->memory, &c->stack, at->left);
    }
}
