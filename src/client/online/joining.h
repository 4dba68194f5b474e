/* Joins a server on another thread, and first starts it if the player is to host, so that the window never
 * waits for the network. One thread uses this. */
#pragma once

#include "base/task.h"
#include "server/host.h"
#include "view/ui/line_edit.h"

typedef struct {
    char listen[ADDRESS_SIZE]; /* where to start the player's own server; "" joins `address` instead */
    char address[ADDRESS_SIZE], pilot[LINE_EDIT_SIZE], password[LINE_EDIT_SIZE];
    KeyPrint key;        /* "" is the one that is remembered */
    Moderator *moderate; /* these two as in JoinOptions */
    void *context;
} JoinOrder;

typedef enum {
    OBSTACLE_NONE,
    OBSTACLE_UNREACHED, /* no server answered */
    OBSTACLE_PASSWORD,
    OBSTACLE_KEY, /* it is not the one that is remembered */
    OBSTACLE_OTHER,
} JoinObstacle;

/* The caller owns the visit and the host. Without a visit there is no host. */
typedef struct {
    Visit *visit;
    ServerHost *host; /* if one was started */
    JoinObstacle obstacle;
    Error reason;
    KeyPrint key; /* that the server showed */
} JoinOutcome;

/* A zeroed one is idle. Set `terrain`, which outlives it. */
typedef struct {
    const TerrainOptions *terrain;
    bool isolated;   /* a server that it starts uses no installed pack */
    JoinOrder order; /* the latest */
    bool wanted;     /* and that has been neither answered nor cancelled */

    Task task;
    JoinWatch watch;
    JoinOrder running;
    JoinOutcome outcome;
} Joining;

JoinOrder joining_order_of(const JoinOptions *options);

/* It takes the place of any that is under way. */
void joining_start(Joining *joining, const JoinOrder *order);
void joining_cancel(Joining *joining);
/* Call it often. Returns true, once, when the latest order has its outcome. */
bool joining_poll(Joining *joining, JoinOutcome *outcome);
/* Cancels it, and waits for the thread. */
void joining_stop(Joining *joining);
