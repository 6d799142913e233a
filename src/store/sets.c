#include "store/sets.h"

#include <fnmatch.h>
#include <math.h>
#include <time.h>

#include "base/interner.h"
#include "store/catalog.h"
#include "store/codec.h"
#include "store/sql.h"

static const char STATEMENTS[] = {
#include "src/store/sets.sql.inc"
};

/* ---- Runs ---- */

int64_t set_size(const arrival_set *set)
{
    int64_t size = 0;
    for_each (run, set)
        size += run->last - run->first + 1;
    return size;
}

static int place_in_run(const void *id, const void *run)
{
    int64_t wanted = *(const int64_t *)id;
    return (wanted > ((const arrival_run *)run)->last) -
           (wanted < ((const arrival_run *)run)->first);
}

bool set_has(const arrival_set *set, int64_t id)
{
    return set->count && bsearch(&id, set->at, set->count, sizeof *set->at, place_in_run);
}

arrival_set set_without(region *memory, const arrival_set *from, const arrival_set *except)
{
    arrival_set left = {0};
    size_t next = 0;
    for_each (run, from) {
        int64_t first = run->first;
        while (next < except->count && except->at[next].last < first)
            next++;
        for (size_t i = next; i < except->count && except->at[i].first <= run->last; i++) {
            if (first < except->at[i].first)
                vec_push(memory, &left, (arrival_run){first, except->at[i].first - 1});
            first = except->at[i].last + 1;
        }
        if (first <= run->last)
            vec_push(memory, &left, (arrival_run){first, run->last});
    }
    return left;
}

void set_add_part(region *memory, arrival_set *set, arrival_run part, arrival_run whole)
{
    if (set->count && part.first > whole.first && vec_last(set).last + 1 == part.first)
        vec_last(set).last = part.last;
    else
        vec_push(memory, set, part);
}

/* ---- The value that a key has for each arrival ---- */

typedef struct value_walk {
    void (*visit)(const struct value_walk *walk, arrival_run part, const char *value);
    void *context;
    region *memory;
    arrival_run whole; /* the run that holds `part` */
    bool found;        /* some arrival has a value */
} value_walk;

static void visit(value_walk *walk, int64_t first, int64_t last, const char *value)
{
    if (!value || first > last)
        return;
    walk->found = true;
    walk->visit(walk, (arrival_run){first, last}, value);
}

/* Lines of a log come many to the second. */
typedef struct {
    time_t second;
    char text[sizeof "-2147483648-12-31T23:59:59"];
} clock_text;

static const char *time_as_text(clock_text *shown, int64_t milliseconds)
{
    time_t second = milliseconds / 1000 - (milliseconds % 1000 < 0);
    struct tm parts;
    if ((second != shown->second || !*shown->text) && gmtime_r(&second, &parts))
        strftime(shown->text, sizeof shown->text, "%04Y-%m-%dT%H:%M:%S", &parts);
    shown->second = second;
    return shown->text;
}

static void walk_values(gs_store *store, const arrival_set *set, const char *key, value_walk *walk)
{
    region *scratch = region_child(walk->memory);
    sql_query *shared = sql_prepare(store, scratch, STATEMENTS, "shared_value");
    sql_query *own = sql_prepare(store, scratch, STATEMENTS, "own_values");
    clock_text shown = {0};
    for_each (run, set) {
        bool has_usual = sql_next(sql_bind(shared, sql_int(run->first), sql_text(key))) &&
                         !sql_is_null(shared, 0);
        const char *usual = has_usual ? sql_get_unicode(shared, 0) : NULL;
        int64_t next = run->first;
        walk->whole = *run;
        for (sql_bind(own, sql_int(next), sql_int(run->last), sql_text(key)); sql_next(own);) {
            int64_t id = sql_get_int(own, 0);
            visit(walk, next, id - 1, usual);
            visit(walk, id, id,
                  !sql_is_null(own, 1)   ? time_as_text(&shown, sql_get_int(own, 1))
                  : !sql_is_null(own, 2) ? sql_get_unicode(own, 2)
                                         : usual);
            next = id + 1;
        }
        visit(walk, next, run->last, usual);
    }
    region_close(scratch);
}

static _Noreturn void fail_as_unknown(region *memory, const char *key)
{
    if (strcmp(key, "date") == 0)
        region_fail(memory, GS_NOT_FOUND,
                    "none of these sentences has a date; `learn --date` gives one to a batch");
    region_fail(memory, GS_NOT_FOUND,
                "none of these sentences has the metadata '%s'; check its spelling, or store it "
                "with `learn --keep` or `learn --meta`",
                key);
}

/* NaN unless all of the text is one number. */
static double number_of(const char *text)
{
    char *end;
    double number = strtod(text, &end);
    return *text && !*end ? number : NAN;
}

/* ---- Conditions ---- */

