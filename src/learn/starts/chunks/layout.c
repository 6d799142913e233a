#include "learn/starts/chunks/layout.h"

layout *layout_new(region *memory)
{
    layout *plan = NEW(memory, layout, 1);
    plan->memory = memory;
    plan->type_of_role = table_new(memory);
    return plan;
}

void layout_index(layout *plan)
{
    region *memory = plan->memory;
    plan->broad = classes_joined(memory, &plan->tight, plan->broad_of);
    plan->tight_count = NEW(memory, uint32_t, plan->broad.count);
    for (uint32_t cluster = 0; cluster < plan->tight.count; cluster++)
        plan->tight_count[plan->broad_of[cluster]]++;
}

void layout_add_role(layout *plan, symbol_id type, uint32_t code)
{
    vec_push(plan->memory, &plan->roles, code);
    if (role_of(code) != ROLE_LINK)
        vec_push(plan->memory, &plan->types, type);
    if (role_of(code) == ROLE_LINK || type != ID_NONE)
        *table_at(plan->type_of_role, code) = type;
}

bool layout_has_link(const layout *plan, uint32_t link)
{
    return layout_find(plan, ROLE_LINK, link) != START_SYMBOL;
}

static syntax learn_syntax(region *memory, const layout *plan, const model *m,
                           const id_list *sentences, const vocabulary *words,
                           const class_id *class_of)
{
    class_id *broad_of = NEW(memory, class_id, m->grammar->symbols.count);
    for_each (word, &words->by_frequency)
        broad_of[*word] = plan->broad_of[class_of[*word]];
    return parts_learn(memory, &(tagging_task){m, sentences, &plan->broad, broad_of});
}

layout *layout_learn(region *memory, const model *m, const id_list *sentences,
                     const vocabulary *words, class_id *class_of)
{
    layout *plan = layout_new(memory);
    plan->tight = classes_learn(memory, words, class_of);
    plan->broad_of = classes_broaden(memory, &plan->tight);
    layout_index(plan);
    plan->syntax = learn_syntax(memory, plan, m, sentences, words, class_of);
    return plan;
}

bool layout_add_foreign(layout *plan, const model *m, const id_list *sentences,
                        const vocabulary *words, class_id *class_of)
{
    uint32_t tight = plan->tight.count, broad = plan->broad.count;
    if (!classes_add_foreign(plan->memory, &plan->tight, words, class_of))
        return false;
    plan->broad_of =
        region_resize(plan->memory, plan->broad_of, plan->tight.count, sizeof *plan->broad_of);
    for (uint32_t added = tight; added < plan->tight.count; added++)
        plan->broad_of[added] = (class_id)(broad + added - tight);
    layout_index(plan);
    uint8_t *part_of = learn_syntax(plan->memory, plan, m, sentences, words, class_of).part_of;
    plan->syntax.part_of = memcpy(part_of, plan->syntax.part_of, broad);
    return true;
}

symbol_id layout_find(const layout *plan, type_role role, uint32_t index)
{
    return (symbol_id)table_get(plan->type_of_role, role_code(role, index), START_SYMBOL);
}

symbol_id layout_type(layout *plan, grammar *g, type_role role, uint32_t index, type_traits traits)
{
    symbol_id type = layout_find(plan, role, index);
    if (type == START_SYMBOL) {
        layout_add_role(plan, type = grammar_new_type(g), role_code(role, index));
        grammar_set_traits(g, type, traits);
    }
    return type;
}

class_id *layout_classes_in(region *memory, const layout *plan, const grammar *g)
{
    class_id *class_of = NEW(memory, class_id, g->symbols.count);
    for (symbol_id id = EDGE_WORD + 1; id < g->symbols.count; id++)
        class_of[id] = NO_CLASS;
    for (uint32_t cluster = 0; cluster < plan->tight.count; cluster++) {
        symbol_id type = layout_find(plan, ROLE_TIGHT, cluster);
        if (type != START_SYMBOL)
            for_rules_of (id, g, type)
                if (rule_is_lexical(&g->rules.at[id]))
                    class_of[g->rules.at[id].body[0]] = (class_id)cluster;
    }
    return class_of;
}
