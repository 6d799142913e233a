#include "compare/ranking.h"

#include <math.h>

#include "base/heap.h"
#include "compare/statistics.h"

typedef enum {
    SLOT,   /* its rules list its members */
    BROAD,  /* its members are words, which it has through other types */
    PHRASE, /* the rest */
    SHELVES
} shelf;

/* Each shelf gives this many types in turn, so that the default list has some of each. */
static const size_t TURN[SHELVES] = {20, 18, 12};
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
    shelf shelf;
    member_list members; /* those that recur */
    double weight;       /* what each bit of variety is worth */
} profile;

/* The words of the sample, with ID_NONE for the edge of a sentence. */
typedef struct {
    table *counts;
    int64_t total;
} background;

static background background_of(portrait *p, region *memory)
{
    background words = {table_new(memory), 0};
    for_each (drawn, &portrait_corpus(p)->sentences) {
        const sentence *s = portrait_sentence(p, drawn->sentence);
        for (uint32_t i = 0; i <= s->length; i++)
            ++*table_at(words.counts, i < s->length ? s->words[i] : ID_NONE);
        words.total += s->length + 1;
    }
    return words;
}

/* The bits that knowing the type saves on its two neighbours. Each use is predicted from the
 * others, so that a rare type gains nothing by chance. */
static double distinctness(const portrait *p, const use_list *uses, background words,
                           region *memory)
{
    table *neighbours = table_new(memory);
    for_each (place, uses) {
        const sentence *s = portrait_sentence(p, place->sentence);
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

static shelf shelf_of(const portrait *p, const use_list *uses)
{
    size_t listed = 0, words = 0;
    for_each (place, uses) {
        listed += !p->g->rules.at[place->rule].arity;
        words += place->end - place->start == 1;
    }
    return 2 * listed > uses->count ? SLOT : 10 * words > 9 * uses->count ? BROAD : PHRASE;
}

static profile profile_of(portrait *p, region *memory, symbol_id type, background words)
{
    use_list uses = portrait_sampled_uses(p, type);
    region *scratch = region_child(memory);
    profile made = {.shelf = shelf_of(p, &uses),
                    .weight = pow((double)uses.count, USES_POWER) *
                              pow(distinctness(p, &uses, words, scratch), DISTINCTNESS_POWER)};
    table *counts = table_new(scratch);
    for_each (place, &uses)
        if (made.shelf != PHRASE || place->end - place->start > 1)
            ++*table_at(counts, portrait_member_key(p, place));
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
static id_list rank_shelf(region *memory, const profile *profiles, size_t count, shelf wanted)
{
    table *shown = table_new(memory);
    min_heap queue = {0};
    for (symbol_id id = START_SYMBOL + 1; id < count; id++)
        if (profiles[id].shelf == wanted)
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

static id_list in_turns(region *memory, const id_list shelves[SHELVES])
{
    id_list order = {0};
    for (size_t round = 0, before = SIZE_MAX; order.count != before; round++) {
        before = order.count;
        for (shelf from = 0; from < SHELVES; from++)
            for (size_t i = round * TURN[from];
                 i < MIN(shelves[from].count, (round + 1) * TURN[from]); i++)
                vec_push(memory, &order, shelves[from].at[i]);
    }
    return order;
}

/* The types that the sample says nothing for, commonest first. */
static void append_rest(const portrait *p, region *scratch, id_list *order)
{
    bool *ranked = NEW(scratch, bool, p->source->entries.count);
    for_each (id, order)
        ranked[*id] = true;
    min_heap queue = {0};
    for (symbol_id id = 0; id < p->source->entries.count; id++)
        if (!ranked[id] && p->g->symbols.at[id].stored.rules)
            heap_push(scratch, &queue, -p->g->symbols.at[id].stored.uses, id);
    while (queue.count)
        vec_push(p->memory, order, heap_pop(&queue).id);
}

static id_list named_first(const portrait *p, const id_list *order)
{
    id_list sorted = {0};
    for (int named = 1; named >= 0; named--)
        for_each (id, order)
            if ((p->source->entries.at[*id].name != NULL) == named)
                vec_push(p->memory, &sorted, *id);
    return sorted;
}

id_list rank_types(portrait *p)
{
    region *scratch = region_child(p->memory);
    size_t count = p->source->entries.count;
    background words = background_of(p, scratch);
    profile *profiles = NEW(scratch, profile, count);
    for (symbol_id id = START_SYMBOL + 1; id < count; id++)
        if (p->g->symbols.at[id].stored.rules)
            profiles[id] = profile_of(p, scratch, id, words);
    id_list shelves[SHELVES];
    for (shelf which = 0; which < SHELVES; which++)
        shelves[which] = rank_shelf(scratch, profiles, count, which);
    id_list order = in_turns(p->memory, shelves);
    append_rest(p, scratch, &order);
    region_close(scratch);
    return named_first(p, &order);
}
