#include "flight/guidance/guidance.h"

#include "flight/forecast.h"
#include "flight/guidance/laws.h"
#include "flight/rock.h"
#include "math/exact.h"
#include "terrain/caves/route.h"

/* Tuned: over less, turning to boost and turning back to brake would take up the whole coast. */
static const double SHORTEST_ARC_M = 400;
/* How much cheaper an arc must be. Breaking off an approach takes more, or the two would alternate. */
static const double ARC_GAIN_TO_START = 1.05, ARC_GAIN_TO_SWITCH = 1.3;
/* Urgency is what a stop would take over what is planned for it, so braking begins at 1. Above the first of
 * these it turns to be ready; below the second, a burn that has got ahead of its plan pauses. */
static const double READY_URGENCY = 0.4, PAUSE_URGENCY = 0.8;
/* Rates of descent at which the parachute opens over the site, and is let go over it and away from it. */
static const double OPEN_M_S = 40, RELEASE_OVER_SITE_M_S = 25, RELEASE_M_S = 60;
static const Push UPRIGHT = {.upward = 1};

static bool has_goal(const Autopilot *autopilot) { return autopilot->task != AUTOPILOT_LAND; }

static void enter(Autopilot *autopilot, AutopilotPhase phase) {
    autopilot->phase = phase;
    autopilot->burning = false;
    autopilot->look_ticks = LOOK_TICKS;
}

static void begin_approach(const NavState *now, Autopilot *autopilot) {
    autopilot->brake_m_s2 = approach_braking_m_s2(now);
    enter(autopilot, PHASE_APPROACH);
}

/* Whether an arc would beat a powered approach by more than this factor. An arc costs its two impulses, and
 * the weight borne during two turns. Real burns lose to gravity: at worst T / sqrt(T^2 - g^2), that of a
 * level burn that holds its height; otherwise an allowance of 5% and 20 m/s each. */
static bool arc_is_cheaper(const NavState *now, double braking, double factor) {
    if (now->range_m < SHORTEST_ARC_M) return false;
    const Arc arc = arc_to_site(now);
    const double turning_m_s = 2 * now->turn_s * now->gravity;
    const double short_burn_losses = 1.05 + 20 / arc.arrival_m_s;
    const double losses = fmin(now->thrust / nav_spare_m_s2(now, 1), short_burn_losses);
    const double cost_m_s = (vec3_length(arc.change) + arc.arrival_m_s) * losses + turning_m_s;
    return cost_m_s * factor < approach_cost_m_s(now, braking);
}

static void head_for(const Physics *physics, Flight *flight, Vec3 site) {
    flight->autopilot.site = site;
    const NavState now = nav_state(physics, flight);
    if (arc_is_cheaper(&now, approach_braking_m_s2(&now), ARC_GAIN_TO_START))
        enter(&flight->autopilot, PHASE_BOOST);
    else
        begin_approach(&now, &flight->autopilot);
}

static void head_for_goal(const Physics *physics, Flight *flight) {
    Vec3 site = flight->autopilot.goal;
    const Cave *cave = rock_cave_at(physics, site);
    if (cave)
        site = route_gate(cave);
    else if (flight->autopilot.task == AUTOPILOT_CRUISE)
        site = site_short_of(physics, flight->position, site);
    if (flight->autopilot.task == AUTOPILOT_APPROACH) site = gate_plan(physics, flight);
    head_for(physics, flight, site);
}

/* v^2 < 2 a h, with a 0.7 of the thrust beyond hovering, and 20 m to spare. Under 5 m/s is no danger. */
static bool engine_can_stop(const NavState *now, double height_m) {
    return now->climb > -5 || now->climb * now->climb < 1.4 * (now->thrust - now->gravity) * (height_m - 20);
}

/* While it needs the air to slow it, there is no steering for the goal. That is taken to be so above 250 m/s,
 * and above the thick air of the lowest 1.5 scale heights. */
static bool is_entering_air(const NavState *now) {
    const Physics *physics = now->physics;
    if (physics->body.air_density_kg_m3 == 0) return false;
    const double height_m = now->feet_m - physics_altitude_m(physics, now->flight->autopilot.goal);
    return vec3_length(now->flight->velocity) > 250 || height_m > 1.5 * physics->body.air_scale_height_m ||
           !engine_can_stop(now, height_m);
}

