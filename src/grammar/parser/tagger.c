/* A hidden Markov model, run forward and backward over a few likely tags for each token. */
#include "grammar/parser/tagger.h"

#include "grammar/parser/spelling.h"
#include "grammar/parser/succession.h"

enum {
    MOST_TAGS = 12,  /* for one token; time goes with the square */
    MOST_GUESSES = 3 /* handed to the chart, where the rules choose among them */
};

/* A guess needs this share of the best one's probability. */
#define LEAST_GUESS 0.25

typedef struct {
    node_id kind;
    double emission; /* in proportion to the probability of the token, given the kind */
    double forward;  /* the kind's probability, given the tokens up to here */
    double backward; /* in proportion to the probability of the later tokens, given the kind */
} tag;

/* A token's tags, or the sentence's edge. */
typedef struct {
    tag *tags; /* the highest `forward` first */
    uint32_t count;
} column;

struct tagger {
    region *memory;
    const parser *parser;
    succession *succession;
    spelling_model *spelling; /* NULL until there is an unknown word */
    VEC(tag) tags;
    VEC(column) columns;
    VEC(reduction) guesses;
};

tagger *tagger_new(region *memory, const parser *p)
{
    tagger *t = NEW(memory, tagger, 1);
    *t = (tagger){.memory = memory, .parser = p, .succession = succession_new(memory, p)};
    return t;
}

/* Puts a tag in its place, or drops it if the column is full of better ones. */
static void rank_tag(column *to, tag added)
{
    uint32_t place = to->count;
    to->count = MIN(to->count + 1, MOST_TAGS);
    for (; place && to->tags[place - 1].forward < added.forward; place--)
        if (place < MOST_TAGS)
            to->tags[place] = to->tags[place - 1];
    if (place < MOST_TAGS)
        to->tags[place] = added;
}

static double odds_after(tagger *t, const column *previous, uint32_t tag_count, node_id kind)
{
    double odds = 0;
    for (const tag *from = previous->tags; tag_count--; from++)
        odds += from->forward * succession_odds(t->succession, from->kind, kind);
    return odds;
}

/* One tag of the column before, its likeliest, decides which tags are kept. */
static void offer_tag(tagger *t, column *to, node_id kind, double emission)
{
    if (to->count < MOST_TAGS || emission > to->tags[MOST_TAGS - 1].forward)
        rank_tag(to, (tag){kind, emission, emission * odds_after(t, to - 1, 1, kind), 1});
}

static void tag_known(tagger *t, column *to, const chart_token *token)
{
    for (uint32_t i = 0; i < token->reading_count; i++) {
        const reduction *reading = &token->readings[i];
        const symbol_node *class = &t->parser->symbols.at[reading->head];
        double share = exp2(-(double)reading->price / ONE_BIT) * class->weight / class->word_weight;
        offer_tag(t, to, reading->head, MAX(MIN(share, 1), 0x1p-200));
    }
    if (token->node != ID_NONE)
        offer_tag(t, to, token->node, 1);
}

/* Returns the bits that the emissions leave out. */
static double tag_unknown(tagger *t, column *to, const char *spelling)
{
    if (!t->spelling)
        t->spelling = spelling_new(t->memory, t->parser);
    const open_classes *classes = spelling_classes(t->spelling, spelling);
    for_each (class, classes)
        offer_tag(t, to, class->type, class->novelty * class->share / class->prior);
    if (!to->count)
        offer_tag(t, to, classless(t->parser), 1);
    return spelling_bits(t->spelling, spelling);
}

/* Completes a column's forward probabilities, and returns the bits of its token. */
static double advance(tagger *t, column *to)
{
    double total = 0;
    for (tag *next = to->tags; next < to->tags + to->count; next++) {
        if (to[-1].count > 1)
            next->forward = next->emission * odds_after(t, to - 1, to[-1].count, next->kind);
        total += next->forward;
    }
    for (tag *next = to->tags; next < to->tags + to->count; next++)
        next->forward /= total;
    return -log2(total);
}

static void look_back(tagger *t, const column *at)
{
    double total = 0;
    for (tag *from = at->tags; from < at->tags + at->count; from++) {
        from->backward = 0;
        for (const tag *next = at[1].tags; next < at[1].tags + at[1].count; next++)
            from->backward += succession_odds(t->succession, from->kind, next->kind) *
                              next->emission * next->backward;
        total += from->backward;
    }
    for (tag *from = at->tags; from < at->tags + at->count; from++)
        from->backward /= total;
}

/* A guess is priced by how far it falls short of the best. */
static void guess(tagger *t, const column *from, chart_token *token)
{
    tag ranked[MOST_TAGS];
    column likeliest = {ranked, 0};
    for (const tag *next = from->tags; next < from->tags + from->count; next++)
        if (next->kind < t->parser->type_count)
            rank_tag(&likeliest,
                     (tag){next->kind, next->emission, next->forward * next->backward, 0});
    token->readings = t->guesses.at + t->guesses.count;
    for (const tag *next = ranked; next < ranked + MIN(likeliest.count, MOST_GUESSES); next++) {
        if (next->forward < LEAST_GUESS * ranked->forward)
            break;
        t->guesses.at[t->guesses.count++] =
            (reduction){cost_of(next->forward / ranked->forward), next->kind, GUESSED_RULE, 0};
        token->reading_count++;
    }
}

static bool is_unknown(const chart_token *token)
{
    return token->node == ID_NONE && !token->reading_count;
}

/* Gives each column its room, and returns the number of unknown tokens. */
static size_t lay_out(tagger *t, const chart_token *tokens, uint32_t length)
{
    size_t unknown = 0, room = 2;
    for (uint32_t i = 0; i < length; i++) {
        unknown += is_unknown(&tokens[i]);
        room += is_unknown(&tokens[i]) ? MOST_TAGS : MIN(tokens[i].reading_count + 1, MOST_TAGS);
    }
    vec_reserve(t->memory, &t->tags, room);
    vec_reserve(t->memory, &t->columns, (size_t)length + 2);
    vec_reserve(t->memory, &t->guesses, unknown * MOST_GUESSES);
    t->guesses.count = 0;
    t->tags.at[0] = (tag){sentence_edge(t->parser), 1, 1, 1};
    t->columns.at[0] = (column){t->tags.at, 1};
    return unknown;
}

double tagger_read(tagger *t, chart_token *tokens, const char *const *spellings, uint32_t length)
{
    size_t unknown = lay_out(t, tokens, length);
    double bits = 0;
    for (uint32_t i = 0; i <= length; i++) {
        column *next = &t->columns.at[i + 1];
        *next = (column){next[-1].tags + next[-1].count, 0};
        if (i == length)
            offer_tag(t, next, sentence_edge(t->parser), 1);
        else if (is_unknown(&tokens[i]))
            bits += tag_unknown(t, next, spellings ? spellings[i] : NULL);
        else
            tag_known(t, next, &tokens[i]);
        bits += advance(t, next);
    }
    for (uint32_t i = length; unknown && i--;) {
        look_back(t, &t->columns.at[i + 1]);
        if (is_unknown(&tokens[i])) {
            guess(t, &t->columns.at[i + 1], &tokens[i]);
            unknown--;
        }
    }
    return bits;
}
