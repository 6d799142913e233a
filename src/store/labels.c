#include "store/labels.h"

#include <inttypes.h>
#include <strings.h>
#include <time.h>

#include "store/catalog.h"
#include "store/sources.h"
#include "text/type_name.h"

enum { LONGEST_NAME = 100 }; /* bytes: a name stands in every tree and rule that is printed */

/* In a shape, '9' stands for a digit. Returns what follows, or NULL if the text does not fit. */
static const char *after_shape(const char *text, const char *shape)
{
    for (; *shape; text++, shape++)
        if (*shape == '9' ? *text < '0' || *text > '9' : *text != *shape)
            return NULL;
    return text;
}

static bool is_real_day(const char *text)
{
    struct tm given = {0};
    if (!strptime(text, "%Y-%m-%d", &given))
        return false;
    int day = given.tm_mday;
    timegm(&given); /* moves the 30th of February into March */
    return given.tm_mday == day;
}

/* A year, a month, a day, or a day with a time and perhaps a zone. */
static bool is_iso_date(const char *text)
{
    struct tm parts = {0};
    const char *rest = after_shape(text, "9999-99-99");
    if (!rest) {
        const char *month = after_shape(text, "9999-99"), *year = after_shape(text, "9999");
        const char *end = month ? strptime(text, "%Y-%m", &parts) : year;
        return end && !*end;
    }
    if (!*rest)
        return is_real_day(text);
    const char *clock = *rest == 'T' || *rest == ' ' ? after_shape(rest + 1, "99:99") : NULL;
    return clock && is_real_day(text) && strptime(rest + 1, "%H:%M", &parts) &&
           !clock[strspn(clock, "0123456789:.,+-Z")];
}

static void require_utf8(region *memory, const char *what, const char *text)
{
    if (text && !is_valid_utf8(slice_of(text)))
        region_fail(memory, GS_USAGE, "the %s is not valid UTF-8; give it in UTF-8", what);
}

gs_version_label label_checked(region *memory, const gs_version_label *label)
{
    if (!label)
        return (gs_version_label){0};
    require_utf8(memory, "tag", label->tag);
    require_utf8(memory, "message", label->message);
    if (label->tag && is_all_digits(label->tag))
        region_fail(memory, GS_USAGE,
                    "the tag '%s' is empty or all digits, and would be taken for a version's "
                    "number; add a letter",
                    label->tag);
    if (label->date && !is_iso_date(label->date))
        region_fail(memory, GS_USAGE,
                    "'%s' is not an ISO 8601 date; write it as 2024-05-31 or 2024-05-31T12:00:00Z",
                    label->date);
    return *label;
}

int64_t label_end_of_date(const char *date)
{
    char *rest;
    struct tm day = {.tm_year = (int)strtol(date, &rest, 10) - 1900};
    day.tm_mon = *rest == '-' ? (int)strtol(rest + 1, &rest, 10) : 12;
    if (*rest == '-') { /* else day 0 of the month after */
        day.tm_mon--;
        day.tm_mday = (int)strtol(rest + 1, NULL, 10);
    }
    return timegm(&day);
}

void label_require_free(gs_store *store, region *memory, const char *tag)
{
    if (tag && store_has_tag(store, memory, tag))
        region_fail(memory, GS_USAGE,
                    "version %" PRId64 " already has the tag '%s'; choose another",
                    store_version(store, memory, tag), tag);
}

/* "logs/may.csv.gz" gives "may". */
static const char *stem_of(region *memory, const char *path)
{
    const char *slash = strrchr(path, '/');
    const char *name = storable_name(memory, slash ? slash + 1 : path);
    size_t size = strlen(name), gzip = strlen(".gz");
    if (size > gzip && strcasecmp(name + size - gzip, ".gz") == 0)
        size -= gzip;
    const char *dot = memrchr(name, '.', size);
    return region_copy(memory, name, dot && dot > name ? (size_t)(dot - name) : size);
}

const char *label_tag_of_file(gs_store *store, region *memory, const char *prefix, const char *path,
                              int64_t version)
{
    const char *tag = prefix;
    if (!source_is_anonymous(path)) {
        tag = stem_of(memory, path);
        if (prefix || is_all_digits(tag))
            tag = region_format(memory, "%s-%s", prefix ? prefix : "file", tag);
    }
    while (tag && store_has_tag(store, memory, tag))
        tag = region_format(memory, "%s-v%" PRId64, tag, version);
    return tag;
}

bool label_can_name_type(const char *name)
{
    slice text = slice_of(name);
    bool like_id = name[0] == 'T' && name[1] && is_all_digits(name + 1);
    return text.size <= LONGEST_NAME && is_valid_utf8(text) && is_type_name(text) && !like_id &&
           strcmp(name, "S") != 0 && strcmp(name, "PARTIAL") != 0;
}

void label_require_type_name(region *memory, const char *name)
{
    if (!label_can_name_type(name))
        region_fail(memory, GS_USAGE,
                    "'%.*s' cannot name a type; use up to %d letters, digits, underscores and "
                    "inner hyphens, and not S, PARTIAL or an id such as T12",
                    LONGEST_NAME, name, LONGEST_NAME);
}
