/* From the acceleration wanted to the controls that give it. */
#include "flight/collision.h"
#include "flight/computer.h"
#include "flight/guidance/laws.h"
#include "flight/slung/cable.h"
#include "flight/slung/swing.h"
#include "math/scalar.h"

/* The roof is aimed as if at least this share of gravity were wanted upward, so that it never lies flat. */
static const double LEAST_UPWARD = 0.1;

static Vec3 shortened(Vec3 vector, double most) {
    const double length = vec3_length(vector);
    return length > most ? vec3_scale(vector, most / length) : vector;
}

/* The tangent of the greatest tilt. Near the ground it must be able to come upright in time: 0.6 of the
 * landing limit at 1.5 m, counting the drop during half a turn, and more with height, the more so if it turns
 * quickly. When slow, it leaves the work to good thrusters, and otherwise avoids wild swings: beyond 0.35 (19
 * degrees), it leans only as much as would take six turning times to cancel its speed. */
static double steepest_lean(const NavState *now) {
    const double at_touchdown = 0.6 * now->physics->rules.limits[CRITERION_TILT];
    const double clearance_m = collision_rough_clearance_m(now->physics, now->flight->position);
    const double room_m = fmax(clearance_m - 1.5 + 0.5 * now->turn_s * fmin(now->climb, 0), 0);
    const double near_ground = at_touchdown + room_m / (4 + 4 * now->turn_s);
    if (now->flight->autopilot.phase == PHASE_BOOST) return near_ground;
    const double pace = (now->speed + 0.05 * now->range_m) / (6 * now->turn_s * now->gravity);
    return fmin(near_ground, (now->thrusters > now->gravity ? 0 : 0.35) + pace);
}

void steering_set(const NavState *now, Autopilot *autopilot, Push push) {
    const double lean = steepest_lean(now), beyond_thrusters = vec3_length(push.level) - now->thrusters;
    /* Steering by the main engine takes some upward push, even when it would rather fall. */
    const double for_steering = fmin(beyond_thrusters / fmax(lean, 1e-6), 0.8 * fmax(now->net_g, 0));
    const double upward = clamp(fmax(push.upward, for_steering), 0, now->thrust);
    const double spare = sqrt(now->thrust * now->thrust - upward * upward);
    const Vec3 by_main = shortened(push.level, fmin(spare, lean * fmax(upward, LEAST_UPWARD * now->gravity)));
    /* Thrusters add to a main engine at its limit only to slow the craft: the need for that is height. */
    const bool slowing = vec3_dot(push.level, now->drift) < 0;
    const Vec3 level =
        shortened(push.level, slowing && autopilot->phase != PHASE_BOOST ? spare + now->thrusters : spare);
    autopilot->push = vec3_add_scaled(level, now->up, upward);
    autopilot->roof = vec3_unit(vec3_add_scaled(by_main, now->up, fmax(upward, LEAST_UPWARD * now->gravity)));
}

void steering_prepare(const NavState *now, Autopilot *autopilot, Push push) {
    steering_set(now, autopilot, push);
    autopilot->push = (Vec3){0};
}

/* It fires within 8 degrees (a cosine of 0.99), and closes the last of the change with a time constant of 0.5
 * s, or more if the engine lags. */
void steering_burn(const NavState *now, Autopilot *autopilot, Vec3 change_of_velocity) {
    autopilot->roof = vec3_unit(change_of_velocity);
    const bool aligned = vec3_dot(autopilot->roof, quat_up(now->flight->attitude)) > 0.99;
    autopilot->push =
        shortened(vec3_scale(change_of_velocity, aligned ? 1 / (0.5 + 1.3 * now->lag_s) : 0), now->thrust);
}

/* While the roof is not yet where it should be, this is the best fit, with height weighed more than drift.
 * The thrust f that minimises |f roof - push|^2 + k (f roof.up - push.up)^2 is (push.roof + k roof.up
 * push.up) / (1 + k roof.up^2). */
