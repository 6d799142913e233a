/* Text in Normalization Form C, with the way back to the original's offsets. */
#ifndef TEXT_NORMAL_H
#define TEXT_NORMAL_H

#include "text/unicode.h"

/* Reusable working memory. A zeroed one is ready. */
typedef struct {
    slice text;
    id_list origins; /* by byte, the original's offset in code points; empty if they are equal */
    text_buffer bytes;
    unit_buffer units, changed, scratch;
} normal_text;

/* Sets `normal->text`, and with `with_origins` allows normal_origin. False if one character has
 * more marks than a token can hold. */
bool normalise(normal_text *normal, region *memory, slice original, bool with_origins);
/* Sets `normal->text` to a normalised word in lower case. */
void normalise_lower(normal_text *normal, region *memory, slice word);

static inline uint32_t normal_origin(const normal_text *normal, uint32_t offset)
{
    return normal->origins.count ? normal->origins.at[offset] : offset;
}

#endif
