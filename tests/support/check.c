#include "support/check.h"

#include <string.h>

void check_between(double value, double low, double high, const char *what, const char *file, int line) {
    if (value >= low && value <= high) return;
    print_error("%s is %.10g, outside %.10g..%.10g\n", what, value, low, high);
    _fail(file, line);
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (strstr(text, part)) return;
    print_error("\"%s\" does not contain \"%s\"\n", text, part);
    _fail(file, line);
}

void check_ok(bool ok, const Error *error, const char *file, int line) {
    if (ok) return;
    print_error("%s\n", error->message);
    _fail(file, line);
}
