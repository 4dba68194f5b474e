/* What ISO C lacks for handling strings. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Text that grows. It starts zeroed; release `bytes` with free(). */
typedef struct {
    char *bytes; /* ends in a zero byte; NULL until something is added */
    size_t length;
} TextBuffer;

void text_add(TextBuffer *text, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* The length of the UTF-8 byte order mark that starts a text of `size` bytes; 0 if there is none. */
size_t text_mark_length(const char *text, size_t size);

/* Cuts `*rest` at the first of `separators`, and returns the part before it. `*rest` then follows the cut; it
 * is NULL after the last part, and from then on so is the result. */
char *text_split(char **rest, const char *separators);
char *text_split_line(char **rest); /* the same at LF, CR or CR LF; `*rest` must not be NULL */
char *text_trim(char *text);        /* cuts the white space off both ends */

/* Both ignore letter case. */
bool text_starts_with(const char *text, const char *start);
bool text_contains(const char *text, const char *part);
