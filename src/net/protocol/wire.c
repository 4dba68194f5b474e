#include "net/protocol/wire.h"

#include <math.h>
#include <string.h>

#include "net/protocol/plain.h"

#define COUNT_MAX ((uint64_t)1 << 53)

static ByteSpan take(Wire *wire, size_t size) {
    wire->faulty |= size > wire->input.size;
    if (wire->faulty || !size) return (ByteSpan){0};
    const ByteSpan taken = {wire->input.data, size};
    wire->input = (ByteSpan){taken.data + size, wire->input.size - size};
    return taken;
}

void wire_bytes(Wire *wire, uint8_t *bytes, size_t size) {
    const ByteSpan taken = wire->output ? (ByteSpan){0} : take(wire, size);
    if (wire->output)
        queue_add(wire->output, bytes, size);
    else if (taken.size)
        memcpy(bytes, taken.data, size);
    else
        memset(bytes, 0, size);
}

/* Returns what it wrote or read. */
static uint64_t whole(Wire *wire, uint64_t value, uint64_t max) {
    uint64_t read = 0;
    uint8_t byte = 0x80;
    for (int shift = 0; byte & 0x80 && shift < 64; shift += 7) {
        byte = (uint8_t)((value >> shift & 0x7f) | (value >> shift > 0x7f ? 0x80 : 0));
        wire_bytes(wire, &byte, 1);
        read |= (uint64_t)(byte & 0x7f) << shift;
    }
    wire->faulty |= byte & 0x80 || read > max;
    return wire->faulty ? 0 : read;
}

void wire_count(Wire *wire, int64_t *value) { *value = (int64_t)whole(wire, (uint64_t)*value, COUNT_MAX); }
void wire_bits(Wire *wire, uint64_t *value) { *value = whole(wire, *value, UINT64_MAX); }
void wire_bool(Wire *wire, bool *value) { *value = whole(wire, *value, 1); }

void wire_int(Wire *wire, int *value, int min, int max) {
    *value =
        (int)(min + (int64_t)whole(wire, (uint64_t)((int64_t)*value - min), (uint64_t)((int64_t)max - min)));
}

/* The lowest bit is the sign. */
void wire_number(Wire *wire, double *value, double step, double limit) {
    const uint64_t most = (uint64_t)(limit / step),
                   steps = (uint64_t)fmin(round(fabs(*value) / step), (double)most);
    const uint64_t bits = whole(wire, steps << 1 | (*value < 0), most << 1 | 1);
    if (!wire->output) *value = (double)(bits >> 1) * (bits & 1 ? -step : step);
}

void wire_vec3(Wire *wire, Vec3 *value, double step, double limit) {
    wire_number(wire, &value->x, step, limit);
    wire_number(wire, &value->y, step, limit);
    wire_number(wire, &value->z, step, limit);
}

void wire_span(Wire *wire, ByteSpan *span) {
    const size_t size = (size_t)whole(wire, span->size, UINT32_MAX);
    if (wire->output)
        queue_add(wire->output, span->data, size);
    else
        *span = take(wire, size);
}

void wire_text(Wire *wire, char *text, size_t size) {
    ByteSpan span = {(const uint8_t *)text, wire->output ? strlen(text) : 0};
    wire_span(wire, &span);
    if (wire->output) return;
    wire->faulty |= span.size >= size || !plain_text((const char *)span.data, span.size);
    if (wire->faulty) span.size = 0;
    if (span.size) memcpy(text, span.data, span.size);
    text[span.size] = '\0';
}
