#include "terrain/caves/dig.h"

#include "terrain/caves/noise.h"
#include "terrain/height/landform.h"

static const double FINEST_CELL_M = 0.25;
static const double LAYER_M = 13, LAYER_SETBACK_M = 1.9; /* each flow of lava, and its cliff with its ledge */
static const double FUNNEL_SLOPE = 0.5;
static const double WOBBLE = 0.07; /* of the outline, as a share of its radius */

Dig dig_plan(const Pit *pit, double radius_m) {
    const Quat axes = geo_attitude(pit->direction, (Angles){pit->bearing_rad});
    const double stretch = sqrt(pit->squash);
    Dig dig = {*pit, vec3_scale(quat_forward(axes), radius_m / stretch),
               vec3_scale(quat_right(axes), radius_m * stretch), .sphere_m = radius_m,
               .reach_rad = (1 + 2 * WOBBLE) * stretch * (pit->funnel_m + 0.15 * pit->shaft_m) / radius_m};
    while (cube_cell_m(dig.first_level, radius_m) > pit->shaft_m) dig.first_level++;
    while (cube_cell_m(dig.last_level, radius_m) > FINEST_CELL_M) dig.last_level++;
    return dig;
}

int dig_find(const Digs *digs, GridRect rect, const Dig *found[PITS_MAX]) {
    if (digs->count == 0 || rect.level > digs->items[0].last_level) return 0;
    const Cap cap = landform_cap_around(rect);
    int count = 0;
    for (const Dig *dig = digs->items; dig < digs->items + digs->count; dig++)
        if (rect.level >= dig->first_level &&
            vec3_distance(cap.centre, dig->pit.direction) < cap.chord + dig->reach_rad)
            found[count++] = dig;
    return count;
}

/* The fallen roof: a low heap with a level top, and blocks on its sides. */
static double rubble_m(const Pit *pit, Vec3 at, double out_m) {
    const double blocks_m =
        2.2 * fabs(noise_at(at, 5, pit->seed + 1)) + 0.7 * noise_at(at, 1.9, pit->seed + 2);
    return smoothstep(PIT_CLEARING_M, PIT_CLEARING_M + 6, out_m) * (blocks_m - 1) -
           2 * smoothstep(PIT_CLEARING_M, pit->shaft_m, out_m);
}

typedef struct {
    double depth_m;
    double bare, grey; /* the share of it that is wall, and the wall's albedo */
} DigSample;

/* Cells that are too wide for the ledges show an even wall, some cells thick, and not a jagged one. */
static DigSample sample_at(const Dig *dig, Vec3 direction, double cell_m) {
    const Pit *pit = &dig->pit;
    const Vec3 at = {vec3_dot(direction, dig->along), vec3_dot(direction, dig->across), 0};
    const double plain_m = vec3_length(at);
    if (plain_m * (1 - WOBBLE) > pit->funnel_m + 0.15 * pit->shaft_m) return (DigSample){0};
    const double out_m = plain_m * (1 + WOBBLE * noise_at(at, 0.6 * pit->shaft_m, pit->seed));
    const double layers = fmin(round(pit->depth_m / LAYER_M), fmin(floor(pit->shaft_m / 6), 8)),
                 wall_m = layers * LAYER_SETBACK_M;
    const double lip_m = pit->shaft_m + wall_m / 2, funnel_m = FUNNEL_SLOPE * (pit->funnel_m - lip_m);
    const double inward = clamp((pit->funnel_m - out_m) / (pit->funnel_m - lip_m), 0, 1);
    DigSample sample = {funnel_m * inward * inward * (1.5 - 0.5 * inward)};
    if (out_m > lip_m + LAYER_SETBACK_M + 2 * cell_m) return sample;

    /* Each layer has broken back by its own amount. */
    const double down = (lip_m - out_m) / LAYER_SETBACK_M;
    const double broken = 0.45 * noise_at((Vec3){at.x, at.y, 4 * down}, 11, pit->seed + 3);
    const double steps = clamp(down + broken, 0, layers), layer = floor(steps);
    const double crisp = smoothstep(0.6 * LAYER_SETBACK_M, 0.2 * LAYER_SETBACK_M, cell_m);
    const double half_m = fmax(0.6 * wall_m, fmin(1.5 * cell_m, 0.4 * pit->shaft_m));
    const double fallen = lerp(smoothstep(pit->shaft_m + half_m, pit->shaft_m - half_m, out_m),
                               (layer + smoothstep(0, 0.95, steps - layer)) / layers, crisp);
    sample.depth_m += (pit->depth_m - funnel_m) * fallen;
    if (layer >= layers - 1)
        sample.depth_m -= smoothstep(layers - 1, layers, steps) * rubble_m(pit, at, out_m);
    sample.bare = smoothstep(0, 0.2, steps) * smoothstep(layers, layers - 0.3, steps);
    /* Pale and dark flows, in bands that are wide enough to show from afar. */
    const double band = down / 2.4, pale = 2 * fabs(band - round(band));
    sample.grey = 62 + 60 * pale + 8 * noise_at(at, 9, pit->seed + 4);
    return sample;
}

static void apply(const Dig *dig, const HeightPatch *patch, int sign) {
    const GridRect rect = patch->rect;
    if (rect.level < dig->first_level) return;
    const double cell_m = cube_cell_m(rect.level, dig->sphere_m);
    for (int y = 0; y < rect.height; y++)
        for (int x = 0; x < rect.width; x++) {
            const int i = y * rect.width + x;
            const DigSample sample = sample_at(
                dig, cube_sample_direction(rect.face, rect.level, (double)(rect.x + x), (double)(rect.y + y)),
                cell_m);
            patch->heights[i] += sign * (Height)(sample.depth_m * HEIGHT_STEPS_PER_M);
            if (sign < 0 && patch->albedo && sample.bare > 0 && rect.level >= dig->last_level - 3)
                patch->albedo[i] = (Albedo)lerp(patch->albedo[i], 256 * sample.grey, sample.bare);
        }
}

void dig_out(const Dig *dig, const HeightPatch *patch) { apply(dig, patch, -1); }
void dig_fill_in(const Dig *dig, const HeightPatch *patch) { apply(dig, patch, 1); }
