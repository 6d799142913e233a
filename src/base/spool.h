/* Bytes that are appended once and read back, in bounded memory: the rest lie in a nameless file.
 */
#ifndef BASE_SPOOL_H
#define BASE_SPOOL_H

#include "base/region.h"

typedef struct spool spool;

/* If it needs a file, that is made in the folder of the path `beside`. */
spool *spool_new(region *memory, const char *beside);
/* Adds a record, for the caller to fill before the next call. */
char *spool_extend(spool *bytes, size_t size);
uint64_t spool_size(const spool *bytes);
/* Some bytes of one record, unaligned, and valid until the next call. Reading in order is quick. */
const char *spool_at(spool *bytes, uint64_t offset, size_t size);
void spool_clear(spool *bytes);

#endif
