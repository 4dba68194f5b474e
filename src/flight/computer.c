#include "flight/computer.h"

#include "flight/collision.h"
#include "math/exact.h"
#include "math/scalar.h"

static const double SPIN_RESPONSE_S = 0.04, ATTITUDE_RESPONSE_S = 0.2, CLIMB_RESPONSE_S = 0.4;
static const double THRUSTER_RESPONSE_S = 0.12;
static const double KEY_LEAN = 0.6;    /* the tangent of the lean that the pitch and roll keys give */
static const double STOPPED_M_S = 0.5; /* below this, the back key reverses */
static const double FASTEST_STEERING_M_S = 250; /* above this, turning alone leaves the path be */
static const double SLOWEST_STEERING_RAD_S = 0.18;

/* The craft's motion along level axes under its nose. */
typedef struct {
    const Physics *physics;
    const Flight *flight;
    Authority authority;
    Vec3 right, ahead, up;
    Vec3 velocity; /* along those three */
    double gear;
} Level;

static Level level_axes(const Physics *physics, const Flight *flight, const Controls *controls) {
    const Vec3 up = vec3_unit(flight->position), velocity = flight->velocity;
    const Vec3 ahead =
        quat_rotate(quat_between(quat_up(flight->attitude), up), quat_forward(flight->attitude));
    const Vec3 right = vec3_cross(ahead, up);
    return (Level){physics,
                   flight,
                   motion_authority(physics, flight),
                   right,
                   ahead,
                   up,
                   {vec3_dot(velocity, right), vec3_dot(velocity, ahead), vec3_dot(velocity, up)},
                   physics->craft.gears[clamp_int(controls->modes.gear, 1, CRAFT_GEARS) - 1]};
}

static double clearance_m(const Level *level) {
    return fmax(collision_rough_clearance_m(level->physics, level->flight->position), 0);
}

static double share_of(double wanted, double most) { return most > 0 ? clamp(wanted / most, -1, 1) : 0; }

/* The fastest rate from which the turn can still be stopped within `angle`. */
static double closing_rate(const Physics *physics, const Flight *flight, double angle) {
    const double braking = 0.75 * motion_authority(physics, flight).turn_rad_s2;
    const double knee = braking * ATTITUDE_RESPONSE_S;
    return fmin(sqrt(2 * braking * angle + knee * knee) - knee, physics->craft.turn_rad_s);
}

/* Chords stand in for angles: they are equal when small, and cheaper. */
static Vec3 spin_to_align(const Physics *physics, const Flight *flight, Vec3 own_axis, Vec3 direction) {
    const Vec3 own = quat_unrotate(flight->attitude, direction);
    const double chord = vec3_distance(own, own_axis);
    const Vec3 axis = chord > 1.9999 ? (Vec3){1, 0, 0} : vec3_unit(vec3_cross(own_axis, own));
    return vec3_scale(axis, closing_rate(physics, flight, chord));
}

Vec3 computer_spin_to_roof(const Physics *physics, const Flight *flight, Vec3 roof) {
    return spin_to_align(physics, flight, (Vec3){0, 0, 1}, roof);
}

double computer_yaw_to(const Physics *physics, const Flight *flight, Vec3 direction) {
    const Vec3 own = quat_unrotate(flight->attitude, direction), flat = vec3_unit((Vec3){own.x, own.y, 0});
    if (flat.x == 0 && flat.y == 0) return 0;
    return copysign(closing_rate(physics, flight, vec3_distance(flat, (Vec3){0, 1, 0})), flat.x);
}

double computer_turn_s(const Physics *physics, const Flight *flight) {
    const Craft *craft = &physics->craft;
    const double turning = motion_authority(physics, flight).turn_rad_s2;
    const double rate =
        fmin(craft->turn_rad_s, craft->spin_half_life_s > 0 ? turning * craft->spin_half_life_s : INFINITY);
    return PI / 4 / rate + rate / turning;
}

static double leaning_m_s2(const Physics *physics, const Flight *flight) {
    return physics->craft.lean_rad > 0 ? flight->gravity_m_s2 * exact_tan(physics->craft.lean_rad) : 0;
}

double computer_braking_m_s2(const Physics *physics, const Flight *flight) {
    return motion_authority(physics, flight).fore_m_s2 + leaning_m_s2(physics, flight);
}

static Vec3 turn_toward(const Level *level, Vec3 spin) {
    const Vec3 change = vec3_scale(vec3_sub(spin, level->flight->spin), 1 / SPIN_RESPONSE_S);
    const double most = level->authority.turn_rad_s2;
    return (Vec3){share_of(change.x, most), share_of(change.y, most), share_of(change.z, most)};
}

/* A rate of descent from which it can slow, at leisure, to a soft landing. */
static double safe_descent_m_s(const Level *level) {
    const double gentle = 0.25 * level->physics->rules.limits[CRITERION_DESCENT];
    const double spare = fmax(level->authority.main_m_s2 - level->flight->gravity_m_s2, 0);
    return sqrt(gentle * gentle + 0.5 * spare * fmax(clearance_m(level) - 3, 0));
}

