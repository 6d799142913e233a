/* "types" and "templates", as their own reports give them with more beside, and "trees". Rules and
 * trees give a type by its place in "types", or null if it is not listed. */
#include "compare/overview/overview.h"
#include "compare/ranking.h"
#include "compare/templates.h"

enum {
    LISTED_TYPES = 3000,
    LISTED_TEMPLATES = 1500,
    /* The most useful so many, and the commonest so many, have more of everything. */
    LEADING = 250,
    LISTED_VALUES = 60000, /* of all types together, for the search */
    MEMBER_EFFORT = 3000,
    TREE_TOKENS = 28 /* a longer sentence makes a drawing too wide to read */
};

typedef struct {
    size_t members, rules, examples;
} detail;

static const detail BRIEF = {8, 3, 1}, FULL = {30, 8, 3};

typedef struct {
    overview *o;
    id_list types;
    uint32_t *place_of; /* by symbol, counted from 1 */
    json_t **charts;    /* by feature: the list of its uses by batch, if it has one */
    table *feature_of;  /* by type, and by template */
    table *tree_of;     /* by sentence, counted from 1 */
    size_t values;      /* listed so far */
} listing;

static json_t *type_place(const listing *l, symbol_id type)
{
    return l->place_of[type] ? json_integer(l->place_of[type] - 1) : json_null();
}

/* ---- Uses by batch ---- */

static void index_features(listing *l)
{
    for (uint32_t id = FIRST_FEATURE; id < l->o->structure.features.count; id++) {
        const feature *f = &l->o->structure.features.at[id];
        if (f->kind == TYPE || f->kind == TEMPLATE)
            *table_at(l->feature_of,
                      pair_key(f->kind, f->kind == TYPE ? f->type : f->template->rule)) = id;
    }
}

static void ask_for_chart(listing *l, feature_kind kind, uint32_t id, json_t *entry)
{
    int64_t counted = table_get(l->feature_of, pair_key(kind, id), 0);
    if (counted)
        l->charts[counted] = json_put(l->o->memory, entry, "by_batch", json_array());
}

static void fill_charts(const listing *l)
{
    const overview *o = l->o;
    size_t features = o->structure.features.count, batches = o->batches->groups.count;
    id_list charted = {0};
    for (uint32_t id = 0; id < features; id++)
        if (l->charts[id])
            vec_push(o->memory, &charted, id);
    int64_t *uses = NEW(o->memory, int64_t, features);
    for (size_t i = batches - MIN(batches, CHARTED_BATCHES); i < batches; i++) {
        count_group(&o->structure, &o->batches->groups.at[i], uses);
        for_each (id, &charted)
            json_add(o->memory, l->charts[*id], json_integer(uses[*id]));
        region_poll(o->memory);
    }
}

/* ---- Types ---- */

/* A tree has words, a quote, and spans as [type, first, last], in preorder. */
static json_t *tree_place(listing *l, sentence_id id, json_t *quote)
{
    overview *o = l->o;
    json_t *trees = json_object_get(o->data, "trees");
    int64_t *place = table_at(l->tree_of, id);
    if (*place)
        return json_integer(*place - 1);
    json_t *tree =
        json_add(o->memory, trees, json_pack("{sO s[] s[]}", "quote", quote, "words", "spans"));
    const sentence *s = view_sentence(o->view, id);
    for (uint32_t i = 0; i < s->length; i++)
        json_add(o->memory, json_object_get(tree, "words"),
                 json_string(o->view->g->symbols.at[s->words[i]].text));
    span_list spans = {0};
    view_spans(o->view, id, &spans);
    for_each (next, &spans)
        json_add(
            o->memory, json_object_get(tree, "spans"),
            json_pack("[oii]", type_place(l, next->type), next->tokens.first, next->tokens.last));
    vec_free(&spans);
    *place = (int64_t)json_array_size(trees);
    return json_integer(*place - 1);
}

/* An example is a quote, and perhaps a place in "trees". */
static void add_example(listing *l, rule_id used, bool with_tree, json_t *examples)
{
    overview *o = l->o;
    sentence_id id = view_example(o->view, used);
    if (id == ID_NONE)
        return;
    json_t *quote = quote_tokens(o, id, 0, view_rule_place(o->view, id, used));
    json_t *example = json_add(o->memory, examples, json_pack("{so}", "quote", quote));
    if (with_tree && view_sentence(o->view, id)->length <= TREE_TOKENS)
        json_put(o->memory, example, "tree", tree_place(l, id, quote));
}

/* [frequency, body], in which a word is a string. */
static void add_rule(const listing *l, const rule *r, json_t *rules)
{
    const grammar *g = l->o->view->g;
    json_t *entry = json_add(l->o->memory, rules, json_pack("[I[]]", (json_int_t)r->frequency));
    for (const symbol_id *part = r->body; part < r->body + r->length; part++)
        json_add(l->o->memory, json_array_get(entry, 1),
                 is_word(g, *part) ? json_string(g->symbols.at[*part].text) : type_place(l, *part));
}

