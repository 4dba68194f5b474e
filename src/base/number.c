#include "base/number.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

bool number_parse_list(const char *text, char separator, double *values, int count) {
    for (int i = 0; i < count; i++) {
        text += strspn(text, " \t");
        /* Only decimals: strtod alone would take the size 0x600 for a hexadecimal number. */
        char digits[64] = "";
        const size_t length = strspn(text, "+-.0123456789eE");
        if (length == 0 || length >= sizeof digits) return false;
        memcpy(digits, text, length);
        char *end;
        values[i] = strtod(digits, &end);
        if (*end || !isfinite(values[i])) return false;
        text += length;
        text += strspn(text, " \t\r\n");
        if (i + 1 < count && tolower((unsigned char)*text++) != separator) return false;
    }
    return *text == '\0';
}

static int rising(const void *left, const void *right) {
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

void number_sort(double *values, int count) { qsort(values, (size_t)count, sizeof *values, rising); }
