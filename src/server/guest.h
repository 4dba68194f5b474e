/* A pilot's connection to the server: it reads the channel for a slice of time, and keeps it within its
 * limits. */
#pragma once

#include "net/transport/network.h"
#include "server/allowance.h"
#include "server/seat_state.h"

/* A zeroed one is an empty place. */
typedef struct {
    Seat *seat;
    NetChannel *channel; /* NULL while the seat is kept for a pilot whose connection has dropped */
    double left_s;       /* when it did */
    double rests_until_s;
    double written_s; /* when it was last written to the ledger */
    bool receipt_due;
    Allowance chat, requests;
    int64_t sent_bytes;
} Guest;

typedef enum {
    GUEST_IDLE,
    GUEST_BUSY,    /* more of its stream waits */
    GUEST_GONE,    /* the channel has broken */
    GUEST_REFUSED, /* the error says why */
} GuestState;

GuestState guest_serve(Guest *guest, SharedMoon *moon, Error *error);
