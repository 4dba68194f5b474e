#include "render/cast/prefetch.h"

#include "math/scalar.h"

enum { BEARINGS_PER_TURN = 5, GEOMETRY_LEVELS_UP = 2 };
/* How far ahead in time and past the screen's edges to look. A step is under half a tile, so few are
 * missed. */
static const double AHEAD_S = 0.6, MARGIN_RAD = 0.2, STEP_TEXELS = 110;

void prefetch_tiles(const Cast *cast, const View *view, double clearance_m, uint32_t turn,
                    TileRequests *requests) {
    const Camera *camera = &view->camera;
    const Vec3 eye = vec3_add_scaled(camera->eye, view->velocity, AHEAD_S), up = vec3_unit(eye);
    const double height_m =
        fmax(clearance_m + AHEAD_S * vec3_dot(view->velocity, cast->local.up), 0.4 * clearance_m);
    const double half_width = tan(camera->fov_rad / 2),
                 half_height = half_width * cast->frame->height / cast->frame->width;
    const double wide = tan(fmin(atan(half_width) + MARGIN_RAD, 1.5)),
                 tall = tan(fmin(atan(half_height) + MARGIN_RAD, 1.5));
    const double last_m = sqrt(height_m * (2 * cast->radius_m + height_m));
    const Vec3 east = vec3_unit(vec3_reject(cast->local.east, up)), north = vec3_cross(up, east);

    for (int i = 0; i < BEARINGS_PER_TURN; i++) {
        /* 5 and PREFETCH_TURNS share no factor, so the turns visit every offset, and successive ones lie
         * far apart. */
        const double bearing =
            2 * PI * (i + (double)(turn * 5 % PREFETCH_TURNS) / PREFETCH_TURNS) / BEARINGS_PER_TURN;
        const Vec3 outward = vec3_add_scaled(vec3_scale(east, sin(bearing)), north, cos(bearing));
        for (double out_m = 0; out_m < last_m;) {
            const Vec3 direction = vec3_add_scaled(up, outward, out_m / cast->radius_m);
            const Vec3 offset = vec3_add_scaled(
                vec3_scale(vec3_sub(vec3_unit(direction), up), cast->radius_m), up, -height_m);
            const double depth_m = vec3_dot(offset, camera->forward);
            const bool in_view = fabs(vec3_dot(offset, camera->right)) < depth_m * wide &&
                                 fabs(vec3_dot(offset, camera->up)) < depth_m * tall;
            const double range_m = vec3_length(offset),
                         seen_m = in_view ? fmax(depth_m, 0.7 * range_m) : 2 * range_m;
            const CubePoint point = cube_point(direction);
            const double cells = cell_shrink(point) / (seen_m * cast->texel_per_depth);
            const int level = clamp_int(ilogb(cells) + 1, 0, cast->finest_level);
            tile_cache_prefetch(cast->tiles, TILE_LIGHT, tile_at(point, level), requests);
            if (in_view)
                tile_cache_prefetch(cast->tiles, TILE_HEIGHTS,
                                    tile_at(point, max_int(level - GEOMETRY_LEVELS_UP, 0)), requests);
            out_m += STEP_TEXELS * cube_cell_m(level, cast->radius_m) * cell_shrink(point);
        }
    }
}
