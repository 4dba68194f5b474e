/* TLS 1.2 between queues of bytes, by Mbed TLS 2.28 or 3. No authority vouches for a server: a client knows
 * it by the digest of its public key. One thread uses a setup and its streams. */
#pragma once

#include "net/transport/digest.h"

typedef struct TlsSetup TlsSetup;
typedef struct TlsStream TlsStream;

/* Adds a new private key, as DER. */
bool tls_make_key(ByteQueue *key, Error *error);
/* A server's with a key, and a client's with NULL. */
TlsSetup *tls_setup_create(const ByteSpan *key, Error *error);
void tls_setup_destroy(TlsSetup *setup); /* after its streams; ignores NULL */
Digest tls_own_key(const TlsSetup *setup);

typedef enum { TLS_WAITING, TLS_DONE, TLS_FAILED } TlsProgress;

/* It takes from `incoming` and adds to `outgoing`, which outlive it. NULL if memory has run out. */
TlsStream *tls_stream_create(TlsSetup *setup, ByteQueue *incoming, ByteQueue *outgoing);
void tls_stream_destroy(TlsStream *stream);
TlsProgress tls_shake_hands(TlsStream *stream);
/* After that, for a client: the key that the server has proved it holds. */
bool tls_peer_key(TlsStream *stream, Digest *key);
TlsProgress tls_read(TlsStream *stream, ByteQueue *plain); /* one record */
bool tls_write(TlsStream *stream, ByteQueue *plain);       /* all of it */
