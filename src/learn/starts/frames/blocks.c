#include "learn/starts/frames/blocks.h"

#include <math.h>

#include "base/random.h"
#include "learn/starts/frames/change.h"

/* One segment or several in a row, as they were when listed. */
typedef struct {
    uint32_t first, length;
    filler_id words;
    state_id state; /* of the first */
    uint32_t cut;   /* the words before the place where it is to be cut; 0 to keep it whole */
    state_id parts[2];
    uint32_t next; /* in its block; ID_NONE ends it */
} stretch;

typedef struct {
    uint32_t first, count;
} block;

typedef struct {
    region *memory;
    hsmm *h;
    VEC(stretch) stretches;
    VEC(block) blocks;
    table *block_of;
    VEC(stretch) chosen;
    table *steps, *fillers; /* the changes that moving `chosen` makes */
    hsmm_change change;
    double last, *fits; /* by state */
} mover;

static mover mover_begin(hsmm *h)
{
    region *memory = region_child(h->memory);
    return (mover){.memory = memory,
                   .h = h,
                   .block_of = table_new(memory),
                   .steps = table_new(memory),
                   .fillers = table_new(memory),
                   .change = change_begin(memory, h),
                   .fits = NEW(memory, double, h->capacity)};
}

static void clear_blocks(mover *m)
{
    m->stretches.count = m->blocks.count = 0;
    table_clear(m->block_of);
}

static void add_stretch(mover *m, uint64_t key, stretch added)
{
    int64_t *number = table_at(m->block_of, key);
    if (!*number) {
        vec_push(m->memory, &m->blocks, (block){ID_NONE, 0});
        *number = (int64_t)m->blocks.count;
    }
    block *group = &m->blocks.at[*number - 1];
    added.next = group->first;
    *group = (block){(uint32_t)m->stretches.count, group->count + 1};
    vec_push(m->memory, &m->stretches, added);
}

/* Takes those of the block's stretches that are still as listed, and touch no other. */
static void choose(mover *m, const block *group)
{
    const labelled_token *tokens = m->h->text->tokens.at;
    m->chosen.count = 0;
    for (uint32_t id = group->first; id != ID_NONE; id = m->stretches.at[id].next) {
        const stretch *s = &m->stretches.at[id];
        if (tokens[s->first].length && tokens[s->first + s->length].length &&
            tokens[s->first].state == s->state &&
            (!s->cut || tokens[s->first].length == s->length) &&
            (!m->chosen.count || s->first + s->length < vec_last(&m->chosen).first))
            vec_push(m->memory, &m->chosen, *s);
    }
}

static bool try_move(mover *m, state_id target, double least_gain)
{
    labelling *text = m->h->text;
    table_clear(m->steps);
    table_clear(m->fillers);
    for_each (s, &m->chosen) {
        const labelled_token *first = &text->tokens.at[s->first], *end = first + s->length;
        for (const labelled_token *token = first; token < end; token += token->length) {
            --*table_at(m->steps, pair_key(token[-1].state, token->state));
            --*table_at(m->fillers, pair_key(token->state, token->filler));
        }
        --*table_at(m->steps, pair_key(end[-1].state, end->state));
        if (s->cut) {
            ++*table_at(m->steps, pair_key(first[-1].state, s->parts[0]));
            ++*table_at(m->steps, pair_key(s->parts[0], s->parts[1]));
            ++*table_at(m->steps, pair_key(s->parts[1], end->state));
            ++*table_at(m->fillers, pair_key(s->parts[0], filler_of(text, s->first, s->cut)));
            ++*table_at(m->fillers, pair_key(s->parts[1], filler_of(text, s->first + s->cut,
                                                                    s->length - s->cut)));
            continue;
        }
        ++*table_at(m->steps, pair_key(first[-1].state, target));
        ++*table_at(m->steps, pair_key(target, end->state));
        ++*table_at(m->fillers, pair_key(target, s->words));
    }
    const table_entry *entry;
    for (size_t cursor = 0; (entry = table_next(m->steps, &cursor));)
        if (entry->value)
            change_step(&m->change, key_first(entry->key), key_second(entry->key),
                        (int32_t)entry->value);
    for (size_t cursor = 0; (entry = table_next(m->fillers, &cursor));)
        if (entry->value)
            change_filler(&m->change, key_first(entry->key), key_second(entry->key),
                          (int32_t)entry->value);
    if ((m->last = change_end(&m->change, least_gain)) <= least_gain)
        return false;
    for_each (s, &m->chosen)
        if (s->cut) {
            labelling_set(text, s->first, s->cut, s->parts[0]);
            labelling_set(text, s->first + s->cut, s->length - s->cut, s->parts[1]);
        } else
            labelling_set(text, s->first, s->length, target);
    return true;
}

