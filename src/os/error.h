/* The one error type. A function that can fail returns false or NULL and leaves a message for the user
 * here: it names the file and the cause, starts in lower case and has no full stop. */
#pragma once

#include <stdbool.h>

/* Wrong usage ends the program with status 2, and the others with 1. */
typedef enum { ERROR_FAILED, ERROR_USAGE, ERROR_DAMAGED } ErrorKind;

typedef struct {
    ErrorKind kind;
    char message[1024];
} Error;

/* All three return false, so that `return error_set(...)` reports and fails in one step. */
bool error_set(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool error_usage(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Puts "CONTEXT: " before the message that is already there. */
bool error_context(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));
