#include "base/date.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

enum { FIRST_YEAR = 1600, LAST_YEAR = 2400, DAY_S = 86400, NOON_S = DAY_S / 2 };

/* Days from 2000-01-01 to the first of a month; 13 is the next January. Years are counted from March, which
 * puts the leap day last (Meeus, Astronomical Algorithms, chapter 7). */
static int month_start(int year, int month) {
    const double years = year - 2000 - (month < 3);
    const double leap_days = floor(years / 4) - floor(years / 100) + floor(years / 400);
    return (int)(365 * years + leap_days) + (153 * (month < 3 ? month + 9 : month - 3) + 2) / 5 + 60;
}

static const char *after_spaces(const char *text) { return text + strspn(text, " \t\r\n"); }

/* Steps over `before`, any spaces, and a number with no more digits than `high`. */
static bool take(const char **text, const char *before, int low, int high, int *number) {
    if (!text_starts_with(*text, before)) return false;
    const char *first = *text = after_spaces(*text + strlen(before));
    *number = 0;
    for (int room = high; room > 0 && isdigit((unsigned char)**text); room /= 10)
        *number = 10 * *number + *(*text)++ - '0';
    return *text > first && *number >= low && *number <= high;
}

bool date_parse(const char *text, double *date_s, Error *error) {
    const char *rest = text;
    int year, month, day, hour = 0, minute = 0, second = 0;
    bool ok =
        take(&rest, "", 0, 9999, &year) && take(&rest, "-", 1, 12, &month) && take(&rest, "-", 1, 31, &day);
    rest = after_spaces(rest + text_starts_with(rest, "T"));
    if (ok && isdigit((unsigned char)*rest))
        ok = take(&rest, "", 0, 23, &hour) && take(&rest, ":", 0, 59, &minute) &&
             (*rest != ':' || take(&rest, ":", 0, 61, &second));
    rest = after_spaces(rest);
    rest += text_starts_with(rest, "UTC") ? 3 : text_starts_with(rest, "Z");
    if (!ok || *after_spaces(rest))
        return error_set(error, "'%s' is not a date like 1969-07-20 or 1969-07-20 20:17:40", text);
    if (year < FIRST_YEAR || year > LAST_YEAR)
        return error_set(error, "'%s' is outside the years %d to %d", text, FIRST_YEAR, LAST_YEAR);
    const int days = month_start(year, month) + day - 1;
    if (days >= month_start(year, month + 1))
        return error_set(error, "'%s' is past the end of its month", text);
    *date_s = (double)days * DAY_S + (hour * 60 + minute) * 60 + second - NOON_S;
    return true;
}

void date_format(double date_s, char text[DATE_TEXT_SIZE]) {
    const double whole_s = floor(fmin(fmax(date_s, -1e14), 1e14)) + NOON_S;
    const int days = (int)floor(whole_s / DAY_S), second = (int)(whole_s - (double)days * DAY_S);
    int year = 2001 + (int)(days / 365.2425), month = 12; /* not too early */
    while (month_start(year, 1) > days) year--;
    while (month_start(year, month) > days) month--;
    snprintf(text, DATE_TEXT_SIZE, "%d-%02d-%02d %02d:%02d:%02d", year, month,
             days - month_start(year, month) + 1, second / 3600, second / 60 % 60, second % 60);
}
