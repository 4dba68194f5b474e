#include "flight/legs.h"

#include "flight/rigid.h"
#include "math/scalar.h"

enum { FRICTION_PASSES = 8 };

static const double LANDED_FRICTION = 1.5; /* holds on any ground that counts as a landing */

/* The impulse at a point that would stop it slipping: the slip over the speed that a unit impulse gives that
 * point. */
static Vec3 stopping_impulse(const RigidBody *craft, const Contact *contact) {
    const Vec3 slip = vec3_reject(rigid_point_velocity(craft, contact->arm), contact->normal),
               along = vec3_unit(slip);
    return vec3_scale(slip, -1 / fmax(vec3_dot(rigid_response(craft, contact->arm, along), along), 1));
}

/* Coulomb friction, solved as impulses so that a foot that holds does not creep. Each pass stops each point
 * in turn, and limits its total to friction times load (projected Gauss-Seidel). */
static void apply_friction(RigidBody *craft, const Contacts *contacts, const double *loads, double friction) {
    Vec3 totals[COLLISION_MAX_CONTACTS] = {{0}};
    for (int pass = 0; pass < FRICTION_PASSES; pass++)
        for (int i = 0; i < contacts->count; i++) {
            Vec3 total = vec3_add(totals[i], stopping_impulse(craft, &contacts->items[i]));
            const double most = friction * loads[i];
            if (vec3_length(total) > most) total = vec3_scale(vec3_unit(total), most);
            rigid_apply(craft, contacts->items[i].arm, vec3_sub(total, totals[i]));
            totals[i] = total;
        }
}

/* Per kilogram, a spring of natural frequency w and damping ratio z pushes with w^2 depth + 2 z w closing,
 * and never pulls. The legs share that equally, so the craft on all four has that frequency at any mass. */
void legs_push(const Physics *physics, Flight *flight, const Contacts *contacts) {
    const Craft *craft = &physics->craft;
    const RigidBody before = rigid_body(craft, flight);
    const double rate = craft->leg_rad_s, stroke_m = craft->hull_low.z - craft->foot.z;
    const double share_s = FLIGHT_TICK_S / max_int(contacts->count, CRAFT_LEGS);
    RigidBody after = before;
    double loads[COLLISION_MAX_CONTACTS];
    for (int i = 0; i < contacts->count; i++) {
        const Contact *contact = &contacts->items[i];
        const double closing = -vec3_dot(rigid_point_velocity(&before, contact->arm), contact->normal);
        loads[i] = share_s * fmax(rate * (rate * contact->depth_m + 2 * craft->leg_damping * closing), 0);
        rigid_apply(&after, contact->arm, vec3_scale(contact->normal, loads[i]));
        if (contact->point < CRAFT_LEGS) flight->legs_m[contact->point] = fmin(contact->depth_m, stroke_m);
    }
    apply_friction(&after, contacts, loads,
                   flight->status == FLIGHT_LANDED ? LANDED_FRICTION : craft->foot_friction);
    /* The impulses acted all through the tick just flown, so they also take back some of its motion. */
    rigid_commit(flight, &after, FLIGHT_TICK_S / 2);
}

/* The cross product of the two diagonals. */
Vec3 legs_ground_normal(const Physics *physics, Vec3 position, Quat attitude) {
    Vec3 spots[CRAFT_LEGS];
    for (int leg = 0; leg < CRAFT_LEGS; leg++) {
        const Vec3 foot = vec3_add(position, quat_rotate(attitude, craft_corner(physics->craft.foot, leg)));
        spots[leg] = physics_ground_at(physics, foot);
    }
    return vec3_unit(vec3_cross(vec3_sub(spots[0], spots[2]), vec3_sub(spots[1], spots[3])));
}

/* Damps drift, rebound and spin at the rates below, and springs the roof toward the ground's normal. The tilt
 * obeys x'' + 8 x' + 8 x = 0, which is overdamped. */
void legs_steady(const Physics *physics, Flight *flight) {
    const Vec3 up = vec3_unit(flight->position);
    const double drift_per_s = 3, rebound_per_s = 20, spin_per_s = 8, climb = vec3_dot(flight->velocity, up);
    const Vec3 drift = vec3_scale(vec3_reject(flight->velocity, up), 1 - drift_per_s * FLIGHT_TICK_S);
    flight->velocity =
        vec3_add_scaled(drift, up, climb > 0 ? climb * (1 - rebound_per_s * FLIGHT_TICK_S) : climb);
    const Vec3 normal =
        quat_unrotate(flight->attitude, legs_ground_normal(physics, flight->position, flight->attitude));
    const Vec3 righting = vec3_cross((Vec3){0, 0, 1}, normal);
    const double share = spin_per_s * FLIGHT_TICK_S;
    flight->spin = vec3_add_scaled(vec3_scale(flight->spin, 1 - share), righting, share);
}

/* At rest, w^2 depth = g. */
double legs_sag_m(const Physics *physics, const Flight *flight) {
    const double rate = physics->craft.leg_rad_s;
    return motion_gravity_m_s2(physics, flight, vec3_length(flight->position)) / (rate * rate);
}

/* The velocity is mirrored in the ground, and scaled by the cosine of its angle to it: a graze keeps the
 * most, and a fall straight down stops dead. */
bool legs_bounce(const Physics *physics, Flight *flight, const Contacts *contacts) {
    const double slowest_bounce_m_s = 0.5, sliding_friction = 0.1;
    const Contact *deepest = collision_deepest(contacts);
    flight->position = vec3_add_scaled(flight->position, deepest->normal, deepest->depth_m);
    const double closing = -vec3_dot(flight->velocity, deepest->normal);
    if (closing <= 0) return false;
    const Vec3 along = vec3_reject(flight->velocity, deepest->normal);
    const double sliding = vec3_length(along);
    if (closing < slowest_bounce_m_s) {
        flight->velocity = vec3_scale(vec3_unit(along), fmax(sliding - sliding_friction * closing, 0));
        return false;
    }
    const double cosine = sliding / vec3_length(flight->velocity);
    flight->velocity =
        vec3_scale(vec3_add_scaled(along, deepest->normal, closing), physics->rules.bounce * cosine);
    return true;
}
