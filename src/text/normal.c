#include "text/normal.h"

#include <unicode/unorm2.h>
#include <unicode/ustring.h>

#include "text/limits.h"

enum { CASE_GROWTH = 3 }; /* Unicode's bound on a change of case */

static void trace_unchanged(normal_text *normal, region *memory)
{
    vec_resize(memory, &normal->origins, normal->text.size + 1);
    uint32_t characters = 0;
    for (size_t i = 0; i < normal->text.size; i++) {
        normal->origins.at[i] = characters;
        characters += !U8_IS_TRAIL(normal->text.at[i]);
    }
    vec_last(&normal->origins) = characters;
}

/* Normalises each run that cannot interact with its neighbours alone, to know where it came from.
 */
static bool normalise_runs(normal_text *normal, region *memory, const UNormalizer2 *nfc)
{
    const UChar *units = normal->units.at;
    size_t count = normal->units.count;
    uint32_t characters = 0;
    normal->bytes.count = 0;
    for (size_t start = 0, end = 0; start < count; start = end) {
        uint32_t first = characters;
        for (size_t next = end; next < count; end = next, characters++) {
            UChar32 character;
            U16_NEXT_UNSAFE(units, next, character);
            if (end > start && unorm2_hasBoundaryBefore(nfc, character))
                break;
        }
        if (end - start > MAX_TOKEN_BYTES) /* sorting marks takes quadratic time */
            return false;
        append_nfc(memory, units + start, end - start, &normal->scratch, &normal->bytes);
        while (normal->origins.count < normal->bytes.count)
            vec_push(memory, &normal->origins, first);
    }
    vec_push(memory, &normal->origins, characters);
    normal->text = buffer_slice(&normal->bytes);
    return true;
}

bool normalise(normal_text *normal, region *memory, slice original, bool with_origins)
{
    normal->text = original;
    normal->origins.count = 0;
    if (is_ascii(original))
        return true;
    to_utf16(memory, original, &normal->units);
    UErrorCode status = U_ZERO_ERROR;
    const UNormalizer2 *nfc = unorm2_getNFCInstance(&status);
    int32_t count = (int32_t)normal->units.count;
    int32_t normal_count = unorm2_spanQuickCheckYes(nfc, normal->units.at, count, &status);
    icu_check(memory, status);
    if (normal_count < count)
        return normalise_runs(normal, memory, nfc);
    if (with_origins)
        trace_unchanged(normal, memory);
    return true;
}

void normalise_lower(normal_text *normal, region *memory, slice word)
{
    to_utf16(memory, word, &normal->units);
    size_t room = CASE_GROWTH * normal->units.count + 1;
    vec_reserve(memory, &normal->changed, room);
    UErrorCode status = U_ZERO_ERROR;
    int32_t count = u_strToLower(normal->changed.at, (int32_t)room, normal->units.at,
                                 (int32_t)normal->units.count, "", &status);
    icu_check(memory, status);
    normal->bytes.count = 0;
    append_nfc(memory, normal->changed.at, (size_t)count, &normal->scratch, &normal->bytes);
    normal->text = buffer_slice(&normal->bytes);
}
