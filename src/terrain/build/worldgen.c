#include "terrain/build/worldgen.h"

#include "math/random.h"
#include "math/scalar.h"
#include "terrain/build/build.h"

enum { CALIBRATION_POINTS = 4096 };

/* A recipe, with the figures that fit its raw shape to the mean and the relief. */
typedef struct {
    WorldRecipe recipe;
    double offset_m, scale_m;
} WorldShape;

static uint64_t hash_cell(uint64_t seed, int64_t x, int64_t y, int64_t z) {
    return random_mix(seed + (uint64_t)x * 0x9e3779b97f4a7c15u + (uint64_t)y * 0xc2b2ae3d27d4eb4fu +
                      (uint64_t)z * 0x165667b19e3779f9u);
}

/* One of a hash's 16-bit parts, in 0..1. */
static double part_of(uint64_t hash, int index) { return (double)(hash >> 16 * index & 0xffff) / 0x10000; }

/* The whole part of a coordinate that is moved to be positive. */
static int64_t cell_of(double x) { return (int64_t)(x + 0x1p20) - 0x100000; }

static double fade(double t) { return t * t * t * (t * (6 * t - 15) + 10); }

/* Gradient noise, within about -1..1. */
static double noise(uint64_t seed, Vec3 p) {
    const int64_t x = cell_of(p.x), y = cell_of(p.y), z = cell_of(p.z);
    p = vec3_sub(p, (Vec3){(double)x, (double)y, (double)z});
    double corners[8];
    for (int i = 0; i < 8; i++) {
        const int dx = i & 1, dy = i >> 1 & 1, dz = i >> 2;
        const uint64_t hash = hash_cell(seed, x + dx, y + dy, z + dz);
        corners[i] = (int16_t)hash * (p.x - dx) + (int16_t)(hash >> 16) * (p.y - dy) +
                     (int16_t)(hash >> 32) * (p.z - dz);
    }
    for (int i = 0; i < 4; i++) corners[i] = lerp(corners[i], corners[i + 4], fade(p.z));
    for (int i = 0; i < 2; i++) corners[i] = lerp(corners[i], corners[i + 2], fade(p.y));
    return lerp(corners[0], corners[1], fade(p.x)) / 20000;
}

/* Doubles the frequency, and turns the lattice so that no two octaves line up. */
static Vec3 next_octave(Vec3 p) {
    return (Vec3){1.6 * p.y + 1.2 * p.z + 0.37, -1.6 * p.x + 0.72 * p.y - 0.96 * p.z + 0.61,
                  -1.2 * p.x - 0.96 * p.y + 1.28 * p.z + 0.19};
}

static double hills(uint64_t seed, Vec3 p, int octaves, double gain) {
    double sum = 0, amplitude = 1;
    for (int i = 0; i < octaves; i++, amplitude *= gain)
        sum += amplitude * noise(seed + (uint64_t)i, p = next_octave(p));
    return sum;
}

/* Sharp crests, rougher toward their tops. */
static double ridges(uint64_t seed, Vec3 p, int octaves) {
    double sum = 0, amplitude = 1, before = 1;
    for (int i = 0; i < octaves; i++, amplitude *= 0.62) {
        const double crest = 1 - fabs(noise(seed + (uint64_t)i, p = next_octave(p)));
        before = crest * crest * clamp(0.3 + before, 0, 1);
        sum += amplitude * before;
    }
    return sum;
}

/* A bowl with a flat floor and a rim, `r` radii from its centre; it ends at 2. */
static double crater_profile(double r) {
    const double outside = (2 - r) * (2 - r) * (2 - r);
    return r < 1 ? 0.3 - 1.3 * (1 - smoothstep(0.35, 1.3, r) / smoothstep(0.35, 1.3, 1)) : 0.3 * outside;
}

/* Each cell of a lattice holds one crater that stays inside it. Two lattices to an octave let craters
 * overlap. */
