/* The stored analysis as a start, so that a later batch changes no more than it must. */
#include "learn/starts/format/syntax.h"

typedef struct {
    region *memory;
    const grammar *stored;
    grammar *grammar;
    symbol_id *twins;  /* by stored type */
    id_list positions; /* by token: its word in the view; ID_NONE inside a lexeme */
    node_list nodes;
    size_t next_node;
    const symbol_id *words;
    id_list symbols, tree;
} projection;

static void find_positions(projection *p, const syntax_view *view, size_t sample)
{
    const id_list *text = &view->corpus->texts[sample];
    lexeme_range body = sample_body(view->corpus, sample);
    uint32_t position = 0;
    p->positions.count = 0;
    for_each (id, text) {
        const lexeme *l = &view->corpus->lexemes.at[*id];
        for (uint32_t i = 0; i < l->length; i++)
            vec_push(p->memory, &p->positions, i ? ID_NONE : position);
        position +=
            id >= body.first && id < body.end && (!gap_is_hidden(view, l) || text->count == 1);
    }
    vec_push(p->memory, &p->positions, position);
}

/* Helpers and open types lie below the lexemes, or only carry white space. */
static bool is_kept(const projection *p, const tree_node *node)
{
    type_traits traits = p->stored->symbols.at[p->stored->rules.at[node->rule].head].traits;
    uint32_t start = p->positions.at[node->start], end = p->positions.at[node->end];
    return !traits.helper && !traits.open && end != ID_NONE && start < end;
}

static void project_node(projection *p, symbol_id head)
{
    const tree_node *node = &p->nodes.at[p->next_node++];
    size_t slot = p->tree.count, body = p->symbols.count;
    uint32_t at = p->positions.at[node->start], end = p->positions.at[node->end];
    vec_push(p->memory, &p->tree, ID_NONE);
    while (p->next_node < p->nodes.count && p->nodes.at[p->next_node].start < node->end) {
        const tree_node *child = &p->nodes.at[p->next_node];
        if (!is_kept(p, child)) {
            p->next_node++;
            continue;
        }
        symbol_id type = p->stored->rules.at[child->rule].head;
        if (type != START_SYMBOL && !p->twins[type])
            p->twins[type] = grammar_new_type(p->grammar);
        vec_append(p->memory, &p->symbols, p->words + at, p->positions.at[child->start] - at);
        vec_push(p->memory, &p->symbols, p->twins[type]);
        at = p->positions.at[child->end];
        project_node(p, p->twins[type]);
    }
    vec_append(p->memory, &p->symbols, p->words + at, end - at);
    uint32_t length = (uint32_t)(p->symbols.count - body);
    if (length > 1 || p->symbols.at[body] != head)
        p->tree.at[slot] = grammar_rule(p->grammar, head, p->symbols.at + body, length);
    p->symbols.count = body;
}

void derive_as_stored(searcher *c, const syntax_view *view)
{
    const model *samples = view->corpus->samples;
    region *scratch = region_child(c->memory);
    projection p = {scratch, samples->grammar, c->trial->grammar,
                    .twins = NEW(scratch, symbol_id, samples->grammar->symbols.count)};
    for (size_t i = 0; i < samples->sentences.count; i++) {
        const sentence *s = &c->trial->sentences.at[view->sentence_of[i]];
        if (!samples->sentences.at[i].tree.length || !s->count || s->tree.length)
            continue;
        find_positions(&p, view, i);
        derivation_nodes(p.stored, samples->sentences.at[i].tree, scratch, &p.nodes);
        p.words = s->words;
        p.next_node = p.tree.count = 0;
        project_node(&p, START_SYMBOL);
        uint32_t kept = 0;
        for_each (id, &p.tree)
            if (*id != ID_NONE) /* A -> A */
                p.tree.at[kept++] = *id;
        model_derive(c->trial, view->sentence_of[i], (derivation){p.tree.at, kept});
    }
    region_close(scratch);
    derive_admitted(c);
}
