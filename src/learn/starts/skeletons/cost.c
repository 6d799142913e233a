#include "learn/starts/skeletons/cost.h"

#include <math.h>

/* To state one more copy of a template. The rest are set beside it so that an ordinary place needs
 * five plain words to become a field: opened/closed and start/stop/restart stay apart. */
static const double COPY_BITS = 4;

/* To say that a place is a field. */
static const double ORDINARY_PLACE = 4;
static const double FIRST_PLACE = 8;        /* where a message has its verb */
static const double AFTER_COLON = 3;        /* with more to follow */
static const double ENCLOSED = 2;           /* alone in brackets */
static const double AFTER_KNOWN_LEAD = 1.5; /* a word that fields follow elsewhere */
static const double AFTER_TAG = 1;          /* "kernel: X", which may be a whole message */
static const double AFTER_LABEL = -0.25;    /* "link state: X", for which two words suffice */
static const double THIN_CONTEXT = 3;       /* added: a template of one word fits too much */
static const double RICH_CONTEXT = -1;      /* added: a long statement is seldom copied */
enum { THIN_CELLS = 4, RICH_CONSTANTS = 6 };

/* To say that a variant is a value. A field that is there already is evidence for one. */
static const double FIELD_OF_WORDS = -4, FIELD_OF_VALUES = -2.5;
static const double UNIT_OR_MARK = -0.5;    /* KB, or a dash for "none" */
static const double COMMON_MEMBER = -0.25;  /* of several fields, as true and false are */
static const double MEMBER_ELSEWHERE = 0.5; /* of one field; or spelled in hex digits */
static const double IDENTIFIER = 1.5, PLAIN_WORD = 2;
static const double KEY = 3;           /* it has a value of its own */
static const double VOCABULARY = 1.5;  /* added */
static const double FURTHER_WORD = 12; /* more than any place saves: "invalid user X" is not X */
enum { LONGEST_UNIT = 3 };

/* One of the program's own words. A user's name recurs too, but among other names each time. */
static bool is_vocabulary(const word_evidence *word)
{
    return word->has_several_leads && word->is_settled;
}

static bool is_key(const skeleton_set *set, const skeleton *s, size_t cell)
{
    return cell + 2 < s->cells.count && is_constant_word(set, s->cells.at[cell]) &&
           (cell_is_mark(set, s, cell + 1, "=") ||
            (cell_is_mark(set, s, cell + 1, ":") && s->cells.at[cell + 2] == FIELD));
}

/* Whether a value that reached up to this cell would be all that follows its label. */
static bool ends_value(const skeleton_set *set, const skeleton *s, size_t cell)
{
    return cell == s->cells.count || cell_is_mark(set, s, cell, ",;)]}") || is_key(set, s, cell);
}

static bool is_unit(const skeleton_set *set, const word_evidence *evidence, const skeleton *s,
                    size_t cell)
{
    symbol_id word = s->cells.at[cell];
    return cell && s->cells.at[cell - 1] == FIELD && !s->contents.at[cell - 1] &&
           !is_vocabulary(&evidence[word]) &&
           strlen(set->corpus->grammar->symbols.at[word].text) <= LONGEST_UNIT;
}

static double cell_bits(const skeleton_set *set, const word_evidence *evidence, const skeleton *s,
                        size_t cell)
{
    symbol_id word = s->cells.at[cell];
    if (word == FIELD)
        return s->contents.at[cell] ? FIELD_OF_WORDS : FIELD_OF_VALUES;
    word_shape shape = set->shapes[word];
    if (cell_is_mark(set, s, cell, "="))
        return INFINITY;
    if (is_key(set, s, cell))
        return KEY;
    if (shape == SHAPE_MARK || is_unit(set, evidence, s, cell))
        return UNIT_OR_MARK;
    if (evidence[word].memberships > 1)
        return COMMON_MEMBER;
    const char *text = set->corpus->grammar->symbols.at[word].text;
    bool is_hex = strlen(text) > LONGEST_UNIT && !text[strspn(text, "abcdefABCDEF")];
    double own = evidence[word].memberships || is_hex ? MEMBER_ELSEWHERE
                 : shape == SHAPE_PLAIN               ? PLAIN_WORD
                                                      : IDENTIFIER;
    return own + (is_vocabulary(&evidence[word]) ? VOCABULARY : 0);
}

