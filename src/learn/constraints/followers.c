/* An expression follows if its neighbours are likelier to be drawn like those of the type's chosen
 * members than on their own: a Bayes factor between Dirichlet processes over words. */
#include "learn/constraints/followers.h"

#include <math.h>

/* As many uses as it takes for a type's own neighbours to outweigh the corpus's frequencies. */
static const double CONCENTRATION = 8;
/* Of the evidence for the likeliest home of the named expressions, what another must have. */
static const double HOME_SHARE = 0.75;
/* Followers add their neighbours to the evidence, and so bring others. More rounds would drift. */
enum { ROUNDS = 3, SIDES = 2 };

/* The uses of one expression under one type. */
typedef struct {
    symbol_id type;
    bool is_seed, follows;
    id_list neighbours[SIDES]; /* sorted. The edge of a sentence goes by START_SYMBOL */
} candidate;

/* The neighbours of each type's members, with the followers so far counted under the holder. */
typedef struct {
    table *counts[SIDES]; /* by type and word */
    double *uses;         /* by type */
} neighbourhoods;

typedef struct {
    region *memory;
    mender *mender;
    const model *model;
    const correction *cause;
    symbol_id holder;
    interner *keys;
    id_list key;
    VEC(candidate) candidates;
    use_list uses;
    id_list candidate_of_use;
    double *shares; /* by word: of the corpus's tokens */
} survey;

static bool is_named(const survey *s, const symbol_id *words, uint32_t length)
{
    for_corrections_of(c, s->mender->taught, words,
                       length) if (correction_holder(c) == s->holder) return true;
    return false;
}

static void add_use(survey *s, sentence_id id, typed_span span)
{
    const sentence *in = &s->model->sentences.at[id];
    const symbol_id *words = in->words + span.start;
    uint32_t length = span.end - span.start;
    bool is_seed = span.type == s->holder;
    if (is_seed ? !is_named(s, words, length)
                : constraints_find(s->mender->taught, words, length) != NULL)
        return;
    s->key.count = 0;
    vec_push(s->memory, &s->key, span.type);
    vec_append(s->memory, &s->key, words, length);
    uint32_t index = interner_add(s->keys, s->key.at, s->key.count * sizeof(symbol_id));
    vec_resize(s->memory, &s->candidates, interner_count(s->keys));
    candidate *c = &s->candidates.at[index];
    c->type = span.type;
    c->is_seed = c->follows = is_seed;
    id_list *neighbours = c->neighbours;
    vec_push(s->memory, &neighbours[0], span.start ? words[-1] : START_SYMBOL);
    vec_push(s->memory, &neighbours[1], span.end < in->length ? words[length] : START_SYMBOL);
    vec_push(s->memory, &s->uses, (member_use){id, span});
    vec_push(s->memory, &s->candidate_of_use, index);
}

/* A split draws on its own type alone. A put draws on the innermost spans that the user has not
 * vouched for, and on the words that lie bare in the others. */
static void survey_sentence(survey *s, sentence_id id)
{
    bracketing *b = &s->mender->brackets;
    const grammar *g = s->model->grammar;
    bool splits = s->cause->kind == CORRECTION_SPLIT;
    uint32_t bare = 0;
    bracketing_read(b, s->model->sentences.at[id].tree);
    for (size_t i = 1; i < b->spans.count; i++) {
        typed_span span = b->spans.at[i];
        bool is_value = bracketing_is_leaf(b, i) && !g->symbols.at[span.type].traits.kind;
        if (span.type == s->holder ||
            (splits ? span.type == s->cause->type : is_value && !is_taught(s->mender, span.type)))
            add_use(s, id, span);
        for (; is_value && bare < span.end; bare++)
            if (!splits && bare < span.start)
                add_use(s, id, (typed_span){ID_NONE, bare, bare + 1});
    }
    for (; !splits && bare < b->spans.at[0].end; bare++)
        add_use(s, id, (typed_span){ID_NONE, bare, bare + 1});
}

static void survey_corpus(survey *s)
{
    size_t symbols = s->model->grammar->symbols.count;
    double tokens = 0;
    s->shares = NEW(s->memory, double, symbols);
    for (sentence_id id = 0; id < s->model->sentences.count; id++) {
        const sentence *in = &s->model->sentences.at[id];
        if (!in->count)
            continue;
        region_poll(s->memory);
        for (uint32_t i = 0; i < in->length; i++)
            s->shares[in->words[i]]++;
        s->shares[START_SYMBOL]++;
        tokens += in->length + 1;
        if (!constraints_example(s->mender->taught, in->words, in->length))
            survey_sentence(s, id);
    }
    for (size_t word = 0; word < symbols; word++)
        s->shares[word] /= tokens;
    for_each (c, &s->candidates)
        for (int side = 0; side < SIDES; side++)
            vec_sort(&c->neighbours[side], ids_ascending);
}

