/* A frame is its length in three bytes, the lowest first, and then that many bytes. */
#pragma once

#include <stdbool.h>

#include "net/transport/bytes.h"

enum { FRAME_HEADER_SIZE = 3 };

/* Of the first frame, without its header; 0 until the header is whole. */
static inline size_t frame_length(ByteSpan bytes) {
    return bytes.size < FRAME_HEADER_SIZE
               ? 0
               : bytes.data[0] | (size_t)bytes.data[1] << 8 | (size_t)bytes.data[2] << 16;
}

/* Moves past the first frame, if it is whole. */
static inline bool frame_take(ByteSpan *bytes, ByteSpan *frame) {
    const size_t whole = FRAME_HEADER_SIZE + frame_length(*bytes);
    if (bytes->size < whole) return false;
    *frame = (ByteSpan){bytes->data + FRAME_HEADER_SIZE, whole - FRAME_HEADER_SIZE};
    *bytes = (ByteSpan){bytes->data + whole, bytes->size - whole};
    return true;
}

/* What is added between these two is one frame. */
static inline size_t frame_begin(ByteQueue *queue) {
    queue_add(queue, (uint8_t[FRAME_HEADER_SIZE]){0}, FRAME_HEADER_SIZE);
    return queue_size(queue);
}

static inline void frame_end(ByteQueue *queue, size_t begun) {
    uint8_t *header = queue->block + queue->start + begun - FRAME_HEADER_SIZE;
    for (int i = 0; i < FRAME_HEADER_SIZE; i++) header[i] = (uint8_t)((queue_size(queue) - begun) >> 8 * i);
}