/* To the site in the cave that it is in or over, or else out to that cave's gate. */
static void begin_passage(const NavState *now, Autopilot *autopilot, const Cave *cave) {
    const bool stays = autopilot->task == AUTOPILOT_TO && rock_cave_at(now->physics, autopilot->goal) == cave;
    autopilot->site = !has_goal(autopilot) ? passage_site(now, cave)
                      : stays              ? autopilot->goal
                                           : route_gate(cave);
    enter(autopilot, PHASE_PASSAGE);
}

void guidance_engage(const Physics *physics, Flight *flight, AutopilotTask task, Vec3 goal) {
    Autopilot *autopilot = &flight->autopilot;
    *autopilot = (Autopilot){
        .task = task, .goal = goal, .roof = quat_up(flight->attitude), .gate.seed = autopilot->gate.seed};
    flight->handed_over = AUTOPILOT_OFF;
    flight->pilot.modes.hover = flight->pilot.modes.kill_drift = false;
    flight->pilot.throttle = 0;
    const NavState now = nav_state(physics, flight);
    const Cave *cave = rock_cave_at(physics, flight->position);
    if (cave)
        begin_passage(&now, autopilot, cave);
    else if (!has_goal(autopilot) || is_entering_air(&now))
        enter(autopilot, PHASE_FALL);
    else if (forecast_orbit(physics, flight).stable)
        enter(autopilot, PHASE_ORBIT);
    else
        head_for_goal(physics, flight);
}

/* A quarter of an orbit before the goal, give or take 10 degrees, is the cheapest place to turn toward it.
 * Nearer will do if it lies within 3 degrees of the track, the way down is no steeper than 1 in 10, and the
 * range is most (0.8) of the v^2 / (2 T) that a stop takes. */
static bool goal_is_in_reach(const NavState *now, Vec3 goal) {
    const Vec3 there = vec3_unit(goal), ahead = vec3_unit(now->drift);
    const double along_rad = exact_atan2(vec3_dot(there, ahead), vec3_dot(there, now->up));
    const double across = fabs(vec3_dot(there, vec3_cross(ahead, now->up)));
    const double range_m = along_rad * now->distance_m, height_m = now->distance_m - vec3_length(goal);
    if (along_rad > radians(80)) return along_rad < radians(100);
    return across < 0.05 * along_rad && height_m < 0.1 * range_m &&
           range_m > 0.4 * now->speed * now->speed / now->thrust;
}

static void orbit(const NavState *now, Flight *flight) {
    Autopilot *autopilot = &flight->autopilot;
    steering_prepare(now, autopilot, UPRIGHT);
    if (has_goal(autopilot) && !is_entering_air(now)) {
        if (goal_is_in_reach(now, autopilot->goal)) head_for_goal(now->physics, flight);
    } else if (!fall_should_wait(now)) {
        enter(autopilot, PHASE_DEORBIT);
    }
}

static void deorbit(const NavState *now, Autopilot *autopilot) {
    const Vec3 change = fall_deorbit(now);
    if (vec3_length(change) > 0)
        steering_burn(now, autopilot, change);
    else
        enter(autopilot, PHASE_FALL);
}

/* `urgency` is the drop that a stop would take, over the drop that there is room for. The thrust is a
 * proportional control that holds it at 1, with more gain when behind than when ahead. At 8% behind, a burn
 * along the path is no longer enough, and it also climbs for the ground ahead. */
static Push braking_push(const NavState *now, double urgency) {
    const Vec3 velocity = vec3_add_scaled(now->drift, now->up, fmin(now->climb, 0)),
               against = vec3_scale(vec3_unit(velocity), -1);
    const double planned = now->tuning[TUNING_BRAKE_SHARE] * now->thrust;
    const double size =
        fmin(planned + (planned - 0.5 * now->gravity) * (urgency - 1) * (urgency > 1 ? 5 : 2), now->thrust);
    const Push push = {vec3_scale(vec3_reject(against, now->up), size), vec3_dot(against, now->up) * size};
    return urgency > 1.08 ? lookahead_guard(now, push) : push;
}

/* With no goal, it looks for a site where it would stop: braking steadily covers half of speed times time,
 * here on 0.7 of the thrust, and settling adds a little. */
static void head_for_safe_ground(const NavState *now, Flight *flight, const Stop *stop) {
    const double braking_s = fmax(stop->time_s, now->speed / nav_spare_m_s2(now, 0.7));
    const Vec3 ahead = vec3_add_scaled(flight->position, now->drift, braking_s / 2 + 1.5 * now->settle_s);
    head_for(now->physics, flight, site_choose(now->physics, ahead));
}

/* How far it may yet drop. It goes on falling while it turns to burn, and a craft that is climbing gains
 * climb^2 / (2 g) more. */
