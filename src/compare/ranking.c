#include "compare/ranking.h"

#include <math.h>

#include "base/heap.h"
#include "compare/statistics.h"

typedef enum {
    SLOT,   /* its rules list its members */
    BROAD,  /* its members are words, which it has through other types */
    PHRASE, /* the rest */
    GROUP_COUNT
} type_group;

/* Each group gives this many types in turn, so that the default list has some of each. */
static const size_t TURN[GROUP_COUNT] = {20, 18, 12};
/* Chosen by eye on books, utterances and logs. A higher power of the uses brings up vague types,
 * and a higher one of the distinctness, parts of fixed phrases. */
static const double USES_POWER = 0.25, DISTINCTNESS_POWER = 1.5;
/* The weight of a type's own neighbours, against the corpus's, in predicting one more. */
static const double OWN_WEIGHT = 0.7;
static const double WORTH_UNIT = 1e-6; /* heap keys are whole numbers */

typedef struct {
    uint64_t key;
    double bits; /* its part of the entropy of the type's members */
} member;

typedef VEC(member) member_list;

typedef struct {
    type_group group;
    member_list members; /* those that recur */
    double weight;       /* what each bit of variety is worth */
} profile;

/* The words of the sample, with ID_NONE for the edge of a sentence. */
typedef struct {
    table *counts;
    int64_t total;
} background;

static background background_of(version_view *view, region *memory)
{
    background words = {table_new(memory), 0};
    for_each (drawn, &view_corpus(view)->sentences) {
        const sentence *s = view_sentence(view, drawn->sentence);
        for (uint32_t i = 0; i <= s->length; i++)
            ++*table_at(words.counts, i < s->length ? s->words[i] : ID_NONE);
        words.total += s->length + 1;
    }
    return words;
}

/* The bits that knowing the type saves on its two neighbours. Each use is predicted from the
 * others, so that a rare type gains nothing by chance. */
static double distinctness(const version_view *view, const use_list *uses, background words,
                           region *memory)
{
    table *neighbours = table_new(memory);
    for_each (place, uses) {
        const sentence *s = view_sentence(view, place->sentence);
        ++*table_at(neighbours, pair_key(0, place->start ? s->words[place->start - 1] : ID_NONE));
        ++*table_at(neighbours,
                    pair_key(1, place->end < s->length ? s->words[place->end] : ID_NONE));
    }
    double bits = 0;
    size_t cursor = 0;
    for (const table_entry *next; (next = table_next(neighbours, &cursor));) {
        double usual = share(table_get(words.counts, key_second(next->key), 0), words.total);
        double own = share(next->value - 1, (int64_t)uses->count - 1);
        bits += share(next->value, (int64_t)uses->count) *
                log2(OWN_WEIGHT * own / usual + 1 - OWN_WEIGHT);
    }
    return fmax(0, bits);
}

static type_group group_of(const version_view *view, const use_list *uses)
{
    size_t listed = 0, words = 0;
    for_each (place, uses) {
        listed += !view->g->rules.at[place->rule].arity;
        words += place->end - place->start == 1;
    }
    return 2 * listed > uses->count ? SLOT : 10 * words > 9 * uses->count ? BROAD : PHRASE;
}

static profile profile_of(version_view *view, region *memory, symbol_id type, background words)
{
    use_list uses = view_sampled_uses(view, type);
    region *scratch = region_child(memory);
    profile made = {.group = group_of(view, &uses),
                    .weight = pow((double)uses.count, USES_POWER) *
                              pow(distinctness(view, &uses, words, scratch), DISTINCTNESS_POWER)};
    table *counts = table_new(scratch);
    for_each (place, &uses)
        if (made.group != PHRASE || place->end - place->start > 1)
            ++*table_at(counts, view_member_key(view, place));
    size_t cursor = 0;
    for (const table_entry *count; (count = table_next(counts, &cursor));) {
        double chance = share(count->value, (int64_t)uses.count);
        if (count->value > 1)
            vec_push(memory, &made.members, (member){count->key, -chance * log2(chance)});
    }
    region_close(scratch);
    return made;
}

/* Less is better. */
static int64_t rank_key(const profile *type, const table *shown)
{
    double variety = 0;
    for_each (next, &type->members)
        variety += table_get(shown, next->key, 0) ? 0 : next->bits;
    return -llround(variety * type->weight / WORTH_UNIT);
}

/* Greedily, best first. A type's worth can only fall, so it is measured again only when it leads.
 */
static id_list rank_group(region *memory, const profile *profiles, size_t count, type_group wanted)
{
    table *shown = table_new(memory);
    min_heap queue = {0};
    for (symbol_id id = START_SYMBOL + 1; id < count; id++)
        if (profiles[id].group == wanted)
            heap_push(memory, &queue, rank_key(&profiles[id], shown), id);
    id_list order = {0};
    while (queue.count && queue.at[0].key < 0) {
        heap_entry best = heap_pop(&queue);
        int64_t key = rank_key(&profiles[best.id], shown);
        if (key != best.key) {
            heap_push(memory, &queue, key, best.id);
            continue;
        }
        vec_push(memory, &order, best.id);
        for_each (next, &profiles[best.id].members)
            *table_at(shown, next->key) = 1;
    }
    return order;
}

static id_list in_turns(region *memory, const id_list groups[GROUP_COUNT])
{
    id_list order = {0};
    for (size_t round = 0, before = SIZE_MAX; order.count != before; round++) {
        before = order.count;
        for (type_group from = 0; from < GROUP_COUNT; from++)
            for (size_t i = round * TURN[from];
                 i < MIN(groups[from].count, (round + 1) * TURN[from]); i++)
                vec_push(memory, &order, groups[from].at[i]);
    }
    return order;
}

/* The types that the sample says nothing for, commonest first. */
static void append_rest(const version_view *view, region *scratch, id_list *order)
{
    bool *ranked = NEW(scratch, bool, view->source->entries.count);
    for_each (id, order)
        ranked[*id] = true;
    min_heap queue = {0};
    for (symbol_id id = 0; id < view->source->entries.count; id++)
        if (!ranked[id] && view->g->symbols.at[id].stored.rules)
            heap_push(scratch, &queue, -view->g->symbols.at[id].stored.uses, id);
    while (queue.count)
        vec_push(view->memory, order, heap_pop(&queue).id);
}

static id_list named_first(const version_view *view, const id_list *order)
{
    id_list sorted = {0};
    for (int named = 1; named >= 0; named--)
        for_each (id, order)
            if ((view->source->entries.at[*id].name != NULL) == named)
                vec_push(view->memory, &sorted, *id);
    return sorted;
}

id_list rank_types(version_view *view)
{
    region *scratch = region_child(view->memory);
    size_t count = view->source->entries.count;
    background words = background_of(view, scratch);
    profile *profiles = NEW(scratch, profile, count);
    for (symbol_id id = START_SYMBOL + 1; id < count; id++)
        if (view->g->symbols.at[id].stored.rules)
            profiles[id] = profile_of(view, scratch, id, words);
    id_list groups[GROUP_COUNT];
    for (type_group which = 0; which < GROUP_COUNT; which++)
        groups[which] = rank_group(scratch, profiles, count, which);
    id_list order = in_turns(view->memory, groups);
    append_rest(view, scratch, &order);
    region_close(scratch);
    return named_first(view, &order);
}