static double throttle_for(Vec3 push, Vec3 roof, Vec3 up, double thrust) {
    const double extra_weight = 3, upright = vec3_dot(roof, up);
    const double fit = (vec3_dot(push, roof) + extra_weight * upright * vec3_dot(push, up)) /
                       (1 + extra_weight * upright * upright);
    return thrust > 0 ? clamp(fit / thrust, 0, 1) : 0;
}

/* It faces where it is going, as seen from a craft that had not leant. It yaws at 0.6 of the rate that it
 * could, and not at all within 30 m of the goal, where the bearing swings, or when upside down. */
static double yaw_rate(const Physics *physics, const Flight *flight, Vec3 up) {
    const Vec3 goal = flight->autopilot.goal, offset = vec3_reject(vec3_sub(goal, flight->position), up);
    const Vec3 drift = vec3_reject(flight->velocity, up);
    const Vec3 facing = flight->autopilot.phase == PHASE_PASSAGE ? passage_facing(physics, flight)
                        : flight->autopilot.phase == PHASE_RUN_IN
                            ? vec3_reject(flight->autopilot.gate.velocity, up)
                        : vec3_length(goal) > 0 ? offset
                                                : drift;
    if (vec3_length(facing) < 30 || flight->touching || vec3_dot(quat_up(flight->attitude), up) < -0.5)
        return 0;
    return 0.6 *
           computer_yaw_to(physics, flight, quat_rotate(quat_between(up, quat_up(flight->attitude)), facing));
}

/* The load gets what it can of the push along the cable as it is, while the craft flies round it to where the
 * roof should point. In a coast that is done slowly, since flying round the load also pulls it off its arc. A
 * stuck thruster is cancelled here, so that the load never feels it. */
static Vec3 laden_push(const Physics *physics, const Flight *flight, const Authority *authority) {
    const Autopilot *autopilot = &flight->autopilot;
    const Vec3 up = vec3_unit(flight->position), cable = cable_direction(physics, flight);
    const bool idle = vec3_length(autopilot->push) == 0;
    const Vec3 aligning = swing_aligning(physics, flight, autopilot->roof, idle ? 3 : INFINITY);
    if (idle && vec3_length(aligning) < 0.02) return (Vec3){0};
    const double along =
        authority->main_m_s2 * throttle_for(autopilot->push, cable, up, authority->main_m_s2);
    const double stuck =
        motion_stuck_n(flight) / (flight_mass_kg(physics, flight) + flight_hooked_kg(flight));
    return vec3_add_scaled(vec3_add_scaled(aligning, cable, along), quat_right(flight->attitude), -stuck);
}

Controls steering_controls(const Physics *physics, const Flight *flight) {
    const Autopilot *autopilot = &flight->autopilot;
    const Craft *craft = &physics->craft;
    const Authority authority = motion_authority(physics, flight);
    const bool laden = flight_carries_load(flight);
    const Vec3 push = laden ? laden_push(physics, flight, &authority) : autopilot->push;
    const Vec3 up = vec3_unit(flight->position), own_push = quat_unrotate(flight->attitude, push);
    const Vec3 spin =
        computer_spin_to_roof(physics, flight, laden ? cable_direction(physics, flight) : autopilot->roof);
    const double top_gear = craft->gears[CRAFT_GEARS - 1];
    const double most = top_gear * authority.main_m_s2;
    const double lift =
        laden ? clamp(own_push.z / most, 0, 1) : throttle_for(push, quat_up(flight->attitude), up, most);
    Controls controls = {
        .lift = motion_lead(craft, flight, lift),
        .ahead = craft->fore_n > 0 ? clamp(own_push.y / (top_gear * authority.fore_m_s2), -1, 1) : 0,
        .slide = craft->side_n > 0 ? clamp(own_push.x / (top_gear * authority.side_m_s2), -1, 1) : 0,
        .pitch = spin.x / craft->turn_rad_s,
        .roll = spin.y / craft->turn_rad_s,
        .yaw = yaw_rate(physics, flight, up) / craft->turn_rad_s,
        .modes = {.gear = CRAFT_GEARS, .manual = true},
    };
    if (!craft->computer) controls.modes.aim = autopilot->roof;
    return controls;
}
