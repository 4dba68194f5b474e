#include "render/tiles/light.h"

#include "math/scalar.h"
#include "planet/geo.h"

enum { MIDDLE = TILE_SIDE / 2, FIRST_SWEPT_LEVEL = 2 };

/* (x, y) counts from the tile's first sample. */
static CubePoint point_in(TileKey key, double x, double y) {
    const GridRect rect = tile_rect(key);
    return (CubePoint){key.face, cube_coordinate(key.level, (double)rect.x + x),
                       cube_coordinate(key.level, (double)rect.y + y)};
}

static Vec3 on_face(int face, Vec3 v) {
    const CubeFace *axes = &CUBE_FACE[face];
    return (Vec3){vec3_dot(v, axes->u_axis), vec3_dot(v, axes->v_axis), vec3_dot(v, axes->normal)};
}

/* False where no sweep is made: shadows fan out from the subsolar point, so near it, or over the largest
 * tiles, they have no one direction. They are also shorter than a cell there. */
static bool plan_sweep(const Lighting *lighting, TileKey key, LightSweep *sweep) {
    if (lighting->shading != SHADING_LIT || key.level < FIRST_SWEPT_LEVEL) return false;
    const CubePoint middle = point_in(key, MIDDLE, MIDDLE);
    const double from_axis = vec3_length(vec3_cross(cube_direction(middle), lighting->sun));
    if (from_axis < 0.2 + SWEEP_SIDE * 0.5 * cube_cell_m(key.level, 1)) return false;
    const Vec3 sun = on_face(key.face, lighting->sun);
    /* Moving the face's point p = (u, v, 1) by -sun moves its projection u = p.x / p.z by u sun.z - sun.x. */
    const double travel[2] = {middle.u * sun.z - sun.x, middle.v * sun.z - sun.y};
    sweep->axis = fabs(travel[1]) >= fabs(travel[0]);
    sweep->drift = travel[!sweep->axis] / fabs(travel[sweep->axis]);
    for (int axis = 0; axis < 2; axis++) sweep->origin[axis] = travel[axis] > 0 ? -LIGHT_REACH : 0;
    return true;
}

static Vec3 sweep_direction(const LightSweep *sweep, TileKey key, double position, int step) {
    const double along = position + sweep->origin[!sweep->axis], line = sweep_line(sweep, step);
    return cube_direction(sweep->axis ? point_in(key, along, line) : point_in(key, line, along));
}

/* Where a ray enters the swept square: on its first line, or through its sunward side. */
static Vec3 ray_entry(const LightSweep *sweep, TileKey key, int ray) {
    const int position = clamp_int(ray, -2, SWEEP_SIDE + 2);
    const int step = position == ray ? 0 : (int)clamp((position - ray) / sweep->drift, 0, SWEEP_SIDE);
    return sweep_direction(sweep, key, position, step);
}

LightRecipe light_recipe(const Lighting *lighting, TileKey key) {
    LightRecipe recipe = {.height_count = 1, .heights = {key}};
    LightSweep sweep;
    if (!plan_sweep(lighting, key, &sweep)) return recipe;
    recipe.height_count = LIGHT_MAX_HEIGHTS;
    for (int i = 1; i < LIGHT_MAX_HEIGHTS; i++) {
        recipe.heights[i] = key;
        if (i & 1) recipe.heights[i].x += sweep.origin[0] ? -1 : 1;
        if (i & 2) recipe.heights[i].y += sweep.origin[1] ? -1 : 1;
    }
    /* Entries between these lie within the aprons of the tiles found. */
    enum { RAYS_APART = 12 };
    int first, last;
    sweep_rays(&sweep, 0, &first, &last);
    const int apart = max_int(1, (int)(RAYS_APART * fabs(sweep.drift)));
    for (int ray = first; ray < last + RAYS_APART;
         ray += ray < 0 || ray > SWEEP_SIDE - RAYS_APART ? apart : RAYS_APART) {
        const TileKey parent = tile_at(cube_point(ray_entry(&sweep, key, min_int(ray, last))), key.level - 1);
        int i = 0;
        while (i < recipe.parent_count && !tile_same(recipe.parents[i], parent)) i++;
        if (i == recipe.parent_count && i < LIGHT_MAX_PARENTS) recipe.parents[recipe.parent_count++] = parent;
    }
    return recipe;
}