static bool may_move(const hsmm *h, const labelled_token *token)
{
    return !token->fixed && !h->states[token->state].named;
}

/* ---- Expressions ---- */

/* The other state that most often stands between the neighbours of the chosen stretches. */
static state_id fittest_state(mover *m, double least_novelty, uint32_t fewest)
{
    const hsmm *h = m->h;
    const labelled_token *tokens = h->text->tokens.at;
    size_t stride = 1 + m->chosen.count / 8;
    memset(m->fits, 0, h->text->state_count * sizeof *m->fits);
    state_id best = EDGE_STATE;
    for (size_t i = 0; i < m->chosen.count; i += stride) {
        const stretch *s = &m->chosen.at[i];
        state_id before = tokens[s->first - 1].state, after = tokens[s->first + s->length].state;
        bool whole = tokens[s->first].length == s->length;
        for (state_id id = EDGE_STATE + 1; id < h->text->state_count; id++) {
            if (!hsmm_steps(h, before, id) || !serves_kind(h, id, h->states[s->state].kind) ||
                h->states[id].named || (whole && id == s->state))
                continue;
            if (h->states[id].fillers.distinct <
                MAX(fewest, least_novelty * h->states[id].fillers.draws))
                continue;
            if (fewest && h->states[id].fillers.draws < P(76, 1) * m->chosen.count)
                continue;
            double uses = h->states[id].fillers.draws + 1.0;
            m->fits[id] += sqrt(hsmm_steps(h, before, id) / uses * hsmm_steps(h, id, after) /
                                (uses + (double)m->chosen.count));
            best = m->fits[id] > m->fits[best] ? id : best;
        }
    }
    return best;
}

static state_id other_holder(const mover *m)
{
    holder best = {EDGE_STATE};
    for_holders(
        link, m->h,
        first_filler_holder(
            m->h, m->chosen.at->words)) if (link->state != m->chosen.at->state &&
                                            serves_kind(m->h, link->state,
                                                        m->h->states[m->chosen.at->state].kind) &&
                                            !m->h->states[link->state].named &&
                                            link->count > best.count) best = *link;
    return best.state;
}

static uint32_t uses_of(const hsmm *h, const labelled_token *token)
{
    uint32_t uses = 0;
    for_holders(link, h, first_filler_holder(h, token->filler)) uses +=
        serves_kind(h, link->state, h->states[token->state].kind) ? link->count : 0;
    return uses;
}

/* Whether some part of the chosen expression is seldom found outside it, as in "new york". */
static bool is_bound(const mover *m)
{
    const labelled_token *first = &m->h->text->tokens.at[m->chosen.at->first];
    for (const labelled_token *token = first; token < first + m->chosen.at->length;
         token += token->length)
        if ((double)m->chosen.count >= P(28, 0.7) * uses_of(m->h, token))
            return true;
    return false;
}

static bool has_function_word_at_edge(const mover *m)
{
    const labelled_token *first = &m->h->text->tokens.at[m->chosen.at->first];
    for (uint32_t i = 0; i < m->chosen.at->length; i++)
        if (m->h->background[first[i].word].is_function_word)
            return true;
    return false;
}

/* Lists again the stretches of the blocks that are large enough, each with one more segment. */
static void lengthen_blocks(mover *m, uint32_t fewest)
{
    labelling *text = m->h->text;
    VEC(stretch) longer = {0};
    for_each (group, &m->blocks) {
        if (group->count < fewest)
            continue;
        choose(m, group);
        for (size_t i = m->chosen.count; i-- > 0;) {
            stretch s = m->chosen.at[i];
            const labelled_token *next = &text->tokens.at[s.first + s.length];
            if (!may_move(m->h, next) || s.length + next->length > LONGEST_FILLER)
                continue;
            for (uint32_t k = 0; k < next->length; k++, s.length++)
                s.words = filler_extend(text, s.words, next[k].word);
            vec_push(m->memory, &longer, s);
        }
    }
    clear_blocks(m);
    for_each (s, &longer)
        add_stretch(m, pair_key(s->state, s->words), *s);
    vec_free(&longer);
}

