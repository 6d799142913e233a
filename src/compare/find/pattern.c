#include "compare/find/pattern.h"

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
static void end_literal(pattern_reader *in)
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
    size_t length = count_characters(slice_of(text));
    for (size_t i = 0; i < read->tokens.count && read->places.at[i].start <= length; i++) {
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

/* Returns the bytes that it took. */
static size_t read_piece(pattern_reader *in, const char *at)
{
    size_t slot = slot_size(at), size = 0;
    bool is_space = !in->exact && is_separator(next_character(slice_of(at), &size));
    bool is_any = *at == '*' && (in->exact || (!in->literal.count && (!at[1] || at[1] == ' ')));
    if (slot || is_space || is_any)
        end_literal(in);
    if (slot)
        add_type(in, at, slot);
    if (is_any)
        vec_push(in->memory, &in->read.terms, (term){TERM_ANY, .text = "*"});
    if (slot || is_space || is_any)
        return slot ? slot : MAX(size, 1);
    size_t escape = at[0] == '\\' && at[1] && strchr("*{\\", at[1]);
    size = MAX(size, 1);
    vec_append(in->memory, &in->literal, at + escape, size);
    return escape + size;
}

search_pattern pattern_read(gs_store *store, region *memory, const char *text)
{
    if (!is_valid_utf8(slice_of(text)))
        region_fail(memory, GS_USAGE, "the pattern is not UTF-8; retype it");
    token_settings settings = store_token_settings(store, memory);
    pattern_reader in = {store, memory, tokeniser_new(memory, &settings),
                         .exact = tokens_are_exact(settings.tokens)};
    in.read.in_log = tokeniser_log(in.splitter) != NULL;
    while (*text)
        text += read_piece(&in, text);
    end_literal(&in);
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

static bool is_token(const searched_sentence *s, uint32_t place, const char *text)
{
    size_t size = s->starts.at[place + 1] - s->starts.at[place] - 1;
    return strncmp(text, s->tokens + s->starts.at[place], size) == 0 && !text[size];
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
        if (token == m->length ||
            (terms[place].kind == TERM_WORD && !is_token(m->s, token, terms[place].text)))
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
