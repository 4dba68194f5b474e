#include "math/quat.h"

#include "math/exact.h"

Quat quat_unit(Quat q) {
    const double length = sqrt(q.w * q.w + q.x * q.x + q.y * q.y + q.z * q.z);
    if (length == 0) return QUAT_IDENTITY;
    const double k = 1 / length;
    return (Quat){q.w * k, q.x * k, q.y * k, q.z * k};
}

Quat quat_from_rotation(Vec3 rotation) {
    const double angle = vec3_length(rotation);
    if (angle == 0) return QUAT_IDENTITY;
    const Vec3 axis = vec3_scale(rotation, exact_sin(angle / 2) / angle);
    return (Quat){exact_cos(angle / 2), axis.x, axis.y, axis.z};
}

Vec3 quat_to_rotation(Quat q) {
    const Vec3 axis = {q.x, q.y, q.z};
    const double angle = 2 * exact_atan2(vec3_length(axis), fabs(q.w));
    return vec3_scale(vec3_unit(axis), q.w < 0 ? -angle : angle);
}

/* Each candidate is the quaternion times one of its own components; the largest is the best conditioned. */
Quat quat_from_axes(Vec3 right, Vec3 forward, Vec3 up) {
    const double ww = 1 + right.x + forward.y + up.z, xx = 1 + right.x - forward.y - up.z;
    const double yy = 1 - right.x + forward.y - up.z, zz = 1 - right.x - forward.y + up.z;
    const double wx = forward.z - up.y, wy = up.x - right.z, wz = right.y - forward.x;
    const double xy = right.y + forward.x, xz = up.x + right.z, yz = forward.z + up.y;
    if (ww >= 1) return quat_unit((Quat){ww, wx, wy, wz});
    if (xx >= 1) return quat_unit((Quat){wx, xx, xy, xz});
    if (yy >= 1) return quat_unit((Quat){wy, xy, yy, yz});
    return quat_unit((Quat){wz, xz, yz, zz});
}

Quat quat_between(Vec3 from, Vec3 to) {
    const double w = 1 + vec3_dot(from, to);
    const Vec3 any_other = fabs(from.x) < 0.9 ? (Vec3){1, 0, 0} : (Vec3){0, 1, 0};
    const Vec3 axis = vec3_cross(from, w > 1e-14 ? to : any_other);
    return quat_unit((Quat){w, axis.x, axis.y, axis.z});
}

Quat quat_slerp(Quat a, Quat b, double t) {
    const Vec3 rotation = quat_to_rotation(quat_multiply(b, quat_inverse(a)));
    return quat_multiply(quat_from_rotation(vec3_scale(rotation, t)), a);
}
