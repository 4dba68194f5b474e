/* Every number here is part of the ground that recordings hold: to change one, raise DETAIL_VERSION. */
#include "terrain/height/relief/crater_fit.h"

#include <stdlib.h>

#include "math/exact.h"
#include "math/scalar.h"
#include "os/memory.h"
#include "terrain/height/internal.h"
#include "terrain/height/relief/crater_profile.h"
#include "terrain/height/stack.h"

/* Diameters in samples of the data. It shows a wall above the first, and an outline above the second. Above
 * the third it holds the crater well enough. */
static const double WALL_SAMPLES = 3.6, OUTLINE_SAMPLES = 5, RESOLVED_SAMPLES = 26;
static const double BLUR_SAMPLES = 0.5; /* the standard deviation of gridded data's blur */
static const double SMALLEST_PEAKED_M = 30e3;
static const Vec3 ACROSS = {0.31, 0.57, 0.76};
enum { RAYS = 16 };

/* The data around a crater, in the coordinates of its stamp. */
typedef struct {
    Vec3 centre, axes[2]; /* the axes are one radius long */
    GridRect rect, fine_rect;
    Height *heights, *lifts; /* the data, and its sharpening one level finer */
    double rays[RAYS][2];    /* the cosine and sine of each bearing */
} CraterGround;

static GridRect rect_around(Vec3 centre, double radius_rad, int level) {
    const CubePoint point = cube_point(centre);
    const double stretch = (1 + point.u * point.u + point.v * point.v) * (1 + 2 * radius_rad);
    return grid_rect_grown(grid_rect_at(point, level, 2),
                           (int)(radius_rad * stretch / cube_cell_m(level, 1)) + 1);
}

static CraterGround read_ground(const Terrain *terrain, int sheet, const Landform *crater, double radii) {
    const int level = survey_heights(terrain->survey)->items[sheet].level;
    CraterGround ground = {crater->centre,
                           .rect = rect_around(crater->centre, radii * crater->radius_rad, level),
                           .fine_rect = rect_around(crater->centre, radii * crater->radius_rad, level + 1)};
    ground.axes[0] = vec3_scale(vec3_unit(vec3_cross(crater->centre, crater->across)), crater->radius_rad);
    ground.axes[1] = vec3_cross(crater->centre, ground.axes[0]);
    ground.heights = NEW(Height, ground.rect.width * ground.rect.height);
    ground.lifts = NEW(Height, ground.fine_rect.width * ground.fine_rect.height);
    SCOPED uint8_t *cover = NEW(uint8_t, ground.rect.width * ground.rect.height);
    survey_gather_heights(terrain->survey, sheet, ground.rect, ground.heights, cover);
    sharpening_add(terrain->sharpening, ground.fine_rect, ground.lifts);
    for (int i = 0; i < RAYS; i++) {
        ground.rays[i][0] = exact_cos(2 * PI * i / RAYS);
        ground.rays[i][1] = exact_sin(2 * PI * i / RAYS);
    }
    return ground;
}

static double bilinear(const Height *samples, GridRect rect, CubePoint point) {
    const double x = clamp(cube_sample(rect.level, point.u) - (double)rect.x, 0, rect.width - 1.001),
                 y = clamp(cube_sample(rect.level, point.v) - (double)rect.y, 0, rect.height - 1.001);
    const Height *at = samples + (int)y * rect.width + (int)x;
    return lerp(lerp(at[0], at[1], x - (int)x), lerp(at[rect.width], at[rect.width + 1], x - (int)x),
                y - (int)y);
}

static Vec3 place_of(const CraterGround *ground, double a, double b) {
    return vec3_add_scaled(vec3_add_scaled(ground->centre, ground->axes[0], a), ground->axes[1], b);
}

static double height_m(const CraterGround *ground, double a, double b) {
    const CubePoint point = cube_point_on(ground->rect.face, place_of(ground, a, b));
    return (bilinear(ground->heights, ground->rect, point) +
            bilinear(ground->lifts, ground->fine_rect, point)) /
           HEIGHT_STEPS_PER_M;
}

static double on_ray_m(const CraterGround *ground, int ray, double r) {
    return height_m(ground, r * ground->rays[ray][0], r * ground->rays[ray][1]);
}

/* The series of values on the rays. Its terms fade toward the last, so that it does not overshoot. */
static Harmonics harmonics_of(const CraterGround *ground, const double values[RAYS]) {
    Harmonics series = {0};
    for (int k = 0; k < CRATER_HARMONICS; k++)
        for (int ray = 0; ray < RAYS; ray++) {
            const double *wave = ground->rays[ray * (k + 1) % RAYS];
            const double term = values[ray] * 2 / RAYS * smoothstep(CRATER_HARMONICS + 3, 1, k);
            series.cosines[k] += (float)(term * wave[0]);
            series.sines[k] += (float)(term * wave[1]);
        }
    return series;
}

static double on_ray(const CraterGround *ground, const Harmonics *series, int ray) {
    double sum = 1;
    for (int k = 0; k < CRATER_HARMONICS; k++) {
        const double *wave = ground->rays[ray * (k + 1) % RAYS];
        sum += series->cosines[k] * wave[0] + series->sines[k] * wave[1];
    }
    return sum;
}

