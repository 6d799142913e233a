#include "learn/examples/features.h"

#include "base/table.h"
#include "learn/classes/words.h"
#include "learn/examples/tuning.h"
#include "text/unicode.h"

enum { BARE, ALONE, FIRST, MIDDLE, LAST, AFFIX_BYTES = 3 };

typedef struct {
    symbol_id type; /* of the innermost span that is no kind; START_SYMBOL for none */
    uint8_t place;
    uint8_t repeats; /* the log of its value's uses under that type */
} read_token;

typedef struct {
    uint64_t prefix, suffix, folded, shape;
    uint32_t uses;
    uint32_t bare_uses;
    symbol_id type; /* its commonest */
    uint32_t type_uses;
    class_id tight, broad;
} read_word;

struct corpus_reading {
    const model *model;
    VEC(read_token) tokens;
    id_list starts, kinds; /* by sentence */
    read_word *words;
    table *pairs; /* the uses of two words in a row */
};

static uint8_t magnitude(int64_t count)
{
    return count ? (uint8_t)(64 - __builtin_clzll((uint64_t)count)) : 0;
}

/* Such as "Xx" or "99:99": each character's class, with runs cut short. */
static uint64_t shape_of(slice text)
{
    uint64_t shape = 0;
    UChar32 last = 0;
    for (size_t at = 0, run = 0; at < text.size;) {
        UChar32 c = next_character(text, &at);
        c = u_isdigit(c) ? '9' : u_isupper(c) ? 'X' : u_isalpha(c) ? 'x' : c;
        run = c == last ? run + 1 : 0;
        last = c;
        if (run < (c == '9' ? 4U : 1U))
            shape = mix_bits(shape + (uint64_t)c);
    }
    return shape + MIN(text.size, AFFIX_BYTES);
}

static read_word spelling_of(slice text)
{
    size_t affix = MIN(text.size, AFFIX_BYTES);
    read_word word = {hash_bytes(text.at, affix, 0),
                      hash_bytes(text.at + text.size - affix, affix, 0), .shape = shape_of(text)};
    for (size_t at = 0; at < text.size;)
        word.folded = mix_bits(word.folded + (uint64_t)u_foldCase(next_character(text, &at), 0));
    return word;
}

static void read_sentence(corpus_reading *r, bracketing *b, const sentence *s)
{
    const grammar *g = r->model->grammar;
    vec_push(b->memory, &r->starts, (uint32_t)r->tokens.count);
    vec_push(b->memory, &r->kinds, START_SYMBOL);
    vec_resize(b->memory, &r->tokens, r->tokens.count + s->length);
    read_token *tokens = r->tokens.at + vec_last(&r->starts);
    bracketing_read(b, s->tree);
    for (size_t i = 1; i < b->spans.count; i++) {
        typed_span span = b->spans.at[i];
        if (g->symbols.at[span.type].traits.kind) {
            vec_last(&r->kinds) = span.type;
            continue;
        }
        for (uint32_t at = span.start; at < span.end; at++) {
            bool first = at == span.start, last = at + 1 == span.end;
            tokens[at] = (read_token){span.type,
                                      first  ? (last ? ALONE : FIRST)
                                      : last ? LAST
                                             : MIDDLE,
                                      magnitude(g->rules.at[s->tree.rules[i]].frequency)};
        }
    }
}

static void count_words(corpus_reading *r, const sentence *s, table *typed)
{
    const read_token *tokens = r->tokens.at + vec_last(&r->starts);
    for (uint32_t i = 0; i < s->length; i++) {
        read_word *word = &r->words[s->words[i]];
        word->uses++;
        word->bare_uses += tokens[i].place == BARE;
        uint32_t uses = (uint32_t)++ * table_at(typed, pair_key(s->words[i], tokens[i].type));
        if (tokens[i].place != BARE && uses > word->type_uses) {
            word->type_uses = uses;
            word->type = tokens[i].type;
        }
        if (i)
            ++*table_at(r->pairs, pair_key(s->words[i - 1], s->words[i]));
    }
}

static void classify_words(corpus_reading *r, region *memory)
{
    region *scratch = region_child(memory);
    id_list all = {0};
    for (sentence_id id = 0; id < r->model->sentences.count; id++)
        vec_push(scratch, &all, id);
    vocabulary words = vocabulary_of(scratch, r->model, &all);
    class_id *class_of = NEW(scratch, class_id, r->model->grammar->symbols.count);
    class_set tight = classes_learn(scratch, &words, class_of);
    const class_id *broad_of = classes_broaden(scratch, &tight);
    for_each (word, &words.by_frequency) {
        r->words[*word].tight = class_of[*word];
        r->words[*word].broad = broad_of[class_of[*word]];
    }
    region_close(scratch);
}

corpus_reading *corpus_reading_of(region *memory, model *analysed)
{
    const grammar *g = analysed->grammar;
    corpus_reading *r = NEW(memory, corpus_reading, 1);
    *r = (corpus_reading){analysed, .words = NEW(memory, read_word, g->symbols.count),
                          .pairs = table_new(memory)};
    for (symbol_id id = 0; id < g->symbols.count; id++)
        if (is_word(g, id))
            r->words[id] = spelling_of(slice_of(g->symbols.at[id].text));
    classify_words(r, memory);
    bracketing b = {memory, .model = analysed};
    table *typed = table_new(memory);
    for_each (s, &analysed->sentences) {
        read_sentence(r, &b, s);
        count_words(r, s, typed);
    }
    return r;
}

