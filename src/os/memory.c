#include "os/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20 };

static void *granted(void *block) {
    if (block) return block;
    fputs("out of memory\n", stderr);
    _Exit(1);
}

void *memory_zeroed(size_t count, size_t size) { return granted(calloc(count ? count : 1, size)); }

void *memory_resize(void *block, size_t count, size_t size) {
    return granted(reallocarray(block, count ? count : 1, size));
}

void *memory_aligned(size_t bytes) {
    const size_t alignment = bytes >= HUGE_PAGE ? HUGE_PAGE : CACHE_LINE;
    const size_t rounded = (bytes / alignment + 1) * alignment;
    void *block = granted(aligned_alloc(alignment, rounded));
    if (alignment == HUGE_PAGE) madvise(block, rounded, MADV_HUGEPAGE);
    return block;
}

void memory_free_aligned(void *block) { free(block); }

char *memory_format(const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return granted(length < 0 ? NULL : text);
}

void memory_release(void *address) { free(*(void **)address); }
