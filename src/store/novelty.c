#include "store/novelty.h"

#include <math.h>

#include "base/background.h"
#include "grammar/parser.h"
#include "store/ngrams.h"
#include "store/shapes.h"

enum {
    /* Parsing a token costs several times what learning from it does, so only one in this many is
     * measured, beyond the least that gives a usable share. */
    TOKENS_PER_MEASURED = 32,
    LEAST_MEASURED_TOKENS = 1000,
    /* A grammar of up to this many rules parses so quickly that a larger least goes unnoticed. */
    SMALL_GRAMMAR_RULES = 2000,
    LEAST_MEASURED_BY_SMALL_GRAMMAR = 20000,
    MOST_SURPRISES = 5
};

typedef struct {
    sentence_id id;
    uint32_t length;
    sentence_id copy; /* in the earlier model */
    int64_t arrivals; /* in the sample */
    bool parsed;
    double bits;
} probe;

typedef VEC(probe) probe_list;

typedef struct {
    probe_list probes;
    uint32_t *places; /* by sentence: 1 more than its index among them; 0 if it is not one */
} sample;

struct novelty_survey {
    region *memory;
    novelty news;
    reader earlier; /* the grammar as it was, as far as it matters, and the probes' sentences */
    bool is_exact;  /* it was loaded as for parsing, and not copied from the working set */
    probe_list probes;
    id_list doubtful;   /* copies that a rule which is not loaded might let parse */
    text_buffer shapes; /* of all rules without words, if there are such sentences */
    predictor *predictor;
    id_list predicted;   /* the probes' words, end to end, as the predictor knows them */
    background *parsing; /* NULL if there was no grammar */
};

static void count_unknown_words(region *scratch, const revision *next, novelty *news)
{
    const grammar *g = next->model->grammar;
    bool *seen = NEW(scratch, bool, g->symbols.count);
    for_each (id, &next->batch) {
        const sentence *s = &next->model->sentences.at[*id];
        for (uint32_t i = 0; i < s->length; i++) {
            if (g->symbols.at[s->words[i]].stored.mentions)
                continue;
            news->unknown_tokens += s->count - s->stored_count;
            news->unknown_words += !seen[s->words[i]];
            seen[s->words[i]] = true;
        }
    }
}

static int most_surprising_first(const void *left, const void *right)
{
    const probe *a = left, *b = right;
    int order = ORDER(b->bits / b->length, a->bits / a->length);
    return order ? order : ORDER(a->id, b->id);
}

static probe *probe_of(region *scratch, const model *m, sample *chosen, sentence_id id)
{
    if (!chosen->places[id]) {
        vec_push(scratch, &chosen->probes, (probe){.id = id, .length = m->sentences.at[id].length});
        chosen->places[id] = (uint32_t)chosen->probes.count;
    }
    return &chosen->probes.at[chosen->places[id] - 1];
}

/* A batch of repeats is cheap to parse, so the sample's size goes by its distinct sentences. */
static void choose_evenly(region *scratch, const revision *next, const id_list *arrivals,
                          sample *chosen)
{
    size_t tokens = 0;
    for_each (id, &next->batch)
        tokens += next->model->sentences.at[*id].length;
    bool is_small = next->model->grammar->stored_totals.rules <= SMALL_GRAMMAR_RULES;
    size_t least = is_small ? LEAST_MEASURED_BY_SMALL_GRAMMAR : LEAST_MEASURED_TOKENS;
    size_t budget = MAX(tokens / TOKENS_PER_MEASURED, least);
    size_t count = tokens <= budget ? arrivals->count : next->batch.count * budget / tokens + 1;
    for (size_t i = 0; i < count; i++) {
        sentence_id id = arrivals->at[(2 * i + 1) * arrivals->count / (2 * count)];
        probe_of(scratch, next->model, chosen, id)->arrivals++;
    }
}

/* By symbol: the logarithm of how often the loaded rules have used it. */
static double *familiarity_of_words(region *scratch, const grammar *g)
{
    double *familiarity = NEW(scratch, double, g->symbols.count);
    for_each (r, &g->rules)
        for (uint32_t i = 0; r->arity < r->length && i < r->length; i++)
            familiarity[r->body[i]] += (double)r->stored_frequency + r->stored_prior;
    for (symbol_id id = 0; id < g->symbols.count; id++)
        familiarity[id] = log2(1 + familiarity[id]);
    return familiarity;
}

/* An even sample misses most oddities, so the sentences with the strangest words are parsed too.
 * They can be surprises, but count in no share. */
