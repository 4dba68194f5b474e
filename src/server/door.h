/* The connections that have yet to become pilots: their handshakes, and the checks of release, password, name
 * and ban. */
#pragma once

#include "net/transport/network.h"
#include "server/allowance.h"
#include "server/moon.h"

enum { CALLER_MAX = PILOT_MAX, GUESSER_MAX = 256 };

typedef struct {
    NetChannel *channel;
    double deadline_s;
    bool greeted;
    Hello hello;
    Resumption resumption;
} DoorCaller;

typedef struct {
    char ip[IP_SIZE];
    Allowance guesses;
} PasswordGuesser;

/* It starts zeroed but for the first two. */
typedef struct {
    bool has_password;
    Digest password; /* as packet_password() has it */
    DoorCaller callers[CALLER_MAX];
    int caller_count;
    PasswordGuesser guessers[GUESSER_MAX];
    bool busy; /* it ran out of time with work left */
} Door;

/* Does a few milliseconds' work. Returns true with a caller who may come in, who has a row in the ledger, and
 * whose channel is then no longer the door's. */
bool door_admit(Door *door, Network *network, SharedMoon *moon, DoorCaller *admitted);
/* Says why, and closes the channel. */
void door_refuse(NetChannel *channel, RefusalKind kind, const char *reason);