/* FIRST..LAST, where an empty end is open; or one value, which is both ends. */
typedef struct {
    const char *text, *first, *last;
} range;

static range range_of(region *memory, const char *text)
{
    const char *dots = strstr(text, "..");
    if (!dots)
        return (range){text, text, text};
    return (range){text, region_copy(memory, text, (size_t)(dots - text)), dots + strlen("..")};
}

/* A date stands for all that it begins, and a space may stand for its 'T'. */
static int order_of_dates(const char *date, const char *bound)
{
    for (; *bound; date++, bound++)
        if (*date != *bound && !(*date && strchr("T ", *date) && strchr("T ", *bound)))
            return ORDER(*date, *bound);
    return 0;
}

static bool has_date(range wanted, const char *value)
{
    return order_of_dates(value, wanted.first) >= 0 && order_of_dates(value, wanted.last) <= 0;
}

static bool has_value(range wanted, const char *value)
{
    if (strcmp(wanted.text, value) == 0)
        return true;
    return wanted.first != wanted.text &&
           number_of(value) >= (*wanted.first ? number_of(wanted.first) : -INFINITY) &&
           number_of(value) <= (*wanted.last ? number_of(wanted.last) : INFINITY);
}

/* A pattern of the shell, for the path as given or for its last parts. */
static bool has_source(range wanted, const char *path)
{
    const char *slash = strchr(path, '/');
    return strcmp(wanted.text, path) == 0 || fnmatch(wanted.text, path, FNM_PATHNAME) == 0 ||
           (slash && has_source(wanted, slash + 1));
}

typedef struct {
    range wanted;
    bool (*holds)(range wanted, const char *value);
    arrival_set kept;
} filter;

static void keep_if_wanted(const value_walk *walk, arrival_run part, const char *value)
{
    filter *f = walk->context;
    if (f->holds(f->wanted, value))
        set_add_part(walk->memory, &f->kept, part, walk->whole);
}

static void require_date(region *memory, const char *text)
{
    static const char SHAPE[] = "0000-00-00T00:00:00";
    size_t size = 0;
    while (text[size] && SHAPE[size] &&
           strchr(SHAPE[size] == '0'   ? "0123456789"
                  : SHAPE[size] == 'T' ? "T "
                                       : (char[]){SHAPE[size], 0},
                  text[size]))
        size++;
    if (text[size] || (size && (SHAPE[size] == '0' || SHAPE[size - 1] != '0')))
        region_fail(memory, GS_USAGE,
                    "'%s' is not a date; write 2027, 2027-01, 2027-01-31 or 2027-01-31T09:30",
                    text);
}

static arrival_set with_value(gs_store *store, region *memory, const arrival_set *set,
                              const char *key, const char *value)
{
    filter f = {.wanted = range_of(memory, value),
                .holds = strcmp(key, "source") == 0 ? has_source : has_value};
    if (strcmp(key, "date") == 0) {
        require_date(memory, f.wanted.first);
        require_date(memory, f.wanted.last);
        f.holds = has_date;
    }
    value_walk walk = {keep_if_wanted, &f, .memory = memory};
    walk_values(store, set, key, &walk);
    if (set->count && !walk.found)
        fail_as_unknown(memory, key);
    return f.kept;
}

/* 0 if no batch has the tag. */
static int64_t batch_of_tag(gs_store *store, region *memory, const char *tag)
{
    return sql_scalar(
        sql_bind(sql_prepare(store, memory, STATEMENTS, "batch_of_tag"), sql_text(tag)), 0);
}

static int64_t batch_named(gs_store *store, region *memory, const char *name, int64_t open_end)
{
    if (!*name)
        return open_end;
    int64_t number =
        is_all_digits(name) ? strtoll(name, NULL, 10) : batch_of_tag(store, memory, name);
    if (number < 1 || number > sql_scalar(sql_prepare(store, memory, STATEMENTS, "newest"), 0))
        region_fail(memory, GS_NOT_FOUND,
                    "there is no batch '%s'; give a version's number or tag from `gramstore log`, "
                    "FIRST..LAST, or KEY=VALUE",
                    name);
    return number;
}

typedef struct {
    int64_t first_batch, last_batch;
    VEC(const char *) on_values; /* each KEY=VALUE */
} conditions;

static void add_condition(gs_store *store, region *memory, const char *text, conditions *all)
{
    if (!*text)
        region_fail(memory, GS_USAGE,
                    "a set has an empty condition; give a batch, FIRST..LAST or KEY=VALUE");
    bool is_tag = batch_of_tag(store, memory, text);
    if (!is_tag && strchr(text, '=')) {
        vec_push(memory, &all->on_values, text);
        return;
    }
    range batches = is_tag ? (range){text, text, text} : range_of(memory, text);
    int64_t first = batch_named(store, memory, batches.first, 0);
    int64_t last = batch_named(store, memory, batches.last, INT64_MAX);
    if (first > last)
        region_fail(memory, GS_USAGE, "'%s' runs backwards; write %s..%s", text, batches.last,
                    batches.first);
    all->first_batch = MAX(all->first_batch, first);
    all->last_batch = MIN(all->last_batch, last);
}

