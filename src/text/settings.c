/* A store's words mean nothing under other token settings, so the first version fixes them. */
#include "text/batch.h"

#include <unicode/uversion.h>

#define REMEDY "; leave the option out, or learn into a new store"

static bool has_mask(const char *const *masks, size_t count, const char *mask)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(masks[i], mask) == 0)
            return true;
    return false;
}

static void check_masks(region *memory, const gs_input *input, const token_settings *stored)
{
    for (size_t i = 0; i < input->mask_count; i++)
        if (!has_mask(stored->masks, stored->mask_count, input->masks[i]))
            region_fail(memory, GS_USAGE, "the store was made without --mask '%s'" REMEDY,
                        input->masks[i]);
    for (size_t i = 0; input->mask_count && i < stored->mask_count; i++)
        if (!has_mask(input->masks, input->mask_count, stored->masks[i]))
            region_fail(memory, GS_USAGE, "the store was made with --mask '%s' as well" REMEDY,
                        stored->masks[i]);
}

token_settings token_settings_agreed(region *memory, const gs_input *input,
                                     const token_settings *stored)
{
    if (!stored) {
        const char *usual = input_is_log(memory, input) ? "log" : "words";
        return (token_settings){input->tokens ? input->tokens : usual, input->lowercase,
                                input->masks, input->mask_count, NULL};
    }
    if (input->tokens && strcmp(input->tokens, stored->tokens) != 0)
        region_fail(memory, GS_USAGE, "the store was made with --tokens %s, not %s" REMEDY,
                    stored->tokens, input->tokens);
    if (input->lowercase && !stored->lowercase)
        region_fail(memory, GS_USAGE, "the store was made without --lowercase" REMEDY);
    check_masks(memory, input, stored);
    return *stored;
}

const char *icu_release(region *memory)
{
    UVersionInfo release;
    char *text = NEW(memory, char, U_MAX_VERSION_STRING_LENGTH);
    u_getVersion(release);
    u_versionToString(release, text);
    return text;
}
