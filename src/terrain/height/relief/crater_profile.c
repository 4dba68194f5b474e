/* Every number here is part of the ground that recordings hold: to change one, raise DETAIL_VERSION. */
#include "terrain/height/relief/crater_profile.h"

#include <math.h>

#include "math/exact.h"
#include "math/scalar.h"
#include "os/memory.h"

#define STEP (2.0 / PROFILE_STEPS)
static const double STEEPEST_WALL = 0.66; /* loose rock rests at about 34 degrees */
enum { MOST_TERRACES = 4 };

/* For the Moon (Pike 1977). */
double crater_profile_fresh_depth_m(double diameter_m) {
    return fmin(0.196 * diameter_m, 1044 * exact_pow(diameter_m / 1000, 0.301));
}

static double fresh_depth_m(const CraterSetting *setting) {
    return crater_profile_fresh_depth_m(setting->diameter_m) * setting->relief;
}

static double table_at(const float *table, double r) {
    const double at = clamp(r / STEP, 0, PROFILE_STEPS);
    return lerp(table[(int)at], table[(int)at + 1], at - floor(at));
}

/* Averaging neighbours rounds the rim, which would otherwise alias on the grid. */
static void round_off(float *table, int passes) {
    for (int pass = 0; pass < passes; pass++) {
        float before = table[1];
        for (int step = 0; step < PROFILE_STEPS; step++) {
            const float here = table[step];
            table[step] = (before + 2 * here + table[step + 1]) / 4;
            before = here;
        }
    }
}

/* One unit from floor to rim. */
static double bowl(double r, double floor_radius, double freshness) {
    static const double RIM = 0.22;
    const double t = fmax(r - floor_radius, 0) / (1 - floor_radius), inward = fmax(2 - r, 0);
    const double fresh = r < 1 ? RIM - 1 + t * (0.55 + 0.45 * t) : RIM * inward * inward * inward / r;
    const double worn = r < 1 ? RIM - 1 + smoothstep(0, 1, t) : RIM * smoothstep(1.8, 1, r);
    return lerp(worn, fresh, smoothstep(0.25, 0.7, freshness));
}

/* What a binomial blur in two dimensions leaves of a bowl. */
static double blurred_bowl(double r, double floor_radius, double blur) {
    static const double WEIGHTS[] = {20 / 64.0, 15 / 64.0, 6 / 64.0, 1 / 64.0};
    const double spacing = blur / sqrt(1.5);
    double sum = 0;
    for (int j = 0; j < COUNT_OF(WEIGHTS); j++)
        for (int i = 1 - COUNT_OF(WEIGHTS); i < COUNT_OF(WEIGHTS); i++) {
            const double x = r + i * spacing, y = j * spacing;
            sum += (j ? 2 : 1) * WEIGHTS[j] * WEIGHTS[i < 0 ? -i : i] *
                   bowl(sqrt(x * x + y * y), floor_radius, 1);
        }
    return sum;
}

/* The volume that a shape adds, over 2 pi. */
static double added_volume(const CraterShape *shape) {
    double volume = 0;
    for (int step = 0; step < PROFILE_STEPS; step++)
        volume += (shape->sharp[step] - shape->blurred[step]) * (step * STEP) * STEP;
    return volume;
}

/* A broad swell makes up for what was dug out, so that the mean height stays. */
static void add_ejecta(CraterShape *shape) {
    static const double SWELL_VOLUME = 0.8375; /* of the curve below */
    const double swell_m = -added_volume(shape) / SWELL_VOLUME;
    for (int step = 0; step < PROFILE_STEPS; step++)
        shape->sharp[step] += (float)(swell_m * smoothstep(2, 0.5, step * STEP));
}

