#include "grammar/parser/guesses.h"

#include "grammar/parser/cues.h"

enum { MOST_GUESSES = 4 }; /* of classes for one token; the rules choose among them */

/* A class is worth guessing within this many bits of the best. */
static const double GUESS_MARGIN = 6;
/* A word of the grammar need not be spelled out: naming it costs about this much. */
static const double KNOWN_WORD_BITS = 14;

/* The kinds that a token may have. */
typedef struct {
    uint64_t bits[MOST_KINDS / 64];
} kind_set;

static void add_kind(kind_set *kinds, uint32_t kind)
{
    kinds->bits[kind / 64] |= (uint64_t)1 << kind % 64;
}

static kind_set kinds_of(const parser *p, const chart_token *token)
{
    kind_set kinds = {0};
    if (!token)
        add_kind(&kinds, EDGE_KIND);
    else if (token->node != ID_NONE && token->node >= p->type_count)
        add_kind(&kinds, p->symbols.at[token->node].kind);
    for (uint32_t i = 0; token && i < token->reading_count; i++)
        add_kind(&kinds, p->symbols.at[token->readings[i].head].kind);
    return kinds;
}

static bool set_meets(const parser *p, set_id set, const kind_set *kinds)
{
    const uint64_t *bits = p->sets.at + (size_t)set * p->set_width;
    for (uint32_t i = 0; i < p->set_width; i++)
        if (bits[i] & kinds->bits[i])
            return true;
    return false;
}

static bool is_unknown(const chart_token *token)
{
    return token->node == ID_NONE && !token->reading_count;
}

static const spelling *spelling_of(chart *c)
{
    if (!c->spelling) {
        spelling *made = spelling_new(c->memory);
        for_each (word, &c->parser->rare_words)
            spelling_add(made, word->type, word->text);
        c->spelling = made;
    }
    return c->spelling;
}

/* The chance that a type's next member is a new one (Witten-Bell), and that it is this token. */
static cost price_of(chart *c, node_id type, const chart_token *token)
{
    const symbol_node *class = &c->parser->symbols.at[type];
    double members = MAX(class->word_count, 1);
    double bits = token->text ? spelling_bits(spelling_of(c), type, token->text) : 0;
    if (!is_unknown(token))
        bits = MIN(bits, KNOWN_WORD_BITS);
    return cost_of(members / (members + class->weight)) + (cost)(bits * ONE_BIT);
}

static bool suits_pattern(const symbol_node *class, const chart_token *token)
{
    return !class->pattern || (token->text && token_pattern_matches(class->pattern, token->text));
}

/* ---- Open types ---- */

static openness openness_needed(const parser *p, const chart_token *token)
{
    if (is_unknown(token))
        return OPEN_TO_UNSEEN;
    return p->entries.at[token->symbol].reserved ? OPEN_TO_ANY : OPEN_TO_VALUES;
}

static bool has_reading(const chart_token *token, node_id type)
{
    for (uint32_t i = 0; i < token->reading_count; i++)
        if (token->readings[i].head == type)
            return true;
    return false;
}

/* Lists each token's readings, the guesses last, and notes where each list ends. */
static void list_fitting_left(chart *c)
{
    const parser *p = c->parser;
    kind_set behind = kinds_of(p, NULL);
    c->readings.count = c->stack.count = c->open_types.count = 0;
    for_each (type, &p->open_types)
        if (cue_is_present(c, *type))
            vec_push(c->memory, &c->open_types, *type);
    for_each (token, &c->tokens) {
        kind_set here = kinds_of(p, token);
        openness needed = openness_needed(p, token);
        vec_append(c->memory, &c->readings, token->readings, token->reading_count);
        for (size_t i = 0; needed <= p->most_open && i < c->open_types.count; i++) {
            node_id type = c->open_types.at[i];
            const symbol_node *class = &p->symbols.at[type];
            if (class->open < needed || !set_meets(p, class->before, &behind) ||
                has_reading(token, type) || !suits_pattern(class, token))
                continue;
            vec_push(c->memory, &c->readings, (reduction){0, type, GUESSED_RULE, 0});
            add_kind(&here, class->kind);
        }
        vec_push(c->memory, &c->stack, (uint32_t)c->readings.count);
        behind = here;
    }
}

