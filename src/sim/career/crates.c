#include "sim/career/crates.h"

#include <string.h>

#include "flight/rock.h"
#include "sim/career/ledger.h"
#include "sim/radio.h"

#define DROP_M_S 3.0 /* with which a crate is pushed out sideways */
#define FRAGILE_FALL_M_S 6.0
enum { FALL_TICKS = 2 };

static void remove_crate(Career *career, int index) {
    memmove(&career->crates[index], &career->crates[index + 1],
            (size_t)(--career->crate_count - index) * sizeof(Crate));
}

bool crates_jettison(Vehicle *vehicle, int index, Error *error) {
    Career *career = vehicle->career;
    const Flight *flight = &vehicle->flight;
    if (!career->hold_count)
        return error_set(error, career_sortie(career) ? "a sortie's load cannot be dropped: abandon it"
                                                      : "the hold is empty");
    if (index >= career->hold_count)
        return error_set(error, "there is no load %d: the hold has %d", index + 1, career->hold_count);
    for (int i = career->hold_count - 1; i >= 0; i--) {
        if (index != NONE && i != index) continue;
        if (career->crate_count == CRATE_MAX) remove_crate(career, 0);
        const Vec3 velocity =
            vec3_add_scaled(flight->velocity, quat_right(flight->attitude), DROP_M_S * (1 + 0.2 * i));
        career->crates[career->crate_count++] =
            (Crate){ledger_take_out(vehicle, i), flight->position, velocity, true};
    }
    if (!career->hold_count) vehicle->target = vehicle_next_stop(vehicle);
    radio_say(vehicle, career->last_pad, RADIO_JETTISON);
    return true;
}

static bool is_within_reach(const Vehicle *vehicle, const Crate *crate) {
    return !crate->falling && vec3_distance(crate->position, vehicle->flight.position) <= CRATE_REACH_M;
}

bool crates_within_reach(const Vehicle *vehicle) {
    for (int i = 0; i < vehicle->career->crate_count; i++)
        if (is_within_reach(vehicle, &vehicle->career->crates[i])) return true;
    return false;
}

bool crates_collect(Vehicle *vehicle, Error *error) {
    Career *career = vehicle->career;
    if (vehicle->flight.status != FLIGHT_LANDED || !crates_within_reach(vehicle))
        return error_set(error, "land within %g m of dropped cargo to collect it", CRATE_REACH_M);
    const int before = career->hold_count;
    for (int i = career->crate_count - 1; i >= 0; i--) {
        const Lot lot = career->crates[i].lot;
        if (!is_within_reach(vehicle, &career->crates[i]) || !ledger_check_room(career, lot.kg, error))
            continue;
        ledger_stow(vehicle, lot);
        remove_crate(career, i);
        messages_post(&vehicle->messages, MESSAGE_NOTICE, "%s, %.0f kg, is aboard again.",
                      career_lot_name(career, &lot), lot.kg);
    }
    if (vehicle->target == NONE) vehicle->target = vehicle_next_stop(vehicle);
    return career->hold_count > before;
}

/* A cave's wall or roof takes most of its speed, and it falls on. */
static void glance_off_rock(const Physics *physics, Crate *crate, Vec3 from) {
    const double share = rock_sweep(physics, from, crate->position), kept = 0.3, clear_m = 0.1;
    if (share > 1) return;
    Vec3 normal = {0};
    crate->position = vec3_lerp(from, crate->position, share);
    const double depth_m = -rock_distance_m(physics, crate->position, 0, &normal);
    if (vec3_dot(normal, vec3_unit(crate->position)) > 0.5) return;
    crate->position = vec3_add_scaled(crate->position, normal, 1.5 * depth_m + clear_m);
    crate->velocity = vec3_scale(vec3_reject(crate->velocity, normal), kept);
}

/* The body's rotation is left out: it would move a crate by metres. */
static void fall(Vehicle *vehicle, Crate *crate) {
    const Physics *physics = &vehicle->physics;
    const double step_s = FALL_TICKS * FLIGHT_TICK_S, radius_m = vec3_length(crate->position);
    crate->velocity = vec3_add_scaled(crate->velocity, crate->position,
                                      -step_s * physics->body.gm_m3_s2 / (radius_m * radius_m * radius_m));
    const Vec3 from = crate->position;
    crate->position = vec3_add_scaled(crate->position, crate->velocity, step_s);
    glance_off_rock(physics, crate, from);
    const double altitude_m = physics_altitude_m(physics, crate->position);
    if (altitude_m > physics->surface.highest_m ||
        altitude_m > physics_upper_bound_m(physics, crate->position, 100))
        return;
    const double ground_m = physics_ground_m(physics, crate->position);
    if (altitude_m > ground_m) return;
    if (career_lot_is_fragile(vehicle->career, &crate->lot) &&
        vec3_length(crate->velocity) > FRAGILE_FALL_M_S)
        crate->lot.condition /= 4;
    *crate = (Crate){crate->lot, vec3_scale(vec3_unit(crate->position), physics->body.radius_m + ground_m)};
}

void crates_tick(Vehicle *vehicle) {
    if (vehicle->flight.tick % FALL_TICKS) return;
    for (int i = 0; i < vehicle->career->crate_count; i++)
        if (vehicle->career->crates[i].falling) fall(vehicle, &vehicle->career->crates[i]);
}