/* On each ray, the wall lies where the ground rises, and is as strong as it rises far. */
static void fit_outline(const CraterGround *ground, CraterShape *shape) {
    enum { STEPS = 14 };
    static const double FIRST = 0.5, STEP = 0.05, MOST_OFFSET = 0.12;
    double rises_m[RAYS] = {0}, middles[RAYS] = {0}, mean_rise_m = 0, mean_middle = 0;
    for (int ray = 0; ray < RAYS; ray++) {
        double last_m = on_ray_m(ground, ray, FIRST), weight = 1;
        for (int step = 1; step <= STEPS; step++) {
            const double here_m = on_ray_m(ground, ray, FIRST + step * STEP),
                         rise_m = fmax(here_m - last_m, 0);
            rises_m[ray] += rise_m;
            weight += rise_m * rise_m;
            middles[ray] += rise_m * rise_m * (FIRST + (step - 0.5) * STEP);
            last_m = here_m;
        }
        middles[ray] /= weight;
        mean_rise_m += rises_m[ray] / RAYS;
        mean_middle += rises_m[ray] * middles[ray] / RAYS;
    }
    if (mean_rise_m < 1) return;
    double offsets[RAYS], strengths[RAYS];
    for (int ray = 0; ray < RAYS; ray++) {
        strengths[ray] = fmin(rises_m[ray] / mean_rise_m, 1.4);
        offsets[ray] = clamp(middles[ray] - mean_middle / mean_rise_m, -MOST_OFFSET, MOST_OFFSET) *
                       fmin(strengths[ray], 1);
    }
    shape->outline = harmonics_of(ground, offsets);
    shape->strength = harmonics_of(ground, strengths);
}

static void invent_outline(CraterShape *shape, Random *random) {
    for (int k = 1; k < CRATER_HARMONICS; k++) {
        shape->outline.cosines[k] = (float)(random_between(random, -0.03, 0.03) / k);
        shape->outline.sines[k] = (float)(random_between(random, -0.03, 0.03) / k);
    }
}

/* The mean over the rays, in rings that lie `every` steps apart and are joined by Catmull-Rom curves. */
static void measure_profile(const CraterGround *ground, CraterShape *shape, double radii, int every) {
    double rings_m[PROFILE_STEPS + 4] = {0}, *ring_m = rings_m + 1;
    const int last = (int)(radii * PROFILE_STEPS / 2) / every, ray_step = every > 8 ? 2 : 1;
    for (int ray = 0; ray < RAYS; ray += ray_step) {
        const double spacing = on_ray(ground, &shape->outline, ray) * 2 * every / PROFILE_STEPS;
        for (int i = 0; i <= last; i++) ring_m[i] += on_ray_m(ground, ray, i * spacing) * ray_step / RAYS;
    }
    ring_m[-1] = ring_m[1];
    for (int i = last + 1; i < PROFILE_STEPS + 3; i++) ring_m[i] = ring_m[last];
    for (int step = 0; step < PROFILE_STEPS + 2; step++) {
        const double *at = ring_m + step / every;
        shape->blurred[step] =
            (float)(catmull_rom(at[-1], at[0], at[1], at[2], (double)(step % every) / every) - ring_m[last]);
    }
}

typedef struct {
    double a, b, height_m;
} Summit;

/* The highest point of the floor's middle that is a summit, and lies apart from those found already. */
static Summit find_summit(const CraterGround *ground, const Summit *found, int count, double apart) {
    enum { REACH = 7 };
    static const double STEP = 0.035;
    Summit best = {.height_m = -INFINITY};
    for (int j = -REACH; j <= REACH; j++)
        for (int i = -REACH; i <= REACH; i++) {
            const Summit at = {i * STEP, j * STEP, height_m(ground, i * STEP, j * STEP)};
            bool better = i * i + j * j <= REACH * REACH && at.height_m > best.height_m;
            for (const Summit *other = found; other < found + count; other++)
                better &= (at.a - other->a) * (at.a - other->a) + (at.b - other->b) * (at.b - other->b) >
                          apart * apart;
            if (better) best = at;
        }
    return best;
}

/* The data keeps about half of a central peak's height. */
static void add_peaks(const Terrain *terrain, const CraterGround *ground, CraterFit *fit, Random *random) {
    static const double LEAST_M = 120, MOST_RISE_M = 900, SLOPE = 0.26, FLOOR = 0.36;
    const Landform *crater = &fit->forms[0];
    const double radius_m = crater->radius_rad * terrain->body.radius_m;
    double floor_m = 0;
    for (int ray = 0; ray < RAYS; ray++) floor_m += on_ray_m(ground, ray, FLOOR) / RAYS;
    Summit summits[MOST_PEAKS];
    for (int i = 0; i < MOST_PEAKS; i++) {
        const Summit summit = summits[i] = find_summit(ground, summits, i, 5000 / radius_m);
        const double shown_m = (summit.height_m - floor_m) / terrain->relief;
        if (shown_m < fmax(LEAST_M, 0.5 * (summits[0].height_m - floor_m) / terrain->relief)) return;
        const double rise_m = fmin(shown_m + 200, MOST_RISE_M) * (i ? 0.8 : 1);
        CraterShape *shape = &fit->shapes[fit->form_count];
        crater_profile_peak(shape, rise_m * terrain->relief);
        shape->seed = (float)random_between(random, 0, 100);
        Landform *peak = &fit->forms[fit->form_count++];
        *peak = *crater;
        peak->centre = vec3_unit(place_of(ground, summit.a, summit.b));
        peak->radius_rad = rise_m / SLOPE / terrain->body.radius_m;
        peak->shape = shape;
    }
}

