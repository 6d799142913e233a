/* The expected count of a pair of neighbouring kinds is a flow through four layers:
 *
 *     kind -> the symbols that end with it -> their right neighbours in bodies -> their first kinds
 *
 * Types that can end with (or begin with) one another are taken as one. That leaves no cycle, so
 * one sweep in the order of the vertices finds all of a kind's successors. */
#include "grammar/parser/succession.h"

#include "base/graph.h"

/* Absolute discounting: what a pair seen once or more gives up to the unseen ones. */
#define DISCOUNT 0.75
/* A kind's share of that grows as this power of its count, like its number of contexts. */
#define CONTEXT_GROWTH 0.6
/* Pairs with a smaller share of their first kind's count are treated as unseen. */
#define LEAST_SHARE 1e-6

enum { MOST_CACHED_SUCCESSORS = 2 << 20 };

typedef enum { SOURCES, ENDINGS, BEGINNINGS, SINKS, LAYERS } layer;

typedef struct {
    node_id kind;
    float odds;
} successor;

typedef struct {
    uint32_t first, count; /* among `successors`, in order of kind */
    float unseen;          /* the probability left to `fallback`; 0 until the row is known */
} successor_row;

struct succession {
    region *memory;
    const parser *parser;
    uint32_t kind_count; /* the vertices in each layer */
    graph flows;
    float *fallback;
    successor_row *rows;
    VEC(successor) successors;
    double *amounts;   /* by vertex; zero between sweeps */
    uint64_t *reached; /* a bit for each vertex that has an amount */
};

/* ---- The graph ---- */

typedef struct {
    succession *s;
    region *scratch;
    arc_list arcs;
} flow_builder;

static void add_flow(flow_builder *b, uint32_t from, uint32_t to, double weight)
{
    vec_push(b->scratch, &b->arcs, (arc){from, to, (float)weight});
}

/* Joins each symbol to its heads (ENDINGS) or heads to their first symbols (BEGINNINGS), and each
 * kind to its own symbol. Returns each symbol's vertex. */
static const uint32_t *add_layer(flow_builder *b, layer which)
{
    const parser *p = b->s->parser;
    uint32_t width = b->s->kind_count, symbol_count = (uint32_t)p->symbols.count;
    bool up = which == ENDINGS;
    arc_list down = {0};
    for_each (r, &p->phrases)
        vec_push(b->scratch, &down,
                 (arc){r->head, p->bodies.at[r->first + (up ? r->length - 1 : 0)], r->weight});
    graph descent = graph_of(b->scratch, symbol_count, &down);
    uint32_t *vertex = graph_components(b->scratch, &descent);
    double *exits = NEW(b->scratch, double, LAYERS *width);
    for (node_id node = 0; node < symbol_count; node++) {
        vertex[node] = which * width + (up ? vertex[node] : width - 1 - vertex[node]);
        exits[vertex[node]] += p->symbols.at[node].word_weight;
    }
    for_each (a, &down)
        exits[vertex[a->from]] += vertex[a->from] == vertex[a->to] ? 0 : a->weight;
    for_each (a, &down) {
        uint32_t head = vertex[a->from], part = vertex[a->to];
        if (head != part && exits[head] > 0)
            add_flow(b, up ? part : head, up ? head : part, a->weight / exits[head]);
    }
    for (node_id node = 0; node < symbol_count; node++) {
        double weight = p->symbols.at[node].word_weight;
        if (weight > 0)
            add_flow(b, up ? node : vertex[node], up ? vertex[node] : SINKS * width + node,
                     weight / exits[vertex[node]]);
    }
    return vertex;
}

/* The uses of S outside bodies. A written grammar's weights need not add up so. */
static double count_sentences(const parser *p)
{
    double uses = p->symbols.at[START_SYMBOL].weight, inner = 0;
    for_each (r, &p->phrases)
        for (uint32_t i = 0; i < r->length; i++)
            inner += p->bodies.at[r->first + i] == START_SYMBOL ? r->weight : 0;
    return uses > inner ? uses - inner : uses;
}

static void build_flows(succession *s, double sentences)
{
    const parser *p = s->parser;
    flow_builder b = {.s = s, .scratch = region_child(s->memory)};
    const uint32_t *ending = add_layer(&b, ENDINGS), *beginning = add_layer(&b, BEGINNINGS);
    for_each (r, &p->phrases) {
        const node_id *body = p->bodies.at + r->first;
        for (uint32_t i = 1; i < r->length; i++)
            add_flow(&b, ending[body[i - 1]], beginning[body[i]], r->weight);
    }
    add_flow(&b, sentence_edge(p), beginning[START_SYMBOL], sentences);
    add_flow(&b, ending[START_SYMBOL], SINKS * s->kind_count + sentence_edge(p), sentences);
    s->flows = graph_of(s->memory, LAYERS * s->kind_count, &b.arcs);
    region_close(b.scratch);
}

