#include "grammar/prediction.h"

#include <math.h>

#include "grammar/backoff.h"
#include "grammar/spelling.h"

enum {
    BEAM = 4,              /* histories of tags that are kept */
    SPELLING_SAMPLE = 2048 /* the newest words, from which characters are predicted */
};

/* Tags are discounted more, as they were fitted to the very text that they are counted in. */
static const smoothing WORD_SMOOTHING = {{0.8, 0.8, 0.65}, 0.4},
                       TAG_SMOOTHING = {{0.8, 0.98}, 0.62};
/* The share of each word's probability that the tags give alone, however sure the words are. */
static const double TAG_SHARE = 0.2;
/* A tag takes a word that it has not had as often as it has had a word just once, plus this. */
static const double UNSEEN_USES = 0.2;
/* The language's share falls, between these, by a factor of e for each so many rules a sentence. */
static const double MOST_LANGUAGE_SHARE = 0.9, LEAST_LANGUAGE_SHARE = 0.05;
static const double RULES_PER_SENTENCE = 0.2;

typedef struct {
    uint32_t first_tag; /* in the lexicon; they end where the next symbol's begin */
    double uses;        /* as a tag */
    const backoff *rows[LEXICON];
    bool fetched[LEXICON];
    const char *text; /* once everything is read */
} symbol_facts;

struct predictor {
    region *memory;
    gram_source counts;
    bool without_types;
    gram_row lexicon;
    gram_symbol bound;
    symbol_facts *symbols;
    float *unseen; /* by tag: the chance of a word that it has not had */
    id_list vocabulary;
    double tokens, mean_unseen, new_word_share;
    backoff_builder builders[LEXICON];
    bool defers;
    gram_symbol previous;       /* the word read last, while it defers */
    const spelling *characters; /* NULL until a new word is met */

    /* For drawing: the lexicon's indexes by tag. */
    uint32_t *by_tag, *first_of_tag;
};

/* ---- Reading ---- */

static void index_lexicon(predictor *p)
{
    p->bound = 2;
    for_each (entry, &p->lexicon)
        p->bound = MAX(p->bound, MAX(entry->second, entry->next) + 1);
    p->symbols = NEW(p->memory, symbol_facts, p->bound + 1);
    p->unseen = NEW(p->memory, float, p->bound);
    double lone_words = 0;
    for_each (entry, &p->lexicon) {
        if (p->without_types && entry->second != SENTENCE_EDGE)
            entry->next = 1;
        bool is_first = !p->symbols[entry->second + 1].first_tag++;
        if (is_first && entry->second != SENTENCE_EDGE)
            vec_push(p->memory, &p->vocabulary, entry->second);
        p->symbols[entry->next].uses += (double)entry->count;
        p->unseen[entry->next] += entry->count == 1;
        lone_words += entry->count == 1;
        p->tokens += (double)entry->count;
    }
    for (gram_symbol id = 0; id < p->bound; id++) {
        p->symbols[id + 1].first_tag += p->symbols[id].first_tag;
        p->unseen[id] = (float)((p->unseen[id] + UNSEEN_USES) / (p->symbols[id].uses + 1));
        p->mean_unseen += p->unseen[id] * p->symbols[id].uses;
    }
    p->mean_unseen = p->tokens ? p->mean_unseen / p->tokens : 1;
    p->new_word_share = (lone_words + 1) / ((double)p->lexicon.count + 2);
}

static bool fits_lexicon(const predictor *p, const gram_row *row)
{
    for_each (g, row)
        if (g->next >= p->bound || g->count < 1)
            return false;
    return true;
}

static void read_row(predictor *p, gram_family family, gram_symbol last)
{
    if (p->symbols[last].rows[family] || (family == TAG_GRAMS && p->without_types))
        return;
    if (p->defers) {
        if (!p->symbols[last].fetched[family])
            p->counts.fetch(p->counts.source, family, last);
        p->symbols[last].fetched[family] = true;
        return;
    }
    const gram_row *row = p->counts.row(p->counts.source, family, last);
    if (!fits_lexicon(p, row))
        region_fail(p->memory, GS_STORE,
                    "the store's n-gram counts are damaged; `learn --rebuild` counts them anew");
    int depth = last == SENTENCE_EDGE ? 1 : family == WORD_GRAMS ? 3 : 2;
    p->symbols[last].rows[family] = backoff_new(p->memory, &p->builders[family], row, last, depth);
}

