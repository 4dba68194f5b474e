#include "net/transport/tls.h"

#include <mbedtls/ctr_drbg.h>
#include <mbedtls/entropy.h>
#include <mbedtls/error.h>
#include <mbedtls/ssl.h>
#include <mbedtls/version.h>
#include <stdlib.h>
#include <string.h>
#if MBEDTLS_VERSION_MAJOR >= 3
#include <psa/crypto.h>
#endif

#include "os/memory.h"

enum { DER_SIZE = 1024, RECORD_SIZE = 16384 };

struct TlsSetup {
    mbedtls_entropy_context entropy;
    mbedtls_ctr_drbg_context random;
    mbedtls_pk_context key;
    mbedtls_x509_crt certificate;
    mbedtls_ssl_config config;
    Digest key_digest;
};

struct TlsStream {
    mbedtls_ssl_context ssl;
    ByteQueue *incoming, *outgoing;
};

/* What differs between the library's versions. */
#if MBEDTLS_VERSION_MAJOR >= 3
static int start_library(void) { return psa_crypto_init(); }
static int parse_key(TlsSetup *setup, ByteSpan key) {
    return mbedtls_pk_parse_key(&setup->key, key.data, key.size, NULL, 0, mbedtls_ctr_drbg_random,
                                &setup->random);
}
static int set_serial(mbedtls_x509write_cert *draft) {
    return mbedtls_x509write_crt_set_serial_raw(draft, (unsigned char[]){1}, 1);
}
static void set_version_and_curve(mbedtls_ssl_config *config) {
    static const uint16_t CURVES[] = {MBEDTLS_SSL_IANA_TLS_GROUP_SECP256R1, 0};
    mbedtls_ssl_conf_groups(config, CURVES);
    mbedtls_ssl_conf_max_tls_version(config, MBEDTLS_SSL_VERSION_TLS1_2);
}
#else
static int start_library(void) { return 0; }
static int parse_key(TlsSetup *setup, ByteSpan key) {
    return mbedtls_pk_parse_key(&setup->key, key.data, key.size, NULL, 0);
}
static int set_serial(mbedtls_x509write_cert *draft) {
    mbedtls_mpi serial;
    mbedtls_mpi_init(&serial);
    int status = mbedtls_mpi_lset(&serial, 1);
    if (!status) status = mbedtls_x509write_crt_set_serial(draft, &serial);
    mbedtls_mpi_free(&serial);
    return status;
}
static void set_version_and_curve(mbedtls_ssl_config *config) {
    static const mbedtls_ecp_group_id CURVES[] = {MBEDTLS_ECP_DP_SECP256R1, MBEDTLS_ECP_DP_NONE};
    mbedtls_ssl_conf_curves(config, CURVES);
    mbedtls_ssl_conf_min_version(config, MBEDTLS_SSL_MAJOR_VERSION_3, MBEDTLS_SSL_MINOR_VERSION_3);
}
#endif

static bool check(int status, Error *error) {
    char cause[200];
    if (status >= 0) return true;
    mbedtls_strerror(status, cause, sizeof cause);
    return error_set(error, "TLS: %s", cause);
}

static TlsSetup *begin_setup(Error *error) {
    TlsSetup *setup = NEW(TlsSetup, 1);
    mbedtls_entropy_init(&setup->entropy);
    mbedtls_ctr_drbg_init(&setup->random);
    mbedtls_pk_init(&setup->key);
    mbedtls_x509_crt_init(&setup->certificate);
    mbedtls_ssl_config_init(&setup->config);
    if (check(start_library(), error) &&
        check(mbedtls_ctr_drbg_seed(&setup->random, mbedtls_entropy_func, &setup->entropy, NULL, 0), error))
        return setup;
    tls_setup_destroy(setup);
    return NULL;
}

void tls_setup_destroy(TlsSetup *setup) {
    if (!setup) return;
    mbedtls_ssl_config_free(&setup->config);
    mbedtls_x509_crt_free(&setup->certificate);
    mbedtls_pk_free(&setup->key);
    mbedtls_ctr_drbg_free(&setup->random);
    mbedtls_entropy_free(&setup->entropy);
    free(setup);
}

/* The library writes DER at the end of its buffer, and returns the length. */
bool tls_make_key(ByteQueue *key, Error *error) {
    TlsSetup *setup = begin_setup(error);
    if (!setup) return false;
    unsigned char der[DER_SIZE];
    int status = mbedtls_pk_setup(&setup->key, mbedtls_pk_info_from_type(MBEDTLS_PK_ECKEY));
    if (!status)
        status = mbedtls_ecp_gen_key(MBEDTLS_ECP_DP_SECP256R1, mbedtls_pk_ec(setup->key),
                                     mbedtls_ctr_drbg_random, &setup->random);
    if (!status) status = mbedtls_pk_write_key_der(&setup->key, der, sizeof der);
    if (status > 0) queue_add(key, der + sizeof der - status, (size_t)status);
    tls_setup_destroy(setup);
    return check(status, error);
}

static int digest_public_key(const mbedtls_pk_context *key, Digest *digest) {
    unsigned char der[DER_SIZE];
    const int length = mbedtls_pk_write_pubkey_der((mbedtls_pk_context *)key, der, sizeof der);
    if (length < 0) return length;
    *digest = digest_of(der + sizeof der - length, (size_t)length);
    return 0;
}

