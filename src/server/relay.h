/* Shows pilots to each other. Each is sent every pose of the nearest few, and one a second of the rest. What
 * a client could not take is never queued: it gets the latest when it can. */
#pragma once

#include "server/seat_state.h"

typedef struct {
    unsigned visit, card, pose; /* each rises when that changes; a visit of 0 is none */
} RelayVersions;

typedef struct {
    RelayVersions now;
    ByteQueue card, pose; /* packets */
    Vec3 position;
    RelayVersions seen[PILOT_MAX]; /* what this pilot has been sent of each other */
    bool near[PILOT_MAX];
} RelaySlot;

/* It starts zeroed. Pilots go by their id. */
typedef struct {
    RelaySlot slots[PILOT_MAX];
    unsigned version;
} Relay;

void relay_arrive(Relay *relay, int id);
void relay_leave(Relay *relay, int id);
/* Takes the seat's pose and craft, if its pose is fresh. */
void relay_note(Relay *relay, int id, Seat *seat);
/* Adds what the pilot lacks of those nearby or, with `everyone`, of all. */
void relay_send(Relay *relay, int id, bool everyone, ByteQueue *packets);
