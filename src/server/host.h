/* A server on a thread of its own, for a player who hosts from the game. One thread uses this. */
#pragma once

#include "server/server.h"
#include "session/online/visit.h"

typedef struct ServerHost ServerHost;

/* It returns once the server listens. The options' terrain outlives it. */
ServerHost *host_start(const ServerOptions *options, Error *error);
/* Close the host's own visit first. It fails if the server had stopped by itself. Ignores NULL. */
bool host_stop(ServerHost *host, Error *error);

typedef struct {
    ServerFacts server;
    double cpu_s;          /* that its thread has used */
    double longest_turn_s; /* of that, since this was last asked */
    bool failed;           /* host_stop() says why */
} HostFacts;

HostFacts host_facts(ServerHost *host);
/* For the host's own pilot, who can then remove and ban others. They point into the host. */
JoinOptions host_join_options(ServerHost *host, const char *pilot);
/* The host whose own pilot has this ticket, or NULL. */
ServerHost *host_of_ticket(const VisitTicket *ticket);
/* What friends must type, as ips and a port. There is none if it listens on loopback. */
Address host_addresses(const ServerFacts *facts);
