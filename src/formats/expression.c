#include "formats/expression.h"

enum {
    MOST_FACTORED = 64, /* alternatives; factoring compares all pairs */
    MOST_INLINED_SYMBOLS = 16,
    MOST_REPEATED_SYMBOLS = 3 /* in an item that a list writes twice */
};

typedef const expression *term;
typedef VEC(term) term_list;

typedef struct {
    region *memory;
    definitions made;
    interner *keys;
    term_list terms; /* by key */
} builder;

static term make(builder *b, expression_kind kind, symbol_id id, const term *parts, size_t count)
{
    VEC(uintptr_t) key = {0};
    vec_push(b->memory, &key, kind);
    vec_push(b->memory, &key, id);
    for (size_t i = 0; i < count; i++)
        vec_push(b->memory, &key, (uintptr_t)parts[i]);
    uint32_t number = interner_add(b->keys, key.at, key.count * sizeof *key.at);
    vec_free(&key);
    vec_reserve(b->memory, &b->terms, number + 1);
    if (number == b->terms.count) {
        term_list own = {0};
        vec_append(b->memory, &own, parts, count);
        expression *made = NEW(b->memory, expression, 1);
        *made = (expression){kind, id, (uint32_t)count, own.at};
        vec_push(b->memory, &b->terms, made);
    }
    return b->terms.at[number];
}

static term symbol_term(builder *b, symbol_id id)
{
    return make(b, SYMBOL, id, NULL, 0);
}

static bool is_empty(term e)
{
    return e->kind == SEQUENCE && !e->count;
}

static term repeated(builder *b, expression_kind kind, term e)
{
    if (is_empty(e))
        return e;
    if (e->kind >= OPTION)
        return make(b, e->kind == kind ? kind : ANY_NUMBER, 0, e->parts, 1);
    return make(b, kind, 0, &e, 1);
}

/* Appends the term's parts if it is of this kind, and else the term. */
static void spread(builder *b, term e, expression_kind kind, term_list *list)
{
    vec_append(b->memory, list, e->kind == kind ? e->parts : &e, e->kind == kind ? e->count : 1);
}

static term_list parts_of(builder *b, term e, expression_kind kind)
{
    term_list list = {0};
    spread(b, e, kind, &list);
    return list;
}

static bool begins_with(const term *parts, size_t count, const term_list *run)
{
    return count >= run->count && memcmp(parts, run->at, run->count * sizeof(term)) == 0;
}

/* x x* and x* x are x+, and (x s)* x is x (s x)*. */
static term sequence(builder *b, const term *parts, size_t count)
{
    term_list flat = {0}, done = {0};
    for (size_t i = 0; i < count; i++)
        spread(b, parts[i], SEQUENCE, &flat);
    for (size_t i = 0; i < flat.count; i++) {
        term e = flat.at[i];
        term_list item =
            e->kind == ANY_NUMBER ? parts_of(b, e->parts[0], SEQUENCE) : (term_list){0};
        if (item.count && begins_with(flat.at + i + 1, flat.count - i - 1, &item)) {
            i += item.count;
            e = repeated(b, ONE_OR_MORE, e->parts[0]);
        } else if (item.count && done.count >= item.count &&
                   begins_with(done.at + done.count - item.count, item.count, &item)) {
            done.count -= item.count;
            e = repeated(b, ONE_OR_MORE, e->parts[0]);
        } else if (item.count && i + 1 < flat.count && flat.at[i + 1] == item.at[0]) {
            vec_push(b->memory, &item, item.at[0]);
            flat.at[i + 1] =
                repeated(b, ANY_NUMBER, make(b, SEQUENCE, 0, item.at + 1, item.count - 1));
            flat.at[i--] = item.at[0];
            continue;
        }
        vec_push(b->memory, &done, e);
    }
    return done.count == 1 ? done.at[0] : make(b, SEQUENCE, 0, done.at, done.count);
}

static term choice(builder *b, const term *parts, size_t count);

/* One term for two that differ in one stretch; NULL unless that is shorter to read. */
static term factored(builder *b, term left, term right)
{
    term_list x = parts_of(b, left, SEQUENCE), y = parts_of(b, right, SEQUENCE);
    size_t shorter = MIN(x.count, y.count), before = 0, after = 0;
    while (before < shorter && x.at[before] == y.at[before])
        before++;
    while (before + after < shorter && x.at[x.count - 1 - after] == y.at[y.count - 1 - after])
        after++;
    size_t shared = before + after;
    if (!shared || (shared < shorter && 2 * shared < MAX(x.count, y.count)))
        return NULL;
    term middles[] = {sequence(b, x.at + before, x.count - shared),
                      sequence(b, y.at + before, y.count - shared)};
    term whole[] = {sequence(b, x.at, before), choice(b, middles, 2),
                    sequence(b, x.at + x.count - after, after)};
    return sequence(b, whole, COUNT_OF(whole));
}

