/* What a player keeps of servers, in the file `keyring` of their data folder: the secret by which their
 * pilots are known, and the key and pilot of each server that they have joined. No server sees the secret
 * itself, only one that is derived from it and that server's key. */
#pragma once

#include "net/protocol/plain.h"
#include "net/transport/address.h"
#include "net/transport/digest.h"

enum { KNOWN_SERVER_MAX = 256 };

typedef struct {
    char address[ADDRESS_SIZE];
    KeyPrint key;
    char pilot[PILOT_NAME_SIZE];
} KnownServer;

typedef struct {
    Digest secret;
    KnownServer servers[KNOWN_SERVER_MAX]; /* the latest first */
    int count;
} Keyring;

/* It is made if there is none. A damaged one is reported, and never replaced. Release it with free(). */
Keyring *keyring_load(Error *error);
const KnownServer *keyring_find(const Keyring *keyring, const char *address); /* or NULL */
bool keyring_remember(const KnownServer *server, Error *error);
bool keyring_forget(const char *address, Error *error);
