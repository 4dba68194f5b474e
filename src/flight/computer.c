/* Each loop is proportional: it asks for (wanted - actual) / its response time. The loops nest, from spin
 * through attitude to velocity, and each is several times slower than the one inside it, so that they do not
 * oscillate. The innermost takes four ticks. Numbers that no formula gives are tuned for feel. */
#include "flight/computer.h"

#include "flight/collision.h"
#include "flight/sling.h"
#include "flight/slung/swing.h"
#include "math/exact.h"
#include "math/scalar.h"

static const double SPIN_RESPONSE_S = 0.04, ATTITUDE_RESPONSE_S = 0.2, CLIMB_RESPONSE_S = 0.4;
static const double THRUSTER_RESPONSE_S = 0.12;
static const double KEY_LEAN = 0.6;      /* the tangent of the lean that the pitch and roll keys give */
static const double STOPPED_M_S = 0.5;   /* below this, the back key reverses */
static const double LEAST_UPRIGHT = 0.3; /* the cosine of the tilt beyond which the engine cannot lift */
static const double FASTEST_STEERING_M_S = 250; /* above this, turning alone leaves the path be */
static const double SLOWEST_STEERING_RAD_S = 0.18;
/* The most that the keys push and brake a slung load with, in g. More would fling it over the craft. */
static const double LADEN_PUSH_G = 0.45, LADEN_BRAKE_G = 0.7;

/* The craft's motion along level axes under its nose. */
typedef struct {
    const Physics *physics;
    const Flight *flight;
    Authority authority;
    Vec3 right, ahead, up;
    Vec3 velocity; /* along those three */
    double gear;
} LevelFrame;

static LevelFrame level_frame(const Physics *physics, const Flight *flight, const Controls *controls) {
    LevelFrame level = {.physics = physics, .flight = flight, .authority = motion_authority(physics, flight)};
    level.up = vec3_unit(flight->position);
    level.ahead =
        quat_rotate(quat_between(quat_up(flight->attitude), level.up), quat_forward(flight->attitude));
    level.right = vec3_cross(level.ahead, level.up);
    level.velocity = geo_to_local(&(LocalFrame){.east = level.right, .north = level.ahead, .up = level.up},
                                  flight->velocity);
    level.gear = craft_gear_share(&physics->craft, controls->modes.gear);
    return level;
}

static double clearance_m(const LevelFrame *level) {
    return fmax(collision_lowest_clearance_m(level->physics, level->flight), 0);
}

static double share_of(double wanted, double most) { return most > 0 ? clamp(wanted / most, -1, 1) : 0; }

/* The fastest rate from which the turn can still be stopped within `angle`. A quarter of the torque is kept
 * for the spin loop to correct with. */
static double closing_rate(const Physics *physics, const Flight *flight, double angle) {
    const double braking = 0.75 * motion_authority(physics, flight).turn_rad_s2;
    return fmin(motion_stopping_speed(braking, ATTITUDE_RESPONSE_S, angle), physics->craft.turn_rad_s);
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

/* Turning through an angle at a top rate w, with acceleration a at both ends, takes angle / w + w / a. Spin
 * that dies away limits w to about a times its half-life. */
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
    const double most = motion_authority(physics, flight).fore_m_s2 + leaning_m_s2(physics, flight);
    return flight_carries_load(flight) ? fmin(most, LADEN_BRAKE_G * flight->gravity_m_s2) : most;
}

static Vec3 turn_toward(const LevelFrame *level, Vec3 spin) {
    const Vec3 change = vec3_scale(vec3_sub(spin, level->flight->spin), 1 / SPIN_RESPONSE_S);
    const double most = level->authority.turn_rad_s2;
    return (Vec3){share_of(change.x, most), share_of(change.y, most), share_of(change.z, most)};
}

/* A rate of descent from which it can slow, at leisure, to a soft landing: v^2 = gentle^2 + 2 a h, where a is
 * a quarter of the thrust beyond hovering, and h ends 3 m up. */
static double safe_descent_m_s(const LevelFrame *level) {
    const double gentle = 0.25 * level->physics->rules.limits[CRITERION_DESCENT];
    const double spare = fmax(level->authority.main_m_s2 - level->flight->gravity_m_s2, 0);
    if (flight_has_failed(level->flight, FAILURE_RADAR))
        return flight_carries_load(level->flight) ? 0.9 * SLING_GENTLE_M_S : 2.5 * gentle;
    const double flare_m = flight_carries_load(level->flight) ? 6 : 3 + 2 * level->physics->craft.lag_s;
    return sqrt(gentle * gentle + 0.5 * spare * fmax(clearance_m(level) - flare_m, 0));
}

