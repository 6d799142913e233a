/* Parses the input a window at a time: in parallel, then handing over the results in order. A
 * sentence that came lately is not parsed again, and in a log nearly all did. */
#include <math.h>

#include "api/grammar.h"
#include "api/tree.h"
#include "base/parallel.h"
#include "formats/diagnosis.h"
#include "grammar/exact.h"
#include "grammar/segmenter.h"
#include "store/codec.h"
#include "store/slots.h"
#include "store/store.h"
#include "store/templates.h"

enum {
    WINDOW_TOKENS = 32 << 10, /* its results take a few megabytes */
    REMEMBERED_TOKENS = 4 * WINDOW_TOKENS,
    SENTENCES_PER_JOB = 8
};

/* What one thread keeps from window to window. */
typedef struct {
    region *memory;
    chart *chart;
    slot_finder *slots;
    tree_writer writer;
    id_list predicted;
    VEC(const char *) spellings;
} workplace;

struct parsing {
    gs_grammar *loaded;
    bool brief;
    tokeniser *splitter;
    reader *phrases;
    grammar *grammar; /* theirs */
    parser *parser;
    const char **type_ids;
    VEC(bool) looked_up; /* by symbol: the grammar has the word's own rules */
    id_list predicted;   /* by symbol: the word as the predictor knows it */
    id_list wanted;      /* words to look up */
    template_list templates;
    const slot_model *slots; /* NULL unless examples have named some */
    VEC(workplace *) workplaces;
    region *recent;          /* holds the next two */
    interner *sentences;     /* their words */
    VEC(written_tree) trees; /* of each, in the workplaces' writers */
    size_t recent_tokens;
    const grammar *whole; /* loaded, with the next, for the first exact text that is wrong */
    recogniser *recogniser;
    region *last_error;
    region *last_text; /* holds what gs_parse_text's result points to */
    gs_parse last_result;
};

typedef struct {
    parsing *state;
    const batch *input;
    const symbol_id *symbols; /* for each of the input's words */
    size_t first, count;      /* among the arrivals */
    uint32_t *sentences;      /* for each of those, among the recent ones */
    size_t first_new;         /* the recent sentences from this one on are still to be parsed */
} window;

/* Some of the recent sentences. */
typedef struct {
    const window *window;
    workplace *place;
    size_t first, end;
} share;

/* ---- Loading ---- */

static void load_grammar(region *scratch, void *context)
{
    (void)scratch;
    parsing *state = context;
    gs_grammar *loaded = state->loaded;
    state->phrases = store_load_phrases(loaded->store, loaded->cache, loaded->version,
                                        RARE_FREQUENCY, RARE_WORDS);
    state->grammar = state->phrases->model->grammar;
    state->templates = templates_of_version(loaded->store, loaded->cache, loaded->version);
    state->slots = slot_model_load(loaded->store, loaded->cache, loaded->version, state->grammar);
    if (!state->brief)
        loaded_predictor(loaded);
}

static const char **spell_type_ids(region *memory, const grammar *g)
{
    const char **ids = NEW(memory, const char *, g->symbols.count);
    text_buffer text = {0};
    for_each (s, &g->symbols) {
        if (s->is_word)
            continue;
        text.count = 0;
        spell_symbol(memory, s, &text);
        ids[s - g->symbols.at] = region_copy(memory, text.at, text.count);
    }
    return ids;
}

static parsing *parsing_of(gs_grammar *loaded)
{
    if (loaded->parsing && loaded->parsing->brief == loaded->brief)
        return loaded->parsing;
    parsing *state = loaded->parsing = NEW(loaded->cache, parsing, 1);
    state->loaded = loaded;
    state->brief = loaded->brief;
    state->splitter = tokeniser_new(loaded->cache, &loaded->settings);
    loaded_read(loaded, load_grammar, state);
    state->parser = parser_new(loaded->cache, state->grammar);
    state->type_ids = spell_type_ids(loaded->cache, state->grammar);
    return state;
}

static void load_words(region *scratch, void *context)
{
    parsing *state = context;
    (void)scratch;
    store_load_words(state->phrases, state->wanted.at, state->wanted.count);
    if (state->brief)
        return;
    vec_resize(state->loaded->cache, &state->predicted, state->grammar->symbols.count);
    for_each (word, &state->wanted)
        state->predicted.at[*word] =
            predictor_read_word(state->loaded->predictor, state->grammar->symbols.at[*word].text);
}