static float blend(float a, float b, float c, float d, double across, double down) {
    return (float)lerp(lerp(a, b, across), lerp(c, d, across), down);
}

static Shadow inherited_shadow(const LightSources *sources, Vec3 direction, double base_m) {
    for (int i = 0; i < sources->parent_count; i++) {
        const LightTile *parent = sources->parents[i];
        const GridRect rect = tile_rect(parent->key);
        if (vec3_dot(direction, CUBE_FACE[rect.face].normal) < 0.1) continue;
        const CubePoint point = cube_point_on(rect.face, direction);
        const double x = (cube_sample(rect.level, point.u) - (double)rect.x) / SHADOW_STEP;
        const double y = (cube_sample(rect.level, point.v) - (double)rect.y) / SHADOW_STEP;
        if (x < 0 || y < 0 || x >= SHADOW_SIDE - 1 || y >= SHADOW_SIDE - 1) continue;
        const int column = (int)x, row = (int)y;
        const Shadow *a = parent->shadows[row] + column, *b = parent->shadows[row + 1] + column;
        const float shift_m = (float)(parent->shadow_base_m - base_m);
        return (Shadow){
            blend(a[0].edge_m, a[1].edge_m, b[0].edge_m, b[1].edge_m, x - column, y - row) + shift_m,
            blend(a[0].penumbra_m, a[1].penumbra_m, b[0].penumbra_m, b[1].penumbra_m, x - column, y - row)};
    }
    return (Shadow){-1e8f, 0};
}

static void start_rays(LightJob *job, TileKey key, double radius_m, double base_m, double sun_elevation) {
    const LightSweep *sweep = &job->sweep;
    const Vec3 here = sweep_direction(sweep, key, MIDDLE, SWEEP_SIDE - MIDDLE);
    const Vec3 next = sweep_direction(sweep, key, MIDDLE + sweep->drift, SWEEP_SIDE - MIDDLE + 1);
    job->step_m = (float)(vec3_distance(here, next) * radius_m);
    /* Ground climbs through a beam by about step * sin e in a step, so this blurs an edge over one cell.
     * The 0.03 keeps it above zero at the terminator. */
    job->smoothing_m = job->step_m * (float)(fabs(sun_elevation) + 0.03);
    int first, last;
    sweep_rays(sweep, 0, &first, &last);
    for (int ray = first - PATCH_ALIGN; ray <= last + PATCH_ALIGN; ray++) {
        const Shadow shadow = ray < first || ray > last
                                  ? (Shadow){0}
                                  : inherited_shadow(job->sources, ray_entry(sweep, key, ray), base_m);
        job->edge_m[SWEEP_RAY_ZERO + ray] = shadow.edge_m;
        job->umbra_m[SWEEP_RAY_ZERO + ray] = shadow.edge_m - shadow.penumbra_m;
        job->penumbra_m[SWEEP_RAY_ZERO + ray] = shadow.penumbra_m;
    }
}

/* With p the face's point and s the Sun, the sine of the Sun's elevation is p.s / |p|. So cos^2 e changes
 * from the middle's by (sine2 |p|^2 - (p.s)^2) / |p|^2. Both parts are quadratics in the offset from the
 * middle, and the upper has no constant term. Returns the middle's cosine. */
