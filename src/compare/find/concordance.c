#include "compare/find/concordance.h"

#include <strings.h>

#include "base/slice.h"
#include "compare/find/pattern.h"
#include "grammar/blank.h"
#include "store/search.h"

/* Looking up a sentence's arrivals costs as much as passing over this many. */
enum { ARRIVALS_PER_LOOK_UP = 12 };

typedef struct {
    const char *tokens;
    size_t first_edge, edge_count;
} matched_sentence;

typedef struct {
    int64_t arrival;
    const char *tokens;
    size_t first_edge;
    uint32_t start, end; /* in bytes of `tokens`; the end is past the space that follows */
} hit;

typedef struct {
    version_view *view;
    region *memory;
    const search_pattern *wanted;
    sentence_texts *texts;
    table *verdicts; /* by stored sentence: its place in `matched`, counted from 1; or these */
    VEC(matched_sentence) matched;
    id_list edges;
    searched_sentence current;
    VEC(hit) hits;
    stored_arrival quoted; /* at which the quoter is aimed */
} search;

enum { UNTRIED = 0, NO_MATCH = -1 };

/* ---- Finding ---- */

static int64_t try_sentence(search *s, uint32_t stored)
{
    const char *tokens = sentence_text(s->texts, stored);
    if (!pattern_may_match(s->wanted, tokens))
        return NO_MATCH;
    searched_sentence_set(s->memory, &s->current, tokens);
    if (s->wanted->has_types)
        view_spans(s->view, view_held_sentence(s->view, stored), &s->current.spans);
    size_t first = s->edges.count;
    pattern_match(s->memory, s->wanted, &s->current, &s->edges);
    if (s->edges.count == first)
        return NO_MATCH;
    vec_push(s->memory, &s->matched,
             (matched_sentence){region_copy(s->memory, tokens, strlen(tokens)), first,
                                s->edges.count - first});
    return (int64_t)s->matched.count;
}

static void aim_at(search *s, const hit *found)
{
    if (s->quoted.id == found->arrival)
        return;
    s->quoted = arrivals_get(quoter_arrivals(s->view->quotes), found->arrival);
    quoter_aim(s->view->quotes, s->quoted.raw, found->tokens);
}

static token_range tokens_of_term(const search *s, const hit *found, size_t place)
{
    return (token_range){s->edges.at[found->first_edge + place],
                         s->edges.at[found->first_edge + place + 1]};
}

static slice raw_of_term(search *s, const hit *found, size_t place)
{
    aim_at(s, found);
    byte_range bytes = quoter_bytes(s->view->quotes, tokens_of_term(s, found, place));
    return (slice){s->quoted.raw + bytes.start, bytes.end - bytes.start};
}

static bool has_values(search *s, const hit *found)
{
    for (size_t i = 0; i < s->wanted->terms.count; i++)
        if (s->wanted->terms.at[i].value &&
            !slices_equal(raw_of_term(s, found, i), slice_of(s->wanted->terms.at[i].value)))
            return false;
    return true;
}

static void try_arrival(search *s, int64_t id, uint32_t stored, int64_t when_unlisted)
{
    int64_t verdict = table_get(s->verdicts, stored, when_unlisted);
    if (verdict == UNTRIED)
        *table_at(s->verdicts, stored) = verdict = try_sentence(s, stored);
    if (verdict == NO_MATCH)
        return;
    const matched_sentence *m = &s->matched.at[verdict - 1];
    for (size_t i = 0; i < m->edge_count; i += s->wanted->terms.count + 1) {
        hit found = {id, m->tokens, .first_edge = m->first_edge + i};
        if (has_values(s, &found))
            vec_push(s->memory, &s->hits, found);
    }
    region_poll(s->memory);
}

/* Lists the sentences that have the pattern's rarest word, or else a type of it. */
static bool narrow(const search *s, id_list *candidates)
{
    excerpt *source = s->view->source;
    const term *rarest = NULL;
    int64_t fewest = INT64_MAX;
    for_each (next, &s->wanted->terms) {
        if (next->kind == TERM_ANY || next->kind == TERM_GLOB)
            continue;
        int64_t uses = next->kind == TERM_WORD ? search_word_frequency(source, next->text)
                                               : s->view->g->symbols.at[next->type].stored.uses;
        if (uses < fewest) {
            rarest = next;
            fewest = uses;
        }
    }
    if (!rarest || rarest->kind == TERM_TYPE)
        return rarest && search_type(source, rarest->type, candidates);
    *candidates = search_word(source, rarest->text);
    return true;
}

