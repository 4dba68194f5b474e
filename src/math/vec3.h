/* Double-precision vectors. The body-fixed frame has its origin at the centre, +x through latitude 0 and
 * longitude 0, +y through 90 east, and +z through the north pole. */
#pragma once

#include <math.h>

#define PI 3.14159265358979323846
static inline double radians(double angle_deg) { return angle_deg * (PI / 180); }
static inline double degrees(double angle_rad) { return angle_rad * (180 / PI); }

typedef struct {
    double x, y, z;
} Vec3;

static inline Vec3 vec3_add(Vec3 a, Vec3 b) { return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline Vec3 vec3_sub(Vec3 a, Vec3 b) { return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline Vec3 vec3_scale(Vec3 a, double k) { return (Vec3){a.x * k, a.y * k, a.z * k}; }
/* a + k b */
static inline Vec3 vec3_add_scaled(Vec3 a, Vec3 b, double k) { return vec3_add(a, vec3_scale(b, k)); }
static inline Vec3 vec3_lerp(Vec3 a, Vec3 b, double t) { return vec3_add_scaled(a, vec3_sub(b, a), t); }
static inline double vec3_dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double vec3_length(Vec3 a) { return sqrt(vec3_dot(a, a)); }
static inline double vec3_distance(Vec3 a, Vec3 b) { return vec3_length(vec3_sub(a, b)); }

static inline Vec3 vec3_cross(Vec3 a, Vec3 b) {
    return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* The zero vector stays zero. */
static inline Vec3 vec3_unit(Vec3 a) {
    const double length = vec3_length(a);
    return length > 0 ? vec3_scale(a, 1 / length) : a;
}

/* The part of `a` at right angles to the unit vector `axis`. */
static inline Vec3 vec3_reject(Vec3 a, Vec3 axis) { return vec3_add_scaled(a, axis, -vec3_dot(a, axis)); }

static inline void vec3_to_floats(float to[3], Vec3 v) {
    to[0] = (float)v.x;
    to[1] = (float)v.y;
    to[2] = (float)v.z;
}
