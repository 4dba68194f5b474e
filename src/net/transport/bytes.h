/* Bytes that are looked at, and bytes that wait their turn. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    const uint8_t *data; /* not owned */
    size_t size;
} ByteSpan;

/* It starts zeroed. */
typedef struct {
    uint8_t *block;
    size_t start, end, capacity;
} ByteQueue;

static inline size_t queue_size(const ByteQueue *queue) { return queue->end - queue->start; }
/* Valid until something is next added. */
static inline ByteSpan queue_front(const ByteQueue *queue) {
    return queue->block ? (ByteSpan){queue->block + queue->start, queue_size(queue)} : (ByteSpan){0};
}
static inline void queue_drop(ByteQueue *queue, size_t size) { queue->start += size; }
static inline void queue_clear(ByteQueue *queue) { queue->start = queue->end; }

void queue_add(ByteQueue *queue, const void *data, size_t size);
/* Room for so much more. Move `end` on by what is put there. */
uint8_t *queue_room(ByteQueue *queue, size_t size);
void queue_free(ByteQueue *queue);
#define SCOPED_QUEUE __attribute__((cleanup(queue_free))) /* as SCOPED */
