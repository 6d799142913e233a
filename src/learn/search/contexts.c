/* Finds the rules of one head that share a prefix and a suffix, by sorting them from both ends.
 * What stands between, their fillers, can replace each other: evidence of a type. */
#include <math.h>

#include "base/table.h"
#include "learn/search/survey.h"

enum {
    MOST_BRANCHINGS = 10, /* followed from each end, which bounds the work on each rule */
    PIVOTS = 3,           /* the shortest fillers of a context, each paired with the others */
    MOST_PARTNERS = 24,
    LONGEST_MEMBER = 3, /* of a class made from all of a context's fillers */
    MOST_LONG_MEMBERS = 48
};

typedef struct {
    phrase first, second; /* the first is no longer */
    double bits;          /* that their shared contexts cost */
    uint32_t order;
} filler_pair;

typedef struct {
    survey *survey;
    table *pair_numbers;
    VEC(filler_pair) pairs;
    move_list factors, classes;
    stretch_list fillers;
} context_finder;

static bool is_type(const survey *s, phrase text)
{
    return text.length == 1 && !is_word(s->grammar, text.symbols[0]);
}

static uint64_t phrase_hash(phrase text)
{
    return hash_bytes(text.symbols, text.length * sizeof *text.symbols, 0);
}

/* Pairs whose hashes collide share their evidence, which does no harm. */
static void note_pair(context_finder *f, phrase first, phrase second, double bits)
{
    survey *s = f->survey;
    int64_t *number = table_at(f->pair_numbers, phrase_hash(first) + phrase_hash(second));
    if (!*number) {
        vec_push(s->memory, &f->pairs, (filler_pair){first, second, 0, (uint32_t)f->pairs.count});
        *number = (int64_t)f->pairs.count;
    }
    f->pairs.at[*number - 1].bits += bits;
    s->work += 15;
}

/* An empty filler makes the other optional, and each is then read with a neighbour. */
static void compare_fillers(context_finder *f, const stretch *shorter, const stretch *longer,
                            double bits)
{
    phrase a = phrase_of(shorter), b = phrase_of(longer);
    if (a.length) {
        if (a.symbols[0] != b.symbols[0] && a.symbols[a.length - 1] != b.symbols[b.length - 1])
            note_pair(f, a, b, bits);
        return;
    }
    if (shorter->start)
        note_pair(f, (phrase){a.symbols - 1, 1}, (phrase){b.symbols - 1, b.length + 1}, bits);
    if (shorter->end < shorter->length)
        note_pair(f, (phrase){a.symbols, 1}, (phrase){b.symbols, b.length + 1}, bits);
}

static void offer_factor(context_finder *f, symbol_id type, uint32_t prefix, uint32_t suffix,
                         double gain)
{
    survey *s = f->survey;
    s->keys.count = 0;
    for_each (filler, &f->fillers)
        vec_push(s->memory, &s->keys, filler->rule);
    vec_push(s->memory, &f->factors,
             (move){.kind = MOVE_FACTOR,
                    .type = type,
                    .count = (uint32_t)s->keys.count,
                    .rules = region_copy(s->memory, s->keys.at, s->keys.count * sizeof(rule_id)),
                    .prefix = prefix,
                    .suffix = suffix,
                    .gain = gain});
}

static void offer_factors(context_finder *f, double bits)
{
    const stretch *shortest = f->fillers.at;
    uint32_t prefix = shortest->start, suffix = shortest->length - shortest->end;
    double gain = (double)(f->fillers.count - 1) * bits;
    bool optional = shortest->start == shortest->end;
    if (f->fillers.count - optional > 1)
        offer_factor(f, ID_NONE, prefix, suffix, gain - optional * bits);
    if (is_type(f->survey, phrase_of(shortest)))
        offer_factor(f, shortest->body[prefix], prefix, suffix, gain);
    if (!optional || shortest->length == 1)
        return;
    if (prefix)
        offer_factor(f, ID_NONE, prefix - 1, suffix, gain * (1 - 1.0 / shortest->length));
    if (suffix)
        offer_factor(f, ID_NONE, prefix, suffix - 1, gain * (1 - 1.0 / shortest->length));
}

/* All the short fillers at once: as a new type, or as more of a type that is among them. */
static void offer_classes(context_finder *f, double bits)
{
    survey *s = f->survey;
    s->phrases.count = 0;
    for_each (filler, &f->fillers) {
        phrase text = phrase_of(filler);
        if (text.length > (s->phrases.count < MOST_LONG_MEMBERS ? LONGEST_MEMBER : 1))
            break;
        if (text.length)
            vec_push(s->memory, &s->phrases, text);
    }
    size_t count = s->phrases.count;
    if (count < 3)
        return;
    const phrase *first = s->phrases.at;
    move found = is_type(s, *first)
                     ? move_folding(s->memory, MOVE_EXTEND, first->symbols[0], first + 1, count - 1)
                     : move_folding(s->memory, MOVE_CLASS, ID_NONE, first, count);
    found.gain = (double)(count - 1) * bits;
    vec_push(s->memory, &f->classes, found);
}

/* Shortest first, and types before words; long ones stay in any order. */
static void order_fillers(context_finder *f, const stretch *items, size_t count)
{
    enum { RANKS = 12 };
    size_t starts[RANKS + 1] = {0};
    vec_resize(f->survey->memory, &f->fillers, count);
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < count; i++) {
            phrase text = phrase_of(&items[i]);
            uint32_t rank =
                MIN(text.length + (text.length && !is_type(f->survey, text)), RANKS - 1);
            if (pass)
                f->fillers.at[starts[rank]++] = items[i];
            else
                starts[rank + 1]++;
        }
        for (int rank = 0; rank < RANKS && !pass; rank++)
            starts[rank + 1] += starts[rank];
    }
}

