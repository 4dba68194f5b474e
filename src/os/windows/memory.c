#include "os/memory.h"

#include <malloc.h>

#include "os/system.h"

/* Large pages need a privilege that players do not have. As elsewhere, the last line is whole. */
void *system_aligned(size_t bytes) { return _aligned_malloc(bytes + SYSTEM_CACHE_LINE, SYSTEM_CACHE_LINE); }

void memory_free_aligned(void *block) { _aligned_free(block); }
