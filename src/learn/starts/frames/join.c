#include <math.h>

#include "learn/starts/frames/blocks.h"
#include "learn/starts/frames/moves.h"

enum { COMPOUND_SEGMENTS = 3, MOST_FRAGMENTS = 4 };

static const labelled_token *first_segment(const block_set *b)
{
    return &b->h->text->tokens.at[b->chosen.at->first];
}

static const labelled_token *last_segment(const block_set *b)
{
    const labelled_token *last = first_segment(b) + b->chosen.at->length - 1;
    while (!last->length)
        last--;
    return last;
}

static double uses_in_kind(const hsmm *h, const labelled_token *segment)
{
    return filler_uses(h, segment, h->states[segment->state].kind);
}

/* ---- Compounds ---- */

static bool is_compound(const block_set *b)
{
    const hsmm *h = b->h;
    const labelled_token *first = first_segment(b), *last = last_segment(b);
    for (const labelled_token *inner = first + first->length; inner < last; inner += inner->length)
        if (!h->background[inner->word].is_mark)
            return false;
    if (!is_content_word(h, first->word) || !is_content_word(h, last[last->length - 1].word))
        return false;
    double both = (double)b->chosen.count;
    return both * both >= BINDING * uses_in_kind(h, first) * uses_in_kind(h, last) ||
           both >= COMPOUND_SHARE *
                       MIN(filler_uses(h, first, ANY_KIND), filler_uses(h, last, ANY_KIND));
}

void join_compounds(hsmm *h)
{
    block_set b = blocks_begin(h);
    blocks_of_expressions(&b);
    for (int segments = 2; segments <= COMPOUND_SEGMENTS; segments++) {
        blocks_lengthen(&b, SMALLEST_COMPOUND);
        for_each (group, &b.blocks) {
            if (!blocks_choose(&b, group, SMALLEST_COMPOUND) || !is_compound(&b))
                continue;
            const stretch *s = b.chosen.at;
            state_id target = main_holder(h, s->words, s->state, s->state).state;
            if (target != EDGE_STATE || (target = hsmm_spare_state(h, s->state)) != EDGE_STATE)
                blocks_try(&b, target, -INFINITY);
        }
    }
    region_close(b.memory);
}

/* ---- Stretches in the place of a slot ---- */

static table *count_triples(const block_set *b)
{
    table *triples = table_new(b->memory);
    for_each (u, &b->h->text->utterances)
        for_segments (token, b->h->text, u)
            ++*table_at(triples,
                        triple_key(token[-1].state, token->state, token[token->length].state));
    return triples;
}

/* Gives the chosen stretches to the state of at least `fewest` fillers that most often stands alone
 * between their neighbours, if it does so often enough. */
static void join_to_substitute(block_set *b, const table *triples, uint32_t fewest)
{
    const hsmm *h = b->h;
    const labelled_token *tokens = h->text->tokens.at;
    table *places = b->steps;
    table_clear(places);
    for_each (s, &b->chosen)
        ++*table_at(places,
                    pair_key(tokens[s->first - 1].state, tokens[s->first + s->length].state));
    state_id best = EDGE_STATE;
    int64_t most = 0;
    for (state_id id = EDGE_STATE + 1; id < h->text->state_count; id++) {
        if (h->states[id].fillers.distinct < fewest || h->states[id].named)
            continue;
        int64_t vouched = 0;
        const table_entry *place;
        for (size_t cursor = 0; (place = table_next(places, &cursor));) {
            uint64_t key = triple_key(key_first(place->key), id, key_second(place->key));
            vouched += MIN(SUBSTITUTE_WEIGHT * table_get(triples, key, 0), place->value);
        }
        best = vouched > most ? id : best;
        most = MAX(most, vouched);
    }
    if ((double)most >= SUBSTITUTABLE_SHARE * (double)b->chosen.count && is_diverse(h, best))
        blocks_try(b, best, -INFINITY);
}

static bool is_fragment(const hsmm *h, const labelled_token *segment)
{
    return h->states[segment->state].fillers.distinct >= SMALLEST_CLASS - 1 &&
           is_content_word(h, segment->word);
}

static bool are_fragments(const block_set *b)
{
    const labelled_token *first = first_segment(b), *last = last_segment(b);
    double both = (double)b->chosen.count;
    double left = uses_in_kind(b->h, first), right = uses_in_kind(b->h, last);
    return is_fragment(b->h, first) && is_fragment(b->h, last) &&
           both >= BINDING * MIN(left, right) && MAX(left, right) <= FRAGMENT_ODDS * both;
}

void join_fragments(hsmm *h)
{
    block_set b = blocks_begin(h);
    const table *triples = count_triples(&b);
    for_each (token, &h->text->tokens)
        if (may_move(h, token) && is_fragment(h, token))
            blocks_add(&b, pair_key(token->state, token->filler), stretch_at(h->text, token));
    for (int segments = 2; segments <= MOST_FRAGMENTS; segments++) {
        blocks_lengthen(&b, 2);
        for_each (group, &b.blocks)
            if (blocks_choose(&b, group, 2) && are_fragments(&b))
                join_to_substitute(&b, triples, NAMES_IN_SLOT);
    }
    region_close(b.memory);
}

/* An article is a word that titles hold inside them too. */
static bool is_article_and_title(const hsmm *h, const labelled_token *token)
{
    if (!may_move(h, token) || token->length != 1 || !may_move(h, token + 1))
        return false;
    const background_word *word = &h->background[token->word];
    const labelled_token *title = token + 1;
    const restaurant *titles = &h->states[title->state].fillers;
    return word->shape == SHAPE_COMMON && word->chance[PLACE_MIDDLE] > ARTICLE_SHARE &&
           title->length < LONGEST_FILLER && titles->distinct > TITLES * titles->draws &&
           uses_in_kind(h, title) == 1;
}

void join_articles(hsmm *h)
{
    block_set b = blocks_begin(h);
    const table *triples = count_triples(&b);
    for_each (token, &h->text->tokens) {
        if (!is_article_and_title(h, token))
            continue;
        stretch s = stretch_at(h->text, token);
        s.length += token[1].length;
        s.words = filler_of(h->text, s.first, s.length);
        blocks_add(&b, triple_key(token[-1].state, token->state, token[1].state), s);
    }
    for_each (group, &b.blocks)
        if (blocks_choose(&b, group, 1))
            join_to_substitute(&b, triples, TITLES_IN_SLOT);
    region_close(b.memory);
}