static void read_rows_of(predictor *p, gram_symbol word)
{
    read_row(p, WORD_GRAMS, word);
    for (uint32_t i = p->symbols[word].first_tag; i < p->symbols[word + 1].first_tag; i++)
        read_row(p, TAG_GRAMS, p->lexicon.at[i].next);
}

predictor *predictor_new(region *memory, gram_source counts, bool without_types)
{
    predictor *p = NEW(memory, predictor, 1);
    *p = (predictor){.memory = memory, .counts = counts, .without_types = without_types};
    const gram_row *lexicon = counts.row(counts.source, LEXICON, SENTENCE_EDGE);
    vec_append(memory, &p->lexicon, lexicon->at, lexicon->count);
    index_lexicon(p);
    p->builders[WORD_GRAMS] = (backoff_builder){memory, &WORD_SMOOTHING, .symbol_bound = p->bound};
    p->builders[TAG_GRAMS] =
        (backoff_builder){memory, &TAG_SMOOTHING, p->bound, .values = p->unseen};
    read_rows_of(p, SENTENCE_EDGE);
    return p;
}

void predictor_defer(predictor *p)
{
    p->defers = true;
    for (gram_family family = 0; family < LEXICON; family++)
        p->builders[family].wanted = table_new(p->memory);
}

static void want_pair(predictor *p, gram_symbol word)
{
    gram_symbol before = p->previous;
    p->previous = word;
    *table_at(p->builders[WORD_GRAMS].wanted, pair_key(before, word)) = true;
    const gram *lexicon = p->lexicon.at;
    for (uint32_t i = p->symbols[before].first_tag; i < p->symbols[before + 1].first_tag; i++)
        for (uint32_t k = p->symbols[word].first_tag; k < p->symbols[word + 1].first_tag; k++)
            *table_at(p->builders[TAG_GRAMS].wanted, pair_key(lexicon[i].next, lexicon[k].next)) =
                true;
}

void predictor_catch_up(predictor *p)
{
    p->defers = false;
    for (gram_symbol last = 0; last < p->bound; last++)
        for (gram_family family = 0; family < LEXICON; family++)
            if (p->symbols[last].fetched[family])
                read_row(p, family, last);
}

static void read_characters(predictor *p)
{
    if (p->characters)
        return;
    spelling *made = spelling_new(p->memory);
    for (size_t i = 1; i <= MIN(p->vocabulary.count, SPELLING_SAMPLE); i++) {
        gram_symbol word = p->vocabulary.at[p->vocabulary.count - i];
        spelling_add(made, ANY_TYPE, p->counts.word_text(p->counts.source, word / 2));
    }
    p->characters = made;
}

gram_symbol predictor_read_word(predictor *p, const char *text)
{
    uint64_t word = 2 * (uint64_t)p->counts.word_id(p->counts.source, text);
    if (word >= p->bound || p->symbols[word].first_tag == p->symbols[word + 1].first_tag) {
        read_characters(p);
        return ID_NONE;
    }
    read_rows_of(p, (gram_symbol)word);
    if (p->defers)
        want_pair(p, (gram_symbol)word);
    return (gram_symbol)word;
}

