/* Classes of bytes, whatever the locale. */
#ifndef TEXT_LOG_ASCII_H
#define TEXT_LOG_ASCII_H

#include "text/unicode.h"

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool is_upper(char c)
{
    return c >= 'A' && c <= 'Z';
}

static inline bool is_letter(char c)
{
    return is_upper((char)(c & ~0x20));
}

static inline bool is_alphanumeric(char c)
{
    return is_digit(c) || is_letter(c);
}

static inline bool is_hex(char c)
{
    return is_digit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'f');
}

static inline bool is_blank(char c)
{
    return (unsigned char)c <= ' ';
}

/* 0 past the end. */
static inline char byte_at(slice text, size_t at)
{
    return (char)(at < text.size ? text.at[at] : 0);
}

static inline size_t after_blanks(slice text, size_t at)
{
    while (at < text.size && is_blank(text.at[at]))
        at++;
    return at;
}

#endif