/* Up to the next comma that no backslash precedes, which is left at `*cursor`. */
static const char *next_condition(region *memory, const char **cursor)
{
    text_buffer text = {0};
    const char *at = *cursor + strspn(*cursor, " ");
    for (; *at && *at != ','; at++) {
        at += at[0] == '\\' && at[1] == ',';
        vec_push(memory, &text, *at);
    }
    vec_push(memory, &text, '\0');
    *cursor = at;
    return text.at;
}

static arrival_set held_arrivals(gs_store *store, region *memory, int64_t version,
                                 const conditions *all)
{
    arrival_set set = {0};
    sql_query *row = sql_prepare(store, memory, STATEMENTS, "held");
    sql_bind(row, sql_int(version), sql_int(all->first_batch), sql_int(all->last_batch));
    while (sql_next(row)) {
        arrival_run run = {sql_get_below(row, 0, STORED_COUNT_BOUND),
                           sql_get_below(row, 1, STORED_COUNT_BOUND)};
        bool overlaps = set.count && run.first <= vec_last(&set).last;
        if (run.last < run.first || (overlaps && version != ANY_VERSION))
            store_damaged(store, memory, "the arrivals of two batches overlap");
        if (overlaps)
            vec_last(&set).last = MAX(vec_last(&set).last, run.last);
        else
            vec_push(memory, &set, run);
    }
    return set;
}

arrival_set set_pick(gs_store *store, region *memory, int64_t version, const char *text)
{
    region *scratch = region_child(memory);
    conditions all = {.last_batch = INT64_MAX};
    for (const char *cursor = text; cursor; cursor = *cursor ? cursor + 1 : NULL)
        add_condition(store, scratch, next_condition(scratch, &cursor), &all);
    arrival_set set = held_arrivals(store, scratch, version, &all), kept = {0};
    for_each (condition, &all.on_values) {
        size_t size = strcspn(*condition, "=");
        set = with_value(store, scratch, &set, region_copy(scratch, *condition, size),
                         *condition + size + 1);
    }
    vec_append(memory, &kept, set.at, set.count);
    region_close(scratch);
    return kept;
}

/* ---- Dividing ---- */

typedef struct {
    size_t value_size; /* the part of a value that counts */
    interner *values;
    set_groups groups;
} division;

static void add_to_group(const value_walk *walk, arrival_run part, const char *value)
{
    division *d = walk->context;
    size_t size = strnlen(value, d->value_size);
    while ((value[size] & 0xc0) == 0x80)
        size++;
    uint32_t id = interner_add(d->values, value, size);
    vec_resize(walk->memory, &d->groups, interner_count(d->values));
    d->groups.at[id].value = interner_bytes(d->values, id);
    set_add_part(walk->memory, &d->groups.at[id].arrivals, part, walk->whole);
}

static int by_text(const void *left, const void *right)
{
    return strcmp(((const set_group *)left)->value, ((const set_group *)right)->value);
}

static int by_number(const void *left, const void *right)
{
    int order = ORDER(number_of(((const set_group *)left)->value),
                      number_of(((const set_group *)right)->value));
    return order ? order : by_text(left, right);
}

/* How much of a date tells the period; 0 if the key is no period. */
static size_t size_of_period(const char *key)
{
    static const char *const PERIODS[][2] = {
        {"year", "2027"}, {"month", "2027-01"}, {"date", "2027-01-31"}, {"hour", "2027-01-31T09"}};
    for (size_t i = 0; i < COUNT_OF(PERIODS); i++)
        if (strcmp(key, PERIODS[i][0]) == 0)
            return strlen(PERIODS[i][1]);
    return 0;
}

static set_groups divided(gs_store *store, region *memory, const arrival_set *set, const char *key,
                          size_t value_size)
{
    division d = {value_size, .values = interner_new(memory)};
    walk_values(store, set, key, &(value_walk){add_to_group, &d, .memory = memory});
    return d.groups;
}

set_groups set_divide(gs_store *store, region *memory, const arrival_set *set, const char *key)
{
    /* Metadata that is called "year" comes before the year of a date. */
    set_groups groups = {0};
    if (strcmp(key, "date") != 0)
        groups = divided(store, memory, set, key, SIZE_MAX);
    bool are_dates = !groups.count && size_of_period(key), are_numbers = true;
    if (are_dates)
        groups = divided(store, memory, set, "date", size_of_period(key));
    if (!groups.count)
        fail_as_unknown(memory, are_dates ? "date" : key);
    for_each (group, &groups)
        are_numbers &= !isnan(number_of(group->value));
    if (are_dates || are_numbers)
        vec_sort(&groups, are_dates ? by_text : by_number);
    return groups;
}