/* ---- One token ---- */

typedef struct {
    const corpus_reading *reading;
    const sentence *sentence;
    const read_token *tokens;
    uint64_t kind;
    int64_t at;
    region *memory;
    feature_buffer *buffer;
    uint64_t number; /* of the feature, among those of a token */
} window;

static void add(window *w, uint64_t first, uint64_t second)
{
    vec_push(w->memory, w->buffer, mix_bits(mix_bits(mix_bits(++w->number) + first) + second) | 1);
}

static bool is_inside(const window *w, int64_t offset)
{
    return w->at + offset >= 0 && w->at + offset < w->sentence->length;
}

static const read_word *word_at(const window *w, int64_t offset)
{
    return &w->reading
                ->words[is_inside(w, offset) ? w->sentence->words[w->at + offset] : START_SYMBOL];
}

/* A token's type and place, or the word itself where it is bare. */
static uint64_t unit_at(const window *w, int64_t offset)
{
    if (!is_inside(w, offset) || w->tokens[w->at + offset].place == BARE)
        return word_at(w, offset)->folded;
    return pair_key(w->tokens[w->at + offset].type, w->tokens[w->at + offset].place);
}

/* How firmly the word at `offset` and the one before it belong together. */
static uint64_t bond_at(const window *w, int64_t offset)
{
    if (!is_inside(w, offset) || !is_inside(w, offset - 1))
        return 0;
    const symbol_id *words = w->sentence->words + w->at + offset;
    int64_t together = table_get(w->reading->pairs, pair_key(words[-1], words[0]), 1);
    return 1 +
           pair_key(MIN(magnitude(word_at(w, offset - 1)->uses / together), 5),
                    MIN(magnitude(word_at(w, offset)->uses / together), 5) * 2 + (together > 1));
}

static void add_words(window *w)
{
    const read_word *word = word_at(w, 0);
    add(w, 0, 0);
    for (int offset = -2; offset <= 2; offset++)
        add(w, word_at(w, offset)->folded, 0);
    add(w, word_at(w, -1)->folded, word->folded);
    add(w, word_at(w, 1)->folded, word->folded);
    add(w, word_at(w, -1)->folded, word_at(w, -2)->folded);
    add(w, word->prefix, 0);
    add(w, word->suffix, 0);
    for (int offset = -1; offset <= 1; offset++)
        add(w, word_at(w, offset)->shape, magnitude(word_at(w, offset)->uses) / 2);
    add(w, bond_at(w, 0), 0);
    add(w, bond_at(w, 1), 0);
}

static void add_classes(window *w)
{
    for (int offset = -1; offset <= 1; offset++)
        add(w, word_at(w, offset)->tight, 0);
    add(w, word_at(w, 0)->broad, 0);
}

/* Wording that stands further off, in any order: "arriving" still tells of a time six words on. */
static void add_earlier_words(window *w)
{
    uint64_t number = ++w->number;
    for (int offset = -2; offset > -2 - EARLIER_WORDS; offset--)
        vec_push(w->memory, w->buffer,
                 is_inside(w, offset) ? mix_bits(number + word_at(w, offset)->folded) | 1 : 0);
}

static void add_analysis(window *w)
{
    const read_word *word = word_at(w, 0);
    const read_token *token = &w->tokens[w->at];
    int64_t before = 0, after = 0;
    while (token[before].place == MIDDLE || token[before].place == LAST)
        before--;
    while (token[after].place == MIDDLE || token[after].place == FIRST)
        after++;
    add(w, w->kind, 0);
    add(w, w->kind, word->folded);
    add(w, w->kind, word_at(w, -1)->folded);
    add(w, w->kind, word_at(w, 1)->folded);
    add(w, w->kind, word->shape);
    add(w, token->type, 0);
    add(w, token->type, token->place);
    add(w, token->type, MIN(token->repeats, 4));
    add(w, token->place, token->repeats);
    add(w, unit_at(w, -1), token->place);
    add(w, unit_at(w, 1), token->place);
    add(w, unit_at(w, before - 1), w->kind);
    add(w, unit_at(w, after + 1), w->kind);
    add(w, unit_at(w, before - 1), token->type);
    add(w, unit_at(w, after + 1), token->type);
    add(w, word->type, 0);
    add(w, word->type, 4 * word->type_uses / word->uses + 8 * (word->uses > 1));
    add(w, word_at(w, -1)->type, 0);
    add(w, word_at(w, 1)->type, 0);
    add(w, 5 * word->bare_uses / word->uses, word->uses > 2);
}

feature_grid features_of(const corpus_reading *r, sentence_id id, region *memory,
                         feature_buffer *buffer)
{
    const sentence *s = &r->model->sentences.at[id];
    size_t width = buffer->count = 0;
    for (uint32_t at = 0; at < s->length; at++) {
        window w = {
            r, s, r->tokens.at + r->starts.at[id], r->kinds.at[id], at, memory, .buffer = buffer};
        add_words(&w);
        add_analysis(&w);
        add_classes(&w);
        add_earlier_words(&w);
        width = at ? width : buffer->count;
    }
    return (feature_grid){buffer->at, (uint32_t)width, s->length};
}