static void choose_strangest(region *scratch, const revision *next, sample *chosen)
{
    const double *familiarity = familiarity_of_words(scratch, next->model->grammar);
    probe_list ranked = {0};
    for_each (id, &next->batch) {
        const sentence *s = &next->model->sentences.at[*id];
        probe guess = {.id = *id, .length = s->length};
        for (uint32_t i = 0; i < s->length; i++)
            guess.bits -= familiarity[s->words[i]];
        vec_push(scratch, &ranked, guess);
    }
    vec_sort(&ranked, most_surprising_first);
    for (size_t i = 0; i < MIN(ranked.count, MOST_SURPRISES); i++)
        probe_of(scratch, next->model, chosen, ranked.at[i].id);
}

/* ---- The grammar as it was ---- */

/* A sentence did parse if it has been derived by old rules. */
static bool is_in_doubt(const grammar *g, const sentence *s)
{
    for (uint32_t i = 0; i < s->tree.length; i++)
        if (!rule_was_live(&g->rules.at[s->tree.rules[i]]))
            return true;
    return false;
}

static bool *words_of_batch(region *scratch, const revision *next)
{
    bool *in_batch = NEW(scratch, bool, next->model->grammar->symbols.count);
    for_each (id, &next->batch) {
        const sentence *s = &next->model->sentences.at[*id];
        for (uint32_t i = 0; i < s->length; i++)
            in_batch[s->words[i]] = true;
    }
    return in_batch;
}

static bool suits_batch(const grammar *g, const rule *r, const bool *in_batch)
{
    for (uint32_t i = 0; r->arity < r->length && i < r->length; i++)
        if (is_word(g, r->body[i]) && !in_batch[r->body[i]])
            return false;
    return true;
}

/* The parser takes a type's missing rules for words. That holds for any type if the set has every
 * phrase, and otherwise for those that are seen to be word classes. */
static void restore_counts(transfer *t, const working_set *set)
{
    bool *is_class = NEW(t->memory, bool, t->from->symbols.count);
    for_each (r, &t->from->rules)
        is_class[r->head] |= rule_is_lexical(r);
    for (symbol_id id = 0; id < t->from->symbols.count; id++) {
        if (is_word(t->from, id) || t->symbols[id] == ID_NONE)
            continue;
        symbol_counts *counts = &t->to->symbols.at[t->symbols[id]].counts;
        uint32_t copied = counts->rules;
        *counts = t->from->symbols.at[id].stored;
        if (!set->all_phrases && !is_class[id])
            counts->rules = copied;
    }
}

static void copy_stored_grammar(reader *earlier, transfer *t, const working_set *set)
{
    const grammar *g = t->from;
    for (symbol_id id = 0; id < g->symbols.count; id++)
        if (g->symbols.at[id].stored.rules) {
            symbol_id copy = transfer_symbol(t, id);
            *table_at(earlier->types, g->symbols.at[id].origin) = copy;
            grammar_set_traits(t->to, copy, set->in.entries.at[id].traits);
        }
    const bool *in_batch = words_of_batch(t->memory, set->next);
    for (rule_id id = 0; id < g->rules.count; id++) {
        const rule *r = &g->rules.at[id];
        if (rule_was_live(r) && suits_batch(g, r, in_batch))
            grammar_count(t->to, transfer_rule(t, id), r->stored_frequency, r->stored_prior);
    }
    restore_counts(t, set);
}

/* What a spelling adds to the language follows from all of its type's rules, and which words an
 * open type takes, from all that hold them. A method that starts from every phrase can afford
 * those. */
static bool needs_every_phrase(const working_set *set)
{
    for_each (type, &set->in.entries)
        if (type->traits.order || (type->traits.open && set->all_phrases))
            return true;
    return false;
}

static void copy_probes(novelty_survey *survey, transfer *t, const working_set *set)
{
    id_list words = {0};
    for_each (p, &survey->probes) {
        const sentence *s = &set->next->model->sentences.at[p->id];
        words.count = 0;
        for (uint32_t i = 0; i < s->length; i++)
            vec_push(t->memory, &words, transfer_symbol(t, s->words[i]));
        p->copy = model_add_sentence(survey->earlier.model, words.at, s->length, 0);
        p->parsed = s->stored_count > 0;
        if (survey->is_exact)
            store_load_words(&survey->earlier, words.at, words.count);
        if (!survey->is_exact && !set->all_phrases && p->arrivals && !p->parsed &&
            is_in_doubt(t->from, s))
            vec_push(survey->memory, &survey->doubtful, p->copy);
    }
    if (survey->doubtful.count)
        survey->shapes = shapes_fetch(set->in.store, survey->memory);
}

static void read_ngrams(novelty_survey *survey, const working_set *set)
{
    const model *m = set->next->model;
    gram_source counts = ngrams_of(set->in.store, survey->memory, set->before.version);
    survey->predictor = predictor_new(survey->memory, counts, false);
    predictor_defer(survey->predictor);
    for_each (p, &survey->probes)
        for (uint32_t i = 0; i < p->length; i++) {
            const symbol *word = &m->grammar->symbols.at[m->sentences.at[p->id].words[i]];
            vec_push(survey->memory, &survey->predicted,
                     predictor_read_word(survey->predictor, word->text));
        }
}

