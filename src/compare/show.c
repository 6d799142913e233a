/* Everything about one type. */
#include "base/json.h"
#include "compare/reports.h"
#include "store/blocks.h"

enum {
    DEFAULT_ITEMS = 10,
    MEMBER_EFFORT = 100000, /* about a tenth of a second */
    USES_FOR_EXAMPLES = 200
};

typedef struct {
    rule_id id;
    double weight;
} weighed;

static void put_rules(version_view *view, const id_list *rules, const char *key, json_t *report)
{
    json_t *list = json_put(view->memory, report, key, json_array());
    for_each (id, rules)
        describe_rule(view, *id, json_add(view->memory, list, json_object()));
}

static int heaviest_first(const void *left, const void *right)
{
    const weighed *a = left, *b = right;
    return a->weight != b->weight ? ORDER(b->weight, a->weight) : ORDER(a->id, b->id);
}

/* No index leads from a type to the rules that hold it, but its uses have brought the common ones
 * in. */
static id_list rules_holding(version_view *view, symbol_id type, size_t limit)
{
    if (limit == SIZE_MAX || excerpt_is_small(view->source))
        read_all_rules(view->source);
    id_list rules = {0};
    grammar_rules_mentioning(view->g, type, view->memory, &rules);
    VEC(weighed) order = {0};
    for_each (id, &rules) {
        const rule *r = &view->g->rules.at[*id];
        vec_push(view->memory, &order, (weighed){*id, (double)r->frequency + r->prior});
    }
    vec_sort(&order, heaviest_first);
    rules.count = MIN(order.count, limit);
    for (size_t i = 0; i < rules.count; i++)
        rules.at[i] = order.at[i].id;
    return rules;
}

static void add_example(version_view *view, const use *place, json_t *list)
{
    json_t *example = json_add(view->memory, list, json_object());
    int64_t came_with = describe_use(view, place, "text", example);
    json_put(view->memory, example, "version", json_integer(came_with));
}

/* Under a limit each sentence comes once, in strides through the uses, and a member twice only when
 * all have come. */
static void put_examples(version_view *view, symbol_id type, size_t limit, json_t *report)
{
    json_t *list = json_put(view->memory, report, "examples", json_array());
    use_list uses = view_uses(view, type, MAX(limit, USES_FOR_EXAMPLES));
    if (limit == SIZE_MAX) {
        for_each (place, &uses)
            add_example(view, place, list);
        return;
    }
    table *sentences = table_new(view->memory), *members = table_new(view->memory);
    size_t stride = uses.count / limit + 1;
    for (int repeats = 0; repeats < 2; repeats++)
        for (size_t first = 0; first < stride; first++)
            for (size_t i = first; i < uses.count && json_array_size(list) < limit; i += stride) {
                const use *place = &uses.at[i];
                if (table_get(sentences, place->sentence, 0) ||
                    ((*table_at(members, view_member_key(view, place)))++ && !repeats))
                    continue;
                *table_at(sentences, place->sentence) = 1;
                add_example(view, place, list);
            }
}

static void put_roles(version_view *view, const block_entries *entries, const char *text_key,
                      json_t *report)
{
    json_t *list = describe_list(view->memory, region_format(view->memory, "emile_%ss", text_key),
                                 entries->count, report);
    for_each (entry, &entries->first)
        json_add(view->memory, list,
                 json_pack("{ss ss}", text_key, entry->text, "role", entry->role));
}

static void put_block(version_view *view, uint32_t stored_type, size_t limit, json_t *report)
{
    block_entries contexts = {0}, expressions = {0};
    blocks_of_type(view->source->store, view->memory, view->source->version, stored_type, limit,
                   &contexts, &expressions);
    put_roles(view, &expressions, "expression", report);
    put_roles(view, &contexts, "context", report);
}

static void put_past(version_view *view, uint32_t stored_type, size_t limit, json_t *report)
{
    const excerpt *source = view->source;
    store_add_history(source->store, view->memory, stored_type, source->version, limit,
                      json_put(view->memory, report, "history", json_array()));
    store_add_lineage(source->store, view->memory, stored_type, source->version, limit,
                      json_put(view->memory, report, "lineage", json_array()));
}

json_t *report_type(version_view *view, uint32_t stored_type, size_t limit)
{
    limit = limit ? limit : DEFAULT_ITEMS;
    symbol_id type = excerpt_type(view->source, stored_type);
    json_t *report =
        json_owned(view->memory, json_pack("{sI}", "version", (json_int_t)view->source->version));
    describe_members(view, type, limit, limit == SIZE_MAX ? INT64_MAX : MEMBER_EFFORT, report);
    tally contexts = view_contexts(view, type, limit);
    describe_counted(view, &contexts.commonest, "contexts", "context", report);
    json_put(view->memory, report, "contexts_estimated", json_boolean(contexts.estimated));
    put_examples(view, type, limit, report);
    id_list own = excerpt_rules_of(view->source, type, limit),
            others = rules_holding(view, type, limit);
    put_rules(view, &own, "rules", report);
    put_rules(view, &others, "used_in", report);
    put_block(view, stored_type, limit, report);
    put_past(view, stored_type, limit, report);
    return report;
}
