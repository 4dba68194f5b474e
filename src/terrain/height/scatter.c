#include "terrain/height/scatter.h"

#include "math/random.h"
#include "math/scalar.h"
#include "os/memory.h"
#include "terrain/height/internal.h"
#include "terrain/height/named_craters.h"

/* A landform that first appears at a level is 3 to 6 of its cells wide, and is sharpened for up to
 * three more. */
enum { SMALLEST_CELLS = 3, LATTICE_CELLS = 12, SHARPENED_LEVELS = 3, FIRST_LEVEL = 2 };

enum { THINNING_CELLS = 64 }; /* the width over which landforms thin out around a survey */

static const double LARGEST_BOULDER_M = 5;
static const double SMALLEST_DATING_M = 500; /* smaller craters are as common on young ground as on old */

/* Figures by feature size, read between rows by size. Craters are k in N(diameter >= D) = k / D^2 per unit
 * area. Small ones are in equilibrium everywhere; the young maria have few over 300 m, and most over 10 km
 * are in the gazetteer. Steps are the roughness, as a share of the cell. */
typedef struct {
    double size_m;
    double mare_craters, highland_craters, mare_steps, highland_steps, boulders;
} Statistics;

static const Statistics BY_SIZE[] = {
    {0.02, 0.015, 0.015, 0.189, 0.189, 0.0100}, {0.1, 0.030, 0.030, 0.098, 0.105, 0.0040},
    {0.5, 0.034, 0.045, 0.052, 0.056, 0.0008},  {3, 0.034, 0.045, 0.032, 0.038, 0.00006},
    {30, 0.034, 0.050, 0.021, 0.028, 0},        {200, 0.034, 0.055, 0.014, 0.028, 0},
    {1000, 0.005, 0.055, 0.008, 0.038, 0},      {4000, 0.002, 0.035, 0.006, 0.063, 0},
    {10000, 0.000, 0.010, 0.003, 0.063, 0},     {20000, 0.000, 0.000, 0.000, 0.000, 0},
};

static Statistics statistics(const Terrain *terrain, int level) {
    const double size_m = SMALLEST_CELLS * cube_cell_m(level, terrain->body.radius_m);
    int row = 1;
    while (row + 1 < COUNT_OF(BY_SIZE) && BY_SIZE[row].size_m < size_m) row++;
    const Statistics *a = &BY_SIZE[row - 1], *b = &BY_SIZE[row];
    const double t = sqrt(clamp((size_m - a->size_m) / (b->size_m - a->size_m), 0, 1));
    const Body *body = &terrain->body;
    return (Statistics){size_m,
                        lerp(a->mare_craters, b->mare_craters, t) * body->craters,
                        lerp(a->highland_craters, b->highland_craters, t) * body->craters,
                        lerp(a->mare_steps, b->mare_steps, t) * body->roughness,
                        lerp(a->highland_steps, b->highland_steps, t) * body->roughness,
                        2 * size_m > LARGEST_BOULDER_M ? 0
                                                       : lerp(a->boulders, b->boulders, t) * body->boulders};
}

Roughness scatter_roughness(const Terrain *terrain, int level) {
    const Statistics figures = statistics(terrain, level);
    const double cell_m = figures.size_m / SMALLEST_CELLS * terrain->relief;
    return (Roughness){figures.mare_steps * cell_m, figures.highland_steps * cell_m};
}

double scatter_bound_m(const Terrain *terrain, int level) {
    if (!terrain->detail) return 0;
    const Body *body = &terrain->body;
    const double cell_m = cube_cell_m(level < FIRST_LEVEL ? FIRST_LEVEL - 1 : level, body->radius_m);
    /* Landforms of the levels before are still being sharpened, hence the multiples of this cell. */
    const double craters_m = body->craters > 0 ? 1.5 * cell_m : 0;
    const double boulders_m = body->boulders > 0 ? fmin(6 * cell_m, 0.7 * LARGEST_BOULDER_M) : 0;
    return (craters_m + boulders_m + 0.5 * body->roughness * cell_m) * terrain->relief +
           named_craters_bound_m(terrain, level);
}

