#include "flight/sling.h"

#include "flight/slung/load.h"
#include "math/scalar.h"

static const double RELEASE_M_S = 0.5; /* a load that slides faster is not yet set down */

void sling_lay(const Physics *physics, Flight *flight, SlungLoad load, Vec3 direction, double heading_rad) {
    flight->sling = (Sling){SLING_LOOSE, load, .position = physics_ground_at(physics, direction),
                            .attitude = geo_attitude(direction, (Angles){.heading_rad = heading_rad})};
    load_seat(physics, &flight->sling);
}

Vec3 sling_beside(const Physics *physics, const Flight *flight, SlungLoad load) {
    return physics_beside(physics, flight->position,
                          geo_angles(flight->position, flight->attitude).heading_rad,
                          load_berth_m(&physics->craft, &load) / physics->body.radius_m);
}

double sling_distance_m(const Physics *physics, const Flight *flight, Vec3 direction) {
    return geo_distance_m(flight->sling.position, direction, physics->body.radius_m);
}

bool sling_is_underneath(const Physics *physics, const Flight *flight) {
    return sling_distance_m(physics, flight, flight->position) <
           load_berth_m(&physics->craft, &flight->sling.load) - 2;
}

double sling_height_m(const Physics *physics, const Flight *flight) {
    return flight->sling.touching ? 0 : fmax(load_clearance_m(physics, &flight->sling), 0);
}

double sling_hook_gap_m(const Physics *physics, const Flight *flight) {
    const Vec3 up = vec3_unit(flight->position);
    const Vec3 offset = vec3_sub(flight_winch(physics, flight), flight->sling.position);
    const double above_m = vec3_dot(offset, up), aside_m = vec3_length(vec3_reject(offset, up));
    const double short_m = above_m - clamp(above_m, 0, physics->craft.cable_m);
    return sqrt(aside_m * aside_m + short_m * short_m);
}

double sling_slack_m(const Physics *physics, const Flight *flight) {
    return fmax(physics->craft.cable_m - vec3_distance(flight_winch(physics, flight), flight->sling.position),
                0);
}

double sling_swing_rad(const Physics *physics, const Flight *flight) {
    return geo_arc_rad(vec3_sub(flight_winch(physics, flight), flight->sling.position), flight->position);
}

bool sling_can_hook(const Physics *physics, const Flight *flight, Error *error) {
    const Craft *craft = &physics->craft;
    const Sling *sling = &flight->sling;
    if (craft->cable_m == 0) return error_set(error, "this craft has no cable");
    if (flight->status == FLIGHT_CRASHED) return error_set(error, "the craft is wrecked");
    if (sling->state == SLING_EMPTY) return error_set(error, "there is no load to hook");
    if (sling->state == SLING_HOOKED) return error_set(error, "the load is hooked already");
    if (sling->load.mass_kg + flight->cargo_kg > craft->cargo_kg)
        return error_set(error, "the load weighs %.0f kg, and the craft can take %.0f kg more",
                         sling->load.mass_kg, craft->cargo_kg - flight->cargo_kg);
    const double distance_m = vec3_distance(flight_winch(physics, flight), sling->position);
    if (flight->status == FLIGHT_LANDED)
        return distance_m <= craft->cable_m ||
               error_set(error, "the load is %.0f m away, and the cable is %.0f m long", ceil(distance_m),
                         craft->cable_m);
    const double gap_m = sling_hook_gap_m(physics, flight);
    return gap_m <= SLING_HOOK_REACH_M ||
           error_set(error, "the hook is %.0f m from the load: bring it within %.0f m", ceil(gap_m),
                     SLING_HOOK_REACH_M);
}

bool sling_hook(const Physics *physics, Flight *flight, Error *error) {
    if (!sling_can_hook(physics, flight, error)) return false;
    Sling *sling = &flight->sling;
    sling->state = SLING_HOOKED;
    sling->overrun_m =
        fmax(vec3_distance(flight_winch(physics, flight), sling->position) - physics->craft.cable_m, 0);
    return true;
}

bool sling_cut(Flight *flight, Error *error) {
    if (flight->sling.state != SLING_HOOKED) return error_set(error, "no load is hooked");
    load_unhook(&flight->sling);
    return true;
}

bool sling_release(Flight *flight, Error *error) {
    const Sling *sling = &flight->sling;
    if (sling->state == SLING_HOOKED && (!sling->touching || vec3_length(sling->velocity) > RELEASE_M_S))
        return error_set(error, "set the load down first, or cut it loose");
    return sling_cut(flight, error);
}

void sling_reseat(const Physics *physics, Flight *flight, Vec3 from) {
    Sling *sling = &flight->sling;
    if (sling->state == SLING_EMPTY) return;
    if (flight_carries_load(flight)) {
        sling->position = vec3_add(sling->position, vec3_sub(flight->position, from));
        sling->velocity = flight->velocity;
    }
    if (sling->touching && flight->parked && sling_is_underneath(physics, flight))
        sling->position = physics_ground_at(
            physics,
            physics_beside(physics, flight->position, geo_bearing_rad(flight->position, sling->position),
                           load_berth_m(&physics->craft, &sling->load) / physics->body.radius_m));
    if (sling->touching || load_clearance_m(physics, sling) < 0) load_seat(physics, sling);
    const double reach_m = physics->craft.cable_m + SLING_HOOK_REACH_M,
                 distance_m = vec3_distance(flight_winch(physics, flight), sling->position);
    if (sling->state == SLING_HOOKED) sling->overrun_m = fmax(distance_m - physics->craft.cable_m, 0);
    if (distance_m > reach_m) load_unhook(sling);
}

const char *const SLUNG_NAMES[SLUNG_KINDS] = {
    [SLUNG_BOX] = "box", [SLUNG_WRECK] = "wreck", [SLUNG_MODULE] = "module"};
