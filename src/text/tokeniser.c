/* A sentence is normalised, masked, and split at white space into chunks. Each distinct chunk is
 * cut into tokens once, so most text costs one hash look-up a chunk and never reaches ICU. */
#include "text/tokeniser.h"

#include <time.h>

#include "grammar/blank.h"
#include "grammar/exact.h"
#include "text/breaker.h"
#include "text/limits.h"
#include "text/masks.h"
#include "text/normal.h"
#include "text/words.h"

/* A longer chunk, such as a line of Chinese, seldom comes again. */
enum { LONGEST_CACHED_CHUNK = 48 };

typedef enum { CUT_WORDS, CUT_SPACES, CUT_CHARS, CUT_LOG, CUT_CODE } cut_mode;

struct tokeniser {
    cut_mode mode;
    bool lowercase;
    mask_set *masks;
    word_cutter *words;
    breaker *characters;
    log_cutter *log;
};

typedef struct {
    uint32_t word;
    stretch bytes; /* in its chunk */
} cut_token;

typedef struct {
    interner *chunks;
    id_list ends; /* a chunk's tokens run from the previous chunk's end to its own */
    VEC(cut_token) tokens;
} chunk_cache;

struct token_stream {
    region *memory;
    tokeniser *splitter;
    batch *into;
    bool with_places;
    chunk_cache caches[CUT_LOG + 1];
    normal_text sentence, word;
    stretch_list stretches;
    text_buffer exact_word, masked_line, blanked_line;
    size_t first_token; /* of the sentence */
    token_outcome outcome;
    log_line last_cut;
};

static cut_mode mode_named(region *memory, const char *name)
{
    static const char *const names[] = {"words", "spaces", "chars", "log", "code"};
    for (cut_mode mode = 0; mode < COUNT_OF(names); mode++)
        if (strcmp(name, names[mode]) == 0)
            return mode;
    region_fail(memory, GS_USAGE,
                "unknown tokens '%s'; use --tokens words, spaces, chars, log or code", name);
}

tokeniser *tokeniser_new(region *memory, const token_settings *settings)
{
    tokeniser *splitter = NEW(memory, tokeniser, 1);
    splitter->mode = settings->tokens ? mode_named(memory, settings->tokens) : CUT_WORDS;
    if (splitter->mode == CUT_CODE && (settings->lowercase || settings->mask_count))
        region_fail(memory, GS_USAGE,
                    "--tokens code keeps the exact text; leave out --lowercase and --mask");
    splitter->lowercase = settings->lowercase;
    splitter->masks = masks_new(memory, settings->masks, settings->mask_count);
    splitter->words = word_cutter_new(memory);
    splitter->characters = breaker_new(memory, UBRK_CHARACTER, "");
    if (splitter->mode == CUT_LOG)
        splitter->log = log_cutter_new(memory, settings->log_layouts, time(NULL));
    return splitter;
}

log_cutter *tokeniser_log(const tokeniser *splitter)
{
    return splitter->log;
}

mask_set *tokeniser_masks(const tokeniser *splitter)
{
    return splitter->masks;
}

log_line token_stream_log_line(const token_stream *stream)
{
    return stream->last_cut;
}

token_stream *token_stream_new(region *memory, tokeniser *splitter, batch *into, bool with_places)
{
    token_stream *stream = NEW(memory, token_stream, 1);
    *stream = (token_stream){memory, splitter, into, .with_places = with_places};
    for (size_t mode = 0; mode < COUNT_OF(stream->caches); mode++) {
        stream->caches[mode].chunks = interner_new(memory);
        vec_push(memory, &stream->caches[mode].ends, 0);
    }
    return stream;
}

static void find_stretches(token_stream *stream, cut_mode mode, slice chunk)
{
    stretch_list *found = &stream->stretches;
    found->count = 0;
    if (mode == CUT_WORDS) {
        cut_words(stream->splitter->words, stream->memory, chunk, found);
    } else if (mode == CUT_SPACES) {
        vec_push(stream->memory, found, (stretch){0, (uint32_t)chunk.size});
    } else {
        breaker *characters = stream->splitter->characters;
        breaker_aim(characters, stream->memory, chunk);
        for (uint32_t start = 0, end; (end = breaker_next(characters)); start = end)
            vec_push(stream->memory, found, (stretch){start, end});
    }
}

static uint32_t word_of(token_stream *stream, slice text)
{
    if (stream->splitter->lowercase) {
        normalise_lower(&stream->word, stream->memory, text);
        text = stream->word.text;
    }
    return interner_add(stream->into->words, text.at, text.size);
}

