#include "net/transport/network.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "net/transport/frame.h"
#include "net/transport/tls.h"
#include "os/clock.h"
#include "os/interrupt.h"
#include "os/memory.h"

#define LINGER_S 2.0
enum { READ_SIZE = 16 << 10, UNREAD_LIMIT = 64 << 10, LISTEN_BACKLOG = 256, KEEPALIVE_S = 60 };
/* Of the system's buffer, so that a slow reader shows in the backlog while the poses there are still fresh.
 */
enum { SEND_BUFFER_SIZE = 64 << 10 };

struct NetChannel {
    uv_tcp_t tcp;
    uv_connect_t connecting;
    uv_shutdown_t shutting;
    NetChannel *next;
    TlsStream *tls;
    ByteQueue cipher_in, plain_in, plain_out, cipher_out;
    char ip[IP_SIZE];
    const char *ended; /* why nothing more will come, or NULL */
    const char *fault; /* why nothing more can be received, or NULL */
    double given_up_s; /* when channel_close() was called, or 0 */
    bool connected, secure, reading, shut, unclaimed;
};

struct Network {
    uv_loop_t loop;
    uv_timer_t timer;
    uv_tcp_t listener;
    TlsSetup *tls;
    NetChannel *channels;
    int channel_count, most_channels;
};

typedef struct {
    uv_write_t request;
    char bytes[];
} PendingWrite;

Network *network_create(const ByteSpan *key, Error *error) {
    Network *network = NEW(Network, 1);
    network->tls = tls_setup_create(key, error);
    const int status = network->tls ? uv_loop_init(&network->loop) : 0;
    if (status) error_set(error, "no network: %s", uv_strerror(status));
    if (!network->tls || status) {
        tls_setup_destroy(network->tls);
        free(network);
        return NULL;
    }
    network->loop.data = network;
    uv_timer_init(&network->loop, &network->timer);
    uv_tcp_init(&network->loop, &network->listener);
    return network;
}

Digest network_key(const Network *network) { return tls_own_key(network->tls); }

static uv_stream_t *stream_of(NetChannel *channel) { return (uv_stream_t *)&channel->tcp; }

static NetChannel *add_channel(Network *network) {
    NetChannel *channel = NEW(NetChannel, 1);
    uv_tcp_init(&network->loop, &channel->tcp);
    channel->tcp.data = channel;
    channel->tls = tls_stream_create(network->tls, &channel->cipher_in, &channel->cipher_out);
    if (!channel->tls) channel->fault = uv_strerror(UV_ENOMEM);
    channel->next = network->channels;
    network->channels = channel;
    network->channel_count++;
    return channel;
}

static void free_channel(uv_handle_t *handle) {
    NetChannel *channel = handle->data;
    tls_stream_destroy(channel->tls);
    queue_free(&channel->cipher_in);
    queue_free(&channel->plain_in);
    queue_free(&channel->plain_out);
    queue_free(&channel->cipher_out);
    free(channel);
}

static void remove_channel(Network *network, NetChannel **link) {
    NetChannel *channel = *link;
    *link = channel->next;
    network->channel_count--;
    uv_close((uv_handle_t *)&channel->tcp, free_channel);
}

void network_destroy(Network *network) {
    if (!network) return;
    while (network->channels) remove_channel(network, &network->channels);
    uv_close((uv_handle_t *)&network->timer, NULL);
    uv_close((uv_handle_t *)&network->listener, NULL);
    uv_run(&network->loop, UV_RUN_DEFAULT);
    uv_loop_close(&network->loop);
    tls_setup_destroy(network->tls);
    free(network);
}

static void on_room(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer) {
    (void)suggested;
    *buffer = uv_buf_init((char *)queue_room(&((NetChannel *)handle->data)->cipher_in, READ_SIZE), READ_SIZE);
}