static double room_to_stop_m(const NavState *now) {
    const Flight *flight = now->flight;
    const double misaligned =
        vec3_distance(quat_up(flight->attitude), vec3_scale(vec3_unit(flight->velocity), -1));
    const double coasting_m =
        now->climb * (now->climb < 0 ? misaligned * now->turn_s : now->climb / (2 * now->gravity));
    return now->feet_m - lookahead_highest_m(&flight->autopilot) + coasting_m;
}

static void fall(const NavState *now, Flight *flight) {
    Autopilot *autopilot = &flight->autopilot;
    const bool looking = autopilot->look_ticks >= LOOK_TICKS;
    if (!autopilot->burning && looking && vec3_length(fall_deorbit(now)) > 0) {
        enter(autopilot, PHASE_ORBIT);
        return;
    }
    /* Over 2 km and a minute above the ground, once a second is often enough. */
    if (!autopilot->burning && !looking && room_to_stop_m(now) > 2000 + 60 * fabs(now->climb)) return;
    const Stop stop = fall_stop(now);
    /* The mean level braking of that stop, on the slow side, tells the scan where it will go. */
    autopilot->brake_m_s2 = fmax(now->speed / (1.1 * stop.time_s + now->turn_s), 0.01 * now->thrust);
    if (looking) lookahead_scan(now, autopilot, 0);
    const double room_m = room_to_stop_m(now), urgency = room_m > 0 ? stop.drop_m / fmax(room_m, 1) : 2;
    autopilot->burning = urgency > (autopilot->burning ? PAUSE_URGENCY : 1);
    if (autopilot->burning)
        steering_set(now, autopilot, braking_push(now, urgency));
    else
        steering_prepare(now, autopilot, now->climb < 0 || urgency > 0.5 ? braking_push(now, 1) : UPRIGHT);
    const bool nearly_down = autopilot->burning || room_m < 4 * now->tuning[TUNING_GATE_M];
    const bool over = nearly_down && stop.time_s < now->tuning[TUNING_HANDOVER_S];
    if (has_goal(autopilot) && (over || !is_entering_air(now))) head_for_goal(now->physics, flight);
    if (!has_goal(autopilot) && over) head_for_safe_ground(now, flight, &stop);
}

/* The share of the planned thrust that stopping at the site would take. */
static double approach_urgency(const NavState *now) {
    const Push need = approach_need(now);
    const double size = sqrt(vec3_dot(need.level, need.level) + need.upward * need.upward);
    return size / (now->tuning[TUNING_BRAKE_SHARE] * now->thrust);
}

/* Bringing the cable round for a correction would move the load by about this much, so less is let be. */
static double laden_error_m_s(const NavState *now) { return now->laden ? 3 : 0; }

static void boost(const NavState *now, Autopilot *autopilot) {
    const Arc arc = arc_to_site(now);
    if (autopilot->look_ticks >= LOOK_TICKS) lookahead_scan(now, autopilot, arc.cruise_m_s);
    const Push push = arc_boost(now, &arc);
    const double left_m_s = vec3_length(arc.change);
    /* What is left is small, or downward: it can point straight along that without bearing its weight. */
    const bool correction = left_m_s < 0.1 * vec3_length(now->flight->velocity) || push.upward <= 0;
    if (correction && lookahead_upward(now) <= fmax(push.upward, 0))
        steering_burn(now, autopilot, arc.change);
    else
        steering_set(now, autopilot, lookahead_guard(now, push));
    /* It coasts once it is on the arc to 0.3 m/s and 0.1%, unless it is already time to brake. */
    const double braking = vec3_length(approach_need(now).level);
    if (braking > nav_spare_m_s2(now, now->tuning[TUNING_BRAKE_SHARE]) || now->range_m < SHORTEST_ARC_M / 2)
        begin_approach(now, autopilot);
    else if (left_m_s < 0.3 + laden_error_m_s(now) + 0.001 * now->speed)
        enter(autopilot, PHASE_COAST);
}

/* It corrects the arc only for an error several times what ended the boost, so the two do not alternate, and
 * only while it is 15 turning times from the site. */
static void coast(const NavState *now, Autopilot *autopilot) {
    const bool looking = autopilot->look_ticks >= LOOK_TICKS;
    if (looking) lookahead_scan(now, autopilot, now->speed);
    const double urgency = approach_urgency(now);
    Push ready = approach_need(now);
    ready.upward = fmax(ready.upward, 0.3 * now->gravity);
    steering_prepare(now, autopilot, now->climb < 0 || urgency > READY_URGENCY ? ready : UPRIGHT);
    if (urgency >= 1 || now->range_m < SHORTEST_ARC_M / 4)
        begin_approach(now, autopilot);
    else if (looking && urgency < READY_URGENCY && now->range_m > 15 * now->turn_s * now->speed &&
             vec3_length(arc_to_site(now).change) > 2 + 0.004 * now->speed + 4 * laden_error_m_s(now))
        enter(autopilot, PHASE_BOOST);
}

