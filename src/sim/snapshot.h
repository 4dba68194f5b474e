/* A copy of a vehicle at one moment, for drawing, sound and saving. Nothing that reads it can touch the
 * simulation: it shares only the world, which does not change, and it has a Ground of its own. */
#pragma once

#include "sim/action.h"
#include "sim/career/fleet.h"

typedef struct {
    Vehicle vehicle; /* points to this struct's career, ground and surroundings */
    Career career;
    Ground *ground;
    struct Surroundings *surroundings;
    Pose pose; /* between the last two ticks */
    Warp warp;
    bool demo; /* a demonstration is flying it */
    Showcase showcase;
} Snapshot;

/* The world outlives it. */
Snapshot *snapshot_create(const World *world);
Snapshot *snapshot_of(const Vehicle *vehicle); /* made, and taken now */
void snapshot_destroy(Snapshot *snapshot);
void snapshot_take(Snapshot *snapshot, const Vehicle *vehicle, Pose pose);
