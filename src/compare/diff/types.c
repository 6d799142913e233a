/* The types that were born, grew, merged, split, went or only changed their ids. */
#include "compare/diff/diff.h"
#include "compare/statistics.h"

enum { TYPES_LISTED = 2, GAINS_LISTED = 3 };
/* A new type is an old one under another id when they share this much of their members (Dice). */
static const double SAME_MEMBERS = 0.6;

typedef enum { BORN, GROWN, MERGED, SPLIT, RENUMBERED, GONE, FATES } fate;

typedef struct {
    uint32_t type, source; /* stored ids */
    double weight;         /* the uses that it concerns */
    id_list gained;        /* stored ids of rules */
} event;

typedef struct {
    const version_diff *c;
    VEC(event) events[FATES];
    table *explained; /* stored ids of the types that came or went by an event */
} type_events;

static symbol_counts counts_in(const version_view *view, uint32_t stored)
{
    symbol_id id = excerpt_type(view->source, stored);
    return view->g->symbols.at[id].stored;
}

static bool is_in(const version_view *view, uint32_t stored)
{
    return excerpt_has_type(view->source, stored);
}

static double weight_in(const version_view *view, uint32_t stored)
{
    return (double)counts_in(view, stored).uses + counts_in(view, stored).prior;
}

static bool is_helper(const version_view *view, uint32_t stored)
{
    symbol_id id = excerpt_type(view->source, stored);
    return view->g->symbols.at[id].traits.helper;
}

static void record(type_events *all, fate what, event happened)
{
    uint32_t wanted = all->c->type;
    const version_view *holder = what == GONE ? all->c->from : all->c->to;
    if (wanted == ID_NONE && is_helper(holder, happened.type))
        return;
    if (wanted == ID_NONE || happened.type == wanted || happened.source == wanted)
        vec_push(all->c->memory, &all->events[what], happened);
}

/* The types of `p` that `other` lacks and that no event explains yet. */
static id_list unexplained(const type_events *all, const version_view *view,
                           const version_view *other)
{
    id_list types = {0};
    for (symbol_id id = 0; id < view->source->entries.count; id++) {
        symbol type = view->g->symbols.at[id];
        if (type.stored.rules && !table_get(all->explained, type.origin, 0) &&
            !is_in(other, type.origin))
            vec_push(all->c->memory, &types, type.origin);
    }
    return types;
}

static table *member_keys(const type_events *all, version_view *view, uint32_t stored)
{
    table *keys = table_new(all->c->memory);
    use_list uses = view_sampled_uses(view, excerpt_type(view->source, stored));
    for_each (place, &uses)
        *table_at(keys, view_member_key(view, place)) = 1;
    return keys;
}

/* A member is filed under the smallest type that has it, which keeps the search linear. */
static table *file_members(const type_events *all, const id_list *types, table **members)
{
    table *owners = table_new(all->c->memory); /* places in `types`, counted from 1 */
    for (size_t i = 0; i < types->count; i++) {
        members[i] = member_keys(all, all->c->from, types->at[i]);
        size_t cursor = 0;
        for (const table_entry *member; (member = table_next(members[i], &cursor));) {
            int64_t *owner = table_at(owners, member->key);
            if (!*owner || table_count(members[i]) < table_count(members[*owner - 1]))
                *owner = (int64_t)i + 1;
        }
    }
    return owners;
}

/* The owner of most of these members, counted from 1; 0 if there is none. */
static int64_t likeliest_owner(region *memory, const table *owners, const table *members)
{
    table *votes = table_new(memory);
    int64_t best = 0, most = 0;
    size_t cursor = 0;
    for (const table_entry *member; (member = table_next(members, &cursor));) {
        int64_t owner = table_get(owners, member->key, 0);
        if (owner && ++*table_at(votes, (uint64_t)owner) > most)
            best = owner, most++;
    }
    return best;
}

static double overlap(const table *some, const table *others)
{
    int64_t shared = 0;
    size_t cursor = 0;
    for (const table_entry *member; (member = table_next(some, &cursor));)
        shared += table_get(others, member->key, 0);
    return share(2 * shared, (int64_t)(table_count(some) + table_count(others)));
}

static void find_renumbered(type_events *all)
{
    const version_diff *c = all->c;
    id_list gone = unexplained(all, c->from, c->to), born = unexplained(all, c->to, c->from);
    if (!gone.count || !born.count)
        return;
    table **old_members = NEW(c->memory, table *, gone.count);
    const table *owners = file_members(all, &gone, old_members);
    for_each (type, &born) {
        const table *members = member_keys(all, c->to, *type);
        int64_t place = likeliest_owner(c->memory, owners, members) - 1;
        if (place < 0 || table_get(all->explained, gone.at[place], 0) ||
            overlap(members, old_members[place]) < SAME_MEMBERS)
            continue;
        *table_at(all->explained, *type) = 1;
        *table_at(all->explained, gone.at[place]) = 1;
        record(all, RENUMBERED,
               (event){.type = *type, .source = gone.at[place], .weight = weight_in(c->to, *type)});
    }
}

