#include "text/log/time.h"

#include "base/calendar.h"
#include "text/log/ascii.h"

static const int64_t SECOND = 1000000, DAY_SECONDS = 86400;

enum {
    MOST_DIGITS = 18,   /* that a number holds without overflow */
    EPOCH_DIGITS = 10,  /* from 2001 to 2286 */
    CENTURY_PIVOT = 69, /* as in POSIX strptime */
    FRACTION_DIGITS = 6
};

/* A step that fails may have moved it, so alternatives are tried on copies. */
typedef struct {
    slice text;
    size_t at;
} cursor;

typedef struct {
    int64_t value;
    size_t digits;
} number;

static char peek(const cursor *c, size_t ahead)
{
    return byte_at(c->text, c->at + ahead);
}

static bool take(cursor *c, const char *choices)
{
    for (char next = peek(c, 0); *choices; choices++)
        if (*choices == next) {
            c->at++;
            return true;
        }
    return false;
}

static bool take_spaces(cursor *c)
{
    size_t start = c->at;
    c->at = after_blanks(c->text, start);
    return c->at > start;
}

static number take_number(cursor *c)
{
    number n = {0};
    for (; is_digit(peek(c, 0)); c->at++)
        if (n.digits++ < MOST_DIGITS)
            n.value = n.value * 10 + (peek(c, 0) - '0');
    return n;
}

static bool take_digits(cursor *c, size_t fewest, size_t most, int *value)
{
    number n = take_number(c);
    if (n.digits < fewest || n.digits > most)
        return false;
    *value = (int)n.value;
    return true;
}

static slice take_letters(cursor *c)
{
    size_t start = c->at;
    while (is_letter(peek(c, 0)))
        c->at++;
    return slice_between(c->text, start, c->at);
}

static bool take_month(cursor *c, int *month)
{
    slice name = take_letters(c);
    *month = month_named(name.at, name.size);
    return *month;
}

static int full_year(number year)
{
    return (int)year.value + (year.digits > 2 ? 0 : year.value < CENTURY_PIVOT ? 2000 : 1900);
}

static void take_year_if_any(cursor *c, written_time *t)
{
    cursor ahead = *c;
    int year;
    take(&ahead, ",");
    if (take_spaces(&ahead) && take_digits(&ahead, 4, 4, &year) &&
        (is_blank(peek(&ahead, 0)) || is_one_of(peek(&ahead, 0), "]),;\"'"))) {
        t->year = year;
        *c = ahead;
    }
}

/* ---- Dates ---- */

static bool take_month_first(cursor *c, written_time *t)
{
    t->form = FORM_NAMED;
    if (!take_month(c, &t->month) || !(take_spaces(c) || take(c, "-/")) ||
        !take_digits(c, 1, 2, &t->day))
        return false;
    take_year_if_any(c, t);
    return true;
}

static bool take_month_second(cursor *c, number first, written_time *t)
{
    t->form = FORM_NAMED;
    if (!take_month(c, &t->month) || !(take_spaces(c) || take(c, "-/")))
        return false;
    number last = take_number(c);
    if (last.digits > 2 && first.digits <= 2 && last.digits != 4)
        return false;
    t->year = full_year(first.digits == 4 ? first : last);
    t->day = (int)(first.digits == 4 ? last : first).value;
    return last.digits && first.digits + last.digits <= 6;
}

/* The year is first unless it has four digits and is last. Then the month is first only between
 * slashes, and only if it can be. */
static bool take_numeric(cursor *c, number first, char separator, written_time *t)
{
    t->form = FORM_NUMERIC;
    int second;
    if (!take_digits(c, 1, 2, &second))
        return false;
    if (peek(c, 0) != separator) {
        t->month = (int)first.value;
        t->day = second;
        return first.digits == 2;
    }
    c->at++;
    number last = take_number(c);
    if (last.digits == 4 && first.digits <= 2) {
        bool month_first = separator == '/' && first.value <= 12;
        t->year = (int)last.value;
        t->month = month_first ? (int)first.value : second;
        t->day = month_first ? second : (int)first.value;
        return true;
    }
    if (!last.digits || last.digits > 2 || first.digits == 1)
        return false;
    t->year = full_year(first);
    t->month = second;
    t->day = (int)last.value;
    return true;
}

