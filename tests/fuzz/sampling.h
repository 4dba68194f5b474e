/* Picks the inputs that take a slow path, by their bytes, so that a finding repeats. */
#pragma once

#include <stdbool.h>
#include <xxhash.h>

static inline bool fuzz_one_in(const void *data, size_t size, unsigned count) {
    return XXH3_64bits(data, size) % count == 0;
}