void predictor_read_all(predictor *p)
{
    if (p->by_tag)
        return;
    read_characters(p);
    for_each (word, &p->vocabulary) {
        region_poll(p->memory);
        read_rows_of(p, *word);
        const char *text = p->counts.word_text(p->counts.source, *word / 2);
        p->symbols[*word].text = region_copy(p->memory, text, strlen(text));
    }
    p->first_of_tag = NEW(p->memory, uint32_t, p->bound + 1);
    for_each (entry, &p->lexicon)
        p->first_of_tag[entry->next]++;
    for (gram_symbol tag = 0; tag < p->bound; tag++)
        p->first_of_tag[tag + 1] += p->first_of_tag[tag];
    p->by_tag = NEW(p->memory, uint32_t, p->lexicon.count);
    for (size_t i = p->lexicon.count; i--;)
        p->by_tag[--p->first_of_tag[p->lexicon.at[i].next]] = (uint32_t)i;
}

/* ---- One word at a time ---- */

typedef struct {
    gram_symbol last, second; /* ID_NONE after a new word */
    double weight;
} tag_history;

/* What the words so far say about the next. */
typedef struct {
    gram_symbol last, second, third;
    tag_history tags[BEAM]; /* the likeliest first; the weights sum to 1 */
    int tag_count;
} history;

static history sentence_start(void)
{
    return (history){.tags = {{.weight = 1}}, .tag_count = 1};
}

static backoff_path path_of(const predictor *p, gram_family family, gram_symbol last,
                            gram_symbol second, gram_symbol third)
{
    return backoff_find(last == ID_NONE ? NULL : p->symbols[last].rows[family], second, third);
}

static void offer_history(history *h, tag_history added)
{
    int place = 0;
    while (place < h->tag_count &&
           (h->tags[place].last != added.last || h->tags[place].second != added.second))
        place++;
    if (place < h->tag_count)
        added.weight += h->tags[place].weight;
    else if (h->tag_count < BEAM)
        h->tag_count++;
    else if (h->tags[--place].weight >= added.weight)
        return;
    for (; place && h->tags[place - 1].weight < added.weight; place--)
        h->tags[place] = h->tags[place - 1];
    h->tags[place] = added;
}

static void settle_tags(history *h)
{
    if (!h->tag_count)
        h->tags[h->tag_count++] = (tag_history){ID_NONE, ID_NONE, 1};
    double total = 0;
    for (int i = 0; i < h->tag_count; i++)
        total += h->tags[i].weight;
    for (int i = 0; i < h->tag_count; i++)
        h->tags[i].weight /= total;
}

/* The word's probability by the tags that have had it. Adds to `unseen` the chance that a tag takes
 * a word that it has not had. */
static double predict_by_tags(const predictor *p, const history *h, gram_symbol word, history *next,
                              double *unseen)
{
    uint32_t first = word == ID_NONE ? 0 : p->symbols[word].first_tag;
    uint32_t end = word == ID_NONE ? 0 : p->symbols[word + 1].first_tag;
    double total = 0;
    for (const tag_history *from = h->tags; from < h->tags + h->tag_count; from++) {
        backoff_path path = path_of(p, TAG_GRAMS, from->last, from->second, ID_NONE);
        *unseen += from->weight * (path.mean + path.spare * p->mean_unseen);
        for (uint32_t i = first; i < end; i++) {
            const gram *entry = &p->lexicon.at[i];
            double uses = p->symbols[entry->next].uses;
            double of_tag = backoff_probability(&path, entry->next) + path.spare * uses / p->tokens;
            double weight =
                from->weight * of_tag * (1 - p->unseen[entry->next]) * (double)entry->count / uses;
            offer_history(next, (tag_history){entry->next, from->last, weight});
            total += weight;
        }
    }
    settle_tags(next);
    return total;
}

/* Returns the word's probability, that of a new word's characters aside, and moves past it. */
static double advance(const predictor *p, history *h, gram_symbol word)
{
    history next = {word, h->last, h->second, .tag_count = 0};
    double unseen = 0, by_tags = predict_by_tags(p, h, word, &next, &unseen);
    by_tags +=
        unseen * (word == ID_NONE ? p->new_word_share
                                  : (1 - p->new_word_share) / ((double)p->vocabulary.count + 1));
    backoff_path path = path_of(p, WORD_GRAMS, h->last, h->second, h->third);
    double by_words = backoff_probability(&path, word) + path.spare * by_tags;
    *h = next;
    return TAG_SHARE * by_tags + (1 - TAG_SHARE) * by_words;
}

