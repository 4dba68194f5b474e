/* The powered approach. Across the ground it follows a curve of speed against range: a steady deceleration
 * that eases off over the last few seconds. Downward it aims to arrive at the same time, and never falls
 * faster than it can stop. */
#include "flight/collision.h"
#include "flight/guidance/laws.h"
#include "flight/slung/load.h"
#include "math/scalar.h"

static const double HEIGHT_GAIN_PER_S = 0.6, FASTEST_CLIMB_M_S = 4; /* with which it regains a height */

static const double SET_DOWN_M_S = 0.6, SET_DOWN_DRIFT_M_S = 0.25; /* of a slung load */

/* In which an error in the rate of climb dies away. */
static double climb_response_s(const NavState *now) { return 0.6 + 0.3 * now->lag_s; }

/* The curve is motion_stopping_speed(). Solved for the braking that puts the craft on it now, that is
 * v^2 / (2 (range - v settle)). The room is kept above a tenth of the range, so the answer stays finite. */
static double braking_needed(const NavState *now) {
    if (now->closing <= 0) return 0;
    const double room_m = now->range_m - now->closing * now->settle_s;
    return now->closing * now->closing / (2 * fmax(room_m, 0.1 * now->range_m + 1));
}

/* Upward, it must level off at half the gate's height: v^2 / (2 room), and its weight, g less speed^2 / r. */
Push approach_need(const NavState *now) {
    const double room_m = fmax(now->height_m - now->tuning[TUNING_GATE_M] / 2, 1);
    /* Drag is left out, since it fades as the craft slows. */
    const double weight = now->gravity - now->speed * now->speed / now->distance_m;
    const double levelling = now->climb < 0 ? now->climb * now->climb / (2 * room_m) + weight : 0;
    return (Push){vec3_scale(now->toward, -braking_needed(now)), fmax(levelling, lookahead_upward(now))};
}

double approach_braking_m_s2(const NavState *now) {
    /* From a hover, leaning 45 degrees (a = g) covers the ground on the least fuel. From high up there is no
     * hurry: 2 g range / height is enough, down to g / 4. A craft that takes over 3 s to turn plans on less.
     * One that is over 20 s away and already braking usefully keeps its present curve. */
    const double most = nav_spare_m_s2(now, now->tuning[TUNING_BRAKE_SHARE]);
    const double unhurried = 2 * now->gravity * now->range_m / fmax(now->height_m, 1);
    const double easy =
        fmin(clamp(unhurried, 0.25 * now->gravity, now->gravity), most * fmin(1, 3 / now->turn_s));
    const double needed = fmin(braking_needed(now), now->thrust);
    return needed > 0.4 * easy && now->range_m > 20 * now->closing ? needed : fmax(needed, easy);
}

/* An estimate, to compare with an arc's. Speeding up from v to a peak p and braking to rest, both at a,
 * covers (2 p^2 - v^2) / (2 a), so p^2 = a range + v^2 / 2. That takes (level delta-v) / a of time, for which
 * the engine bears the weight; the speed's square averages p^2 / 3, and relieves it by that over r. It costs
 * at least the speed of a free fall. The two parts are at right angles. */
double approach_cost_m_s(const NavState *now, double braking) {
    const double peak = sqrt(braking * now->range_m + now->speed * now->speed / 2);
    const Vec3 catching_up = vec3_sub(vec3_scale(now->toward, peak), now->drift);
    const double level_m_s = peak + vec3_length(catching_up);
    const double weight = now->gravity * (1 - peak * peak / (3 * now->gravity * now->distance_m));
    const double holding_m_s = fmax(weight, 0) * level_m_s / braking - now->climb;
    const double falling_m_s = sqrt(now->climb * now->climb + 2 * now->gravity * fmax(now->height_m, 0));
    const double upward_m_s = fmax(holding_m_s, falling_m_s);
    return sqrt(level_m_s * level_m_s + upward_m_s * upward_m_s);
}

/* Feed-forward plus feedback. On the curve, d(range) = (v / a + settle) dv, so closing at c changes its speed
 * at -c a / (v + a settle). Drifting across at w turns the line to the site at w / range. The error left is
 * closed in a fifth of the time to go, so that early corrections are gentle. */
static Vec3 level_push(const NavState *now, double braking, double arrival_s) {
    const double speed = motion_stopping_speed(braking, now->settle_s, now->range_m);
    /* How the curve's velocity changes as the craft moves: along the way to the site, and across it. */
    const Vec3 along = vec3_scale(now->toward, now->closing), across = vec3_sub(now->drift, along);
    const Vec3 following = vec3_add_scaled(vec3_scale(along, -braking / (speed + braking * now->settle_s)),
                                           across, -speed / fmax(now->range_m, 1e-3));
    const Vec3 error = vec3_sub(vec3_scale(now->toward, speed), now->drift);
    const double response_s = fmax(now->settle_s, arrival_s / 5);
    return vec3_sub(vec3_add_scaled(following, error, 1 / response_s), now->disturbance);
}

/* An engine that may cut out at any moment calls for a slower descent and a longer flare: by a factor of 2 if
 * it is out for an eighth of the time. */
static double caution(const NavState *now) {
    return flight_in_trouble(now->physics, now->flight) ? 1 + 8 * now->physics->rules.trouble_sputter : 1;
}

static double flare_m(const NavState *now) { return now->tuning[TUNING_FLARE_M] * caution(now); }

