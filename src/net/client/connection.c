#include "net/client/connection.h"

#include <string.h>
#include <strings.h>

#include "net/protocol/post.h"
#include "os/clock.h"
#include "os/interrupt.h"

#define SILENCE_S 15.0 /* a server speaks every second */
#define FIRST_PAUSE_S 0.1
#define LONGEST_PAUSE_S 2.0
#define POLL_S 0.05

static void drop(Connection *connection, const char *reason) {
    error_set(&connection->fault, "%s", reason);
    channel_close(connection->channel);
    connection->channel = NULL;
    if (!connection->greeted) connection->ip = (connection->ip + 1) % connection->login.address.ip_count;
    /* A first join tries each of the server's addresses once. */
    connection->lost |= !connection->offered && (connection->greeted || connection->ip == 0);
    connection->greeted = false;
    connection->pause_s = fmin(fmax(2 * connection->pause_s, FIRST_PAUSE_S), LONGEST_PAUSE_S);
    connection->retry_s = clock_now_s() + connection->pause_s;
}

void connection_lose(Connection *connection, const char *reason) {
    drop(connection, reason);
    connection->lost = true;
}

/* Nothing is sent to a server whose key has changed. */
static void greet(Connection *connection) {
    Login *login = &connection->login;
    Digest key;
    if (!channel_server_key(connection->channel, &key)) {
        drop(connection, "the server has no key");
        return;
    }
    const KeyPrint print = digest_print(&key);
    if (login->watch) login->watch->shown = print;
    if (*login->key.text && strcasecmp(login->key.text, print.text) != 0) {
        Error changed;
        error_set(
            &changed,
            "the server's key has changed, so this may be someone else. If its host confirms that the key "
            "is now %s, join with --server-key and that key",
            print.text);
        connection_lose(connection, changed.message);
        return;
    }
    login->key = connection->offer.key = print;
    Packet hello = {PACKET_HELLO, .hello = {PROTOCOL_VERSION, MOONHAUL_VERSION,
                                            .secret = digest_keyed(&login->secret, key.bytes, DIGEST_SIZE),
                                            .password = packet_password(&key, login->password)}};
    memcpy(hello.hello.pilot, login->pilot, sizeof login->pilot);
    post_packet(connection->channel, &hello);
    connection->greeted = true;
}

void connection_poll(Connection *connection, double wait_s) {
    const Address *address = &connection->login.address;
    if (!connection->channel && !connection->lost && clock_now_s() >= connection->retry_s) {
        connection->channel =
            network_connect(connection->network, address->ips[connection->ip], address->port);
        connection->heard_s = clock_now_s();
    }
    network_poll(connection->network, wait_s);
}

/* Returns whether the packet is for the caller. */
static bool screen(Connection *connection, const Packet *packet) {
    ServerOffer *offer = &connection->offer;
    if (packet->kind == PACKET_REFUSAL) {
        drop(connection, packet->refusal.reason);
        connection->refusal = packet->refusal.kind;
        connection->lost |= packet->refusal.kind != REFUSAL_FOR_NOW;
        return false;
    }
    if (packet->kind == PACKET_PACK && !connection->offered && offer->packs.count < STRING_LIST_MAX)
        offer->packs.marks[offer->packs.count++] = packet->pack;
    if (packet->kind == PACKET_WELCOME) connection->pause_s = 0;
    if (packet->kind != PACKET_TERMS) return packet->kind != PACKET_PACK;
    if (!connection->offered) offer->terms = packet->terms;
    connection->offered = true;
    if (ground_terms_check(&packet->terms, &offer->terms, &(Error){0})) return true;
    connection_lose(connection, "the server's terrain or data has changed: join again");
    return false;
}

bool connection_receive(Connection *connection, Packet *packet) {
    if (connection->channel && !connection->greeted && channel_state(connection->channel) == CHANNEL_OPEN)
        greet(connection);
    ByteSpan frame;
    while (connection->greeted && channel_receive(connection->channel, SERVER_PACKET_LIMIT, &frame)) {
        connection->heard_s = clock_now_s();
        if (!packet_read(frame, packet))
            connection_lose(connection, "the server's message makes no sense");
        else if (screen(connection, packet))
            return true;
    }
    if (connection->channel && channel_state(connection->channel) == CHANNEL_BROKEN)
        drop(connection, channel_fault(connection->channel));
    else if (connection->channel && clock_now_s() > connection->heard_s + SILENCE_S)
        drop(connection, "the server does not answer");
    return false;
}

bool connection_open(Connection *connection, const Login *login, Error *error) {
    connection->login = *login;
    connection->network = network_create(NULL, error);
    if (!connection->network) return false;
    Packet packet;
    for (double wait_s = 0; !connection->lost && !connection->offered; wait_s = POLL_S) {
        connection_poll(connection, wait_s);
        while (!connection->offered && connection_receive(connection, &packet)) continue;
        if (interrupt_came() || login_is_cancelled(login)) connection_lose(connection, "interrupted");
    }
    if (connection->lost) *error = connection->fault;
    return !connection->lost;
}

void connection_close(Connection *connection) {
    channel_close(connection->channel);
    if (connection->network) network_poll(connection->network, 0);
    network_destroy(connection->network);
}
