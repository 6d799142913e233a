/* The Gregorian calendar, and the English names that programs write whatever their locale. */
#ifndef BASE_CALENDAR_H
#define BASE_CALENDAR_H

#include "base/region.h"

/* From 1; 0 if it is not a month's name, whole or in three letters, with a capital. */
int month_named(const char *name, size_t size);
bool is_weekday(const char *name, size_t size);

bool is_date(int year, int month, int day);
/* As timegm, which takes a lock and is too slow to call for each line of a log. */
int64_t days_since_1970(int year, int month, int day);

#endif