/* Seen from the later version, a merge is a split and a split a merge. */
static void find_descents(type_events *all)
{
    const version_diff *c = all->c;
    int64_t from = c->from->source->version, to = c->to->source->version;
    descent_list steps =
        store_descents(c->to->source->store, c->memory, MIN(from, to), MAX(from, to));
    for_each (step, &steps) {
        descent seen = from < to ? *step : (descent){!step->is_merge, step->source, step->type};
        uint32_t part = seen.is_merge ? seen.source : seen.type;
        const version_view *holder = seen.is_merge ? c->from : c->to;
        if (!is_in(c->from, seen.source) || !is_in(c->to, seen.type) ||
            is_in(seen.is_merge ? c->to : c->from, part) || table_get(all->explained, part, 0))
            continue;
        *table_at(all->explained, part) = 1;
        record(
            all, seen.is_merge ? MERGED : SPLIT,
            (event){.type = seen.type, .source = seen.source, .weight = weight_in(holder, part)});
    }
}

static void find_rest(type_events *all, fate what, const version_view *view,
                      const version_view *other)
{
    id_list types = unexplained(all, view, other);
    for_each (type, &types)
        record(all, what,
               (event){.type = *type, .source = ID_NONE, .weight = weight_in(view, *type)});
}

/* A type has grown if it has more rules than before; one that only swapped some was refactored. */
static void find_grown(type_events *all)
{
    const version_diff *c = all->c;
    table *places = table_new(c->memory); /* by type: among the events, counted from 1 */
    for_each (change, &c->changes.added) {
        uint32_t type = change->head, before = counts_in(c->from, type).rules;
        if (!before || counts_in(c->to, type).rules <= before ||
            (c->type == ID_NONE ? is_helper(c->to, type) : type != c->type))
            continue;
        int64_t *place = table_at(places, type);
        *place = *place ? *place : (int64_t)table_count(places);
        vec_resize(c->memory, &all->events[GROWN], table_count(places));
        event *growth = &all->events[GROWN].at[*place - 1];
        growth->type = type;
        growth->source = ID_NONE;
        growth->weight += total_weight(change->after);
        vec_push(c->memory, &growth->gained, change->rule);
    }
}

static void describe_event(const version_diff *c, fate what, const event *happened, json_t *item)
{
    version_view *holder = what == GONE ? c->from : c->to;
    symbol_id type = excerpt_type(holder->source, happened->type);
    describe_type(holder, type, item);
    id_list rules = what == GROWN ? (id_list){0} : excerpt_rules_of(holder->source, type, 1);
    if (what == GROWN) {
        json_t *gained = describe_list(c->memory, "gained", happened->gained.count, item);
        for (size_t i = 0; i < happened->gained.count && (c->full || i < GAINS_LISTED); i++) {
            vec_push(c->memory, &rules, excerpt_held_rule(holder->source, happened->gained.at[i]));
            json_add(c->memory, gained, json_string(readable_body(holder, vec_last(&rules))));
        }
    }
    if (rules.count)
        describe_example(holder, rules.at[0], item);
    /* Here `source` is a type. */
    if (json_object_get(item, "source"))
        json_put(c->memory, item, "example_source", json_incref(json_object_get(item, "source")));
    json_object_del(item, "source");
    if (happened->source != ID_NONE)
        describe_type(c->from, excerpt_type(c->from->source, happened->source),
                      json_put(c->memory, item, "source", json_object()));
}

static int weightiest_first(const void *left, const void *right)
{
    const event *a = left, *b = right;
    if (a->weight != b->weight)
        return ORDER(b->weight, a->weight);
    return ORDER(pair_key(a->type, a->source), pair_key(b->type, b->source));
}

void diff_types(const version_diff *c)
{
    static const char *const KEYS[FATES] = {"born",  "grown",      "merged",
                                            "split", "renumbered", "gone"};
    type_events all = {.c = c, .explained = table_new(c->memory)};
    find_renumbered(&all);
    find_descents(&all);
    find_rest(&all, BORN, c->to, c->from);
    find_rest(&all, GONE, c->from, c->to);
    find_grown(&all);
    json_t *section = diff_section(c, "types"), *item;
    for (fate what = 0; what < FATES; what++) {
        vec_sort(&all.events[what], weightiest_first);
        json_t *list = describe_list(c->memory, KEYS[what], all.events[what].count, section);
        for_each (happened, &all.events[what])
            if ((item = diff_item(c, list, TYPES_LISTED)))
                describe_event(c, what, happened, item);
    }
}
