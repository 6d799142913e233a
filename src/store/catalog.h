/* A store's versions and settings, as those who write to it see them. */
#ifndef STORE_CATALOG_H
#define STORE_CATALOG_H

#include "store/store.h"

/* What a commit carries forward from one version to the next. */
typedef struct {
    int64_t version; /* 0, with all else, before the first */
    const char *method;
    int64_t sentences, tokens, distinct_sentences, distinct_tokens, words, types;
    grammar_totals grammar;
    description_length adaptive_bits;
} version_totals;

/* 0 for a store that is being created. */
int64_t store_newest_version(gs_store *store, region *memory);
version_totals store_totals(gs_store *store, region *memory, int64_t version);
bool store_has_tag(gs_store *store, region *memory, const char *tag);
/* For a store that is being created. */
void store_keep_settings(gs_store *store, region *memory, const token_settings *tokens,
                         unsigned pair_length);
void store_keep_log_layouts(gs_store *store, region *memory, const char *layouts);

static inline bool is_all_digits(const char *text)
{
    return text[strspn(text, "0123456789")] == '\0';
}

#endif
