/* ICU's boundaries of characters, words and sentences, over UTF-8. */
#ifndef TEXT_BREAKER_H
#define TEXT_BREAKER_H

#include <unicode/ubrk.h>

#include "text/unicode.h"

typedef struct breaker breaker;

/* ICU's rules are loaded on first use, which plain words never come to. */
breaker *breaker_new(region *memory, UBreakIteratorType kind, const char *locale);
/* Starts on `text`, which must outlive the calls to breaker_next. */
void breaker_aim(breaker *b, region *memory, slice text);
/* The next boundary, in bytes; 0 after the last, which is the text's end. */
uint32_t breaker_next(breaker *b);

#endif