static void on_read(uv_stream_t *stream, ssize_t count, const uv_buf_t *buffer) {
    (void)buffer;
    NetChannel *channel = stream->data;
    if (count < 0) channel->ended = count == UV_EOF ? "the connection was closed" : uv_strerror((int)count);
    if (count > 0 && channel->given_up_s == 0) channel->cipher_in.end += (size_t)count;
    if (count >= 0 && queue_size(&channel->cipher_in) < UNREAD_LIMIT) return;
    uv_read_stop(stream);
    channel->reading = false;
}

static void begin_talking(NetChannel *channel) {
    channel->connected = true;
    uv_tcp_nodelay(&channel->tcp, 1);
    uv_tcp_keepalive(&channel->tcp, 1, KEEPALIVE_S);
    uv_send_buffer_size((uv_handle_t *)&channel->tcp, &(int){SEND_BUFFER_SIZE});
}

static void on_connection(uv_stream_t *listener, int status) {
    Network *network = listener->loop->data;
    if (status) return;
    NetChannel *channel = add_channel(network);
    struct sockaddr_storage peer;
    if (uv_accept(listener, stream_of(channel)) || network->channel_count > network->most_channels ||
        uv_tcp_getpeername(&channel->tcp, (struct sockaddr *)&peer, &(int){sizeof peer}) ||
        uv_ip_name((struct sockaddr *)&peer, channel->ip, IP_SIZE)) {
        remove_channel(network, &network->channels);
        return;
    }
    channel->unclaimed = true;
    begin_talking(channel);
}

static int socket_address(struct sockaddr_storage *address, const char *ip, int port) {
    return strchr(ip, ':') ? uv_ip6_addr(ip, port, (struct sockaddr_in6 *)address)
                           : uv_ip4_addr(ip, port, (struct sockaddr_in *)address);
}

bool network_listen(Network *network, Address *address, int most_channels, Error *error) {
    struct sockaddr_storage place;
    network->most_channels = most_channels;
    int status = socket_address(&place, address->ips[0], address->port);
    if (!status) status = uv_tcp_bind(&network->listener, (struct sockaddr *)&place, 0);
    if (!status) status = uv_listen((uv_stream_t *)&network->listener, LISTEN_BACKLOG, on_connection);
    if (!status)
        status = uv_tcp_getsockname(&network->listener, (struct sockaddr *)&place, &(int){sizeof place});
    if (status) return error_set(error, "cannot listen on %s: %s", address->text, uv_strerror(status));
    address->port = ntohs(place.ss_family == AF_INET ? ((struct sockaddr_in *)&place)->sin_port
                                                     : ((struct sockaddr_in6 *)&place)->sin6_port);
    address_format(address->text, address->ips[0], address->port);
    return true;
}

NetChannel *network_accept(Network *network) {
    NetChannel *channel = network->channels;
    while (channel && !channel->unclaimed) channel = channel->next;
    if (channel) channel->unclaimed = false;
    return channel;
}

static void on_connected(uv_connect_t *request, int status) {
    NetChannel *channel = request->handle->data;
    if (status)
        channel->ended = uv_strerror(status);
    else
        begin_talking(channel);
}

NetChannel *network_connect(Network *network, const char *ip, int port) {
    NetChannel *channel = add_channel(network);
    struct sockaddr_storage place;
    int status = socket_address(&place, ip, port);
    if (!status)
        status = uv_tcp_connect(&channel->connecting, &channel->tcp, (struct sockaddr *)&place, on_connected);
    if (status) channel->ended = uv_strerror(status);
    return channel;
}

/* A write that fails is left for the reading side to notice, after what had come before. */
static void on_written(uv_write_t *request, int status) {
    (void)status;
    free(request);
}