/* Of several cells the most telling one counts, and each further word counts against. */
static double variant_bits(const skeleton_set *set, const word_evidence *evidence, variant v)
{
    if (v.end - v.start == 1)
        return cell_bits(set, evidence, v.of, v.start);
    double lowest = INFINITY, words = 0;
    if (v.end - v.start == 2 && cell_is_mark(set, v.of, v.start, "([{") &&
        cell_is_mark(set, v.of, v.start + 1, ")]}"))
        return UNIT_OR_MARK;
    for (size_t i = v.start; i < v.end; i++) {
        double bits = cell_bits(set, evidence, v.of, i);
        if (isinf(bits) || is_key(set, v.of, i))
            return INFINITY;
        words += bits > UNIT_OR_MARK;
        if (v.of->cells.at[i] == FIELD || is_constant_word(set, v.of->cells.at[i]))
            lowest = MIN(lowest, bits);
    }
    return words * FURTHER_WORD + lowest;
}

static double place_bits(const skeleton_set *set, const word_evidence *evidence, variant v)
{
    symbol_id lead = lead_of(set, v.of, v.start);
    if (!v.start)
        return FIRST_PLACE;
    if (cell_is_mark(set, v.of, v.start - 1, "="))
        return 0;
    if (cell_is_mark(set, v.of, v.start - 1, ":") && lead != FIELD && ends_value(set, v.of, v.end))
        return v.start == 2 ? AFTER_TAG : AFTER_LABEL;
    if (leads_fields(evidence, lead))
        return AFTER_KNOWN_LEAD;
    if (cell_is_mark(set, v.of, v.start - 1, "([{<\"'`") &&
        cell_is_mark(set, v.of, v.end, ")]}>\"'`"))
        return ENCLOSED;
    return cell_is_mark(set, v.of, v.start - 1, ":") ? AFTER_COLON : ORDINARY_PLACE;
}

static bool is_only_marks(const skeleton_set *set, variant v)
{
    return v.of->cells.at[v.start] != FIELD && !is_constant_word(set, v.of->cells.at[v.start]) &&
           v.end - v.start == 1;
}

double field_gain(const skeleton_set *set, const word_evidence *evidence, const variant *variants,
                  size_t count, size_t constants)
{
    double gain = -COPY_BITS - place_bits(set, evidence, *variants);
    size_t fields = 0, marks = 0;
    bool takes_phrases = false;
    for (const variant *v = variants; v < variants + count; v++) {
        double bits = variant_bits(set, evidence, *v);
        gain += COPY_BITS - bits;
        fields += bits <= FIELD_OF_VALUES;
        marks += is_only_marks(set, *v);
        takes_phrases |= v->end - v->start == 1 && v->of->contents.at[v->start] == HOLDS_PHRASES;
    }
    if (fields == count || (takes_phrases && constants && variants->start && !isinf(gain)))
        return COPY_BITS;
    if ((!constants && variants->of->cells.count <= 2 * THIN_CELLS) || marks == count)
        return -INFINITY;
    if (constants == 1 && variants->of->cells.count <= THIN_CELLS)
        return gain - THIN_CONTEXT;
    return gain - (constants >= RICH_CONSTANTS ? RICH_CONTEXT : 0);
}

bool is_expected_value(const skeleton_set *set, const word_evidence *evidence, const skeleton *s,
                       size_t cell)
{
    if (!cell || !is_constant_word(set, s->cells.at[cell]) || cell_is_mark(set, s, cell + 1, "=:("))
        return false;
    uint32_t memberships = evidence[s->cells.at[cell]].memberships;
    bool ends = ends_value(set, s, cell + 1);
    return (memberships && is_unit(set, evidence, s, cell)) ||
           (memberships > 1 && ends && cell_is_mark(set, s, cell - 1, ":([{"));
}