/* The share of a key's thrust that makes a craft with a low tank answer as one with a full tank does. */
static double tameness(const Level *level) {
    const Craft *craft = &level->physics->craft;
    return fmin(flight_mass_kg(level->physics, level->flight) / (craft->dry_kg + craft->fuel_kg), 1);
}

/* Lift is tamed only for fine work near the ground: a fast descent or climb gets all there is. */
static double lift_tameness(const Level *level) {
    const double two_g = share_of(2 * level->flight->gravity_m_s2, level->authority.main_m_s2);
    const double tame = fmax(tameness(level), two_g), limit = level->physics->rules.limits[CRITERION_DESCENT];
    const double hurry =
        fmax(smoothstep(1.2 * limit, 3 * limit, -level->velocity.z), smoothstep(10, 20, level->velocity.z));
    return hurry == 1 ? 1 : lerp(tame, 1, fmax(hurry, smoothstep(200, 400, clearance_m(level))));
}

/* `by_hand` is what the lift key gives when the computer is not holding a height or a rate. */
static double throttle(const Level *level, const Controls *controls, double by_hand) {
    const double upright = vec3_dot(quat_up(level->flight->attitude), level->up);
    if ((!controls->modes.hover && controls->sink == 0) || upright < 0.3 || level->flight->touching)
        return by_hand;
    double climb = 0;
    if (controls->lift > 0)
        climb = controls->lift * fmin(2 + 0.1 * clearance_m(level), 50);
    else if (controls->sink > 0)
        climb = -controls->sink * safe_descent_m_s(level);
    const double push =
        motion_sag_m_s2(level->physics, level->flight) + (climb - level->velocity.z) / CLIMB_RESPONSE_S;
    return fmax(share_of(push, level->authority.main_m_s2 * upright), 0);
}

static void choose_back_mode(Flight *flight, const Level *level, const Controls *controls) {
    const double speed = vec3_length((Vec3){level->velocity.x, level->velocity.y, 0});
    if (controls->ahead >= 0)
        flight->back = BACK_IDLE;
    else if (flight->back == BACK_IDLE)
        flight->back = speed > STOPPED_M_S ? BACK_BRAKING : BACK_REVERSING;
}

/* The level acceleration (x right, y ahead) that the keys ask for. */
static Vec3 steer(const Level *level, const Controls *controls) {
    const Physics *physics = level->physics;
    const double leaning = leaning_m_s2(physics, level->flight);
    const double fore = level->authority.fore_m_s2 + leaning, side = level->authority.side_m_s2 + leaning;
    const double response_s =
        leaning > 0 ? 0.6 * computer_turn_s(physics, level->flight) : THRUSTER_RESPONSE_S;
    const Vec3 stop = vec3_scale(level->velocity, -1 / response_s);
    const bool turning = controls->yaw != 0 && vec3_length(level->velocity) < FASTEST_STEERING_M_S;
    const double tame = tameness(level);
    Vec3 push = {controls->slide * level->gear * (tame * level->authority.side_m_s2 + leaning),
                 controls->ahead * level->gear * (tame * level->authority.fore_m_s2 + leaning), 0};
    if (controls->slide == 0 && (controls->ahead != 0 || turning || controls->modes.kill_drift))
        push.x = clamp(stop.x, -side, side);
    if (level->flight->back == BACK_REVERSING) {
        /* Near the ground it backs no faster than it may land. */
        const double fastest =
            0.6 * physics->rules.limits[CRITERION_DRIFT] + 0.1 * fmax(clearance_m(level) - 10, 0);
        push.y = clamp(stop.y - fastest / response_s, push.y, -push.y);
    } else if (level->flight->back == BACK_BRAKING) {
        push.y = clamp(stop.y, controls->ahead * fore, -controls->ahead * fore);
    } else if (controls->modes.kill_drift) {
        push.y = clamp(stop.y, -fore, fore);
    }
    return push;
}

/* Where the roof should point. The craft leans for what its thrusters cannot give, but comes upright by
 * itself as the ground nears. */
static Vec3 wanted_roof(const Level *level, const Controls *controls, Vec3 unmet) {
    Vec3 lean = {controls->roll * KEY_LEAN, -controls->pitch * KEY_LEAN, 0};
    if (level->physics->craft.lean_rad > 0)
        lean = vec3_add_scaled(lean, unmet, 1 / level->flight->gravity_m_s2);
    if (lean.x == 0 && lean.y == 0) return level->up;
    const double ahead_m = fmax(-level->velocity.z, 0) * 0.5 * computer_turn_s(level->physics, level->flight);
    const double most =
        0.7 * level->physics->rules.limits[CRITERION_TILT] + 0.06 * fmax(clearance_m(level) - ahead_m - 1, 0);
    lean = vec3_scale(lean, fmin(1, most / vec3_length(lean)));
    return vec3_unit(vec3_add_scaled(vec3_add_scaled(level->up, level->right, lean.x), level->ahead, lean.y));
}

