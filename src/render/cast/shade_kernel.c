/* Turns a packet's brightness into colour. Brightness is the square root of light, which is close to what a
 * screen expects, so factors on the light are applied as their square roots. */
#include "render/cast/strip.h"

enum { GAIN_ROWS = 16 }; /* reflectance changes slowly, and is interpolated over this many rows */

/* A row's ray in its column's plane, and the ground that it meets. */
typedef struct {
    F32 out, up; /* unit vector */
    F32 reach;
} Ray;

INLINE Ray ray_at(const float *reaches, const ColumnRays *columns, int row) {
    const F32 out = mad(splat((float)row), columns->out_per_row, columns->out),
              up = mad(splat((float)row), columns->up_per_row, columns->up);
    const F32 unit = inverse_sqrt(mad(out, out, up * up));
    return (Ray){out * unit, up * unit, load(reaches + row * PACKET)};
}

/* The ray meets the vertical through the ground at that reach: with the eye at radius E, t out = reach (E
 * + t up), so t = E reach / (out - reach up). Straight down, the two are one line and that is 0 / 0;
 * `blend` makes it tend to the clearance there. */
INLINE F32 distance_m(const ShadeParams *params, Ray ray) {
    const float blend = 3e-4f;
    return mad(ray.reach, splat(params->eye_radius_m), splat(blend * params->clearance_m)) /
           max_f(mad(-ray.reach, ray.up, ray.out + blend), splat(1e-9f));
}

/* The fall for each unit outward of the ray that lies `away` columns along a row from (out, 0, up). */
INLINE F32 fall_beside(F32 out, F32 up, const F32 per_column[3], F32 away) {
    const F32 along = mad(away, per_column[0], out), across = away * per_column[1];
    return mad(away, per_column[2], up) / sqrt_f(mad(along, along, across * across));
}

/* Around the vertical, ground at one reach lies on a curve across the rows, and the trace takes the chord
 * between two guides. That moves it by a small part of a pixel, but there distance is in proportion to
 * reach, and would be out by up to 0.2%. This factor on the reach undoes that, for rays that fall at over 45
 * degrees. It changes little along a column, and is taken at the strip's last row. */
INLINE F32 reach_correction(const ColumnStrip *strip, int column, const ColumnRays *columns) {
    const F32 last = splat((float)strip->end_row);
    const F32 out = mad(last, columns->out_per_row, columns->out),
              up = mad(last, columns->up_per_row, columns->up);
    if (lowest_lane(out + up) >= 0) return splat(1);
    const Band *band = strip->band;
    const Vec3 step =
        vec3_add_scaled(band->ray_per_column, band->rise_per_column, strip->end_row + strip->row_offset);
    const F32 per_column[3] = {columns->east * (float)step.x + columns->north * (float)step.y,
                               columns->east * (float)step.y - columns->north * (float)step.x,
                               splat((float)step.z)};
    const F32 past_guide = to_float((lane_i() + column) & (GUIDE_SPACING - 1));
    const F32 factor = lerp_f(fall_beside(out, up, per_column, -past_guide),
                              fall_beside(out, up, per_column, (float)GUIDE_SPACING - past_guide),
                              past_guide * (1.f / GUIDE_SPACING)) *
                       out / up;
    return choose(less(out, -up), factor, splat(1));
}

/* Cosines at the ground, on the smooth sphere, between the vertical and the Sun or the eye. */
typedef struct {
    F32 sun, eye;
} Cosines;

INLINE Cosines cosines_at(const ShadeParams *params, F32 sun_out, Ray ray) {
    const F32 unit = inverse_sqrt(mad(ray.reach, ray.reach, splat(1)));
    return (Cosines){mad(ray.reach, sun_out, splat(params->sun[2])) * unit,
                     max_f(mad(-ray.reach, ray.out, -ray.up) * unit, splat(0))};
}

/* Tiles hold Lambert's light. This is the rest of the Lunar-Lambert law (McEwen 1991), and the phase curve
 * with its surge opposite the Sun. */
