#include <inttypes.h>

#include "api/grammar.h"
#include "base/json.h"
#include "grammar/blank.h"
#include "grammar/cover.h"
#include "grammar/exact.h"
#include "grammar/language.h"
#include "store/store.h"

/* Without a maximum length, a draw may be this many tokens longer than the shortest: more than
 * any ordinary sentence, yet an end to grammars whose derivations tend to grow for ever. */
enum { DEFAULT_SPARE_LENGTH = 1000, MOST_TOKENS = 1 << 24 };
/* A draw is made again if the user has rejected it, or it is exact text whose words run together.
 */
enum { MOST_DRAWS = 50 };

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
    if (!loaded->whole) {
        grammar *g = store_load_grammar(loaded->store, loaded->cache, loaded->version);
        language_expand(g, SEEN_MEMBERS);
        loaded->whole = g;
        loaded->forms = tokens_are_blanked(loaded->settings.tokens)
                            ? template_forms_load(loaded->store, loaded->cache, loaded->version)
                            : (template_forms){0};
    }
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
                               random_source *random, bool exact, text_buffer *text)
{
    if (random_fraction(random) < predictor_language_share(odds))
        return false;
    region *memory = region_child(scratch);
    text_list words = {0};
    bool drawn = predictor_draw(odds, max_length, random, memory, &words);
    text->count = 0;
    for_each (word, &words) {
        vec_append(scratch, text, " ", !exact && word > words.at);
        if (exact)
            append_exact_text(scratch, *word, text);
        else
            vec_append(scratch, text, *word, strlen(*word));
    }
    region_close(memory);
    return drawn;
}

/* A log's rules hold neither its values nor its spacing. */
static bool write_text(region *scratch, gs_grammar *loaded, derivation tree, random_source *random,
                       text_buffer *text)
{
    return template_forms_render(&loaded->forms, loaded->whole, tree, random, scratch, text) ||
           render(loaded->renderer, tree, random, scratch, text);
}

static void draw_from_language(region *scratch, gs_grammar *loaded, symbol_id type,
                               uint32_t max_length, random_source *random, text_buffer *text)
{
    id_list words = {0};
    for (int draws = 0; draws < MOST_DRAWS; draws++) {
        generator_draw(loaded->generator, type, max_length, random, scratch, &words);
        if (write_text(scratch, loaded, generator_derivation(loaded->generator), random, text) &&
            !grammar_excludes(loaded->whole, type, words.at, words.count))
            break;
    }
    vec_free(&words);
}

static void yield_cover(region *scratch, const generating *call, symbol_id type)
{
    if (call->options.smoothed || call->options.max_length)
        region_fail(scratch, GS_USAGE,
                    "--cover uses every rule; leave out --smoothed and --max-length");
    rule_cover *cover = rule_cover_new(scratch, call->loaded->whole, type);
    random_source random = random_seeded(call->options.seed, 0);
    text_buffer text = {0};
    for (derivation tree; (tree = rule_cover_next(cover, &random)).length;) {
        region_poll(scratch);
        write_text(scratch, call->loaded, tree, &random, &text);
        sink_write(scratch, call->sentences, text.at, text.count);
    }
}

static void generate(region *scratch, void *context)
{
    generating *call = context;
    gs_grammar *loaded = call->loaded;
    loaded_read(loaded, load, call);
    bool exact = tokens_are_exact(loaded->settings.tokens);
    if (!loaded->generator) {
        loaded->generator = generator_new(loaded->cache, loaded->whole);
        loaded->renderer = renderer_new(loaded->cache, loaded->whole, exact);
    }
    generator_restart(loaded->generator);
    symbol_id type = find_type(scratch, call);
    if (call->options.smoothed && type != START_SYMBOL)
        region_fail(scratch, GS_USAGE, "--smoothed draws whole sentences; leave out --type");
    uint32_t max_length = length_limit(scratch, call, type);
    if (call->options.cover) {
        yield_cover(scratch, call, type);
        return;
    }
    random_source random = random_seeded(call->options.seed, 0);
    text_buffer text = {0};
    for (uint64_t drawn = 0; drawn < call->options.count; drawn++) {
        region_poll(scratch);
        if (!call->options.smoothed ||
            !draw_from_spelling(scratch, loaded->predictor, max_length, &random, exact, &text))
            draw_from_language(scratch, loaded, type, max_length, &random, &text);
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
