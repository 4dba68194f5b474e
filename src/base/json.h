/* JSON output: one object per line. */
#pragma once

#include <cJSON.h>
#include <stdio.h>

/* Prints the object on one line and deletes it. A byte that is not UTF-8, as in a file's name, is taken for
 * Latin-1. */
void json_print_line(cJSON *object, FILE *stream);

/* Adds a number rounded to `decimals` places; one that is not finite becomes null. */
void json_add_rounded(cJSON *object, const char *name, double value, int decimals);
