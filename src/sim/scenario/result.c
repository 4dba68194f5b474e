#include "sim/scenario/result.h"

#include "math/scalar.h"

enum { TOUCH_POINTS = 500, ACCURACY_POINTS = 300, THRIFT_POINTS = 200 };
#define THRIFTY_TIME_S 60.0 /* a craft that needs no fuel earns half of the thrift points in this time */

static int goal_pad(const Game *game) {
    Error unused;
    const int named = sites_find_pad(game->landscape.sites, game->scenario.goal_pad, &unused);
    return named != NONE ? named : sites_nearest_pad(game->landscape.sites, game->flight.position);
}

static void score(Result *result, const Game *game, const Pad *pad) {
    const Flight *flight = &game->flight;
    const double miss = result->offset_m / pad->radius_m;
    const double thrift = game->physics.craft.fuel_kg > 0
                              ? flight->fuel_kg / fmax(game->start_fuel_kg, 1)
                              : THRIFTY_TIME_S / (THRIFTY_TIME_S + flight_time_s(flight));
    result->touch_points =
        (int)(TOUCH_POINTS * landing_score(&flight->touchdown.criteria, &game->physics.rules) / 100);
    result->accuracy_points = (int)(ACCURACY_POINTS / (1 + miss));
    result->thrift_points = (int)(THRIFT_POINTS * sqrt(clamp(thrift, 0, 1)));
    result->score = result->touch_points + result->accuracy_points + result->thrift_points;
}

void result_judge(Game *game) {
    const Flight *flight = &game->flight;
    const bool crashed = flight->status == FLIGHT_CRASHED;
    if (!crashed && (game->scenario.goal == GOAL_NONE || game->result.over)) return;
    const int goal = goal_pad(game);
    const Pad *pad = &game->landscape.sites->pads[goal];
    const double offset_m = geo_distance_m(flight->position, pad->direction, game->physics.body.radius_m);
    if (!crashed && game->scenario.goal == GOAL_PAD && game_pad(game) != goal) {
        messages_post(&game->messages, MESSAGE_NOTICE, "%s is %.0f m away. Lift off and hop over.", pad->name,
                      offset_m);
        return;
    }
    Result *result = &game->result;
    *result = (Result){.over = true,
                       .success = !crashed,
                       .offset_m = offset_m,
                       .fuel_used_kg = game->start_fuel_kg - flight->fuel_kg,
                       .unaided = !game->aided && !flight->touchdown.by_autopilot};
    landing_describe(&flight->touchdown, &game->physics.rules, result->headline, sizeof result->headline);
    if (!crashed) score(result, game, pad);
    game_cue(game, CUE_RESULT);
}
