/* The cable does not stretch. It is held to its length by RATTLE (Andersen, J. Comput. Phys. 52, 1983): one
 * impulse at the start of the tick, along the cable as it was then, and one at the end. That keeps momentum
 * exactly, and a swing's energy within a bound. Neither impulse may push, so a slack cable comes taut with no
 * rebound. */
#include "flight/slung/cable.h"

#include "flight/rigid.h"
#include "flight/slung/load.h"

static const double WINCH_M_S = 0.5; /* at which it takes in what was paid out to reach a load */

Vec3 cable_direction(const Physics *physics, const Flight *flight) {
    return vec3_unit(vec3_sub(flight_winch(physics, flight), flight->sling.position));
}

/* The craft and the load, joined at a point of the craft. A parked craft does not yield. */
typedef struct {
    Flight *flight;
    RigidBody craft;
    Vec3 arm;
    double craft_per_kg, load_per_kg;
} LoadJoint;

static LoadJoint joint_at(const Physics *physics, Flight *flight, Vec3 point) {
    return (LoadJoint){flight, rigid_body(&physics->craft, flight), vec3_sub(point, flight->position),
                       flight->parked ? 0 : 1 / flight_mass_kg(physics, flight),
                       1 / flight->sling.load.mass_kg};
}

/* The change in the load's velocity, against the point's, that a unit impulse on the load gives. */
static Vec3 joint_response(const LoadJoint *joint, Vec3 unit) {
    return vec3_add_scaled(vec3_scale(unit, joint->load_per_kg),
                           rigid_response(&joint->craft, joint->arm, unit), joint->craft_per_kg);
}

/* An impulse on the load, and its opposite on the craft, that acted `ago_s` ago. */
static void joint_apply(LoadJoint *joint, Vec3 impulse, double ago_s) {
    Sling *sling = &joint->flight->sling;
    sling->velocity = vec3_add_scaled(sling->velocity, impulse, joint->load_per_kg);
    sling->position = vec3_add_scaled(sling->position, impulse, joint->load_per_kg * ago_s);
    if (joint->flight->parked) return;
    rigid_apply(&joint->craft, joint->arm, vec3_scale(impulse, -joint->craft_per_kg));
    rigid_commit(joint->flight, &joint->craft, ago_s);
}

/* The speed at which the load, against the point, goes the way opposite to `unit`. */
static double joint_speed_against(const LoadJoint *joint, Vec3 unit) {
    return vec3_dot(vec3_sub(rigid_point_velocity(&joint->craft, joint->arm), joint->flight->sling.velocity),
                    unit);
}

/* Stops that, and returns the size of the impulse. */
static double joint_arrest(LoadJoint *joint, Vec3 unit) {
    const double size =
        fmax(joint_speed_against(joint, unit), 0) / vec3_dot(joint_response(joint, unit), unit);
    joint_apply(joint, vec3_scale(unit, size), 0);
    return size;
}

/* An impulse j along the old direction shortens the span s by j r, where r is the response times a tick. The
 * lesser root of |s - j r| = length is taken. */
static double pull(const Physics *physics, Flight *flight, Vec3 direction, double length_m) {
    const Vec3 winch = flight_winch(physics, flight), span = vec3_sub(winch, flight->sling.position);
    const double excess = vec3_dot(span, span) - length_m * length_m;
    if (excess <= 0) return 0;
    LoadJoint joint = joint_at(physics, flight, winch);
    const Vec3 response = vec3_scale(joint_response(&joint, direction), FLIGHT_TICK_S);
    const double along = vec3_dot(span, response);
    const double room = along * along - vec3_dot(response, response) * excess;
    if (along <= 0 || room < 0) return 0;
    const double first = excess / (along + sqrt(room));
    joint_apply(&joint, vec3_scale(direction, first), FLIGHT_TICK_S);
    joint = joint_at(physics, flight, flight_winch(physics, flight));
    return first + joint_arrest(&joint, cable_direction(physics, flight));
}

/* In the air the load is a ball that the hull stops dead. On the ground it is an obstacle, like any other. */
static unsigned bump(const Physics *physics, Flight *flight) {
    const Craft *craft = &physics->craft;
    Sling *sling = &flight->sling;
    const Vec3 middle = quat_rotate(flight->attitude, vec3_lerp(craft->hull_low, craft->hull_high, 0.5));
    const Obstacle hull = {OBSTACLE_BOX, vec3_add(flight->position, middle), flight->attitude,
                           vec3_scale(vec3_sub(craft->hull_high, craft->hull_low), 0.5)};
    Vec3 normal;
    const double distance_m = obstacle_distance_m(&hull, sling->position, &normal);
    if (distance_m >= load_radius_m(&sling->load)) return 0;
    LoadJoint joint = joint_at(physics, flight, vec3_add_scaled(sling->position, normal, -distance_m));
    const double closing = joint_speed_against(&joint, normal);
    joint_arrest(&joint, normal);
    sling->position = vec3_add_scaled(sling->position, normal, load_radius_m(&sling->load) - distance_m);
    return load_strike(sling, closing);
}

unsigned cable_step(const Physics *physics, Flight *flight, Vec3 direction) {
    Sling *sling = &flight->sling;
    const bool wrecked = flight->status == FLIGHT_CRASHED;
    if (wrecked) load_unhook(sling);
    const bool hooked = sling->state == SLING_HOOKED;
    sling->overrun_m = fmax(sling->overrun_m - WINCH_M_S * FLIGHT_TICK_S, 0);
    sling->tension_n = 0;
    const double length_m = physics->craft.cable_m + sling->overrun_m;
    if (sling->resting &&
        !(hooked && vec3_distance(flight_winch(physics, flight), sling->position) > length_m))
        return 0;
    const Vec3 from = sling->position;
    load_fall(physics, flight);
    if (hooked) sling->tension_n = pull(physics, flight, direction, length_m) / FLIGHT_TICK_S;
    const unsigned events = sling->touching || wrecked ? 0 : bump(physics, flight);
    return events | load_touch(physics, flight, from);
}