static double craters(uint64_t seed, Vec3 p, int octaves) {
    double sum = 0, depth = 1;
    for (int i = 0; i < 2 * octaves; i++, depth *= 0.84) {
        p = vec3_scale(next_octave(p), 0.707);
        const int64_t x = cell_of(p.x), y = cell_of(p.y), z = cell_of(p.z);
        const uint64_t place = hash_cell(seed + (uint64_t)i, x, y, z), kind = random_mix(place);
        const double radius = 0.12 + 0.13 * part_of(kind, 0), room = 1 - 4 * radius;
        const Vec3 centre = {(double)x + 2 * radius + room * part_of(place, 0),
                             (double)y + 2 * radius + room * part_of(place, 1),
                             (double)z + 2 * radius + room * part_of(place, 2)};
        const double r = vec3_distance(p, centre) / radius;
        if (r < 2) sum += depth * (0.35 + 0.65 * part_of(kind, 1)) * crater_profile(r);
    }
    return sum;
}

/* `level` sets how fine the forms go. Finer levels only add to coarser ones. */
static double raw_height(const WorldRecipe *recipe, Vec3 direction, int level) {
    const uint64_t seed = random_mix(recipe->seed);
    const double lands = hills(seed, direction, 2, 0.5);
    const Vec3 p = vec3_scale(direction, 3);
    switch (recipe->style) {
    case WORLD_ROCKY:
        return lands + (0.35 + 0.9 * smoothstep(-0.4, 0.4, lands)) * ridges(seed + 100, p, 4 + level);
    case WORLD_ROLLING: return lands + 0.7 * hills(seed + 100, p, 4 + level, 0.62);
    case WORLD_CRATERED: break;
    }
    return 0.5 * lands + 0.12 * hills(seed + 100, p, 3 + level, 0.55) +
           craters(seed + 200, vec3_scale(direction, 1.3), 4 + level);
}

static WorldShape shape_of(const WorldRecipe *recipe) {
    Random random = {0};
    double sum = 0, low = INFINITY, high = -INFINITY;
    for (int count = 0; count < CALIBRATION_POINTS;) {
        const double x = random_between(&random, -1, 1), y = random_between(&random, -1, 1);
        const Vec3 point = {x, y, random_between(&random, -1, 1)};
        if (vec3_length(point) > 1) continue;
        const double height = raw_height(recipe, vec3_unit(point), recipe->level);
        sum += height;
        low = fmin(low, height);
        high = fmax(high, height);
        count++;
    }
    const double scale_m = recipe->relief_m / (1.12 * (high - low)); /* the points miss the very extremes */
    return (WorldShape){*recipe, recipe->mean_m - scale_m * sum / CALIBRATION_POINTS, scale_m};
}

static double height_m(const WorldShape *shape, Vec3 direction, int level) {
    return shape->offset_m + shape->scale_m * raw_height(&shape->recipe, direction, level);
}

/* Dark lowlands and bright uplands, mottled. */
static double grey(const WorldShape *shape, Vec3 direction, int level) {
    const uint64_t seed = random_mix(shape->recipe.seed);
    const double mottle = hills(seed + 300, vec3_scale(direction, 3), 3 + level, 0.7);
    return 112 + 56 * smoothstep(-0.35, 0.1, hills(seed, direction, 2, 0.5) + 0.25 * mottle) + 14 * mottle;
}

static double height_at(const void *shape, CubePoint point, int level) {
    return height_m(shape, cube_direction(point), level);
}

static double grey_at(const void *shape, CubePoint point, int level) {
    return grey(shape, cube_direction(point), level);
}

WorldRecipe worldgen_default(WorldStyle style) {
    static const uint32_t COLOURS[] = {
        [WORLD_ROCKY] = 0xffc9a0, [WORLD_ROLLING] = 0xb8e096, [WORLD_CRATERED] = 0xe4ecff};
    return (WorldRecipe){style,
                         .seed = 1,
                         .radius_m = 60000,
                         .relief_m = 3000,
                         .gravity_m_s2 = 1.62,
                         .ground_colour = COLOURS[style],
                         .level = 1};
}

