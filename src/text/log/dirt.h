#ifndef TEXT_LOG_DIRT_H
#define TEXT_LOG_DIRT_H

#include <stdint.h>

/* Lines of a log that had to be mended, by cause. */
typedef struct {
    uint64_t zero_bytes, colour_codes, invalid_text, too_long;
} log_dirt;

#endif