double crater_profile_bowl(CraterShape *shape, const CraterSetting *setting, Random *random) {
    static const double OUTSIDE = 1.3, CLEAR_BLUR = 0.5, HIDDEN_BLUR = 0.9;
    const double fresh_m = fresh_depth_m(setting), floor_radius = random_between(random, 0.08, 0.32);
    const double guess = random_between(random, lerp(0.75, 0.3, setting->highland), 1);
    const double seen = smoothstep(HIDDEN_BLUR, CLEAR_BLUR, setting->blur);
    double freshness = guess;
    if (seen > 0) {
        const double shown =
            blurred_bowl(OUTSIDE, floor_radius, setting->blur) - blurred_bowl(0, floor_radius, setting->blur);
        const double dip_m = table_at(shape->blurred, OUTSIDE) - shape->blurred[0];
        freshness = lerp(guess, clamp(dip_m / shown / fresh_m, 0.15, 1.1), seen);
    }
    const double steepest_m =
        STEEPEST_WALL * setting->relief * setting->diameter_m / 2 * (1 - floor_radius) / 1.4;
    const double depth_m = fmin(freshness * fresh_m, steepest_m), plain_m = table_at(shape->blurred, 1.7);
    /* Only a hollow is taken out: under a very small crater, any other shape belongs to the land around. */
    const double hollow =
        smoothstep(2 * HIDDEN_BLUR, HIDDEN_BLUR, setting->blur) * (shape->blurred[0] < plain_m);
    for (int step = 0; step < PROFILE_STEPS + 2; step++) {
        const double r = step * STEP;
        shape->sharp[step] = (float)(depth_m * bowl(r, floor_radius, freshness));
        shape->blurred[step] = (float)((shape->blurred[step] - plain_m) * hollow * smoothstep(1.9, 1.4, r));
    }
    add_ejecta(shape);
    round_off(shape->sharp, 2);
    shape->slumping = (float)lerp(0.07, 0.02, fmin(freshness, 1));
    return freshness;
}

/* A wall, from its foot to its crest. */
typedef struct {
    double foot, crest, foot_m, crest_m;
    int terraces;
    double scarp_tops[MOST_TERRACES + 1]; /* as shares of the way up */
} CraterWall;

static double slope_at(const float *table, int step) {
    return (table[step + 1] - table[step - 1]) / (2 * STEP);
}

/* A blurred ramp has half of its slope at its two ends, unless it is narrower than the blur. */
static CraterWall find_wall(const float *blurred, const CraterSetting *setting) {
    const int first = (int)(0.3 / STEP), last = (int)(1.08 / STEP);
    int steepest = (int)(0.5 / STEP);
    for (int step = steepest; step < last - 2; step++)
        if (slope_at(blurred, step) > slope_at(blurred, steepest)) steepest = step;
    const double slope_m = fmax(slope_at(blurred, steepest), 0), blur = setting->blur;
    int inner = steepest, outer = steepest;
    while (inner > first && slope_at(blurred, inner) > 0.4 * slope_m) inner--;
    while (outer < last && slope_at(blurred, outer) > 0.3 * slope_m) outer++;

    CraterWall wall = {.foot_m = table_at(blurred, fmax(inner * STEP - 1.2 * blur, 0.15)),
                       .crest_m = table_at(blurred, outer * STEP + 0.5 * blur) + 0.4 * blur * slope_m};
    const double seen = (outer - inner) * STEP, middle = (inner + outer) * STEP / 2;
    const double narrowest =
        1.3 * (wall.crest_m - wall.foot_m) / (STEEPEST_WALL * setting->relief * setting->diameter_m / 2);
    const double width = clamp(sqrt(fmax(seen * seen - 3 * blur * blur, 0)), fmax(narrowest, blur), 0.85);
    wall.crest = fmax(middle + width / 2, 0.9);
    wall.foot = wall.crest - width;
    return wall;
}