static void use_context(context_finder *f, const stretch *items, size_t count)
{
    survey *s = f->survey;
    double bits = phrase_bits(s, (phrase){items->body, items->start}) +
                  phrase_bits(s, (phrase){items->body + items->end, items->length - items->end});
    order_fillers(f, items, count);
    offer_factors(f, bits);
    offer_classes(f, bits);
    const stretch *fillers = f->fillers.at;
    for (size_t i = 0; i < MIN(count, PIVOTS); i++)
        for (size_t k = i + 1; k < MIN(count, MOST_PARTNERS); k++)
            compare_fillers(f, &fillers[i], &fillers[k], bits + s->symbol_bits[s->edge]);
    s->work += 8 * count + 40;
}

/* Sets each key to the filler's first or last symbol, and returns whether all are one symbol. */
static bool key_by_end(const survey *s, stretch *items, size_t count, bool last)
{
    bool same = true;
    for (stretch *item = items; item < items + count; item++) {
        item->key =
            item->start == item->end ? s->edge : item->body[last ? item->end - 1 : item->start];
        same &= item->key == items->key;
    }
    return same && items->key != s->edge;
}

static void shorten(stretch *items, size_t count, bool last)
{
    for (stretch *item = items; item < items + count; item++) {
        item->start += !last;
        item->end -= last;
    }
}

/* The stretches share their context. Moves what else they share at one end into it. */
static void narrow(survey *s, stretch *items, size_t count, bool last)
{
    for (; key_by_end(s, items, count, last); s->work += count)
        shorten(items, count, last);
}

typedef void context_step(context_finder *f, stretch *items, size_t count, unsigned depth);

static void branch(context_finder *f, stretch *items, size_t count, bool last, context_step *step,
                   unsigned depth)
{
    survey *s = f->survey;
    key_by_end(s, items, count, last);
    survey_group(s, items, count);
    for (size_t size; count && depth < MOST_BRANCHINGS; items += size, count -= size) {
        size = group_size(items, count);
        if (size > 1)
            step(f, items, size, depth + 1);
    }
}

static void follow_suffixes(context_finder *f, stretch *items, size_t count, unsigned depth)
{
    narrow(f->survey, items, count, true);
    if (key_by_end(f->survey, items, count, false))
        return; /* a longer prefix finds them */
    if (items->end - items->start < items->length)
        use_context(f, items, count);
    branch(f, items, count, true, follow_suffixes, depth);
}

static void follow_prefixes(context_finder *f, stretch *items, size_t count, unsigned depth)
{
    narrow(f->survey, items, count, false);
    follow_suffixes(f, items, count, 0);
    for (stretch *item = items; item < items + count; item++)
        item->end = item->length;
    branch(f, items, count, false, follow_prefixes, depth);
}

static int most_bits_first(const void *left, const void *right)
{
    const filler_pair *a = left, *b = right;
    return a->bits != b->bits ? ORDER(b->bits, a->bits) : ORDER(a->order, b->order);
}

static void offer_pair(survey *s, const filler_pair *pair)
{
    phrase both[] = {pair->first, pair->second};
    survey_offer(s, MOVE_CLASS, ID_NONE, both, 2, pair->bits);
    for (int i = 0; i < 2; i++)
        if (is_type(s, both[i]))
            survey_offer(s, MOVE_EXTEND, both[i].symbols[0], &both[1 - i], 1, pair->bits);
    if (is_type(s, both[0]) && is_type(s, both[1]))
        survey_offer_merge(s, both[0].symbols[0], both[1].symbols[0], pair->bits);
}

static void offer_pairs(context_finder *f)
{
    survey *s = f->survey;
    /* A long phrase that was seen once becomes a rule that costs about as much as it saves. */
    for_each (pair, &f->pairs)
        pair->bits -= is_type(s, pair->first) ? 0 : 2 * (pair->first.length + pair->second.length);
    vec_sort(&f->pairs, most_bits_first);
    for (size_t i = 0; i < MIN(f->pairs.count, 2 * s->quota); i++)
        offer_pair(s, &f->pairs.at[i]);
    s->work += 20 * f->pairs.count;
}

static void offer_family(survey *s, const move_list *family)
{
    size_t first = s->moves.count;
    vec_append(s->memory, &s->moves, family->at, family->count);
    survey_trim(s, first, s->quota);
}

void survey_contexts(survey *s)
{
    context_finder f = {.survey = s, .pair_numbers = table_new(s->memory)};
    stretch_list bodies = {0};
    for_each (r, &s->grammar->rules)
        if (rule_is_live(r) && !rule_is_lexical(r))
            vec_push(s->memory, &bodies,
                     (stretch){r->body, (rule_id)(r - s->grammar->rules.at), 0, r->length,
                               r->length, r->head});
    survey_group(s, bodies.at, bodies.count);
    for (size_t first = 0, size; first < bodies.count; first += size) {
        size = group_size(bodies.at + first, bodies.count - first);
        if (size > 1)
            follow_prefixes(&f, bodies.at + first, size, 0);
    }
    offer_family(s, &f.factors);
    offer_family(s, &f.classes);
    offer_pairs(&f);
}