/* Appends the chunk's tokens to the cache's, unless it is past a limit. */
static void cut_chunk(token_stream *stream, cut_mode mode, slice chunk)
{
    find_stretches(stream, mode, chunk);
    if (stream->stretches.count > MAX_SENTENCE_TOKENS)
        stream->outcome = SENTENCE_TOO_LONG;
    for_each (bytes, &stream->stretches) {
        if (bytes->end - bytes->start > MAX_TOKEN_BYTES)
            stream->outcome = TOKEN_TOO_LONG;
        if (stream->outcome != TOKENS_ADDED)
            return;
        uint32_t word = word_of(stream, slice_between(chunk, bytes->start, bytes->end));
        vec_push(stream->memory, &stream->caches[mode].tokens, (cut_token){word, *bytes});
    }
}

static void add_token(token_stream *stream, uint32_t word, size_t start, size_t end)
{
    batch *into = stream->into;
    if (into->tokens.count - stream->first_token == MAX_SENTENCE_TOKENS)
        stream->outcome = SENTENCE_TOO_LONG;
    vec_push(stream->memory, &into->tokens, word);
    if (stream->with_places)
        vec_push(stream->memory, &into->places,
                 (token_place){normal_origin(&stream->sentence, (uint32_t)start),
                               normal_origin(&stream->sentence, (uint32_t)end)});
}

static void add_chunk(token_stream *stream, cut_mode mode, size_t start, size_t end)
{
    slice chunk = slice_between(stream->sentence.text, start, end);
    chunk_cache *cache = &stream->caches[mode];
    size_t known = cache->ends.count - 1;
    bool cached = chunk.size <= LONGEST_CACHED_CHUNK;
    size_t id = cached ? interner_add(cache->chunks, chunk.at, chunk.size) : known;
    if (id == known) {
        cut_chunk(stream, mode, chunk);
        vec_push(stream->memory, &cache->ends, (uint32_t)cache->tokens.count);
    }
    for (uint32_t i = cache->ends.at[id]; i < cache->ends.at[id + 1]; i++) {
        const cut_token *token = &cache->tokens.at[i];
        add_token(stream, token->word, start + token->bytes.start, start + token->bytes.end);
    }
    if (!cached) {
        cache->ends.count--;
        cache->tokens.count = vec_last(&cache->ends);
    }
}

/* Whether a word may begin after the text: it is at most one mark, or ends in a dash, a bracket or
 * an opening quote. */
static bool is_opening(slice text)
{
    if (!text.size)
        return true;
    UChar32 last = previous_character(text, &text.size), before = character_before(text, text.size);
    if (last == '-' || last == '"')
        return !before || u_ispunct(before);
    return before ? U_GET_GC_MASK(last) & (U_GC_PD_MASK | U_GC_PS_MASK | U_GC_PI_MASK)
                  : u_ispunct(last);
}

/* A title keeps its dot, unless that ends the sentence. */
static void add_words(token_stream *stream, size_t start, size_t end)
{
    slice text = stream->sentence.text;
    size_t title = end - title_size(slice_between(text, start, end));
    if (title == end || !is_opening(slice_between(text, start, title)) ||
        !trimmed(slice_between(text, end, text.size)).size) {
        add_chunk(stream, CUT_WORDS, start, end);
        return;
    }
    if (title > start)
        add_chunk(stream, CUT_WORDS, start, title);
    add_chunk(stream, CUT_SPACES, title, end);
}

/* Chat exports put unseen marks of writing direction around names and numbers. */
static bool ends_chunk(cut_mode mode, UChar32 character)
{
    return is_separator(character) || (character >= 0x80 && mode == CUT_WORDS &&
                                       u_hasBinaryProperty(character, UCHAR_BIDI_CONTROL));
}

static void add_chunks(token_stream *stream, cut_mode mode, size_t start, size_t end)
{
    slice text = stream->sentence.text;
    while (start < end && stream->outcome == TOKENS_ADDED) {
        size_t stop = start, next = start;
        while (next < end && !ends_chunk(mode, next_character(text, &next)))
            stop = next;
        if (stop > start && mode == CUT_WORDS)
            add_words(stream, start, stop);
        else if (stop > start)
            add_chunk(stream, mode, start, stop);
        start = next;
    }
}

static void add_masked(token_stream *stream, cut_mode mode)
{
    mask_set *masks = stream->splitter->masks;
    masks_aim(masks, stream->memory, stream->sentence.text);
    for (size_t start = 0; start < stream->sentence.text.size && stream->outcome == TOKENS_ADDED;) {
        stretch match;
        const char *token = masks_next(masks, stream->memory, start, &match);
        add_chunks(stream, mode, start, match.start);
        if (token)
            add_token(stream, interner_add(stream->into->words, token, strlen(token)), match.start,
                      match.end);
        start = match.end;
    }
}