/* A grammar that needs few rules for many sentences is trusted to predict the next one, and a
 * written one until sentences outweigh it. */
double predictor_language_share(const predictor *p)
{
    if (p->without_types)
        return 0;
    double sentences = p->symbols[SENTENCE_EDGE].uses, granted = p->counts.granted_sentences;
    double learned = exp(-(double)p->counts.rules / (sentences + 1) / RULES_PER_SENTENCE);
    double written = granted ? granted / (granted + sentences) : 0;
    return MAX(MOST_LANGUAGE_SHARE * MAX(learned, written), LEAST_LANGUAGE_SHARE);
}

double predictor_bits(const predictor *p, const gram_symbol *words, const char *const *spellings,
                      uint32_t length, double derivation_bits)
{
    history h = sentence_start();
    double share = predictor_language_share(p), spelled = -log2(1 - share);
    for (uint32_t i = 0; i < length; i++) {
        spelled -= log2(advance(p, &h, words[i]));
        if (words[i] == ID_NONE)
            spelled += spelling_bits(p->characters, ANY_TYPE, spellings[i]);
    }
    spelled -= log2(advance(p, &h, SENTENCE_EDGE));
    double derived = derivation_bits - log2(share), fewer = MIN(spelled, derived);
    return fewer - log2(exp2(fewer - spelled) + exp2(fewer - derived));
}

/* ---- Drawing ---- */

/* From the lexicon's entries in a stretch of `by_tag`, whose counts sum to `uses`. */
static const gram *draw_entry(const predictor *p, uint32_t first, uint32_t end, double uses,
                              random_source *random)
{
    double point = random_fraction(random) * uses;
    while (first + 1 < end && (point -= (double)p->lexicon.at[p->by_tag[first]].count) >= 0)
        first++;
    return &p->lexicon.at[p->by_tag[first]];
}

static gram_symbol draw_by_tags(const predictor *p, const history *h, random_source *random)
{
    const tag_history *from = h->tags;
    for (double point = random_fraction(random);
         from + 1 < h->tags + h->tag_count && (point -= from->weight) >= 0;)
        from++;
    backoff_path path = path_of(p, TAG_GRAMS, from->last, from->second, ID_NONE);
    gram_symbol tag = backoff_draw(&path, random_fraction(random));
    if (tag == ID_NONE && p->lexicon.count)
        tag = draw_entry(p, 0, (uint32_t)p->lexicon.count, p->tokens, random)->next;
    if (tag != ID_NONE && p->symbols[tag].uses && random_fraction(random) >= p->unseen[tag])
        return draw_entry(p, p->first_of_tag[tag], p->first_of_tag[tag + 1], p->symbols[tag].uses,
                          random)
            ->second;
    if (random_fraction(random) < p->new_word_share)
        return ID_NONE;
    uint32_t any = random_below(random, (uint32_t)p->vocabulary.count + 1);
    return any < p->vocabulary.count ? p->vocabulary.at[any] : SENTENCE_EDGE;
}

bool predictor_draw(const predictor *p, uint32_t max_length, random_source *random, region *memory,
                    text_list *words)
{
    words->count = 0;
    for (history h = sentence_start(); words->count <= max_length;) {
        backoff_path path = path_of(p, WORD_GRAMS, h.last, h.second, h.third);
        gram_symbol word = random_fraction(random) < TAG_SHARE
                               ? ID_NONE
                               : backoff_draw(&path, random_fraction(random));
        if (word == ID_NONE)
            word = draw_by_tags(p, &h, random);
        if (word == SENTENCE_EDGE)
            return words->count > 0;
        text_buffer spelled = {0};
        if (word == ID_NONE) {
            spelling_draw(p->characters, ANY_TYPE, true, random, memory, &spelled);
            vec_push(memory, &spelled, '\0');
        }
        vec_push(memory, words, word == ID_NONE ? spelled.at : p->symbols[word].text);
        advance(p, &h, word);
    }
    return false;
}
