/* Finds skeletons that may be one template, in three ways, from the surest to the boldest. */
#include "learn/starts/skeletons/cost.h"

enum {
    MOST_RARE_PLACES = 3, /* that vary together, as a user, a group and a host do */
    NEIGHBOURS = 24,      /* in sorted order, with which a skeleton is aligned */
    LOOKAHEAD = 8         /* cells, for the next word that two skeletons share */
};

/* Different messages often begin alike, so each of several places must save this many bits. */
static const double SEVERAL_PLACES_MARGIN = 8;

typedef struct {
    region *memory;
    skeleton_set *set;
    const word_evidence *evidence;
    VEC(variant) variants;
} search;

static size_t constants_in(const skeleton_set *set, variant v)
{
    size_t count = 0;
    for (size_t i = v.start; i < v.end; i++)
        count += is_constant_word(set, v.of->cells.at[i]);
    return count;
}

static variant whole(skeleton *s)
{
    return (variant){s, 0, s->cells.count};
}

/* ---- Skeletons that are equal outside some places ---- */

typedef struct {
    uint64_t key; /* a hash of the skeleton with fields in those places */
    uint32_t skeleton, place_count, places[MOST_RARE_PLACES];
} masked;

typedef VEC(masked) masked_list;

typedef struct {
    masked *members;
    size_t count;
    double gain;
} group;

static void mask_place(masked *m, const skeleton *s, uint32_t place)
{
    m->key = skeleton_hash_without(s, m->key, place);
    m->places[m->place_count++] = place;
}

static void mask_each_place(search *in, uint32_t index, masked_list *found)
{
    const skeleton *s = &in->set->all.at[index];
    uint64_t key = skeleton_hash(s);
    for (uint32_t place = 0; place < s->cells.count; place++) {
        masked one = {.key = key, .skeleton = index};
        mask_place(&one, s, place);
        vec_push(in->memory, found, one);
    }
}

/* The words that fewest skeletons have are the likeliest values. */
static void mask_rarest_places(search *in, uint32_t index, const uint32_t *uses, masked_list *found)
{
    const skeleton *s = &in->set->all.at[index];
    masked one = {.key = skeleton_hash(s), .skeleton = index};
    for (uint64_t last = 0; one.place_count < MOST_RARE_PLACES;) {
        uint64_t rarest = UINT64_MAX;
        for (uint32_t place = 0; place < s->cells.count; place++)
            if (is_constant_word(in->set, s->cells.at[place]) &&
                pair_key(uses[s->cells.at[place]], place) > last)
                rarest = MIN(rarest, pair_key(uses[s->cells.at[place]], place));
        if (rarest == UINT64_MAX)
            return;
        mask_place(&one, s, key_second(last = rarest));
        if (one.place_count > 1)
            vec_push(in->memory, found, one);
    }
}

static masked_list mask_skeletons(search *in, bool several_places)
{
    masked_list found = {0};
    uint32_t *uses = NEW(in->memory, uint32_t, in->set->corpus->grammar->symbols.count);
    for_each (s, &in->set->all)
        for_each (cell, &s->cells)
            if (*cell != FIELD)
                uses[*cell]++;
    for (uint32_t index = 0; index < in->set->all.count; index++)
        if (several_places)
            mask_rarest_places(in, index, uses, &found);
        else
            mask_each_place(in, index, &found);
    return found;
}

static int by_key(const void *left, const void *right)
{
    const masked *a = left, *b = right;
    return a->key != b->key ? ORDER(a->key, b->key) : ORDER(a->skeleton, b->skeleton);
}

static int by_cell(const void *left, const void *right)
{
    const variant *a = left, *b = right;
    return ORDER(a->of->cells.at[a->start], b->of->cells.at[b->start]);
}

static int best_first(const void *left, const void *right)
{
    const group *a = left, *b = right;
    return a->gain != b->gain ? ORDER(b->gain, a->gain) : ORDER(a->members, b->members);
}

