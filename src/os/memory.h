/* Allocation that cannot fail: running out of memory ends the program with a message. Sizes that come from
 * a user's file are checked against a stated limit before they get here. Release a block with free(). */
#pragma once

#include <stddef.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))
#define NEW(Type, count) ((Type *)memory_zeroed((size_t)(count), sizeof(Type)))

void *memory_zeroed(size_t count, size_t size) __attribute__((returns_nonnull, malloc));
void *memory_resize(void *block, size_t count, size_t size) __attribute__((returns_nonnull));
/* Uninitialised and aligned for any vector; large blocks ask for huge pages. It has its own way of release.
 */
void *memory_aligned(size_t bytes) __attribute__((returns_nonnull, malloc));
void memory_free_aligned(void *block);
/* A new string, as printf would write it. */
char *memory_format(const char *format, ...) __attribute__((returns_nonnull, format(printf, 1, 2)));

/* Before a local pointer's declaration: it is freed when its block is left, by whatever way. */
#define SCOPED __attribute__((cleanup(memory_release)))
void memory_release(void *address); /* of a pointer */
