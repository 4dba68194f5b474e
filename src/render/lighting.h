/* What lights the ground, whatever the eye's place. */
#pragma once

#include "math/scalar.h"
#include "math/vec3.h"
#include "planet/body.h"

typedef enum {
    SHADING_LIT,
    SHADING_ALBEDO,  /* the grey values as they are */
    SHADING_NORMALS, /* slopes, lit from the north-west wherever the Sun is */
} Shading;

typedef struct {
    Shading shading;
    Vec3 sun;   /* unit vector */
    Vec3 earth; /* unit vector, or zero where there is none */
} Lighting;

/* The light on level ground in shadow, where full sunlight from overhead is 1: earthshine, and sunlight that
 * the ground or the air has scattered. */
static inline double light_in_shadow(const Lighting *lighting, const Body *body, Vec3 up) {
    /* Starlight and earthshine are far brighter here than in life, as they are to a dark-adapted eye. */
    static const double STARLIGHT = 0.00015, FULL_EARTH = 0.0004, BOUNCE = 0.02, SKY = 0.2;
    const double earth_phase = (1 - vec3_dot(lighting->sun, lighting->earth)) / 2;
    const double earthshine = FULL_EARTH * earth_phase * smoothstep(0, 0.3, vec3_dot(lighting->earth, up));
    const double sun = vec3_dot(lighting->sun, up);
    /* Walls that face a low Sun are still brightly lit, so their light falls less than level ground's does.
     */
    const double bounce = BOUNCE * smoothstep(-0.07, 0.08, sun) * (0.12 + fmax(sun, 0));
    const double sky = SKY * smoothstep(-0.12, 0.05, sun) * (0.06 + fmax(sun, 0));
    return STARLIGHT + earthshine + (body->visibility_m > 0 ? sky : bounce);
}
