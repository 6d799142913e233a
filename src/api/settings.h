/* Holds a command to the settings that a store keeps from its first version. */
#ifndef API_SETTINGS_H
#define API_SETTINGS_H

#include "store/catalog.h"

/* The token settings for `input`: the store's if it exists. Fails if the input contradicts them. */
token_settings settings_for_input(gs_store *store, region *memory, const gs_input *input);
/* Within store_write: a new store takes the settings, and any other must have them already. A
 * `pair_length` of 0 asks for nothing. */
void settings_settle(gs_store *store, region *memory, const token_settings *tokens,
                     unsigned pair_length);

#endif