/* Runs of letters, runs of white space, and single marks. Nothing is dropped or normalised. */
static void add_code(token_stream *stream, slice text)
{
    text_buffer *word = &stream->exact_word;
    for (size_t start = 0, end = 0, place = 0; start < text.size && stream->outcome == TOKENS_ADDED;
         start = end) {
        size_t first = place++;
        word_kind kind = kind_of_character(next_character(text, &end));
        for (size_t next = end; kind != WORD_OF_A_MARK && next < text.size &&
                                kind_of_character(next_character(text, &next)) == kind;
             end = next)
            place++;
        word->count = 0;
        append_exact_word(stream->memory, text.at + start, end - start, word);
        add_token(stream, interner_add(stream->into->words, word->at, word->count), first, place);
        if (word->count > MAX_TOKEN_BYTES)
            stream->outcome = TOKEN_TOO_LONG;
    }
}

static void append_traced(token_stream *stream, slice text, uint32_t *place, bool moves)
{
    vec_append(stream->memory, &stream->masked_line, text.at, text.size);
    for (size_t i = 0; i < text.size; i++) {
        vec_push(stream->memory, &stream->sentence.origins, *place);
        *place += moves && !U8_IS_TRAIL(text.at[i]);
    }
}

/* A log is cut as it is stored, with masks replaced and nothing normalised. Sets the origins. */
static slice masked_line(token_stream *stream, slice line)
{
    mask_set *masks = stream->splitter->masks;
    stream->sentence.origins.count = stream->masked_line.count = 0;
    masks_aim(masks, stream->memory, line);
    stretch match;
    const char *token = masks_next(masks, stream->memory, 0, &match);
    if (!token && (!stream->with_places || is_ascii(line)))
        return line;
    uint32_t place = 0;
    for (size_t start = 0;; token = masks_next(masks, stream->memory, start = match.end, &match)) {
        append_traced(stream, slice_between(line, start, match.start), &place, true);
        if (!token)
            break;
        append_traced(stream, slice_of(token), &place, false);
        place += (uint32_t)count_characters(slice_between(line, match.start, match.end));
    }
    vec_push(stream->memory, &stream->sentence.origins, place);
    return buffer_slice(&stream->masked_line);
}

static slice log_word(slice line, log_token token)
{
    return token.is_value ? slice_of(BLANK) : slice_between(line, token.start, token.end);
}

static void add_log_tokens(token_stream *stream, log_line cut, const cut_token *words)
{
    batch *into = stream->into;
    size_t first = into->tokens.count, end = into->tokens.count += cut.count;
    vec_reserve(stream->memory, &into->tokens, end);
    for (uint32_t i = 0; i < cut.count; i++)
        into->tokens.at[first + i] = words[i].word;
    if (!stream->with_places)
        return;
    vec_reserve(stream->memory, &into->places, end);
    into->places.count = end;
    for (uint32_t i = 0; i < cut.count; i++)
        into->places.at[first + i] =
            (token_place){normal_origin(&stream->sentence, cut.tokens[i].start),
                          normal_origin(&stream->sentence, cut.tokens[i].end)};
}

/* The whole message is one chunk, since few differ once their values are blanked. */
static void add_log(token_stream *stream, slice line)
{
    line = masked_line(stream, line);
    log_line cut = stream->last_cut = log_cut(stream->splitter->log, line);
    text_buffer *blanked = &stream->blanked_line;
    vec_reserve(stream->memory, blanked, line.size + cut.count + 1);
    char *end = blanked->at;
    for (const log_token *token = cut.tokens; token < cut.tokens + cut.count; token++) {
        if (!token->is_value)
            end = mempcpy(end, line.at + token->start, token->end - token->start);
        *end++ = ' ';
    }
    chunk_cache *cache = &stream->caches[CUT_LOG];
    uint32_t id = interner_add(cache->chunks, blanked->at, (size_t)(end - blanked->at));
    if (id == cache->ends.count - 1) {
        for (uint32_t i = 0; i < cut.count; i++)
            vec_push(stream->memory, &cache->tokens,
                     (cut_token){.word = word_of(stream, log_word(line, cut.tokens[i]))});
        vec_push(stream->memory, &cache->ends, (uint32_t)cache->tokens.count);
    }
    if (cut.count)
        add_log_tokens(stream, cut, cache->tokens.at + cache->ends.at[id]);
}

token_outcome token_stream_add(token_stream *stream, slice sentence, bool already_cut)
{
    cut_mode mode = stream->splitter->mode;
    if (mode != CUT_CODE && mode != CUT_LOG &&
        !normalise(&stream->sentence, stream->memory, sentence, stream->with_places))
        return TOKEN_TOO_LONG;
    stream->first_token = stream->into->tokens.count;
    stream->outcome = TOKENS_ADDED;
    if (mode == CUT_CODE)
        add_code(stream, sentence);
    else if (mode == CUT_LOG)
        add_log(stream, sentence);
    else
        add_masked(stream, already_cut && mode == CUT_WORDS ? CUT_SPACES : mode);
    if (stream->outcome != TOKENS_ADDED) {
        stream->into->tokens.count = stream->first_token;
        stream->into->places.count = stream->with_places ? stream->first_token : 0;
    }
    return stream->outcome;
}
