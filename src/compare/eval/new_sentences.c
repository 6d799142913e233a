/* How a grammar takes new sentences, and whether it tells them from scrambled ones. */
#include "compare/eval/eval.h"
#include "compare/statistics.h"
#include "store/ngrams.h"
#include "store/records.h"
#include "store/transaction.h"

enum { WITH_TYPES, WITHOUT_TYPES, MODELS };

typedef struct {
    const evaluation *eval;
    chart *chart;
    random_source random;
    interner *tried; /* the distinct sentences so far */
    id_list words, gaps;
    spelling_list spellings;
    predictor *models[MODELS];
    gram_symbol *predicted[MODELS]; /* by word of the input */
    id_list tokens, scratch;        /* the sentence in the words of the input */

    int64_t full, unknown;
    double bits[MODELS];
    int64_t pairs, real_full, scrambled_full, real_cheaper;
} sentence_scores;

static parse_result parse(const sentence_scores *s)
{
    return parse_best(s->chart, s->words.at, s->spellings.at, (uint32_t)s->words.count);
}

static double bits_of(sentence_scores *s, int which, const parse_result *analysis)
{
    s->scratch.count = 0;
    for_each (token, &s->tokens)
        vec_push(s->eval->memory, &s->scratch, s->predicted[which][*token]);
    return predictor_bits(s->models[which], s->scratch.at, s->spellings.at,
                          (uint32_t)s->tokens.count,
                          which == WITH_TYPES ? bits_by_rules(analysis) : INFINITY);
}

static void read_models(sentence_scores *s, const interner *words)
{
    const evaluation *eval = s->eval;
    region *reading = region_child(eval->memory);
    store_begin_reading(eval->store, reading);
    gram_source counts = ngrams_of(eval->store, eval->memory, eval->version);
    for (int which = 0; which < MODELS; which++) {
        s->models[which] = predictor_new(eval->memory, counts, which == WITHOUT_TYPES);
        s->predicted[which] = NEW(eval->memory, gram_symbol, interner_count(words));
        for (uint32_t id = 0; id < interner_count(words); id++)
            s->predicted[which][id] =
                predictor_read_word(s->models[which], interner_bytes(words, id));
    }
    region_close(reading);
}

static bool is_stored(const sentence_scores *s)
{
    const evaluation *eval = s->eval;
    return store_has_sentence(eval->store, eval->memory, eval->version, eval->learned, &s->words);
}

static void exchange(sentence_scores *s, uint32_t left)
{
    symbol_id word = s->words.at[left];
    const char *spelling = s->spellings.at[left];
    uint32_t token = s->tokens.at[left];
    s->tokens.at[left] = s->tokens.at[left + 1];
    s->tokens.at[left + 1] = token;
    s->words.at[left] = s->words.at[left + 1];
    s->spellings.at[left] = s->spellings.at[left + 1];
    s->words.at[left + 1] = word;
    s->spellings.at[left + 1] = spelling;
}

/* Exchanges two neighbouring words so as to give another sentence that is not stored. */
static bool scramble(sentence_scores *s)
{
    s->gaps.count = 0;
    for (uint32_t left = 0; left + 1 < s->words.count; left++)
        if (s->words.at[left] != s->words.at[left + 1])
            vec_push(s->eval->memory, &s->gaps, left);
    for (; s->gaps.count; s->gaps.count--) {
        uint32_t *left = &s->gaps.at[random_below(&s->random, (uint32_t)s->gaps.count)];
        exchange(s, *left);
        if (!is_stored(s))
            return true;
        exchange(s, *left);
        *left = vec_last(&s->gaps);
    }
    return false;
}

static bool is_first_time(sentence_scores *s)
{
    uint32_t before = interner_count(s->tried);
    return interner_add(s->tried, s->words.at, s->words.count * sizeof(symbol_id)) == before;
}

static void try_sentence(sentence_scores *s, const batch *input, const arrival *next)
{
    int64_t unknown = 0;
    s->words.count = s->spellings.count = s->tokens.count = 0;
    vec_append(s->eval->memory, &s->tokens, input->tokens.at + next->first_token, next->length);
    for (uint32_t i = 0; i < next->length; i++) {
        const char *text = interner_bytes(input->words, input->tokens.at[next->first_token + i]);
        vec_push(s->eval->memory, &s->spellings, text);
        vec_push(s->eval->memory, &s->words, learned_word(s->eval, text));
        unknown += vec_last(&s->words) == ID_NONE;
    }
    parse_result real = parse(s);
    s->full += real.full;
    double real_bits = bits_of(s, WITH_TYPES, &real);
    s->bits[WITH_TYPES] += real_bits;
    s->bits[WITHOUT_TYPES] += bits_of(s, WITHOUT_TYPES, &real);
    s->unknown += unknown;
    if (unknown || !is_first_time(s) || is_stored(s) || !scramble(s))
        return;
    parse_result scrambled = parse(s);
    s->pairs++;
    s->real_full += real.full;
    s->scrambled_full += scrambled.full;
    s->real_cheaper += real_bits < bits_of(s, WITH_TYPES, &scrambled);
}

json_t *eval_sentences(const evaluation *eval, const batch *input)
{
    region *memory = eval->memory;
    sentence_scores s = {.eval = eval,
                         .chart = chart_new(memory, parser_new(memory, eval->learned)),
                         .random = random_seeded(eval->seed, 1),
                         .tried = interner_new(memory)};
    read_models(&s, input->words);
    for_each (next, &input->arrivals) {
        region_progress(memory, "parsing", next - input->arrivals.at, input->arrivals.count);
        if (next->length)
            try_sentence(&s, input, next);
    }
    int64_t sentences = (int64_t)input->arrivals.count, tokens = (int64_t)input->tokens.count;
    json_t *real = json_owned(memory, json_share(s.real_full, s.pairs));
    json_t *scrambled = json_owned(memory, json_share(s.scrambled_full, s.pairs));
    json_t *cheaper = json_owned(memory, json_share(s.real_cheaper, s.pairs));
    return json_pack("{sI sI sf sf sf sf sI sO sO sO}", "sentences", (json_int_t)sentences,
                     "tokens", (json_int_t)tokens, "full", share(s.full, sentences),
                     "unknown_share", share(s.unknown, tokens), "bits_per_token",
                     s.bits[WITH_TYPES] / (double)MAX(1, tokens), "bits_per_token_without_types",
                     s.bits[WITHOUT_TYPES] / (double)MAX(1, tokens), "unseen", (json_int_t)s.pairs,
                     "unseen_full", real, "scrambled_full", scrambled, "real_cheaper", cheaper);
}