/* The certificate only carries the key, so it signs itself and never runs out. */
static int certify(TlsSetup *setup) {
    unsigned char der[DER_SIZE];
    mbedtls_x509write_cert draft;
    mbedtls_x509write_crt_init(&draft);
    mbedtls_x509write_crt_set_subject_key(&draft, &setup->key);
    mbedtls_x509write_crt_set_issuer_key(&draft, &setup->key);
    mbedtls_x509write_crt_set_md_alg(&draft, MBEDTLS_MD_SHA256);
    int status = set_serial(&draft);
    if (!status) status = mbedtls_x509write_crt_set_subject_name(&draft, "CN=Moonhaul");
    if (!status) status = mbedtls_x509write_crt_set_issuer_name(&draft, "CN=Moonhaul");
    if (!status) status = mbedtls_x509write_crt_set_validity(&draft, "20000101000000", "99991231235959");
    if (!status)
        status = mbedtls_x509write_crt_der(&draft, der, sizeof der, mbedtls_ctr_drbg_random, &setup->random);
    if (status > 0)
        status = mbedtls_x509_crt_parse_der(&setup->certificate, der + sizeof der - status, (size_t)status);
    mbedtls_x509write_crt_free(&draft);
    return status;
}

TlsSetup *tls_setup_create(const ByteSpan *key, Error *error) {
    static const int SUITES[] = {MBEDTLS_TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256,
                                 MBEDTLS_TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, 0};
    TlsSetup *setup = begin_setup(error);
    if (!setup) return NULL;
    mbedtls_ssl_config *config = &setup->config;
    int status = mbedtls_ssl_config_defaults(config, key ? MBEDTLS_SSL_IS_SERVER : MBEDTLS_SSL_IS_CLIENT,
                                             MBEDTLS_SSL_TRANSPORT_STREAM, MBEDTLS_SSL_PRESET_DEFAULT);
    set_version_and_curve(config);
    mbedtls_ssl_conf_ciphersuites(config, SUITES);
    mbedtls_ssl_conf_rng(config, mbedtls_ctr_drbg_random, &setup->random);
    /* This skips only the chain of authorities: the server must still sign the exchange with its key. */
    mbedtls_ssl_conf_authmode(config, MBEDTLS_SSL_VERIFY_NONE);
    if (key && !status) status = parse_key(setup, *key);
    if (key && !status) status = digest_public_key(&setup->key, &setup->key_digest);
    if (key && !status) status = certify(setup);
    if (key && !status) status = mbedtls_ssl_conf_own_cert(config, &setup->certificate, &setup->key);
    if (check(status, error)) return setup;
    tls_setup_destroy(setup);
    return NULL;
}

Digest tls_own_key(const TlsSetup *setup) { return setup->key_digest; }

static int give(void *context, const unsigned char *data, size_t size) {
    queue_add(((TlsStream *)context)->outgoing, data, size);
    return (int)size;
}

static int take(void *context, unsigned char *data, size_t size) {
    ByteQueue *incoming = ((TlsStream *)context)->incoming;
    const ByteSpan front = queue_front(incoming);
    if (!front.size) return MBEDTLS_ERR_SSL_WANT_READ;
    if (size > front.size) size = front.size;
    memcpy(data, front.data, size);
    queue_drop(incoming, size);
    return (int)size;
}

TlsStream *tls_stream_create(TlsSetup *setup, ByteQueue *incoming, ByteQueue *outgoing) {
    TlsStream *stream = NEW(TlsStream, 1);
    stream->incoming = incoming;
    stream->outgoing = outgoing;
    mbedtls_ssl_init(&stream->ssl);
    mbedtls_ssl_set_bio(&stream->ssl, stream, give, take, NULL);
    if (!mbedtls_ssl_setup(&stream->ssl, &setup->config)) return stream;
    tls_stream_destroy(stream);
    return NULL;
}

void tls_stream_destroy(TlsStream *stream) {
    if (stream) mbedtls_ssl_free(&stream->ssl);
    free(stream);
}

TlsProgress tls_shake_hands(TlsStream *stream) {
    const int status = mbedtls_ssl_handshake(&stream->ssl);
    return status == 0 ? TLS_DONE : status == MBEDTLS_ERR_SSL_WANT_READ ? TLS_WAITING : TLS_FAILED;
}

bool tls_peer_key(TlsStream *stream, Digest *key) {
    const mbedtls_x509_crt *certificate = mbedtls_ssl_get_peer_cert(&stream->ssl);
    return certificate && !digest_public_key(&certificate->pk, key);
}

TlsProgress tls_read(TlsStream *stream, ByteQueue *plain) {
    const int length = mbedtls_ssl_read(&stream->ssl, queue_room(plain, RECORD_SIZE), RECORD_SIZE);
    if (length <= 0) return length == MBEDTLS_ERR_SSL_WANT_READ ? TLS_WAITING : TLS_FAILED;
    plain->end += (size_t)length;
    return TLS_DONE;
}

bool tls_write(TlsStream *stream, ByteQueue *plain) {
    while (queue_size(plain)) {
        const int length = mbedtls_ssl_write(&stream->ssl, queue_front(plain).data, queue_size(plain));
        if (length < 0) return false;
        queue_drop(plain, (size_t)length);
    }
    return true;
}