/* Over a load that lies on the ground, sink stops with a quarter of the cable slack, which is enough to hook
 * the load or to move aside from it. Lift takes up the slack of a hooked one gently, and keeps some until the
 * craft is above it. */
static double climb_by_load(const LevelFrame *level, double climb) {
    const Physics *physics = level->physics;
    const Flight *flight = level->flight;
    if (!flight->sling.touching || physics->craft.cable_m == 0) return climb;
    if (climb > 0 && flight->sling.state != SLING_HOOKED) return climb;
    if (climb > 0) {
        const double kept_m = clamp(sling_distance_m(physics, flight, flight->position) - 1, 0, 3);
        return fmin(climb, 0.8 + 0.4 * (sling_slack_m(physics, flight) - kept_m));
    }
    if (!sling_is_underneath(physics, flight)) return climb;
    const double above_m =
        vec3_dot(vec3_sub(flight_winch(physics, flight), flight->sling.position), level->up);
    const double braking = 0.25 * fmax(level->authority.main_m_s2 - flight->gravity_m_s2, 0);
    return fmax(climb,
                -motion_stopping_speed(braking, 1.5, fmax(above_m - 0.75 * physics->craft.cable_m, 0)));
}

/* The share of a key's thrust that makes a craft with a low tank answer as one with a full tank does. */
static double mass_scale(const LevelFrame *level) {
    const Craft *craft = &level->physics->craft;
    return fmin(flight_mass_kg(level->physics, level->flight) / (craft->dry_kg + craft->fuel_kg), 1);
}

/* Lift is scaled down, but never below twice the weight, and only for fine work within about 300 m of the
 * ground: a fast descent or climb gets all there is. */
static double lift_scale(const LevelFrame *level) {
    const double two_g = share_of(2 * level->flight->gravity_m_s2, level->authority.main_m_s2);
    const double scale = fmax(mass_scale(level), two_g),
                 limit = level->physics->rules.limits[CRITERION_DESCENT];
    const double hurry =
        fmax(smoothstep(1.2 * limit, 3 * limit, -level->velocity.z), smoothstep(10, 20, level->velocity.z));
    return hurry == 1 ? 1 : lerp(scale, 1, fmax(hurry, smoothstep(200, 400, clearance_m(level))));
}

/* `by_hand` is what the lift key gives when the computer is not holding a height or a rate. When it is, only
 * the upright share of the thrust lifts, so it gives up beyond 73 degrees of tilt. The key
 * then asks for a climb of 2 m/s, and more with height. */
static double throttle(const LevelFrame *level, const Controls *controls, double by_hand) {
    const double upright = vec3_dot(quat_up(level->flight->attitude), level->up);
    if ((!controls->modes.hover && controls->sink == 0) || upright < LEAST_UPRIGHT || level->flight->touching)
        return fmax(by_hand, controls->throttle);
    double climb = 0;
    if (controls->lift > 0)
        climb = controls->lift * fmin(2 + 0.1 * clearance_m(level), 50);
    else if (controls->sink > 0)
        climb = -controls->sink * safe_descent_m_s(level);
    const Craft *craft = &level->physics->craft;
    const double push =
        motion_net_g_m_s2(level->physics, level->flight) +
        (climb_by_load(level, climb) - level->velocity.z) / (CLIMB_RESPONSE_S + 0.4 * craft->lag_s);
    return motion_lead(craft, level->flight, fmax(share_of(push, level->authority.main_m_s2 * upright), 0));
}

static void choose_back_mode(Flight *flight, const LevelFrame *level, const Controls *controls) {
    double speed = vec3_length((Vec3){level->velocity.x, level->velocity.y, 0});
    if (flight_carries_load(flight)) /* a swing is braked too */
        speed = fmax(speed, vec3_length(vec3_reject(flight->sling.velocity, level->up)) +
                                0.2 * vec3_length(vec3_reject(
                                          vec3_sub(flight->position, flight->sling.position), level->up)));
    if (controls->ahead >= 0)
        flight->back = BACK_IDLE;
    else if (flight->back == BACK_IDLE)
        flight->back = speed > STOPPED_M_S ? BACK_BRAKING : BACK_REVERSING;
}

