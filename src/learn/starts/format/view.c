#include "learn/starts/format/syntax.h"

/* What it costs a rule to be unlike those that people write: for each bracket without its partner,
 * for each loose end, and for a separator in a sentence that never has one outside brackets. */
static const double UNPAIRED_BITS = 12, LOOSE_END_BITS = 6, STRAY_SEPARATOR_BITS = 10;
/* What a plain list is let off, since people take one for granted. */
static const double PLAIN_LIST_BITS = 10;
/* A list cut in the wrong place, as A -> if | B ; if with B -> A x, saves a rule and tells a reader
 * nothing. */
static const double ROTATED_LIST_BITS = 20;
/* Real samples have habits, such as the order of their fields, and the more there are the better
 * it pays to write those down as rules. So a symbol's price rises with the words past the first. */
static const double SYMBOL_BITS_PER_WORD = 0.002, FIRST_WORDS = 1500;

/* A phrase does not begin or end with what only ever stands between two others, as a comma does. */
static int loose_ends(const syntax_view *view, const symbol_id *body, uint32_t length)
{
    bool has_type = false;
    for (uint32_t i = 0; i < length; i++) {
        const lexeme *l = view_lexeme(view, body[i]);
        has_type |= !l || (l->is_value && !l->gap);
    }
    symbol_id first = body[0], last = body[length - 1];
    return has_type * ((view_lexeme(view, first) && !view->can_begin[first]) +
                       (view_lexeme(view, last) && !view->can_end[last]));
}

/* A -> B A, with at most separators and white space between. */
static bool is_plain_list(const syntax_view *view, const rule *r)
{
    if (r->arity != 2 || view_lexeme(view, r->body[0]) || r->body[0] == r->head ||
        r->body[r->length - 1] != r->head)
        return false;
    for (uint32_t i = 1; i + 1 < r->length; i++)
        if (!view_lexeme(view, r->body[i])->gap && !is_mark_among(view, r->body[i], ",;"))
            return false;
    return true;
}

static double bits_of_body(const void *context, const rule *r)
{
    const syntax_view *view = context;
    double bits =
        r->length * view->symbol_bits + LOOSE_END_BITS * loose_ends(view, r->body, r->length);
    const lexeme *last = view_lexeme(view, r->body[r->length - 1]);
    if (!view_lexeme(view, r->body[0]) && last && last->kind == LEXEME_WORD &&
        !view->can_end[r->body[r->length - 1]])
        bits += ROTATED_LIST_BITS;
    bits -= is_plain_list(view, r) ? PLAIN_LIST_BITS + r->length * view->symbol_bits : 0;
    int depth = 0, lowest = 0;
    for (uint32_t i = 0; i < r->length; i++) {
        const lexeme *l = view_lexeme(view, r->body[i]);
        if (!l)
            continue;
        depth += l->nesting;
        lowest = MIN(lowest, depth);
        if (!depth && r->head == START_SYMBOL && !view->at_top[r->body[i]] &&
            is_mark_among(view, r->body[i], ",;"))
            bits += STRAY_SEPARATOR_BITS;
    }
    return bits + UNPAIRED_BITS * (depth - 2 * lowest);
}

lexeme_range sample_body(const lexed_corpus *corpus, size_t sample)
{
    const id_list *text = &corpus->texts[sample];
    lexeme_range body = {text->at, text->at + text->count};
    if (text->count > 1) {
        body.first += corpus->lexemes.at[*body.first].gap != GAP_NONE;
        body.end -= corpus->lexemes.at[body.end[-1]].gap != GAP_NONE;
    }
    return body;
}

static symbol_id word_for(region *memory, syntax_view *view, uint32_t id)
{
    const lexeme *l = &view->corpus->lexemes.at[id];
    const char *name =
        l->is_value ? region_format(memory, "<%c%c%c>", 'a' + l->kind, 'a' + l->gap, 'a' + l->sort)
                    : region_format(memory, "%u", l->same_as);
    symbol_id word = grammar_word(view->model->grammar, name, strlen(name));
    vec_resize(memory, &view->lexeme_of, view->model->grammar->symbols.count);
    view->lexeme_of.at[word] = id;
    return word;
}

static bool is_operator(const lexeme *l)
{
    return l->kind == LEXEME_MARKS && !l->nesting;
}

/* A neighbour is NULL at an end of the sentence. */
static void note_place(syntax_view *view, symbol_id word, const lexeme *before, const lexeme *after)
{
    const lexeme *l = view_lexeme(view, word);
    bool is_value = l->is_value && !l->gap, is_plain = !l->gap && !l->nesting;
    view->can_begin[word] |= is_value || l->nesting > 0 || !before ||
                             (is_plain && (before->nesting > 0 || is_operator(before)));
    view->can_end[word] |=
        is_value || l->nesting < 0 || !after ||
        (is_plain && (after->nesting < 0 || (l->kind == LEXEME_WORD && is_operator(after))));
}

static void survey_words(region *memory, syntax_view *view)
{
    view->can_begin = NEW(memory, bool, view->lexeme_of.count);
    view->can_end = NEW(memory, bool, view->lexeme_of.count);
    view->at_top = NEW(memory, bool, view->lexeme_of.count);
    int depth = 0;
    double words = 0;
    for_each (s, &view->model->sentences)
        for (uint32_t i = 0; i < s->length; i++) {
            depth += view_lexeme(view, s->words[i])->nesting;
            view->at_top[s->words[i]] |= !depth;
            note_place(view, s->words[i], i ? view_lexeme(view, s->words[i - 1]) : NULL,
                       i + 1 < s->length ? view_lexeme(view, s->words[i + 1]) : NULL);
            words += !view_lexeme(view, s->words[i])->gap;
        }
    view->symbol_bits = SYMBOL_BITS_PER_WORD * MAX(0, MIN(words, SEARCHED_WORDS) - FIRST_WORDS);
}

syntax_view *syntax_view_new(region *memory, const lexed_corpus *corpus, gap_kind least_seen)
{
    size_t samples = corpus->samples->sentences.count;
    syntax_view *view = NEW(memory, syntax_view, 1);
    *view = (syntax_view){corpus, least_seen, model_new(memory),
                          .sentence_of = NEW(memory, sentence_id, samples),
                          .prior = {bits_of_body, view}};
    view->model->grammar->body_prior = &view->prior;
    symbol_id *word_of = NEW(memory, symbol_id, corpus->lexemes.count);
    id_list words = {0};
    for (size_t i = 0; i < samples; i++) {
        lexeme_range body = sample_body(corpus, i);
        words.count = 0;
        for (const uint32_t *id = body.first; id < body.end; id++) {
            if (gap_is_hidden(view, &corpus->lexemes.at[*id]) && corpus->texts[i].count > 1)
                continue;
            word_of[*id] = word_of[*id] ? word_of[*id] : word_for(memory, view, *id);
            vec_push(memory, &words, word_of[*id]);
        }
        view->sentence_of[i] = model_add_sentence(view->model, words.at, (uint32_t)words.count, 1);
    }
    survey_words(memory, view);
    return view;
}
