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

/* Past the character at `at` if it is white space of any kind, or a control; else `at`. */
static inline size_t after_blank(slice text, size_t at)
{
    size_t next = at;
    if (!(text.at[at] & 0x80))
        return at + is_blank(text.at[at]);
    return !U8_IS_TRAIL(text.at[at]) && is_separator(next_character(text, &next)) ? next : at;
}

static inline size_t after_blanks(slice text, size_t at)
{
    for (size_t next; at < text.size && (next = after_blank(text, at)) > at;)
        at = next;
    return at;
}

#endif