static void split_compact(number date, written_time *t)
{
    t->form = FORM_COMPACT;
    t->month = (int)(date.value / 100 % 100);
    t->day = (int)(date.value % 100);
    if (date.digits > 4)
        t->year = full_year((number){date.value / 10000, date.digits - 4});
}

static bool take_date(cursor *c, written_time *t)
{
    cursor ahead = *c;
    slice name = take_letters(&ahead);
    if (is_weekday(name.at, name.size)) {
        take(&ahead, ",");
        take_spaces(&ahead);
        *c = ahead;
    }
    if (!is_digit(peek(c, 0)))
        return take_month_first(c, t);
    number first = take_number(c);
    char separator = peek(c, 0);
    if (first.digits <= 2 || first.digits == 4) {
        ahead = *c;
        if (take(&ahead, " -/") && is_letter(peek(&ahead, 0))) {
            *c = ahead;
            return take_month_second(c, first, t);
        }
        if (take(c, "-/."))
            return take_numeric(c, first, separator, t);
    }
    if (first.digits != 4 && first.digits != 6 && first.digits != 8)
        return false;
    split_compact(first, t);
    return true;
}

/* ---- Clocks ---- */

static int64_t take_fraction(cursor *c, const char *points)
{
    if (!is_digit(peek(c, 1)) || !take(c, points))
        return 0;
    number n = take_number(c);
    for (n.digits = MIN(n.digits, MOST_DIGITS); n.digits > FRACTION_DIGITS; n.digits--)
        n.value /= 10;
    for (; n.digits < FRACTION_DIGITS; n.digits++)
        n.value *= 10;
    return n.value;
}

static bool take_word(cursor *c, const char *word)
{
    cursor ahead = *c;
    take(&ahead, " ");
    if (peek(&ahead, 0) != *word || !slices_equal(take_letters(&ahead), slice_of(word)))
        return false;
    *c = ahead;
    return true;
}

/* Minutes east of UTC. */
static int take_zone(cursor *c)
{
    if (take_word(c, "UTC") || take_word(c, "GMT") ||
        (peek(c, 0) == 'Z' && !is_letter(peek(c, 1)) && take(c, "Z")))
        return 0;
    cursor ahead = *c;
    bool apart = take(&ahead, " ");
    int sign = peek(&ahead, 0) == '-' ? -1 : 1, minutes = 0;
    if (!take(&ahead, "+-"))
        return 0;
    number n = take_number(&ahead);
    if (n.digits == 4) {
        minutes = (int)(n.value % 100);
        n.value /= 100;
    } else if (n.digits != 2 ||
               (take(&ahead, ":") ? !take_digits(&ahead, 2, 2, &minutes) : apart)) {
        return 0;
    }
    *c = ahead;
    return sign * ((int)n.value * 60 + minutes);
}

/* A bare pair of numbers passes for a clock only after a whole date. */
static bool take_clock(cursor *c, written_time *t)
{
    bool dated = t->year != UNWRITTEN;
    number first = take_number(c);
    int hour, minute, second = 0;
    if (first.digits == 6 && t->form == FORM_COMPACT && dated) {
        hour = (int)(first.value / 10000);
        minute = (int)(first.value / 100 % 100);
        second = (int)(first.value % 100);
    } else {
        const char *colon = dated && peek(c, 0) == '.' ? "." : ":";
        if (!first.digits || first.digits > 2 || !take(c, colon) || !take_digits(c, 1, 2, &minute))
            return false;
        hour = (int)first.value;
        if (is_digit(peek(c, 1)) && take(c, colon) ? !take_digits(c, 1, 2, &second)
                                                   : !dated || *colon == '.')
            return false;
    }
    int64_t fraction = take_fraction(c, ".,:");
    if (take_word(c, "PM"))
        hour = hour % 12 + 12;
    else if (take_word(c, "AM"))
        hour %= 12;
    if (hour > 24 || minute > 59 || second > 60)
        t->day = 0;
    t->microseconds = ((hour * 60 + minute - take_zone(c)) * 60 + second) * SECOND + fraction;
    return true;
}

