#include "os/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "os/system.h"

static void *granted(void *block) {
    if (block) return block;
    fputs("out of memory\n", stderr);
    _Exit(1);
}

void *memory_zeroed(size_t count, size_t size) { return granted(calloc(count ? count : 1, size)); }

void *memory_resize(void *block, size_t count, size_t size) {
    size_t bytes;
    return granted(__builtin_mul_overflow(count ? count : 1, size, &bytes) ? NULL : realloc(block, bytes));
}

void *memory_aligned(size_t bytes) { return granted(system_aligned(bytes)); }

char *memory_format(const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return granted(length < 0 ? NULL : text);
}

void memory_release(void *address) { free(*(void **)address); }
