#include "learn/mdl/phrases/layout.h"

#include "learn/mdl/phrases/cues.h"

static layout *complete(region *memory, layout *plan)
{
    plan->memory = memory;
    plan->broad = classes_joined(memory, &plan->tight, plan->broad_of);
    plan->tight_count = NEW(memory, uint32_t, plan->broad.count);
    for (uint32_t class = 0; class < plan->tight.count; class ++)
        plan->tight_count[plan->broad_of[class]]++;
    plan->joins = cues_joins(memory, &plan->broad, plan->branch_left);
    plan->type_of_role = table_new(memory);
    for (size_t i = 0; i < plan->types.count; i++)
        if (plan->types.at[i] != ID_NONE)
            *table_at(plan->type_of_role, plan->roles.at[i]) = plan->types.at[i];
    return plan;
}

layout *layout_learn(region *memory, const vocabulary *words, class_id *class_of)
{
    layout *plan = NEW(memory, layout, 1);
    plan->tokens = words->tokens;
    plan->branch_left = cues_branch_left(words);
    plan->tight = classes_learn(memory, words, class_of);
    plan->broad_of = classes_join(memory, &plan->tight);
    return complete(memory, plan);
}

/* The notes' numbers are: tokens, direction, where each kind's classes end, each tight class's
 * broad one, the class bigrams, and each type's role. */
enum { TOKENS_AT, DIRECTION_AT, KIND_ENDS_AT, BROAD_AT = KIND_ENDS_AT + WORD_KINDS };

void layout_write(const layout *plan, region *memory, method_notes *notes)
{
    id_list *numbers = &notes->numbers;
    numbers->count = notes->types.count = 0;
    vec_push(memory, numbers, (uint32_t)MIN(plan->tokens, UINT32_MAX));
    vec_push(memory, numbers, plan->branch_left);
    vec_append(memory, numbers, plan->tight.first_of_kind + 1, WORD_KINDS);
    for (uint32_t class = 0; class < plan->tight.count; class ++)
        vec_push(memory, numbers, plan->broad_of[class]);
    vec_append(memory, numbers, plan->tight.bigrams, plan->tight.count * plan->tight.count);
    vec_append(memory, numbers, plan->roles.at, plan->roles.count);
    vec_append(memory, &notes->types, plan->types.at, plan->types.count);
}

/* Notes come from a file, so nothing in them is trusted as an index. */
static bool read_classes(region *memory, const method_notes *notes, layout *plan)
{
    const uint32_t *numbers = notes->numbers.at;
    class_set *tight = &plan->tight;
    for (int kind = 0; kind < WORD_KINDS; kind++) {
        if (numbers[KIND_ENDS_AT + kind] <= tight->count)
            return false;
        tight->count = tight->first_of_kind[kind + 1] = numbers[KIND_ENDS_AT + kind];
    }
    size_t cells = (size_t)tight->count * tight->count;
    if (tight->count > MOST_CLASSES ||
        notes->numbers.count != BROAD_AT + tight->count + cells + notes->types.count)
        return false;
    plan->broad_of = NEW(memory, class_id, tight->count);
    for (uint32_t class = 0; class < tight->count; class ++) {
        uint32_t broad = numbers[BROAD_AT + class];
        if (broad > class || broad < MIN(class, tight->first_of_kind[KIND_WORD]))
            return false;
        plan->broad_of[class] = (class_id)broad;
    }
    tight->bigrams =
        region_copy(memory, numbers + BROAD_AT + tight->count, cells * sizeof *numbers);
    return true;
}

layout *layout_read(region *memory, const method_notes *notes)
{
    layout *plan = NEW(memory, layout, 1);
    if (notes->numbers.count < BROAD_AT || !read_classes(memory, notes, plan))
        return NULL;
    plan->tokens = notes->numbers.at[TOKENS_AT];
    plan->branch_left = notes->numbers.at[DIRECTION_AT];
    vec_append(memory, &plan->types, notes->types.at, notes->types.count);
    vec_append(memory, &plan->roles, notes->numbers.at + notes->numbers.count - notes->types.count,
               notes->types.count);
    return complete(memory, plan);
}

symbol_id layout_type(layout *plan, grammar *g, type_role role, uint32_t index)
{
    int64_t *type = table_at(plan->type_of_role, role_code(role, index));
    if (*type == START_SYMBOL) {
        *type = grammar_new_type(g);
        vec_push(plan->memory, &plan->types, (symbol_id)*type);
        vec_push(plan->memory, &plan->roles, role_code(role, index));
    }
    return (symbol_id)*type;
}

class_id *layout_classes_in(region *memory, const layout *plan, const grammar *g)
{
    class_id *class_of = NEW(memory, class_id, g->symbols.count);
    for (symbol_id id = EDGE_WORD + 1; id < g->symbols.count; id++)
        class_of[id] = NO_CLASS;
    for (uint32_t class = 0; class < plan->tight.count; class ++) {
        symbol_id type = (symbol_id)table_get(plan->type_of_role, role_code(ROLE_TIGHT, class), 0);
        if (type != START_SYMBOL)
            for_rules_of (id, g, type)
                if (rule_is_lexical(&g->rules.at[id]))
                    class_of[g->rules.at[id].body[0]] = (class_id) class;
    }
    return class_of;
}
