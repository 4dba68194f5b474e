/* What air or fog takes from a ray, and adds to it. For shade_kernel.c only. */
#pragma once

#include "render/cast/ray.h"

/* Cosines at the ground, on the smooth sphere, between the vertical and the Sun or the eye. */
typedef struct {
    F32 sun, eye;
} Cosines;

INLINE Cosines cosines_at(const ShadeParams *params, F32 sun_out, Ray ray) {
    const F32 unit = inverse_sqrt(mad(ray.reach, ray.reach, splat(1)));
    return (Cosines){mad(ray.reach, sun_out, splat(params->sun[2])) * unit,
                     max_f(mad(-ray.reach, ray.out, -ray.up) * unit, splat(0))};
}

/* e^-x for x >= 0, to a few percent, as (1 + x / 32)^-32. */
INLINE F32 decay(F32 x) {
    F32 y = 1 / mad(x, splat(1.f / 32), splat(1));
    for (int i = 0; i < 5; i++) y *= y;
    return y;
}

/* e^(-height / scale), as e * e^-(height / scale + 1), so that it holds down to one scale height under 0. */
INLINE F32 density(const ShadeParams *params, F32 height_m) {
    return decay(max_f(height_m * (1 / params->haze_scale_m) + 1, splat(0))) * 2.7f;
}

/* The air along a ray that climbs at this sine, as a length at its starting density (Chapman's function).
 * It is one scale height H straight up and H sqrt(pi R / 2 H) on the level, and its reciprocal is taken as
 * linear between. */
INLINE F32 air_above_m(const ShadeParams *params, F32 sine) {
    const float level = sqrtf(1.57f * params->eye_radius_m / params->haze_scale_m);
    return params->haze_scale_m * level / mad(sine, splat(level - 1), splat(1));
}

/* The haze's light, chosen by eye: it starts with the Sun 4 degrees down, and is full at 23 up. */
INLINE F32 daylight(F32 sun_height) {
    return clamp_f(mad(sun_height, splat(2.2f), splat(0.15f)), 0.0003f, 1);
}

typedef struct {
    F32 clear; /* the share of the ground's light that gets through, times its coverage */
    F32 glow;  /* the light of the haze and the sky, as a share of the haze's colour */
} Haze;

INLINE Haze haze_at(const ShadeParams *params, F32 sun_out, Ray ray, F32 coverage) {
    const F32 along_m = distance_m(params, ray);
    if (!params->hazy_sky) {
        const F32 clear = decay(max_f(along_m, splat(0)) * (1 / params->visibility_m));
        return (Haze){clear * coverage, (1 - clear) * coverage};
    }
    const Cosines cosines = cosines_at(params, sun_out, ray);
    const F32 ground_m =
        (along_m * ray.up + params->eye_radius_m) * sqrt_f(mad(ray.reach, ray.reach, splat(1))) -
        (params->eye_radius_m - params->eye_height_m);
    /* From orbit that height is too coarse to use. Dust dims the ground less than it lights the sky, since
     * most of what it scatters goes on forward. */
    const F32 trust = 1 / mad(along_m * along_m, splat(1e-10f), splat(1));
    const F32 air_m = air_above_m(params, cosines.eye),
              dimming = mad(cosines.eye, splat(-0.25f), splat(0.5f));
    const F32 clear = decay(density(params, ground_m * trust) * dimming * air_m *
                            (1 - decay(max_f(along_m, splat(0)) / air_m)) * (1 / params->visibility_m));

    /* A ray that dips passes its lowest point, and then climbs through as much air again. */
    const F32 dip = max_f(-ray.up, splat(0)),
              lowest_m = params->eye_height_m - params->eye_radius_m * dip * dip / (1 + abs_f(ray.out));
    const F32 rising_m = density(params, splat(params->eye_height_m)) * air_above_m(params, abs_f(ray.up));
    const F32 sky_m =
        choose(less(ray.up, splat(0)),
               2 * density(params, lowest_m) * air_above_m(params, splat(0)) - rising_m, rising_m);
    const F32 sky_sun =
        choose(less(ray.up, splat(0)), dip * sun_out + ray.out * params->sun[2], splat(params->sun[2]));
    const F32 sky = (1 - decay(max_f(sky_m, splat(0)) * (1 / params->visibility_m))) * daylight(sky_sun);
    const F32 toward_sun = max_f(ray.out * sun_out + ray.up * params->sun[2], splat(0)),
              forward = toward_sun * toward_sun;
    /* Chosen by eye, so that the sky is half as bright again around the Sun. */
    const F32 scatter = mad(forward * forward * forward, splat(0.4f), splat(0.75f));
    return (Haze){clear * coverage, lerp_f(sky, (1 - clear) * daylight(cosines.sun), coverage) * scatter};
}

/* The light of one colour that reaches the eye from ground of this brightness. */
INLINE F32 hazy_light(const ShadeParams *params, Haze haze, F32 value, int channel) {
    const F32 tinted = value * params->tint[channel];
    return max_f(mad(tinted * tinted, haze.clear, haze.glow * params->haze_light[channel]), splat(0));
}
