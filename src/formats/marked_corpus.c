#include "formats/marked_corpus.h"

#include <strings.h>

#include "base/json.h"
#include "base/table.h"
#include "store/arrivals.h"
#include "store/codec.h"
#include "store/sets.h"
#include "store/sql.h"
#include "store/store.h"

/* ---- Marks ---- */

static bool is_marked(const marker *m, symbol_id type)
{
    const symbol *s = &m->brackets.model->grammar->symbols.at[type];
    if (m->only != START_SYMBOL)
        return type == m->only;
    return !s->traits.kind && !s->traits.helper && s->text &&
           type_id_of(s->text, strlen(s->text)) == ID_NONE;
}

static void find_slots(marker *m, sentence_id id)
{
    bracketing *b = &m->brackets;
    bracketing_read(b, b->model->sentences.at[id].tree);
    m->slots.count = 0;
    for (size_t i = 1; i < b->spans.count; i++) {
        if (!is_marked(m, b->spans.at[i].type))
            continue;
        m->slots.count -= m->slots.count && spans_overlap(vec_last(&m->slots), b->spans.at[i]);
        vec_push(b->memory, &m->slots, b->spans.at[i]);
    }
}

static const char *spaced(region *memory, const grammar *g, const sentence *s, token_place *places)
{
    text_buffer text = {0};
    for (uint32_t i = 0, at = 0; i < s->length; at = places[i++].end + 1)
        places[i] = (token_place){
            at, at + (uint32_t)count_characters(slice_of(g->symbols.at[s->words[i]].text))};
    spell_words(memory, g, s->words, s->length, &text);
    return region_copy(memory, text.at, text.count);
}

marked_text marker_mark(marker *m, region *memory, sentence_id id, const char *raw)
{
    const grammar *g = m->brackets.model->grammar;
    const sentence *s = &m->brackets.model->sentences.at[id];
    const batch *cut = batch_of_text(memory, raw, strlen(raw), m->splitter);
    token_place *places = cut->places.at;
    if (cut->tokens.count != s->length)
        raw = spaced(memory, g, s, places = NEW(memory, token_place, s->length));
    marked_text marked = {.text = raw};
    find_slots(m, id);
    for_each (slot, &m->slots)
        vec_push(memory, &marked.marks,
                 (mark){places[slot->start].start, places[slot->end - 1].end,
                        g->symbols.at[slot->type].text});
    return marked;
}

/* ---- The corpus ---- */

typedef struct {
    uint32_t intent; /* ID_NONE until it is known */
    symbol_id kind;
    size_t start, end; /* of its line in the text */
} written_example;

typedef struct {
    region *memory;
    marker marker;
    text_buffer text;
    interner *intents;
    VEC(written_example) examples;
} corpus_writer;

static void put(corpus_writer *w, text_buffer *text, const char *more)
{
    vec_append(w->memory, text, more, strlen(more));
}

/* A token and its tag on each line, and an empty line after each sentence. */
static void add_bio(corpus_writer *w, region *scratch, sentence_id id, const stored_arrival *came)
{
    (void)scratch, (void)came;
    const model *m = w->marker.brackets.model;
    const symbol *symbols = m->grammar->symbols.at;
    find_slots(&w->marker, id);
    for (uint32_t i = 0, next = 0; i < m->sentences.at[id].length; i++) {
        const typed_span *slot = next < w->marker.slots.count ? &w->marker.slots.at[next] : NULL;
        bool inside = slot && slot->start <= i;
        put(w, &w->text, symbols[m->sentences.at[id].words[i]].text);
        put(w, &w->text, !inside ? "\tO" : slot->start == i ? "\tB-" : "\tI-");
        put(w, &w->text, inside ? symbols[slot->type].text : "");
        put(w, &w->text, "\n");
        next += inside && slot->end == i + 1;
    }
    put(w, &w->text, "\n");
}

static uint32_t intent_named(corpus_writer *w, const char *name)
{
    return name && *name ? interner_add(w->intents, name, strlen(name)) : ID_NONE;
}

static void add_rasa(corpus_writer *w, region *scratch, sentence_id id, const stored_arrival *came)
{
    const json_t *metadata =
        came->metadata
            ? json_owned(scratch, json_loads(came->metadata, JSON_DECODE_INT_AS_REAL, NULL))
            : NULL;
    written_example example = {
        intent_named(w, json_string_value(json_object_get(metadata, "intent"))), START_SYMBOL,
        .start = w->text.count};
    marked_text marked = marker_mark(&w->marker, scratch, id, came->raw);
    marked.intent = "";
    for_each (span, &w->marker.brackets.spans)
        if (w->marker.brackets.model->grammar->symbols.at[span->type].traits.kind)
            example.kind = span->type;
    put(w, &w->text, "    - ");
    marked_write(w->memory, &marked, &w->text);
    put(w, &w->text, "\n");
    example.end = w->text.count;
    vec_push(w->memory, &w->examples, example);
}

