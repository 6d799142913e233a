/* A store's words mean nothing under other token settings, so only a rebuild changes them. */
#include "text/batch.h"

#include <unicode/uversion.h>

#define REMEDY "; leave the option out, or change the store with learn --rebuild"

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
    if (input->no_lowercase && stored->lowercase)
        region_fail(memory, GS_USAGE, "the store was made with --lowercase" REMEDY);
    check_masks(memory, input, stored);
    return *stored;
}

static bool names_mask(const gs_input *input, const char *mask)
{
    for (size_t i = 0; i < input->mask_count; i++)
        if (strncmp(input->masks[i], mask, strcspn(mask, "=") + 1) == 0)
            return true;
    return false;
}

token_settings token_settings_changed(region *memory, const gs_input *input, token_settings stored)
{
    VEC(const char *) masks = {0};
    for (size_t i = 0; i < stored.mask_count; i++)
        if (!names_mask(input, stored.masks[i]))
            vec_push(memory, &masks, stored.masks[i]);
    for (size_t i = 0; i < input->mask_count; i++) {
        const char *equals = strchr(input->masks[i], '=');
        if (!equals || equals[1])
            vec_push(memory, &masks, input->masks[i]);
    }
    return (token_settings){input->tokens ? input->tokens : stored.tokens,
                            (stored.lowercase || input->lowercase) && !input->no_lowercase,
                            masks.at, masks.count, stored.log_layouts};
}

const char *icu_release(region *memory)
{
    UVersionInfo release;
    char *text = NEW(memory, char, U_MAX_VERSION_STRING_LENGTH);
    u_getVersion(release);
    u_versionToString(release, text);
    return text;
}