static stretch stretch_at(const labelling *text, const labelled_token *token)
{
    return (stretch){(uint32_t)(token - text->tokens.at), token->length, token->filler,
                     token->state, .next = ID_NONE};
}

void blocks_move_expressions(hsmm *h)
{
    mover m = mover_begin(h);
    for_each (token, &h->text->tokens)
        if (token->length && may_move(h, token))
            add_stretch(&m, pair_key(token->state, token->filler), stretch_at(h->text, token));
    for (int segments = 1; segments <= P(20, 3); segments++) {
        if (segments > 1)
            lengthen_blocks(&m, 3);
        for_each (group, &m.blocks) {
            if (group->count < P(19, 3))
                continue;
            choose(&m, group);
            if (!m.chosen.count || (segments > 1 && !is_bound(&m)))
                continue;
            state_id target =
                fittest_state(&m, 0, segments > 1 && has_function_word_at_edge(&m) ? P(42, 5) : 0);
            if ((target == EDGE_STATE ||
                 !try_move(&m, target,
                           -P(21, 0.3) * m.chosen.count *
                               (h->states[target].fillers.distinct >= 5 &&
                                h->states[target].fillers.distinct <
                                    0.15 * h->states[target].fillers.draws))) &&
                P(29, 1) && (target = other_holder(&m)) != EDGE_STATE)
                try_move(&m, target, 0);
            region_poll(m.memory);
        }
    }
    region_close(m.memory);
}

static bool is_diverse(const hsmm *h, state_id id)
{
    return h->states[id].fillers.distinct >= P(31, 0.3) * h->states[id].fillers.draws;
}

/* The state that most often stands alone between the same two neighbours as the chosen stretches,
 * among those with at least `fewest` fillers; `uses` is how often it does. */
static state_id substitute_for(mover *m, const table *trigrams, uint32_t fewest, uint32_t *uses)
{
    const hsmm *h = m->h;
    const labelled_token *tokens = h->text->tokens.at;
    state_id best = EDGE_STATE;
    *uses = 0;
    table_clear(m->steps);
    for_each (s, &m->chosen)
        ++*table_at(m->steps,
                    pair_key(tokens[s->first - 1].state, tokens[s->first + s->length].state));
    for (state_id id = EDGE_STATE + 1; id < h->text->state_count; id++) {
        if (h->states[id].fillers.distinct < fewest || h->states[id].named)
            continue;
        uint32_t shared = 0;
        const table_entry *context;
        for (size_t cursor = 0; (context = table_next(m->steps, &cursor));)
            if (hsmm_steps(h, key_first(context->key), id))
                shared += (uint32_t)MIN(
                    P(49, 3) * table_get(trigrams, context->key | (uint64_t)id << 16, 0),
                    context->value);
        if (shared > *uses) {
            *uses = shared;
            best = id;
        }
    }
    return best;
}

static table *count_trigrams(mover *m)
{
    table *trigrams = table_new(m->memory);
    for_each (u, &m->h->text->utterances)
        for_segments(token, m->h->text, u)++ *table_at(
            trigrams,
            pair_key(token[-1].state, token[token->length].state) | (uint64_t)token->state << 16);
    return trigrams;
}

static void force_move(mover *m, state_id target)
{
    labelling *text = m->h->text;
    for_each (s, &m->chosen) {
        s->words = ID_NONE;
        for (uint32_t i = 0; i < s->length; i++)
            s->words = filler_extend(text, s->words, text->tokens.at[s->first + i].word);
    }
    try_move(m, target, -INFINITY);
}

static bool is_content(const hsmm *h, symbol_id word)
{
    return !h->background[word].is_function_word && !h->background[word].is_mark;
}

static uint32_t all_uses_of(const hsmm *h, const labelled_token *token)
{
    uint32_t uses = 0;
    for_holders(link, h, first_filler_holder(h, token->filler)) uses += link->count;
    return uses;
}

static bool is_compound(const mover *m)
{
    const hsmm *h = m->h;
    const labelled_token *first = &h->text->tokens.at[m->chosen.at->first];
    const labelled_token *end = first + m->chosen.at->length, *last = first;
    for (const labelled_token *token = first; token < end; token += token->length) {
        last = token;
        if (token > first && token + token->length < end && !h->background[token->word].is_mark)
            return false;
    }
    if (!is_content(h, first->word) || !is_content(h, end[-1].word))
        return false;
    double both = (double)m->chosen.count;
    return both * both >= P(66, 0.2) * uses_of(h, first) * uses_of(h, last) ||
           both >= P(67, 0.9) * all_uses_of(h, first) || both >= P(68, 0.9) * all_uses_of(h, last);
}

