#include "compare/quote.h"

#include "store/store.h"
#include "text/tokeniser.h"

struct quoter {
    gs_store *store;
    region *memory;
    arrival_reader *arrivals;
    token_stream *stream; /* made when first needed */
    batch cut;
    slice raw;
    VEC(byte_range) places; /* of each token; empty if they were not found */
};

quoter *quoter_new(gs_store *store, region *memory, int64_t version)
{
    quoter *q = NEW(memory, quoter, 1);
    *q = (quoter){store, memory, .arrivals = arrivals_open(store, memory, version)};
    return q;
}

arrival_reader *quoter_arrivals(quoter *q)
{
    return q->arrivals;
}

static size_t past_separators(slice text, size_t at)
{
    for (size_t next = at; next < text.size && is_separator(next_character(text, &next));)
        at = next;
    return at;
}

/* Most tokens stand in the text as they are, or with capitals. So do those of masks, which the
 * tokeniser would cut anew. */
static bool find_as_spelled(quoter *q, slice tokens)
{
    size_t at = 0;
    for (size_t next = 0; next < tokens.size; next++) {
        size_t start = at = past_separators(q->raw, at);
        while (next < tokens.size && tokens.at[next] != ' ') {
            if (at == q->raw.size)
                return false;
            UChar32 seen = next_character(q->raw, &at), wanted = next_character(tokens, &next);
            if (seen != wanted && u_tolower(seen) != wanted)
                return false;
        }
        vec_push(q->memory, &q->places, (byte_range){start, at});
    }
    return past_separators(q->raw, at) == q->raw.size;
}

static bool find_by_cutting(quoter *q, slice text, bool already_cut, size_t count)
{
    if (!q->stream) {
        token_settings settings =
            store_token_settings_at(q->store, q->memory, arrivals_version(q->arrivals));
        q->cut.words = interner_new(q->memory);
        q->stream = token_stream_new(q->memory, tokeniser_new(q->memory, &settings), &q->cut, true);
    }
    q->places.count = q->cut.tokens.count = q->cut.places.count = 0;
    token_stream_add(q->stream, text, already_cut);
    if (q->cut.places.count != count)
        return false;
    size_t at = 0, passed = 0;
    for_each (place, &q->cut.places) {
        for (; passed < place->start && at < text.size; passed++)
            next_character(text, &at);
        size_t start = at;
        for (; passed < place->end && at < text.size; passed++)
            next_character(text, &at);
        vec_push(q->memory, &q->places, (byte_range){start, at});
    }
    return true;
}

void quoter_aim(quoter *q, const char *raw, const char *tokens)
{
    q->raw = slice_of(raw);
    q->places.count = 0;
    if (find_as_spelled(q, slice_of(tokens)))
        return;
    size_t count = 1;
    for (const char *at = tokens; *at; at++)
        count += *at == ' ';
    /* A log's record may go on for more lines than its sentence. */
    slice first_line = {raw, strcspn(raw, "\n")};
    if (!find_by_cutting(q, q->raw, false, count) && !find_by_cutting(q, first_line, false, count))
        find_by_cutting(q, q->raw, true, count);
}

byte_range quoter_bytes(const quoter *q, token_range wanted)
{
    if (wanted.first >= wanted.last || wanted.last > q->places.count)
        return (byte_range){0, q->raw.size};
    return (byte_range){q->places.at[wanted.first].start, q->places.at[wanted.last - 1].end};
}

size_t quoter_code_points(const quoter *q, size_t bytes)
{
    return count_characters(slice_between(q->raw, 0, bytes));
}

void quoter_put(quoter *q, const stored_arrival *from, const char *tokens, token_range wanted,
                const char *key, json_t *object)
{
    quoter_aim(q, from->raw, tokens);
    byte_range bytes = quoter_bytes(q, wanted);
    json_put(q->memory, object, key, json_string(from->raw));
    json_put(q->memory, object, "source", json_string(from->source));
    json_put(q->memory, object, "line", json_integer(from->line));
    json_put(q->memory, object, "start",
             json_integer((json_int_t)quoter_code_points(q, bytes.start)));
    json_put(q->memory, object, "end", json_integer((json_int_t)quoter_code_points(q, bytes.end)));
}
