#include "flight/legs.h"

#include "flight/motion.h"
#include "math/scalar.h"

enum { FRICTION_PASSES = 8 };

static const double LANDED_FRICTION = 1.5; /* holds on any ground that counts as a landing */

/* The craft's motion while impulses act on it. Impulses are per kilogram. */
typedef struct {
    Quat attitude;
    Vec3 inertia_m2;
    Vec3 velocity, spin;
} Moving;

static Vec3 point_velocity(const Moving *craft, Vec3 arm) {
    return vec3_add(craft->velocity, vec3_cross(quat_rotate(craft->attitude, craft->spin), arm));
}

static void strike(Moving *craft, Vec3 arm, Vec3 impulse) {
    const Vec3 twist = quat_unrotate(craft->attitude, vec3_cross(arm, impulse)), inertia = craft->inertia_m2;
    craft->velocity = vec3_add(craft->velocity, impulse);
    craft->spin =
        vec3_add(craft->spin, (Vec3){twist.x / inertia.x, twist.y / inertia.y, twist.z / inertia.z});
}

/* The impulse at a point that would stop it slipping. */
static Vec3 grip(const Moving *craft, const Contact *contact) {
    const Vec3 slip = vec3_reject(point_velocity(craft, contact->arm), contact->normal),
               along = vec3_unit(slip);
    Moving trial = {craft->attitude, craft->inertia_m2, {0}, {0}};
    strike(&trial, contact->arm, along);
    return vec3_scale(slip, -1 / fmax(vec3_dot(point_velocity(&trial, contact->arm), along), 1));
}

/* Coulomb friction, solved as impulses so that a foot that holds does not creep. */
static void rub(Moving *craft, const Contacts *contacts, const double *loads, double friction) {
    Vec3 totals[COLLISION_MAX_CONTACTS] = {{0}};
    for (int pass = 0; pass < FRICTION_PASSES; pass++)
        for (int i = 0; i < contacts->count; i++) {
            Vec3 total = vec3_add(totals[i], grip(craft, &contacts->items[i]));
            const double most = friction * loads[i];
            if (vec3_length(total) > most) total = vec3_scale(vec3_unit(total), most);
            strike(craft, contacts->items[i].arm, vec3_sub(total, totals[i]));
            totals[i] = total;
        }
}

void legs_push(const Physics *physics, Flight *flight, const Contacts *contacts) {
    const Craft *craft = &physics->craft;
    const Moving before = {flight->attitude, motion_inertia_m2(craft), flight->velocity, flight->spin};
    const double rate = craft->leg_rad_s, stroke_m = craft->hull_low.z - craft->foot.z;
    const double share_s = FLIGHT_TICK_S / max_int(contacts->count, CRAFT_LEGS);
    Moving after = before;
    double loads[COLLISION_MAX_CONTACTS];
    for (int i = 0; i < contacts->count; i++) {
        const Contact *contact = &contacts->items[i];
        const double closing = -vec3_dot(point_velocity(&before, contact->arm), contact->normal);
        loads[i] = share_s * fmax(rate * (rate * contact->depth_m + 2 * craft->leg_damping * closing), 0);
        strike(&after, contact->arm, vec3_scale(contact->normal, loads[i]));
        if (contact->leg != COLLISION_HULL) flight->legs_m[contact->leg] = fmin(contact->depth_m, stroke_m);
    }
    rub(&after, contacts, loads, flight->status == FLIGHT_LANDED ? LANDED_FRICTION : craft->foot_friction);
    /* The impulses acted all through the tick just flown, so they also take back some of its motion. */
    flight->position =
        vec3_add_scaled(flight->position, vec3_sub(after.velocity, before.velocity), FLIGHT_TICK_S / 2);
    flight->attitude =
        motion_turn(flight->attitude, vec3_scale(vec3_sub(after.spin, before.spin), FLIGHT_TICK_S / 2));
    flight->velocity = after.velocity;
    flight->spin = after.spin;
}

Vec3 legs_footing(const Physics *physics, Vec3 position, Quat attitude) {
    Vec3 spots[CRAFT_LEGS];
    for (int leg = 0; leg < CRAFT_LEGS; leg++) {
        const Vec3 foot = vec3_add(position, quat_rotate(attitude, craft_corner(physics->craft.foot, leg)));
        spots[leg] = vec3_scale(vec3_unit(foot), physics->body.radius_m + physics_ground_m(physics, foot));
    }
    return vec3_unit(vec3_cross(vec3_sub(spots[0], spots[2]), vec3_sub(spots[1], spots[3])));
}

void legs_steady(const Physics *physics, Flight *flight) {
    const Vec3 up = vec3_unit(flight->position);
    const double climb = vec3_dot(flight->velocity, up);
    const Vec3 drift = vec3_scale(vec3_reject(flight->velocity, up), 1 - 3 * FLIGHT_TICK_S);
    flight->velocity = vec3_add_scaled(drift, up, climb > 0 ? climb * (1 - 20 * FLIGHT_TICK_S) : climb);
    const Vec3 footing =
        quat_unrotate(flight->attitude, legs_footing(physics, flight->position, flight->attitude));
    const Vec3 righting = vec3_cross((Vec3){0, 0, 1}, footing);
    flight->spin =
        vec3_add_scaled(vec3_scale(flight->spin, 1 - 8 * FLIGHT_TICK_S), righting, 8 * FLIGHT_TICK_S);
}

double legs_sag_m(const Physics *physics, const Flight *flight) {
    const double rate = physics->craft.leg_rad_s;
    return motion_gravity_m_s2(physics, flight, vec3_length(flight->position)) / (rate * rate);
}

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
