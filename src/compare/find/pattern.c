#include "compare/find/pattern.h"

#include <ctype.h>

#include "base/table.h"
#include "grammar/blank.h"
#include "grammar/exact.h"
#include "store/records.h"
#include "store/store.h"
#include "text/tokeniser.h"

/* ---- Reading ---- */

typedef struct {
    gs_store *store;
    region *memory;
    tokeniser *splitter;
    bool exact;
    text_buffer literal; /* since the last term */
    search_pattern read;
} pattern_reader;

static void add_word(pattern_reader *in, const char *token, slice typed)
{
    region *memory = in->memory;
    bool is_value =
        in->read.in_log && strcmp(token, BLANK) == 0 && !slices_equal(typed, slice_of(token));
    vec_push(memory, &in->read.terms,
             (term){TERM_WORD, token,
                    .value = is_value ? region_copy(memory, typed.at, typed.size) : NULL});
}

/* A word of the store, such as the token of a mask, is taken as it stands. */
static void end_literal(pattern_reader *in, bool slot_follows)
{
    if (!in->literal.count)
        return;
    const char *text = region_copy(in->memory, in->literal.at, in->literal.count);
    in->literal.count = 0;
    if (store_has_word(in->store, in->memory, text)) {
        add_word(in, text, slice_of(text));
        return;
    }
    /* A title keeps its dot only before another word. */
    const char *cut = in->exact || in->read.in_log ? text : region_format(in->memory, "%s x", text);
    const batch *read = batch_of_text(in->memory, cut, strlen(cut), in->splitter);
    /* A log's "user=" ends in an empty value, unless a slot stands there. */
    size_t length = count_characters(slice_of(text));
    for (size_t i = 0; i < read->tokens.count && read->places.at[i].start < length + !slot_follows;
         i++) {
        size_t start = 0, end = 0;
        U8_FWD_N_UNSAFE(cut, start, read->places.at[i].start);
        U8_FWD_N_UNSAFE(cut, end, read->places.at[i].end);
        add_word(in, interner_bytes(read->words, read->tokens.at[i]),
                 (slice){cut + start, end - start});
    }
}

/* The size of the "{TYPE}" at the start of the text; 0 if there is none. */
static size_t slot_size(const char *text)
{
    size_t size = *text == '{' ? 1 + strcspn(text + 1, "{}\"' \t\n") : 0;
    return size > 1 && text[size] == '}' ? size + 1 : 0;
}

static void add_type(pattern_reader *in, const char *text, size_t size)
{
    uint32_t stored =
        store_type(in->store, in->memory, region_copy(in->memory, text + 1, size - 2));
    in->read.has_types = true;
    vec_push(in->memory, &in->read.terms,
             (term){TERM_TYPE, region_copy(in->memory, text, size), .stored_type = stored});
}

static bool is_word_byte(char byte)
{
    return isalnum((unsigned char)byte) || (unsigned char)byte >= 0x80;
}

/* The size of the letters and stars at the start of the text, if there is a star among them. */
static size_t stars_size(const pattern_reader *in, const char *text)
{
    size_t size = 0;
    while (!in->exact && (is_word_byte(text[size]) || text[size] == '*'))
        size++;
    return in->exact ? *text == '*' : memchr(text, '*', size) ? size : 0;
}

/* Each returns the bytes that it took. */
static size_t read_literal(pattern_reader *in, const char *at)
{
    size_t escape = at[0] == '\\' && at[1] && strchr("*{\\", at[1]), size = 0;
    if (is_separator(next_character((slice){at + escape, 1}, &size)) && !in->exact)
        end_literal(in, false);
    else
        vec_append(in->memory, &in->literal, at + escape, size);
    return escape + size;
}

static size_t read_piece(pattern_reader *in, const char *at)
{
    size_t blank = in->read.in_log && strncmp(at, BLANK, strlen(BLANK)) == 0 ? strlen(BLANK) : 0;
    size_t slot = slot_size(at), stars = stars_size(in, at);
    if (!blank && !slot && !stars)
        return read_literal(in, at);
    end_literal(in, true);
    if (slot)
        add_type(in, at, slot);
    else
        vec_push(in->memory, &in->read.terms,
                 (term){stars > 1 ? TERM_GLOB : TERM_ANY,
                        .text = region_copy(in->memory, at, blank + stars)});
    return blank + slot + stars;
}

