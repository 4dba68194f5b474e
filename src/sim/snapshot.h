/* A copy of a vehicle at one moment, for drawing, sound and saving. Nothing that reads it can touch the
 * simulation: it shares only the world, which does not change, and it has a Ground of its own. */
#pragma once

#include "sim/action.h"
#include "sim/career/fleet.h"
#include "sim/sites/traffic.h"

enum { OTHER_CRAFT_MAX = 128 };

/* A craft that is not the player's: a freighter, or another pilot's. */
typedef struct {
    int id;             /* the same from frame to frame. Freighters have those below TRAFFIC_MAX. */
    const Craft *craft; /* it lasts as long as the world, because its model is kept by this address */
    Livery livery;
    Pose pose; /* with its thrust */
    double legs_m[CRAFT_LEGS];
    double laden; /* the share of its hold that is full */
    bool flying, wrecked;
    SlingState sling;
    SlungLoad load; /* unless that is SLING_EMPTY */
} OtherCraft;

/* Another pilot of a shared Moon, however far away. The texts last until the session next advances. */
typedef struct {
    int id;
    const char *name, *craft;
    Vec3 position; /* as drawn */
    double heading_rad, radius_m;
    FlightStatus status;
    bool in_depot;
} PilotMark;

typedef struct {
    PilotMark marks[OTHER_CRAFT_MAX];
    int count;
} PilotMarks;

typedef struct {
    Vehicle vehicle; /* points to this struct's career, ground and surroundings */
    Career career;
    Ground *ground;
    struct Surroundings *surroundings;
    Pose pose; /* between the last two ticks */
    Warp warp;
    bool demo; /* a demonstration is flying it */
    Showcase showcase;
    OtherCraft others[OTHER_CRAFT_MAX];
    int other_count;
    PilotMarks pilots;
} Snapshot;

/* The world outlives it. */
Snapshot *snapshot_create(const World *world);
Snapshot *snapshot_of(const Vehicle *vehicle); /* made, and taken now */
void snapshot_destroy(Snapshot *snapshot);
/* Its other craft are the freighters that are in sight. */
void snapshot_take(Snapshot *snapshot, const Vehicle *vehicle, Pose pose);
/* After that. One that is out of sight, or finds no room, is left out. */
void snapshot_add_other(Snapshot *snapshot, const OtherCraft *other);