/* The height to keep until it is within 0.6 m of the site and drifts at under 0.4 of the limit: a metre for
 * each metre off, which is a 45 degree funnel, and two for each m/s too fast. */
static double holding_height_m(const NavState *now) {
    const double drift_m_s =
        now->laden ? SET_DOWN_DRIFT_M_S : 0.4 * now->physics->rules.limits[CRITERION_DRIFT];
    const double off_target_m = fmax(now->range_m - 0.6, 0), too_fast = fmax(now->speed - drift_m_s, 0);
    return fmin(now->tuning[TUNING_GATE_M], off_target_m + 2 * too_fast);
}

/* The acceleration that keeps it on the fastest descent that still ends at `last_climb`, `room_m` further
 * down. That descent is f = sqrt(last^2 + 2 a room), and sinking at s slows it at a s / f: the feed-forward
 * term. The lift is what the level push leaves of T. Over the length of a stop, speed^2 averages half its
 * first value. */
static double descent_limit(const NavState *now, double room_m, double last_climb, double level_push_m_s2) {

    if (room_m <= 0) return (last_climb - now->climb) / climb_response_s(now);
    const double lift = sqrt(fmax(now->thrust * now->thrust - level_push_m_s2 * level_push_m_s2, 0));
    const double weight = now->gravity - now->speed * now->speed / (2 * now->distance_m);
    const double planned = now->tuning[TUNING_DESCENT_SHARE] * (lift - weight) / caution(now);
    const double needed =
        now->climb < last_climb ? (now->climb * now->climb - last_climb * last_climb) / (2 * room_m) : 0;
    const double braking = fmax(fmax(planned, 0.02 * now->gravity), fmin(needed, now->thrust));
    const double fastest = sqrt(last_climb * last_climb + 2 * braking * room_m);
    return braking * fmax(-now->climb, 0) / fastest + (-fastest - now->climb) / climb_response_s(now);
}

/* Where the descent should end for now. */
typedef struct {
    double drop_m; /* from the feet down to there */
    double climb;  /* the rate of climb wanted over the last metres */
} DescentEnd;

static double clearance_m(const NavState *now) {
    return now->laden ? load_clearance_m(now->physics, &now->flight->sling)
                      : collision_clearance_m(now->physics, now->flight->position, now->flight->attitude);
}

static DescentEnd descent_end(const NavState *now, bool to_land) {

    const double slowest_climb = -HEIGHT_GAIN_PER_S * flare_m(now);
    if (!to_land)
        return (DescentEnd){now->height_m,
                            clamp(-HEIGHT_GAIN_PER_S * now->height_m, slowest_climb, FASTEST_CLIMB_M_S)};
    /* Over the last metres, what counts is the ground under its lowest point and not the site's height. */
    double agl_m = now->height_m;
    if (now->range_m < 10 && now->height_m < 15) agl_m = fmax(clearance_m(now), 0);
    const double hold_m = holding_height_m(now), drop_m = agl_m - hold_m;
    const double touchdown =
        now->laden ? SET_DOWN_M_S
                   : now->tuning[TUNING_TOUCHDOWN] * now->physics->rules.limits[CRITERION_DESCENT];
    if (hold_m == 0) return (DescentEnd){drop_m, -touchdown};
    /* It keeps just above the height at which it would count as landed. */
    const double short_m = now->physics->rules.limits[CRITERION_ALTITUDE] + 0.2 - drop_m;
    return (DescentEnd){
        drop_m, clamp(HEIGHT_GAIN_PER_S * short_m, fmax(-touchdown, slowest_climb), FASTEST_CLIMB_M_S)};
}

static double climb_rate_change(const NavState *now, DescentEnd end, double arrival_s,
                                double level_push_m_s2) {
    const double room_m = end.drop_m - flare_m(now);
    const double stoppable = descent_limit(now, room_m, end.climb, level_push_m_s2);
    /* A path whose height is cubic in time, and that comes to rest `drop` lower after t, starts with the
     * acceleration -(6 drop / t + 4 climb) / t. It is capped at g / 2 upward, and t is kept above 2 s, since
     * the gains grow without bound on arrival. */
    const double time_s = fmax(arrival_s, 2), in_step = -(6 * end.drop_m / time_s + 4 * now->climb) / time_s;
    if (room_m > 0) return fmax(stoppable, fmin(in_step, 0.5 * now->gravity));
    /* The site is level with it or above, and still far off: the cubic spreads the climb over the way. */
    const bool climbing_to_site = arrival_s > 8;
    return climbing_to_site ? fmax(in_step, fmin(stoppable, 0)) : stoppable;
}

/* The time to go is that of the steady braking, plus two time constants of settling, which fade out within
 * about 5 m of the site. */
Push approach_close(const NavState *now, double braking, bool to_land) {
    const double hardest = fmax(braking, fmin(braking_needed(now), now->thrust + now->thrusters));
    const double settling_s = 2 * now->settle_s * now->range_m / (now->range_m + 5);
    const double arrival_s =
        motion_stopping_speed(hardest, now->settle_s, now->range_m) / hardest + settling_s;
    const Vec3 level = level_push(now, hardest, arrival_s);
    const double rising =
        climb_rate_change(now, descent_end(now, to_land), arrival_s, fmin(vec3_length(level), hardest));
    return (Push){level, rising + now->net_g};
}

Push approach_push(const NavState *now, double braking, bool to_land) {
    return lookahead_guard(now, approach_close(now, braking, to_land));
}