static term choice(builder *b, const term *parts, size_t count)
{
    term_list flat = {0}, done = {0};
    bool optional = false;
    for (size_t i = 0; i < count; i++) {
        optional |= is_empty(parts[i]) || parts[i]->kind == OPTION;
        if (!is_empty(parts[i]))
            spread(b, parts[i]->kind == OPTION ? parts[i]->parts[0] : parts[i], CHOICE, &flat);
    }
    for_each (e, &flat) {
        term both = NULL;
        size_t i = 0;
        while (flat.count <= MOST_FACTORED && i < done.count &&
               !(both = factored(b, done.at[i], *e)))
            i++;
        if (both)
            done.at[i] = both;
        else
            vec_push(b->memory, &done, *e);
    }
    term all = done.count == 1 ? done.at[0]
                               : make(b, done.count ? CHOICE : SEQUENCE, 0, done.at, done.count);
    return optional ? repeated(b, OPTION, all) : all;
}

static size_t count_symbols(term e, symbol_id only)
{
    size_t count = e->kind == SYMBOL && (only == ID_NONE || e->symbol == only);
    for (uint32_t i = 0; i < e->count; i++)
        count += count_symbols(e->parts[i], only);
    return count;
}

/* X -> X s X | p X | X a | b, in any number of each, is U (s U)* with U = p* b a*. */
static term without_recursion(builder *b, symbol_id type, const term_list *bodies)
{
    enum { BASE, PREFIX, SUFFIX, INFIX };
    term_list roles[INFIX + 1] = {0};
    term self = symbol_term(b, type), of[INFIX + 1];
    for_each (body, bodies) {
        term_list parts = parts_of(b, *body, SEQUENCE);
        bool first = parts.at[0] == self, last = parts.count > 1 && vec_last(&parts) == self;
        if (*body != self)
            vec_push(b->memory, &roles[2 * first + last],
                     sequence(b, parts.at + first, parts.count - first - last));
    }
    for (size_t role = 0; role <= INFIX; role++)
        of[role] = choice(b, roles[role].at, roles[role].count);
    term unit = sequence(b,
                         (term[]){repeated(b, ANY_NUMBER, of[PREFIX]), of[BASE],
                                  repeated(b, ANY_NUMBER, of[SUFFIX])},
                         3);
    if (!roles[INFIX].count)
        return unit;
    if (!is_empty(of[INFIX]) && count_symbols(unit, ID_NONE) > MOST_REPEATED_SYMBOLS) {
        vec_push(b->memory, &b->made.of, unit);
        unit = symbol_term(b, (symbol_id)b->made.of.count - 1);
    }
    term more = sequence(b, (term[]){of[INFIX], unit}, 2);
    return sequence(b, (term[]){unit, repeated(b, ANY_NUMBER, more)}, 2);
}

static bool has_at_edge(term e, term self, bool at_end)
{
    if (e->kind == SEQUENCE)
        return e->count && has_at_edge(e->parts[at_end ? e->count - 1 : 0], self, at_end);
    for (uint32_t i = 0; i < e->count && (e->kind == CHOICE || e->kind == OPTION); i++)
        if (has_at_edge(e->parts[i], self, at_end))
            return true;
    return e == self;
}

/* Appends the alternatives, multiplied out until `self` stands bare at each edge where it can. */
static void bare_recursion(builder *b, term e, term self, term_list *bodies)
{
    term_list parts = parts_of(b, e, SEQUENCE);
    size_t edge = has_at_edge(e, self, false) && parts.at[0] != self ? 0 : parts.count - 1;
    term inner = parts.at[edge];
    if (inner == self ||
        !(has_at_edge(inner, self, edge > 0) || (parts.count == 1 && inner->kind == CHOICE))) {
        vec_push(b->memory, bodies, e);
        return;
    }
    for (uint32_t i = 0; i < inner->count + (inner->kind == OPTION); i++) {
        parts.at[edge] = i < inner->count ? inner->parts[i] : sequence(b, NULL, 0);
        bare_recursion(b, sequence(b, parts.at, parts.count), self, bodies);
    }
}

