#include "grammar/reshape.h"

/* A node whose body is still being read. */
typedef struct {
    rule_id rule;
    uint32_t place;
    symbol_id label;
    uint32_t slot;       /* where its rule goes in the new derivation */
    uint32_t body_start; /* where its new body begins among the pending symbols */
} open_node;

typedef struct {
    region *memory;
    grammar *grammar;
    symbol_id type;
    node_labeller *label;
    const void *context;
    VEC(open_node) open;
    id_list symbols, written;
} reshaping;

static void open_child(reshaping *work, rule_id id, symbol_id label)
{
    if (label != SPLICED) {
        vec_push(work->memory, &work->symbols, label);
        vec_push(work->memory, &work->written, id);
    }
    vec_push(work->memory, &work->open,
             (open_node){id, 0, label, (uint32_t)work->written.count - 1,
                         (uint32_t)work->symbols.count});
}

static void close_node(reshaping *work)
{
    open_node node = work->open.at[--work->open.count];
    if (node.label == SPLICED)
        return;
    const rule *old = &work->grammar->rules.at[node.rule];
    const symbol_id *body = work->symbols.at + node.body_start;
    uint32_t length = (uint32_t)work->symbols.count - node.body_start;
    work->symbols.count = node.body_start;
    if (length == 1 && body[0] == node.label) /* A -> A */
        work->written.at[node.slot] = ID_NONE;
    else if (node.label != old->head || length != old->length ||
             memcmp(body, old->body, length * sizeof *body) != 0)
        work->written.at[node.slot] = grammar_rule(work->grammar, node.label, body, length);
}

static derivation reshaped(reshaping *work, sentence_id of, derivation tree)
{
    const grammar *g = work->grammar;
    work->symbols.count = work->written.count = 0;
    uint32_t read = 0;
    open_child(work, tree.rules[read++], START_SYMBOL);
    while (work->open.count) {
        open_node *node = &vec_last(&work->open);
        const rule *r = &g->rules.at[node->rule];
        if (node->place == r->length) {
            close_node(work);
            continue;
        }
        uint32_t place = node->place++;
        symbol_id next = r->body[place];
        if (is_word(g, next)) {
            vec_push(work->memory, &work->symbols, next);
            continue;
        }
        inner_node child = {of, read, next, node->rule, place};
        bool asked = work->type == ID_NONE || work->type == next;
        open_child(work, tree.rules[read++], asked ? work->label(work->context, child) : next);
    }
    uint32_t kept = 0;
    for_each (id, &work->written)
        if (*id != ID_NONE)
            work->written.at[kept++] = *id;
    return (derivation){work->written.at, kept};
}

static bool has_inner_node(const grammar *g, derivation tree, symbol_id type)
{
    for (uint32_t i = 1; i < tree.length; i++)
        if (type == ID_NONE || g->rules.at[tree.rules[i]].head == type)
            return true;
    return false;
}

size_t model_reshape(model *m, symbol_id type, node_labeller *label, const void *context)
{
    reshaping work = {.memory = region_child(m->memory),
                      .grammar = m->grammar,
                      .type = type,
                      .label = label,
                      .context = context};
    size_t nodes = 0;
    for (sentence_id id = 0; id < m->sentences.count; id++) {
        derivation tree = m->sentences.at[id].tree;
        nodes += tree.length;
        if (has_inner_node(m->grammar, tree, type))
            model_derive(m, id, reshaped(&work, id, tree));
    }
    region_close(work.memory);
    return nodes;
}
