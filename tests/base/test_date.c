#include "support/check.h"

#include <stdio.h>
#include <time.h>

#include "base/date.h"
#include "os/memory.h"

static double date(const char *text) {
    Error error;
    double date_s = 0;
    assert_ok(date_parse(text, &date_s, &error), &error);
    return date_s;
}

TEST(dates_read_as_people_write_them) {
    assert_near(date("2000-01-01 12:00"), 0, 0);
    assert_near(date("2000-03-01"), 59.5 * 86400, 0);
    const char *const same[] = {"1969-07-20 20:17:40", " 1969-7-20T20:17:40Z\r", "1969-07-20  20:17:40 utc"};
    for (int i = 0; i < COUNT_OF(same); i++) {
        char text[DATE_TEXT_SIZE];
        date_format(date(same[i]) + 0.9, text);
        assert_string_equal(text, same[0]);
    }
}

TEST(bad_dates_say_why) {
    const char *const cases[][2] = {
        {"20/07/1969", "not a date like"},       {"1969-07-20 25:00", "not a date like"},
        {"1969-07-20 noon", "not a date like"},  {"", "not a date like"},
        {"2023-02-29", "past the end of its m"}, {"69-07-20", "outside the years 1600 to 2400"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        double date_s;
        assert_false(date_parse(cases[i][0], &date_s, &error));
        assert_contains(error.message, cases[i][1]);
    }
}

TEST(every_day_of_eight_centuries_agrees_with_the_c_library) {
    const time_t j2000 = 946728000, first = -11676096000, last = 13601087999; /* 1600 to 2400 */
    for (time_t moment = first; moment <= last; moment += 86399) {
        char expected[DATE_TEXT_SIZE], text[DATE_TEXT_SIZE];
        /* Not every C library goes back before 1970, but the calendar repeats every 400 years. */
        const int cycles = moment < 0;
        const struct tm fields = *gmtime(&(time_t){moment + cycles * (time_t)146097 * 86400});
        const int year = 1900 + fields.tm_year - 400 * cycles,
                  length = snprintf(expected, sizeof expected, "%d", year);
        strftime(expected + length, sizeof expected - (size_t)length, "-%m-%d %H:%M:%S", &fields);
        date_format((double)(moment - j2000), text);
        assert_string_equal(text, expected);
        assert_near(date(expected), (double)(moment - j2000), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dates_read_as_people_write_them),
        cmocka_unit_test(bad_dates_say_why),
        cmocka_unit_test(every_day_of_eight_centuries_agrees_with_the_c_library),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