static const symbol_id *find_words(region *memory, parsing *state, const interner *words)
{
    symbol_id *symbols = NEW(memory, symbol_id, interner_count(words));
    state->wanted.count = 0;
    for (uint32_t id = 0; id < interner_count(words); id++) {
        symbol_id word = symbols[id] =
            grammar_word(state->grammar, interner_bytes(words, id), interner_size(words, id));
        vec_resize(state->loaded->cache, &state->looked_up, state->grammar->symbols.count);
        if (!state->looked_up.at[word])
            vec_push(state->loaded->cache, &state->wanted, word);
        state->looked_up.at[word] = true;
    }
    if (state->wanted.count) {
        loaded_read(state->loaded, load_words, state);
        parser_add_words(state->parser, state->grammar);
    }
    return symbols;
}

static void prepare_workplaces(parsing *state, unsigned count)
{
    while (state->workplaces.count < count) {
        region *memory = region_child(state->loaded->cache);
        workplace *place = NEW(memory, workplace, 1);
        place->memory = memory;
        place->chart = chart_new(memory, state->parser);
        place->slots = state->slots ? slot_finder_new(memory, state->slots) : NULL;
        place->writer = (tree_writer){.memory = memory,
                                      .grammar = state->grammar,
                                      .parser = state->parser,
                                      .type_ids = state->type_ids};
        vec_push(state->loaded->cache, &state->workplaces, place);
    }
}

static void forget_recent(parsing *state)
{
    region_close(state->recent);
    state->recent = region_child(state->loaded->cache);
    state->sentences = interner_new(state->recent);
    state->trees.count = state->recent_tokens = 0;
    for_each (place, &state->workplaces)
        tree_writer_clear(&(*place)->writer);
}

/* ---- One window ---- */

static void number_sentences(region *memory, window *w)
{
    parsing *state = w->state;
    if (!state->recent || state->recent_tokens > REMEMBERED_TOKENS)
        forget_recent(state);
    w->first_new = state->trees.count;
    w->sentences = NEW(memory, uint32_t, w->count);
    id_list words = {0};
    for (size_t i = 0; i < w->count; i++) {
        const arrival *came = &w->input->arrivals.at[w->first + i];
        vec_reserve(memory, &words, came->length);
        for (uint32_t token = 0; token < came->length; token++)
            words.at[token] = w->symbols[w->input->tokens.at[came->first_token + token]];
        w->sentences[i] =
            interner_add(state->sentences, words.at, came->length * sizeof(symbol_id));
        if (w->sentences[i] == state->trees.count) {
            vec_push(state->loaded->cache, &state->trees, (written_tree){0});
            state->recent_tokens += came->length + 1;
        }
    }
    vec_free(&words);
}

static spelled_sentence sentence_at(const window *w, workplace *place, size_t index)
{
    const parsing *state = w->state;
    const symbol_id *words = interner_bytes(state->sentences, (uint32_t)index);
    uint32_t length = (uint32_t)(interner_size(state->sentences, (uint32_t)index) / sizeof *words);
    vec_reserve(place->memory, &place->spellings, length);
    for (uint32_t i = 0; i < length; i++)
        place->spellings.at[i] = state->grammar->symbols.at[words[i]].text;
    return (spelled_sentence){words, place->spellings.at, length};
}

static double bits_of(const parsing *state, workplace *place, const spelled_sentence *input,
                      const parse_result *analysis)
{
    if (state->brief)
        return NAN;
    vec_resize(place->memory, &place->predicted, input->length);
    for (uint32_t i = 0; i < input->length; i++)
        place->predicted.at[i] = state->predicted.at[input->words[i]];
    return predictor_bits(state->loaded->predictor, place->predicted.at, input->spellings,
                          input->length, bits_by_rules(analysis));
}

/* NULL for a sentence that something other than a frame derives, such as an imported rule. */
static const bracket_list *slots_in(const share *mine, const spelled_sentence *input,
                                    const parse_result *analysis)
{
    const grammar *g = mine->window->state->grammar;
    rule_id top = analysis->full ? analysis->pieces->tree.rules[0] : GUESSED_RULE;
    if (!mine->place->slots ||
        (top != GUESSED_RULE && !has_frames(&g->symbols.at[g->rules.at[top].body[0]])))
        return NULL;
    return slots_find(mine->place->slots, input->spellings, input->length);
}

