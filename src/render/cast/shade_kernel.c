/* Turns a packet's brightness into colour. Brightness is the square root of light, which is close to what a
 * screen expects, so factors on the light are applied as their square roots. */
#include "render/cast/haze.h"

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
    return sqrt_f(mad(shadowed * shadowed, light * params->lamp_gain, value * value));
}

/* See Tone. */
INLINE F32 tone_curve(const ShadeParams *params, F32 value, float white) {
    const F32 over = max_f(mad(value, splat(params->tone_root), splat(-params->tone_offset)), splat(0));
    const F32 one_more = mad(over, over, mad(value, splat(params->tone_linear), splat(1)));
    return mad(rough_reciprocal(one_more), splat(-white), splat(white));
}

/* The curve goes by the brightest colour, and the others keep their proportion to it, so that contrast does
 * not change the hue. */
INLINE I32 hazy_colour(const ShadeParams *params, Haze haze, F32 value, F32 coverage, int row) {
    F32 values[3], brightest = splat(1e-6f);
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        values[i] = sqrt_f(hazy_light(params, haze, value, i));
        brightest = max_f(brightest, values[i]);
    }
    const F32 scale = tone_curve(params, brightest, 255) * reciprocal(brightest);
    /* Rounding follows an ordered pattern, which leaves no bands in the sky. */
    const F32 dither = to_float((lane_i() + row) & 1) * 0.5f + 0.25f;
    U32 colour = (U32)to_int(mad(coverage, splat(255), splat(0.5f)));
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) colour = colour << 8 | (U32)to_int(mad(values[i], scale, dither));
    return (I32)colour;
}

INLINE F32 coverage_of(F32 horizon, int row) { return clamp_f(horizon - ((float)row - 0.5f), 0, 1); }

INLINE F32 sun_outward(const ShadeParams *params, const ColumnRays *columns) {
    return columns->east * params->sun[0] + columns->north * params->sun[1];
}

INLINE double sum_of_lanes(F32 x) {
    float sum = 0;
    for (int lane = 0; lane < LANES; lane++) sum += x[lane];
    return sum;
}

/* Reads some of the rows; each packet starts on another. A sample counts for the pixels that it stands for,
 * and not at all where it falls outside the strip's own. A lit sky counts as ground does, by its red and
 * green. */
INLINE void meter_rows(const ColumnStrip *strip, int column, const ColumnRays *columns, F32 horizon,
                       int end_row, Reading *reading) {
    enum { ROWS_APART = 16, STAGGER = 6 };
    const ShadeParams *params = &strip->cast->params;
    const CastScratch *scratch = strip->scratch;
    const Band *band = strip->band;
    const F32 number = lane_f() + (float)(strip->first_column + column);
    const F32 start = mad(number, splat((float)band->spacing), splat((float)band->start)),
              per_row = mad(number, splat((float)band->spacing_per_row), splat((float)band->start_per_row));
    F32 pixels = {0}, first = {0}, second = {0}, sixth = {0};
    for (int row = FIRST_ROW + column / PACKET * STAGGER % ROWS_APART; row < end_row; row += ROWS_APART) {
        const int at = row * PACKET + column % PACKET;
        const float band_row = (float)(row + strip->row_offset);
        const F32 pixel = mad(per_row, splat(band_row), start), coverage = coverage_of(horizon, row);
        F32 value = load(scratch->brightness + at) * load(scratch->gain + at),
            weight = splat(ROWS_APART * ((float)band->spacing + band_row * (float)band->spacing_per_row));
        if (params->hazy_sky) {
            const Ray ray = ray_at(scratch->reach + column % PACKET, columns, row);
            const Haze haze = haze_at(params, sun_outward(params, columns), ray, coverage);
            value = sqrt_f((hazy_light(params, haze, value, 0) + hazy_light(params, haze, value, 1)) * 0.5f);
        } else {
            weight *= coverage;
        }
        weight = choose(less(splat((float)scratch->runs[row].first - 1), pixel) &
                            less(pixel, splat(scratch->runs[row].end)),
                        weight, splat(0));
        const F32 light = value * value, weighted = light * weight;
        pixels += weight;
        first = mad(value, weight, first);
        second += weighted;
        sixth = mad(light * light, weighted, sixth);
    }
    reading_add(reading, &(Reading){sum_of_lanes(pixels), sum_of_lanes(first), sum_of_lanes(second),
                                    sum_of_lanes(sixth)});
}

typedef enum { PLAIN, LIT, LIT_WITH_EFFECTS, LINEAR } ShadeMode;

/* A row's brightness comes weighted by its coverage. The skyline is smooth only if that is taken out before
 * the tone curve, and put back after it. */
