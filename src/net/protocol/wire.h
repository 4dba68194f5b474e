/* Values as bytes. One description of a struct both writes and reads it. What is read is within its range,
 * and text is plain; after a fault every further value reads as the least that it may be. Whole numbers take
 * seven bits to a byte. */
#pragma once

#include <stdbool.h>

#include "math/vec3.h"
#include "net/transport/bytes.h"

typedef struct {
    ByteQueue *output; /* NULL while reading */
    ByteSpan input;    /* what is left */
    bool faulty;
} Wire;

void wire_count(Wire *wire, int64_t *value); /* from 0 to 2^53 */
void wire_int(Wire *wire, int *value, int min, int max);
void wire_bool(Wire *wire, bool *value);
void wire_bits(Wire *wire, uint64_t *value);
/* To the nearest `step`, and held within `limit` either way. */
void wire_number(Wire *wire, double *value, double step, double limit);
void wire_vec3(Wire *wire, Vec3 *value, double step, double limit);
void wire_bytes(Wire *wire, uint8_t *bytes, size_t size);
/* It reads as a part of the input. */
void wire_span(Wire *wire, ByteSpan *span);
void wire_text(Wire *wire, char *text, size_t size);
#define WIRE_TEXT(wire, array) wire_text(wire, array, sizeof(array))
