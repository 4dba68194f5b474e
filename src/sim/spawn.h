/* Puts vehicles into a world, and takes them out. */
#pragma once

#include "sim/vehicle.h"

typedef struct {
    const char *career;   /* the name of a new one; NULL or "" for none */
    const Craft *craft;   /* NULL is the scenario's */
    const Tuning *tuning; /* NULL is the player's own for that craft */
} VehicleSetup;

/* It starts where the scenario says. */
Vehicle *spawn_vehicle(World *world, const VehicleSetup *setup, Error *error);
void spawn_remove(World *world, VehicleId id);
/* Removes every vehicle, and closes the world. NULL is fine. */
void spawn_close_world(World *world);
