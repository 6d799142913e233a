/* Input read from text in memory, and spelled out to compare. */
#ifndef TESTS_SUPPORT_READING_H
#define TESTS_SUPPORT_READING_H

#include "support/check.h"
#include "text/batch.h"

/* Reads `text` under the options of `input`, with places. */
batch *read_text(region *memory, gs_input input, const char *text);
/* Tokens joined by spaces, and sentences by " / "; or, if it is refused, "refused: " and why. */
const char *spelled_input(region *memory, gs_input input, const char *text);
const char *spelled_batch(region *memory, const batch *read);
/* `piece`, `count` times over. */
const char *repeated(region *memory, const char *piece, size_t count);

#define assert_holds(text, part)                                                                   \
    do {                                                                                           \
        const char *text_ = (text);                                                                \
        if (!strstr(text_, part))                                                                  \
            fail_msg("\"%.500s\" lacks \"%s\"", text_, part);                                      \
    } while (0)

#endif
