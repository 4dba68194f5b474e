/* Keeps the autopilot above the ground and the structures that lie ahead. Once a second it predicts its level
 * track, and notes a floor, the altitude to stay above, at each of AUTOPILOT_LOOKS moments. Between scans,
 * the laws ask what upward push clears those floors. */
#include "flight/collision.h"
#include "flight/guidance/laws.h"
#include "math/scalar.h"

static const double NO_FLOOR_M = -1e9;
static const double TRACK_SHARE = 0.85; /* of full thrust, that the predicted track uses */

/* The looks crowd toward the present. */
static double look_time_s(double span_s, int look) {
    const double share = (look + 1.0) / AUTOPILOT_LOOKS;
    return span_s * share * share;
}

static double obstacle_top_m(const Physics *physics, const Obstacle *obstacle) {
    return physics_altitude_m(physics, obstacle->centre) +
           obstacle_reach_m(obstacle, vec3_unit(obstacle->centre));
}

/* Of the structures that come within `reach_m` of the vertical through a point. That line also leaves the
 * body on its far side, so those well below the surface along it are skipped. */
static double structures_top_m(const Physics *physics, Vec3 point, double reach_m) {
    const Vec3 up = vec3_unit(point);
    double top_m = NO_FLOOR_M;
    for (int i = 0; i < physics->obstacle_count; i++) {
        const Obstacle *obstacle = &physics->obstacles[i];
        const double along_m = vec3_dot(obstacle->centre, up);
        Vec3 normal;
        if (along_m > 0.999 * physics->body.radius_m - 2e4 &&
            obstacle_distance_m(obstacle, vec3_scale(up, along_m), &normal) < reach_m)
            top_m = fmax(top_m, obstacle_top_m(physics, obstacle));
    }
    return top_m;
}

/* The level motion that it expects, on the plane that touches the sphere below the craft. */
typedef struct {
    Vec3 offset, velocity;
} Track;

/* One step of the track: it steers for the lesser of the cruising speed and the approach's curve. */
static void follow(const NavState *now, double cruise_m_s, double braking, double step_s, Track *track) {
    const Vec3 left = vec3_sub(vec3_scale(now->toward, now->range_m), track->offset);
    const double stoppable = motion_stopping_speed(braking, now->settle_s, vec3_length(left));
    const double speed = now->has_site ? fmin(cruise_m_s, stoppable) : 0;
    const Vec3 change = vec3_sub(vec3_scale(vec3_unit(left), speed), track->velocity);
    const double most = (now->has_site ? fmax(braking, nav_spare_m_s2(now, TRACK_SHARE)) : braking) * step_s;
    const Vec3 next = vec3_add_scaled(track->velocity, vec3_unit(change), fmin(vec3_length(change), most));
    track->offset = vec3_add_scaled(track->offset, vec3_add(track->velocity, next), step_s / 2);
    track->velocity = next;
}

/* The time to stop, v / a, and then to cover the range from rest to rest, 2 sqrt(range / a), and to settle.
 */
static double span_s(const NavState *now, double braking) {
    const double stopping_s = now->speed / braking + 2 * sqrt(now->range_m / braking);
    return clamp(stopping_s + 2 * now->settle_s, 10, 100);
}

void lookahead_scan(const NavState *now, Autopilot *autopilot, double cruise_m_s) {
    const Physics *physics = now->physics;
    const bool planned = autopilot->phase == PHASE_APPROACH || !now->has_site;
    const double braking = planned ? autopilot->brake_m_s2 : nav_spare_m_s2(now, TRACK_SHARE);
    const double radius_m = craft_radius_m(&physics->craft), gate_m = now->tuning[TUNING_GATE_M];
    const double clearance_m = fmax(collision_rough_clearance_m(physics, now->flight->position), 0);
    autopilot->look_ticks = 0;
    autopilot->look_span_s = span_s(now, braking);
    Track track = {.velocity = now->drift};
    double before_s = 0;
    for (int look = 0; look < AUTOPILOT_LOOKS; look++) {
        const double time_s = look_time_s(autopilot->look_span_s, look);
        const Vec3 from = track.offset;
        for (int half = 0; half < 2; half++)
            follow(now, cruise_m_s, braking, (time_s - before_s) / 2, &track);
        before_s = time_s;
        const double gap_m = vec3_distance(from, track.offset);
        const double to_site_m =
            now->has_site ? vec3_distance(track.offset, vec3_scale(now->toward, now->range_m)) : INFINITY;
        /* The margin covers what may lie between the looks: the gate's height, and a fifth of the gap. It
         * narrows toward the site at 1 in 2, and asks for no more than a climb from where the craft is on 0.3
         * of the thrust beyond hovering (a t^2 / 2). */
        const double wanted_m =
            fmin(gate_m, 0.5 * (to_site_m - radius_m)) + fmin(0.1 * to_site_m, 0.2 * gap_m);
        const double margin_m =
            fmin(wanted_m, clearance_m + 0.15 * fmax(now->thrust - now->gravity, 0) * time_s * time_s);
        const Vec3 point = vec3_add(now->flight->position, track.offset);
        autopilot->floors_m[look] = NO_FLOOR_M;
        if (to_site_m < 2 * radius_m) continue;
        /* The ground is read no finer than the looks are spaced, or than matters from this height. */
        const double ground_m = physics_top_m(physics, point, 2 + gap_m / 2 + clearance_m / 20);
        const double reach_m = fmin(2 * radius_m + gap_m, radius_m + to_site_m / 2);
        autopilot->floors_m[look] = fmax(ground_m + margin_m, structures_top_m(physics, point, reach_m) +
                                                                  fmin(margin_m, 2 * radius_m));
    }
}