bool guess_open_types(chart *c)
{
    const parser *p = c->parser;
    if (!p->open_types.count)
        return false;
    list_fitting_left(c);
    kind_set ahead = kinds_of(p, NULL);
    bool guessed = false;
    for (size_t i = c->tokens.count; i--;) {
        chart_token *token = &c->tokens.at[i];
        reduction *first = c->readings.at + (i ? c->stack.at[i - 1] : 0);
        reduction *kept = first + token->reading_count;
        for (const reduction *guess = kept; guess < c->readings.at + c->stack.at[i]; guess++)
            if (set_meets(p, p->symbols.at[guess->head].after, &ahead))
                *kept++ =
                    (reduction){price_of(c, guess->head, token), guess->head, GUESSED_RULE, 0};
        guessed |= kept > first + token->reading_count;
        token->readings = first;
        token->reading_count = (uint32_t)(kept - first);
        if (is_unknown(token))
            return false;
        ahead = kinds_of(p, token);
    }
    return guessed;
}

/* ---- Any word class ---- */

typedef struct {
    reduction best[MOST_GUESSES];
    double bits[MOST_GUESSES];
    uint32_t count;
} shortlist;

static void rank_guess(shortlist *list, reduction guess, double bits)
{
    uint32_t place = list->count;
    list->count = MIN(list->count + 1, MOST_GUESSES);
    for (; place && list->bits[place - 1] > bits; place--)
        if (place < MOST_GUESSES) {
            list->best[place] = list->best[place - 1];
            list->bits[place] = list->bits[place - 1];
        }
    if (place < MOST_GUESSES) {
        list->best[place] = guess;
        list->bits[place] = bits;
    }
}

/* Classes that fit more neighbours come first, and the rest are tried only if there are none. */
static shortlist likeliest_classes(chart *c, size_t position)
{
    const parser *p = c->parser;
    const chart_token *token = &c->tokens.at[position];
    const chart_token *left = position ? token - 1 : NULL;
    const chart_token *right = position + 1 < c->tokens.count ? token + 1 : NULL;
    kind_set behind = kinds_of(p, left), ahead = kinds_of(p, right);
    shortlist list = {0};
    for (int wanted = 0; wanted <= 2 && !list.count; wanted++)
        for (node_id type = 0; type < p->type_count; type++) {
            const symbol_node *class = &p->symbols.at[type];
            if (!class->word_count || !cue_is_present(c, type))
                continue;
            int misfits = !((left && is_unknown(left)) || set_meets(p, class->before, &behind)) +
                          !((right && is_unknown(right)) || set_meets(p, class->after, &ahead));
            if (misfits != wanted || !suits_pattern(class, token))
                continue;
            reduction guess = {price_of(c, type, token), type, GUESSED_RULE, 0};
            rank_guess(&list, guess, (double)guess.price / ONE_BIT - log2(class->weight));
        }
    return list;
}

void guess_classes(chart *c)
{
    c->readings.count = 0;
    vec_reserve(c->memory, &c->readings, c->tokens.count * MOST_GUESSES);
    for (size_t i = 0; i < c->tokens.count; i++) {
        chart_token *token = &c->tokens.at[i];
        if (!is_unknown(token))
            continue;
        shortlist list = likeliest_classes(c, i);
        token->readings = c->readings.at + c->readings.count;
        for (uint32_t k = 0; k < list.count && list.bits[k] <= list.bits[0] + GUESS_MARGIN; k++) {
            /* Priced against the best, so that a guess does not outweigh the pieces around it. */
            list.best[k].price = (cost)((list.bits[k] - list.bits[0]) * ONE_BIT);
            c->readings.at[c->readings.count++] = list.best[k];
            token->reading_count++;
        }
    }
}
