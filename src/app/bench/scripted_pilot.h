/* A pilot for the server's benchmark: a true client with no session, which takes jobs and flies them in real
 * time. */
#pragma once

#include "net/client/uplink.h"

typedef struct {
    Uplink *uplink;
    Vehicle *vehicle;
    World *world;
    Command asked;
    Random random;
    double flown_s; /* the moment on the wall clock that it has reached */
    int deliveries, corrections;
    unsigned debriefs;
} ScriptedPilot;

/* All share the world, which is opened for the first, and has no founded base. */
bool scripted_pilot_join(ScriptedPilot *pilot, int number, const Login *login, World **world,
                         const TerrainOptions *terrain, Error *error);
/* Flies on to the present. */
bool scripted_pilot_fly(ScriptedPilot *pilot, double warp, Error *error);