static unsigned hand_over(Flight *flight) {
    const bool hovering = flight->autopilot.task == AUTOPILOT_CRUISE;
    flight->handed_over = flight->autopilot.task;
    autopilot_off(flight);
    flight->pilot.modes =
        (Modes){.gear = flight->pilot.modes.gear, .hover = hovering, .kill_drift = hovering};
    return EVENT_AUTOPILOT_DONE;
}

static unsigned run_in(const NavState *now, Flight *flight) {
    steering_set(now, &flight->autopilot, gate_push(now));
    return gate_is_passed(now) ? hand_over(flight) : 0;
}

static void passage(const NavState *now, Flight *flight) {
    Autopilot *autopilot = &flight->autopilot;
    const Cave *cave = caves_under(now->physics->surface.caves, flight->position);
    const bool to_land = rock_cave_at(now->physics, autopilot->site);
    if (cave && (to_land || now->height_m < -15))
        steering_set(now, autopilot, passage_push(now, cave, to_land));
    else if (has_goal(autopilot))
        head_for_goal(now->physics, flight);
    else
        enter(autopilot, PHASE_FALL);
}

static unsigned approach(const NavState *now, Flight *flight) {
    Autopilot *autopilot = &flight->autopilot;
    const Cave *cave = autopilot->task == AUTOPILOT_TO ? rock_cave_at(now->physics, autopilot->goal) : NULL;
    if (cave && route_is_over_shaft(cave, flight->position) && now->height_m < 30 && now->speed < 2.5) {
        begin_passage(now, autopilot, cave);
        return 0;
    }
    const bool to_land = autopilot->task == AUTOPILOT_LAND || (autopilot->task == AUTOPILOT_TO && !cave),
               looking = autopilot->look_ticks >= LOOK_TICKS;
    if (looking) lookahead_scan(now, autopilot, INFINITY);
    steering_set(now, autopilot, approach_push(now, autopilot->brake_m_s2, to_land));
    /* With far to go and thrust in hand, an arc may have become the better way. */
    if (looking && now->range_m > 5 * SHORTEST_ARC_M && approach_urgency(now) < 0.5 &&
        arc_is_cheaper(now, autopilot->brake_m_s2, ARC_GAIN_TO_SWITCH))
        enter(autopilot, PHASE_BOOST);
    if (autopilot->task == AUTOPILOT_APPROACH && gate_is_near_entry(now)) enter(autopilot, PHASE_RUN_IN);
    const bool hovering =
        now->range_m <= 5 && fabs(now->height_m) <= 10 && vec3_length(flight->velocity) <= 0.5;
    return autopilot->task == AUTOPILOT_CRUISE && hovering ? hand_over(flight) : 0;
}

/* While falling it opens as soon as it is safe and would brake. Bound for a site, it opens late (15 s up,
 * within a cone of 1 in 2 over the site) and is let go early, since the wind drags the craft for as long as
 * it is open. */
static unsigned work_parachute(const NavState *now, Flight *flight) {
    const Physics *physics = now->physics;
    if (physics->craft.parachute_m2 == 0) return 0;
    const bool falling = flight->autopilot.phase == PHASE_FALL;
    const bool over_site =
        flight->autopilot.phase == PHASE_APPROACH && now->range_m < 0.5 * now->height_m + 30;

    if (flight->parachute == PARACHUTE_OPEN && !falling && engine_can_stop(now, now->height_m) &&
        now->climb > -(over_site ? RELEASE_OVER_SITE_M_S : RELEASE_M_S))
        flight->parachute = PARACHUTE_GONE;
    const bool wanted = falling || (over_site && now->climb < -OPEN_M_S && now->height_m < -15 * now->climb);
    if (flight->parachute != PARACHUTE_STOWED || !wanted || now->climb >= 0) return 0;
    const double airspeed_m_s = vec3_distance(flight->velocity, motion_wind(physics, flight));
    if (!fall_should_open(now, physics_air_density(physics, now->feet_m), airspeed_m_s)) return 0;
    flight->parachute = PARACHUTE_OPEN;
    return EVENT_PARACHUTE_OPENED;
}