static void parse_share(region *scratch, void *context)
{
    (void)scratch;
    const share *mine = context;
    for (size_t i = mine->first; i < mine->end; i++) {
        spelled_sentence input = sentence_at(mine->window, mine->place, i);
        parse_result analysis = (mine->place->slots ? parse_in_language : parse_best)(
            mine->place->chart, input.words, input.spellings, input.length);
        analysis.bits = bits_of(mine->window->state, mine->place, &input, &analysis);
        mine->window->state->trees.at[i] =
            tree_write(&mine->place->writer, &input, analysis, slots_in(mine, &input, &analysis));
    }
}

/* A workplace outlives the job's region, so its failures are caught and raised again there. */
static void parse_job(region *own, unsigned worker, size_t index, void *context)
{
    const window *w = context;
    size_t first = w->first_new + index * SENTENCES_PER_JOB;
    share mine = {w, w->state->workplaces.at[worker], first,
                  MIN(first + SENTENCES_PER_JOB, w->state->trees.count)};
    gs_error error;
    if (region_try(mine.place->memory, parse_share, &mine, &error) != GS_OK)
        region_fail(own, error.status, "%s", error.message);
}

static double derivation_bits(const grammar *g, const id_list *tree)
{
    double bits = 0;
    for_each (id, tree)
        bits -= log2(rule_probability(g, &g->rules.at[*id]));
    return bits;
}

static void take_stored_derivation(region *scratch, void *context)
{
    const share *one = context;
    const parsing *state = one->window->state;
    spelled_sentence input = sentence_at(one->window, one->place, one->first);
    derivation stored_tree = store_find_derivation(state->phrases, input.words, input.length);
    id_list tree = {0};
    vec_append(scratch, &tree, stored_tree.rules, stored_tree.length);
    if (!tree.count)
        return;
    parse_piece whole = {START_SYMBOL, 0, input.length, derivation_of(&tree)};
    parse_result stored = {.full = true,
                           .bits = derivation_bits(state->grammar, &tree),
                           .pieces = &whole,
                           .piece_count = 1};
    stored.bits = bits_of(state, one->place, &input, &stored);
    one->window->state->trees.at[one->first] =
        tree_write(&one->place->writer, &input, stored, NULL);
}

static void name_template(parsing *state, uint32_t index)
{
    written_tree *tree = &state->trees.at[index];
    rule_id id = tree_find_template(tree, state->grammar, interner_bytes(state->sentences, index));
    const stored_template *found =
        id == ID_NONE ? NULL
                      : template_of_rule(&state->templates, state->grammar->rules.at[id].origin);
    tree->result.template_id = found ? found->id : NULL;
    if (state->brief)
        tree->result.span_count = tree->result.field_count = 0;
}

static void parse_window(region *memory, window *w, unsigned threads)
{
    parsing *state = w->state;
    number_sentences(memory, w);
    size_t job_count =
        (state->trees.count - w->first_new + SENTENCES_PER_JOB - 1) / SENTENCES_PER_JOB;
    threads = job_count > 1 ? parallel_threads(threads) : 1;
    prepare_workplaces(state, threads);
    parallel_for(memory, threads, job_count, parse_job, w);
    for (size_t i = w->first_new; i < state->trees.count; i++) {
        const gs_parse *result = &state->trees.at[i].result;
        share one = {w, state->workplaces.at[0], i, i + 1};
        if (!result->full && !result->exact && !result->unknown_count)
            loaded_read(state->loaded, take_stored_derivation, &one);
        name_template(state, (uint32_t)i);
    }
}

static void load_whole(region *scratch, void *context)
{
    (void)scratch;
    parsing *state = context;
    gs_grammar *loaded = state->loaded;
    state->whole = store_load_grammar(loaded->store, loaded->cache, loaded->version);
    state->recogniser = recogniser_new(loaded->cache, state->whole);
}

static const gs_syntax_error *error_in(const window *w, size_t index, uint64_t line)
{
    parsing *state = w->state;
    if (!state->recogniser)
        loaded_read(state->loaded, load_whole, state);
    region_close(state->last_error);
    state->last_error = region_child(state->loaded->cache);
    spelled_sentence input = sentence_at(w, state->workplaces.at[0], w->sentences[index]);
    return diagnose(state->last_error, state->whole, state->recogniser, input.spellings,
                    input.length, line);
}

