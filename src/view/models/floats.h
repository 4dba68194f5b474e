/* From the doubles that hold places to cglm's floats, which GL takes. A float cannot hold a place on a
 * planet, so convert only what is relative to the eye or to a model. */
#pragma once

#include <cglm/struct.h>

#include "math/quat.h"

static inline vec3s floats_of(Vec3 v) { return (vec3s){{(float)v.x, (float)v.y, (float)v.z}}; }

/* Turns, and then shifts. */
static inline mat4s floats_transform(Vec3 shift, Quat turn) {
    const versors rotation = {{(float)turn.x, (float)turn.y, (float)turn.z, (float)turn.w}};
    return glms_mat4_mul(glms_translate_make(floats_of(shift)), glms_quat_mat4(rotation));
}
