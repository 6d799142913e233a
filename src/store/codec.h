/* How sentences, rule bodies and lists of ids are written in the tables. */
#ifndef STORE_CODEC_H
#define STORE_CODEC_H

#include "grammar/model.h"

/* Stored ids lie below this, clear of ID_NONE and the other marks at the top of the range. */
#define STORED_ID_BOUND ((int64_t)INT32_MAX)
/* Stored counts lie below this, so that sums of them cannot overflow. */
#define STORED_COUNT_BOUND ((int64_t)1 << 40)

/* Appends a number as LEB128: seven bits a byte, the lowest first, the top bit set if more come. */
void pack_number(region *memory, text_buffer *packed, uint32_t number);
/* Appends the numbers of a blob to `numbers`. False if it is malformed. */
bool unpack_numbers(region *memory, const void *blob, size_t size, id_list *numbers);
/* Replaces `packed` with the stored ids, the origins, of a derivation's rules. It leaves out a rule
 * for one word, which the sentence implies, unless the next that it writes has the same head. */
void pack_derivation(region *memory, const grammar *g, derivation tree, text_buffer *packed);

/* How many bytes at the start of `text` are valid UTF-8: all of them, in any stored text. */
size_t utf8_prefix(const char *text);
/* Replaces `text` with the words joined by spaces. No zero byte follows. */
void spell_words(region *memory, const grammar *g, const symbol_id *words, uint32_t length,
                 text_buffer *text);
/* The key under which a sentence's text is indexed. */
int64_t sentence_hash(const text_buffer *text);

/* Appends a symbol as it stands in a stored body. A type goes by its origin. */
void spell_symbol(region *memory, const symbol *s, text_buffer *text);
/* Replaces `text` with a rule's stored body. No zero byte follows. */
void spell_body(region *memory, const grammar *g, const rule *r, text_buffer *text);
/* The stored id that "S" or "T12" stands for; ID_NONE for any other text. */
uint32_t type_id_of(const char *text, size_t size);

/* One symbol of a stored body. */
typedef struct {
    uint32_t type; /* its stored id; ID_NONE for a word */
    const char *word;
    size_t size;
} spelled_symbol;

/* Reads the symbol at `*cursor`, and moves past it. False at the end of the text. */
bool next_symbol(const char **cursor, spelled_symbol *found);

#endif
