#include <inttypes.h>

#include "api/grammar.h"
#include "base/json.h"
#include "store/codec.h"
#include "store/store.h"

/* Without a maximum length, a draw may be this many tokens longer than the shortest: more than
 * any ordinary sentence, yet an end to grammars whose derivations tend to grow for ever. */
enum { DEFAULT_SPARE_LENGTH = 1000, MOST_TOKENS = 1 << 24 };

typedef struct {
    gs_grammar *loaded;
    gs_generate_options options;
    const gs_sink *sentences;
    uint32_t stored_type;
} generating;

static void load(region *scratch, void *context)
{
    generating *call = context;
    gs_grammar *loaded = call->loaded;
    call->stored_type = store_type(loaded->store, scratch, call->options.type);
    if (!loaded->whole)
        loaded->whole = store_load_grammar(loaded->store, loaded->cache, loaded->version);
    if (call->options.smoothed)
        predictor_read_all(loaded_predictor(loaded));
}

static symbol_id find_type(region *memory, const generating *call)
{
    const grammar *g = call->loaded->whole;
    for_each (s, &g->symbols)
        if (!s->is_word && s->origin == call->stored_type && s->counts.rules)
            return (symbol_id)(s - g->symbols.at);
    region_fail(memory, GS_NOT_FOUND,
                "%s has no rules in version %" PRId64 "; choose another type or version",
                call->options.type, call->loaded->version);
}

static uint32_t length_limit(region *memory, const generating *call, symbol_id type)
{
    uint32_t shortest = generator_shortest(call->loaded->generator, type);
    uint32_t asked = call->options.max_length;
    if (shortest > MOST_TOKENS)
        region_fail(memory, GS_NOT_FOUND, "%s derives nothing of up to %d tokens; check its rules",
                    call->options.type, MOST_TOKENS);
    if (asked && asked < shortest)
        region_fail(memory, GS_USAGE,
                    "the shortest expression of %s has %" PRIu32 " tokens; raise --max-length",
                    call->options.type, shortest);
    return MIN(asked ? asked : shortest + DEFAULT_SPARE_LENGTH, MOST_TOKENS);
}

/* False if the draw falls to the language instead. So does one that is empty or too long. */
static bool draw_from_spelling(region *scratch, const predictor *odds, uint32_t max_length,
                               random_source *random, text_buffer *text)
{
    if (random_fraction(random) < predictor_language_share(odds))
        return false;
    region *memory = region_child(scratch);
    text_list words = {0};
    bool drawn = predictor_draw(odds, max_length, random, memory, &words);
    text->count = 0;
    for_each (word, &words) {
        vec_append(scratch, text, " ", word > words.at);
        vec_append(scratch, text, *word, strlen(*word));
    }
    region_close(memory);
    return drawn;
}

static void generate(region *scratch, void *context)
{
    generating *call = context;
    gs_grammar *loaded = call->loaded;
    loaded_read(loaded, load, call);
    if (!loaded->generator)
        loaded->generator = generator_new(loaded->cache, loaded->whole);
    generator_restart(loaded->generator);
    symbol_id type = find_type(scratch, call);
    if (call->options.smoothed && type != START_SYMBOL)
        region_fail(scratch, GS_USAGE, "--smoothed draws whole sentences; leave out --type");
    uint32_t max_length = length_limit(scratch, call, type);
    random_source random = random_seeded(call->options.seed, 0);
    id_list words = {0};
    text_buffer text = {0};
    for (uint64_t drawn = 0; drawn < call->options.count; drawn++) {
        region_poll(scratch);
        if (!call->options.smoothed ||
            !draw_from_spelling(scratch, loaded->predictor, max_length, &random, &text)) {
            generator_draw(loaded->generator, type, max_length, &random, scratch, &words);
            spell_words(scratch, loaded->whole, words.at, (uint32_t)words.count, &text);
        }
        sink_write(scratch, call->sentences, text.at, text.count);
    }
}

gs_status gs_generate(gs_grammar *loaded, const gs_generate_options *options,
                      const gs_sink *sentences, gs_error *error)
{
    generating call = {.loaded = loaded, .sentences = sentences};
    if (options)
        call.options = *options;
    call.options.count = MAX(call.options.count, 1);
    call.options.type = call.options.type ? call.options.type : "S";
    return loaded_try(loaded, generate, &call, error);
}