typedef struct {
    double upward, in_s;
} ClimbNeed;

/* Reaching a floor at t takes the steady acceleration 2 (floor - altitude - climb t) / t^2. Floors less than
 * a second away are left to keeping_clear(), since that grows without bound. */
static ClimbNeed greatest_need(const NavState *now) {
    const Autopilot *autopilot = &now->flight->autopilot;
    ClimbNeed greatest = {0};
    for (int look = 0; look < AUTOPILOT_LOOKS; look++) {
        const double time_s =
            look_time_s(autopilot->look_span_s, look) - autopilot->look_ticks * FLIGHT_TICK_S;
        if (time_s < 1) continue;
        const double short_m = autopilot->floors_m[look] - now->feet_m - now->climb * time_s;
        const double upward = 2 * short_m / (time_s * time_s) + now->net_g;
        if (upward > greatest.upward) greatest = (ClimbNeed){upward, time_s};
    }
    return greatest;
}

double lookahead_upward(const NavState *now) { return greatest_need(now).upward; }

/* Away from the site it keeps off the ground just below it, even where the ground ahead falls away. It levels
 * off, with 20% to spare, once that takes 0.6 of the thrust beyond hovering. Below the height wanted, it
 * climbs back at up to 3 m/s. */
static double keeping_clear(const NavState *now, double below_m) {
    const double wanted_m = fmin(0.4 * now->tuning[TUNING_GATE_M], now->range_m / 3 - 1);
    if (wanted_m <= 0) return 0;
    const double levelling =
        now->climb < 0 ? now->climb * now->climb / (2 * fmax(below_m - wanted_m, below_m / 2)) : 0;
    const double urgent = levelling > 0.6 * (now->thrust - now->gravity) ? now->net_g + 1.2 * levelling : 0;
    if (below_m > wanted_m) return urgent;
    return fmax(urgent, now->net_g + 1.5 * (fmin(0.7 * (wanted_m - below_m), 3) - now->climb));
}

Push lookahead_guard(const NavState *now, Push push) {
    const ClimbNeed need = greatest_need(now);
    const double below_m = fmax(collision_rough_clearance_m(now->physics, now->flight->position), 0.1);
    push.upward = fmax(push.upward, fmax(need.upward, keeping_clear(now, below_m)));
    if (need.upward < now->thrust) return push;
    /* It cannot climb over what lies ahead, so it slows down. The main engine joins in, keeping half of its
     * thrust beyond hovering for the climb, if that would stop it in time (v^2 / (2 a) < v t) and the ground
     * just below allows. */
    push.level = vec3_scale(now->drift, -1 / now->settle_s);
    const double climbing = (now->thrust + now->gravity) / 2;
    const double braking = sqrt(fmax(now->thrust * now->thrust - climbing * climbing, 0)) + now->thrusters;
    const double levelling = now->climb < 0 ? now->climb * now->climb / below_m + now->net_g : 0;
    if (now->speed > 2 && now->speed < 2 * braking * need.in_s) push.upward = fmax(climbing, levelling);
    return push;
}

double lookahead_highest_m(const Autopilot *autopilot) {
    double highest_m = NO_FLOOR_M;
    for (int look = 0; look < AUTOPILOT_LOOKS; look++) highest_m = fmax(highest_m, autopilot->floors_m[look]);
    return highest_m;
}
