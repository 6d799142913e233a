#include "grammar/segmenter.h"

#include <math.h>

#include "base/random.h"
#include "base/table.h"

enum { LONGEST_MEMBER = 16, BEAM_WIDTH = 24, LONG_MEMBER = 5, POLL_WORDS = 256 };
enum { EDGE = START_SYMBOL }; /* stands before and after a body */

/* In nats below the best: a reading that is dropped, and a slot that is not tried. Deeper beams
 * gain a thousandth of F1 for twice the time. */
static const double BEAM_DEPTH = 11, SLOT_DEPTH = 9;
/* Discounts and strengths. Most of a corpus is marked by guesswork, so they smooth heavily. */
static const double STEP_DISCOUNT = 0.9, STEP_STRENGTH = 3;
static const double MEMBER_DISCOUNT = 0.6, MEMBER_STRENGTH = 1;
static const double WORD_DISCOUNT = 0.85, WORD_STRENGTH = 6, PLAIN_STRENGTH = 4;
/* The chance of one new word, and of one new number, letter or mark, of which there are fewer. */
static const double NEW_WORD = 1e-4, NEW_SIGN = 1e-2;
/* How much a word within a member goes by what follows the word before it in all types. */
static const double SHARED_BIGRAM_WEIGHT = 0.3;

/* How much a step goes by the last slot, however far back, in place of the last symbol but one. */
static const double LAST_SLOT_WEIGHT = 0.4;

/* What a count is conditioned on. */
typedef enum {
    KINDS,
    STEP_AFTER_TWO,
    STEP_AFTER_SLOT, /* after one symbol, and the last slot before that */
    STEP_AFTER_ONE,
    STEP_IN_KIND,
    STEP,
    MEMBER,
    WORD_AFTER_ONE,
    WORD_IN_TYPE,
    SHAPE_IN_TYPE,
    WORD_OF_SHAPE,
    ANY_WORD_AFTER,
    END_AFTER_WORD,
    END_AT_LENGTH,
    ANY_END_AFTER_WORD,
    ANY_END
} level;

/* The type that has the largest share of another's members, as the cities that flights leave from
 * have of those that they stop in. */
typedef struct {
    symbol_id type;
    double share;
} relative;

struct segmenter {
    region *memory;
    const grammar *grammar;
    table *counts; /* by context: its draws and distinct outcomes; by outcome in one: its draws */
    id_list kinds;
    relative *relatives; /* by type */
    VEC(id_list) slots;  /* by kind: the types in its frames */
};

/* ---- Counts ---- */

/* A context's two counts share one value. */
enum { DISTINCT_BITS = 23, DISTINCT_BOUND = 1 << DISTINCT_BITS };

static uint64_t context_of(level at, uint64_t first, uint64_t second)
{
    return mix_bits(mix_bits(first * 32 + at + 1) + second);
}

static uint64_t outcome_key(uint64_t context, uint64_t outcome)
{
    return context + (outcome + 1) * 0x9e3779b97f4a7c15U;
}

/* Returns by how much the context's distinct outcomes change: what the next level down counts
 * (Kneser and Ney). */
static int64_t count(segmenter *s, uint64_t context, uint64_t outcome, int64_t change)
{
    if (!change)
        return 0;
    int64_t after = *table_at(s->counts, outcome_key(context, outcome)) += change;
    int64_t distinct = (after > 0) - (after - change > 0);
    *table_at(s->counts, context) += change * DISTINCT_BOUND + distinct;
    return distinct;
}

typedef struct {
    uint64_t context;
    double per_draw, backoff, discount;
} restaurant;

/* A Pitman-Yor process with one table for each outcome. */
static restaurant restaurant_of(const segmenter *s, uint64_t context, double discount,
                                double strength)
{
    int64_t packed = table_get(s->counts, context, 0);
    double per_draw = 1 / ((double)(packed >> DISTINCT_BITS) + strength);
    return (restaurant){context, packed ? per_draw : 0,
                        (strength + discount * (double)(packed % DISTINCT_BOUND)) * per_draw,
                        discount};
}

