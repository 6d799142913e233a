#include "text/masks.h"

typedef struct {
    const char *token; /* NULL if what it matches is only shielded from the others */
    pattern *matcher;
    bool searched; /* in this text */
    stretch next;
} mask;

typedef struct {
    uint32_t hidden, original;
} match_end;

struct mask_set {
    VEC(mask) masks;
    region *memory;
    uint32_t text_size;
    VEC(match_end) hidden_matches; /* of the last masks_hide */
    const char *failed;            /* the token of a mask that ran past its budget */
};

static void add_matcher(region *memory, mask_set *set, const char *token, const char *expression)
{
    const char *problem;
    pattern *matcher = pattern_new(memory, expression, &problem);
    if (!matcher)
        region_fail(memory, GS_USAGE,
                    "the mask %s has a malformed regular expression, '%s' (%s); correct it", token,
                    expression, problem);
    vec_push(memory, &set->masks, (mask){.token = token, .matcher = matcher});
}

static void add_mask(region *memory, mask_set *set, const char *setting)
{
    int name_size = 0;
    while (setting[name_size] == '_' || (setting[name_size] > 0 && u_isalnum(setting[name_size])))
        name_size++;
    if (!name_size || setting[name_size] != '=' || !setting[name_size + 1] ||
        !is_valid_utf8(slice_of(setting)))
        region_fail(memory, GS_USAGE,
                    "the mask '%s' is not NAME=REGEX with a name of letters, digits and '_'; write "
                    "it like --mask 'NUM=[0-9]+'",
                    setting);
    const char *token = region_format(memory, "<%.*s>", name_size, setting);
    add_matcher(memory, set, token, setting + name_size + 1);
    /* The token stands for itself, so that a stored or generated sentence reads back the same. */
    add_matcher(memory, set, token, token);
}

mask_set *masks_new(region *memory, const char *const *masks, size_t count)
{
    mask_set *set = NEW(memory, mask_set, 1);
    set->memory = memory;
    for (size_t i = 0; i < count; i++)
        add_mask(memory, set, masks[i]);
    /* Else a mask of numbers would leave a colour's closing letter on the next word. */
    if (count)
        add_matcher(memory, set, NULL, TERMINAL_ESCAPE);
    return set;
}

void masks_aim(mask_set *set, region *memory, slice text)
{
    set->text_size = (uint32_t)text.size;
    for_each (each, &set->masks) {
        each->searched = !each->token && !memchr(text.at, '\033', text.size);
        each->next = (stretch){set->text_size, set->text_size};
        if (!each->searched)
            pattern_aim(each->matcher, memory, text);
    }
}

static void search(mask_set *set, mask *m, region *memory, size_t start)
{
    if (m->searched && m->next.start >= start)
        return;
    region_poll(memory);
    if (!pattern_find(m->matcher, memory, start, &m->next))
        set->failed = m->token ? m->token : "for terminal escapes";
    m->searched = true;
}

static const char *first_match(mask_set *set, region *memory, size_t start, stretch *match)
{
    const char *token = NULL;
    *match = (stretch){set->text_size, set->text_size};
    for_each (each, &set->masks) {
        search(set, each, memory, start);
        if (each->next.start < match->start ||
            (each->next.start == match->start && each->next.end > match->end)) {
            *match = each->next;
            token = each->token;
        }
    }
    return token;
}

const char *masks_next(mask_set *set, region *memory, size_t start, stretch *match)
{
    const char *token;
    while (!(token = first_match(set, memory, start, match)) && match->start < match->end)
        start = match->end;
    return token;
}

const char *masks_take_failure(mask_set *set)
{
    const char *failed = set->failed;
    set->failed = NULL;
    return failed;
}

bool masks_are_none(const mask_set *set)
{
    return !set->masks.count;
}

slice masks_hide(mask_set *set, region *memory, slice text, text_buffer *hidden)
{
    if (masks_are_none(set))
        return text;
    masks_aim(set, memory, text);
    hidden->count = set->hidden_matches.count = 0;
    size_t start = 0;
    stretch match;
    for (const char *token; (token = masks_next(set, memory, start, &match)); start = match.end) {
        vec_append(memory, hidden, text.at + start, match.start - start);
        vec_append(memory, hidden, token, strlen(token));
        vec_push(set->memory, &set->hidden_matches,
                 (match_end){(uint32_t)hidden->count, match.end});
    }
    if (!start)
        return text;
    vec_append(memory, hidden, text.at + start, text.size - start);
    return buffer_slice(hidden);
}

uint32_t masks_origin(const mask_set *set, uint32_t hidden_offset)
{
    size_t low = 0; /* ends as the count of matches before it */
    for (size_t high = set->hidden_matches.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (set->hidden_matches.at[middle].hidden <= hidden_offset)
            low = middle + 1;
        else
            high = middle;
    }
    match_end last = low ? set->hidden_matches.at[low - 1] : (match_end){0};
    return hidden_offset - last.hidden + last.original;
}
