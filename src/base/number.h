/* Numbers as users type them. */
#pragma once

#include <stdbool.h>

#include "math/scalar.h"

/* Reads exactly `count` finite numbers with `separator` (and any spaces) between them, and nothing else. */
bool number_parse_list(const char *text, char separator, double *values, int count);
static inline bool number_parse(const char *text, double *value) {
    return number_parse_list(text, ',', value, 1);
}

void number_sort(double *values, int count); /* into rising order */
