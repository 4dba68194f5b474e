#include "terrain/caves/fit.h"

#include <stdlib.h>

#include "math/random.h"
#include "os/memory.h"
#include "terrain/caves/field.h"
#include "terrain/caves/noise.h"

static const double PROBE_M = 14; /* the ground is read at this spacing */
static const double COVER_M = 18; /* of which the wall's noise and craters too small to be read may take 8 */
static const double BETWEEN_TUBES_M = 12;
static const double SILL_M = 1.5; /* the tubes start this far above the pit's floor, and so leave it whole */
static const double SKYLIGHTS_APART_M = 420;

Cave fit_pit(const Pit *pit, Ground *ground, double sphere_m) {
    enum { PROBES = 8 };
    double rim_m = 0;
    for (int i = 0; i < PROBES; i++) {
        const Vec3 probe = geo_offset(pit->direction, 2 * PI * i / PROBES, 1.3 * pit->funnel_m / sphere_m);
        rim_m += ground_smooth_height_m(ground, probe, PROBE_M) / PROBES;
    }
    /* A crater of this size is shallower, and so is the dimple that a coarse survey makes of a pit. */
    const double shown_m = rim_m - ground_smooth_height_m(ground, pit->direction, PROBE_M / 2);
    Cave cave = {*pit, .dug = pit->invented || shown_m < 0.6 * pit->depth_m};
    if (!cave.dug) cave.pit.depth_m = rim_m - ground_height_m(ground, pit->direction);
    cave.openings[0].top = vec3_scale(pit->direction, sphere_m + rim_m);
    return cave;
}

/* The lower of two stations that overlap on the map is the later. */
typedef struct {
    int upper, lower;
} TubeCrossing;

typedef struct {
    const Cave *cave;
    const CaveLayout *layout;
    TubeField *field;
    Ground *ground;
    double sphere_m;
    TubeSection sections[CAVE_NODES_MAX];
    double fall_m[CAVE_NODES_MAX]; /* the most that the floor can fall on the way from the pit */
    bool crossed[CAVE_NODES_MAX];
    TubeCrossing *crossings;
    int crossing_count;
} CaveFit;

static double ground_z(const CaveFit *fit, Vec3 at, double spacing_m) {
    return fit->sphere_m + ground_smooth_height_m(fit->ground, field_position(fit->field, at), spacing_m) -
           fit->field->rim_m;
}

/* Over a station, and to half way to its neighbours or past the tube's end. The pit itself is left out. */
static double lowest_ground_z(const CaveFit *fit, int index) {
    const CaveStation *stations = fit->layout->stations, *station = &stations[index];
    const Vec3 ahead = vec3_unit(vec3_sub(station->at, stations[station->parent].at)),
               right = {ahead.y, -ahead.x, 0};
    const bool last = index + 1 == fit->layout->count || stations[index + 1].parent != index;
    const int columns = (int)ceil(station->half_width_m / PROBE_M);
    double lowest_z = INFINITY;
    for (int row = -1; row <= (last ? 2 : 1); row++)
        for (int column = -columns; column <= columns; column++) {
            const Vec3 at =
                vec3_add_scaled(vec3_add_scaled(fit->sections[index].floor, ahead, row * CAVE_STEP_M / 2),
                                right, station->half_width_m * column / columns);
            if (vec3_length((Vec3){at.x, at.y, 0}) > 1.2 * fit->cave->pit.funnel_m)
                lowest_z = fmin(lowest_z, ground_z(fit, at, PROBE_M));
        }
    return lowest_z;
}

/* Each floor starts as high as its cover allows, or where it would rise and fall to under the lie of the
 * land. */
