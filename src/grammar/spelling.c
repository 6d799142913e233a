/* Witten-Bell interpolation over a ladder of contexts, each more telling than the one before. */
#include "grammar/spelling.h"

#include <math.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include "base/table.h"

enum { EDGE = 0 }; /* stands for the characters before a token, and for its end */

typedef enum {
    ALL_ALONE,
    ALL_AFTER_ONE,
    ALL_AFTER_TWO,
    TYPE_AFTER_CLASS, /* the general category of the character before */
    TYPE_AFTER_ONE,
    RUNGS,
    SHARED_RUNGS = TYPE_AFTER_CLASS
} rung;

/* A rung counts as this many uses for each character that the rung above it has seen. */
static const double BACK_OFF_WEIGHT = 2;

typedef struct {
    UChar32 character;
    uint32_t count, next;
} step;

typedef struct {
    uint32_t uses, characters;
    uint32_t first_step; /* 0 ends a chain */
} context;

struct spelling {
    region *memory;
    table *context_ids, *step_ids; /* each from 1 */
    VEC(context) contexts;
    VEC(step) steps;
};

typedef struct {
    uint32_t type;
    UChar32 last, before_last;
} history;

spelling *spelling_new(region *memory)
{
    spelling *s = NEW(memory, spelling, 1);
    *s = (spelling){memory, table_new(memory), .step_ids = table_new(memory)};
    vec_resize(memory, &s->contexts, 1);
    vec_resize(memory, &s->steps, 1);
    return s;
}

static int rung_count(const history *h)
{
    return h->type == ANY_TYPE ? SHARED_RUNGS : RUNGS;
}

static uint64_t context_key(const history *h, rung level)
{
    const uint64_t keys[RUNGS] = {
        [ALL_AFTER_ONE] = (uint32_t)h->last,
        [ALL_AFTER_TWO] = pair_key((uint32_t)h->before_last, (uint32_t)h->last),
        [TYPE_AFTER_CLASS] = pair_key(h->type, h->last ? 1 + (uint32_t)u_charType(h->last) : 0),
        [TYPE_AFTER_ONE] = pair_key(h->type, (uint32_t)h->last)};
    return keys[level] | (uint64_t)level << 28;
}

static uint32_t find_context(const spelling *s, const history *h, rung level)
{
    return (uint32_t)table_get(s->context_ids, context_key(h, level), 0);
}

static void advance(history *h, UChar32 character)
{
    h->before_last = h->last;
    h->last = character;
}

/* The model sees every digit as 0, since one number says little about the digits of the next. */
static UChar32 next_character(const char *token, int32_t *at)
{
    UChar32 character;
    U8_NEXT_OR_FFFD(token, *at, -1, character);
    return character >= '0' && character <= '9' ? '0' : character;
}

static void count_step(spelling *s, uint64_t key, UChar32 character)
{
    int64_t *id = table_at(s->context_ids, key);
    if (!*id) {
        *id = (int64_t)s->contexts.count;
        vec_push(s->memory, &s->contexts, (context){0});
    }
    context *from = &s->contexts.at[*id];
    int64_t *taken = table_at(s->step_ids, pair_key((uint32_t)*id, (uint32_t)character));
    if (!*taken) {
        vec_push(s->memory, &s->steps, (step){character, 0, from->first_step});
        *taken = from->first_step = (uint32_t)s->steps.count - 1;
        from->characters++;
    }
    s->steps.at[*taken].count++;
    from->uses++;
}

void spelling_add(spelling *s, uint32_t type, const char *token)
{
    history h = {type, EDGE, EDGE};
    int32_t at = 0;
    do {
        UChar32 character = next_character(token, &at);
        for (int level = 0; level < rung_count(&h); level++)
            count_step(s, context_key(&h, level), character);
        advance(&h, character);
    } while (h.last != EDGE);
}

static double back_off(const context *from)
{
    return BACK_OFF_WEIGHT * from->characters;
}

/* With no counts at all, the end and an ASCII character are likelier than the rest of Unicode. */
static double base_probability(UChar32 character)
{
    return character == EDGE ? 1.0 / 8 : character < 0x80 ? 0.75 / 0x80 : 0.125 / UCHAR_MAX_VALUE;
}

double spelling_bits(const spelling *s, uint32_t type, const char *token)
{
    history h = {type, EDGE, EDGE};
    int32_t at = 0;
    double bits = 0;
    do {
        UChar32 character = next_character(token, &at);
        double probability = base_probability(character);
        for (int level = 0; level < rung_count(&h); level++) {
            uint32_t id = find_context(s, &h, level);
            if (!id)
                continue;
            const context *from = &s->contexts.at[id];
            double count =
                s->steps.at[table_get(s->step_ids, pair_key(id, (uint32_t)character), 0)].count;
            probability = (count + back_off(from) * probability) / (from->uses + back_off(from));
        }
        bits -= log2(character == '0' ? probability / 10 : probability);
        advance(&h, character);
    } while (h.last != EDGE);
    return bits;
}

/* A character that no member has is never drawn, which only adds to the others' odds. */
static UChar32 draw_character(const spelling *s, const history *h, bool smoothed,
                              random_source *random)
{
    for (int level = rung_count(h) - 1;; level--) {
        const context *from = &s->contexts.at[find_context(s, h, level)];
        double spare = smoothed && level > ALL_ALONE ? back_off(from) : 0;
        double point = random_fraction(random) * (from->uses + spare);
        for (uint32_t i = from->first_step; i; i = s->steps.at[i].next)
            if ((point -= s->steps.at[i].count) < 0)
                return s->steps.at[i].character;
        if (level == ALL_ALONE)
            return EDGE;
    }
}

void spelling_draw(const spelling *s, uint32_t type, bool smoothed, random_source *random,
                   region *memory, text_buffer *token)
{
    history h = {type, EDGE, EDGE};
    for (;;) {
        UChar32 character = draw_character(s, &h, smoothed, random);
        if (character == EDGE && h.last == EDGE && s->contexts.count > 1)
            continue;
        if (character == EDGE)
            return;
        vec_reserve(memory, token, token->count + U8_MAX_LENGTH);
        advance(&h, character);
        if (character == '0')
            character += (UChar32)random_below(random, 10);
        U8_APPEND_UNSAFE(token->at, token->count, character);
    }
}