/* Each place must pay for itself. */
static double group_gain(search *in, const group *g)
{
    const masked *first = g->members;
    skeleton *all = in->set->all.at;
    size_t constants = constants_in(in->set, whole(&all[first->skeleton]));
    for (uint32_t i = 0; i < first->place_count; i++)
        constants -= is_constant_word(in->set, all[first->skeleton].cells.at[first->places[i]]);
    double total = 0;
    for (const uint32_t *place = first->places; place < first->places + first->place_count;
         place++) {
        in->variants.count = 0;
        for (const masked *m = g->members; m < g->members + g->count; m++)
            vec_push(in->memory, &in->variants, (variant){&all[m->skeleton], *place, *place + 1});
        vec_sort(&in->variants, by_cell);
        size_t distinct = 1;
        for_each (v, &in->variants)
            if (by_cell(v, &in->variants.at[distinct - 1]))
                in->variants.at[distinct++] = *v;
        double gain = field_gain(in->set, in->evidence, in->variants.at, distinct, constants);
        if (distinct < 2 || !(gain > (first->place_count > 1 ? SEVERAL_PLACES_MARGIN : 0)))
            return 0;
        total += gain;
    }
    return total;
}

/* Leaves out the members that an earlier group took. */
static bool apply_group(search *in, group *g, bool *taken)
{
    size_t left = 0;
    for (size_t i = 0; i < g->count; i++)
        if (!taken[g->members[i].skeleton])
            g->members[left++] = g->members[i];
    g->count = left;
    if (left < 2 || !(group_gain(in, g) > 0))
        return false;
    for (const masked *m = g->members; m < g->members + g->count; m++) {
        taken[m->skeleton] = true;
        for (uint32_t i = 0; i < m->place_count; i++)
            skeleton_widen(in->set, &in->set->all.at[m->skeleton], m->places[i], m->places[i] + 1);
    }
    return true;
}

static bool merge_groups(search *in, bool several_places)
{
    masked_list found = mask_skeletons(in, several_places);
    vec_sort(&found, by_key);
    VEC(group) groups = {0};
    for (size_t start = 0, end = 0; start < found.count; start = end) {
        while (end < found.count && found.at[end].key == found.at[start].key)
            end++;
        group g = {found.at + start, end - start, 0};
        if (g.count > 1 && (g.gain = group_gain(in, &g)) > 0)
            vec_push(in->memory, &groups, g);
    }
    vec_sort(&groups, best_first);
    bool *taken = NEW(in->memory, bool, in->set->all.count), merged = false;
    for_each (g, &groups)
        merged |= apply_group(in, g, taken);
    return merged;
}

/* ---- Pairs that differ in several places, or in length ---- */

static symbol_id cell_of(variant v, size_t offset)
{
    return v.of->cells.at[v.start + offset];
}

static size_t size_of(variant v)
{
    return v.end - v.start;
}

/* Ends both stretches before the nearest word that they share, if there is one. */
static void end_at_shared_word(const skeleton_set *set, variant *a, variant *b)
{
    size_t nearest = SIZE_MAX, in_a = size_of(*a), in_b = size_of(*b);
    for (size_t i = 0, words = 0; i < size_of(*a) && i < nearest && words < LOOKAHEAD; i++) {
        if (!is_constant_word(set, cell_of(*a, i)))
            continue;
        words++;
        for (size_t j = 0; j < size_of(*b) && i + j < nearest; j++)
            if (cell_of(*a, i) == cell_of(*b, j)) {
                nearest = i + j;
                in_a = i;
                in_b = j;
            }
    }
    a->end = a->start + in_a;
    b->end = b->start + in_b;
}

/* Drops the cells that two stretches of different lengths share at either end. A rule cannot be
 * empty, so what only one has needs a field beside it to take it in, or the brackets around it. */
static bool trim(const skeleton_set *set, variant *a, variant *b)
{
    size_t shorter = MIN(size_of(*a), size_of(*b)), front = 0, back = 0;
    while (front < shorter && cell_of(*a, front) == cell_of(*b, front))
        front++;
    while (back < shorter &&
           cell_of(*a, size_of(*a) - 1 - back) == cell_of(*b, size_of(*b) - 1 - back))
        back++;
    variant within = size_of(*a) == shorter ? *a : *b;
    if (front + back == shorter && size_of(*a) + size_of(*b) == 2 * shorter + 1 && front && back &&
        is_mark_among(set, cell_of(within, front - 1), "([{") &&
        is_mark_among(set, cell_of(within, front), ")]}") && !set->blanked) {
        front--;
        back--;
    } else if (front + back >= shorter) {
        front = MIN(front + 1, shorter);
        while (front && front + back >= shorter && cell_of(within, front - 1) != FIELD)
            front--;
        if (!front || front + back < shorter)
            return false;
        back = shorter - front--;
    }
    *a = (variant){a->of, a->start + front, a->end - back};
    *b = (variant){b->of, b->start + front, b->end - back};
    return true;
}