static void start_floors(CaveFit *fit) {
    const Pit *pit = &fit->cave->pit;
    const double scale = fit->field->rim_m / fit->sphere_m, sill_z = SILL_M - pit->depth_m;
    for (int i = 0; i < fit->layout->count; i++) {
        const CaveStation *station = &fit->layout->stations[i];
        TubeSection *section = &fit->sections[i];
        *section = (TubeSection){vec3_scale(station->at, scale), station->half_width_m, station->height_m,
                                 station->roughness};
        section->floor.z = sill_z;
        if (i == 0) continue;
        fit->fall_m[i] = fit->fall_m[station->parent] + station->steepest * CAVE_STEP_M;
        const double swell = noise_at((Vec3){station->along_m, 900.0 * station->tube, 0}, 330, pit->seed + 5);
        const double depth_m =
            lerp(pit->depth_m + 22, 78, smoothstep(150, 900, station->along_m)) + 24 * swell;
        const double wanted_z =
            fmax(ground_z(fit, section->floor, 200) - depth_m, sill_z - 0.6 * fit->fall_m[i]);
        section->floor.z = fmin(wanted_z, lowest_ground_z(fit, i) - COVER_M - station->height_m);
    }
}

static int common_station(const CaveLayout *layout, int a, int b) {
    while (a != b)
        if (a > b)
            a = layout->stations[a].parent;
        else
            b = layout->stations[b].parent;
    return a;
}

/* Where the way between them is too short for one to get under the other, they are one space. */
static void find_crossings(CaveFit *fit) {
    const CaveStation *stations = fit->layout->stations;
    for (int lower = 1; lower < fit->layout->count; lower++)
        for (int upper = 1; upper < lower; upper++) {
            const double reach_m =
                stations[upper].half_width_m + stations[lower].half_width_m + BETWEEN_TUBES_M;
            if (vec3_distance(stations[upper].at, stations[lower].at) > reach_m) continue;
            const double fall_m = fit->fall_m[upper] + fit->fall_m[lower] -
                                  2 * fit->fall_m[common_station(fit->layout, upper, lower)];
            if (fall_m < stations[lower].height_m + BETWEEN_TUBES_M) continue;
            fit->crossings =
                memory_resize(fit->crossings, (size_t)fit->crossing_count + 1, sizeof *fit->crossings);
            fit->crossings[fit->crossing_count++] = (TubeCrossing){upper, lower};
            fit->crossed[upper] = fit->crossed[lower] = true;
        }
}

static void lower_to(TubeSection *section, double z) { section->floor.z = fmin(section->floor.z, z); }

/* Floors are only ever lowered, so their cover stays. */
static void limit_slopes(CaveFit *fit) {
    const CaveStation *stations = fit->layout->stations;
    TubeSection *sections = fit->sections;
    for (int i = fit->layout->count - 1; i > 0; i--)
        lower_to(&sections[stations[i].parent], sections[i].floor.z + stations[i].steepest * CAVE_STEP_M);
    for (int i = 1; i < fit->layout->count; i++)
        lower_to(&sections[i], sections[stations[i].parent].floor.z + stations[i].steepest * CAVE_STEP_M);
}

static void settle_floors(CaveFit *fit) {
    enum { PASSES = 4 }; /* enough for tubes that lie four deep */
    limit_slopes(fit);
    for (int pass = 0; pass < PASSES; pass++) {
        for (int i = 0; i < fit->crossing_count; i++) {
            TubeSection *lower = &fit->sections[fit->crossings[i].lower];
            lower_to(lower,
                     fit->sections[fit->crossings[i].upper].floor.z - BETWEEN_TUBES_M - lower->height_m);
        }
        limit_slopes(fit);
    }
}

static bool suits_skylight(const CaveFit *fit, int index) {
    const CaveStation *station = &fit->layout->stations[index];
    if (station->half_width_m < 26 || station->roughness < 1 || fit->crossed[index] ||
        fit->crossed[station->parent] || vec3_length(station->at) < 0.7 * SKYLIGHTS_APART_M)
        return false;
    for (int i = 0; i < fit->field->skylight_count; i++)
        if (vec3_distance(fit->field->skylights[i].floor, fit->sections[index].floor) < SKYLIGHTS_APART_M)
            return false;
    return true;
}