INLINE F32 gain_at(const ShadeParams *params, F32 sun_out, Ray ray) {
    const Cosines cosines = cosines_at(params, sun_out, ray);
    /* The chord between the unit vectors to the eye and the Sun keeps its precision at the opposition spot.
     */
    const F32 out = ray.out + sun_out, up = ray.up + params->sun[2];
    const F32 aside2 = max_f(1 - params->sun[2] * params->sun[2] - sun_out * sun_out, splat(0));
    const F32 chord = sqrt_f(mad(out, out, mad(up, up, aside2)));
    /* The phase angle is 2 asin(chord / 2) = chord + chord^3 / 24 + ... radians. 57.3 is degrees in a
     * radian; 3.6 is the next term's 2.4, raised to stand in for the rest. */
    const F32 phase_deg = chord * mad(chord * chord, splat(3.6f), splat(57.3f));
    /* McEwen's cubic L(phase), the weight of the Lommel-Seeliger term. */
    const F32 lunar =
        max_f(mad(mad(mad(phase_deg, splat(-1.46e-6f), splat(0.000242f)), phase_deg, splat(-0.019f)),
                  phase_deg, splat(1)),
              splat(0));
    /* The law is (1 - L) cos i + 2 L cos i / (cos i + cos e). Over Lambert's cos i, that is 1 + L (2 /
     * (cos i + cos e) - 1). Rough ground is never seen or lit quite edge on, so 0.35, chosen by eye, is
     * added to the sum, and to the 2 so that the law stays 1 from overhead. */
    const F32 slant = max_f(cosines.sun, splat(0)) + cosines.eye + 0.35f;
    const F32 law = mad(lunar, 2.35f * reciprocal(slant) - 1, splat(1));
    /* Chosen by eye: a slow fall from 0.86, and a surge of 0.5 that halves at a chord of 1 / 18, or 3
     * degrees. */
    const F32 curve = mad(chord, splat(-0.03f), 0.86f + 0.5f * reciprocal(mad(chord, splat(18), splat(1))));
    return sqrt_f(law * curve * params->exposure);
}

/* e^-x for x >= 0, to a few percent, as (1 + x / 32)^-32. */
INLINE F32 decay(F32 x) {
    F32 y = 1 / mad(x, splat(1.f / 32), splat(1));
    for (int i = 0; i < 5; i++) y *= y;
    return y;
}

INLINE F32 add_lamp(const ShadeParams *params, const ColumnRays *columns, Ray ray, F32 brightness,
                    F32 value) {
    const F32 along_m = distance_m(params, ray), out_m = along_m * ray.out;
    const F32 east = mad(out_m, columns->east, splat(-params->lamp_at[0])),
              north = mad(out_m, columns->north, splat(-params->lamp_at[1]));
    const F32 up = mad(along_m, ray.up, splat(-params->lamp_at[2]));
    const F32 distance2 = mad(east, east, mad(north, north, mad(up, up, splat(1))));
    const F32 aim =
        (east * params->lamp_along[0] + north * params->lamp_along[1] + up * params->lamp_along[2]) *
        inverse_sqrt(distance2);
    /* The beam is full within 25 degrees of its axis and ends at 57, chosen by eye. */
    const F32 cone = clamp_f((aim - 0.55f) * 2.8f, 0, 1);
    /* The eye adapts to the lamp, so its pool is never brighter than daylight. */
    const F32 light = cone * cone * params->lamp_power * reciprocal(distance2 + params->lamp_power);
    const F32 shadowed = min_f(brightness, splat(params->shadow_brightness));
    return sqrt_f(mad(shadowed * shadowed, light * (1 / params->shadow_light), value * value));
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
    F32 clear; /* the share of the ground's light that gets through */
    F32 glow;  /* the light of the haze and the sky, as a share of the haze's colour */
} Haze;

