/* cmocka, with the assertions that numeric and bad-input tests need. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "os/error.h"
#include "support/host.h"

#define assert_between(value, low, high) check_between(value, low, high, #value, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance)                                                              \
    assert_between(value, (expected) - (tolerance), (expected) + (tolerance))
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)
/* Fails with the error's message when `call` returns false or NULL. */
#define assert_ok(call, error) check_ok(call, error, __FILE__, __LINE__)

/* Declares a cmocka test that uses no fixture. */
#define TEST(name) static void name(void **state __attribute__((unused)))

void check_between(double value, double low, double high, const char *what, const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);
void check_ok(bool ok, const Error *error, const char *file, int line);