/* "values" has the uses of each member that is a rule of words; "parts" the types that are one. */
static void put_direct_members(listing *l, const id_list *rules, json_t *entry)
{
    version_view *view = l->o->view;
    json_t *values = json_put(view->memory, entry, "values", json_object());
    json_t *parts = json_put(view->memory, entry, "parts", json_array());
    for_each (id, rules) {
        const rule *r = &view->g->rules.at[*id];
        if (r->arity == 1 && r->length == 1 && l->place_of[r->body[0]])
            json_add(view->memory, parts, type_place(l, r->body[0]));
        else if (!r->arity && (r->length == 1 || is_open_member(view->g, *id)) &&
                 l->values++ < LISTED_VALUES)
            json_put(view->memory, values, view_text(view, r->body, r->length),
                     json_integer(r->frequency));
    }
}

static void describe_listed(listing *l, symbol_id type, bool leading, json_t *entry)
{
    version_view *view = l->o->view;
    const detail *most = leading ? &FULL : &BRIEF;
    describe_members(view, type, most->members, MEMBER_EFFORT, entry);
    if (view->g->symbols.at[type].traits.kind)
        json_put(view->memory, entry, "kind", json_string("sentences"));
    id_list rules = excerpt_rules_of(view->source, type, SIZE_MAX);
    put_direct_members(l, &rules, entry);
    json_t *bodies = json_put(view->memory, entry, "rules", json_array());
    json_t *examples = json_put(view->memory, entry, "examples", json_array());
    for (size_t i = 0; i < MIN(rules.count, most->rules); i++)
        add_rule(l, &view->g->rules.at[rules.at[i]], bodies);
    for (size_t i = 0; i < MIN(rules.count, most->examples); i++)
        add_example(l, rules.at[i], leading && (!i || type == START_SYMBOL), examples);
    if (!leading)
        return;
    ask_for_chart(l, TYPE, type, entry);
    store_add_lineage(view->source->store, view->memory, view->g->symbols.at[type].origin,
                      view->source->version, most->rules,
                      json_put(view->memory, entry, "lineage", json_array()));
}

static int keys_descending(const void *left, const void *right)
{
    return keys_ascending(right, left);
}

/* Lists the commonest types, most useful first, and returns by symbol whether each leads. */
static bool *choose_types(listing *l)
{
    const overview *o = l->o;
    const grammar *g = o->view->g;
    id_list ranked = rank_types(o->view);
    VEC(uint64_t) by_uses = {0};
    for_each (type, &ranked)
        if (!g->symbols.at[*type].traits.helper)
            vec_push(o->memory, &by_uses,
                     pair_key((uint32_t)MIN(g->symbols.at[*type].stored.uses, UINT32_MAX), *type));
    vec_sort(&by_uses, keys_descending);
    bool *leads = NEW(o->memory, bool, g->symbols.count),
         *listed = NEW(o->memory, bool, g->symbols.count);
    for (size_t i = 0; i < MIN(by_uses.count, LISTED_TYPES); i++) {
        listed[key_second(by_uses.at[i])] = true;
        leads[key_second(by_uses.at[i])] = i < LEADING;
    }
    for_each (type, &ranked)
        if (listed[*type]) {
            vec_push(o->memory, &l->types, *type);
            l->place_of[*type] = (uint32_t)l->types.count;
            leads[*type] |= l->types.count <= LEADING;
        }
    json_put(o->memory, o->data, "type_count", json_integer((json_int_t)by_uses.count));
    return leads;
}

/* ---- Templates ---- */

static void put_templates(listing *l)
{
    overview *o = l->o;
    excerpt *source = o->view->source;
    const json_t *report =
        report_templates(source->store, o->memory, source->version, NULL, LISTED_TEMPLATES);
    json_put(o->memory, o->data, "template_count", json_incref(json_object_get(report, "total")));
    json_t *list = json_put(o->memory, o->data, "templates",
                            json_incref(json_object_get(report, "templates")));
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *entry = json_array_get(list, i);
        const json_t *example = json_object_get(entry, "example");
        uint32_t stored =
            view_template_named(o->view, json_string_value(json_object_get(entry, "template")))
                ->rule;
        rule_id id = excerpt_held_rule(source, stored);
        json_put(o->memory, entry, "kind", type_place(l, o->view->g->rules.at[id].head));
        json_put(o->memory, entry, "first_version",
                 json_incref(json_object_get(example, "version")));
        json_put(o->memory, entry, "example", quote_example(o, example));
        ask_for_chart(l, TEMPLATE, stored, entry);
    }
}

void overview_types(overview *o)
{
    listing l = {o, .place_of = NEW(o->memory, uint32_t, o->view->g->symbols.count),
                 .charts = NEW(o->memory, json_t *, o->structure.features.count),
                 .feature_of = table_new(o->memory), .tree_of = table_new(o->memory)};
    index_features(&l);
    const bool *leads = choose_types(&l);
    json_put(o->memory, o->data, "trees", json_array());
    json_t *list = json_put(o->memory, o->data, "types", json_array());
    for (size_t i = 0; i < l.types.count; i++) {
        region_progress(o->memory, "describing types", i, l.types.count);
        describe_listed(&l, l.types.at[i], leads[l.types.at[i]],
                        json_add(o->memory, list, json_object()));
    }
    put_templates(&l);
    fill_charts(&l);
}