static double share_in(const segmenter *s, const restaurant *r, uint64_t outcome)
{
    int64_t draws = r->per_draw > 0 ? table_get(s->counts, outcome_key(r->context, outcome), 0) : 0;
    return draws ? ((double)draws - r->discount) * r->per_draw : 0;
}

static double chance_in(const segmenter *s, const restaurant *r, uint64_t outcome, double base)
{
    return share_in(s, r, outcome) + r->backoff * base;
}

static double chance(const segmenter *s, uint64_t context, uint64_t outcome, double base)
{
    restaurant r = restaurant_of(s, context, WORD_DISCOUNT, WORD_STRENGTH);
    return chance_in(s, &r, outcome, base);
}

static double plain_chance(const segmenter *s, uint64_t context, uint64_t outcome, double base)
{
    restaurant r = restaurant_of(s, context, 0, PLAIN_STRENGTH);
    return chance_in(s, &r, outcome, base);
}

/* A number of up to four digits has its length for a shape. */
enum { MARK, LONG_NUMBER = 4, WITH_DIGITS, LETTER, TWO_LETTERS, CAPITALISED, WORD, SHAPES };

static uint64_t shape_number(const char *text)
{
    size_t size = strlen(text), digits = strspn(text, "0123456789");
    if (strpbrk(text, "0123456789"))
        return size == digits ? MIN(size, LONG_NUMBER) : WITH_DIGITS;
    if (*text >= 'A' && *text <= 'Z')
        return CAPITALISED;
    if (size > 1)
        return size > 2 ? WORD : TWO_LETTERS;
    return *text >= 'a' && *text <= 'z' ? LETTER : MARK;
}

static uint64_t member_key(uint64_t shorter, symbol_id word)
{
    return mix_bits(shorter + word + 1);
}

static uint64_t key_of_member(const rule *r)
{
    uint64_t key = 0;
    for (uint32_t i = 0; i < r->length; i++)
        key = member_key(key, r->body[i]);
    return key;
}

static bool is_slot(const segmenter *s, symbol_id id)
{
    return id != EDGE && id != ID_NONE && !is_word(s->grammar, id);
}

static void count_frame(segmenter *s, const rule *r, int64_t change)
{
    count(s, context_of(KINDS, 0, 0), r->head, change);
    symbol_id slot = EDGE;
    for (uint32_t i = 0; i <= r->length; i++) {
        symbol_id next = i < r->length ? r->body[i] : EDGE;
        symbol_id last = i ? r->body[i - 1] : EDGE, earlier = i > 1 ? r->body[i - 2] : EDGE;
        slot = is_slot(s, earlier) ? earlier : slot;
        count(s, context_of(STEP_AFTER_SLOT, r->head, pair_key(slot, last)), next, change);
        int64_t step =
            count(s, context_of(STEP_AFTER_TWO, r->head, pair_key(earlier, last)), next, change);
        step = count(s, context_of(STEP_AFTER_ONE, r->head, last), next, step);
        step = count(s, context_of(STEP_IN_KIND, r->head, 0), next, step);
        count(s, context_of(STEP, 0, 0), next, step);
        id_list *slots = &s->slots.at[r->head];
        if (step <= 0 || !is_slot(s, next))
            continue;
        size_t place = 0;
        while (place < slots->count && slots->at[place] != next)
            place++;
        if (place == slots->count)
            vec_push(s->memory, slots, next);
    }
}

