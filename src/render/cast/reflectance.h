/* How much of its light the ground sends toward the eye. For march_kernel.c only.
 *
 * With the Sun and the eye at angles i and e from a slope's normal, and at the phase angle g from each other,
 * the light is
 *
 *     albedo * cos i * (1 - L + L (2 + k) / (cos i + cos e + k)) * f(g).
 *
 * That is the Lunar-Lambert law (McEwen 1991), but for k: rough ground is never seen or lit quite edge on.
 * Tiles hold albedo * cos i. The root of the rest is the gain on their brightness. */
#pragma once

#include "math/simd.h"

/* Vectors in a column's frame at the eye: outward, up, and aside to the left. */
typedef struct {
    float out, up, aside;
} ColumnSun;

typedef struct {
    F32 out, up;                /* from the eye */
    F32 sine, cosine;           /* of the arc from under the eye */
    F32 slope_out, slope_aside; /* rises over the level there */
} GroundPoints;

INLINE F32 reflectance_gain(ColumnSun sun, const GroundPoints *at) {
    static const float K = 0.2f, BY_NIGHT = 0.8f;
    const F32 unit = inverse_sqrt(mad(at->out, at->out, at->up * at->up));
    const F32 ray_out = at->out * unit, ray_up = at->up * unit;

    /* cos i + cos e is the normal's dot product with the sum of the ways to the Sun and the eye. */
    const F32 normal_out = mad(-at->slope_out, at->cosine, at->sine),
              normal_up = mad(at->slope_out, at->sine, at->cosine);
    const F32 length2 = mad(at->slope_out, at->slope_out, mad(at->slope_aside, at->slope_aside, splat(1)));
    const F32 cosines =
        mad(normal_out, sun.out - ray_out, mad(normal_up, sun.up - ray_up, at->slope_aside * -sun.aside));
    const F32 slant = mad(max_f(cosines, splat(0)), inverse_sqrt(length2), splat(K));

    /* The chord c = 2 sin(g / 2) between those two ways keeps its precision opposite the Sun. */
    const F32 apart_out = sun.out + ray_out, apart_up = sun.up + ray_up;
    const F32 chord2 =
        mad(apart_out, apart_out, mad(apart_up, apart_up, splat(sun.aside * sun.aside + 1e-9f)));
    const F32 chord = chord2 * inverse_sqrt(chord2);
    /* McEwen's L(g), refitted as a cubic in c. */
    const F32 lunar = max_f(
        mad(mad(mad(chord, splat(-0.476f), splat(1.13f)), chord, splat(-1.228f)), chord, splat(1)), splat(0));
    /* f = 1.5 (1 + 0.6 / (1 + 16 c)) / (1 + 0.8 c + 0.6 c^2), chosen by eye. It is 1 at 30 degrees. The first
     * bracket is the halo around the eye's shadow; the second is the shadows of grains and clods, which fill
     * more of the ground the nearer the eye looks to the Sun. */
    const F32 over = mad(lunar, 2 + K - slant, slant) * mad(chord, splat(1.5f * 16), splat(1.5f * 1.6f));
    const F32 under =
        slant * mad(chord, splat(16), splat(1)) * mad(mad(chord, splat(0.6f), splat(0.8f)), chord, splat(1));
    const F32 gain = over * inverse_sqrt(over * under);

    /* From 1 to 7 degrees past the terminator the Sun stops mattering. */
    const F32 day =
        clamp_f(mad(at->sine, splat(10 * sun.out), mad(at->cosine, splat(10 * sun.up), splat(1.2f))), 0, 1);
    return mad(gain - BY_NIGHT, day, splat(BY_NIGHT));
}
