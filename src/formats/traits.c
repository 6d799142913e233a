#include "formats/traits.h"

#include "base/json.h"
#include "grammar/pattern.h"

enum { HIGHEST_ORDER = 8, HIGHEST_CATEGORY = 1 << 20 };

static const char *const OPENNESS[] = {
    [OPEN_TO_UNSEEN] = "unseen", [OPEN_TO_VALUES] = "values", [OPEN_TO_ANY] = "any"};

json_t *traits_to_json(region *memory, const char *label, const symbol *type)
{
    type_traits traits = type->traits;
    if (traits_equal(&traits, &(type_traits){0}))
        return NULL;
    json_t *entry = json_owned(memory, json_pack("{ss ss* ss*}", "type", label, "open",
                                                 OPENNESS[traits.open], "pattern", traits.pattern));
    if (traits.order)
        json_put(memory, entry, "order", json_integer(traits.order));
    if (traits.helper)
        json_put(memory, entry, "helper", json_true());
    if (traits.helper && type->origin == ID_NONE)
        json_put(memory, entry, "state", json_true());
    if (traits.kind)
        json_put(memory, entry, "kind", json_true());
    if (traits.category)
        json_put(memory, entry, "category", json_integer(traits.category));
    return entry;
}

static uint8_t openness_named(const draft *d, const char *name)
{
    for (uint8_t open = OPEN_TO_UNSEEN; name && open <= OPEN_TO_ANY; open++)
        if (strcmp(name, OPENNESS[open]) == 0)
            return open;
    if (name)
        draft_fail(d, "a type's \"open\" is not \"unseen\", \"values\" or \"any\"; correct it");
    return CLOSED;
}

static void read_pattern(region *scratch, void *text)
{
    token_pattern_new(scratch, text);
}

void draft_add_traits(draft *d, const json_t *entry)
{
    const char *type, *open = NULL, *pattern = NULL;
    json_int_t order = 0, category = 0;
    int helper = 0, kind = 0, state = 0;
    json_error_t problem;
    if (json_unpack_ex((json_t *)entry, &problem, 0, "{ss s?s s?s s?I s?b s?b s?I s?b}", "type",
                       &type, "open", &open, "pattern", &pattern, "order", &order, "helper",
                       &helper, "kind", &kind, "category", &category, "state", &state))
        draft_fail(d, "a type's traits are malformed (%s); see what export writes", problem.text);
    if (order < 0 || order > HIGHEST_ORDER || category < 0 || category > HIGHEST_CATEGORY)
        draft_fail(d, "the \"order\" or \"category\" of a type is out of range; correct it");
    gs_error error;
    if (pattern && region_try(d->memory, read_pattern, (void *)pattern, &error) != GS_OK) {
        if (error.status == GS_MEMORY)
            region_out_of_memory(d->memory);
        draft_fail(d, "%s", error.message);
    }
    type_traits traits = {openness_named(d, open),
                          (uint8_t)order,
                          helper,
                          kind,
                          (uint32_t)category,
                          pattern ? region_format(d->memory, "%s", pattern) : NULL};
    vec_push(d->memory, &d->traits,
             (draft_traits){region_format(d->memory, "%s", type), traits, state});
}
