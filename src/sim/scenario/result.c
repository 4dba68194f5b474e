#include "sim/scenario/result.h"

#include <stdio.h>

#include "flight/sling.h"
#include "math/scalar.h"

enum { TOUCH_POINTS = 500, ACCURACY_POINTS = 300, THRIFT_POINTS = 200 };
#define THRIFTY_TIME_S 60.0 /* a craft that needs no fuel earns half of the thrift points in this time */

static int goal_pad(const Vehicle *vehicle) {
    Error unused;
    const int named = sites_find_pad(vehicle->world->sites, vehicle->world->scenario.goal_pad, &unused);
    return named != NONE ? named : sites_nearest_pad(vehicle->world->sites, vehicle->flight.position);
}

static void score(Result *result, const Vehicle *vehicle, const Pad *pad) {
    const Flight *flight = &vehicle->flight;
    const double miss = result->offset_m / pad->radius_m;
    const double thrift = vehicle->physics.craft.fuel_kg > 0
                              ? flight->fuel_kg / fmax(vehicle->start_fuel_kg, 1)
                              : THRIFTY_TIME_S / (THRIFTY_TIME_S + flight_time_s(flight));
    Touchdown centred = flight->touchdown; /* accuracy has points of its own */
    centred.offset_m = 0;
    result->touch_points = (int)(TOUCH_POINTS * landing_score(&centred, &vehicle->physics.rules) / 100 *
                                 (1 - flight->sling.damage));
    result->accuracy_points = (int)(ACCURACY_POINTS / (1 + miss));
    const double par_s = vehicle->world->scenario.par_s;
    if (par_s > 0) result->time_s = flight->touchdown.time_s;
    result->thrift_points =
        (int)(THRIFT_POINTS * (par_s > 0 ? fmin(par_s / result->time_s, 1) : sqrt(clamp(thrift, 0, 1))));
    result->score = result->touch_points + result->accuracy_points + result->thrift_points;
}

/* It lies on the pad, or is destroyed. */
static bool load_is_settled(Vehicle *vehicle, const Pad *pad, double offset_m) {
    const Flight *flight = &vehicle->flight;
    if (flight->sling.damage == 1) return true;
    if (flight->sling.touching && offset_m <= pad->radius_m) return true;
    if (flight->sling.state == SLING_HOOKED || !sling_can_hook(&vehicle->physics, flight, &(Error){0}))
        messages_post(&vehicle->messages, MESSAGE_NOTICE, "The load is %.0f m from %s.", offset_m, pad->name);
    return false;
}

void result_judge(Vehicle *vehicle) {
    const Flight *flight = &vehicle->flight;
    const bool crashed = flight->status == FLIGHT_CRASHED,
               landed = flight->touchdown.outcome == OUTCOME_LANDED;
    if (!crashed && (vehicle->world->scenario.goal == GOAL_NONE || vehicle->result.over)) return;
    const int goal = goal_pad(vehicle);
    const Pad *pad = &vehicle->world->sites->pads[goal];
    const bool slung = vehicle->world->scenario.load.mass_kg > 0, ruined = flight->sling.damage == 1;
    const double offset_m = geo_distance_m(slung ? flight->sling.position : flight->position, pad->direction,
                                           vehicle->physics.body.radius_m);
    if (!crashed && slung && vehicle->world->scenario.goal == GOAL_PAD &&
        !load_is_settled(vehicle, pad, offset_m))
        return;
    if (!crashed && !slung && vehicle->world->scenario.goal == GOAL_PAD && vehicle_pad(vehicle) != goal) {
        messages_post(&vehicle->messages, MESSAGE_NOTICE, "%s is %.0f m away. Lift off and hop over.",
                      pad->name, offset_m);
        return;
    }
    Result *result = &vehicle->result;
    *result = (Result){.over = true,
                       .success = landed && !ruined,
                       .offset_m = offset_m,
                       .fuel_used_kg = vehicle->start_fuel_kg - flight->fuel_kg,
                       .unaided = !vehicle->aided && !flight->touchdown.by_autopilot};
    landing_describe(&flight->touchdown, &vehicle->physics.rules, result->headline, sizeof result->headline);
    if (landed && ruined) snprintf(result->headline, sizeof result->headline, "The load was destroyed");
    if (result->success) score(result, vehicle, pad);
    if (result->time_s > 0)
        messages_post(&vehicle->messages, MESSAGE_NOTICE, "Your time is %.2f s.", result->time_s);
    vehicle_cue(vehicle, CUE_RESULT);
}