/* 0 at the foot and 1 at the crest. Each terrace is a bench and the scarp behind it. */
static double wall_height(const CraterWall *wall, double t) {
    const double plain = t * (0.7 + 0.3 * t);
    for (int i = 0; i < wall->terraces; i++) {
        const double low = wall->scarp_tops[i], high = wall->scarp_tops[i + 1];
        if (plain > high) continue;
        const double scarp = smoothstep(0.25, 1.15, (plain - low) / (high - low)) / smoothstep(0.25, 1.15, 1);
        return lerp(plain, lerp(low, high, scarp), 0.85);
    }
    return plain;
}

static void add_terraces(CraterWall *wall, const CraterSetting *setting, double freshness, Random *random) {
    static const double TERRACE_M = 4500;
    const double width_m = (wall->crest - wall->foot) * setting->diameter_m / 2;
    const int count = min_int((int)(width_m / TERRACE_M + random_unit(random)), MOST_TERRACES);
    if (count < 2 || freshness < 0.55 || setting->diameter_m < 24e3) return;
    wall->terraces = count;
    for (int i = 1; i <= count; i++)
        wall->scarp_tops[i] = i == count ? 1 : (i * 0.92 + random_between(random, -0.2, 0.2)) / count;
}

static void draw_wall(CraterShape *shape, const CraterWall *wall, double blur) {
    const double lost_m = wall->crest_m - table_at(shape->blurred, wall->crest);
    const double apron = fmin(2.5 * blur, 0.5), level_from = fmax(wall->foot - 2.5 * blur, 0);
    for (int step = 0; step < PROFILE_STEPS + 2; step++) {
        const double r = step * STEP, data_m = shape->blurred[step],
                     flank = fmax(1 - (r - wall->crest) / apron, 0);
        const double up = (r - wall->foot) / (wall->crest - wall->foot);
        const double sharp_m =
            up > 1   ? data_m + lost_m * flank * flank * flank
            : up > 0 ? lerp(wall->foot_m, wall->crest_m, wall_height(wall, up))
                     : lerp(data_m, wall->foot_m, smoothstep(level_from, (level_from + wall->foot) / 2, r));
        shape->sharp[step] = (float)sharp_m;
    }
}

double crater_profile_walled(CraterShape *shape, const CraterSetting *setting, Random *random) {
    CraterWall wall = find_wall(shape->blurred, setting);
    const double freshness = fmax(wall.crest_m - wall.foot_m, 0) / fresh_depth_m(setting);
    add_terraces(&wall, setting, freshness, random);
    /* A shallow crater among the maria was flooded rather than worn down, and keeps its rim. */
    const double crispness =
        fmax(smoothstep(0.15, 0.85, freshness),
             0.8 * smoothstep(0.6, 0.2, setting->highland) * smoothstep(0, 0.2, freshness));
    /* A blur keeps the volume, so the wall stands where it adds none. */
    const double section = fmax(wall.crest_m - wall.foot_m, 1) * (wall.foot + wall.crest) / 2;
    draw_wall(shape, &wall, setting->blur);
    const double outward = clamp(added_volume(shape) / section, -0.06, 0.06);
    wall.foot += outward;
    wall.crest += outward;
    draw_wall(shape, &wall, setting->blur);
    for (int step = 0; step < PROFILE_STEPS + 2; step++)
        shape->sharp[step] = (float)lerp(shape->blurred[step], shape->sharp[step], crispness);
    round_off(shape->sharp, freshness > 0.7 ? 1 : 3);
    shape->slumping = wall.terraces ? 0.06f : 0.025f;
    return freshness;
}

void crater_profile_peak(CraterShape *shape, double rise_m) {
    *shape = (CraterShape){.slumping = 0.3f};
    for (int step = 0; step < PROFILE_STEPS; step++) {
        const double r = step * STEP, cone = fmax(1 - r / 1.1, 0);
        shape->sharp[step] = (float)(1.3 * rise_m * cone * (0.6 + 0.4 * cone));
        shape->blurred[step] = (float)(0.25 * rise_m * smoothstep(1.9, 0, r));
    }
    round_off(shape->sharp, 8);
}