static void flush(NetChannel *channel) {
    if (channel->secure && !tls_write(channel->tls, &channel->plain_out)) queue_clear(&channel->plain_out);
    ByteSpan bytes = queue_front(&channel->cipher_out);
    if (!bytes.size) return;
    queue_clear(&channel->cipher_out);
    uv_buf_t buffer = uv_buf_init((char *)bytes.data, (unsigned)bytes.size);
    const int taken = uv_try_write(stream_of(channel), &buffer, 1);
    if (taken > 0) bytes = (ByteSpan){bytes.data + taken, bytes.size - (size_t)taken};
    if (!bytes.size) return;
    PendingWrite *pending = memory_resize(NULL, 1, sizeof *pending + bytes.size);
    memcpy(pending->bytes, bytes.data, bytes.size);
    buffer = uv_buf_init(pending->bytes, (unsigned)bytes.size);
    if (uv_write(&pending->request, stream_of(channel), &buffer, 1, on_written)) free(pending);
}

/* A socket that is closed with bytes unread takes back what it has sent, so one that is given up reads on. */
static void tend(NetChannel *channel) {
    if (!channel->connected || channel->ended) return;
    if (!channel->shut) flush(channel);
    if (channel->given_up_s > 0 && !channel->shut) {
        channel->shut = true;
        queue_clear(&channel->cipher_in);
        uv_shutdown(&channel->shutting, stream_of(channel), NULL);
    }
    if (!channel->reading && queue_size(&channel->cipher_in) < UNREAD_LIMIT)
        channel->reading = !uv_read_start(stream_of(channel), on_room, on_read);
}

static void on_time(uv_timer_t *timer) { uv_stop(timer->loop); }

void network_poll(Network *network, double wait_s) {
    const double now_s = clock_now_s();
    interrupt_hold_pipe();
    for (NetChannel **link = &network->channels, *channel; (channel = *link);) {
        tend(channel);
        if (channel->given_up_s > 0 &&
            (channel->ended || !channel->secure || now_s > channel->given_up_s + LINGER_S))
            remove_channel(network, link);
        else
            link = &channel->next;
    }
    uv_update_time(&network->loop);
    if (wait_s > 0) uv_timer_start(&network->timer, on_time, (uint64_t)ceil(wait_s * 1000), 0);
    uv_run(&network->loop, wait_s > 0 ? UV_RUN_ONCE : UV_RUN_NOWAIT);
    uv_timer_stop(&network->timer);
    interrupt_release_pipe();
}

ChannelState channel_state(NetChannel *channel) {
    if (!channel->fault && channel->connected && !channel->secure) {
        const TlsProgress progress = tls_shake_hands(channel->tls);
        channel->secure = progress == TLS_DONE;
        if (progress == TLS_FAILED) channel->fault = "the other end is not Moonhaul";
    }
    if (!channel->fault && !channel->secure) channel->fault = channel->ended;
    return channel->fault ? CHANNEL_BROKEN : channel->secure ? CHANNEL_OPEN : CHANNEL_OPENING;
}

const char *channel_fault(const NetChannel *channel) { return channel->fault; }
const char *channel_ip(const NetChannel *channel) { return channel->ip; }
bool channel_server_key(NetChannel *channel, Digest *key) { return tls_peer_key(channel->tls, key); }

bool channel_receive(NetChannel *channel, size_t limit, ByteSpan *frame) {
    while (channel->secure && !channel->fault) {
        ByteSpan bytes = queue_front(&channel->plain_in);
        if (frame_length(bytes) > limit) {
            channel->fault = "a message was too large";
        } else if (frame_take(&bytes, frame)) {
            queue_drop(&channel->plain_in, FRAME_HEADER_SIZE + frame->size);
            return true;
        } else {
            const TlsProgress progress = tls_read(channel->tls, &channel->plain_in);
            if (progress != TLS_DONE)
                channel->fault = progress == TLS_FAILED ? "the connection was damaged" : channel->ended;
            if (progress != TLS_DONE) break;
        }
    }
    return false;
}

void channel_send(NetChannel *channel, ByteSpan frames) {
    if (!channel->ended) queue_add(&channel->plain_out, frames.data, frames.size);
}

size_t channel_backlog(const NetChannel *channel) {
    return queue_size(&channel->plain_out) +
           uv_stream_get_write_queue_size((const uv_stream_t *)&channel->tcp);
}

void channel_close(NetChannel *channel) {
    if (channel) channel->given_up_s = clock_now_s();
}
