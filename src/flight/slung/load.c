#include "flight/slung/load.h"

#include "flight/motion.h"
#include "flight/rock.h"
#include "flight/slung/damage.h"
#include "math/scalar.h"

enum { RESTING_TICKS = FLIGHT_TICKS_PER_S / 2 };

static const double FRICTION = 0.7;       /* it holds on a slope of 35 degrees */
static const double SCRAPE_PER_M = 0.004; /* the damage of being dragged faster than is gentle */
static const double SKIN_M = 0.02;        /* within this of the ground it still counts as touching */
static const double TURNING_PER_S = 4;    /* at which its box comes into line */
static const double TALLEST_STRUCTURE_M = 500;

/* What it rests on or presses against. */
typedef struct {
    double clearance_m; /* along the normal */
    Vec3 normal;
} Support;

/* It bridges the ground between opposite corners, unless the ground under its centre is higher. */
static Support ground_support(const Physics *physics, const Sling *sling) {
    const Vec3 up = vec3_unit(sling->position), half = vec3_scale(sling->load.size_m, 0.5);
    const Quat level = quat_multiply(quat_between(quat_up(sling->attitude), up), sling->attitude);
    Vec3 spots[4];
    for (int i = 0; i < 4; i++) {
        const Vec3 corner = quat_rotate(level, craft_corner((Vec3){half.x, half.y, 0}, i));
        spots[i] = physics_ground_at(physics, vec3_add(sling->position, corner));
    }
    const Vec3 normal = vec3_unit(vec3_cross(vec3_sub(spots[0], spots[2]), vec3_sub(spots[1], spots[3])));
    const double bridged_m =
        fmax(vec3_length(spots[0]) + vec3_length(spots[2]), vec3_length(spots[1]) + vec3_length(spots[3])) /
        2;
    const double ground_m = fmax(bridged_m, vec3_length(physics_ground_at(physics, up)));
    return (Support){(vec3_length(sling->position) - ground_m) * vec3_dot(normal, up) - half.z, normal};
}

/* Against a structure, or the rock of a cave, it is an upright drum. */
static Support drum_support(const Sling *sling, double distance_m, Vec3 normal) {
    const Vec3 up = vec3_unit(sling->position), size = sling->load.size_m;
    return (Support){distance_m - fabs(vec3_dot(normal, up)) * size.z / 2 -
                         vec3_length(vec3_reject(normal, up)) * (size.x + size.y) / 4,
                     normal};
}

static Support rock_support(const Physics *physics, const Sling *sling) {
    Vec3 normal = vec3_unit(sling->position);
    const double distance_m =
        rock_distance_m(physics, sling->position, vec3_length(sling->load.size_m), &normal);
    return drum_support(sling, distance_m, normal);
}

static Support structure_support(const Physics *physics, const Sling *sling) {
    const double reach_m = vec3_length(sling->load.size_m);
    Support nearest = {INFINITY};
    for (int i = 0; i < physics->obstacle_count; i++) {
        const Obstacle *obstacle = &physics->obstacles[i];
        if (vec3_distance(sling->position, obstacle->centre) > reach_m + obstacle_radius_m(obstacle))
            continue;
        Vec3 normal;
        const double distance_m = obstacle_distance_m(obstacle, sling->position, &normal);
        const Support support = drum_support(sling, distance_m, normal);
        if (support.clearance_m < nearest.clearance_m) nearest = support;
    }
    return nearest;
}

/* The finest ground is slow to read along a fast track, so it is read only where it is near. */
static double rough_clearance_m(const Physics *physics, const Sling *sling, double spacing_m) {
    return physics_altitude_m(physics, sling->position) - sling->load.size_m.z / 2 -
           physics_smooth_ground_m(physics, sling->position, spacing_m);
}

static bool is_far_up(const Physics *physics, const Sling *sling) {
    return physics_altitude_m(physics, sling->position) > physics->surface.highest_m + TALLEST_STRUCTURE_M ||
           rough_clearance_m(physics, sling, 100) > TALLEST_STRUCTURE_M;
}

static bool is_near_ground(const Physics *physics, const Sling *sling) {
    return rough_clearance_m(physics, sling, 5) < 8 + vec3_length(sling->load.size_m);
}

double load_clearance_m(const Physics *physics, const Sling *sling) {
    if (is_far_up(physics, sling)) return rough_clearance_m(physics, sling, 100);
    return is_near_ground(physics, sling) ? ground_support(physics, sling).clearance_m
                                          : rough_clearance_m(physics, sling, 5);
}

static void turn_toward(Sling *sling, Vec3 up, double share) {
    const Vec3 own = quat_up(sling->attitude);
    sling->attitude =
        quat_unit(quat_multiply(quat_between(own, vec3_unit(vec3_lerp(own, up, share))), sling->attitude));
}