void blocks_join_compounds(hsmm *h)
{
    mover m = mover_begin(h);
    for_each (token, &h->text->tokens)
        if (token->length && may_move(h, token))
            add_stretch(&m, pair_key(token->state, token->filler), stretch_at(h->text, token));
    for (int segments = 2; segments <= 3; segments++) {
        lengthen_blocks(&m, 3);
        for_each (group, &m.blocks) {
            if (group->count < P(69, 5))
                continue;
            choose(&m, group);
            if (m.chosen.count < P(69, 5) || !is_compound(&m))
                continue;
            state_id target = other_holder(&m);
            if (target == EDGE_STATE && (target = hsmm_spare_state(h)) != EDGE_STATE)
                h->states[target].kind = h->states[m.chosen.at->state].kind;
            if (target != EDGE_STATE)
                try_move(&m, target, -INFINITY);
        }
    }
    region_close(m.memory);
}

static bool is_value_like(const hsmm *h, const labelled_token *token)
{
    return h->states[token->state].fillers.distinct >= P(83, 4) && is_content(h, token->word);
}

void blocks_join_fragments(hsmm *h)
{
    mover m = mover_begin(h);
    table *trigrams = count_trigrams(&m);
    for_each (token, &h->text->tokens)
        if (token->length && may_move(h, token) && is_value_like(h, token))
            add_stretch(&m, pair_key(token->state, token->filler), stretch_at(h->text, token));
    for (int segments = 2; segments <= 4; segments++) {
        lengthen_blocks(&m, 2);
        for_each (group, &m.blocks) {
            if (group->count < 2)
                continue;
            choose(&m, group);
            if (m.chosen.count < 2)
                continue;
            const labelled_token *first = &h->text->tokens.at[m.chosen.at->first],
                                 *last = first + m.chosen.at->length - 1;
            while (!last->length)
                last--;
            double both = (double)m.chosen.count;
            if (!is_value_like(h, last) ||
                both < P(84, 0.2) * MIN(uses_of(h, first), uses_of(h, last)) ||
                MAX(uses_of(h, first), uses_of(h, last)) > P(85, 25) * both)
                continue;
            uint32_t uses;
            state_id target = substitute_for(&m, trigrams, 50, &uses);
            if (target != EDGE_STATE && is_diverse(h, target) && uses >= P(53, 0.6) * both)
                force_move(&m, target);
        }
    }
    region_close(m.memory);
}

void blocks_widen_titles(hsmm *h)
{
    mover m = mover_begin(h);
    labelling *text = h->text;
    table *trigrams = count_trigrams(&m);
    for_each (token, &text->tokens) {
        const labelled_token *next = token + 1;
        if (token->length != 1 || !may_move(h, token) || !may_move(h, next) ||
            next->length >= LONGEST_FILLER)
            continue;
        stretch s = stretch_at(text, token);
        s.length += next->length;
        const restaurant *titles = &h->states[next->state].fillers;
        const background_word *word = &h->background[token->word];
        if (word->shape == SHAPE_COMMON && word->chance[PLACE_MIDDLE] > P(45, 0.08) &&
            titles->distinct > P(50, 0.8) * titles->draws && uses_of(h, next) == 1)
            add_stretch(&m, pair_key(token->state, next->state) | (uint64_t)token[-1].state << 16,
                        s);
    }
    for_each (group, &m.blocks) {
        choose(&m, group);
        uint32_t uses;
        state_id target = substitute_for(&m, trigrams, 10, &uses);
        if (target != EDGE_STATE && uses >= P(53, 0.6) * m.chosen.count)
            force_move(&m, target);
    }
    region_close(m.memory);
}

static state_id main_holder(const hsmm *h, const labelled_token *first, uint32_t length,
                            state_id user)
{
    filler_id words = first->word;
    for (uint32_t i = 1; words && i < length; i++)
        words = (filler_id)table_get(h->text->longer, pair_key(words, first[i].word), 0);
    holder best = {EDGE_STATE, P(74, 2), 0};
    for_holders(link, h, first_filler_holder(h, words)) if (link->count > best.count &&
                                                            serves_kind(h, link->state,
                                                                        h->states[user].kind))
        best = *link;
    return best.state;
}