/* ---- Measuring ---- */

/* A word without rules may be of any open type. */
static void add_guesses(const reader *in, shape_list *shapes)
{
    const grammar *g = in->model->grammar;
    id_list open = {0};
    for_each (type, &g->symbols)
        if (type->traits.open)
            vec_push(in->memory, &open, (symbol_id)(type - g->symbols.at));
    for (symbol_id id = 0; id < g->symbols.count; id++) {
        if (!is_word(g, id) || g->symbols.at[id].counts.mentions)
            continue;
        const symbol_id *word = region_copy(in->memory, &id, sizeof id);
        for_each (type, &open)
            vec_push(in->memory, shapes, (rule_shape){*type, 1, word, ID_NONE, false});
    }
}

/* A rule that was not loaded is rare, so it stands in with one of its head's uses. */
static void add_reachable_rules(region *scratch, const novelty_survey *survey)
{
    reader in = survey->earlier;
    in.memory = region_child(scratch);
    grammar *g = in.model->grammar;
    shape_list shapes = {0};
    for_each (r, &g->rules)
        if (r->arity < r->length)
            vec_push(in.memory, &shapes, (rule_shape){r->head, r->length, r->body, ID_NONE, false});
    add_guesses(&in, &shapes);
    shapes_unpack(&in, &survey->shapes, &shapes);
    reach_mark(in.memory, in.model, &survey->doubtful, &shapes);
    for_each (shape, &shapes) {
        if (!shape->reached || shape->id == ID_NONE)
            continue;
        rule_id id = grammar_rule(g, shape->head, shape->body, shape->length);
        if (!rule_is_live(&g->rules.at[id])) {
            grammar_count(g, id, 1, 0);
            g->symbols.at[shape->head].counts.uses--;
        }
    }
    region_close(in.memory);
}

static void parse_probes(region *scratch, void *context)
{
    const novelty_survey *survey = context;
    const model *m = survey->earlier.model;
    predictor_catch_up(survey->predictor);
    if (survey->doubtful.count)
        add_reachable_rules(scratch, survey);
    chart *c = chart_new(scratch, parser_new(scratch, m->grammar));
    text_list spellings = {0};
    const gram_symbol *predicted = survey->predicted.at;
    for_each (p, &survey->probes) {
        region_poll(scratch);
        const symbol_id *words = m->sentences.at[p->copy].words;
        spellings.count = 0;
        for (uint32_t i = 0; i < p->length; i++)
            vec_push(scratch, &spellings, m->grammar->symbols.at[words[i]].text);
        parse_result result = parse_in_language(c, words, spellings.at, p->length);
        p->parsed |= result.full;
        p->bits = predictor_bits(survey->predictor, predicted, spellings.at, p->length,
                                 bits_by_rules(&result));
        predicted += p->length;
    }
}

novelty_survey *novelty_begin(region *memory, const working_set *set, const id_list *arrivals,
                              unsigned threads)
{
    const model *m = set->next->model;
    region *own = region_child(memory), *scratch = region_child(memory);
    novelty_survey *survey = NEW(own, novelty_survey, 1);
    survey->memory = own;
    count_unknown_words(scratch, set->next, &survey->news);
    if (m->grammar->stored_totals.rules) {
        sample chosen = {.places = NEW(scratch, uint32_t, m->sentences.count)};
        choose_evenly(scratch, set->next, arrivals, &chosen);
        choose_strangest(scratch, set->next, &chosen);
        vec_append(own, &survey->probes, chosen.probes.at, chosen.probes.count);
        survey->is_exact = needs_every_phrase(set);
        if (survey->is_exact)
            survey->earlier = *store_load_phrases(set->in.store, own, set->before.version, 0, 0);
        else
            survey->earlier =
                (reader){set->in.store, own, .model = model_new(own), .types = table_new(own)};
        transfer t = transfer_begin(scratch, m->grammar, survey->earlier.model->grammar);
        if (!survey->is_exact)
            copy_stored_grammar(&survey->earlier, &t, set);
        copy_probes(survey, &t, set);
        read_ngrams(survey, set);
        survey->parsing = background_start(memory, own, threads, parse_probes, survey);
    }
    region_close(scratch);
    return survey;
}

const novelty *novelty_finish(novelty_survey *survey)
{
    novelty *news = &survey->news;
    if (survey->parsing)
        background_wait(survey->parsing);
    vec_sort(&survey->probes, most_surprising_first);
    for_each (p, &survey->probes) {
        news->measured_sentences += p->arrivals;
        news->measured_tokens += p->arrivals * p->length;
        news->unparsed_sentences += p->parsed ? 0 : p->arrivals;
        news->bits += (double)p->arrivals * p->bits;
        if (news->surprises.count < MOST_SURPRISES)
            vec_push(survey->memory, &news->surprises, (surprise){p->id, p->bits});
    }
    return news;
}
