/* The autopilot's phases, and when it moves from one to the next. */
#include "flight/guidance/guidance.h"

#include "flight/forecast.h"
#include "flight/guidance/autopilot.h"
#include "math/exact.h"
#include "math/scalar.h"

static const double SHORTEST_ARC_M = 400;
static const Push UPRIGHT = {.upward = 1};

static bool has_goal(const Autopilot *autopilot) { return autopilot->task != AUTOPILOT_LAND; }

static void enter(Autopilot *autopilot, AutopilotPhase phase) {
    autopilot->phase = phase;
    autopilot->burning = false;
    autopilot->look_ticks = LOOK_TICKS;
}

static void begin_approach(const Situation *now, Autopilot *autopilot) {
    autopilot->brake_m_s2 = approach_braking_m_s2(now);
    enter(autopilot, PHASE_APPROACH);
}

/* Whether an arc would beat a powered approach by more than this factor. */
static bool arc_is_cheaper(const Situation *now, double braking, double factor) {
    if (now->range_m < SHORTEST_ARC_M) return false;
    const Arc arc = arc_to_site(now);
    const double turning_m_s = 2 * now->turn_s * now->gravity;
    const double losses = now->thrust / situation_spare_m_s2(now, 1);
    const double cost_m_s =
        (vec3_length(arc.change) + arc.arrival_m_s) * fmin(losses, 1.05 + 20 / arc.arrival_m_s) + turning_m_s;
    return cost_m_s * factor < approach_cost_m_s(now, braking);
}

static void head_for(const Physics *physics, Flight *flight, Vec3 site) {
    flight->autopilot.site = site;
    const Situation now = situation_take(physics, flight);
    if (arc_is_cheaper(&now, approach_braking_m_s2(&now), 1.05))
        enter(&flight->autopilot, PHASE_BOOST);
    else
        begin_approach(&now, &flight->autopilot);
}

static void head_for_goal(const Physics *physics, Flight *flight) {
    const Vec3 goal = flight->autopilot.goal;
    head_for(physics, flight,
             flight->autopilot.task == AUTOPILOT_CRUISE ? site_short_of(physics, flight->position, goal)
                                                        : goal);
}

static bool engine_can_stop(const Situation *now, double height_m) {
    return now->climb > -5 || now->climb * now->climb < 1.4 * (now->thrust - now->gravity) * (height_m - 20);
}

/* While it needs the air to slow it, there is no steering for the goal. */
static bool is_entering_air(const Situation *now) {
    const Physics *physics = now->physics;
    if (physics->body.air_density_kg_m3 == 0) return false;
    const double height_m = now->feet_m - physics_altitude_m(physics, now->flight->autopilot.goal);
    return vec3_length(now->flight->velocity) > 250 || height_m > 1.5 * physics->body.air_scale_height_m ||
           !engine_can_stop(now, height_m);
}

void guidance_begin(const Physics *physics, Flight *flight) {
    Autopilot *autopilot = &flight->autopilot;
    autopilot->site = (Vec3){0};
    autopilot->roof = quat_up(flight->attitude);
    autopilot->ticks = 0;
    const Situation now = situation_take(physics, flight);
    if (!has_goal(autopilot) || is_entering_air(&now))
        enter(autopilot, PHASE_FALL);
    else if (forecast_orbit(physics, flight).stable)
        enter(autopilot, PHASE_ORBIT);
    else
        head_for_goal(physics, flight);
}

/* A quarter of an orbit before the goal is the cheapest place to turn toward it. Nearer will do if it lies
 * along the track, and there is room to come down and stop. */
static bool goal_is_in_reach(const Situation *now, Vec3 goal) {
    const Vec3 there = vec3_unit(goal), ahead = vec3_unit(now->drift);
    const double along_rad = exact_atan2(vec3_dot(there, ahead), vec3_dot(there, now->up));
    const double across = fabs(vec3_dot(there, vec3_cross(ahead, now->up)));
    const double range_m = along_rad * now->distance_m, height_m = now->distance_m - vec3_length(goal);
    if (along_rad > radians(80)) return along_rad < radians(100);
    return across < 0.05 * along_rad && height_m < 0.1 * range_m &&
           range_m > 0.4 * now->speed * now->speed / now->thrust;
}

static void orbit(const Situation *now, Flight *flight) {
    Autopilot *autopilot = &flight->autopilot;
    steering_prepare(now, autopilot, UPRIGHT);
    if (has_goal(autopilot) && !is_entering_air(now)) {
        if (goal_is_in_reach(now, autopilot->goal)) head_for_goal(now->physics, flight);
    } else if (!fall_should_wait(now)) {
        enter(autopilot, PHASE_DEORBIT);
    }
}

