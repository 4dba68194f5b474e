/* Packets on a channel. */
#pragma once

#include "net/protocol/packet.h"
#include "net/transport/network.h"

static inline void post_packet(NetChannel *channel, const Packet *packet) {
    SCOPED_QUEUE ByteQueue frame = {0};
    packet_write(&frame, packet);
    channel_send(channel, queue_front(&frame));
}