static void weigh_fallback(succession *s, double sentences)
{
    const parser *p = s->parser;
    double total = 0;
    for (node_id kind = 0; kind < s->kind_count; kind++) {
        double count = kind < sentence_edge(p)    ? p->symbols.at[kind].word_weight
                       : kind == sentence_edge(p) ? sentences
                                                  : 1;
        total += s->fallback[kind] = (float)pow(count, CONTEXT_GROWTH);
    }
    for (node_id kind = 0; kind < s->kind_count; kind++)
        s->fallback[kind] = (float)MAX(s->fallback[kind] / total, 0x1p-60);
}

succession *succession_new(region *memory, const parser *p)
{
    uint32_t kind_count = classless(p) + 1;
    succession *s = NEW(memory, succession, 1);
    *s = (succession){.memory = memory,
                      .parser = p,
                      .kind_count = kind_count,
                      .fallback = NEW(memory, float, kind_count),
                      .rows = NEW(memory, successor_row, kind_count),
                      .amounts = NEW(memory, double, LAYERS *kind_count),
                      .reached = NEW(memory, uint64_t, LAYERS * kind_count / 64 + 1)};
    double sentences = count_sentences(p);
    build_flows(s, sentences);
    weigh_fallback(s, sentences);
    return s;
}

/* ---- One kind's successors ---- */

static void pour(succession *s, uint32_t vertex, double amount)
{
    s->amounts[vertex] += amount;
    s->reached[vertex / 64] |= (uint64_t)1 << vertex % 64;
}

/* Appends the kinds that follow this one, with their expected counts in place of odds. */
static void sweep(succession *s, node_id kind)
{
    const graph *flows = &s->flows;
    uint32_t first_sink = SINKS * s->kind_count;
    pour(s, kind, 1);
    for (uint32_t block = kind / 64; block <= flows->vertex_count / 64; block++) {
        for (uint64_t *bits = &s->reached[block]; *bits; *bits &= *bits - 1) {
            uint32_t vertex = block * 64 + __builtin_ctzll(*bits);
            double amount = s->amounts[vertex];
            s->amounts[vertex] = 0;
            for (uint32_t i = flows->first_arc[vertex]; i < flows->first_arc[vertex + 1]; i++)
                pour(s, flows->arcs[i].to, amount * flows->arcs[i].weight);
            if (vertex >= first_sink)
                vec_push(s->memory, &s->successors,
                         (successor){vertex - first_sink, (float)amount});
        }
    }
}

static void find_row(succession *s, node_id kind)
{
    region_poll(s->memory);
    if (s->successors.count > MOST_CACHED_SUCCESSORS) {
        s->successors.count = 0;
        memset(s->rows, 0, s->kind_count * sizeof *s->rows);
    }
    successor_row row = {.first = (uint32_t)s->successors.count};
    sweep(s, kind);
    double total = 0, seen = 0;
    for (size_t i = row.first; i < s->successors.count; i++)
        total += s->successors.at[i].odds;
    for (size_t i = row.first; i < s->successors.count; i++) {
        double count = s->successors.at[i].odds;
        if (count <= LEAST_SHARE * total)
            continue;
        double odds = (count - DISCOUNT * MIN(count, 1)) / total;
        s->successors.at[row.first + row.count++] =
            (successor){s->successors.at[i].kind, (float)odds};
        seen += odds;
    }
    s->successors.count = row.first + row.count;
    row.unseen = (float)MAX(1 - seen, LEAST_SHARE);
    s->rows[kind] = row;
}

double succession_odds(succession *s, node_id previous, node_id next)
{
    const successor_row *row = &s->rows[previous];
    if (!row->unseen)
        find_row(s, previous);
    double odds = (double)row->unseen * s->fallback[next];
    for (uint32_t low = row->first, high = low + row->count; low < high;) {
        const successor *middle = &s->successors.at[(low + high) / 2];
        if (middle->kind == next)
            return odds + middle->odds;
        if (middle->kind < next)
            low = (low + high) / 2 + 1;
        else
            high = (low + high) / 2;
    }
    return odds;
}