static int by_arrival(const void *left, const void *right)
{
    const hit *a = left, *b = right;
    return a->arrival != b->arrival ? ORDER(a->arrival, b->arrival)
                                    : ORDER(a->first_edge, b->first_edge);
}

static const search_pattern *pattern_in(version_view *view, const char *text)
{
    search_pattern *read = NEW(view->memory, search_pattern, 1);
    *read = pattern_read(view->source->store, view->memory, view->source->version, text);
    for_each (next, &read->terms)
        if (next->kind == TERM_TYPE)
            next->type = excerpt_type(view->source, next->stored_type);
    return read;
}

static search find_hits(version_view *view, const char *pattern, const arrival_set *within)
{
    const search_pattern *wanted = pattern_in(view, pattern);
    search s = {view, view->memory, wanted, sentence_texts_open(view->source),
                .verdicts = table_new(view->memory)};
    vec_reserve(s.memory, &s.matched, 1);
    arrival_reader *in = quoter_arrivals(view->quotes);
    id_list candidates = {0};
    bool narrowed = narrow(&s, &candidates);
    int64_t id;
    uint32_t stored;
    vec_sort(&candidates, ids_ascending);
    if (narrowed && !wanted->in_log &&
        (int64_t)candidates.count * ARRIVALS_PER_LOOK_UP < set_size(within)) {
        for_each (next, &candidates)
            if (next == candidates.at || *next != next[-1])
                for (arrivals_of_sentence(in, *next); arrivals_next(in, &id, &stored);)
                    if (set_has(within, id))
                        try_arrival(&s, id, stored, UNTRIED);
        vec_sort(&s.hits, by_arrival);
        return s;
    }
    for_each (next, &candidates)
        *table_at(s.verdicts, *next) = UNTRIED;
    for (size_t i = 0; i < within->count && (candidates.count || !narrowed); i++)
        for (arrivals_between(in, within->at[i].first, within->at[i].last);
             arrivals_next(in, &id, &stored);)
            try_arrival(&s, id, stored, narrowed ? NO_MATCH : UNTRIED);
    return s;
}

/* ---- Sorting ---- */

static int by_match(const void *left, const void *right)
{
    const hit *a = left, *b = right;
    int order = strcasecmp(a->tokens + a->start, b->tokens + b->start);
    return order ? order : by_arrival(left, right);
}

static int by_right(const void *left, const void *right)
{
    const hit *a = left, *b = right;
    int order = strcasecmp(a->tokens + a->end - 1, b->tokens + b->end - 1);
    return order ? order : by_match(left, right);
}

/* The token before `*start`, onto which that moves. */
static slice token_before(const char *tokens, uint32_t *start)
{
    const char *end = tokens + *start - 1, *space = memrchr(tokens, ' ', (size_t)(end - tokens));
    *start = space ? (uint32_t)(space - tokens) + 1 : 0;
    return (slice){tokens + *start, (size_t)(end - tokens) - *start};
}

/* The nearest word first, then the one before it. */
static int by_left(const void *left, const void *right)
{
    const hit *a = left, *b = right;
    uint32_t a_start = a->start, b_start = b->start;
    while (a_start && b_start) {
        slice first = token_before(a->tokens, &a_start), second = token_before(b->tokens, &b_start);
        int order = strncasecmp(first.at, second.at, MIN(first.size, second.size));
        if (order || first.size != second.size)
            return order ? order : ORDER(first.size, second.size);
    }
    return a_start != b_start ? ORDER(a_start, b_start) : by_match(left, right);
}

static void place_in_tokens(search *s, hit *found)
{
    if (s->current.tokens != found->tokens)
        searched_sentence_set(s->memory, &s->current, found->tokens);
    found->start = s->current.starts.at[s->edges.at[found->first_edge]];
    found->end = s->current.starts.at[s->edges.at[found->first_edge + s->wanted->terms.count]];
}

typedef int hit_order(const void *left, const void *right);

static hit_order *order_named(region *memory, const char *name)
{
    if (!name)
        return NULL;
    hit_order *order = strcmp(name, "left") == 0    ? by_left
                       : strcmp(name, "right") == 0 ? by_right
                       : strcmp(name, "match") == 0 ? by_match
                                                    : NULL;
    if (!order)
        region_fail(memory, GS_USAGE, "cannot sort by '%s'; use left, match or right", name);
    return order;
}

/* ---- Results ---- */

/* Holds the pieces of one hit, each with a closing zero. */
typedef struct {
    text_buffer text;
    VEC(const char *) at;
} pieces;

