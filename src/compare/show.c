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

static void put_rules(portrait *p, const id_list *rules, const char *key, json_t *report)
{
    json_t *list = json_put(p->memory, report, key, json_array());
    for_each (id, rules)
        describe_rule(p, *id, json_add(p->memory, list, json_object()));
}

static int heaviest_first(const void *left, const void *right)
{
    const weighed *a = left, *b = right;
    return a->weight != b->weight ? ORDER(b->weight, a->weight) : ORDER(a->id, b->id);
}

/* No index leads from a type to the rules that hold it, but its uses have brought the common ones
 * in. */
static id_list rules_holding(portrait *p, symbol_id type, size_t limit)
{
    if (limit == SIZE_MAX || excerpt_is_small(p->source))
        excerpt_read_all(p->source);
    id_list rules = {0};
    grammar_rules_mentioning(p->g, type, p->memory, &rules);
    VEC(weighed) order = {0};
    for_each (id, &rules) {
        const rule *r = &p->g->rules.at[*id];
        vec_push(p->memory, &order, (weighed){*id, (double)r->frequency + r->prior});
    }
    vec_sort(&order, heaviest_first);
    rules.count = MIN(order.count, limit);
    for (size_t i = 0; i < rules.count; i++)
        rules.at[i] = order.at[i].id;
    return rules;
}

static void add_example(portrait *p, const use *place, json_t *list)
{
    const sentence *s = portrait_sentence(p, place->sentence);
    json_t *example =
        json_add(p->memory, list,
                 json_pack("{ss sI sI}", "text", portrait_text(p, s->words, s->length), "first",
                           (json_int_t)place->start, "last", (json_int_t)place->end));
    store_put_source(p->source->store, p->memory, p->source->version, s->origin, example);
}

/* Each sentence once, in strides through the uses, and a member twice only when all have come. */
static void put_examples(portrait *p, symbol_id type, size_t limit, json_t *report)
{
    json_t *list = json_put(p->memory, report, "examples", json_array());
    use_list uses = portrait_uses(p, type, MAX(limit, USES_FOR_EXAMPLES));
    table *sentences = table_new(p->memory), *members = table_new(p->memory);
    size_t stride = uses.count / limit + 1;
    for (int repeats = 0; repeats < 2; repeats++)
        for (size_t first = 0; first < stride; first++)
            for (size_t i = first; i < uses.count && json_array_size(list) < limit; i += stride) {
                const use *place = &uses.at[i];
                if (table_get(sentences, place->sentence, 0) ||
                    ((*table_at(members, portrait_member_key(p, place)))++ && !repeats))
                    continue;
                *table_at(sentences, place->sentence) = 1;
                add_example(p, place, list);
            }
}

static void put_roles(portrait *p, const block_entries *entries, const char *text_key,
                      json_t *report)
{
    json_t *list = describe_list(p->memory, region_format(p->memory, "emile_%ss", text_key),
                                 entries->count, report);
    for_each (entry, &entries->first)
        json_add(p->memory, list, json_pack("{ss ss}", text_key, entry->text, "role", entry->role));
}

static void put_block(portrait *p, uint32_t stored_type, size_t limit, json_t *report)
{
    block_entries contexts = {0}, expressions = {0};
    blocks_of_type(p->source->store, p->memory, p->source->version, stored_type, limit, &contexts,
                   &expressions);
    put_roles(p, &expressions, "expression", report);
    put_roles(p, &contexts, "context", report);
}

static void put_past(portrait *p, uint32_t stored_type, size_t limit, json_t *report)
{
    const excerpt *source = p->source;
    store_add_history(source->store, p->memory, stored_type, source->version, limit,
                      json_put(p->memory, report, "history", json_array()));
    store_add_lineage(source->store, p->memory, stored_type, source->version, limit,
                      json_put(p->memory, report, "lineage", json_array()));
}

json_t *report_type(portrait *p, uint32_t stored_type, size_t limit)
{
    limit = limit ? limit : DEFAULT_ITEMS;
    symbol_id type = excerpt_type(p->source, stored_type);
    json_t *report =
        json_owned(p->memory, json_pack("{sI}", "version", (json_int_t)p->source->version));
    describe_members(p, type, limit, limit == SIZE_MAX ? INT64_MAX : MEMBER_EFFORT, report);
    tally contexts = portrait_contexts(p, type, limit);
    describe_counted(p, &contexts.commonest, "contexts", "context", report);
    json_put(p->memory, report, "contexts_estimated", json_boolean(contexts.estimated));
    put_examples(p, type, limit, report);
    id_list own = excerpt_rules_of(p->source, type, limit), others = rules_holding(p, type, limit);
    put_rules(p, &own, "rules", report);
    put_rules(p, &others, "used_in", report);
    put_block(p, stored_type, limit, report);
    put_past(p, stored_type, limit, report);
    return report;
}
