#include "store/window.h"

#include "store/codec.h"
#include "store/history.h"
#include "store/labels.h"

static const char WINDOW[] = {
#include "src/store/window.sql.inc"
};

enum { SECONDS_PER_DAY = 24 * 60 * 60, MILLISECONDS_PER_DAY = 1000 * SECONDS_PER_DAY };
enum { LONGEST_WINDOW = 1000000 };
/* Even a short window leaves versions enough to go back to. Pruning takes a pass over the corpus,
 * so it waits until one can go for every few that stay. */
enum { FEWEST_VERSIONS_KEPT = 24, KEPT_PER_PRUNED = 16 };

#define NO_DAY INT64_MIN

static sql_query *prepare(gs_store *store, region *memory, const char *name)
{
    return sql_prepare(store, memory, WINDOW, name);
}

window window_named(region *memory, const char *text)
{
    if (strcmp(text, "off") == 0)
        return (window){0};
    const char *unit = text + strspn(text, "0123456789");
    int64_t size = unit > text ? strtoll(text, NULL, 10) : 0;
    if (size < 1 || size > LONGEST_WINDOW || (*unit && strcmp(unit, "d") != 0))
        region_fail(memory, GS_USAGE,
                    "--window takes a number of days such as 30d, a number of batches, or off");
    return *unit ? (window){.days = size} : (window){.batches = size};
}

static window stored_window(gs_store *store, region *memory)
{
    sql_query *row = prepare(store, memory, "window");
    if (!sql_next(row))
        return (window){0};
    window stored = {sql_get_below(row, 0, LONGEST_WINDOW + 1),
                     sql_get_below(row, 1, LONGEST_WINDOW + 1)};
    sql_finish(row);
    return stored;
}

void window_reset(gs_store *store, region *memory)
{
    sql_finish(prepare(store, memory, "reset"));
}

bool window_keep(gs_store *store, region *memory, window wanted)
{
    window stored = stored_window(store, memory);
    if (stored.days == wanted.days && stored.batches == wanted.batches)
        return false;
    window_reset(store, memory);
    sql_finish(prepare(store, memory, "drop_window"));
    if (wanted.days || wanted.batches)
        sql_run(prepare(store, memory, "add_window"), sql_int(wanted.days),
                sql_int(wanted.batches));
    return true;
}

static arrival_run run_of_row(sql_query *row)
{
    return (arrival_run){sql_get_below(row, 0, STORED_COUNT_BOUND),
                         sql_get_below(row, 1, STORED_COUNT_BOUND)};
}

static arrival_set beyond_batches(gs_store *store, region *memory, int64_t kept)
{
    int64_t last =
        sql_scalar(sql_bind(prepare(store, memory, "last_batch_outside"), sql_int(kept)), 0);
    arrival_set expired = {0};
    for (sql_query *row = sql_bind(prepare(store, memory, "held_up_to"), sql_int(last));
         sql_next(row);)
        vec_push(memory, &expired, run_of_row(row));
    return expired;
}

/* ---- Days ---- */

static int64_t day_of(int64_t time, int64_t units_per_day)
{
    return time / units_per_day - (time % units_per_day < 0);
}

static int64_t day_of_date(const char *date)
{
    return date ? day_of(label_end_of_date(date), SECONDS_PER_DAY) : NO_DAY;
}

static int64_t day_in_column(sql_query *row, int column)
{
    return sql_is_null(row, column) ? NO_DAY
                                    : day_of(sql_get_int(row, column), MILLISECONDS_PER_DAY);
}

/* An arrival without a time or a date goes with the latest of its reading or, failing that, with
 * the reading that came next. */
