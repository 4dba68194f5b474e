/* Rotations as unit quaternions. An attitude turns a craft's or camera's own axes (x right, y forward, z up)
 * into the body-fixed frame. Results are the same bits on every machine. */
#pragma once

#include "math/vec3.h"

typedef struct {
    double w, x, y, z;
} Quat;

#define QUAT_IDENTITY ((Quat){1, 0, 0, 0})

static inline Quat quat_inverse(Quat q) { return (Quat){q.w, -q.x, -q.y, -q.z}; }

/* `b` first, then `a`. */
static inline Quat quat_multiply(Quat a, Quat b) {
    return (Quat){
        a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z, a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
        a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x, a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w};
}

static inline Vec3 quat_rotate(Quat q, Vec3 v) {
    const Vec3 axis = {q.x, q.y, q.z};
    const Vec3 twice = vec3_scale(vec3_cross(axis, v), 2);
    return vec3_add(vec3_add_scaled(v, twice, q.w), vec3_cross(axis, twice));
}
static inline Vec3 quat_unrotate(Quat q, Vec3 v) { return quat_rotate(quat_inverse(q), v); }

static inline Vec3 quat_right(Quat q) { return quat_rotate(q, (Vec3){1, 0, 0}); }
static inline Vec3 quat_forward(Quat q) { return quat_rotate(q, (Vec3){0, 1, 0}); }
static inline Vec3 quat_up(Quat q) { return quat_rotate(q, (Vec3){0, 0, 1}); }

Quat quat_unit(Quat q); /* all zeros become the identity */

/* A rotation vector points along the axis, and its length is the angle in radians (right-handed). */
Quat quat_from_rotation(Vec3 rotation);
Vec3 quat_to_rotation(Quat q); /* the shorter way round */

/* The attitude with these unit axes, which are at right angles. */
Quat quat_from_axes(Vec3 right, Vec3 forward, Vec3 up);
/* The shortest turn from one unit vector to another. */
Quat quat_between(Vec3 from, Vec3 to);
/* Turns from `a` at t = 0 to `b` at t = 1 at a steady rate, the shorter way round. */
Quat quat_slerp(Quat a, Quat b, double t);
