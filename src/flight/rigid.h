/* Private to the module: the craft's motion while impulses act on it. Impulses are per kilogram, and an arm
 * runs from the centre of mass to a point, body-fixed. */
#pragma once

#include "flight/motion.h"

typedef struct {
    Quat attitude;
    Vec3 inertia_m2;
    Vec3 velocity, spin;
} RigidBody;

static inline RigidBody rigid_body(const Craft *craft, const Flight *flight) {
    return (RigidBody){flight->attitude, motion_inertia_m2(craft), flight->velocity, flight->spin};
}

static inline Vec3 rigid_point_velocity(const RigidBody *craft, Vec3 arm) {
    return vec3_add(craft->velocity, vec3_cross(quat_rotate(craft->attitude, craft->spin), arm));
}

static inline void rigid_apply(RigidBody *craft, Vec3 arm, Vec3 impulse) {
    const Vec3 moment = quat_unrotate(craft->attitude, vec3_cross(arm, impulse)), inertia = craft->inertia_m2;
    craft->velocity = vec3_add(craft->velocity, impulse);
    craft->spin =
        vec3_add(craft->spin, (Vec3){moment.x / inertia.x, moment.y / inertia.y, moment.z / inertia.z});
}

/* The velocity that an impulse gives the point on which it acts, by a trial on a body at rest. */
static inline Vec3 rigid_response(const RigidBody *craft, Vec3 arm, Vec3 impulse) {
    RigidBody trial = {.attitude = craft->attitude, .inertia_m2 = craft->inertia_m2};
    rigid_apply(&trial, arm, impulse);
    return rigid_point_velocity(&trial, arm);
}

/* Gives the flight the motion of `after`, as if the impulses had acted `ago_s` ago. */
static inline void rigid_commit(Flight *flight, const RigidBody *after, double ago_s) {
    flight->position = vec3_add_scaled(flight->position, vec3_sub(after->velocity, flight->velocity), ago_s);
    flight->attitude = motion_turn(flight->attitude, vec3_scale(vec3_sub(after->spin, flight->spin), ago_s));
    flight->velocity = after->velocity;
    flight->spin = after->spin;
}
