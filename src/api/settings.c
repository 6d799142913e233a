#include "api/settings.h"

#include "store/transaction.h"

token_settings settings_for_input(gs_store *store, region *memory, const gs_input *input)
{
    region *reading = region_child(memory);
    bool exists = store_try_reading(store, reading);
    token_settings stored = exists ? store_token_settings(store, memory) : (token_settings){0};
    region_close(reading);
    return token_settings_agreed(memory, input, exists ? &stored : NULL);
}

static bool are_equal(const token_settings *a, const token_settings *b)
{
    if (strcmp(a->tokens, b->tokens) != 0 || a->lowercase != b->lowercase ||
        a->mask_count != b->mask_count)
        return false;
    for (size_t i = 0; i < a->mask_count; i++)
        if (strcmp(a->masks[i], b->masks[i]) != 0)
            return false;
    return true;
}

void settings_settle(gs_store *store, region *memory, const token_settings *tokens,
                     unsigned pair_length)
{
    if (!store_newest_version(store, memory)) {
        store_keep_settings(store, memory, tokens, pair_length);
        return;
    }
    token_settings stored = store_token_settings(store, memory);
    if (!are_equal(tokens, &stored))
        region_fail(memory, GS_USAGE,
                    "another process has just given the store other token settings; "
                    "run this command again");
    if (pair_length && pair_length != store_pair_length(store, memory))
        region_fail(memory, GS_USAGE,
                    "the store keeps the pair length of its first version; leave out "
                    "--pair-length, or learn into a new store");
}