static void guess_intents(corpus_writer *w)
{
    const grammar *g = w->marker.brackets.model->grammar;
    table *votes = table_new(w->memory);
    struct {
        int64_t votes;
        uint32_t intent;
    } *leaders = region_alloc(w->memory, g->symbols.count, sizeof *leaders);
    for_each (example, &w->examples) {
        if (example->intent == ID_NONE || example->kind == START_SYMBOL)
            continue;
        int64_t count = ++*table_at(votes, pair_key(example->kind, example->intent));
        if (count > leaders[example->kind].votes) {
            leaders[example->kind].votes = count;
            leaders[example->kind].intent = example->intent;
        }
    }
    for_each (example, &w->examples)
        if (example->intent == ID_NONE)
            example->intent = leaders[example->kind].votes
                                  ? leaders[example->kind].intent
                                  : intent_named(w, g->symbols.at[example->kind].text);
}

static int by_intent(const void *left, const void *right)
{
    const written_example *a = left, *b = right;
    return a->intent != b->intent ? ORDER(a->intent, b->intent) : ORDER(a->start, b->start);
}

/* A JSON string is a YAML one too, and no name can then be taken for a number or a truth value. */
static void put_quoted(corpus_writer *w, text_buffer *text, const char *name)
{
    const json_t *value = json_owned(w->memory, json_string(name));
    size_t size = json_dumpb(value, NULL, 0, JSON_ENCODE_ANY);
    vec_resize(w->memory, text, text->count + size);
    if (!size || json_dumpb(value, text->at + text->count - size, size, JSON_ENCODE_ANY) != size)
        region_out_of_memory(w->memory);
}

static text_buffer rasa_document(corpus_writer *w)
{
    text_buffer text = {0};
    guess_intents(w);
    vec_sort(&w->examples, by_intent);
    put(w, &text, "version: \"3.1\"\nnlu:\n");
    for_each (example, &w->examples) {
        if (example == w->examples.at || example->intent != example[-1].intent) {
            put(w, &text, "- intent: ");
            put_quoted(w, &text, interner_bytes(w->intents, example->intent));
            put(w, &text, "\n  examples: |\n");
        }
        vec_append(w->memory, &text, w->text.at + example->start, example->end - example->start);
    }
    return text;
}

bool is_corpus_format(const char *format)
{
    return format && (strcasecmp(format, "rasa") == 0 || strcasecmp(format, "bio") == 0);
}

static symbol_id only_type(gs_store *store, region *memory, const grammar *g, const char *type)
{
    uint32_t stored = type ? store_type(store, memory, type) : START_SYMBOL;
    for (symbol_id id = 0; id < g->symbols.count; id++)
        if (!is_word(g, id) && g->symbols.at[id].origin == stored)
            return id;
    region_fail(memory, GS_NOT_FOUND, "this version has no type %s; choose another with --at",
                type);
}

void corpus_export(gs_store *store, region *memory, int64_t version, const char *format,
                   const char *type, const gs_sink *text)
{
    model *m = store_load_model(store, memory, version);
    if (!m->sentences.count)
        region_fail(memory, GS_NOT_FOUND, "this version has no sentences; learn some first");
    token_settings tokens = store_token_settings_at(store, memory, version);
    corpus_writer w = {memory,
                       {{memory, .model = m},
                        tokeniser_new(memory, &tokens),
                        .only = only_type(store, memory, m->grammar, type)},
                       .intents = interner_new(memory)};
    table *sentences = table_new(memory);
    for_each (s, &m->sentences)
        *table_at(sentences, s->origin) = s - m->sentences.at;
    bool is_rasa = strcasecmp(format, "rasa") == 0;
    arrival_reader *in = arrivals_open(store, memory, version);
    arrival_set held = set_pick(store, memory, version, NULL);
    for_each (run, &held)
        for (int64_t id = run->first; id <= run->last; id++) {
            region *scratch = region_child(memory);
            region_poll(scratch);
            stored_arrival came = arrivals_get(in, id);
            int64_t index = table_get(sentences, came.sentence, -1);
            if (index < 0)
                store_damaged(store, memory, "an arrival's sentence is missing");
            (is_rasa ? add_rasa : add_bio)(&w, scratch, (sentence_id)index, &came);
            region_close(scratch);
        }
    text_buffer document = is_rasa ? rasa_document(&w) : w.text;
    sink_write(memory, text, document.at, document.count);
}