search_pattern pattern_read(gs_store *store, region *memory, int64_t version, const char *text)
{
    if (!is_valid_utf8(slice_of(text)))
        region_fail(memory, GS_USAGE, "the pattern is not UTF-8; retype it");
    token_settings settings = store_token_settings_at(store, memory, version);
    pattern_reader in = {store, memory, tokeniser_new(memory, &settings),
                         .exact = tokens_are_exact(settings.tokens)};
    in.read.in_log = tokeniser_log(in.splitter) != NULL;
    in.read.lowercase = settings.lowercase;
    while (*text)
        text += read_piece(&in, text);
    end_literal(&in, false);
    if (!in.read.terms.count)
        region_fail(memory, GS_USAGE, "the pattern is empty; give words, * or {TYPE}");
    return in.read;
}

/* ---- Matching ---- */

void searched_sentence_set(region *memory, searched_sentence *s, const char *tokens)
{
    s->tokens = tokens;
    s->starts.count = s->spans.count = 0;
    vec_push(memory, &s->starts, 0);
    for (const char *at = tokens;; at++) {
        at = strchrnul(at, ' ');
        vec_push(memory, &s->starts, (uint32_t)(at - tokens) + 1);
        if (!*at)
            break;
    }
}

bool pattern_may_match(const search_pattern *wanted, const char *tokens)
{
    for_each (next, &wanted->terms)
        if (next->kind == TERM_WORD && !strstr(tokens, next->text))
            return false;
    return true;
}

typedef struct {
    region *memory;
    const search_pattern *wanted;
    const searched_sentence *s;
    uint32_t length;
    uint32_t *path; /* the edges so far */
    table *reached; /* for a term and a token, the last first token from which they were, plus 1 */
    id_list *edges;
} matcher;

/* After a mismatch, the last star takes one more byte. */
static bool fits_glob(const char *glob, slice token, bool fold)
{
    const char *after_star = NULL;
    size_t at = 0, star_end = 0;
    while (at < token.size) {
        if (*glob == '*') {
            after_star = ++glob;
            star_end = at;
        } else if ((fold ? (char)tolower((unsigned char)*glob) : *glob) == token.at[at]) {
            glob++;
            at++;
        } else if (after_star) {
            glob = after_star;
            at = ++star_end;
        } else {
            return false;
        }
    }
    return !glob[strspn(glob, "*")];
}

static bool takes_token(const matcher *m, const term *wanted, uint32_t place)
{
    const uint32_t *starts = m->s->starts.at;
    slice token = {m->s->tokens + starts[place], starts[place + 1] - starts[place] - 1};
    if (wanted->kind == TERM_GLOB)
        return fits_glob(wanted->text, token, m->wanted->lowercase);
    return wanted->kind == TERM_ANY ||
           (strncmp(wanted->text, token.at, token.size) == 0 && !wanted->text[token.size]);
}

/* Spans are in order of their first tokens. */
static const span *first_span_at(const span_list *spans, uint32_t token)
{
    size_t low = 0;
    for (size_t high = spans->count; low < high;)
        if (spans->at[(low + high) / 2].tokens.first < token)
            low = (low + high) / 2 + 1;
        else
            high = (low + high) / 2;
    return spans->at + low;
}

/* Only types can reach one place in two ways, which would repeat a hit and cost exponential time.
 */
static bool reach_once(matcher *m, uint32_t place, uint32_t token)
{
    int64_t *from = table_at(m->reached, pair_key(place, token));
    bool is_new = *from != m->path[0] + 1;
    *from = m->path[0] + 1;
    return is_new;
}

static void match_from(matcher *m, uint32_t place, uint32_t token)
{
    size_t count = m->wanted->terms.count;
    const term *terms = m->wanted->terms.at;
    for (; place < count && terms[place].kind != TERM_TYPE; place++, token++) {
        if (token == m->length || !takes_token(m, &terms[place], token))
            return;
        m->path[place] = token;
    }
    m->path[place] = token;
    if (place == count) {
        vec_append(m->memory, m->edges, m->path, count + 1);
        return;
    }
    const span_list *spans = &m->s->spans;
    for (const span *next = first_span_at(spans, token);
         next < spans->at + spans->count && next->tokens.first == token; next++)
        if (next->type == terms[place].type && reach_once(m, place, next->tokens.last))
            match_from(m, place + 1, next->tokens.last);
}

void pattern_match(region *memory, const search_pattern *wanted, const searched_sentence *s,
                   id_list *edges)
{
    region *scratch = region_child(memory);
    matcher m = {memory,
                 wanted,
                 s,
                 (uint32_t)s->starts.count - 1,
                 NEW(scratch, uint32_t, wanted->terms.count + 1),
                 wanted->has_types ? table_new(scratch) : NULL,
                 edges};
    for (uint32_t first = 0; first + wanted->terms.count <= m.length; first++)
        match_from(&m, 0, first);
    region_close(scratch);
}