static symbol_id present_type(const survey *s, const candidate *c)
{
    return c->follows ? s->holder : c->type;
}

static neighbourhoods count_neighbours(const survey *s)
{
    neighbourhoods found = {{table_new(s->memory), table_new(s->memory)},
                            NEW(s->memory, double, s->model->grammar->symbols.count)};
    for_each (c, &s->candidates) {
        symbol_id type = present_type(s, c);
        if (type == ID_NONE)
            continue;
        found.uses[type] += (double)c->neighbours[0].count;
        for (int side = 0; side < SIDES; side++)
            for_each (word, &c->neighbours[side])
                ++*table_at(found.counts[side], pair_key(type, *word));
    }
    return found;
}

/* The log of the Bayes factor for the candidate's being used like the type's other members. */
static double evidence(const survey *s, const neighbourhoods *all, const candidate *c,
                       symbol_id type)
{
    bool within = present_type(s, c) == type;
    double sum = 0;
    for (int side = 0; side < SIDES && type != ID_NONE; side++) {
        const id_list *words = &c->neighbours[side];
        double others = all->uses[type] - (within ? (double)words->count : 0);
        for (size_t first = 0, end = 0; first < words->count; first = end) {
            symbol_id word = words->at[first];
            while (end < words->count && words->at[end] == word)
                end++;
            double shared = (double)table_get(all->counts[side], pair_key(type, word), 0) -
                            (within ? (double)(end - first) : 0);
            for (size_t i = first; i < end; i++) {
                double own = CONCENTRATION * s->shares[word] + (double)(i - first);
                double seen = CONCENTRATION + (double)i;
                sum += log((own + shared) / own * seen / (seen + others));
            }
        }
    }
    return sum;
}

/* A named expression may have strayed into any type. The types that it belonged in are those whose
 * members are used most like it. */
static void keep_homes(const survey *s, bool *sources)
{
    neighbourhoods all = count_neighbours(s);
    size_t count = s->model->grammar->symbols.count;
    double *likeness = NEW(s->memory, double, count), best = 0;
    for (symbol_id type = 0; type < count; type++)
        for (size_t i = 0; sources[type] && i < s->candidates.count; i++)
            if (s->candidates.at[i].is_seed)
                likeness[type] += evidence(s, &all, &s->candidates.at[i], type);
    for (symbol_id type = 0; type < count; type++)
        best = MAX(best, likeness[type]);
    for (symbol_id type = 0; type < count; type++)
        sources[type] &= likeness[type] >= HOME_SHARE * best;
}

/* An expression from the home of a named one needs only the better odds. Any other must also beat
 * its own type, and pay for being picked out among all the candidates. */
static void choose(survey *s, const bool *homes)
{
    neighbourhoods all = count_neighbours(s);
    double naming = log((double)s->candidates.count);
    for_each (c, &s->candidates) {
        if (c->is_seed)
            continue;
        bool is_home = s->cause->kind == CORRECTION_PUT && c->type != ID_NONE && homes[c->type];
        double bar = is_home ? 0 : naming + MAX(evidence(s, &all, c, c->type), 0);
        c->follows = evidence(s, &all, c, s->holder) > bar;
    }
}

use_list find_followers(mender *m, const correction *cause, bool *sources)
{
    region *scratch = region_child(m->brackets.memory);
    survey s = {.memory = scratch,
                .mender = m,
                .model = m->brackets.model,
                .cause = cause,
                .holder = correction_holder(cause),
                .keys = interner_new(scratch)};
    survey_corpus(&s);
    keep_homes(&s, sources);
    for (int round = 0; round < ROUNDS; round++)
        choose(&s, sources);
    use_list found = {0};
    for (size_t i = 0; i < s.uses.count; i++) {
        const candidate *c = &s.candidates.at[s.candidate_of_use.at[i]];
        if (c->follows && !c->is_seed)
            vec_push(m->brackets.memory, &found, s.uses.at[i]);
    }
    region_close(scratch);
    return found;
}
