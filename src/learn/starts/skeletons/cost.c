#include "learn/starts/skeletons/cost.h"

#include <math.h>

/* To state one more copy of a template. The others are set beside it so that an ordinary place
 * needs five plain words to become a field, where opened/closed and start/stop/restart stay apart.
 */
static const double COPY_BITS = 4;

/* To say that a place is a field. */
static const double ORDINARY_PLACE = 4, AFTER_COLON = 3, AFTER_TAG = 1, AFTER_LABEL = -0.25,
                    ENCLOSED = 2, AFTER_KNOWN_LEAD = 1.5, FIRST_PLACE = 4;
/* Added for a template of one word, which fits too much; taken off for a long one, seldom copied.
 */
static const double THIN_CONTEXT = 3, RICH_CONTEXT = 1;
enum { THIN_CELLS = 4, RICH_CONSTANTS = 6, FEW_VARIANTS = 2 };

/* To say that a variant is a value. A field that is there already is evidence for one. */
static const double FIELD_OF_WORDS = -4, FIELD_OF_VALUES = -2.5, COMMON_MEMBER = -0.25,
                    MEMBER_ELSEWHERE = 0.5, UNIT_OR_MARK = -0.5, IDENTIFIER = 1.5, PLAIN_WORD = 2,
                    KEY = 3, VOCABULARY = 1.5, FURTHER_WORD = 12;
enum { LONGEST_UNIT = 3 }; /* KiB, ms */

symbol_id lead_of(const skeleton_set *set, const skeleton *s, size_t cell)
{
    while (cell && s->cells.at[cell - 1] != FIELD && !is_constant_word(set, s->cells.at[cell - 1]))
        cell--;
    return cell ? s->cells.at[cell - 1] : FIELD;
}

static symbol_id lone_word(const skeleton_set *set, sentence_id id, size_t cell)
{
    const uint32_t *cuts = set->cuts[id];
    return cuts[cell + 1] - cuts[cell] == 1 ? set->corpus->sentences.at[id].words[cuts[cell]]
                                            : FIELD;
}

static void weigh_field(const skeleton_set *set, const skeleton *s, size_t cell, uint32_t number,
                        word_evidence *of)
{
    bool varies = false;
    for_each (id, &s->sentences)
        varies |= lone_word(set, *id, cell) != lone_word(set, s->sentences.at[0], cell);
    if (!varies)
        return;
    for_each (id, &s->sentences) {
        symbol_id word = lone_word(set, *id, cell);
        if (word != FIELD && of[word].last_field != number) {
            of[word].last_field = number;
            of[word].memberships++;
        }
    }
    if (lead_of(set, s, cell) != FIELD)
        of[lead_of(set, s, cell)].fields_led++;
}

/* For each skeleton less one place, how many there are. */
static table *count_variants(region *memory, const skeleton_set *set)
{
    table *variants = table_new(memory);
    for_each (s, &set->all) {
        uint64_t hash = skeleton_hash(s);
        for (size_t i = 0; i < s->cells.count; i++)
            ++*table_at(variants, skeleton_hash_without(s, hash, i));
    }
    return variants;
}

word_evidence *evidence_of(region *memory, const skeleton_set *set)
{
    word_evidence *of = NEW(memory, word_evidence, set->corpus->grammar->symbols.count);
    const table *variants = count_variants(memory, set);
    uint32_t fields = 0;
    for_each (s, &set->all) {
        uint64_t hash = skeleton_hash(s);
        for (size_t i = 0; i < s->cells.count; i++) {
            if (s->contents.at[i] != HOLDS_VALUES)
                weigh_field(set, s, i, ++fields, of);
            if (!is_constant_word(set, s->cells.at[i]))
                continue;
            word_evidence *word = &of[s->cells.at[i]];
            symbol_id lead = lead_of(set, s, i);
            word->has_several_leads |= word->is_constant && word->last_lead != lead;
            bool settled =
                table_get(variants, skeleton_hash_without(s, hash, i), 0) <= FEW_VARIANTS;
            word->is_settled |= settled;
            if (lead != FIELD)
                of[lead].words_led += settled;
            word->last_lead = lead;
            word->is_constant = true;
        }
    }
    return of;
}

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
        return ORDINARY_PLACE + FIRST_PLACE;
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
    return gain - (constants == 1 && variants->of->cells.count <= THIN_CELLS ? THIN_CONTEXT
                   : constants >= RICH_CONSTANTS                             ? -RICH_CONTEXT
                                                                             : 0);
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