INLINE Haze haze_at(const ShadeParams *params, F32 sun_out, Ray ray, F32 coverage) {
    const F32 along_m = distance_m(params, ray);
    if (!params->hazy_sky) {
        const F32 clear = decay(max_f(along_m, splat(0)) * (1 / params->visibility_m));
        return (Haze){clear, (1 - clear) * coverage};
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
    const F32 scatter = mad(forward * forward * forward, splat(0.4f), splat(0.75f)) * sqrtf(params->exposure);
    return (Haze){clear, lerp_f(sky, (1 - clear) * daylight(cosines.sun), coverage) * scatter};
}

/* A toe that deepens the shadows, and a shoulder that reaches `white` at WHITE_POINT. With t = value /
 * WHITE_POINT, it is the cubic T t + (3 - 2 T) t^2 + (T - 2) t^3, whose slope is T = TOE at 0 and which is
 * level at (1, 1). Both numbers are chosen by eye. */
INLINE F32 tone_curve(F32 value, float white) {
    static const float WHITE_POINT = 345, TOE = 0.95f;
    const float first = white / WHITE_POINT, second = first / WHITE_POINT, third = second / WHITE_POINT;
    const F32 x = min_f(value, splat(WHITE_POINT));
    return x * mad(mad(x, splat((TOE - 2) * third), splat((3 - 2 * TOE) * second)), x, splat(TOE * first));
}

INLINE I32 hazy_colour(const ShadeParams *params, Haze haze, F32 value, F32 coverage, int row) {
    /* Rounding follows an ordered pattern, which leaves no bands in the sky. */
    const F32 dither = to_float((lane_i() + row) & 1) * 0.5f + 0.25f, light = value * value * haze.clear;
    U32 colour = (U32)to_int(mad(coverage, splat(255), splat(0.5f)));
    for (int i = 0; i < 3; i++) {
        /* The brightness of full haze before the tone curve, chosen by eye. */
        const float glow = 290 * params->haze_colour[i];
        const F32 mixed = mad(light, splat(params->tint[i] * params->tint[i]), haze.glow * (glow * glow));
        colour = colour << 8 | (U32)to_int(tone_curve(sqrt_f(max_f(mixed, splat(0))), 255) + dither);
    }
    return (I32)colour;
}

typedef enum { PLAIN, LIT, LIT_WITH_EFFECTS } ShadeMode;

INLINE void shade_rows(const ColumnStrip *strip, int column, const ColumnRays *columns, F32 horizon,
                       int end_row, ShadeMode mode) {
    enum { FULL = 255 << GREY_BITS };
    const ShadeParams params = strip->cast->params;
    const F32 sun_out = columns->east * params.sun[0] + columns->north * params.sun[1];
    const int first_partial_row = (int)(lowest_lane(horizon) + 0.5f);
    float *brightnesses = strip->scratch->brightness + FIRST_ROW * PACKET + column % PACKET;
    const float *reaches = strip->scratch->reach + column % PACKET;
    int32_t *colours = strip->scratch->colour + FIRST_ROW * STRIP_PITCH + column;
    F32 next_gain = mode == PLAIN ? splat(1) : gain_at(&params, sun_out, ray_at(reaches, columns, FIRST_ROW));
    for (int block = FIRST_ROW; block < end_row; block += GAIN_ROWS) {
        const int block_end = min_int(block + GAIN_ROWS, end_row);
        F32 gain = next_gain;
        if (mode != PLAIN)
            next_gain = gain_at(&params, sun_out, ray_at(reaches, columns, min_int(block_end, end_row - 1)));
        const F32 gain_per_row = (next_gain - gain) * (1.f / (float)(block_end - block));
        for (int row = block; row < block_end; row++) {
            const F32 brightness = load(brightnesses);
            F32 value = brightness * gain;
            if (mode == LIT_WITH_EFFECTS && params.lamp_power > 0)
                value = add_lamp(&params, columns, ray_at(reaches, columns, row), brightness, value);
            if (mode == LIT_WITH_EFFECTS && is_hazy(&params)) {
                const F32 coverage = clamp_f(horizon - ((float)row - 0.5f), 0, 1);
                store_i(colours,
                        hazy_colour(&params,
                                    haze_at(&params, sun_out, ray_at(reaches, columns, row), coverage), value,
                                    coverage, row));
            } else {
                const I32 grey =
                    to_int(max_f(mode == PLAIN ? min_f(value * (float)(1 << GREY_BITS), splat(FULL))
                                               : tone_curve(value, FULL),
                                 splat(0)));
                if (row < first_partial_row)
                    store_i(colours, grey | FULL << 16);
                else
                    store_i(colours, grey | to_int(clamp_f(horizon - ((float)row - 0.5f), 0, 1) * (float)FULL)
                                                << 16);
            }
            store(brightnesses, splat(0));
            brightnesses += PACKET;
            colours += STRIP_PITCH;
            gain += gain_per_row;
        }
    }
}

void KERNEL(shade)(const ColumnStrip *strip, int column, const ColumnRays *columns, F32 horizon,
                   int end_row) {
    const ShadeParams *params = &strip->cast->params;
    if (!params->photometric)
        shade_rows(strip, column, columns, horizon, end_row, PLAIN);
    else if (params->lamp_power > 0 || is_hazy(params))
        shade_rows(strip, column, columns, horizon, end_row, LIT_WITH_EFFECTS);
    else
        shade_rows(strip, column, columns, horizon, end_row, LIT);
    if (!strip->with_distance) return;
    const float *reaches = strip->scratch->reach + column % PACKET;
    const F32 correction = reach_correction(strip, column, columns);
    for (int row = FIRST_ROW; row < end_row; row++) {
        Ray ray = ray_at(reaches, columns, row);
        ray.reach *= correction;
        const F32 along_m = choose(less(horizon, splat((float)row)), splat(0), distance_m(params, ray));
        store_i(strip->scratch->distance_m + row * STRIP_PITCH + column, (I32)along_m);
    }
}