static void add_cut(mover *m, stretch s, state_id left, state_id right)
{
    s.parts[0] = left;
    s.parts[1] = right;
    add_stretch(m, pair_key(s.state, left << 16 | right), s);
}

void blocks_cut_fillers(hsmm *h)
{
    mover m = mover_begin(h);
    for_each (token, &h->text->tokens) {
        if (token->length < 2 || !may_move(h, token))
            continue;
        stretch s = stretch_at(h->text, token);
        for (s.cut = 1; s.cut < s.length; s.cut++) {
            state_id left = main_holder(h, token, s.cut, s.state);
            state_id right = main_holder(h, token + s.cut, s.length - s.cut, s.state);
            if (left && right)
                add_cut(&m, s, left, right);
            if (left && right != s.state && is_diverse(h, s.state))
                add_cut(&m, s, left, s.state);
            if (right && left != s.state && is_diverse(h, s.state))
                add_cut(&m, s, s.state, right);
        }
    }
    for_each (group, &m.blocks) {
        if (group->count < 3)
            continue;
        choose(&m, group);
        try_move(&m, EDGE_STATE, -P(75, 0) * m.chosen.count);
        region_poll(m.memory);
    }
    region_close(m.memory);
}

/* ---- Splits ---- */

typedef enum {
    BY_PREDECESSOR,
    BY_SUCCESSOR,
    BY_REPETITION,
    BY_SHAPE,
    BY_HOLDER,
    BY_OFTEN
} criterion;

static uint32_t split_value(const hsmm *h, const labelled_token *token, criterion by)
{
    if (by == BY_PREDECESSOR)
        return token[-1].state;
    if (by == BY_SUCCESSOR)
        return token[token->length].state;
    if (by == BY_SHAPE)
        return token->length > 1 ? WORD_SHAPES : h->background[token->word].shape;
    if (by == BY_REPETITION)
        return all_uses_of(h, token) > 1;
    if (by == BY_OFTEN)
        return all_uses_of(h, token) > P(79, 5);
    holder best = {EDGE_STATE};
    for_holders(
        link, h,
        first_filler_holder(h, token->filler)) if (link->state != token->state &&
                                                   serves_kind(h, link->state,
                                                               h->states[token->state].kind) &&
                                                   link->count > best.count) best = *link;
    return best.state;
}

static void split_by(mover *m, criterion by, double leeway)
{
    hsmm *h = m->h;
    clear_blocks(m);
    for_each (token, &h->text->tokens)
        if (token->length && may_move(h, token) && h->states[token->state].fillers.draws >= 16 &&
            (by < BY_REPETITION || h->states[token->state].fillers.distinct > 4))
            add_stretch(m, pair_key(token->state, split_value(h, token, by)),
                        stretch_at(h->text, token));
    for_each (group, &m->blocks) {
        state_id source = m->stretches.at[group->first].state;
        uint32_t all = h->states[source].fillers.draws;
        if (group->count < 8 || group->count + all / 20 >= all)
            continue;
        choose(m, group);
        region_poll(m->memory);
        state_id target = m->chosen.count ? other_holder(m) : EDGE_STATE;
        if (!leeway && target != EDGE_STATE &&
            (by == BY_HOLDER || (by < BY_REPETITION && P(77, 1))) && try_move(m, target, 0))
            continue;
        if (group->count < all / 20 || (target = hsmm_spare_state(h)) == EDGE_STATE)
            continue;
        h->states[target].split_from = source;
        h->states[target].kind = h->states[source].kind;
        double n = (double)m->chosen.count,
               ent = n * log(all / n) + (all - n) * log(all / (all - n));
        if (leeway && (!is_diverse(h, source) || n < all / 4.0 || all - n < all / 4.0 || all < 200))
            continue;
        try_move(m, target, leeway ? -leeway * ent : 0);
    }
}

void blocks_split_states(hsmm *h)
{
    mover m = mover_begin(h);
    for (criterion by = 0; by < BY_OFTEN; by++)
        if ((int)P(22, 31) >> by & 1)
            split_by(&m, by, 0);
    region_close(m.memory);
}

void blocks_split_lists(hsmm *h)
{
    mover m = mover_begin(h);
    split_by(&m, BY_OFTEN, P(78, 0.4));
    region_close(m.memory);
}
