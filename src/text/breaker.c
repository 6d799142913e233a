#include "text/breaker.h"

struct breaker {
    UBreakIteratorType kind;
    const char *locale;
    UBreakIterator *iterator;
    UText *text;
};

static void release(void *resource)
{
    breaker *b = resource;
    ubrk_close(b->iterator);
    utext_close(b->text);
}

breaker *breaker_new(region *memory, UBreakIteratorType kind, const char *locale)
{
    breaker *b = NEW(memory, breaker, 1);
    *b = (breaker){.kind = kind, .locale = locale};
    region_defer(memory, release, b);
    return b;
}

void breaker_aim(breaker *b, region *memory, slice text)
{
    UErrorCode status = U_ZERO_ERROR;
    if (!b->iterator)
        b->iterator = ubrk_open(b->kind, b->locale, NULL, 0, &status);
    b->text = utext_openUTF8(b->text, text.at, (int64_t)text.size, &status);
    icu_check(memory, status);
    ubrk_setUText(b->iterator, b->text, &status);
    icu_check(memory, status);
}

uint32_t breaker_next(breaker *b)
{
    int32_t boundary = ubrk_next(b->iterator);
    return boundary == UBRK_DONE ? 0 : (uint32_t)boundary;
}
