#include "view/caves/surface.h"

#include <stdlib.h>

#include "math/scalar.h"
#include "os/memory.h"

static const double RISING = 0.3; /* the share of a level's reach over which it rises */

void rock_surface_free(RockSurface *surface) {
    free(surface->vertices);
    for (int i = 0; i < ROCK_TEXTURES; i++) free(surface->triangles[i].items);
    *surface = (RockSurface){0};
}

static float detail_at(const RockStock *stock, const RockFocus *focus, const RockVertex *corner) {
    const double away_m =
        rock_focus_m(focus, (Vec3){corner->position[0], corner->position[1], corner->position[2]}, 0);
    double detail = 0;
    for (int level = 1; level < ROCK_LEVELS && away_m < stock->reach_m[level]; level++)
        detail += fmin((1 - away_m / stock->reach_m[level]) / RISING, 1);
    return (float)detail;
}

/* A vertex of `level`, between two coarser ones. The same bits whichever of those comes first. */
static RockVertex risen(const RockVertex *own, const RockVertex *a, const RockVertex *b, int level) {
    const float detail = (a->detail + b->detail) / 2, share = (float)clamp(detail - (float)(level - 1), 0, 1);
    RockVertex vertex = *own;
    for (int i = 0; i < COUNT_OF(vertex.all) && share < 1; i++) {
        const float flat = (a->all[i] + b->all[i]) / 2;
        vertex.all[i] = flat + (own->all[i] - flat) * share;
    }
    vertex.plane = a->plane, vertex.texture_m = a->texture_m, vertex.detail = detail;
    return vertex;
}

/* A patch as it is being added. */
typedef struct {
    int first, last; /* its first vertex, and its cells to a side */
    int steps[4];    /* between the vertices that are used on the edges at y = 0, y = last, x = 0, x = last */
} PatchGrid;

/* An edge that is coarser than its patch drops vertices, so that no corner lies on a neighbour's side. */
static uint32_t index_at(const PatchGrid *grid, int x, int y) {
    if (y == 0 || y == grid->last)
        x &= -grid->steps[y != 0];
    else if (x == 0 || x == grid->last)
        y &= -grid->steps[2 + (x != 0)];
    return (uint32_t)(grid->first + y * (grid->last + 1) + x);
}

static void add_triangles(RockIndices *indices, const PatchGrid *grid) {
    const int most = indices->count + 6 * grid->last * grid->last;
    if (most > indices->capacity) {
        indices->capacity = 2 * most;
        indices->items = memory_resize(indices->items, (size_t)indices->capacity, sizeof *indices->items);
    }
    for (int y = 0; y < grid->last; y++)
        for (int x = 0; x < grid->last; x++) {
            const uint32_t round[] = {index_at(grid, x, y), index_at(grid, x + 1, y),
                                      index_at(grid, x + 1, y + 1), index_at(grid, x, y + 1)};
            for (int i = 1; i <= 2; i++) {
                if (round[0] == round[i] || round[i] == round[i + 1] || round[0] == round[i + 1]) continue;
                indices->items[indices->count++] = round[0];
                indices->items[indices->count++] = round[i];
                indices->items[indices->count++] = round[i + 1];
            }
        }
}

static RockVertex *add_vertices(RockSurface *surface, int count) {
    surface->vertex_count += count;
    if (surface->vertex_count > surface->vertex_capacity) {
        surface->vertex_capacity = 2 * surface->vertex_count;
        surface->vertices =
            memory_resize(surface->vertices, (size_t)surface->vertex_capacity, sizeof(RockVertex));
    }
    return surface->vertices + surface->vertex_count - count;
}

static void add_patch(RockSurface *surface, const RockStock *stock, const RockFocus *focus,
                      const RockChunk *chunk, int index) {
    static const int EDGES[4][2] = {{0, 1}, {2, 3}, {0, 2}, {1, 3}};
    const int held = rock_side(chunk->level);
    const RockVertex *source = chunk->vertices + index * held * held;
    const RockPatch *patch = &chunk->patches[index];
    RockVertex corners[4];
    int levels[4], level = 0;
    for (int i = 0; i < 4; i++) {
        corners[i] = source[(i / 2 * held + i % 2) * (held - 1)];
        corners[i].plane = (float)patch->plane;
        corners[i].texture_m = (float)rock_texture_width_m(patch->texture);
        corners[i].detail = detail_at(stock, focus, &corners[i]);
        levels[i] = min_int((int)ceilf(corners[i].detail), chunk->level);
        level = max_int(level, levels[i]);
    }
    const int side = rock_side(level), stride = 1 << (chunk->level - level);
    PatchGrid grid = {surface->vertex_count, side - 1};
    RockVertex *out = add_vertices(surface, side * side);
    for (int i = 0; i < 4; i++) {
        out[(i / 2 * side + i % 2) * grid.last] = corners[i];
        grid.steps[i] = 1 << (level - max_int(levels[EDGES[i][0]], levels[EDGES[i][1]]));
    }
    for (int finer = 1, step = grid.last / 2; step > 0; finer++, step /= 2)
        for (int y = 0; y < side; y += step)
            for (int x = 0; x < side; x += step) {
                const int apart = (y & step) * side + (x & step), at = y * side + x;
                if (apart)
                    out[at] =
                        risen(&source[(y * held + x) * stride], &out[at - apart], &out[at + apart], finer);
            }
    add_triangles(&surface->triangles[patch->texture], &grid);
}

static double daylight_on(const RockVertex *vertex, Vec3 sun) {
    const double facing = vec3_dot((Vec3){vertex->normal[0], vertex->normal[1], vertex->normal[2]}, sun);
    return vertex->albedo *
           (vertex->bounce + fmax(facing, 0) * smoothstep(-0.02, 0.02, vertex->sun_margin_rad));
}

void rock_surface_build(RockSurface *surface, const RockStock *stock, const RockFocus *focus,
                        const Frustum *frustum, const Sightlines *lines) {
    double seen = 1e-9, bright = 0;
    surface->vertex_count = 0;
    for (int i = 0; i < ROCK_TEXTURES; i++) surface->triangles[i].count = 0;
    surface->nearest_m = INFINITY;
    for (const RockChunk *const *each = stock->chunks; each < stock->chunks + stock->count; each++) {
        const RockChunk *chunk = *each;
        if (frustum && !(frustum_sees(frustum, chunk->centre, chunk->radius_m) &&
                         sightlines_reach(lines, chunk->centre, chunk->radius_m)))
            continue;
        for (int i = 0; i < chunk->patch_count; i++) {
            const RockPatch *patch = &chunk->patches[i];
            const Vec3 to_eye = vec3_sub(focus->eye, patch->centre);
            const double away_m = vec3_length(to_eye), before_m = vec3_dot(to_eye, patch->normal);
            if (frustum && (before_m < -patch->bend * away_m - patch->bulge_m ||
                            !frustum_sees(frustum, patch->centre, patch->radius_m)))
                continue;
            const int start = surface->vertex_count;
            add_patch(surface, stock, focus, chunk, i);
            const double angle = fmax(before_m, 0) / (away_m * away_m * away_m + 1000); /* about solid */
            seen += angle;
            bright += angle * daylight_on(&surface->vertices[start], focus->sun);
            surface->nearest_m = fmin(surface->nearest_m, away_m - patch->radius_m);
        }
    }
    surface->brightness = sqrt(bright / seen);
}
