/* A sentence on each line. Unless that format was asked for, hard-wrapped prose is refused, as are
 * tagged text and trees. */
#include "text/annotated.h"

enum {
    SAMPLED_LINES = 1000, /* enough to get past a book's front matter */
    NARROWEST_WRAP = 30,
    WIDEST_WRAP = 140,
    FEWEST_WRAPS = 3 /* less is not plain evidence */
};

typedef struct {
    size_t width;     /* 0 if it is blank */
    uint64_t opening; /* a hash of its first word */
    bool closed;      /* it ends a sentence */
    bool open;        /* it ends in a letter */
} line_shape;

/* What the first lines look like. */
typedef struct {
    unsigned lines;
    unsigned widths[WIDEST_WRAP + 1];  /* how many lines have each */
    unsigned run_ons[WIDEST_WRAP + 1]; /* of those, how many run on into the next */
    uint64_t first_run_on;
    unsigned inner_ends, closed; /* lines within which a sentence ends, and with which */
    unsigned starts, capitals;   /* of paragraphs; those that do not begin in lower case */
    line_shape previous;
    annotation_signs annotation;
} layout;

/* Whether sentence punctuation stands before `end`, perhaps inside closing quotes. */
static bool closes_sentence(slice text, size_t end)
{
    while (end) {
        UChar32 last = previous_character(text, &end);
        if (u_hasBinaryProperty(last, UCHAR_S_TERM))
            return true;
        if (!u_ispunct(last))
            break;
    }
    return false;
}

/* Only Chinese and Japanese need no space there. */
static bool has_inner_end(slice text)
{
    for (size_t next = 0; next < text.size;) {
        size_t start = next;
        UChar32 character = next_character(text, &next);
        if (character == ' ' ? !u_islower(character_at(text, next)) && closes_sentence(text, start)
                             : character >= 0x80 && u_hasBinaryProperty(character, UCHAR_S_TERM) &&
                                   u_isalpha(character_at(text, next)))
            return true;
    }
    return false;
}

static line_shape shape_of(slice text)
{
    const char *space = memchr(text.at, ' ', text.size);
    return (line_shape){count_characters(text),
                        hash_bytes(text.at, space ? (size_t)(space - text.at) : text.size, 0),
                        closes_sentence(text, text.size),
                        u_isUAlphabetic(character_before(text, text.size))};
}

/* Verse mostly breaks at punctuation, and lines of a log mostly open alike. In a script without
 * case, the only sign is that the next line is about as wide. */
static bool runs_on(line_shape line, line_shape next, UChar32 first_of_next)
{
    if (!line.open || line.width < NARROWEST_WRAP || line.width > WIDEST_WRAP ||
        line.opening == next.opening)
        return false;
    return u_islower(first_of_next) ||
           (u_charType(first_of_next) == U_OTHER_LETTER &&
            8 * MIN(line.width, next.width) >= 7 * MAX(line.width, next.width));
}

static void observe(layout *seen, const source_line *line)
{
    slice text = trimmed(line->text);
    line_shape previous = seen->previous, shape = seen->previous = shape_of(text);
    if (!text.size)
        return;
    seen->lines++;
    annotation_observe(&seen->annotation, text);
    seen->closed += shape.closed;
    if (shape.width <= WIDEST_WRAP) {
        seen->widths[shape.width]++;
        seen->inner_ends += has_inner_end(text);
    }
    if (!previous.width || previous.closed) {
        seen->starts++;
        seen->capitals += !u_islower(character_at(text, 0));
    } else if (runs_on(previous, shape, character_at(text, 0))) {
        seen->run_ons[previous.width]++;
        seen->first_run_on = seen->first_run_on ? seen->first_run_on : line->number - 1;
    }
}

/* The most lines that run on from within a quarter of a margin that 95% of all lines keep. */
static unsigned wraps_at_margin(const layout *seen)
{
    unsigned most = 0, inside = 0;
    for (size_t margin = 0; margin <= WIDEST_WRAP; margin++) {
        inside += seen->widths[margin];
        unsigned near = 0;
        for (size_t width = margin - margin / 4; width <= margin; width++)
            near += seen->run_ons[width];
        if (20 * inside >= 19 * seen->lines)
            most = MAX(most, near);
    }
    return most;
}

/* In wrapped prose, many lines reach one margin and run on with no capital, though its sentences
 * start with one; and sentences end both inside lines and with them. Logs and utterances show only
 * some of this. */
static void refuse_if_wrapped(const reader *r, const layout *seen)
{
    unsigned wraps = wraps_at_margin(seen);
    if (wraps >= FEWEST_WRAPS && 3 * wraps >= seen->lines && 10 * seen->inner_ends >= wraps &&
        50 * seen->closed >= wraps && 4 * seen->capitals >= 3 * seen->starts)
        reader_fail(r, seen->first_run_on,
                    "the sentence runs on to the next line, as many do here, so this looks like "
                    "hard-wrapped prose; use --format prose to split it into sentences, or "
                    "--format lines to take each line as one");
}

static void refuse_if_not_lines(const reader *r, const layout *seen)
{
    const char *format = annotation_format(&seen->annotation);
    if (format)
        region_fail(r->memory, GS_INPUT,
                    "%s: this looks like %s; use --format %s to read its words, or --format lines "
                    "to take each line as it stands",
                    r->label, strcmp(format, "trees") == 0 ? "bracketed trees" : "word/TAG text",
                    format);
    refuse_if_wrapped(r, seen);
}

void read_lines(reader *r)
{
    layout seen = {0};
    bool sampling = !r->input->format;
    for (source_line line; reader_next(r, &line);) {
        if (sampling)
            observe(&seen, &line);
        if (sampling && seen.lines == SAMPLED_LINES) {
            refuse_if_not_lines(r, &seen);
            sampling = false;
        }
        reader_add(r, (found_sentence){line.text, .line = line.number});
    }
    if (sampling)
        refuse_if_not_lines(r, &seen);
}