/* A regional survey replaces the crater down to its own level. Below that, the rest would be out of place. */
static bool is_surveyed(const Terrain *terrain, const Stacked *global, Vec3 centre, int last_level) {
    return survey_resolution_m(terrain->survey, centre) < global->sheet->info->resolution_m &&
           survey_height_level(terrain->survey, grid_rect_at(cube_point(centre), last_level, 1)) < last_level;
}

int crater_fit_data_level(const Terrain *terrain) {
    const int sheet = survey_global_sheet(terrain->survey);
    return sheet < 0 ? 0 : survey_heights(terrain->survey)->items[sheet].level;
}

static double data_m(const Terrain *terrain, int sheet, Vec3 direction) {
    Height height;
    uint8_t cover;
    survey_gather_heights(terrain->survey, sheet,
                          grid_rect_at(cube_point(direction), crater_fit_data_level(terrain), 1), &height,
                          &cover);
    return (double)height / HEIGHT_STEPS_PER_M;
}

/* One too small for the data to show its wall has the benefit of the doubt. */
bool crater_fit_is_young(const Terrain *terrain, Vec3 centre, double diameter_m) {
    enum { PROBES = 6 };
    static const double RIM = 1.05, FLOOR = 0.35, LEAST_SHOWN = 0.5;
    const int sheet = survey_global_sheet(terrain->survey);
    if (sheet < 0) return false;
    if (diameter_m < WALL_SAMPLES * survey_heights(terrain->survey)->items[sheet].sheet->info->resolution_m)
        return true;
    const double radius_rad = diameter_m / 2 / terrain->body.radius_m;
    double depth_m = 0;
    for (int i = 0; i < PROBES; i++)
        depth_m += (data_m(terrain, sheet, geo_offset(centre, 2 * PI * i / PROBES, RIM * radius_rad)) -
                    data_m(terrain, sheet, geo_offset(centre, 2 * PI * i / PROBES, FLOOR * radius_rad))) /
                   PROBES;
    return depth_m > LEAST_SHOWN * crater_profile_fresh_depth_m(diameter_m) * terrain->relief;
}

CraterFit *crater_fit(const Terrain *terrain, Vec3 centre, double diameter_m, int last_level) {
    const int sheet = survey_global_sheet(terrain->survey);
    if (sheet < 0) return NEW(CraterFit, 1);
    const Stacked *global = &survey_heights(terrain->survey)->items[sheet];
    const double samples = diameter_m / global->sheet->info->resolution_m;
    if (samples > RESOLVED_SAMPLES || is_surveyed(terrain, global, centre, last_level))
        return NEW(CraterFit, 1);

    const bool walled = samples > WALL_SAMPLES && diameter_m > 15e3,
               peaked = walled && diameter_m > SMALLEST_PEAKED_M;
    CraterFit *fit = memory_zeroed(1, sizeof *fit + (peaked ? 1 + MOST_PEAKS : 1) * sizeof(CraterShape));
    CraterShape *shape = &fit->shapes[0];
    fit->forms[fit->form_count++] = (Landform){
        .kind = STAMP_PROFILE,
        .first_level = max_int(global->level + 1, level_for_cell(terrain, diameter_m / CRATER_FIRST_CELLS)),
        .last_level = last_level,
        .centre = centre,
        .across = ACROSS,
        .radius_rad = diameter_m / 2 / terrain->body.radius_m,
        .squash = 1,
        .size_m = 1,
        .shape = shape};
    Random random = {random_mix((uint64_t)(int64_t)(centre.x * 1e9) ^ (uint64_t)diameter_m << 40)};
    shape->seed = (float)random_between(&random, 0, 100);

    const double radii = walled ? 1.5 : 2;
    const CraterGround ground = read_ground(terrain, sheet, &fit->forms[0], 1.15 * radii);
    if (samples > OUTLINE_SAMPLES)
        fit_outline(&ground, shape);
    else
        invent_outline(shape, &random);
    measure_profile(&ground, shape, radii, clamp_int((int)(48 / samples), 2, 32));
    const CraterSetting setting = {diameter_m, 2 * BLUR_SAMPLES / samples, terrain->relief,
                                   highlands_at(terrain->highlands, cube_point(centre))};
    const double freshness = (walled ? crater_profile_walled : crater_profile_bowl)(shape, &setting, &random);
    if (peaked && freshness > 0.55) add_peaks(terrain, &ground, fit, &random);
    free(ground.heights);
    free(ground.lifts);
    return fit;
}