static void count_member(segmenter *s, const rule *r, int64_t change)
{
    int64_t distinct = count(s, context_of(MEMBER, r->head, 0), key_of_member(r), change);
    for (uint32_t i = 0; distinct && i < r->length; i++) {
        symbol_id word = r->body[i], last = i ? r->body[i - 1] : EDGE;
        uint64_t shape = shape_number(s->grammar->symbols.at[word].text), ends = i + 1 == r->length;
        int64_t step = count(s, context_of(WORD_AFTER_ONE, r->head, last), word, distinct);
        count(s, context_of(ANY_WORD_AFTER, last, 0), word, i ? step : 0);
        step = count(s, context_of(WORD_IN_TYPE, r->head, 0), word, step);
        count(s, context_of(SHAPE_IN_TYPE, r->head, i > 0), shape, distinct);
        count(s, context_of(WORD_OF_SHAPE, shape, 0), word, step);
        count(s, context_of(END_AFTER_WORD, r->head, pair_key(word, i > 0)), ends, distinct);
        count(s, context_of(END_AT_LENGTH, r->head, MIN(i, LONG_MEMBER)), ends, distinct);
        count(s, context_of(ANY_END_AFTER_WORD, word, 0), ends, distinct);
        count(s, context_of(ANY_END, 0, 0), ends, distinct);
    }
}

void segmenter_count(segmenter *s, rule_id id, int64_t change)
{
    const rule *r = &s->grammar->rules.at[id];
    if (has_frames(&s->grammar->symbols.at[r->head]))
        count_frame(s, r, change);
    else if (!r->arity && r->head != START_SYMBOL)
        count_member(s, r, change);
}

static void find_relatives(segmenter *s)
{
    const grammar *g = s->grammar;
    region *scratch = region_child(s->memory);
    table *newest = table_new(scratch), *shared = table_new(scratch);
    rule_id *older = NEW(scratch, rule_id, g->rules.count); /* the last with the same body */
    for (rule_id id = 0; id < g->rules.count; id++) {
        const rule *r = &g->rules.at[id];
        if (!rule_is_live(r) || r->arity || !is_open(g, r->head))
            continue;
        older[id] = (rule_id)table_get(newest, key_of_member(r), ID_NONE);
        *table_at(newest, key_of_member(r)) = id;
        for (rule_id other = older[id]; other != ID_NONE; other = older[other]) {
            ++*table_at(shared, pair_key(r->head, g->rules.at[other].head));
            ++*table_at(shared, pair_key(g->rules.at[other].head, r->head));
        }
    }
    s->relatives = NEW(s->memory, relative, g->symbols.count);
    size_t cursor = 0;
    for (const table_entry *pair; (pair = table_next(shared, &cursor));) {
        symbol_id type = key_first(pair->key);
        double share = (double)pair->value / (g->symbols.at[type].counts.rules + 1);
        if (share > s->relatives[type].share)
            s->relatives[type] = (relative){key_second(pair->key), share};
    }
    region_close(scratch);
}

segmenter *segmenter_new(region *memory, const grammar *g)
{
    segmenter *s = NEW(memory, segmenter, 1);
    *s = (segmenter){memory, g, .counts = table_new(memory)};
    for (symbol_id id = 0; id < g->symbols.count; id++)
        if (has_frames(&g->symbols.at[id]) && g->symbols.at[id].counts.rules) {
            vec_push(memory, &s->kinds, id);
            vec_resize(memory, &s->slots, id + 1);
        }
    for (rule_id id = 0; s->kinds.count && id < g->rules.count; id++) {
        const rule *r = &g->rules.at[id];
        if (rule_is_live(r))
            segmenter_count(s, id, MAX(r->frequency + (int64_t)r->prior, 1));
    }
    find_relatives(s);
    return s;
}

/* ---- Decoding ---- */

/* The best way to read up to some word and be in this state. */
typedef struct {
    double score; /* a log */
    symbol_id kind, last, earlier;
    symbol_id slot;           /* the last before `last` */
    uint32_t start, previous; /* of its last symbol, and its place in the beam there */
} hypothesis;

typedef struct {
    hypothesis at[BEAM_WIDTH];
    uint32_t count, worst;
    double best;
} beam;

/* What a type makes of one word: as the first of a member, and as a later one. */
typedef struct {
    double chance[2];
    restaurant ending[2];
    double endings[2]; /* the share of `ending` that has ended there */
    bool is_held[2];   /* some member has the word there, after the same one */
    bool is_known[2];  /* the rest has been worked out */
} word_in_type;

