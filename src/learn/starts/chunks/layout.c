#include "learn/starts/chunks/layout.h"

#include "learn/starts/chunks/joining.h"
#include "learn/starts/chunks/regular.h"

/* Classes are joined by this factor at a time, down to the fewest that keep the parts of speech
 * apart. */
static const double JOINING_STEP = 0.85;
static const double FEWEST_BROAD_CLASSES = 112;
static const double FEWEST_BROAD_SHARE = 0.4;
/* Where this many new sentences are all regular, as commands are, the grammar serves to accept and
 * reject. There joining stops, after its first step, before this many scrambled ones are too. */
static const double PREDICTABLE_SHARE = 0.33;
static const double SCRAMBLES_PASSING = 0.01;

void layout_index(region *memory, layout *plan)
{
    plan->memory = memory;
    plan->broad = classes_joined(memory, &plan->tight, plan->broad_of);
    plan->tight_count = NEW(memory, uint32_t, plan->broad.count);
    for (uint32_t cluster = 0; cluster < plan->tight.count; cluster++)
        plan->tight_count[plan->broad_of[cluster]]++;
    plan->type_of_role = table_new(memory);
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
        passing_shares passing = sentences_passing(scratch, m, class_of, broad_of, &broad);
        if (plan->broad_of && passing.real > PREDICTABLE_SHARE &&
            passing.scrambled > SCRAMBLES_PASSING)
            break;
        plan->broad_of = broad_of;
    } while (wanted > fewest);
    region_close(scratch);
}

layout *layout_learn(region *memory, const model *m, const id_list *sentences,
                     const vocabulary *words, class_id *class_of)
{
    layout *plan = NEW(memory, layout, 1);
    plan->tight = classes_learn(memory, words, class_of);
    join_classes(memory, plan, m, class_of);
    layout_index(memory, plan);
    class_id *broad_of_word = NEW(memory, class_id, m->grammar->symbols.count);
    for_each (word, &words->by_frequency)
        broad_of_word[*word] = plan->broad_of[class_of[*word]];
    plan->syntax = parts_learn(memory, &(tagging_task){m, sentences, &plan->broad, broad_of_word});
    return plan;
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