static gs_parse result_at(const window *w, size_t index)
{
    const batch *input = w->input;
    const arrival *came = &input->arrivals.at[w->first + index];
    gs_parse result = tree_result(&w->state->trees.at[w->sentences[index]],
                                  came->length ? input->places.at + came->first_token : NULL);
    size_t low = 0;
    for (size_t high = input->sources.count; high - low > 1;) {
        size_t middle = (low + high) / 2;
        *(input->sources.at[middle].first_arrival <= w->first + index ? &low : &high) = middle;
    }
    result.source = input->sources.at[low].name;
    result.text = came->raw;
    result.line = came->line;
    result.metadata = came->metadata;
    result.continues = came->continues;
    if (!result.full && tokens_are_exact(w->state->loaded->settings.tokens))
        result.error = error_in(w, index, came->line);
    return result;
}

/* ---- The public calls ---- */

typedef struct {
    gs_grammar *loaded;
    gs_input input;
    unsigned threads;
    gs_parse_callback *callback;
    void *context;
    uint64_t done;
} parse_call;

static size_t window_length(const batch *input, size_t first)
{
    size_t end = first;
    for (size_t tokens = 0; end < input->arrivals.count && tokens < WINDOW_TOKENS; end++)
        tokens += input->arrivals.at[end].length + 1;
    return end - first;
}

static void parse_batch(const batch *input, void *context)
{
    parse_call *call = context;
    region *memory = region_child(call->loaded->cache);
    window w = {.state = call->loaded->parsing, .input = input};
    w.symbols = find_words(memory, w.state, input->words);
    for (; (w.count = window_length(input, w.first)); w.first += w.count) {
        parse_window(memory, &w, call->threads);
        for (size_t i = 0; i < w.count; i++) {
            gs_parse result = result_at(&w, i);
            if (!call->callback(call->context, &result))
                region_fail(memory, GS_CANCELLED, "the output was closed");
        }
        region_free(w.sentences);
        region_progress(memory, "parsing", call->done += w.count, 0);
    }
    region_close(memory);
}

static void parse_input(region *scratch, void *context)
{
    parse_call *call = context;
    token_settings_agreed(scratch, &call->input, &call->loaded->settings);
    batch_stream(scratch, &call->input, parsing_of(call->loaded)->splitter, parse_batch, call);
}

void gs_grammar_brief(gs_grammar *loaded, bool brief)
{
    loaded->brief = brief;
}

gs_status gs_parse_input(gs_grammar *loaded, const gs_input *input, unsigned threads,
                         gs_parse_callback *callback, void *context, gs_error *error)
{
    parse_call call = {loaded, input ? *input : (gs_input){0}, threads, callback, context, 0};
    return loaded_try(loaded, parse_input, &call, error);
}

typedef struct {
    parse_call call;
    const batch *input;
} batch_call;

static void parse_given_batch(region *scratch, void *context)
{
    (void)scratch;
    batch_call *given = context;
    parsing_of(given->call.loaded);
    parse_batch(given->input, &given->call);
}

gs_status loaded_parse_batch(gs_grammar *loaded, const batch *input, gs_parse_callback *callback,
                             void *context, gs_error *error)
{
    batch_call given = {{.loaded = loaded, .callback = callback, .context = context}, input};
    return loaded_try(loaded, parse_given_batch, &given, error);
}

static void parse_text(region *scratch, void *context)
{
    const parse_call *call = context;
    parsing *state = parsing_of(call->loaded);
    region *earlier = state->last_text; /* the text may lie in the last result */
    state->last_text = region_child(call->loaded->cache);
    window w = {.state = state, .count = 1};
    w.input =
        batch_of_text(state->last_text, call->input.text, call->input.text_size, state->splitter);
    region_close(earlier);
    w.symbols = find_words(scratch, state, w.input->words);
    parse_window(scratch, &w, 1);
    state->last_result = result_at(&w, 0);
}

gs_status gs_parse_text(gs_grammar *loaded, const char *text, size_t size, const gs_parse **result,
                        gs_error *error)
{
    parse_call call = {.loaded = loaded, .input = {.text = text, .text_size = size}};
    gs_status status = loaded_try(loaded, parse_text, &call, error);
    *result = status == GS_OK ? &loaded->parsing->last_result : NULL;
    return status;
}