/* What a type makes of the sentence. */
typedef struct {
    uint64_t sentence; /* tells the one for which this was worked out */
    size_t first_word; /* among the words in types */
    restaurant members, relatives_members, words, shapes[2];
    double end_odds[LONG_MEMBER + 1];
    /* The log chances of its members that start at one word, by their length less 1. */
    uint32_t start, score_count;
    double scores[LONGEST_MEMBER];
} type_reading;

/* What a word says of itself, whatever type it is in. */
typedef struct {
    uint64_t shape;
    double in_shape, end_odds;
    restaurant after_last; /* the words of members that follow the word before it */
    double after_last_share;
} word_reading;

struct segment_beam {
    region *memory;
    const segmenter *counts;
    const symbol_id *words;
    uint32_t length;
    VEC(word_reading) readings;
    VEC(beam) beams;
    VEC(type_reading) types;
    VEC(word_in_type) words_in_types;
    uint64_t sentence; /* counts them */
};

segment_beam *segment_beam_new(region *memory, const segmenter *s)
{
    segment_beam *b = NEW(memory, segment_beam, 1);
    *b = (segment_beam){memory, .counts = s};
    return b;
}

static double odds_of(double probability)
{
    return probability / (1 - probability);
}

static word_reading reading_of(const segmenter *s, symbol_id last, symbol_id word, const char *text)
{
    restaurant after =
        restaurant_of(s, context_of(ANY_WORD_AFTER, last, 0), WORD_DISCOUNT, WORD_STRENGTH);
    uint64_t shape = shape_number(text);
    double ends = plain_chance(s, context_of(ANY_END, 0, 0), true, 0.5);
    return (word_reading){
        shape,
        chance(s, context_of(WORD_OF_SHAPE, shape, 0), word,
               shape >= CAPITALISED ? NEW_WORD : NEW_SIGN),
        odds_of(plain_chance(s, context_of(ANY_END_AFTER_WORD, word, 0), true, ends)) /
            odds_of(ends),
        after, share_in(s, &after, word)};
}

static type_reading *reading_by(segment_beam *b, symbol_id type)
{
    const segmenter *s = b->counts;
    if (type >= b->types.count)
        vec_resize(b->memory, &b->types, type + 1);
    type_reading *t = &b->types.at[type];
    if (t->sentence == b->sentence)
        return t;
    *t = (type_reading){
        b->sentence,
        b->words_in_types.count,
        restaurant_of(s, context_of(MEMBER, type, 0), MEMBER_DISCOUNT, MEMBER_STRENGTH),
        restaurant_of(s, context_of(MEMBER, s->relatives[type].type, 0), MEMBER_DISCOUNT,
                      MEMBER_STRENGTH),
        restaurant_of(s, context_of(WORD_IN_TYPE, type, 0), WORD_DISCOUNT, WORD_STRENGTH),
        .start = ID_NONE};
    for (int later = 0; later < 2; later++)
        t->shapes[later] =
            restaurant_of(s, context_of(SHAPE_IN_TYPE, type, later), 0, PLAIN_STRENGTH);
    for (int place = 0; place <= LONG_MEMBER; place++)
        t->end_odds[place] =
            odds_of(plain_chance(s, context_of(END_AT_LENGTH, type, place), true, 0.5));
    vec_resize(b->memory, &b->words_in_types, b->words_in_types.count + b->length);
    return t;
}

static const word_in_type *word_in(segment_beam *b, symbol_id type, uint32_t at, bool later)
{
    const segmenter *s = b->counts;
    const type_reading *t = &b->types.at[type];
    word_in_type *w = &b->words_in_types.at[t->first_word + at];
    if (w->is_known[later])
        return w;
    const word_reading *reading = &b->readings.at[at];
    symbol_id word = b->words[at];
    double own = share_in(s, &t->words, word);
    bool is_held = own > 0;
    own += t->words.backoff * reading->in_shape *
           chance_in(s, &t->shapes[later], reading->shape, 1.0 / SHAPES);
    if (later)
        own += SHARED_BIGRAM_WEIGHT *
               (reading->after_last_share + (reading->after_last.backoff - 1) * own);
    restaurant after =
        restaurant_of(s, context_of(WORD_AFTER_ONE, type, later ? b->words[at - 1] : EDGE),
                      WORD_DISCOUNT, WORD_STRENGTH);
    double share = is_held ? share_in(s, &after, word) : 0;
    w->chance[later] = share + after.backoff * own;
    w->is_held[later] = share > 0;
    w->ending[later] = (restaurant){.backoff = 1};
    if (is_held)
        w->ending[later] = restaurant_of(s, context_of(END_AFTER_WORD, type, pair_key(word, later)),
                                         0, PLAIN_STRENGTH);
    w->endings[later] = share_in(s, &w->ending[later], true);
    w->is_known[later] = true;
    return w;
}