static void open_skylights(CaveFit *fit, Cave *cave) {
    enum { PROBES = 8 };
    TubeField *field = fit->field;
    Random random = {cave->pit.seed + 6};
    const int most = min_int((int)(cave->pit.length_m / 700), SKYLIGHTS_MAX);
    for (int i = 1; i < fit->layout->count && field->skylight_count < most; i++) {
        if (!suits_skylight(fit, i) || random_unit(&random) < 0.6) continue;
        const Vec3 floor = fit->sections[i].floor;
        const double radius_m = random_between(&random, 10, 14), rim_m = radius_m + 2 * TUBE_NOISE_M;
        const Vec3 top = {floor.x, floor.y, ground_z(fit, floor, PROBE_M)};
        const Vec3 position = field_position(field, top);
        double uneven_m = 0;
        for (int probe = 0; probe < PROBES; probe++) {
            const Vec3 rim = geo_offset(position, 2 * PI * probe / PROBES, rim_m / field->rim_m);
            uneven_m = fmax(uneven_m, fabs(ground_z(fit, field_local(field, rim), PROBE_M / 4) - top.z));
        }
        uneven_m += 6; /* for boulders */
        field->skylights[field->skylight_count++] = (Skylight){floor, radius_m, top.z + uneven_m};
        cave->openings[cave->opening_count++] =
            (CaveOpening){position, vec3_length((Vec3){rim_m, uneven_m, 0}), position, radius_m, i};
    }
}

static void publish(const CaveFit *fit, Cave *cave) {
    const TubeField *field = fit->field;
    const Pit *pit = &cave->pit;
    CaveOpening *mouth = &cave->openings[0];
    cave->floor = field_position(field, (Vec3){0, 0, -pit->depth_m});
    mouth->centre = vec3_lerp(mouth->top, cave->floor, 0.5);
    mouth->radius_m = vec3_length((Vec3){1.3 * pit->funnel_m, pit->depth_m / 2 + CAVE_FAR_M, 0});
    mouth->hole_m = pit->shaft_m;
    cave->centre = mouth->centre;
    cave->node_count = fit->layout->count;
    cave->nodes = NEW(CaveNode, cave->node_count);
    for (int i = 0; i < cave->node_count; i++) {
        const CaveStation *station = &fit->layout->stations[i];
        const Vec3 floor = fit->sections[i].floor,
                   centre = {floor.x, floor.y, floor.z + station->height_m / 2};
        const Vec3 corner = {station->half_width_m, CAVE_STEP_M, station->height_m / 2};
        cave->nodes[i] = (CaveNode){field_position(field, floor),
                                    field_position(field, centre),
                                    station->half_width_m,
                                    station->height_m,
                                    vec3_length(corner) + 2 * TUBE_NOISE_M,
                                    station->along_m,
                                    station->parent,
                                    station->hall};
        cave->radius_m =
            fmax(cave->radius_m, vec3_distance(cave->centre, cave->nodes[i].centre) + cave->nodes[i].reach_m);
    }
    for (const CaveOpening *opening = mouth; opening < mouth + cave->opening_count; opening++)
        cave->radius_m =
            fmax(cave->radius_m, vec3_distance(cave->centre, opening->centre) + opening->radius_m);
    cave->radius_m += 2 * CAVE_FAR_M;
}

void fit_tubes(Cave *cave, Ground *ground, double sphere_m) {
    /* A pit next to a pad has been levelled at that pad's height. */
    const Vec3 up = cave->pit.direction;
    if (cave->dug) cave->openings[0].top = vec3_scale(up, sphere_m + ground_smooth_height_m(ground, up, 1));
    SCOPED CaveLayout *layout = layout_create(&cave->pit);
    SCOPED CaveFit *fit = NEW(CaveFit, 1);
    cave->field = NEW(TubeField, 1);
    *cave->field =
        (TubeField){geo_frame(cave->pit.direction), vec3_length(cave->openings[0].top), cave->pit.seed};
    *fit = (CaveFit){cave, layout, cave->field, ground, sphere_m};
    start_floors(fit);
    find_crossings(fit);
    settle_floors(fit);
    free(fit->crossings);
    if (cave->dug)
        cave->pit.depth_m = SILL_M - fit->sections[0].floor.z;
    else
        fit->sections[0].floor.z = SILL_M - cave->pit.depth_m;
    cave->opening_count = 1;
    open_skylights(fit, cave);
    field_index(cave->field, layout, fit->sections);
    publish(fit, cave);
}

void fit_release(Cave *cave) {
    field_destroy(cave->field);
    free(cave->nodes);
}
