/* A pilot on the server: the career, flown again from the client's stream. Only what is flown here counts.
 * What it has to say gathers in `outbox`, which must not be sent before all that `must_commit` has been
 * committed. */
#pragma once

#include "server/records.h"

typedef struct {
    char name[PILOT_NAME_SIZE]; /* as it was first given */
    World *world;
    Vehicle *vehicle;
    ByteQueue outbox;

    StreamPlace place; /* of the last entry flown */
    int64_t saved;     /* the last that is in the ledger */
    int64_t applied;   /* the last update */
    ByteQueue answer;  /* the last one, in case it was lost on the way */
    bool must_commit;
    bool checked; /* the client waits to be brought up to date */
    bool update_unapplied;
    int corrections;

    double awarded;
    int contracts_version; /* as last told */
    double dawn_s;         /* on the server's clock, if the pilot is asleep; otherwise 0 */
    PoseReport pose;
    bool pose_fresh;

    /* As they were after the last entry. */
    Stocks stocks;
    double delivered_kg[BASE_MAX];
    unsigned cues[CUE_COUNT];
    FlightWatch watch;
} Seat;
