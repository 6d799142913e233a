#include "grammar/model.h"

model *model_new(region *memory)
{
    model *m = NEW(memory, model, 1);
    m->memory = memory;
    m->grammar = grammar_new(memory);
    m->sentence_keys = interner_new(memory);
    return m;
}

static void count_uses(grammar *g, derivation tree, int64_t count)
{
    for (uint32_t i = 0; i < tree.length; i++)
        grammar_count(g, tree.rules[i], count, 0);
}

sentence_id model_add_sentence(model *m, const symbol_id *words, uint32_t length, int64_t count)
{
    sentence_id id = interner_add(m->sentence_keys, words, length * sizeof *words);
    if (id == m->sentences.count)
        vec_push(m->memory, &m->sentences,
                 (sentence){.words = interner_bytes(m->sentence_keys, id),
                            .length = length,
                            .origin = ID_NONE});
    m->sentences.at[id].count += count;
    if (count)
        count_uses(m->grammar, m->sentences.at[id].tree, count);
    return id;
}

sentence_id model_find_sentence(const model *m, const symbol_id *words, uint32_t length)
{
    return interner_find(m->sentence_keys, words, length * sizeof *words);
}

void model_derive(model *m, sentence_id id, derivation tree)
{
    sentence *s = &m->sentences.at[id];
    if (derivations_equal(tree, s->tree))
        return;
    count_uses(m->grammar, tree, s->count);
    count_uses(m->grammar, s->tree, -s->count);
    s->tree.rules = region_copy(m->memory, tree.rules, tree.length * sizeof(rule_id));
    s->tree.length = tree.length;
}

void model_derive_flat(model *m, sentence_id id)
{
    const sentence *s = &m->sentences.at[id];
    rule_id flat = grammar_rule(m->grammar, START_SYMBOL, s->words, s->length);
    model_derive(m, id, (derivation){&flat, 1});
}

void derivation_nodes(const grammar *g, derivation tree, region *memory, node_list *nodes)
{
    vec_reserve(memory, nodes, tree.length);
    nodes->count = tree.length;
    uint32_t position = 0, parent = ID_NONE, place = 0;
    for (uint32_t next = 0; next < tree.length; next++) {
        nodes->at[next] = (tree_node){tree.rules[next], position, position, parent, place};
        parent = next;
        place = 0;
        /* Pass words and close finished nodes, up to the type that the next rule expands. */
        while (parent != ID_NONE) {
            tree_node *open = &nodes->at[parent];
            const rule *r = &g->rules.at[open->rule];
            for (; place < r->length && is_word(g, r->body[place]); place++)
                position++;
            if (place < r->length)
                break;
            open->end = position;
            place = open->place + 1;
            parent = open->parent;
        }
    }
}

bool derivation_yields(const grammar *g, derivation tree, const symbol_id *words, uint32_t length,
                       region *memory)
{
    id_list expected = {0};
    vec_push(memory, &expected, START_SYMBOL);
    uint32_t used = 0, position = 0;
    for (; used < tree.length && expected.count && tree.rules[used] < g->rules.count; used++) {
        const rule *r = &g->rules.at[tree.rules[used]];
        if (!rule_is_live(r) || r->head != vec_last(&expected))
            break;
        expected.count--;
        for (uint32_t i = r->length; i-- > 0;)
            vec_push(memory, &expected, r->body[i]);
        for (; expected.count && position < length && vec_last(&expected) == words[position];
             position++)
            expected.count--;
    }
    bool yields = used == tree.length && position == length && !expected.count;
    vec_free(&expected);
    return yields;
}