static void cut_pieces(search *s, const hit *found, byte_range match, pieces *cut)
{
    slice raw = slice_of(s->quoted.raw);
    const slice around[] = {slice_between(raw, 0, match.start),
                            slice_between(raw, match.start, match.end),
                            slice_between(raw, match.end, raw.size)};
    cut->text.count = cut->at.count = 0;
    for (size_t i = 0; i < COUNT_OF(around) + s->wanted->terms.count; i++) {
        if (i >= COUNT_OF(around) && s->wanted->terms.at[i - COUNT_OF(around)].kind == TERM_WORD)
            continue;
        slice piece =
            i < COUNT_OF(around) ? around[i] : raw_of_term(s, found, i - COUNT_OF(around));
        vec_append(s->memory, &cut->text, piece.at, piece.size);
        vec_push(s->memory, &cut->text, '\0');
    }
    for (const char *at = cut->text.at; at < cut->text.at + cut->text.count; at += strlen(at) + 1)
        vec_push(s->memory, &cut->at, at);
}

static gs_hit result_of(search *s, const hit *found, pieces *cut)
{
    enum { BEFORE_MATCH, MATCH, AFTER_MATCH, FILLERS };
    const quoter *quotes = s->view->quotes;
    token_range tokens = {s->edges.at[found->first_edge],
                          s->edges.at[found->first_edge + s->wanted->terms.count]};
    aim_at(s, found);
    byte_range match = quoter_bytes(quotes, tokens);
    cut_pieces(s, found, match, cut);
    return (gs_hit){.occurrence = found->arrival,
                    .sentence = s->quoted.sentence,
                    .version = s->quoted.batch,
                    .source = s->quoted.source,
                    .line = s->quoted.line,
                    .metadata = s->quoted.metadata,
                    .first = tokens.first,
                    .last = tokens.last,
                    .start = quoter_code_points(quotes, match.start),
                    .end = quoter_code_points(quotes, match.end),
                    .left = cut->at.at[BEFORE_MATCH],
                    .match = cut->at.at[MATCH],
                    .right = cut->at.at[AFTER_MATCH],
                    .fillers = cut->at.at + FILLERS,
                    .filler_count = cut->at.count - FILLERS};
}

void concordance_list(version_view *view, const char *pattern, const arrival_set *within,
                      const char *sort, gs_hit_callback *callback, void *context)
{
    hit_order *order = order_named(view->memory, sort);
    search s = find_hits(view, pattern, within);
    if (order) {
        for_each (found, &s.hits)
            place_in_tokens(&s, found);
        vec_sort(&s.hits, order);
    }
    pieces cut = {0};
    vec_reserve(s.memory, &cut.at, s.wanted->terms.count);
    for_each (found, &s.hits) {
        gs_hit result = result_of(&s, found, &cut);
        if (!callback(context, &result))
            region_fail(view->memory, GS_CANCELLED, "the output was closed");
    }
}

/* As tokens, so that what the store takes for one word counts as one; but a log's values as they
 * came. */
static slice filler_of(search *s, const hit *found, size_t place)
{
    if (s->current.tokens != found->tokens)
        searched_sentence_set(s->memory, &s->current, found->tokens);
    token_range range = tokens_of_term(s, found, place);
    const uint32_t *starts = s->current.starts.at;
    slice tokens = {found->tokens + starts[range.first],
                    starts[range.last] - starts[range.first] - 1};
    bool is_value = s->wanted->in_log && memmem(tokens.at, tokens.size, BLANK, strlen(BLANK));
    return is_value ? raw_of_term(s, found, place) : tokens;
}

static void count_slot(search *s, size_t place, json_t *slot)
{
    interner *texts = interner_new(s->memory);
    counted_texts fillers = {0};
    for_each (found, &s->hits) {
        slice text = filler_of(s, found, place);
        uint32_t id = interner_add(texts, text.at, text.size);
        vec_resize(s->memory, &fillers, interner_count(texts));
        fillers.at[id].text = interner_bytes(texts, id);
        fillers.at[id].frequency++;
    }
    fillers = commonest_texts(fillers, SIZE_MAX);
    describe_counted(s->view, &fillers, "fillers", "text", slot);
}

json_t *concordance_count(version_view *view, const char *pattern, const arrival_set *within)
{
    search s = find_hits(view, pattern, within);
    json_t *report =
        json_owned(s.memory, json_pack("{sI sI}", "version", (json_int_t)view->source->version,
                                       "hits", (json_int_t)s.hits.count));
    json_t *slots = json_put(s.memory, report, "slots", json_array());
    for (size_t i = 0; i < s.wanted->terms.count; i++)
        if (s.wanted->terms.at[i].kind != TERM_WORD)
            count_slot(
                &s, i,
                json_add(s.memory, slots, json_pack("{ss}", "slot", s.wanted->terms.at[i].text)));
    return report;
}