static void deorbit(const Situation *now, Autopilot *autopilot) {
    const Vec3 change = fall_deorbit(now);
    if (vec3_length(change) > 0)
        steering_burn(now, autopilot, change);
    else
        enter(autopilot, PHASE_FALL);
}

/* `urgency` is the drop that a stop would take, over the drop that there is room for. */
static Push braking_push(const Situation *now, double urgency) {
    const Vec3 velocity = vec3_add_scaled(now->drift, now->up, fmin(now->climb, 0)),
               against = vec3_scale(vec3_unit(velocity), -1);
    const double planned = now->tuning[TUNING_BRAKE_SHARE] * now->thrust;
    const double size =
        fmin(planned + (planned - 0.5 * now->gravity) * (urgency - 1) * (urgency > 1 ? 5 : 2), now->thrust);
    const Push push = {vec3_scale(vec3_reject(against, now->up), size), vec3_dot(against, now->up) * size};
    return urgency > 1.08 ? lookahead_guard(now, push) : push;
}

static void end_fall(const Situation *now, Flight *flight, const Stop *stop) {
    if (has_goal(&flight->autopilot)) {
        head_for_goal(now->physics, flight);
        return;
    }
    const double braking_s = fmax(stop->time_s, now->speed / situation_spare_m_s2(now, 0.7));
    const Vec3 ahead = vec3_add_scaled(flight->position, now->drift, braking_s / 2 + 1.5 * now->settle_s);
    head_for(now->physics, flight, site_choose(now->physics, ahead));
}

/* How far it may yet drop. Turning to burn takes time, and a craft that is climbing has more room than it
 * seems. */
static double room_to_stop_m(const Situation *now) {
    const Flight *flight = now->flight;
    const double misaligned =
        vec3_distance(quat_up(flight->attitude), vec3_scale(vec3_unit(flight->velocity), -1));
    const double coasting_m =
        now->climb * (now->climb < 0 ? misaligned * now->turn_s : now->climb / (2 * now->gravity));
    return now->feet_m - lookahead_highest_m(&flight->autopilot) + coasting_m;
}

static void fall(const Situation *now, Flight *flight) {
    Autopilot *autopilot = &flight->autopilot;
    const bool looking = autopilot->look_ticks >= LOOK_TICKS;
    if (!autopilot->burning && looking && vec3_length(fall_deorbit(now)) > 0) {
        enter(autopilot, PHASE_ORBIT);
        return;
    }
    /* High up, once a second is often enough. */
    if (!autopilot->burning && !looking && room_to_stop_m(now) > 2000 + 60 * fabs(now->climb)) return;
    const Stop stop = fall_stop(now);
    autopilot->brake_m_s2 = fmax(now->speed / (1.1 * stop.time_s + now->turn_s), 0.01 * now->thrust);
    if (looking) lookahead_scan(now, autopilot, 0);
    const double room_m = room_to_stop_m(now), urgency = room_m > 0 ? stop.drop_m / fmax(room_m, 1) : 2;
    autopilot->burning = urgency > (autopilot->burning ? 0.8 : 1);
    if (autopilot->burning)
        steering_set(now, autopilot, braking_push(now, urgency));
    else
        steering_prepare(now, autopilot, now->climb < 0 || urgency > 0.5 ? braking_push(now, 1) : UPRIGHT);
    const bool nearly_down = autopilot->burning || room_m < 4 * now->tuning[TUNING_GATE_M];
    if ((nearly_down && stop.time_s < now->tuning[TUNING_HANDOVER_S]) ||
        (has_goal(autopilot) && !is_entering_air(now)))
        end_fall(now, flight, &stop);
}

/* The share of the planned thrust that stopping at the site would take. */
static double approach_urgency(const Situation *now) {
    return push_size(approach_need(now)) / (now->tuning[TUNING_BRAKE_SHARE] * now->thrust);
}

static void boost(const Situation *now, Autopilot *autopilot) {
    const Arc arc = arc_to_site(now);
    if (autopilot->look_ticks >= LOOK_TICKS) lookahead_scan(now, autopilot, arc.cruise_m_s);
    const Push push = arc_boost(now, &arc);
    const double left_m_s = vec3_length(arc.change);
    const bool correction = left_m_s < 0.1 * vec3_length(now->flight->velocity) || push.upward <= 0;
    if (correction && lookahead_upward(now) <= fmax(push.upward, 0))
        steering_burn(now, autopilot, arc.change);
    else
        steering_set(now, autopilot, lookahead_guard(now, push));
    const double braking = vec3_length(approach_need(now).level);
    if (braking > situation_spare_m_s2(now, now->tuning[TUNING_BRAKE_SHARE]) ||
        now->range_m < SHORTEST_ARC_M / 2)
        begin_approach(now, autopilot);
    else if (left_m_s < 0.3 + 0.001 * now->speed)
        enter(autopilot, PHASE_COAST);
}