/* At speed it turns more slowly, so that the thrusters can bring the path round with the nose. */
static double steering_rate(const Level *level) {
    const double fastest = level->physics->craft.turn_rad_s, speed = fabs(level->velocity.y);
    if (speed > FASTEST_STEERING_M_S) return fastest / 2;
    return clamp(level->authority.side_m_s2 / fmax(speed, 1), fmin(SLOWEST_STEERING_RAD_S, fastest), fastest);
}

/* While its legs bear it, they and not the computer decide its attitude. */
static bool is_standing(const Level *level, const Thrust *thrust) {
    const bool on_legs =
        level->physics->rules.contact != CONTACT_BOUNCE || level->flight->status == FLIGHT_LANDED;
    return on_legs && level->flight->touching &&
           thrust->main * level->authority.main_m_s2 < level->flight->gravity_m_s2;
}

static bool has_aim(const Controls *controls) {
    return vec3_dot(controls->modes.aim, controls->modes.aim) > 0;
}

static Thrust assisted(Flight *flight, const Level *level, Controls controls) {
    const Physics *physics = level->physics;
    const double fastest = steering_rate(level);
    if (has_aim(&controls) && controls.yaw == 0) {
        const double yaw =
            share_of(computer_yaw_to(physics, flight, vec3_reject(controls.modes.aim, level->up)), fastest);
        controls.yaw = fabs(yaw) > 0.01 ? yaw : 0;
    }
    choose_back_mode(flight, level, &controls);
    const Vec3 push = steer(level, &controls);
    const double lift = controls.lift > 0 ? controls.lift * level->gear * lift_tameness(level) : 0;
    Thrust thrust = {throttle(level, &controls, lift),
                     share_of(push.x, level->authority.side_m_s2),
                     share_of(push.y, level->authority.fore_m_s2),
                     {0}};
    if (is_standing(level, &thrust) && controls.yaw == 0) return thrust;
    const Vec3 unmet = {push.x - thrust.side * level->authority.side_m_s2,
                        push.y - thrust.fore * level->authority.fore_m_s2, 0};
    const Vec3 righting = computer_spin_to_roof(physics, flight, wanted_roof(level, &controls, unmet));
    const Vec3 vertical = quat_unrotate(flight->attitude, level->up);
    thrust.turn = turn_toward(level, vec3_add_scaled(righting, vertical, -controls.yaw * fastest));
    return thrust;
}

static Thrust manual(const Level *level, const Controls *controls) {
    const Physics *physics = level->physics;
    const Flight *flight = level->flight;
    Thrust thrust = {throttle(level, controls, controls->lift * level->gear),
                     controls->slide * level->gear,
                     controls->ahead * level->gear,
                     {0}};
    if (controls->modes.kill_drift) {
        const Vec3 stop = vec3_scale(vec3_reject(flight->velocity, level->up), -1 / THRUSTER_RESPONSE_S);
        thrust.side = share_of(vec3_dot(stop, quat_right(flight->attitude)), level->authority.side_m_s2);
        thrust.fore = share_of(vec3_dot(stop, quat_forward(flight->attitude)), level->authority.fore_m_s2);
    }
    Vec3 spin =
        vec3_scale((Vec3){controls->pitch, controls->roll, -controls->yaw}, physics->craft.turn_rad_s);
    if (has_aim(controls))
        spin =
            vec3_add(spin, spin_to_align(physics, flight, (Vec3){0, 1, 0}, vec3_unit(controls->modes.aim)));
    if (!is_standing(level, &thrust) || vec3_length(spin) > 0) thrust.turn = turn_toward(level, spin);
    return thrust;
}

static Thrust direct(const Level *level, const Controls *controls) {
    const Vec3 by_hand = {controls->pitch, clamp(controls->yaw + controls->roll, -1, 1), 0};
    Thrust thrust = {throttle(level, controls, controls->lift * level->gear), controls->slide * level->gear,
                     controls->ahead * level->gear, by_hand};
    if (has_aim(controls))
        thrust.turn = turn_toward(
            level, computer_spin_to_roof(level->physics, level->flight, vec3_unit(controls->modes.aim)));
    return thrust;
}

Thrust computer_thrust(const Physics *physics, Flight *flight, const Controls *controls) {
    const Level level = level_axes(physics, flight, controls);
    Thrust thrust = !physics->craft.computer ? direct(&level, controls)
                    : controls->modes.manual ? manual(&level, controls)
                                             : assisted(flight, &level, *controls);
    if (physics->craft.side_n == 0) thrust.side = 0;
    if (physics->craft.fore_n == 0) thrust.fore = 0;
    return thrust;
}
