/* Finds repeated phrases by sorting the places in all bodies by what follows them, one symbol at a
 * time, as a suffix tree would. A repeat suggests a chunk; one that is a whole body, a fold; one
 * that is the body of two types, a merge. */
#include <math.h>

#include "base/table.h"
#include "learn/search/survey.h"

enum {
    LONGEST_CHUNK = 48, /* longer repeats are built from shorter ones */
    FOLD_QUOTAS = 3, /* folds and merges are cheap to forecast, and their rough gains say little */
    MOST_OWNERS = 4  /* of one body, that are compared with each other */
};

/* A body of `type` that `other` has too or, if they are the same, that occurs elsewhere. */
typedef struct {
    symbol_id type, other;
    phrase body;
    double bits; /* that are spent on its repeats */
    uint32_t order;
} shared_body;

typedef struct {
    survey *survey;
    VEC(shared_body) shared;
} repeat_finder;

static void note_shared(repeat_finder *f, symbol_id a, symbol_id b, phrase body, double bits)
{
    vec_push(f->survey->memory, &f->shared,
             (shared_body){MIN(a, b), MAX(a, b), body, bits, (uint32_t)f->shared.count});
}

static void note_owners(repeat_finder *f, const stretch *items, size_t count)
{
    const survey *s = f->survey;
    symbol_id owners[MOST_OWNERS];
    phrase body = phrase_of(items);
    for (size_t i = 0, found = 0; i < count && found < MOST_OWNERS; i++) {
        if (items[i].length != body.length)
            continue;
        symbol_id head = s->grammar->rules.at[items[i].rule].head;
        double bits = phrase_bits(s, body);
        note_shared(f, head, head, body, (double)(count - 1) * bits);
        for (size_t k = 0; k < found; k++)
            note_shared(f, head, owners[k], body, bits + s->symbol_bits[s->edge]);
        owners[found++] = head;
    }
}

static void offer_chunk(survey *s, phrase text, size_t count)
{
    double all = log2((double)s->grammar->totals.mentions), uses = (double)count;
    double gain = (uses - 1) * phrase_bits(s, text) - uses * (all - log2(uses));
    if (gain > 0)
        survey_offer(s, MOVE_CHUNK, ID_NONE, &text, 1, gain);
}

/* If so, a longer repeat covers them all, and none of them is a whole body. */
static bool follow_one_symbol(const stretch *items, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!items[i].start || items[i].body[items[i].start - 1] != items->body[items->start - 1])
            return false;
    return true;
}

/* The stretches are equal. */
static void lengthen(repeat_finder *f, stretch *items, size_t count)
{
    survey *s = f->survey;
    phrase text = phrase_of(items);
    for (size_t i = 0; i < count; i++)
        items[i].key = items[i].end < items[i].length ? items[i].body[items[i].end] : s->edge;
    survey_group(s, items, count);
    bool branches = group_size(items, count) < count || items->key == s->edge;
    if (text.length > 1 && (branches || text.length == LONGEST_CHUNK))
        offer_chunk(s, text, count);
    if (branches)
        note_owners(f, items, count);
    for (size_t size; count && text.length < LONGEST_CHUNK; items += size, count -= size) {
        size = group_size(items, count);
        if (size == 1 || items->key == s->edge || follow_one_symbol(items, size))
            continue;
        for (size_t i = 0; i < size; i++)
            items[i].end++;
        lengthen(f, items, size);
    }
}

static int by_types(const void *left, const void *right)
{
    const shared_body *a = left, *b = right;
    uint64_t first = pair_key(a->type, a->other), second = pair_key(b->type, b->other);
    return first != second ? ORDER(first, second) : ORDER(a->order, b->order);
}

static void offer_shared(survey *s, const shared_body *bodies, size_t count)
{
    double bits = 0;
    s->phrases.count = 0;
    for (size_t i = 0; i < count; i++) {
        bits += bodies[i].bits;
        vec_push(s->memory, &s->phrases, bodies[i].body);
        if (bodies->type == bodies->other)
            survey_offer(s, MOVE_FOLD, bodies->type, &bodies[i].body, 1, bodies[i].bits);
    }
    if (bodies->type != bodies->other)
        survey_offer_merge(s, bodies->type, bodies->other, 2 * bits);
    if (count == 1)
        return;
    survey_offer(s, MOVE_FOLD, bodies->type, s->phrases.at, count, bits);
    if (bodies->type != bodies->other) {
        survey_offer(s, MOVE_FOLD, bodies->other, s->phrases.at, count, bits);
        survey_offer(s, MOVE_CLASS, ID_NONE, s->phrases.at, count, bits);
    }
}

static void offer_folds_and_merges(repeat_finder *f)
{
    survey *s = f->survey;
    vec_sort(&f->shared, by_types);
    for (size_t first = 0, end = 0; first < f->shared.count; first = end) {
        const shared_body *group = &f->shared.at[first];
        while (end < f->shared.count && f->shared.at[end].type == group->type &&
               f->shared.at[end].other == group->other)
            end++;
        offer_shared(s, group, end - first);
    }
    for_each (r, &s->grammar->rules)
        if (r->length == 1 && r->arity == 1 && rule_is_live(r) && !rule_is_pinned(r))
            survey_offer_merge(s, r->head, r->body[0], 2 * phrase_bits(s, body_of(r)));
}

void survey_repeats(survey *s)
{
    repeat_finder f = {.survey = s};
    stretch_list places = {0};
    for_each (r, &s->grammar->rules)
        for (uint32_t i = 0; i < r->length && rule_is_live(r); i++)
            vec_push(s->memory, &places,
                     (stretch){r->body, (rule_id)(r - s->grammar->rules.at), i, i, r->length, 0});
    size_t first = s->moves.count;
    if (places.count)
        lengthen(&f, places.at, places.count);
    survey_trim(s, first, s->quota);
    first = s->moves.count;
    offer_folds_and_merges(&f);
    survey_trim(s, first, FOLD_QUOTAS * s->quota);
}