void load_seat(const Physics *physics, Sling *sling) {
    const Vec3 up = vec3_unit(sling->position);
    const Support ground = ground_support(physics, sling);
    sling->position = vec3_add_scaled(sling->position, up, -ground.clearance_m / vec3_dot(ground.normal, up));
    turn_toward(sling, ground.normal, 1);
    sling->velocity = (Vec3){0};
    sling->touching = sling->resting = true;
}

/* By the midpoint method, as the craft moves. Air is left out. */
void load_fall(const Physics *physics, Flight *flight) {
    Sling *sling = &flight->sling;
    const Vec3 first = motion_in_vacuum(physics, flight, sling->position, sling->velocity);
    const Vec3 mid_position = vec3_add_scaled(sling->position, sling->velocity, FLIGHT_TICK_S / 2);
    const Vec3 mid_velocity = vec3_add_scaled(sling->velocity, first, FLIGHT_TICK_S / 2);
    sling->position = vec3_add_scaled(sling->position, mid_velocity, FLIGHT_TICK_S);
    sling->velocity = vec3_add_scaled(
        sling->velocity, motion_in_vacuum(physics, flight, mid_position, mid_velocity), FLIGHT_TICK_S);
}

unsigned load_strike(Sling *sling, double speed_m_s) {
    if (speed_m_s <= SLING_GENTLE_M_S) return 0;
    const double before = sling->damage;
    sling->struck_m_s = speed_m_s;
    sling->damage = fmin(before + (speed_m_s - SLING_GENTLE_M_S) / (SLING_RUINOUS_M_S - SLING_GENTLE_M_S), 1);
    return before < 1 ? EVENT_LOAD_DAMAGED : 0;
}

/* It does not bounce. Coulomb friction takes up to FRICTION times the closing speed from the sliding, and a
 * load that it holds does not creep. */
static unsigned press(Sling *sling, Support support, Vec3 from) {
    if (support.clearance_m >= 0) return 0;
    sling->position = vec3_add_scaled(sling->position, support.normal, -support.clearance_m);
    const double closing = -vec3_dot(sling->velocity, support.normal);
    if (closing <= 0) return 0;
    const Vec3 along = vec3_reject(sling->velocity, support.normal);
    const double sliding = fmax(vec3_length(along) - FRICTION * closing, 0);
    sling->velocity = vec3_scale(vec3_unit(along), sliding);
    if (sliding == 0 && sling->touching)
        sling->position =
            vec3_sub(sling->position, vec3_reject(vec3_sub(sling->position, from), support.normal));
    if (sliding > SLING_GENTLE_M_S)
        sling->damage = fmin(sling->damage + SCRAPE_PER_M * sliding * FLIGHT_TICK_S, 1);
    return load_strike(sling, closing);
}

static unsigned come_to_rest(Flight *flight) {
    Sling *sling = &flight->sling;
    const double weight_n = sling->load.mass_kg * flight->gravity_m_s2;
    const bool still =
        sling->touching && vec3_length(sling->velocity) < 0.01 && sling->tension_n < weight_n / 2;
    sling->still_ticks = still ? min_int(sling->still_ticks + 1, RESTING_TICKS) : 0;
    const bool was_resting = sling->resting;
    sling->resting = still && (was_resting || sling->still_ticks == RESTING_TICKS);
    if (!sling->resting) return 0;
    sling->velocity = (Vec3){0};
    return was_resting ? 0 : EVENT_LOAD_RESTS;
}

unsigned load_touch(const Physics *physics, Flight *flight, Vec3 from) {
    Sling *sling = &flight->sling;
    const Vec3 up = vec3_unit(sling->position), velocity = sling->velocity;
    Support below = {INFINITY};
    unsigned events = 0;
    if (!is_far_up(physics, sling)) {
        const Support structure = structure_support(physics, sling);
        events |= press(sling, structure, from);
        const double share = rock_sweep(physics, from, sling->position);
        if (share < 1) sling->position = vec3_lerp(from, sling->position, share);
        const bool by_rock = rock_is_close(physics, sling->position);
        if (by_rock)
            below = rock_support(physics, sling);
        else if (is_near_ground(physics, sling))
            below = ground_support(physics, sling);
        events |= press(sling, below, from);
        if (by_rock && vec3_dot(below.normal, up) < 0.7)
            below = (Support){INFINITY}; /* a wall bears nothing */
        if (structure.clearance_m < below.clearance_m && vec3_dot(structure.normal, up) > 0.7)
            below = structure;
    }
    const bool touching = below.clearance_m < (sling->touching ? SKIN_M : 0);
    if (touching && !sling->touching) {
        sling->struck_m_s = fmax(-vec3_dot(velocity, below.normal), 0);
        events |= EVENT_LOAD_DOWN;
    }
    sling->touching = touching;
    if (touching)
        turn_toward(sling, below.normal, 3 * TURNING_PER_S * FLIGHT_TICK_S);
    else if (sling->tension_n > 0)
        turn_toward(sling, vec3_unit(vec3_sub(flight_winch(physics, flight), sling->position)),
                    TURNING_PER_S * FLIGHT_TICK_S);
    return events | come_to_rest(flight);
}
