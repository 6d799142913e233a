#include "base/calendar.h"

#include <string.h>
#include <strings.h>

static int place_among(const char *const *names, int count, const char *name, size_t size)
{
    for (int i = 0; size >= 3 && i < count; i++)
        if (*name == *names[i] && (size == 3 || size == strlen(names[i])) &&
            strncasecmp(name, names[i], size) == 0)
            return i + 1;
    return 0;
}

int month_named(const char *name, size_t size)
{
    static const char *const months[] = {"January",   "February", "March",    "April",
                                         "May",       "June",     "July",     "August",
                                         "September", "October",  "November", "December"};
    return place_among(months, COUNT_OF(months), name, size);
}

bool is_weekday(const char *name, size_t size)
{
    static const char *const days[] = {"Monday", "Tuesday",  "Wednesday", "Thursday",
                                       "Friday", "Saturday", "Sunday"};
    return place_among(days, COUNT_OF(days), name, size);
}

bool is_date(int year, int month, int day)
{
    return month >= 1 && month <= 12 && day >= 1 &&
           days_since_1970(year, month, day) < days_since_1970(year, month + 1, 1);
}

/* Years are counted from March, so that a leap day comes last. */
int64_t days_since_1970(int year, int month, int day)
{
    enum { DAYS_BEFORE_1970 = 719468 };
    int64_t y = year - (month <= 2), from_march = month + (month <= 2 ? 9 : -3);
    return y * 365 + y / 4 - y / 100 + y / 400 + (153 * from_march + 2) / 5 + day - 1 -
           DAYS_BEFORE_1970;
}
