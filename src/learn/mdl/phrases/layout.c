#include "learn/mdl/phrases/layout.h"

#include "learn/mdl/phrases/cues.h"
#include "learn/mdl/phrases/joining.h"
#include "learn/mdl/phrases/regular.h"

/* Classes are joined by this factor at a time: once, and then while no more than this share of
 * scrambled sentences would have only regular pairs, down to the fewest that keep the parts of
 * speech apart. */
static const double JOINING_STEP = 0.85;
static const double SCRAMBLES_PASSING = 0.025;
static const double FEWEST_BROAD_CLASSES = 112;
static const double FEWEST_BROAD_SHARE = 0.4;
static const double COARSE_CLASSES = 64;

/* Cues are read from coarse classes, whose counts are ample. An irregular pair never joins. */
static bool *chunk_joins(region *memory, const layout *plan)
{
    class_set coarse = classes_joined(memory, &plan->tight, plan->coarse_of);
    const bool *cued = cues_joins(memory, &coarse, plan->branch_left);
    bool *joins = regular_pairs(memory, &plan->broad);
    for (uint32_t left = 0; left < plan->tight.count; left++)
        for (uint32_t right = 0; right < plan->tight.count; right++)
            joins[plan->broad_of[left] * plan->broad.count + plan->broad_of[right]] &=
                cued[plan->coarse_of[left] * coarse.count + plan->coarse_of[right]];
    return joins;
}

static layout *complete(region *memory, layout *plan)
{
    plan->memory = memory;
    plan->broad = classes_joined(memory, &plan->tight, plan->broad_of);
    plan->tight_count = NEW(memory, uint32_t, plan->broad.count);
    for (uint32_t class = 0; class < plan->tight.count; class ++)
        plan->tight_count[plan->broad_of[class]]++;
    plan->joins = chunk_joins(memory, plan);
    plan->type_of_role = table_new(memory);
    for (size_t i = 0; i < plan->types.count; i++)
        if (plan->types.at[i] != ID_NONE)
            *table_at(plan->type_of_role, plan->roles.at[i]) = plan->types.at[i];
    return plan;
}

static void join_classes(region *memory, layout *plan, const model *m, const class_id *class_of)
{
    region *scratch = region_child(memory);
    joining *classes = joining_new(scratch, &plan->tight);
    double wanted = plan->tight.count - plan->tight.first_of_kind[KIND_WORD];
    double fewest = MIN(FEWEST_BROAD_CLASSES, FEWEST_BROAD_SHARE * wanted);
    do {
        wanted = MAX(fewest, JOINING_STEP * wanted);
        class_id *broad_of = joining_down_to(memory, classes, wanted);
        class_set broad = classes_joined(scratch, &plan->tight, broad_of);
        if (plan->broad_of &&
            scrambles_passing(scratch, m, class_of, broad_of, &broad) > SCRAMBLES_PASSING)
            break;
        plan->broad_of = broad_of;
    } while (wanted > fewest);
    plan->coarse_of = joining_down_to(memory, classes, COARSE_CLASSES);
    region_close(scratch);
}

layout *layout_learn(region *memory, const model *m, const vocabulary *words, class_id *class_of)
{
    layout *plan = NEW(memory, layout, 1);
    plan->tokens = words->tokens;
    plan->branch_left = cues_branch_left(words);
    plan->tight = classes_learn(memory, words, class_of);
    join_classes(memory, plan, m, class_of);
    return complete(memory, plan);
}

/* The notes' numbers are: tokens, direction, where each kind's classes end, each tight class's
 * broad one, each one's coarse one, the class bigrams, and each type's role. */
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
    for (uint32_t class = 0; class < plan->tight.count; class ++)
        vec_push(memory, numbers, plan->coarse_of[class]);
    vec_append(memory, numbers, plan->tight.bigrams, plan->tight.count * plan->tight.count);
    vec_append(memory, numbers, plan->roles.at, plan->roles.count);
    vec_append(memory, &notes->types, plan->types.at, plan->types.count);
}

/* Notes come from a file, so nothing in them is trusted as an index. */
static class_id *read_joining(region *memory, const class_set *tight, const uint32_t *numbers)
{
    class_id *joined = NEW(memory, class_id, tight->count);
    for (uint32_t class = 0; class < tight->count; class ++) {
        if (numbers[class] > class || numbers[class] < MIN(class, tight->first_of_kind[KIND_WORD]))
            return NULL;
        joined[class] = (class_id)numbers[class];
    }
    return joined;
}

static bool read_classes(region *memory, const method_notes *notes, layout *plan)
{
    const uint32_t *numbers = notes->numbers.at;
    class_set *tight = &plan->tight;
    for (int kind = 0; kind < WORD_KINDS; kind++) {
        if (numbers[KIND_ENDS_AT + kind] <= tight->count)
            return false;
        tight->count = tight->first_of_kind[kind + 1] = numbers[KIND_ENDS_AT + kind];
    }
    size_t count = tight->count;
    if (count > MOST_CLASSES ||
        notes->numbers.count != BROAD_AT + (2 + count) * count + notes->types.count)
        return false;
    plan->broad_of = read_joining(memory, tight, numbers + BROAD_AT);
    plan->coarse_of = read_joining(memory, tight, numbers + BROAD_AT + count);
    tight->bigrams =
        region_copy(memory, numbers + BROAD_AT + 2 * count, count * count * sizeof *numbers);
    return plan->broad_of && plan->coarse_of;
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

symbol_id layout_find(const layout *plan, type_role role, uint32_t index)
{
    return (symbol_id)table_get(plan->type_of_role, role_code(role, index), START_SYMBOL);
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
        symbol_id type = layout_find(plan, ROLE_TIGHT, class);
        if (type != START_SYMBOL)
            for_rules_of (id, g, type)
                if (rule_is_lexical(&g->rules.at[id]))
                    class_of[g->rules.at[id].body[0]] = (class_id) class;
    }
    return class_of;
}
