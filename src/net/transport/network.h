/* Channels that carry frames of bytes over TCP and TLS, by libuv. Nothing calls back, and only network_poll()
 * touches a socket: what is sent waits until then, and what has come waits to be asked for. A channel that is
 * not read stops its sender. One thread uses a network and its channels. */
#pragma once

#include "net/transport/address.h"
#include "net/transport/digest.h"

typedef struct Network Network;
typedef struct NetChannel NetChannel;

/* A server's with a key from tls_make_key(), and a client's with NULL. */
Network *network_create(const ByteSpan *key, Error *error);
/* Drops its channels, and what they have not sent. Ignores NULL. */
void network_destroy(Network *network);
Digest network_key(const Network *network);

/* At the first of its IPs. A port of 0 becomes the one that the system chose. A connection beyond
 * `most_channels` is closed as it comes. */
bool network_listen(Network *network, Address *address, int most_channels, Error *error);
NetChannel *network_accept(Network *network); /* NULL if no more have come */
NetChannel *network_connect(Network *network, const char *ip, int port);
/* Sends what waits, and takes in what comes first within that time. */
void network_poll(Network *network, double wait_s);

typedef enum { CHANNEL_OPENING, CHANNEL_OPEN, CHANNEL_BROKEN } ChannelState;

/* It does the handshake's work, as far as that can go. A channel is broken only when all that came has been
 * received. */
ChannelState channel_state(NetChannel *channel);
const char *channel_fault(const NetChannel *channel); /* why it is broken */
const char *channel_ip(const NetChannel *channel);    /* of the other end */
bool channel_server_key(NetChannel *channel, Digest *key);
/* The frame is valid until the next call. One of more than `limit` bytes breaks the channel. */
bool channel_receive(NetChannel *channel, size_t limit, ByteSpan *frame);
void channel_send(NetChannel *channel, ByteSpan frames); /* as frame.h makes them */
size_t channel_backlog(const NetChannel *channel);       /* bytes that the system has not yet taken */
/* Gives the channel up. What was sent has a moment to get there. Ignores NULL. */
void channel_close(NetChannel *channel);