static void date_readings(gs_store *store, region *memory, int64_t next_day)
{
    enum { READING, FIRST_TIME, LAST_TIME, HAS_UNTIMED, DATE };
    int64_t dated = sql_scalar(prepare(store, memory, "last_dated_reading"), 0);
    sql_query *add = prepare(store, memory, "date_reading");
    sql_query *row = sql_bind(prepare(store, memory, "undated_readings"), sql_int(dated));
    while (sql_next(row)) {
        int64_t first = day_in_column(row, FIRST_TIME), last = day_in_column(row, LAST_TIME);
        int64_t usual = last;
        if (sql_get_int(row, HAS_UNTIMED) && !sql_is_null(row, DATE))
            usual = day_of_date(sql_get_text(row, DATE));
        usual = usual == NO_DAY ? next_day : usual;
        if (usual == NO_DAY)
            continue;
        next_day = first == NO_DAY ? usual : MIN(first, usual);
        sql_run(add, sql_int(sql_get_int(row, READING)), sql_int(next_day), sql_int(usual),
                sql_int(MAX(last, usual)));
    }
}

static int64_t newest_day_of(region *memory, const intake *coming, const char *date)
{
    int64_t day =
        coming->newest_time == NO_TIME ? NO_DAY : day_of(coming->newest_time, MILLISECONDS_PER_DAY);
    day = MAX(day, coming->has_untimed ? day_of_date(date) : NO_DAY);
    if (day == NO_DAY)
        region_fail(memory, GS_USAGE,
                    "the store keeps a window of days, but these sentences have no time; give "
                    "--date or --time, or a --window of so many batches");
    return day;
}

static arrival_set before_day(gs_store *store, region *memory, int64_t day)
{
    enum { IS_WHOLE = 2, UNTIMED_GO };
    arrival_set expired = {0};
    sql_query *part = prepare(store, memory, "arrivals_before");
    for (sql_query *row = sql_bind(prepare(store, memory, "held_before"), sql_int(day));
         sql_next(row);) {
        arrival_run run = run_of_row(row);
        if (sql_get_int(row, IS_WHOLE)) {
            vec_push(memory, &expired, run);
            continue;
        }
        sql_bind(part, sql_int(run.first), sql_int(run.last), sql_int(day * MILLISECONDS_PER_DAY),
                 sql_int(sql_get_int(row, UNTIMED_GO)));
        while (sql_next(part))
            set_add_part(memory, &expired,
                         (arrival_run){sql_get_int(part, 0), sql_get_int(part, 0)}, run);
    }
    sql_run(prepare(store, memory, "drop_days_before"), sql_int(day));
    sql_run(prepare(store, memory, "skip_days_before"), sql_int(day));
    return expired;
}

arrival_set window_expire(gs_store *store, region *memory, const intake *coming, const char *date)
{
    enum { LATEST_DAY = 1 << 24 }; /* far past the year 9999 */
    window kept = stored_window(store, memory);
    if (kept.batches)
        return beyond_batches(store, memory, kept.batches - (coming != NULL));
    if (!kept.days)
        return (arrival_set){0};
    int64_t newest = coming ? newest_day_of(memory, coming, date) : NO_DAY;
    date_readings(store, memory, newest);
    newest = MAX(newest, sql_scalar(prepare(store, memory, "newest_day"), NO_DAY));
    if (newest < -LATEST_DAY || newest > LATEST_DAY)
        return (arrival_set){0};
    return before_day(store, memory, newest - kept.days + 1);
}

void window_prune(gs_store *store, region *memory)
{
    window kept = stored_window(store, memory);
    if (!kept.days && !kept.batches)
        return;
    sql_query *row = prepare(store, memory, "versions");
    sql_next(row);
    int64_t oldest = sql_get_below(row, 0, STORED_ID_BOUND);
    int64_t newest = sql_get_below(row, 1, STORED_ID_BOUND);
    int64_t needed = MIN(sql_get_below(row, 2, STORED_ID_BOUND) - 1, newest - FEWEST_VERSIONS_KEPT);
    sql_finish(row);
    if ((needed - oldest) * KEPT_PER_PRUNED < newest - needed)
        return;
    history_prune(store, memory, needed);
    sql_script(store, memory, sql_named(memory, WINDOW, "drop_lineage"));
}