/* The share of lattice cells that hold a landform, for a given k. Diameters from D to 2D number k / D^2 -
 * k / 4D^2 = 0.75 k / D^2 to a unit of area, and a cell has LATTICE_CELLS^2 of it. */
static double occupancy(double k) {
    return 0.75 * k * (LATTICE_CELLS * LATTICE_CELLS) / (SMALLEST_CELLS * SMALLEST_CELLS);
}

static uint64_t lattice_hash(Vec3 point, double spacing, uint64_t salt) {
    const uint64_t x = (uint64_t)(int64_t)floor(point.x / spacing),
                   y = (uint64_t)(int64_t)floor(point.y / spacing);
    const uint64_t z = (uint64_t)(int64_t)floor(point.z / spacing);
    return random_mix(x * 0x9e3779b97f4a7c15u + y * 0xc2b2ae3d27d4eb4fu + z * 0x165667b19e3779f9u + salt);
}

/* Takes the next 16 bits of a hash as a number in 0..1. */
static double take(uint64_t *bits) {
    const double value = (double)(*bits & 0xffff) * 0x1p-16;
    *bits >>= 16;
    return value;
}

/* Boulders lie in fields: most ground has few, and some has many. Averages 1. Each factor does, as
 * chance^3 averages 1/4; the fields are 37 and 230 m wide, chosen by eye. */
static double boulder_field(const Terrain *terrain, Vec3 direction) {
    double density = 1;
    for (int scale = 0; scale < 2; scale++) {
        uint64_t bits = lattice_hash(direction, (scale ? 230 : 37) / terrain->body.radius_m, 7);
        const double chance = take(&bits);
        density *= 0.4 + 2.4 * chance * chance * chance;
    }
    return density;
}

/* Depth over diameter, by the share of craters that are fresher than this one (Basilevsky's classes). */
static double depth_ratio(double age) {
    if (age < 0.03) return lerp(0.2, 0.15, age / 0.03);
    if (age < 0.2) return lerp(0.15, 0.1, (age - 0.03) / 0.17);
    if (age < 0.5) return lerp(0.1, 0.07, (age - 0.2) / 0.3);
    return lerp(0.07, 0.03, (age - 0.5) / 0.5);
}

static Landform shape(const Terrain *terrain, int level, StampKind kind, Vec3 centre, uint64_t hash) {
    uint64_t bits = random_mix(hash + 1), more = random_mix(hash + 2);
    /* Inverts that size law over one doubling. */
    const double diameter_m =
        SMALLEST_CELLS * cube_cell_m(level, terrain->body.radius_m) / sqrt(1 - 0.75 * take(&bits));
    const double age = take(&bits), odd = take(&bits);
    Landform landform = {.kind = kind,
                         .first_level = level,
                         .last_level = level + SHARPENED_LEVELS,
                         .centre = centre,
                         .radius_rad = diameter_m / 2 / terrain->body.radius_m};
    const double lobes = kind == STAMP_BOULDER ? 0.4 : 0.2;
    landform.lobes[0] = (float)((take(&bits) - 0.5) * lobes);
    landform.lobes[1] = (float)((take(&more) - 0.5) * lobes);
    landform.across.x = take(&more) - 0.5;
    landform.across.y = take(&more) - 0.5;
    landform.across.z = take(&more) - 0.50001;
    if (kind == STAMP_BOULDER) {
        landform.squash = 1 + 0.6 * odd;
        landform.size_m = diameter_m * lerp(0.28, 0.55, age) * terrain->relief;
        landform.brightening = (float)(0.3 * odd);
    } else {
        landform.squash = 1 + 0.15 * odd * age;
        landform.size_m = diameter_m * depth_ratio(age) * terrain->relief;
        landform.sharpness = (float)smoothstep(0.45, 0, age);
        landform.last_level = level + (age < 0.25 ? SHARPENED_LEVELS : age < 0.4 ? 2 : 1);
        landform.brightening = (float)(0.4 * smoothstep(0.08, 0, age));
    }
    return landform;
}

