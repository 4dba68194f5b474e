#include "sim/landmarks/surroundings.h"

#include <stdlib.h>
#include <string.h>

#include "sim/landmarks/growth.h"

/* Moving parts are followed in short steps, and only while a craft that is not parked is near. */
static const double STEP_S = 0.1, FOLLOWED_M = 500;

void surroundings_open(Vehicle *vehicle) {
    Physics *physics = &vehicle->physics;
    if (!vehicle->world->landmarks->count) return;
    Obstacle *obstacles = NEW(Obstacle, physics->obstacle_count + LANDMARK_OBSTACLES);
    memcpy(obstacles, physics->obstacles, sizeof *obstacles * (size_t)physics->obstacle_count);
    vehicle->surroundings = (Surroundings){obstacles, physics->obstacle_count};
    physics->obstacles = obstacles;
}

void surroundings_close(Vehicle *vehicle) { free(vehicle->surroundings.obstacles); }

static void find_nearest(Surroundings *around, const World *world, Vec3 position) {
    const Landmarks *landmarks = world->landmarks;
    double least_m = INFINITY, next_m = INFINITY;
    for (const Landmark *landmark = landmarks->items; landmark < landmarks->items + landmarks->count;
         landmark++) {
        const double distance_m = vec3_distance(position, world->sites->pads[landmark->pad].position);
        next_m = fmin(next_m, fmax(least_m, distance_m));
        if (distance_m >= least_m) continue;
        least_m = distance_m;
        around->landmark = landmark;
    }
    around->seen_from = position;
    around->sure_m = 0.49 * (next_m - least_m);
}

void surroundings_update(Vehicle *vehicle) {
    Surroundings *around = &vehicle->surroundings;
    if (!around->obstacles) return;
    const Sites *sites = vehicle->world->sites;
    const Flight *flight = &vehicle->flight;
    const Landmark *before = around->landmark;
    if (vec3_distance(flight->position, around->seen_from) >= around->sure_m)
        find_nearest(around, vehicle->world, flight->position);
    const Landmark *landmark = around->landmark;
    if (!landmark) return;

    const int built = growth_built(vehicle, landmark);
    const bool followed =
        !flight->parked && vec3_distance(flight->position, sites->pads[landmark->pad].position) < FOLLOWED_M;
    const double time_s = followed ? STEP_S * round(vehicle_time_s(vehicle) / STEP_S) : 0;
    const bool same = landmark == before && built == around->built;
    if (same && time_s == around->time_s) return;
    around->built = built;
    around->time_s = time_s;

    int count = around->fixed_count;
    for (const LandmarkPart *part = landmark->parts; part < landmark->parts + landmark->part_count; part++) {
        if (part->deliveries > built) continue;
        count += same && part->movement.kind == MOVEMENT_NONE
                     ? landmark_part_obstacle_count(part)
                     : landmark_part_obstacles(part, landmark_part_placed(landmark, sites, part, time_s),
                                               around->obstacles + count);
    }
    vehicle->physics.obstacle_count = count;
    vehicle->physics.clear.obstacle_radius_m = 0;
}
