#include "net/transport/digest.h"

#include <mbedtls/constant_time.h>
#include <mbedtls/md.h>
#include <stdio.h>
#include <stdlib.h>
#include <uv.h>

/* These two fail only when memory has run out. */
Digest digest_of(const void *data, size_t size) {
    Digest digest;
    if (mbedtls_md(mbedtls_md_info_from_type(MBEDTLS_MD_SHA256), data, size, digest.bytes)) abort();
    return digest;
}

Digest digest_keyed(const Digest *key, const void *data, size_t size) {
    Digest digest;
    if (mbedtls_md_hmac(mbedtls_md_info_from_type(MBEDTLS_MD_SHA256), key->bytes, DIGEST_SIZE, data, size,
                        digest.bytes))
        abort();
    return digest;
}

bool digest_random(Digest *secret, Error *error) {
    const int status = uv_random(NULL, NULL, secret->bytes, DIGEST_SIZE, 0, NULL);
    return status == 0 || error_set(error, "the system has no random numbers: %s", uv_strerror(status));
}

bool digest_equal(const Digest *a, const Digest *b) {
    return mbedtls_ct_memcmp(a->bytes, b->bytes, DIGEST_SIZE) == 0;
}

KeyPrint digest_print(const Digest *digest) {
    KeyPrint print;
    for (size_t i = 0; i < 8; i++)
        snprintf(print.text + 5 * i, sizeof print.text - 5 * i, i < 7 ? "%02x%02x-" : "%02x%02x",
                 digest->bytes[2 * i], digest->bytes[2 * i + 1]);
    return print;
}
