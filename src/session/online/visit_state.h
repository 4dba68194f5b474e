/* What a visit holds, for the modules of this folder. */
#pragma once

#include "net/client/uplink.h"
#include "session/online/ticket.h"

/* What a visit needs of its session. */
typedef struct {
    void *context;
    bool (*carry_out)(void *context, Command command, Error *error);
    void (*updated)(void *context, ByteSpan text);
    void (*replace)(void *context, World *world, Vehicle *vehicle); /* it frees what is left */
} VisitHooks;

enum { HELD_COMMAND_MAX = 64 };

typedef struct Visit {
    VisitTicket ticket;
    Uplink *uplink;
    ChosenGround ground;
    World *world; /* these two are the session's, once there is one */
    Vehicle *vehicle;
    VisitHooks hooks;
    bool interactive; /* otherwise it waits for the server, and applies updates only when it has asked for
                         them */

    Command asked;
    bool refused; /* the last answer did that, for this reason: */
    Error refusal;
    Command held[HELD_COMMAND_MAX]; /* given while an answer is awaited */
    int held_count;
    uint64_t board_seen; /* a script's: the hash of the offers when they were last the server's */

    /* As last acted on. */
    LinkState link;
    int64_t chat_count;
    unsigned debriefs, boards_received, replays_received;
    bool corrected, lists_boards, awaits_replay;
    double polled_s;
} Visit;