static unsigned run_law(const Physics *physics, Flight *flight) {
    const NavState now = nav_state(physics, flight);
    const unsigned events = work_parachute(&now, flight);
    switch (flight->autopilot.phase) {
    case PHASE_ORBIT: orbit(&now, flight); break;
    case PHASE_DEORBIT: deorbit(&now, &flight->autopilot); break;
    case PHASE_FALL: fall(&now, flight); break;
    case PHASE_BOOST: boost(&now, &flight->autopilot); break;
    case PHASE_COAST: coast(&now, &flight->autopilot); break;
    case PHASE_PASSAGE: passage(&now, flight); break;
    case PHASE_RUN_IN: return events | run_in(&now, flight);
    default: return events | approach(&now, flight);
    }
    return events;
}

/* With its load on the ground: it has arrived, or has yet to pick the load up. */
static unsigned tend_load(const Physics *physics, Flight *flight) {
    Autopilot *autopilot = &flight->autopilot;
    const bool arrived =
        autopilot->task == AUTOPILOT_LAND || carry_is_on_the_mark(physics, flight, autopilot->goal);
    if (!arrived) {
        const NavState now = nav_state(physics, flight);
        const Push push = carry_pick_up(&now);
        autopilot->roof = now.up;
        autopilot->push = vec3_add_scaled(push.level, now.up, fmax(push.upward, 0));
        return 0;
    }
    guidance_engage(physics, flight, AUTOPILOT_TO, site_beside_load(physics, flight));
    autopilot->load_down = true;
    return run_law(physics, flight);
}

static unsigned run_phase(const Physics *physics, Flight *flight) {
    if (flight->sling.state != SLING_HOOKED) return run_law(physics, flight);
    if (flight->sling.touching) return (flight->autopilot.load_down ? run_law : tend_load)(physics, flight);
    Flight load = carry_as_craft(physics, flight);
    const unsigned events = run_law(physics, &load);
    flight->autopilot = load.autopilot;
    flight->handed_over = load.handed_over;
    flight->pilot = load.pilot;
    return events;
}

bool guidance_can_lift_off(const Physics *physics, const Flight *flight) {
    const bool fuelled = flight->fuel_kg > 0 || physics->craft.fuel_kg == 0;
    const double own_kg = flight_mass_kg(physics, flight);
    const double burden = flight->sling.touching ? 1 + flight_hooked_kg(flight) / own_kg : 1;
    return fuelled && motion_authority(physics, flight).main_m_s2 > burden * flight->gravity_m_s2;
}

bool guidance_is_at(const Physics *physics, const Flight *flight, Vec3 goal) {
    if (flight->sling.state == SLING_HOOKED) return carry_is_on_the_mark(physics, flight, goal);
    return geo_distance_m(flight->position, goal, physics->body.radius_m) < 5 &&
           rock_cave_at(physics, flight->position) == rock_cave_at(physics, goal);
}

void guidance_replan(const Physics *physics, Flight *flight) {
    const Autopilot old = flight->autopilot;
    if (old.task == AUTOPILOT_OFF) return;
    guidance_engage(physics, flight, old.task,
                    old.task == AUTOPILOT_LAND ? old.goal : physics_ground_at(physics, old.goal));
    flight->autopilot.load_down = old.load_down;
}

bool guidance_resume(const Physics *physics, Flight *flight, const Autopilot *before) {
    if (before->task == AUTOPILOT_LAND || before->load_down ||
        guidance_is_at(physics, flight, before->goal) || !guidance_can_lift_off(physics, flight))
        return false;
    flight->autopilot.gate.seed = before->gate.seed;
    guidance_engage(physics, flight, before->task, before->goal);
    return true;
}

Controls guidance_controls(const Physics *physics, Flight *flight, unsigned *events) {
    Autopilot *autopilot = &flight->autopilot;
    if (flight->status == FLIGHT_LANDED && !guidance_can_lift_off(physics, flight)) {
        autopilot_off(flight);
    } else if (autopilot->ticks == 0) {
        const AutopilotPhase phase = autopilot->phase;
        *events |= run_phase(physics, flight);
        /* A new phase runs at once, so that no push is left over from the old one. */
        if (autopilot->task != AUTOPILOT_OFF && autopilot->phase != phase)
            *events |= run_phase(physics, flight);
    }
    if (autopilot->task == AUTOPILOT_OFF) return (Controls){.modes = flight->pilot.modes};
    autopilot->ticks = (autopilot->ticks + 1) % GUIDANCE_TICKS;
    if (autopilot->look_ticks < LOOK_TICKS) autopilot->look_ticks++;
    return steering_controls(physics, flight);
}
