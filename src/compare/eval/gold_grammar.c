/* Errors of omission and commission against the true grammar (Langley and Stromsten's measures). */
#include "compare/eval/eval.h"
#include "compare/languages.h"
#include "compare/statistics.h"
#include "grammar/generator.h"
#include "grammar/transfer.h"
#include "store/records.h"

enum {
    DRAWS = 1000,      /* a standard error of at most 0.016 */
    USUAL_LENGTH = 30, /* the longest draw, in words */
    /* The e-GRIDS paper learns from up to 15 words, and tests on 16 to 20. */
    LONGER_BY = 5,
    /* Long sentences and near misses may be rare or impossible, so the search for them ends. */
    WORDS_DRAWN_FOR_LONGER = 5000000,
    TRIES_PER_MISS = 100,
    EXAMPLES = 3
};

typedef struct {
    const grammar *g;
    generator *source;
    acceptor judge;
    uint32_t max_length; /* 0 if there is nothing to draw */
} language;

typedef struct {
    int64_t drawn, accepted;
} outcome;

typedef struct {
    region *memory;
    language gold, learned;
    random_source random;
    id_list words, others;
} language_pair;

/* The gold grammar with its words cut into the store's tokens. */
static grammar *retokenised(const evaluation *eval, const grammar *gold)
{
    transfer t = transfer_begin(eval->memory, gold, grammar_new(eval->memory));
    spelling_list *tokens = NEW(eval->memory, spelling_list, gold->symbols.count);
    for (symbol_id id = 0; id < gold->symbols.count; id++)
        if (is_word(gold, id))
            tokens[id] = tokens_of_gold_word(eval, gold->symbols.at[id].text);
    id_list body = {0};
    for_each (r, &gold->rules) {
        body.count = 0;
        for (uint32_t i = 0; i < r->length; i++) {
            if (!is_word(gold, r->body[i]))
                vec_push(eval->memory, &body, transfer_symbol(&t, r->body[i]));
            for_each (token, &tokens[r->body[i]])
                vec_push(eval->memory, &body, grammar_word(t.to, *token, strlen(*token)));
        }
        if (!body.count)
            region_fail(eval->memory, GS_INPUT,
                        "a rule of the gold grammar has only blanks; give it a word");
        rule_id twin =
            grammar_rule(t.to, transfer_symbol(&t, r->head), body.at, (uint32_t)body.count);
        grammar_count(t.to, twin, r->frequency, r->prior);
    }
    return t.to;
}

static language language_of(region *memory, const grammar *g, const grammar *judging)
{
    language made = {g, generator_new(memory, g), acceptor_new(memory, judging, START_SYMBOL), 0};
    uint32_t shortest = generator_shortest(made.source, START_SYMBOL);
    if (shortest <= LONGEST_DRAW)
        made.max_length = shortest <= USUAL_LENGTH ? USUAL_LENGTH : shortest + USUAL_LENGTH;
    return made;
}

static bool draw(language_pair *t, language *from, uint32_t max_length, id_list *words)
{
    region_poll(t->memory);
    return generator_draw(from->source, START_SYMBOL, max_length, &t->random, t->memory, words);
}

static bool accepts(language_pair *t, language *judging, const language *from)
{
    return acceptor_judge(&judging->judge, from->g, t->words.at, (uint32_t)t->words.count) ==
           ACCEPTED;
}

static void note_example(language_pair *t, const grammar *g, json_t *examples)
{
    if (json_array_size(examples) >= EXAMPLES)
        return;
    const char *text = "";
    for_each (word, &t->words)
        text =
            region_format(t->memory, "%s%s%s", text, *text ? " " : "", g->symbols.at[*word].text);
    for (size_t i = 0; i < json_array_size(examples); i++)
        if (strcmp(text, json_string_value(json_array_get(examples, i))) == 0)
            return;
    json_add(t->memory, examples, json_string(text));
}

