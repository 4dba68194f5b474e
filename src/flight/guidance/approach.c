/* The powered approach. Across the ground it follows a curve of speed against range: a steady deceleration
 * that eases off over the last few seconds. Downward it aims to arrive at the same time, and never falls
 * faster than it can stop. */
#include "flight/collision.h"
#include "flight/guidance/guidance.h"
#include "math/scalar.h"

/* The root of: range = speed^2 / (2 braking) + speed settle. */
double approach_speed_m_s(const Situation *now, double braking, double range_m) {
    const double knee = braking * now->settle_s;
    return sqrt(2 * braking * range_m + knee * knee) - knee;
}

/* The same equation, for the braking that puts the craft on the curve now. */
static double braking_needed(const Situation *now) {
    if (now->closing <= 0) return 0;
    const double room_m = now->range_m - now->closing * now->settle_s;
    return now->closing * now->closing / (2 * fmax(room_m, 0.1 * now->range_m + 1));
}

Push approach_need(const Situation *now) {
    const double room_m = fmax(now->height_m - now->tuning[TUNING_GATE_M] / 2, 1);
    /* Drag is left out, since it fades as the craft slows. */
    const double weight = now->gravity - now->speed * now->speed / now->distance_m;
    const double levelling = now->climb < 0 ? now->climb * now->climb / (2 * room_m) + weight : 0;
    return (Push){vec3_scale(now->toward, -braking_needed(now)), fmax(levelling, lookahead_upward(now))};
}

double approach_braking_m_s2(const Situation *now) {
    /* From a hover, leaning 45 degrees covers the ground on the least fuel. From high up there is no hurry.
     */
    const double most = situation_spare_m_s2(now, now->tuning[TUNING_BRAKE_SHARE]);
    const double unhurried = 2 * now->gravity * now->range_m / fmax(now->height_m, 1);
    const double easy =
        fmin(clamp(unhurried, 0.25 * now->gravity, now->gravity), most * fmin(1, 3 / now->turn_s));
    const double needed = fmin(braking_needed(now), now->thrust);
    return needed > 0.4 * easy && now->range_m > 20 * now->closing ? needed : fmax(needed, easy);
}

double approach_cost_m_s(const Situation *now, double braking) {
    const double peak = sqrt(braking * now->range_m + now->speed * now->speed / 2);
    const Vec3 catching_up = vec3_sub(vec3_scale(now->toward, peak), now->drift);
    const double level_m_s = peak + vec3_length(catching_up);
    const double weight = now->gravity * (1 - peak * peak / (3 * now->gravity * now->distance_m));
    const double holding_m_s = fmax(weight, 0) * level_m_s / braking - now->climb;
    const double falling_m_s = sqrt(now->climb * now->climb + 2 * now->gravity * fmax(now->height_m, 0));
    const double upward_m_s = fmax(holding_m_s, falling_m_s);
    return sqrt(level_m_s * level_m_s + upward_m_s * upward_m_s);
}

static Vec3 level_push(const Situation *now, double braking, double arrival_s) {
    const double speed = approach_speed_m_s(now, braking, now->range_m);
    /* How the curve's velocity changes as the craft moves: along the way to the site, and across it. */
    const Vec3 along = vec3_scale(now->toward, now->closing), across = vec3_sub(now->drift, along);
    const Vec3 following = vec3_add_scaled(vec3_scale(along, -braking / (speed + braking * now->settle_s)),
                                           across, -speed / fmax(now->range_m, 1e-3));
    const Vec3 error = vec3_sub(vec3_scale(now->toward, speed), now->drift);
    const double response_s = fmax(now->settle_s, arrival_s / 5);
    return vec3_sub(vec3_add_scaled(following, error, 1 / response_s), now->blown);
}

/* An engine that may cut out at any moment calls for a slower descent and a longer flare. */
static double caution(const Situation *now) {
    return flight_in_trouble(now->physics, now->flight) ? 1 + 8 * now->physics->rules.trouble_sputter : 1;
}

static double flare_m(const Situation *now) { return now->tuning[TUNING_FLARE_M] * caution(now); }