static void add_difference(search *in, variant a, variant b)
{
    vec_push(in->memory, &in->variants, a);
    vec_push(in->memory, &in->variants, b);
}

/* Lists the differences, as pairs of variants. False if fields cannot bridge them. */
static bool align(search *in, skeleton *left, skeleton *right)
{
    in->variants.count = 0;
    for (size_t i = 0, j = 0; i <= left->cells.count;) {
        variant a = {left, i, left->cells.count}, b = {right, j, right->cells.count};
        end_at_shared_word(in->set, &a, &b);
        i = a.end + 1;
        j = b.end + 1;
        if (size_of(a) != size_of(b)) {
            if (!trim(in->set, &a, &b))
                return false;
            add_difference(in, a, b);
        } else {
            for (; a.start < a.end; a.start++, b.start++)
                if (cell_of(a, 0) != cell_of(b, 0))
                    add_difference(in, (variant){left, a.start, a.start + 1},
                                   (variant){right, b.start, b.start + 1});
        }
    }
    return true;
}

static bool merge_pair(search *in, skeleton *left, skeleton *right)
{
    if (!left->sentences.count || !right->sentences.count || !align(in, left, right))
        return false;
    size_t constants = constants_in(in->set, whole(left));
    for (size_t i = 0; i < in->variants.count; i += 2)
        constants -= constants_in(in->set, in->variants.at[i]);
    for (size_t i = 0; i < in->variants.count; i += 2)
        if (!(field_gain(in->set, in->evidence, in->variants.at + i, 2, constants) > 0))
            return false;
    for (size_t i = in->variants.count; i--;)
        skeleton_widen(in->set, in->variants.at[i].of, in->variants.at[i].start,
                       in->variants.at[i].end);
    skeleton_absorb(in->set, left, right);
    return true;
}

/* A skeleton's constant words, forwards or backwards. */
typedef struct {
    skeleton *of;
    text_buffer words;
} sort_entry;

static int by_words(const void *left, const void *right)
{
    const sort_entry *a = left, *b = right;
    int order = strcmp(a->words.at, b->words.at);
    return order ? order : ORDER(a->of, b->of);
}

static bool merge_pairs(search *in, bool backwards)
{
    VEC(sort_entry) sorted = {0};
    for_each (s, &in->set->all) {
        sort_entry entry = {.of = s};
        for (size_t i = 0; i < s->cells.count; i++) {
            symbol_id cell = s->cells.at[backwards ? s->cells.count - 1 - i : i];
            if (!is_constant_word(in->set, cell))
                continue;
            const char *word = in->set->corpus->grammar->symbols.at[cell].text;
            vec_append(in->memory, &entry.words, word, strlen(word));
        }
        vec_push(in->memory, &entry.words, '\0');
        vec_push(in->memory, &sorted, entry);
    }
    vec_sort(&sorted, by_words);
    bool merged = false;
    for (size_t i = 0; i < sorted.count; i++) {
        region_poll(in->memory);
        for (size_t j = i + 1, misses = 0; j < sorted.count && misses < NEIGHBOURS; j++)
            if (merge_pair(in, sorted.at[i].of, sorted.at[j].of))
                merged = true;
            else
                misses++;
    }
    return merged;
}

void skeletons_merge(skeleton_set *set)
{
    for (bool merged = true; merged;) {
        region_poll(set->memory);
        region *scratch = region_child(set->memory);
        search in = {scratch, set, .evidence = evidence_of(scratch, set)};
        merged = merge_groups(&in, false) || merge_groups(&in, true) || merge_pairs(&in, false) ||
                 merge_pairs(&in, true);
        skeletons_compact(set);
        region_close(scratch);
    }
}
