#include "terrain/build/hills.h"

#include "math/exact.h"
#include "math/random.h"
#include "math/scalar.h"
#include "terrain/build/build.h"

static const double HEIGHT_SHARE = 0.045; /* of the period, for the broadest wave */
static const double PERIODS_WIDE = 4, PERIODS_DEEP = 3, SAMPLES_PER_PERIOD = 175;
enum { WAVES = 12 };

typedef struct {
    double turns_east, turns_north; /* in a period */
    double phase_rad, height_m;
} HillWave;

typedef struct {
    HillsRecipe recipe;
    double radius_m;
    HillWave waves[WAVES];
    double pad_east_m, pad_height_m;
} Hills;

/* `wear`, from 0 to 1, takes away the shorter waves. */
static double waves_m(const Hills *hills, double east_m, double north_m, double wear) {
    double height_m = 0;
    for (const HillWave *wave = hills->waves; wave < hills->waves + WAVES; wave++) {
        const double turns =
            (wave->turns_east * east_m + wave->turns_north * north_m) / hills->recipe.period_m;
        const double kept = 1 / (1 + 0.12 * wear * wave->turns_east * wave->turns_east);
        height_m += kept * wave->height_m * exact_sin(2 * PI * turns + wave->phase_rad);
    }
    return height_m;
}

/* The craft flies along a ridge, which stands out from a valley behind it and from rounded hills beyond. The
 * camera is to the south. */
static double height_m(const Hills *hills, double east_m, double north_m) {
    const double period_m = hills->recipe.period_m, width_m = hills->recipe.pad_width_m;
    const double aside = smoothstep(0.015, 0.24, fabs(north_m) / period_m),
                 background = smoothstep(0.35, 1.2, north_m / period_m);
    const double natural_m = waves_m(hills, east_m, north_m, aside) * (1 - 0.6 * aside + 1.4 * background) +
                             period_m * (0.17 * background - 0.11 * aside);
    const double from_pad_m =
        vec3_length((Vec3){remainder(east_m - hills->pad_east_m, period_m), north_m, 0});
    return lerp(hills->pad_height_m, natural_m, smoothstep(width_m / 2, 2.5 * width_m, from_pad_m));
}

static double height_at(const void *context, CubePoint point, int level) {
    (void)level;
    const Hills *hills = context;
    const Vec3 at_m = vec3_scale(cube_direction(point), hills->radius_m);
    const bool inside = fabs(at_m.y) <= PERIODS_WIDE / 2 * hills->recipe.period_m &&
                        fabs(at_m.z) <= PERIODS_DEEP / 2 * hills->recipe.period_m;
    return inside ? height_m(hills, at_m.y, at_m.z) : NAN;
}

bool hills_build(const char *path, const HillsRecipe *recipe, const Body *body, Pool *pool, LatLon *pad,
                 Error *error) {
    Hills hills = {*recipe, body->radius_m};
    Random random = {random_mix(recipe->seed)};
    for (int i = 0; i < WAVES; i++) {
        HillWave *wave = &hills.waves[i];
        wave->turns_east = i + 1;
        wave->turns_north = (i + 2) * random_between(&random, -0.9, 0.9);
        wave->phase_rad = random_between(&random, 0, 2 * PI);
        wave->height_m =
            recipe->period_m * HEIGHT_SHARE * random_between(&random, 0.4, 1) / (1.5 + i * (0.3 + 0.14 * i));
    }
    /* Never straight under the start. */
    const double side = random_unit(&random) < 0.5 ? -1 : 1;
    hills.pad_east_m = side * recipe->period_m * random_between(&random, 0.08, 0.28);
    hills.pad_height_m = waves_m(&hills, hills.pad_east_m, 0, 0);
    *pad = (LatLon){0, degrees(hills.pad_east_m / body->radius_m)};

    const double period_deg = degrees(recipe->period_m / body->radius_m),
                 resolution_m = recipe->period_m / SAMPLES_PER_PERIOD;
    const double east = PERIODS_WIDE / 2 * period_deg, north = PERIODS_DEEP / 2 * period_deg;
    const int level = pack_level_for(resolution_m, body->radius_m);
    const SheetInfo info = {LAYER_HEIGHTS, level, resolution_m, {-east, -north, east, north}, "random hills"};
    const SheetSpec sheet = {info, .value_at = height_at, .context = &hills};
    const PackWorld world = pack_world_of(body);
    return pack_build(path, &world, &sheet, 1, pool, NULL, error);
}