PackWorld worldgen_world(const WorldRecipe *recipe) {
    static const double CRATERS[] = {[WORLD_ROCKY] = 0.1, [WORLD_ROLLING] = 0, [WORLD_CRATERED] = 1};
    static const double ROUGHNESS[] = {[WORLD_ROCKY] = 1.6, [WORLD_ROLLING] = 0.5, [WORLD_CRATERED] = 0.8};
    return (PackWorld){"generated",           recipe->radius_m,       true,
                       recipe->gravity_m_s2,  CRATERS[recipe->style], ROUGHNESS[recipe->style],
                       recipe->ground_colour, recipe->sky_colour};
}

bool worldgen_build(const char *path, const WorldRecipe *recipe, const Body *body, Pool *pool,
                    Progress *progress, Error *error) {
    const PackWorld world = body ? pack_world_of(body) : worldgen_world(recipe);
    const double limit_m = fmin(world.radius_m / 5, WORLD_MAX_RELIEF_M);
    if (recipe->relief_m > limit_m || fabs(recipe->mean_m) > limit_m)
        return error_usage(
            error, "on a world of radius %.0f m, the relief and the mean height can be at most %.0f m",
            world.radius_m, limit_m);
    WorldShape shape = shape_of(recipe);
    SheetSpec sheets[LAYER_COUNT];
    for (Layer layer = 0; layer < LAYER_COUNT; layer++) {
        const int level = layer == LAYER_HEIGHTS ? recipe->level : max_int(0, recipe->level - 1);
        /* The finest forms are a few cells wide, and the terrain's detail takes over from there. */
        const SheetInfo info = {layer, level, 1.5 * cube_cell_m(level, world.radius_m), GEO_WHOLE,
                                "generated"};
        sheets[layer] =
            (SheetSpec){info, .value_at = layer == LAYER_HEIGHTS ? height_at : grey_at, .context = &shape};
    }
    return pack_build(path, &world, sheets, LAYER_COUNT, pool, progress, error);
}

static uint32_t shade(uint32_t colour, double light) {
    uint32_t pixel = 0xff000000;
    for (int shift = 0; shift < 24; shift += 8)
        pixel |= (uint32_t)clamp((colour >> shift & 255) * light, 0, 255) << shift;
    return pixel;
}

void worldgen_preview(const WorldRecipe *recipe, double lon_deg, uint32_t *pixels, int size) {
    const WorldShape shape = shape_of(recipe);
    const LocalFrame frame = geo_frame(geo_direction((LatLon){15, lon_deg}));
    const Vec3 sun = geo_from_local(&frame, vec3_unit((Vec3){-0.7, 0.35, 0.6}));
    const int level = size > 512;
    const double globe = 0.48 * size, step = 1 / globe;
    for (int i = 0; i < size * size; i++) {
        const int column = i % size, row = i / size;
        const double x = (column + 0.5 - size / 2.0) / globe, y = (size / 2.0 - row - 0.5) / globe,
                     r = sqrt(x * x + y * y);
        if (r >= 1) {
            const double glow = recipe->sky_colour ? 1 - smoothstep(1, 1.04, r) : 0;
            pixels[i] = (uint32_t)(200 * glow) << 24 | recipe->sky_colour;
            continue;
        }
        const Vec3 up = geo_from_local(&frame, (Vec3){x, y, sqrt(1 - r * r)});
        const double rise_m =
            height_m(&shape, vec3_unit(vec3_add_scaled(up, sun, step)), level) - height_m(&shape, up, level);
        const double light = vec3_dot(up, sun) - rise_m / (step * recipe->radius_m);
        pixels[i] =
            shade(recipe->ground_colour, grey(&shape, up, level) / 190 * sqrt(clamp(light, 0.015, 1.5)));
    }
}
