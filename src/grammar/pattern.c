#include "grammar/pattern.h"

#include <inttypes.h>
#include <unicode/uchar.h>
#include <unicode/ustring.h>

#include "grammar/exact.h"

/* No token is longer, and some notations must write a count out. */
enum { MOST_COUNTED = 8192 };

static void close_set(void *set)
{
    uset_close(set);
}

USet *character_set_new(region *memory)
{
    USet *set = uset_openEmpty();
    if (!set)
        region_out_of_memory(memory);
    region_defer(memory, close_set, set);
    return set;
}

/* Each reads from `*at` and moves on. NULL if no set stands there. */
static const USet *read_set(region *memory, const UChar **at)
{
    if (**at != '[')
        return NULL;
    USet *set = character_set_new(memory);
    UErrorCode status = U_ZERO_ERROR;
    *at += uset_applyPattern(set, *at, -1, 0, &status);
    if (U_FAILURE(status) || uset_isEmpty(set) || uset_hasStrings(set))
        return NULL;
    uset_freeze(set);
    return set;
}

static uint32_t read_number(const UChar **at, uint32_t absent)
{
    const UChar *first = *at;
    uint32_t number = 0;
    while (**at >= '0' && **at <= '9' && number < MOST_COUNTED / 10)
        number = 10 * number + (*(*at)++ - '0');
    return *at == first ? absent : number;
}

/* Whether the text is a count and no more. */
static bool read_count(const UChar *at, uint32_t *least, uint32_t *most)
{
    *least = *at != '*';
    *most = *at ? ANY_LENGTH : 1;
    if (*at != '{')
        return !*at || ((*at == '*' || *at == '+') && !at[1]);
    at++;
    *least = *most = read_number(&at, 0);
    if (*at == ',') {
        at++;
        *most = read_number(&at, ANY_LENGTH);
    }
    return *at == '}' && !at[1] && *least <= *most;
}

const token_pattern *token_pattern_new(region *memory, const char *text)
{
    size_t room = strlen(text) + 1;
    UChar *units = NEW(memory, UChar, room);
    UErrorCode status = U_ZERO_ERROR;
    u_strFromUTF8(units, (int32_t)room, NULL, text, -1, &status);
    const UChar *at = units;
    token_pattern *made = NEW(memory, token_pattern, 1);
    made->first = read_set(memory, &at);
    bool two_sets = *at == '[';
    made->rest = two_sets ? read_set(memory, &at) : made->first;
    if (U_FAILURE(status) || !made->first || !made->rest ||
        !read_count(at, &made->shortest, &made->longest) || made->shortest + two_sets == 0)
        region_fail(memory, GS_INPUT,
                    "%.200s is not a pattern for a token; write one or two sets and a count, as "
                    "in [0-9]+ or [a-z][a-z0-9]{0,7}",
                    text);
    made->shortest += two_sets;
    made->longest += two_sets && made->longest != ANY_LENGTH;
    return made;
}

bool token_pattern_matches(const token_pattern *shape, const char *token)
{
    uint32_t length = 0;
    for (UChar32 character; (character = exact_next(&token)); length++)
        if (!uset_contains(length ? shape->rest : shape->first, character))
            return false;
    return length >= shape->shortest && length <= shape->longest;
}

static const USet *common_characters(region *memory, const USet *a, const USet *b)
{
    USet *both = character_set_new(memory);
    uset_addAll(both, a);
    uset_retainAll(both, b);
    return both;
}

const token_pattern *token_pattern_meet(region *memory, const token_pattern *a,
                                        const token_pattern *b)
{
    token_pattern *both = NEW(memory, token_pattern, 1);
    *both = (token_pattern){common_characters(memory, a->first, b->first),
                            common_characters(memory, a->rest, b->rest),
                            MAX(a->shortest, b->shortest), MIN(a->longest, b->longest)};
    if (uset_isEmpty(both->rest))
        both->longest = 1;
    return uset_isEmpty(both->first) || both->shortest > both->longest ? NULL : both;
}

bool token_pattern_includes(const token_pattern *outer, const token_pattern *inner)
{
    return outer->shortest <= inner->shortest && outer->longest >= inner->longest &&
           uset_containsAll(outer->first, inner->first) &&
           (inner->longest == 1 || uset_containsAll(outer->rest, inner->rest));
}

static const char *character_text(region *memory, UChar32 character, character_escape *escape)
{
    if (character >= ' ' && character <= '~' && !strchr("\\[]^-&/{}$:|~", character))
        return region_format(memory, "%c", character);
    return escape(memory, character);
}

const char *control_escape(UChar32 character)
{
    return character == '\t' ? "\\t" : character == '\n' ? "\\n" : character == '\r' ? "\\r" : NULL;
}

const char *character_set_text(region *memory, const USet *set, const char *negation,
                               character_escape *escape)
{
    USet *listed = character_set_new(memory);
    uset_addAll(listed, set);
    bool negated = uset_contains(set, UCHAR_MAX_VALUE);
    if (negated) {
        if (uset_containsRange(set, 0, UCHAR_MAX_VALUE))
            uset_remove(listed, 0); /* no text holds it, and a set must list something */
        uset_complement(listed);
    }
    const char *text = negated ? negation : "[";
    for (int32_t i = 0; i < uset_getRangeCount(listed); i++) {
        UErrorCode status = U_ZERO_ERROR;
        UChar32 low, high;
        uset_getItem(listed, i, &low, &high, NULL, 0, &status);
        text = region_format(memory, "%s%s%s%s", text, character_text(memory, low, escape),
                             high > low + 1 ? "-" : "",
                             high > low ? character_text(memory, high, escape) : "");
    }
    return region_format(memory, "%s]", text);
}

static const char *count_text(region *memory, uint32_t least, uint32_t most)
{
    if (most == ANY_LENGTH)
        return least > 1 ? region_format(memory, "{%" PRIu32 ",}", least) : least ? "+" : "*";
    if (least == most)
        return least == 1 ? "" : region_format(memory, "{%" PRIu32 "}", least);
    return region_format(memory, "{%" PRIu32 ",%" PRIu32 "}", least, most);
}

const char *token_pattern_joined(region *memory, const token_pattern *shape, const char *first,
                                 const char *rest)
{
    if (shape->longest == 1 || uset_equals(shape->first, shape->rest))
        return region_format(memory, "%s%s", first,
                             count_text(memory, shape->shortest, shape->longest));
    uint32_t most = shape->longest - (shape->longest != ANY_LENGTH);
    return region_format(memory, "%s%s%s", first, rest,
                         count_text(memory, shape->shortest - 1, most));
}

static const char *regex_escape(region *memory, UChar32 character)
{
    if (control_escape(character))
        return control_escape(character);
    if (character > ' ' && character <= '~')
        return region_format(memory, "\\%c", character);
    return region_format(memory, U_IS_BMP(character) ? "\\u%04x" : "\\U%08x", (unsigned)character);
}

const char *token_pattern_text(region *memory, const token_pattern *shape)
{
    return token_pattern_joined(memory, shape,
                                character_set_text(memory, shape->first, "[^", regex_escape),
                                character_set_text(memory, shape->rest, "[^", regex_escape));
}
