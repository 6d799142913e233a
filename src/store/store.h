/* Reading a store: what the folders above need of it. */
#ifndef STORE_STORE_H
#define STORE_STORE_H

#include <jansson.h>

#include "store/reader.h"
#include "text/batch.h"

/* The frame of every public call that only reads: region_try on the store's region, inside one
 * read transaction. */
gs_status store_read(gs_store *store, void (*work)(region *scratch, void *context), void *context,
                     gs_error *error);
/* The region that lasts until the store is closed. */
region *store_region(gs_store *store);

/* The number of a version given by number or tag; the newest for NULL. Fails if there is none. */
int64_t store_version(gs_store *store, region *memory, const char *version);
/* The stored id of a type given by id ("T12", "S") or by name. Fails if there is none. */
uint32_t store_type(gs_store *store, region *memory, const char *type);
/* Those of the newest version. */
token_settings store_token_settings(gs_store *store, region *memory);
token_settings store_token_settings_at(gs_store *store, region *memory, int64_t version);
/* The first version after this one that changed them; 0 if none has. */
int64_t store_next_cut(gs_store *store, region *memory, int64_t version);
/* The longest expression in `pairs`, in words; 0 for the default. */
unsigned store_pair_length(gs_store *store, region *memory);
/* A version's row of the view `versions` as an object, which `memory` owns. Its member "surprises"
 * lists the batch's most surprising sentences, each with text, bits and bits_per_token. */
json_t *store_version_summary(gs_store *store, region *memory, int64_t version);

/* A version's whole grammar. Each symbol has its label as `text` and its stored id as `origin`.
 * Rules are added in order of their stored ids. */
grammar *store_load_grammar(gs_store *store, region *memory, int64_t version);
/* The same with its corpus, every sentence derived: a pass over the whole corpus. */
model *store_load_model(gs_store *store, region *memory, int64_t version);

/* Enough of a grammar to parse with, whatever the size of its vocabulary: every type with its whole
 * counts, every rule but those for one word, and of those, the latest `rare_count` with a frequency
 * up to `rare_frequency`. It is expanded to the language, and words have no origins. */
reader *store_load_phrases(gs_store *store, region *memory, int64_t version, int64_t rare_frequency,
                           size_t rare_count);
/* Adds to such a grammar the rules for each of these words alone, unless it has them already. */
void store_load_words(reader *phrases, const symbol_id *words, size_t count);
/* The version's derivation of these words; empty if its corpus lacks them. */
derivation store_find_derivation(reader *phrases, const symbol_id *words, uint32_t length);

#endif
