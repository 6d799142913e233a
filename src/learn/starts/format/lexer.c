#include "learn/starts/format/lexer.h"

enum { LONGEST_OPERATOR = 4 };
static const char *const BRACKETS[] = {"()", "[]", "{}", "<>"};
/* These end an operator wherever they stand. */
static const char *const PUNCTUATION = "()[]{},;\"'`";

typedef struct {
    region *memory;
    const grammar *grammar;
    lexed_corpus corpus;
    interner *keys;      /* of the lexemes: their words */
    interner *operators; /* likewise */
    bool has_tags;
} lexer;

static word_kind kind_at(const lexer *x, const sentence *s, uint32_t position)
{
    return position < s->length ? kind_of_word(word_at(x->grammar, s, position)) : WORD_OF_SPACE;
}

static bool is_operator_mark(const lexer *x, const sentence *s, uint32_t position)
{
    return kind_at(x, s, position) == WORD_OF_A_MARK &&
           !strchr(PUNCTUATION, *word_at(x->grammar, s, position));
}

static bool is_end_tag(const lexer *x, const sentence *s, uint32_t at)
{
    return marks_stand_at(x->grammar, s, at, "</") && kind_at(x, s, at + 2) == WORD_OF_LETTERS &&
           marks_stand_at(x->grammar, s, at + 3, ">");
}

/* A run of marks is one operator if it ever stands between spaces, or after "(" and before one. */
static void find_operators(lexer *x, const sentence *s)
{
    for (uint32_t at = 0, end, which; at < s->length; at = MAX(end, at + 1)) {
        if ((end = delimited_end(x->grammar, &x->corpus.delimiters, s, at, &which)))
            continue;
        for (end = at; is_operator_mark(x, s, end); end++)
            x->has_tags |= is_end_tag(x, s, end);
        if (end - at > 1 && end - at <= LONGEST_OPERATOR && at && end < s->length &&
            (kind_at(x, s, at - 1) == WORD_OF_SPACE ||
             marks_stand_at(x->grammar, s, at - 1, "(")) &&
            kind_at(x, s, end) == WORD_OF_SPACE)
            interner_add(x->operators, s->words + at, (end - at) * sizeof *s->words);
    }
}

/* "<name", "</name>" and "/>" are each one lexeme, so that an element is a pair of brackets. */
static lexeme marks_at(const lexer *x, const sentence *s, uint32_t at)
{
    lexeme found = {s->words + at, 1, .kind = LEXEME_MARKS};
    if (x->has_tags && marks_stand_at(x->grammar, s, at, "<") &&
        kind_at(x, s, at + 1) == WORD_OF_LETTERS)
        found.length = 2, found.nesting = 1;
    else if (x->has_tags && is_end_tag(x, s, at))
        found.length = 4, found.nesting = -1;
    else if (x->has_tags && marks_stand_at(x->grammar, s, at, "/>"))
        found.length = 2, found.nesting = -1;
    for (uint32_t n = 2; !found.nesting && n <= MIN(LONGEST_OPERATOR, s->length - at); n++)
        if (interner_find(x->operators, found.words, n * sizeof *found.words) != ID_NONE)
            found.length = n;
    return found;
}

static lexeme lexeme_at(const lexer *x, const sentence *s, uint32_t at)
{
    const char *word = word_at(x->grammar, s, at);
    const symbol_id *words = s->words + at;
    word_kind kind = kind_of_word(word);
    if (kind == WORD_OF_SPACE)
        return (lexeme){words, 1, LEXEME_GAP, gap_of_word(word), .is_value = true};
    if (kind == WORD_OF_LETTERS)
        return (lexeme){words, 1, *word >= '0' && *word <= '9' ? LEXEME_NUMBER : LEXEME_WORD,
                        .is_value = true};
    uint32_t which, end = delimited_end(x->grammar, &x->corpus.delimiters, s, at, &which);
    return end ? (lexeme){words, end - at, LEXEME_DELIMITED + which, .is_value = true}
               : marks_at(x, s, at);
}

static id_list cut_sample(lexer *x, const sentence *s)
{
    id_list text = {0};
    for (uint32_t at = 0; at < s->length;) {
        lexeme found = lexeme_at(x, s, at);
        found.same_as = interner_add(x->keys, found.words, found.length * sizeof *found.words);
        vec_reserve(x->memory, &x->corpus.lexemes, found.same_as + 1);
        if (found.same_as == x->corpus.lexemes.count)
            vec_push(x->memory, &x->corpus.lexemes, found);
        x->corpus.lexemes.at[found.same_as].uses++;
        vec_push(x->memory, &text, found.same_as);
        at += found.length;
    }
    return text;
}

static bool may_close(const lexed_corpus *corpus, const lexeme *opener, const lexeme *closer)
{
    if (opener->length > 1)
        return closer->length == 2 || (closer->length == 4 && closer->words[2] == opener->words[1]);
    for (size_t i = 0; i < COUNT_OF(BRACKETS); i++)
        if (*lexeme_text(corpus, opener) == BRACKETS[i][0])
            return *lexeme_text(corpus, closer) == BRACKETS[i][1] && closer->length == 1;
    return false;
}

/* The first lexeme that keeps a text's brackets from nesting; NULL if they do. */
static lexeme *first_unmatched(lexer *x, const id_list *text, id_list *open)
{
    lexeme *lexemes = x->corpus.lexemes.at;
    open->count = 0;
    for_each (id, text) {
        if (lexemes[*id].nesting > 0)
            vec_push(x->memory, open, *id);
        if (lexemes[*id].nesting >= 0)
            continue;
        size_t depth = open->count;
        while (depth && !may_close(&x->corpus, &lexemes[open->at[depth - 1]], &lexemes[*id]))
            depth--;
        bool is_angle = *lexeme_text(&x->corpus, &lexemes[*id]) == '>';
        if (!depth || depth < open->count)
            return &lexemes[depth && !is_angle ? vec_last(open) : *id];
        open->count--;
    }
    return open->count ? &lexemes[vec_last(open)] : NULL;
}

/* Takes every bracket for one, and then gives up on those that fail to nest in some sample. */
static void find_brackets(lexer *x)
{
    for_each (l, &x->corpus.lexemes)
        for (size_t i = 0; i < COUNT_OF(BRACKETS) && l->length == 1; i++) {
            char mark = *lexeme_text(&x->corpus, l);
            l->nesting += (mark == BRACKETS[i][0]) - (mark == BRACKETS[i][1]);
        }
    id_list open = {0};
    for (bool changed = true; changed;) {
        changed = false;
        region_poll(x->memory);
        for (size_t i = 0; i < x->corpus.samples->sentences.count; i++)
            for (lexeme *l; (l = first_unmatched(x, &x->corpus.texts[i], &open)); changed = true)
                l->nesting = 0;
    }
}

lexed_corpus lex_samples(region *memory, const model *samples)
{
    lexer x = {memory,
               samples->grammar,
               {samples, find_delimiters(memory, samples),
                .texts = NEW(memory, id_list, samples->sentences.count)},
               interner_new(memory),
               .operators = interner_new(memory)};
    for_each (s, &samples->sentences)
        find_operators(&x, s);
    for (size_t i = 0; i < samples->sentences.count; i++)
        x.corpus.texts[i] = cut_sample(&x, &samples->sentences.at[i]);
    find_brackets(&x);
    find_keywords(memory, &x.corpus);
    return x.corpus;
}
