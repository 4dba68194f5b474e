#include "server/guest.h"

#include <string.h>

#include "os/clock.h"
#include "server/seat.h"

#define SLICE_S 0.002
enum { BACKLOG_LIMIT = 4 << 20 }; /* bytes that a client has yet to take */
static const RateLimit CHAT = {10, 1}, REQUESTS = {10, 1};

static void tell(Guest *guest, const char *text) {
    const Packet notice = moon_notice(text);
    packet_write(&guest->seat->outbox, &notice);
}

static void speak(Guest *guest, SharedMoon *moon, Packet *packet) {
    if (!allowance_take(&guest->chat, CHAT, clock_now_s())) {
        tell(guest, "That line was not sent: you may say one a second.");
        return;
    }
    packet->kind = PACKET_CHAT;
    memcpy(packet->chat.pilot, guest->seat->name, sizeof guest->seat->name);
    packet_write(&moon->announcements, packet);
}

/* One who asks too often is answered all the same, and then has to wait. */
static void answer_request(Guest *guest, SharedMoon *moon, const Packet *packet) {
    const double now_s = clock_now_s();
    if (!allowance_take(&guest->requests, REQUESTS, now_s)) guest->rests_until_s = now_s + REQUESTS.period_s;
    if (packet->kind == PACKET_ASK_BOARDS)
        records_list(moon, packet->pad, &guest->seat->outbox);
    else
        records_replay(moon, packet->number, &guest->seat->outbox);
}

static bool hear(Guest *guest, SharedMoon *moon, ByteSpan frame, Error *error) {
    Packet packet;
    switch (packet_read(frame, &packet) ? packet.kind : PACKET_KINDS) {
    case PACKET_ENTRY: return seat_fly(guest->seat, moon, &packet.entry, error);
    case PACKET_SAY: speak(guest, moon, &packet); return true;
    case PACKET_ASK_BOARDS:
    case PACKET_ASK_REPLAY: answer_request(guest, moon, &packet); return true;
    default: return error_set(error, "your message makes no sense");
    }
}

GuestState guest_serve(Guest *guest, SharedMoon *moon, Error *error) {
    const double began_s = clock_now_s();
    ByteSpan frame;
    if (channel_backlog(guest->channel) > BACKLOG_LIMIT) return GUEST_GONE;
    while (began_s >= guest->rests_until_s) {
        if (clock_now_s() > began_s + SLICE_S) return GUEST_BUSY;
        if (!channel_receive(guest->channel, CLIENT_PACKET_LIMIT, &frame))
            return channel_state(guest->channel) == CHANNEL_BROKEN ? GUEST_GONE : GUEST_IDLE;
        if (!hear(guest, moon, frame, error)) return GUEST_REFUSED;
    }
    return GUEST_IDLE;
}
