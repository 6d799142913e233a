/* Masks, each NAME=REGEX, turn what they match into the one token <NAME>. */
#ifndef TEXT_MASKS_H
#define TEXT_MASKS_H

#include "text/pattern.h"

typedef struct mask_set mask_set;

/* Fails on a malformed mask. */
mask_set *masks_new(region *memory, const char *const *masks, size_t count);
/* Sets the text to search, which must outlive the searches. */
void masks_aim(mask_set *set, region *memory, slice text);
/* The token of the leftmost, then longest, match at or after `start`, which may not go back. With
 * none, NULL, and `*match` is the empty stretch at the text's end. */
const char *masks_next(mask_set *set, region *memory, size_t start, stretch *match);
/* The token of a mask that has given up since the last call, and so missed matches; or NULL. */
const char *masks_take_failure(mask_set *set);
bool masks_are_none(const mask_set *set);
/* The text itself if nothing matches; else a copy in `hidden`, with a token for each match. */
slice masks_hide(mask_set *set, region *memory, slice text, text_buffer *hidden);
/* Where a boundary between tokens of that copy lies in the text. */
uint32_t masks_origin(const mask_set *set, uint32_t hidden_offset);

#endif
