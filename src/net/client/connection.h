/* A client's way to its server: it checks the server's key, says who calls, and does both again whenever the
 * channel breaks. */
#pragma once

#include "net/client/login.h"
#include "net/transport/network.h"

typedef struct {
    Login login;
    ServerOffer offer;
    Network *network;
    NetChannel *channel; /* NULL between tries */
    int ip;              /* of the address's, to be tried */
    bool greeted;        /* on this channel */
    bool offered;        /* ever */
    bool lost;
    RefusalKind refusal; /* if it is lost */
    Error fault;         /* why it last broke */
    double heard_s, retry_s, pause_s;
} Connection;

/* Into a zeroed one. It waits for the server's offer. Close it even if this fails. */
bool connection_open(Connection *connection, const Login *login, Error *error);
void connection_close(Connection *connection);

void connection_poll(Connection *connection, double wait_s);
/* Call it until it has no more. PACKET_TERMS means a new channel, on which the pilot must enter again. */
bool connection_receive(Connection *connection, Packet *packet);
/* Ends it for good. */
void connection_lose(Connection *connection, const char *reason);
