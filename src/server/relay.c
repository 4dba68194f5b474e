#include "server/relay.h"

#include <string.h>

#include "base/number.h"

#define NEAR_M 20e3
enum { NEAR_MAX = 16 };

void relay_arrive(Relay *relay, int id) {
    relay_leave(relay, id);
    relay->slots[id].now.visit = ++relay->version;
}

void relay_leave(Relay *relay, int id) {
    RelaySlot *slot = &relay->slots[id];
    queue_free(&slot->card);
    queue_free(&slot->pose);
    memset(slot, 0, sizeof *slot);
}

void relay_note(Relay *relay, int id, Seat *seat) {
    RelaySlot *slot = &relay->slots[id];
    if (!seat->pose_fresh) return;
    seat->pose_fresh = false;
    seat->pose.id = id;
    slot->position = seat->pose.pose.position;
    queue_clear(&slot->pose);
    packet_write(&slot->pose, &(Packet){PACKET_POSE, .pose = seat->pose});
    slot->now.pose = ++relay->version;

    Packet card = {PACKET_PILOT,
                   .pilot = {id, "", seat->vehicle->career->fleet.flown, fleet_own_livery(seat->vehicle)}};
    memcpy(card.pilot.name, seat->name, sizeof seat->name);
    SCOPED_QUEUE ByteQueue bytes = {0};
    packet_write(&bytes, &card);
    const ByteSpan now = queue_front(&bytes), before = queue_front(&slot->card);
    if (now.data && before.data && now.size == before.size && !memcmp(now.data, before.data, now.size))
        return;
    queue_clear(&slot->card);
    queue_add(&slot->card, now.data, now.size);
    slot->now.card = ++relay->version;
}

static void choose_near(Relay *relay, int id) {
    RelaySlot *viewer = &relay->slots[id];
    double distances_m[PILOT_MAX], sorted_m[PILOT_MAX];
    for (int i = 0; i < PILOT_MAX; i++)
        sorted_m[i] = distances_m[i] = i != id && relay->slots[i].now.pose
                                           ? vec3_distance(viewer->position, relay->slots[i].position)
                                           : INFINITY;
    number_sort(sorted_m, PILOT_MAX);
    const double farthest_m = fmin(NEAR_M, sorted_m[NEAR_MAX - 1]);
    for (int i = 0, count = 0; i < PILOT_MAX; i++)
        count += viewer->near[i] = count < NEAR_MAX && distances_m[i] <= farthest_m;
}

static void add(ByteQueue *packets, const ByteQueue *packet) {
    queue_add(packets, queue_front(packet).data, queue_size(packet));
}

void relay_send(Relay *relay, int id, bool everyone, ByteQueue *packets) {
    RelaySlot *viewer = &relay->slots[id];
    if (everyone) choose_near(relay, id);
    for (int i = 0; i < PILOT_MAX; i++) {
        const RelaySlot *other = &relay->slots[i];
        RelayVersions *seen = &viewer->seen[i];
        if (seen->visit && seen->visit != other->now.visit) {
            packet_write(packets, &(Packet){PACKET_GONE, .number = i});
            *seen = (RelayVersions){0};
        }
        if (i == id || !other->now.pose || !(everyone || viewer->near[i] || !seen->visit)) continue;
        if (seen->card != other->now.card) add(packets, &other->card);
        if (seen->pose != other->now.pose) add(packets, &other->pose);
        *seen = other->now;
    }
}