static const type_reading *members_at(segment_beam *b, symbol_id type, uint32_t start)
{
    const segmenter *s = b->counts;
    type_reading *t = reading_by(b, type);
    if (t->start == start)
        return t;
    t->start = start;
    t->score_count = 0;
    double borrowed = t->members.backoff * s->relatives[type].share;
    double spelled = is_open(s->grammar, type) ? t->members.backoff - borrowed : 0;
    bool is_held = true;
    uint64_t key = 0;
    for (uint32_t place = 0; place < MIN(b->length - start, LONGEST_MEMBER); place++) {
        bool later = place > 0;
        const word_in_type *w = word_in(b, type, start + place, later);
        is_held &= w->is_held[later];
        if (!is_held && spelled == 0)
            break;
        double odds = b->readings.at[start + place].end_odds * t->end_odds[MIN(place, LONG_MEMBER)];
        double ends = w->endings[later] + w->ending[later].backoff * odds / (1 + odds);
        spelled *= w->chance[later];
        key = member_key(key, b->words[start + place]);
        double probability = spelled * ends + (is_held ? share_in(s, &t->members, key) : 0);
        if (borrowed > 0 && (!later || b->readings.at[start + place].after_last_share > 0))
            probability += borrowed * share_in(s, &t->relatives_members, key);
        if (grammar_excludes(s->grammar, type, b->words + start, place + 1))
            probability = 0;
        t->scores[t->score_count++] = log(probability);
        spelled *= 1 - ends;
    }
    return t;
}

static void offer(beam *into, hypothesis offered)
{
    if (offered.score <= into->best - BEAM_DEPTH ||
        (into->count == BEAM_WIDTH && offered.score <= into->at[into->worst].score))
        return;
    uint32_t place = 0;
    while (place < into->count &&
           (into->at[place].last != offered.last || into->at[place].earlier != offered.earlier ||
            into->at[place].slot != offered.slot || into->at[place].kind != offered.kind))
        place++;
    if (place < into->count && into->at[place].score >= offered.score)
        return;
    into->count += place == into->count && place < BEAM_WIDTH;
    into->at[place < BEAM_WIDTH ? place : into->worst] = offered;
    into->best = MAX(into->best, offered.score);
    for (uint32_t i = 0; into->count == BEAM_WIDTH && i < BEAM_WIDTH; i++)
        into->worst = into->at[i].score < into->at[into->worst].score ? i : into->worst;
}

enum { SHORT_LEVELS = 3 };

typedef struct {
    restaurant levels[SHORT_LEVELS]; /* the lowest first */
    restaurant after_two, after_slot;
} frame_state;

static restaurant steps_of(const segmenter *s, level at, symbol_id kind, uint64_t history)
{
    return restaurant_of(s, context_of(at, kind, history), STEP_DISCOUNT, STEP_STRENGTH);
}

static frame_state state_of(const segmenter *s, const hypothesis *h)
{
    return (frame_state){{steps_of(s, STEP, 0, 0), steps_of(s, STEP_IN_KIND, h->kind, 0),
                          steps_of(s, STEP_AFTER_ONE, h->kind, h->last)},
                         steps_of(s, STEP_AFTER_TWO, h->kind, pair_key(h->earlier, h->last)),
                         steps_of(s, STEP_AFTER_SLOT, h->kind, pair_key(h->slot, h->last))};
}

