#include "base/text.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "os/memory.h"

void text_add(TextBuffer *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    text->bytes = memory_resize(text->bytes, text->length + size, 1);
    va_start(arguments, format);
    text->length += (size_t)vsnprintf(text->bytes + text->length, size, format, arguments);
    va_end(arguments);
}

size_t text_mark_length(const char *text, size_t size) {
    return size >= 3 && !strncmp(text, "\xef\xbb\xbf", 3) ? 3 : 0;
}

char *text_split(char **rest, const char *separators) {
    char *part = *rest, *cut = part ? strpbrk(part, separators) : NULL;
    if (cut) *cut++ = '\0';
    *rest = cut;
    return part;
}

char *text_split_line(char **rest) {
    const bool crlf = !strncmp(*rest + strcspn(*rest, "\r\n"), "\r\n", 2);
    char *line = text_split(rest, "\r\n");
    if (crlf) ++*rest;
    return line;
}

char *text_trim(char *text) {
    while (isspace((unsigned char)*text)) text++;
    for (char *end = strchr(text, '\0'); end > text && isspace((unsigned char)end[-1]);) *--end = '\0';
    return text;
}

bool text_starts_with(const char *text, const char *start) {
    return !strncasecmp(text, start, strlen(start));
}

bool text_contains(const char *text, const char *part) {
    while (*text && !text_starts_with(text, part)) text++;
    return text_starts_with(text, part);
}
