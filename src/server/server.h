/* The server of a shared Moon. It works in short turns, in each of which every pilot's stream gets a slice of
 * time, what must be kept is committed, and only then is anything said. One thread at a time uses it. */
#pragma once

#include "net/transport/address.h"
#include "net/transport/digest.h"
#include "terrain/options.h"

typedef struct {
    const char *folder;
    const char *listen;   /* NULL is loopback, at the usual port */
    const char *password; /* NULL or "" for none, which only loopback may have */
    int seed;             /* for a new Moon */
    const TerrainOptions *terrain;
    bool isolated;                 /* it uses no installed pack */
    void (*log)(const char *line); /* of comings, goings and chat; may be NULL */
} ServerOptions;

typedef struct Server Server;

Server *server_open(const ServerOptions *options, Error *error);
/* It waits for a twentieth of a second at most. After a failure of the ledger, only close it. */
bool server_turn(Server *server, Error *error);
/* Commits, unless the ledger has failed. The server is freed even if that fails. */
bool server_close(Server *server, Error *error);

typedef struct {
    Address address; /* where it listens */
    KeyPrint key;
    int pilots;
    int64_t most_bytes; /* that it has sent to any one pilot who is there, before TLS and TCP add theirs */
} ServerFacts;

ServerFacts server_facts(const Server *server);
/* Whether it would listen beyond loopback. */
bool server_needs_password(const char *listen);