/* As `date` prints it: Tue Jan  5 17:01:30 CET 2027. */
static void take_late_year(cursor *c, written_time *t)
{
    cursor ahead = *c;
    if (peek(c, 0) == ' ' && is_upper(peek(c, 1)) && is_upper(peek(c, 2)) && take(&ahead, " ") &&
        peek(c, take_letters(&ahead).size) != 'T')
        return;
    take_year_if_any(&ahead, t);
    if (t->year != UNWRITTEN)
        *c = ahead;
}

written_time time_at(slice text, size_t at)
{
    const written_time unwritten = {FORM_CLOCK, 0, UNWRITTEN, UNWRITTEN, UNWRITTEN, 0};
    cursor c = {text, at};
    written_time t = unwritten;
    if (take_date(&c, &t)) {
        written_time date = t;
        date.end = c.at;
        take(&c, ",");
        if ((take_spaces(&c) || take(&c, "T-_:")) && take_clock(&c, &t)) {
            if (t.form == FORM_NAMED && t.year == UNWRITTEN)
                take_late_year(&c, &t);
            t.end = c.at;
            return t;
        }
        bool is_whole = date.form == FORM_NAMED ||
                        (date.form == FORM_NUMERIC && date.end - at == strlen("2027-01-05"));
        if (is_whole && date.year != UNWRITTEN && !is_alphanumeric(byte_at(text, date.end)))
            return date;
    }
    c.at = at;
    t = unwritten;
    if (!take_clock(&c, &t))
        return (written_time){0};
    t.end = c.at;
    return t;
}

written_time counter_at(slice text, size_t at)
{
    cursor c = {text, at};
    take_spaces(&c);
    number n = take_number(&c);
    bool has_point = peek(&c, 0) == '.';
    int64_t fraction = take_fraction(&c, ".");
    if (n.digits && n.digits < EPOCH_DIGITS && has_point && at && text.at[at - 1] == '[' &&
        peek(&c, 0) == ']')
        return (written_time){FORM_UPTIME, c.at, .day = 0};
    if (n.digits < EPOCH_DIGITS || n.digits > MOST_DIGITS + 1 || n.digits % 3 != 1 ||
        text.at[at] != '1' || is_alphanumeric(peek(&c, 0)))
        return (written_time){0};
    for (n.digits = MIN(n.digits, MOST_DIGITS); n.digits > EPOCH_DIGITS + FRACTION_DIGITS;
         n.digits--)
        n.value /= 10;
    for (; n.digits < EPOCH_DIGITS + FRACTION_DIGITS; n.digits++)
        n.value *= 10;
    return (written_time){FORM_EPOCH, c.at, 1970, 1, 1, n.value + fraction};
}

bool time_settle(const written_time *written, int64_t now, int64_t *time)
{
    int64_t today = now / DAY_SECONDS, day = today;
    if (!written->day)
        return false;
    if (written->day != UNWRITTEN) {
        int year = written->year;
        if (year == UNWRITTEN) {
            year = (int)(1970 + today / 365 + 1);
            while (days_since_1970(year, written->month, written->day) > today + 1 ||
                   (written->month == 2 && written->day == 29 && !is_date(year, 2, 29)))
                year--;
        }
        if (!is_date(year, written->month, written->day))
            return false;
        day = days_since_1970(year, written->month, written->day);
    }
    *time = (day * DAY_SECONDS * SECOND + written->microseconds) / 1000;
    return true;
}