typedef struct {
    const Terrain *terrain;
    int level, stamped_level; /* where they first appear, and where they are wanted */
    Statistics figures;
    double spacing;       /* of the lattice, on the unit sphere */
    double max_occupancy; /* no lattice cell's occupancy is higher */
    bool near_surveys;    /* measured data may resolve this size nearby */
    LandformList *list;
} Scatter;

static bool is_resolved(const Scatter *scatter, Vec3 direction) {
    Survey *survey = scatter->terrain->survey;
    return survey_resolution_m(survey, direction) < 2 * scatter->figures.size_m / SMALLEST_CELLS &&
           survey_height_level(survey, grid_rect_at(cube_point(direction), scatter->level, 1)) >=
               scatter->level;
}

/* Measured data that resolves a landform's size leaves no room for it. Each landform keeps its own random
 * distance from such data, so they thin out toward a survey's edge, and that edge cuts none of them. */
static bool is_measured(const Scatter *scatter, const Landform *landform, uint64_t hash) {
    enum { PROBES = 6 };
    uint64_t bits = random_mix(hash + 3);
    const double rim_rad = 1.3 * landform->radius_rad,
                 apart_rad = lerp(rim_rad, THINNING_CELLS * cube_cell_m(scatter->level, 1), take(&bits));
    const Vec3 first = vec3_unit(vec3_cross(landform->centre, landform->across)),
               second = vec3_cross(landform->centre, first);
    static const double HEXAGON[PROBES][2] = {{1, 0},  {0.5, 0.866},   {-0.5, 0.866},
                                              {-1, 0}, {-0.5, -0.866}, {0.5, -0.866}};
    for (int i = 0; i < PROBES; i++) {
        const Vec3 out = vec3_add_scaled(vec3_scale(first, HEXAGON[i][0]), second, HEXAGON[i][1]);
        if (is_resolved(scatter, vec3_add_scaled(landform->centre, out, rim_rad)) ||
            is_resolved(scatter, vec3_add_scaled(landform->centre, out, apart_rad)))
            return true;
    }
    return is_resolved(scatter, landform->centre);
}

/* A lattice cell holds one random point. It counts if it lies within half a spacing of the sphere, which
 * gives one point per spacing squared however the sphere cuts the lattice. */
static void scatter_cell(const Scatter *scatter, Vec3 middle) {
    const uint64_t hash = lattice_hash(middle, 1, (uint64_t)scatter->level << 56);
    uint64_t bits = hash;
    const double chance = take(&bits);
    if (chance >= scatter->max_occupancy) return;
    middle.x += take(&bits) - 0.5;
    middle.y += take(&bits) - 0.5;
    middle.z += take(&bits) - 0.5;
    const double length = vec3_length(middle);
    if (fabs(length - 1 / scatter->spacing) >= 0.5) return;

    const Terrain *terrain = scatter->terrain;
    const Statistics *figures = &scatter->figures;
    const Vec3 centre = vec3_scale(middle, 1 / length);
    const CubePoint point = cube_point(centre);
    const double highland = highlands_at(terrain->highlands, point);
    const double craters = occupancy(lerp(figures->mare_craters, figures->highland_craters, highland));
    const bool is_crater = chance < craters;
    if (!is_crater && chance >= craters + occupancy(figures->boulders) * boulder_field(terrain, centre))
        return;
    /* Those that are kept are as many as on the maria. */
    if (figures->size_m > SMALLEST_DATING_M && chance >= occupancy(figures->mare_craters) &&
        named_craters_cover(terrain, centre))
        return;
    const Landform landform =
        shape(terrain, scatter->level, is_crater ? STAMP_CRATER : STAMP_BOULDER, centre, hash);
    if (landform.last_level < scatter->stamped_level) return;
    if (!scatter->near_surveys || !is_measured(scatter, &landform, hash))
        landform_append(scatter->list, &landform);
}

