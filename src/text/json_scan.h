/* Finds its way through JSON without decoding it, so that a field which is not used may hold what
 * jansson refuses (NaN, \u0000, half a surrogate pair), and a number stays as it was written. */
#ifndef TEXT_JSON_SCAN_H
#define TEXT_JSON_SCAN_H

#include "text/unicode.h"

/* NULL if the text is one value; else the fault, with its offset in `*place`. */
const char *json_fault(slice text, size_t *place);

/* The rest take a value that has no fault, and no space around it. */

/* Each goes on from `*offset`, which starts at 0. False at the end. A key is a value too. */
bool json_next_member(slice object, size_t *offset, slice *key, slice *value);
bool json_next_item(slice list, size_t *offset, slice *value);

/* The text of a string. False if it has a zero character or half a surrogate pair. */
bool json_text(region *memory, slice string, slice *text);
/* Appends standard JSON with no spaces, in which NaN and infinity are null. False as above. */
bool json_append_compact(region *memory, slice value, text_buffer *compact);
void json_append_text(region *memory, slice text, text_buffer *compact);

#endif
