/* Tests the customary marks of strings and comments against the samples. */
#include "learn/starts/format/lexer.h"

/* Of those with one opener, the first that fits is taken. */
static const delimiter CUSTOMARY[] = {{"\"", "\"", true, true, false},
                                      {"\"", "\"", true, false, false},
                                      {"\"", "\"", true, true, true},
                                      {"/*", "*/", false, false, true},
                                      {"<!--", "-->", false, false, true},
                                      {"(*", "*)", false, false, true},
                                      {.opener = "//"},
                                      {.opener = "#"},
                                      {.opener = "--"},
                                      {.opener = ";"},
                                      {.opener = "%"},
                                      {"'", "'", true, true, false},
                                      {"'", "'", true, false, false},
                                      {"`", "`", true, false, true}};

/* A stray opener is forgiven for so many that close. */
enum { CLOSED_PER_STRAY = 50 };
/* In a comment, at least this share of the words and marks are words that follow a word. */
static const double PROSE_SHARE = 0.35;

bool marks_stand_at(const grammar *g, const sentence *s, uint32_t position, const char *marks)
{
    for (; *marks; marks++) {
        const char *word = word_at(g, s, position++);
        if (word[0] != *marks || word[1])
            return false;
    }
    return true;
}

gap_kind gap_of_word(const char *word)
{
    gap_kind kind = GAP_NONE;
    for (int32_t c; (c = exact_next(&word)) && kind_of_character(c) == WORD_OF_SPACE;)
        kind = c == '\n' || c == '\r' ? GAP_BREAK : kind >= GAP_BREAK ? GAP_INDENT : GAP_SPACE;
    return kind;
}

static bool opens_at(const grammar *g, const delimiter *d, const sentence *s, uint32_t start)
{
    return marks_stand_at(g, s, start, d->opener) &&
           (d->closer || !start || gap_of_word(word_at(g, s, start - 1)));
}

/* 0 if it is never closed. */
static uint32_t end_of(const grammar *g, const delimiter *d, const sentence *s, uint32_t start)
{
    uint32_t at = start + (uint32_t)strlen(d->opener);
    for (; at < s->length && (d->spans_lines || gap_of_word(word_at(g, s, at)) < GAP_BREAK); at++) {
        if (d->closer && marks_stand_at(g, s, at, d->closer))
            return at + (uint32_t)strlen(d->closer);
        at += d->has_escapes && marks_stand_at(g, s, at, "\\");
    }
    return d->closer ? 0 : at;
}

uint32_t delimited_end(const grammar *g, const delimiter_list *known, const sentence *s,
                       uint32_t start, uint32_t *which)
{
    for_each (d, known)
        if (opens_at(g, d, s, start)) {
            *which = (uint32_t)(d - known->at);
            return end_of(g, d, s, start);
        }
    return 0;
}

typedef struct {
    const grammar *grammar;
    uint32_t closed, stray, open_lines, spaced_lines;
    uint32_t parts, running_words; /* inside */
    id_list inside;                /* the words */
    bool *outside;                 /* by word */
} evidence;

static void read_inside(region *memory, evidence *e, const sentence *s, uint32_t at, uint32_t end)
{
    for (bool after_word = false; at < end; at++) {
        word_kind kind = kind_of_word(word_at(e->grammar, s, at));
        if (kind == WORD_OF_SPACE)
            continue;
        e->parts++;
        e->running_words += after_word && kind == WORD_OF_LETTERS;
        after_word = kind == WORD_OF_LETTERS;
        if (after_word)
            vec_push(memory, &e->inside, s->words[at]);
    }
}

/* A sample that has one stray opener could have thousands, each read to the end. */
static void read_sample(region *memory, evidence *e, const delimiter_list *known,
                        const delimiter *tried, const sentence *s)
{
    const grammar *g = e->grammar;
    for (uint32_t at = 0, end, which; at < s->length; at = MAX(end, at + 1)) {
        e->outside[s->words[at]] = true;
        if ((end = delimited_end(g, known, s, at, &which)) || !opens_at(g, tried, s, at))
            continue;
        if (!(end = end_of(g, tried, s, at))) {
            e->stray++;
            return;
        }
        e->closed++;
        bool opens_line = !at || gap_of_word(word_at(g, s, at - 1)) >= GAP_BREAK;
        e->open_lines += opens_line;
        e->spaced_lines +=
            opens_line && gap_of_word(word_at(g, s, at + (uint32_t)strlen(tried->opener)));
        read_inside(memory, e, s, at + (uint32_t)strlen(tried->opener), end);
    }
}

/* The same marks are operators elsewhere, so they must mostly open a line and stand before a space,
 * or else what follows must read as prose of its own. */
static bool reads_as_comment(const evidence *e, const delimiter *tried)
{
    size_t own = 0;
    for_each (word, &e->inside)
        own += !e->outside[*word];
    if (2 * e->spaced_lines > e->closed && e->inside.count)
        return true;
    bool also_separates = strchr(";%", tried->opener[0]);
    return e->running_words && e->running_words >= PROSE_SHARE * e->parts &&
           2 * own > e->inside.count && (e->open_lines || !also_separates);
}

static bool fits(region *memory, const model *samples, const delimiter_list *known,
                 const delimiter *tried)
{
    const grammar *g = samples->grammar;
    for_each (d, known)
        if (strcmp(d->opener, tried->opener) == 0)
            return false;
    if (grammar_find_word(g, tried->opener, 1) == ID_NONE)
        return false;
    region *scratch = region_child(memory);
    evidence e = {g, .outside = NEW(scratch, bool, g->symbols.count)};
    for_each (s, &samples->sentences)
        read_sample(scratch, &e, known, tried, s);
    bool fit = e.closed && e.closed >= CLOSED_PER_STRAY * e.stray &&
               (tried->closer || reads_as_comment(&e, tried));
    region_close(scratch);
    return fit;
}

/* Twice over, since a quote inside a comment, or another quote, looks stray until that is known. */
delimiter_list find_delimiters(region *memory, const model *samples)
{
    delimiter_list known = {0};
    for (size_t i = 0; i < 2 * COUNT_OF(CUSTOMARY); i++)
        if (fits(memory, samples, &known, &CUSTOMARY[i % COUNT_OF(CUSTOMARY)]))
            vec_push(memory, &known, CUSTOMARY[i % COUNT_OF(CUSTOMARY)]);
    return known;
}
