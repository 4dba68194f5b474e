/* SHA-256 and HMAC-SHA-256 from Mbed TLS, and secrets of the same size from the system. */
#pragma once

#include <stdbool.h>

#include "net/transport/bytes.h"
#include "os/error.h"

enum { DIGEST_SIZE = 32 };

typedef struct {
    uint8_t bytes[DIGEST_SIZE];
} Digest;

Digest digest_of(const void *data, size_t size);
Digest digest_keyed(const Digest *key, const void *data, size_t size);
bool digest_random(Digest *secret, Error *error);
bool digest_equal(const Digest *a, const Digest *b); /* in constant time */

/* The first half in hexadecimal groups, for people to compare. */
typedef struct {
    char text[40];
} KeyPrint;

KeyPrint digest_print(const Digest *digest);
