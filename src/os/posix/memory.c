#include "os/memory.h"

#include <stdlib.h>

#include "os/posix/kernel.h"
#include "os/system.h"

void *system_aligned(size_t bytes) {
    const size_t alignment = bytes >= KERNEL_HUGE_PAGE ? KERNEL_HUGE_PAGE : SYSTEM_CACHE_LINE;
    const size_t rounded = (bytes / alignment + 1) * alignment;
    void *block = aligned_alloc(alignment, rounded);
    if (block && alignment == KERNEL_HUGE_PAGE) kernel_ask_for_huge_pages(block, rounded);
    return block;
}

void memory_free_aligned(void *block) {
    kernel_give_back_huge_pages(block);
    free(block);
}