/* The height to keep until it is over the site and slow enough to land. */
static double holding_height_m(const Situation *now) {
    const double drift_limit = now->physics->rules.limits[CRITERION_DRIFT];
    const double astray_m = fmax(now->range_m - 0.6, 0), too_fast = fmax(now->speed - 0.4 * drift_limit, 0);
    return fmin(now->tuning[TUNING_GATE_M], astray_m + 2 * too_fast);
}

/* The acceleration that keeps it on the fastest descent that still ends at `last_climb`, `room_m` further
 * down. */
static double descent_limit(const Situation *now, double room_m, double last_climb, double level_push_m_s2) {
    const double response_s = 0.6;
    if (room_m <= 0) return (last_climb - now->climb) / response_s;
    const double lift = sqrt(fmax(now->thrust * now->thrust - level_push_m_s2 * level_push_m_s2, 0));
    const double weight = now->gravity - now->speed * now->speed / (2 * now->distance_m);
    const double planned = now->tuning[TUNING_DESCENT_SHARE] * (lift - weight) / caution(now);
    const double needed =
        now->climb < last_climb ? (now->climb * now->climb - last_climb * last_climb) / (2 * room_m) : 0;
    const double braking = fmax(fmax(planned, 0.02 * now->gravity), fmin(needed, now->thrust));
    const double fastest = sqrt(last_climb * last_climb + 2 * braking * room_m);
    return braking * fmax(-now->climb, 0) / fastest + (-fastest - now->climb) / response_s;
}

/* Where the descent should end for now. */
typedef struct {
    double drop_m; /* from the feet down to there */
    double climb;  /* the rate of climb wanted over the last metres */
} Ending;

static Ending ending(const Situation *now, bool to_land) {
    const double response_per_s = 0.6, fastest_climb = 4;
    const double slowest_climb = -response_per_s * flare_m(now);
    if (!to_land)
        return (Ending){now->height_m, clamp(-response_per_s * now->height_m, slowest_climb, fastest_climb)};
    const bool close = now->range_m < 10 && now->height_m < 15;
    const double hold_m = holding_height_m(now),
                 drop_m = (close ? flight_agl_m(now->physics, now->flight) : now->height_m) - hold_m;
    const double touchdown = now->tuning[TUNING_TOUCHDOWN] * now->physics->rules.limits[CRITERION_DESCENT];
    if (hold_m == 0) return (Ending){drop_m, -touchdown};
    /* It keeps just above the height at which it would count as landed. */
    const double short_m = now->physics->rules.limits[CRITERION_ALTITUDE] + 0.2 - drop_m;
    return (Ending){drop_m, clamp(response_per_s * short_m, fmax(-touchdown, slowest_climb), fastest_climb)};
}

static double climb_rate_change(const Situation *now, Ending end, double arrival_s, double level_push_m_s2) {
    const double room_m = end.drop_m - flare_m(now);
    const double stoppable = descent_limit(now, room_m, end.climb, level_push_m_s2);
    /* The cubic path that comes to rest there on arrival, as in Apollo's guidance. */
    const double time_s = fmax(arrival_s, 2), in_step = -(6 * end.drop_m / time_s + 4 * now->climb) / time_s;
    if (room_m > 0) return fmax(stoppable, fmin(in_step, 0.5 * now->gravity));
    const bool climbing_to_site = arrival_s > 8;
    return climbing_to_site ? fmax(in_step, fmin(stoppable, 0)) : stoppable;
}

Push approach_push(const Situation *now, double braking, bool to_land) {
    const double hardest = fmax(braking, fmin(braking_needed(now), now->thrust + now->thrusters));
    const double settling_s = 2 * now->settle_s * now->range_m / (now->range_m + 5);
    const double arrival_s = approach_speed_m_s(now, hardest, now->range_m) / hardest + settling_s;
    const Vec3 level = level_push(now, hardest, arrival_s);
    const double rising =
        climb_rate_change(now, ending(now, to_land), arrival_s, fmin(vec3_length(level), hardest));
    return lookahead_guard(now, (Push){level, rising + now->sag});
}
