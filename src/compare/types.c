/* The list of a version's types. */
#include "base/json.h"
#include "compare/ranking.h"
#include "compare/reports.h"
#include "store/codec.h"

enum {
    DEFAULT_TYPES = 50,
    MEMBERS_LISTED = 10,
    /* Fifty types at this effort take about a tenth of a second at worst. */
    MEMBER_EFFORT = 5000
};

typedef struct {
    symbol_id type;
    int64_t member_uses, uses;
} owner;

typedef VEC(owner) owner_list;

static owner owner_of(const version_view *view, symbol_id type, int64_t member_uses)
{
    return (owner){type, member_uses, view->g->symbols.at[type].stored.uses};
}

static owner_list indexed_owners(version_view *view, const char *member)
{
    owner_list owners = {0};
    counted_texts types = store_types_of(view->source->store, view->memory, member);
    for_each (type, &types) {
        symbol_id id = excerpt_type(view->source, type_id_of(type->text, strlen(type->text)));
        vec_push(view->memory, &owners, owner_of(view, id, type->frequency));
    }
    return owners;
}

static void add_heads(version_view *view, const symbol_id *body, uint32_t length, int64_t most,
                      table *seen, owner_list *owners)
{
    id_list rules = excerpt_rules_with_body(view->source, body, length);
    for_each (id, &rules) {
        const rule *r = &view->g->rules.at[*id];
        if (!(*table_at(seen, r->head))++)
            vec_push(view->memory, owners, owner_of(view, r->head, MIN(most, r->frequency)));
    }
}

/* Without the index of members: the heads of the member's own rules, and the types above them. */
static owner_list owners_by_rules(version_view *view, const char *member)
{
    id_list words = {0};
    for (const char *word = member; *word; word += *word == ' ') {
        size_t size = strcspn(word, " ");
        vec_push(view->memory, &words, grammar_word(view->g, word, size));
        word += size;
    }
    owner_list owners = {0};
    table *seen = table_new(view->memory);
    add_heads(view, words.at, (uint32_t)words.count, INT64_MAX, seen, &owners);
    for (size_t i = 0; i < owners.count; i++) {
        owner below = owners.at[i];
        add_heads(view, &below.type, 1, below.member_uses, seen, &owners);
    }
    return owners;
}

/* Among equals the smaller type comes first, as it says more about the member. */
static int likeliest_first(const void *left, const void *right)
{
    const owner *a = left, *b = right;
    if (a->member_uses != b->member_uses)
        return ORDER(b->member_uses, a->member_uses);
    return a->uses != b->uses ? ORDER(a->uses, b->uses) : ORDER(a->type, b->type);
}

static id_list types_with(version_view *view, const char *member)
{
    owner_list owners = view->source->newest ? indexed_owners(view, member) : (owner_list){0};
    if (!owners.count)
        owners = owners_by_rules(view, member);
    vec_sort(&owners, likeliest_first);
    id_list types = {0};
    for_each (next, &owners)
        vec_push(view->memory, &types, next->type);
    return types;
}

json_t *report_types(version_view *view, const char *member, size_t limit)
{
    id_list types = member ? types_with(view, member) : rank_types(view);
    size_t kept = 0;
    for_each (type, &types)
        if (!view->g->symbols.at[*type].traits.helper)
            types.at[kept++] = *type;
    types.count = kept;
    json_t *report = json_owned(view->memory, json_pack("{sI sI ss*}", "version",
                                                        (json_int_t)view->source->version, "total",
                                                        (json_int_t)types.count, "word", member));
    json_t *listed = json_put(view->memory, report, "types", json_array());
    types.count = MIN(types.count, limit ? limit : DEFAULT_TYPES);
    for_each (type, &types) {
        describe_members(view, *type, MEMBERS_LISTED, MEMBER_EFFORT,
                         json_add(view->memory, listed, json_object()));
        region_poll(view->memory);
    }
    return report;
}