static double share_accepted(language_pair *t, language *from, language *judging, json_t *rejected)
{
    outcome tried = {0};
    for (; tried.drawn < DRAWS && draw(t, from, from->max_length, &t->words); tried.drawn++) {
        if (accepts(t, judging, from))
            tried.accepted++;
        else
            note_example(t, from->g, rejected);
    }
    return share(tried.accepted, tried.drawn);
}

static outcome try_longer(language_pair *t, uint32_t longest_seen)
{
    outcome tried = {0};
    for (size_t words = 0; tried.drawn < DRAWS && words < WORDS_DRAWN_FOR_LONGER &&
                           draw(t, &t->gold, longest_seen + LONGER_BY, &t->words);
         words += t->words.count)
        if (t->words.count > longest_seen) {
            tried.drawn++;
            tried.accepted += accepts(t, &t->learned, &t->gold);
        }
    return tried;
}

/* Drops, inserts or replaces a word, or by chance does nothing. */
static void edit_once(language_pair *t)
{
    id_list *words = &t->words;
    size_t at = random_below(&t->random, (uint32_t)words->count);
    size_t dropped = random_below(&t->random, 2), added = random_below(&t->random, 2);
    vec_reserve(t->memory, words, words->count + 1);
    memmove(words->at + at + added, words->at + at + dropped,
            (words->count - at - dropped) * sizeof *words->at);
    if (added)
        words->at[at] = t->others.at[random_below(&t->random, (uint32_t)t->others.count)];
    words->count += added - dropped;
}

static outcome try_near_misses(language_pair *t)
{
    outcome tried = {0};
    for (int tries = 0; tried.drawn < DRAWS && tries < TRIES_PER_MISS * DRAWS; tries++) {
        draw(t, &t->gold, t->gold.max_length, &t->words);
        draw(t, &t->gold, t->gold.max_length, &t->others);
        edit_once(t);
        if (t->words.count && !accepts(t, &t->gold, &t->gold)) {
            tried.drawn++;
            tried.accepted += accepts(t, &t->learned, &t->gold);
        }
    }
    return tried;
}

json_t *eval_grammar(const evaluation *eval, const grammar *gold)
{
    region *memory = eval->memory;
    const grammar *truth = retokenised(eval, gold);
    language_pair t = {.memory = memory,
                       .gold = language_of(memory, truth, truth),
                       .learned = language_of(memory, eval->drawn, eval->learned),
                       .random = random_seeded(eval->seed, 0)};
    if (!t.gold.max_length)
        region_fail(memory, GS_INPUT,
                    "the gold grammar derives no sentence of up to %d words; check its rules",
                    LONGEST_DRAW);
    json_t *omitted = json_owned(memory, json_array()), *wrong = json_owned(memory, json_array());
    double recall = share_accepted(&t, &t.gold, &t.learned, omitted);
    double precision = share_accepted(&t, &t.learned, &t.gold, wrong);
    uint32_t longest = store_longest_sentence(eval->store, memory, eval->version);
    outcome longer = try_longer(&t, longest), misses = try_near_misses(&t);
    json_t *longer_recall = json_owned(memory, json_share(longer.accepted, longer.drawn));
    json_t *rejected = json_owned(memory, json_share(misses.drawn - misses.accepted, misses.drawn));
    return json_pack(
        "{si sf sf sf sf sf sI sI sO sO sI sI sO sO}", "drawn", DRAWS, "omission", 1 - recall,
        "commission", 1 - precision, "recall", recall, "precision", precision, "f1",
        recall > 0 ? 2 * precision * recall / (precision + recall) : 0, "longest_seen",
        (json_int_t)longest, "longer_drawn", (json_int_t)longer.drawn, "longer_recall",
        longer_recall, "near_misses_rejected", rejected, "rules", (json_int_t)eval->rules,
        "gold_rules", (json_int_t)gold->totals.rules, "omitted", omitted, "committed", wrong);
}
