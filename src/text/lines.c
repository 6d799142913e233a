/* A sentence on each line. Unless that format was asked for, hard-wrapped prose is refused. */
#include "text/reader.h"

enum {
    SAMPLED_LINES = 1000, /* enough to get past a book's front matter */
    NARROWEST_WRAP = 30,
    WIDEST_WRAP = 140,
    FEWEST_WRAPS = 3 /* less is not plain evidence */
};

/* What the first lines look like. */
typedef struct {
    unsigned lines;
    unsigned widths[WIDEST_WRAP + 1];  /* how many lines have each */
    unsigned run_ons[WIDEST_WRAP + 1]; /* of those, how many run on into a lower-case word */
    uint64_t first_run_on;
    unsigned inner_ends;       /* lines within which a sentence ends */
    unsigned starts, capitals; /* of paragraphs; those that do not begin in lower case */
    size_t previous_width;     /* 0 after a blank line */
    bool previous_closed;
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

static bool has_inner_end(slice text)
{
    for (size_t i = 1; i + 1 < text.size; i++)
        if (text.at[i] == ' ' && !u_islower(character_at(text, i + 1)) && closes_sentence(text, i))
            return true;
    return false;
}

static void observe(layout *seen, const source_line *line)
{
    slice text = trimmed(line->text);
    size_t previous = seen->previous_width;
    seen->previous_width = count_characters(text);
    if (!text.size)
        return;
    bool lower = u_islower(character_at(text, 0));
    seen->lines++;
    if (seen->previous_width <= WIDEST_WRAP) {
        seen->widths[seen->previous_width]++;
        seen->inner_ends += has_inner_end(text);
    }
    if (!previous || seen->previous_closed) {
        seen->starts++;
        seen->capitals += !lower;
    } else if (lower && previous >= NARROWEST_WRAP && previous <= WIDEST_WRAP) {
        seen->run_ons[previous]++;
        seen->first_run_on = seen->first_run_on ? seen->first_run_on : line->number - 1;
    }
    seen->previous_closed = closes_sentence(text, text.size);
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

/* In wrapped prose, many lines reach one margin and run on in lower case, though its sentences
 * start with capitals; and sentences end inside lines. Logs and utterances show only some of this.
 */
static void refuse_if_wrapped(const reader *r, const layout *seen)
{
    unsigned wraps = wraps_at_margin(seen);
    if (wraps >= FEWEST_WRAPS && 3 * wraps >= seen->lines && 10 * seen->inner_ends >= wraps &&
        4 * seen->capitals >= 3 * seen->starts)
        reader_fail(r, seen->first_run_on,
                    "the sentence runs on to the next line, as most do here, so this looks like "
                    "hard-wrapped prose; use --format prose to split it into sentences, or "
                    "--format lines to take each line as one");
}

void read_lines(reader *r)
{
    layout seen = {0};
    bool sampling = !r->input->format;
    for (source_line line; reader_next(r, &line);) {
        if (sampling)
            observe(&seen, &line);
        if (sampling && seen.lines == SAMPLED_LINES) {
            refuse_if_wrapped(r, &seen);
            sampling = false;
        }
        reader_add(r, (found_sentence){line.text, .line = line.number});
    }
    if (sampling)
        refuse_if_wrapped(r, &seen);
}