static void coast(const Situation *now, Autopilot *autopilot) {
    const bool looking = autopilot->look_ticks >= LOOK_TICKS;
    if (looking) lookahead_scan(now, autopilot, now->speed);
    const double urgency = approach_urgency(now);
    Push ready = approach_need(now);
    ready.upward = fmax(ready.upward, 0.3 * now->gravity);
    steering_prepare(now, autopilot, now->climb < 0 || urgency > 0.4 ? ready : UPRIGHT);
    if (urgency >= 1 || now->range_m < SHORTEST_ARC_M / 4)
        begin_approach(now, autopilot);
    else if (looking && urgency < 0.4 && now->range_m > 15 * now->turn_s * now->speed &&
             vec3_length(arc_to_site(now).change) > 2 + 0.004 * now->speed)
        enter(autopilot, PHASE_BOOST);
}

static unsigned approach(const Situation *now, Flight *flight) {
    Autopilot *autopilot = &flight->autopilot;
    const bool to_land = autopilot->task != AUTOPILOT_CRUISE, looking = autopilot->look_ticks >= LOOK_TICKS;
    if (looking) lookahead_scan(now, autopilot, INFINITY);
    steering_set(now, autopilot, approach_push(now, autopilot->brake_m_s2, to_land));
    if (looking && now->range_m > 5 * SHORTEST_ARC_M && approach_urgency(now) < 0.5 &&
        arc_is_cheaper(now, autopilot->brake_m_s2, 1.3))
        enter(autopilot, PHASE_BOOST);
    if (to_land || now->range_m > 5 || fabs(now->height_m) > 10 || vec3_length(flight->velocity) > 0.5)
        return 0;
    autopilot_off(flight);
    flight->pilot.modes = (Modes){.gear = flight->pilot.modes.gear, .hover = true, .kill_drift = true};
    return EVENT_AUTOPILOT_DONE;
}

/* While falling it opens as soon as it is safe and would brake. Bound for a site, it opens late and is let go
 * early, since the wind drags the craft for as long as it is open. */
static unsigned work_parachute(const Situation *now, Flight *flight) {
    const Physics *physics = now->physics;
    if (physics->craft.parachute_m2 == 0) return 0;
    const bool falling = flight->autopilot.phase == PHASE_FALL;
    const bool over_site =
        flight->autopilot.phase == PHASE_APPROACH && now->range_m < 0.5 * now->height_m + 30;

    if (flight->parachute == PARACHUTE_OPEN && !falling && engine_can_stop(now, now->height_m) &&
        now->climb > (over_site ? -25 : -60))
        flight->parachute = PARACHUTE_GONE;
    const bool wanted = falling || (over_site && now->climb < -40 && now->height_m < -15 * now->climb);
    if (flight->parachute != PARACHUTE_STOWED || !wanted || now->climb >= 0) return 0;
    const Vec3 wind = physics_wind(physics, flight->position, flight_time_s(flight));
    if (!fall_should_open(now, physics_air_density(physics, now->feet_m),
                          vec3_distance(flight->velocity, wind)))
        return 0;
    flight->parachute = PARACHUTE_OPEN;
    return EVENT_PARACHUTE_OPENED;
}

static unsigned run_phase(const Physics *physics, Flight *flight) {
    const Situation now = situation_take(physics, flight);
    const unsigned events = work_parachute(&now, flight);
    switch (flight->autopilot.phase) {
    case PHASE_ORBIT: orbit(&now, flight); break;
    case PHASE_DEORBIT: deorbit(&now, &flight->autopilot); break;
    case PHASE_FALL: fall(&now, flight); break;
    case PHASE_BOOST: boost(&now, &flight->autopilot); break;
    case PHASE_COAST: coast(&now, &flight->autopilot); break;
    default: return events | approach(&now, flight);
    }
    return events;
}

unsigned guidance_update(const Physics *physics, Flight *flight) {
    const AutopilotPhase phase = flight->autopilot.phase;
    const unsigned events = run_phase(physics, flight);
    const bool moved_on = flight->autopilot.task != AUTOPILOT_OFF && flight->autopilot.phase != phase;
    return moved_on ? events | run_phase(physics, flight) : events;
}