/* A step that one level lacks, the higher ones lack too. */
static double step_score(const segmenter *s, const frame_state *state, symbol_id next)
{
    double probability = NEW_WORD, share = 1;
    for (int i = 0; i < SHORT_LEVELS; i++) {
        share = share > 0 ? share_in(s, &state->levels[i], next) : 0;
        probability = share + state->levels[i].backoff * probability;
    }
    double after_two = state->after_two.backoff * probability;
    double after_slot = state->after_slot.backoff * probability;
    if (share > 0) {
        after_two += share_in(s, &state->after_two, next);
        after_slot += share_in(s, &state->after_slot, next);
    }
    return log(after_two + LAST_SLOT_WEIGHT * (after_slot - after_two));
}

static void go_on(segment_beam *b, uint32_t at, uint32_t place)
{
    const segmenter *s = b->counts;
    hypothesis from = b->beams.at[at].at[place];
    frame_state state = state_of(s, &from);
    symbol_id word = at < b->length ? b->words[at] : EDGE;
    hypothesis next = {from.score + step_score(s, &state, word),      from.kind, word, from.last,
                       is_slot(s, from.last) ? from.last : from.slot, at,        place};
    offer(&b->beams.at[at + 1], next);
    for (size_t i = 0; at < b->length && i < s->slots.at[from.kind].count; i++) {
        next.last = s->slots.at[from.kind].at[i];
        double score = from.score + step_score(s, &state, next.last);
        if (score <= b->beams.at[at].best - SLOT_DEPTH)
            continue;
        const type_reading *members = members_at(b, next.last, at);
        for (uint32_t size = 0; size < members->score_count; size++) {
            next.score = score + members->scores[size];
            offer(&b->beams.at[at + 1 + size], next);
        }
    }
}

static void trace(segment_beam *b, bracket_list *spans)
{
    const beam *whole = &vec_last(&b->beams);
    const hypothesis *h = whole->at;
    while (h->score < whole->best)
        h++;
    for (uint32_t end = b->length + 1; end; end = h->start, h = &b->beams.at[end].at[h->previous])
        if (is_slot(b->counts, h->last))
            vec_push(b->memory, spans, (typed_span){h->last, h->start, end});
    vec_push(b->memory, spans, (typed_span){h->kind, 0, b->length});
    vec_push(b->memory, spans, (typed_span){START_SYMBOL, 0, b->length});
    for (typed_span *left = spans->at, *right = &vec_last(spans); left < right; left++, right--) {
        typed_span swapped = *left;
        *left = *right;
        *right = swapped;
    }
}

void segment(segment_beam *b, const symbol_id *words, const char *const *spellings, uint32_t length,
             symbol_id kind, bracket_list *spans)
{
    const segmenter *s = b->counts;
    spans->count = b->readings.count = 0;
    if (!s->kinds.count || !length)
        return;
    b->sentence++;
    b->words_in_types.count = 0;
    b->words = words;
    b->length = length;
    for (uint32_t at = 0; at < length; at++)
        vec_push(b->memory, &b->readings,
                 reading_of(s, at ? words[at - 1] : EDGE, words[at],
                            spellings ? spellings[at] : s->grammar->symbols.at[words[at]].text));
    vec_reserve(b->memory, &b->beams, length + 2);
    b->beams.count = length + 2;
    for_each (place, &b->beams) {
        place->count = place->worst = 0;
        place->best = -INFINITY;
    }
    for_each (tried, &s->kinds)
        if (kind == ID_NONE || kind == *tried)
            offer(b->beams.at,
                  (hypothesis){log(plain_chance(s, context_of(KINDS, 0, 0), *tried, NEW_WORD)),
                               .kind = *tried});
    for (uint32_t at = 0; at <= length; at++) {
        if (at % POLL_WORDS == POLL_WORDS - 1)
            region_poll(b->memory);
        for (uint32_t place = 0; place < b->beams.at[at].count; place++)
            if (b->beams.at[at].at[place].score > b->beams.at[at].best - BEAM_DEPTH)
                go_on(b, at, place);
    }
    trace(b, spans);
}