INLINE I32 shade_row(const ColumnStrip *strip, const ShadeParams *params, const ColumnRays *columns, int at,
                     int row, F32 brightness, F32 gain, const F32 *partial, ShadeMode mode) {
    enum { FULL = 255 << GREY_BITS };
    const F32 coverage = partial ? *partial : splat(1);
    const I32 alpha = to_int(coverage * (float)FULL) << 16;
    if (mode == PLAIN) return to_int(clamp_f(brightness * (float)(1 << GREY_BITS), 0, FULL)) | alpha;
    if (partial) brightness /= max_f(coverage, splat(1e-3f));
    F32 value = max_f(brightness * gain, splat(0));
    if (mode != LIT) {
        const Ray ray = ray_at(strip->scratch->reach + at, columns, row);
        if (params->lamp_power > 0) value = add_lamp(params, columns, ray, brightness, value);
        const Haze haze = is_hazy(params) ? haze_at(params, sun_outward(params, columns), ray, coverage)
                                          : (Haze){coverage, splat(0)};
        if (mode == LINEAR)
            return (I32)(hazy_light(params, haze, value, (int)strip->cast->output - OUTPUT_RED) *
                         (params->exposure / (MIDDLE_BRIGHTNESS * MIDDLE_BRIGHTNESS)));
        if (is_hazy(params)) return hazy_colour(params, haze, value, coverage, row);
    }
    return to_int(tone_curve(params, value, FULL) * coverage) | alpha;
}

/* Leaves the brightness zero, for the next packet. */
INLINE void shade_rows(const ColumnStrip *strip, int column, const ColumnRays columns[PARTS],
                       const F32 horizon[PARTS], int end_row, ShadeMode mode) {
    const ShadeParams params = strip->cast->params;
    const int whole_rows = min_int((int)(lowest_of_packet(horizon) + 0.5f), end_row);
    float *brightness = strip->scratch->brightness + FIRST_ROW * PACKET;
    const float *gain = strip->scratch->gain + FIRST_ROW * PACKET;
    int32_t *colour = strip->scratch->colour + FIRST_ROW * STRIP_PITCH + column;
    int row = FIRST_ROW;
    for (; mode == LIT && row < whole_rows;
         row++, brightness += PACKET, gain += PACKET, colour += STRIP_PITCH) {
        FOR_PARTS (part) {
            const int at = part * LANES;
            store_i(colour + at, shade_row(strip, &params, NULL, at, row, load(brightness + at),
                                           load(gain + at), NULL, mode));
            store(brightness + at, splat(0));
        }
    }
    for (; row < end_row; row++, brightness += PACKET, gain += PACKET, colour += STRIP_PITCH)
        for (int part = 0, at = 0; part < PARTS; part++, at += LANES) {
            const F32 coverage = coverage_of(horizon[part], row);
            store_i(colour + at, shade_row(strip, &params, &columns[part], at, row, load(brightness + at),
                                           load(gain + at), &coverage, mode));
            store(brightness + at, splat(0));
        }
}

/* The rays and the parameters are copies, which its stores cannot change. */
INLINE void measure_rows(const ColumnStrip *strip, int column, ColumnRays columns, F32 horizon,
                         RowRange rows) {
    const ShadeParams params = strip->cast->params;
    const float *reaches = strip->scratch->reach + column % PACKET;
    int32_t *distances_m = strip->scratch->distance_m + column;
    const F32 correction = reach_correction(strip, column, &columns);
    for (int row = rows.first; row < rows.end; row++) {
        Ray ray = ray_at(reaches, &columns, row);
        ray.reach *= correction;
        store_i(distances_m + row * STRIP_PITCH,
                (I32)choose(less(horizon, splat((float)row)), splat(0), distance_m(&params, ray)));
    }
}

void KERNEL(shade)(const ColumnStrip *strip, int column, const ColumnRays columns[PARTS],
                   const F32 horizon[PARTS], int end_row, Reading *reading) {
    const ShadeParams *params = &strip->cast->params;
    for (int part = 0; params->photometric && part < PARTS; part++)
        meter_rows(strip, column + part * LANES, &columns[part], horizon[part], end_row, reading);
    if (strip->cast->output != OUTPUT_PIXELS)
        shade_rows(strip, column, columns, horizon, end_row, LINEAR);
    else if (!params->photometric)
        shade_rows(strip, column, columns, horizon, end_row, PLAIN);
    else if (params->lamp_power > 0 || is_hazy(params))
        shade_rows(strip, column, columns, horizon, end_row, LIT_WITH_EFFECTS);
    else
        shade_rows(strip, column, columns, horizon, end_row, LIT);
    const RowRange rows = {strip->distance_rows.first, min_int(strip->distance_rows.end, end_row)};
    for (int part = 0; rows.first < rows.end && part < PARTS; part++)
        measure_rows(strip, column + part * LANES, columns[part], horizon[part], rows);
}
