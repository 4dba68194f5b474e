#include "sim/landmarks/surroundings.h"

#include <string.h>

#include "math/scalar.h"
#include "sim/landmarks/growth.h"

/* Moving parts are followed in short steps, and only while a craft that is not parked is near. */
static const double STEP_S = 0.1, FOLLOWED_M = 500;
static const double STOPS_SHORT_M = 2, SLIGHT_M = 1e-3;

struct Surroundings {
    const Landmark *landmark; /* the nearest to any place within `sure_m` of `seen_from` */
    Vec3 seen_from;
    double sure_m;
    int built;
    double time_s;
    unsigned changes; /* only rises */
    int count;
    Obstacle obstacles[]; /* the world's, and then the landmark's */
};

Surroundings *surroundings_create(const World *world) {
    if (!world->landmarks->count) return NULL;
    const size_t fixed = sizeof(Obstacle) * (size_t)world->sites->structure_count;
    Surroundings *around = memory_zeroed(1, sizeof *around + fixed + sizeof(Obstacle) * LANDMARK_OBSTACLES);
    memcpy(around->obstacles, world->obstacles, fixed);
    return around;
}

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

static double clock_s(const Vehicle *vehicle) {
    return vehicle_time_s(vehicle) - vehicle->machines_stopped_s;
}

static void follow(Surroundings *around, const Vehicle *vehicle) {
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
    const double time_s = followed ? STEP_S * round(clock_s(vehicle) / STEP_S) : 0;
    const bool same = landmark == before && built == around->built;
    if (same && time_s == around->time_s) return;
    around->built = built;
    around->time_s = time_s;

    int count = sites->structure_count;
    for (const LandmarkPart *part = landmark->parts; part < landmark->parts + landmark->part_count; part++) {
        if (part->deliveries > built) continue;
        count += same && part->movement.kind == MOVEMENT_NONE
                     ? landmark_part_obstacle_count(part)
                     : landmark_part_obstacles(part, landmark_part_placed(landmark, sites, part, time_s),
                                               around->obstacles + count);
    }
    around->count = count;
    around->changes++;
}

static void point_at(Physics *physics, const Surroundings *around) {
    physics->obstacles = around->obstacles;
    physics->obstacle_count = around->count;
    physics->clear.obstacle_radius_m = 0;
}

void surroundings_update(Vehicle *vehicle) {
    Surroundings *around = vehicle->surroundings;
    if (!around) return;
    follow(around, vehicle);
    Physics *physics = &vehicle->physics;
    if (vehicle->surroundings_seen == around->changes && physics->obstacles == around->obstacles) return;
    vehicle->surroundings_seen = around->changes;
    point_at(physics, around);
    point_at(&vehicle->freighter_physics, around);
}

/* To the craft's centre from the nearest of a part's matter, or to its ball if that is beyond `care_m`. */
static double gap_m(const Vehicle *vehicle, const LandmarkPart *part, double time_s, double care_m) {
    const Stance stance =
        landmark_part_placed(vehicle->surroundings->landmark, vehicle->world->sites, part, time_s);
    const Vec3 own = quat_unrotate(stance.attitude, vec3_sub(vehicle->flight.position, stance.position));
    double least_m = vec3_distance(own, part->middle) - part->radius_m;
    if (least_m > care_m) return least_m;
    least_m = INFINITY;
    for (const Solid *solid = part->solids; solid < part->solids + part->solid_count; solid++)
        if (solid_is_matter(solid))
            least_m = fmin(least_m, obstacle_distance_m(&solid->shape, own, &(Vec3){0}));
    return least_m;
}

/* Nothing that moves comes into the lane, so a craft on the pad is never in the way. */
static bool machines_stop(const Vehicle *vehicle) {
    const Landmark *landmark = surroundings_landmark(vehicle);
    if (!landmark || vehicle->flight.status == FLIGHT_FLYING) return false;
    const Pad *pad = &vehicle->world->sites->pads[landmark->pad];
    const double out_m = vec3_distance(vehicle->flight.position, pad->position);
    if (out_m < pad->radius_m || out_m > FOLLOWED_M) return false;
    const double care_m = craft_radius_m(&vehicle->physics.craft) + STOPS_SHORT_M, now_s = clock_s(vehicle);
    for (const LandmarkPart *part = landmark->parts; part < landmark->parts + landmark->part_count; part++) {
        const MovementKind kind = part->movement.kind;
        if (kind == MOVEMENT_NONE || kind == MOVEMENT_FIRE ||
            part->deliveries > growth_built(vehicle, landmark))
            continue;
        const double next_m = gap_m(vehicle, part, now_s + STEP_S, care_m);
        if (next_m < care_m && next_m < gap_m(vehicle, part, now_s, INFINITY) - SLIGHT_M) return true;
    }
    return false;
}

void surroundings_tick(Vehicle *vehicle) {
    if (machines_stop(vehicle)) vehicle->machines_stopped_s += FLIGHT_TICK_S;
}

double surroundings_clock_s(const Vehicle *vehicle, double ahead_s) {
    return clock_s(vehicle) + (machines_stop(vehicle) ? 0 : ahead_s);
}

const Landmark *surroundings_landmark(const Vehicle *vehicle) {
    return vehicle->surroundings ? vehicle->surroundings->landmark : NULL;
}

double surroundings_top_m(const Vehicle *vehicle, Vec3 to, double margin_m) {
    const Physics *physics = &vehicle->physics;
    const Vec3 from = vehicle->flight.position, up = vec3_unit(from);
    const Vec3 way = vec3_reject(vec3_scale(vec3_unit(to), vec3_length(from)), up), ahead = vec3_unit(way);
    double top_m = -INFINITY;
    for (int i = vehicle->world->sites->structure_count; i < physics->obstacle_count; i++) {
        const Obstacle *obstacle = &physics->obstacles[i];
        const Vec3 offset = vec3_reject(vec3_sub(obstacle->centre, from), up);
        const Vec3 aside =
            vec3_add_scaled(offset, ahead, -clamp(vec3_dot(offset, ahead), 0, vec3_length(way)));
        if (vec3_dot(obstacle->centre, up) > 0 &&
            vec3_length(aside) < margin_m + obstacle_reach_m(obstacle, vec3_scale(vec3_unit(aside), -1)))
            top_m =
                fmax(top_m, physics_altitude_m(physics, obstacle->centre) + obstacle_reach_m(obstacle, up));
    }
    return top_m;
}