static double describe_sun(LightJob *job, CubePoint middle, Vec3 sun, double cell) {
    const Vec3 p = {middle.u, middle.v, 1};
    const double length2 = vec3_dot(p, p), toward = vec3_dot(p, sun), sine2 = toward * toward / length2;
    const double cosine = sqrt(fmax(1 - sine2, 1e-12)), cell2 = cell * cell;
    job->length2 = (Quadratic){
        (float)length2, (float)(2 * p.x * cell), (float)(2 * p.y * cell), (float)cell2, 0, (float)cell2};
    job->cosine_change = (Quadratic){0,
                                     (float)(2 * cell * (sine2 * p.x - toward * sun.x)),
                                     (float)(2 * cell * (sine2 * p.y - toward * sun.y)),
                                     (float)(cell2 * (sine2 - sun.x * sun.x)),
                                     (float)(-2 * cell2 * sun.x * sun.y),
                                     (float)(cell2 * (sine2 - sun.y * sun.y))};
    job->cosine = (float)cosine;
    return cosine;
}

/* By day, shadows are filled from the sunlit slopes that face them. By night the light is the Earth's. The
 * numbers are chosen by eye, to keep the light low and never straight overhead, so that relief shows. */
static Vec3 fill_direction(const Lighting *lighting, Vec3 up) {
    const double day = smoothstep(-0.15, 0, vec3_dot(lighting->sun, up));
    const Vec3 night = vec3_add_scaled((Vec3){0, 0.3, 0.4}, lighting->earth, 1);
    const Vec3 level = vec3_reject(vec3_lerp(night, vec3_scale(lighting->sun, -1), day), up);
    return vec3_unit(vec3_add_scaled(vec3_scale(level, 1 / fmax(vec3_length(level), 0.3)), up, 0.4));
}

static Vec3 north_west(Vec3 up) {
    const LocalFrame frame = geo_frame(up);
    return vec3_unit(geo_from_local(&frame, (Vec3){-1, 1, 0.7}));
}

void light_make(LightJob *job, const Body *body, Isa isa, const Lighting *lighting,
                const LightSources *sources, LightTile *tile) {
    const LightKernels *kernels = KERNEL_FOR(isa, light_kernels);
    const double radius_m = body->radius_m;
    const TileKey key = sources->heights[0]->key;
    const CubePoint middle = point_in(key, MIDDLE, MIDDLE);
    const Vec3 up = cube_direction(middle);
    const Lighting seen = {lighting->shading,
                           lighting->shading == SHADING_NORMALS ? north_west(up) : lighting->sun,
                           lighting->earth};
    const double cell = cube_cell_m(key.level, 1);

    job->sources = sources;
    job->shading = lighting->shading;
    job->u = (float)middle.u;
    job->v = (float)middle.v;
    job->cell = (float)cell;
    job->slope_per_step = (float)(1 / (cell * radius_m * HEIGHT_STEPS_PER_M));
    vec3_to_floats(job->sun, on_face(key.face, seen.sun));
    vec3_to_floats(job->fill, on_face(key.face, fill_direction(&seen, up)));
    for (int y = 0; y < AMBIENT_SIDE; y++)
        for (int x = 0; x < AMBIENT_SIDE; x++)
            job->ambient[y][x] = (float)light_in_shadow(
                &seen, body, cube_direction(point_in(key, x * AMBIENT_STEP, y * AMBIENT_STEP)));
    job->base = sources->heights[0]->heights[MIDDLE * TILE_SIDE + MIDDLE];
    const double base_radius_m = radius_m + (double)job->base / HEIGHT_STEPS_PER_M;
    job->base_radius_m = (float)base_radius_m;

    tile->key = key;
    tile->shadow_base_m = base_radius_m * describe_sun(job, middle, on_face(key.face, seen.sun), cell);
    if (plan_sweep(lighting, key, &job->sweep)) {
        start_rays(job, key, radius_m, tile->shadow_base_m, vec3_dot(up, lighting->sun));
        kernels->sweep(job, tile);
    } else {
        kernels->terminator(job, tile);
    }
    kernels->shade(job, tile);
}