/* Inlining can show that a type is a list. */
static term as_list(builder *b, symbol_id type, term e)
{
    term self = symbol_term(b, type);
    if (!has_at_edge(e, self, false) && !has_at_edge(e, self, true))
        return e;
    term_list bodies = {0};
    bare_recursion(b, e, self, &bodies);
    return without_recursion(b, type, &bodies);
}

static term with_inlined(builder *b, term e, const term *inlined)
{
    if (e->kind == SYMBOL)
        return inlined[e->symbol] ? with_inlined(b, inlined[e->symbol], inlined) : e;
    term_list parts = {0};
    for (uint32_t i = 0; i < e->count; i++)
        vec_push(b->memory, &parts, with_inlined(b, e->parts[i], inlined));
    if (e->kind == CHOICE)
        return choice(b, parts.at, parts.count);
    term all = sequence(b, parts.at, parts.count);
    return e->kind == SEQUENCE ? all : repeated(b, e->kind, all);
}

static void count_mentions(term e, uint32_t *mentions)
{
    if (e->kind == SYMBOL) {
        mentions[e->symbol]++;
    }
    for (uint32_t i = 0; i < e->count; i++)
        count_mentions(e->parts[i], mentions);
}

/* Whether it is one step of a list that another type makes, as in A = B x with B = A | y. */
static bool closes_cycle(builder *b, symbol_id id, term e)
{
    for (int at_end = 0; at_end < 2; at_end++) {
        term edge = e->parts[at_end ? e->count - 1 : 0];
        term other = edge->kind == SYMBOL ? b->made.of.at[edge->symbol] : NULL;
        if (other && other->kind == CHOICE && has_at_edge(other, symbol_term(b, id), at_end))
            return true;
    }
    return false;
}

/* Helpers, and plain sequences that are used once. A pattern keeps its name. */
static bool is_better_inlined(builder *b, symbol_id id, term e, uint32_t mentions)
{
    const grammar *g = b->made.outline->grammar;
    if (id >= g->symbols.count || id == b->made.outline->types.at[0].symbol ||
        has_given_name(&g->symbols.at[id]) || g->symbols.at[id].traits.open ||
        count_symbols(e, id) || count_symbols(e, ID_NONE) > MOST_INLINED_SYMBOLS)
        return false;
    if (e->kind == SEQUENCE && closes_cycle(b, id, e))
        return true;
    bool is_enclosed = e->kind == SEQUENCE && expression_is_word(&b->made, e->parts[0]) &&
                       expression_is_word(&b->made, e->parts[e->count - 1]);
    if (g->symbols.at[id].traits.helper)
        return mentions == 1 || count_symbols(e, ID_NONE) <= MOST_REPEATED_SYMBOLS;
    return mentions == 1 && e->kind != CHOICE && !is_enclosed;
}

static void inline_types(builder *b)
{
    size_t count = b->made.of.count;
    uint32_t *mentions = NEW(b->memory, uint32_t, count);
    term *inlined = NEW(b->memory, term, count);
    for (symbol_id id = 0; id < count; id++)
        if (b->made.of.at[id])
            count_mentions(b->made.of.at[id], mentions);
    for (symbol_id id = 0; id < count; id++) {
        term e = b->made.of.at[id] ? with_inlined(b, b->made.of.at[id], inlined) : NULL;
        if (e && is_better_inlined(b, id, e, mentions[id]))
            inlined[id] = e;
    }
    for (symbol_id id = 0; id < count; id++) {
        term e = b->made.of.at[id];
        e = e && !inlined[id] ? as_list(b, id, with_inlined(b, e, inlined)) : NULL;
        b->made.of.at[id] = e;
    }
}

definitions definitions_of(region *memory, const outline *o)
{
    builder b = {memory, {.outline = o}, .keys = interner_new(memory)};
    vec_resize(memory, &b.made.of, o->grammar->symbols.count);
    for_each (type, &o->types) {
        region_poll(memory);
        term_list bodies = {0}, parts = {0};
        for_each (id, &type->rules) {
            const rule *r = outline_rule(o, *id);
            parts.count = 0;
            for (uint32_t i = 0; i < r->length; i++)
                vec_push(memory, &parts, symbol_term(&b, r->body[i]));
            vec_push(memory, &bodies, sequence(&b, parts.at, parts.count));
        }
        term e = without_recursion(&b, type->symbol, &bodies);
        b.made.of.at[type->symbol] = e;
    }
    inline_types(&b);
    return b.made;
}
