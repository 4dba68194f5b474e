#include "net/transport/bytes.h"

#include <stdlib.h>
#include <string.h>

#include "os/memory.h"

enum { SPARE_BYTES = 256 };

/* Afterwards at least half of the block is free, so each byte is moved only a few times. */
uint8_t *queue_room(ByteQueue *queue, size_t size) {
    if (queue->block && queue->capacity - queue->end >= size) return queue->block + queue->end;
    const size_t held = queue_size(queue), wanted = 2 * held + size + SPARE_BYTES;
    if (queue->block) memmove(queue->block, queue->block + queue->start, held);
    if (!queue->block || wanted > queue->capacity) {
        queue->block = memory_resize(queue->block, wanted, 1);
        queue->capacity = wanted;
    }
    queue->start = 0;
    queue->end = held;
    return queue->block + held;
}

void queue_add(ByteQueue *queue, const void *data, size_t size) {
    if (size) memcpy(queue_room(queue, size), data, size);
    queue->end += size;
}

void queue_free(ByteQueue *queue) {
    free(queue->block);
    *queue = (ByteQueue){0};
}