/* The level acceleration (x right, y ahead) that the keys ask for. */
static Vec3 steer(const LevelFrame *level, const Controls *controls) {
    const Physics *physics = level->physics;
    const double leaning = leaning_m_s2(physics, level->flight);
    const double fore = level->authority.fore_m_s2 + leaning, side = level->authority.side_m_s2 + leaning;
    const double response_s =
        leaning > 0 ? 0.6 * computer_turn_s(physics, level->flight) : THRUSTER_RESPONSE_S;
    const Vec3 stop = vec3_scale(level->velocity, -1 / response_s);
    const bool turning = controls->yaw != 0 && vec3_length(level->velocity) < FASTEST_STEERING_M_S;
    const double scale = mass_scale(level);
    Vec3 push = {controls->slide * level->gear * (scale * level->authority.side_m_s2 + leaning),
                 controls->ahead * level->gear * (scale * level->authority.fore_m_s2 + leaning), 0};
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

/* With a load, the brake and kill drift stop the load and not the craft. Hover and sink damp its swing. */
static Vec3 steer_load(const LevelFrame *level, const Controls *controls, Vec3 push) {
    const Flight *flight = level->flight;
    const LocalFrame axes = {level->right, level->ahead, level->up};
    const bool stopping =
        flight->back == BACK_BRAKING || (controls->modes.kill_drift && controls->ahead == 0);
    if (stopping && controls->slide == 0) {
        const double most = computer_braking_m_s2(level->physics, flight) *
                            (flight->back == BACK_BRAKING ? -controls->ahead : 1);
        return geo_to_local(&axes, swing_stopping(level->physics, flight, most));
    }
    const double by_keys = fmax(fabs(controls->ahead), fabs(controls->slide)),
                 most = LADEN_PUSH_G * flight->gravity_m_s2 * (by_keys > 0 ? by_keys * level->gear : 1);
    if (vec3_length(push) > most) push = vec3_scale(vec3_unit(push), most);
    if (!controls->modes.hover && controls->sink == 0) return push;
    return vec3_add(push, geo_to_local(&axes, swing_damping(level->physics, flight)));
}

/* Lifting in a hover brings the craft over a hooked load, so that it leaves the ground with no swing. */
static bool is_picking_up(const Flight *flight, const Controls *controls) {
    return flight->sling.state == SLING_HOOKED && flight->sling.touching && controls->modes.hover &&
           controls->lift > 0 && controls->ahead == 0 && controls->slide == 0;
}

/* Where the roof should point. The craft leans for what its thrusters cannot give: in a hover, a lean whose
 * tangent is a / g gives a. It comes upright by itself as the ground nears, to 0.7 of the landing limit at 1
 * m, counting the drop during half a turn. */
static Vec3 wanted_roof(const LevelFrame *level, const Controls *controls, const Thrust *thrust, Vec3 unmet) {
    const double into_push = level->physics->craft.push_lean_rad;
    Vec3 lean = {controls->roll * KEY_LEAN, -controls->pitch * KEY_LEAN, 0};
    if (into_push > 0)
        lean = vec3_add_scaled(lean, (Vec3){thrust->side, thrust->fore, 0},
                               exact_tan(into_push) / mass_scale(level));
    if (level->physics->craft.lean_rad > 0)
        lean = vec3_add_scaled(lean, unmet, 1 / level->flight->gravity_m_s2);
    if (lean.x == 0 && lean.y == 0) return level->up;
    const double ahead_m = fmax(-level->velocity.z, 0) * 0.5 * computer_turn_s(level->physics, level->flight);
    const double most =
        0.7 * level->physics->rules.limits[CRITERION_TILT] + 0.06 * fmax(clearance_m(level) - ahead_m - 1, 0);
    lean = vec3_scale(lean, fmin(1, most / vec3_length(lean)));
    return vec3_unit(vec3_add_scaled(vec3_add_scaled(level->up, level->right, lean.x), level->ahead, lean.y));
}

/* At speed it turns more slowly, so that the thrusters can bring the path round with the nose: turning a path
 * at a rate w takes w v sideways. */
static double steering_rate(const LevelFrame *level) {
    const double fastest = level->physics->craft.turn_rad_s, speed = fabs(level->velocity.y);
    if (speed > FASTEST_STEERING_M_S) return fastest / 2;
    return clamp(level->authority.side_m_s2 / fmax(speed, 1), fmin(SLOWEST_STEERING_RAD_S, fastest), fastest);
}

/* While its legs bear it, they and not the computer decide its attitude. */
static bool is_standing(const LevelFrame *level, const Thrust *thrust) {
    const bool on_legs =
        level->physics->rules.contact != CONTACT_BOUNCE || level->flight->status == FLIGHT_LANDED;
    return on_legs && level->flight->touching &&
           thrust->main * level->authority.main_m_s2 < level->flight->gravity_m_s2;
}

/* Shares out among tilted engines what they would give if the craft were upright, so that leaning changes
 * neither the push nor the climb. What the main engine cannot give is taken from the climb. */
static void share_push(const LevelFrame *level, Thrust *thrust) {
    const Authority *most = &level->authority;
    const Vec3 up = quat_unrotate(level->flight->attitude, level->up);
    if (up.z < LEAST_UPRIGHT) return;
    const Vec3 across = vec3_add_scaled(vec3_scale(level->right, thrust->side * most->side_m_s2),
                                        level->ahead, thrust->fore * most->fore_m_s2);
    Vec3 own = vec3_add_scaled(quat_unrotate(level->flight->attitude, across), up,
                               thrust->main * most->main_m_s2 * up.z);
    own = vec3_add_scaled(own, up, (clamp(own.z, 0, most->main_m_s2) - own.z) / up.z);
    thrust->side = share_of(own.x, most->side_m_s2);
    thrust->fore = share_of(own.y, most->fore_m_s2);
    thrust->main = fmax(share_of(own.z, most->main_m_s2), 0);
}

static bool has_aim(const Controls *controls) { return vec3_length(controls->modes.aim) > 0; }

static Thrust assisted(Flight *flight, const LevelFrame *level, Controls controls) {
    const Physics *physics = level->physics;
    const double fastest = steering_rate(level);
    if (has_aim(&controls) && controls.yaw == 0) {
        const double yaw =
            share_of(computer_yaw_to(physics, flight, vec3_reject(controls.modes.aim, level->up)), fastest);
        controls.yaw = fabs(yaw) > 0.01 ? yaw : 0;
    }
    choose_back_mode(flight, level, &controls);
    Vec3 push = steer(level, &controls);
    if (flight_carries_load(flight)) push = steer_load(level, &controls, push);
    if (is_picking_up(flight, &controls))
        push = geo_to_local(&(LocalFrame){level->right, level->ahead, level->up},
                            swing_centring(physics, flight));
    const double lift = controls.lift > 0 ? controls.lift * level->gear * lift_scale(level) : 0;
    Thrust thrust = {.main = throttle(level, &controls, lift),
                     .side = share_of(push.x, level->authority.side_m_s2),
                     .fore = share_of(push.y, level->authority.fore_m_s2)};
    if (is_standing(level, &thrust) && controls.yaw == 0) return thrust;
    const Vec3 unmet = {push.x - thrust.side * level->authority.side_m_s2,
                        push.y - thrust.fore * level->authority.fore_m_s2, 0};
    const Vec3 righting =
        computer_spin_to_roof(physics, flight, wanted_roof(level, &controls, &thrust, unmet));
    const Vec3 vertical = quat_unrotate(flight->attitude, level->up);
    thrust.turn = turn_toward(level, vec3_add_scaled(righting, vertical, -controls.yaw * fastest));
    const bool pushing = push.x != 0 || push.y != 0, leant_by_key = controls.pitch != 0 || controls.roll != 0;
    if (physics->craft.push_lean_rad > 0 && pushing && !leant_by_key) share_push(level, &thrust);
    return thrust;
}

/* The engines as the keys alone would set them. */
static Thrust unassisted(const LevelFrame *level, const Controls *controls) {
    return (Thrust){.main = throttle(level, controls, controls->lift * level->gear),
                    .side = controls->slide * level->gear,
                    .fore = controls->ahead * level->gear};
}

static Thrust manual(const LevelFrame *level, const Controls *controls) {
    const Physics *physics = level->physics;
    const Flight *flight = level->flight;
    Thrust thrust = unassisted(level, controls);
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

static Thrust direct(const LevelFrame *level, const Controls *controls) {
    Thrust thrust = unassisted(level, controls);
    thrust.turn = (Vec3){controls->pitch, clamp(controls->yaw + controls->roll, -1, 1), 0};
    if (has_aim(controls))
        thrust.turn = turn_toward(
            level, computer_spin_to_roof(level->physics, level->flight, vec3_unit(controls->modes.aim)));
    return thrust;
}

Thrust computer_thrust(const Physics *physics, Flight *flight, const Controls *controls) {
    const LevelFrame level = level_frame(physics, flight, controls);
    Thrust thrust = !physics->craft.computer ? direct(&level, controls)
                    : controls->modes.manual ? manual(&level, controls)
                                             : assisted(flight, &level, *controls);
    if (physics->craft.side_n == 0) thrust.side = 0;
    if (physics->craft.fore_n == 0) thrust.fore = 0;
    return thrust;
}