typedef struct {
    double low, high;
} Span;

/* The range of a / |(a, b, 1)| over a rectangle. */
static Span sphere_span(Span a, Span b) {
    const double near_b = clamp(0, b.low, b.high), far_b = fmax(fabs(b.low), fabs(b.high));
    const double low_b = a.low < 0 ? near_b : far_b, high_b = a.high > 0 ? near_b : far_b;
    return (Span){a.low / sqrt(1 + a.low * a.low + low_b * low_b),
                  a.high / sqrt(1 + a.high * a.high + high_b * high_b)};
}

/* The range of x^2 over i..i+1. */
static Span squares(double i) {
    return i < 0 ? (Span){(i + 1) * (i + 1), i * i} : (Span){i * i, (i + 1) * (i + 1)};
}

static void scatter_area(const Scatter *scatter, GridRect area) {
    const CubeFace *face = &CUBE_FACE[area.face];
    const Span u = {cube_coordinate(area.level, (double)area.x),
                    cube_coordinate(area.level, (double)(area.x + area.width))};
    const Span v = {cube_coordinate(area.level, (double)area.y),
                    cube_coordinate(area.level, (double)(area.y + area.height))};
    const Span across = sphere_span(u, v), down = sphere_span(v, u);
    /* In spacings: a landform's reach, and how far a point moves in dropping to the sphere. */
    const double radius = 1 / scatter->spacing, margin = 2.0 * SMALLEST_CELLS / LATTICE_CELLS + 0.5;
    const int64_t last_i = (int64_t)floor(across.high * radius + margin),
                  last_j = (int64_t)floor(down.high * radius + margin);
    for (int64_t j = (int64_t)floor(down.low * radius - margin); j <= last_j; j++)
        for (int64_t i = (int64_t)floor(across.low * radius - margin); i <= last_i; i++) {
            const Span ii = squares((double)i), jj = squares((double)j);
            const double inner = (radius - 0.5) * (radius - 0.5) - ii.high - jj.high;
            const double outer = (radius + 0.5) * (radius + 0.5) - ii.low - jj.low;
            const Vec3 column =
                vec3_add_scaled(vec3_scale(face->u_axis, (double)i + 0.5), face->v_axis, (double)j + 0.5);
            const int64_t last_k = (int64_t)sqrt(fmax(outer, 0));
            for (int64_t k = (int64_t)sqrt(fmax(inner, 0)); k <= last_k; k++)
                scatter_cell(scatter, vec3_add_scaled(column, face->normal, (double)k + 0.5));
        }
}

void scatter_landforms(const Terrain *terrain, GridRect area, LandformList *list) {
    /* Cells are narrower toward a face's corners and beyond its edges, hence the factor. */
    enum { REACH = 4 * (2 * SMALLEST_CELLS + THINNING_CELLS) };
    for (int level = max_int(area.level - SHARPENED_LEVELS, FIRST_LEVEL); level <= area.level; level++) {
        const Statistics figures = statistics(terrain, level);
        /* boulder_field() is at most 2.8^2, under 8. */
        const double most_k = fmax(figures.mare_craters, figures.highland_craters) + 8 * figures.boulders;
        const int measured_level =
            survey_height_level(terrain->survey, grid_rect_grown(area, REACH << (area.level - level)));
        const Scatter scatter = {terrain,
                                 level,
                                 area.level,
                                 figures,
                                 LATTICE_CELLS * cube_cell_m(level, 1),
                                 occupancy(most_k),
                                 measured_level >= level,
                                 list};
        if (most_k > 0) scatter_area(&scatter, area);
    }
}
