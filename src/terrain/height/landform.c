#include "terrain/height/landform.h"

#include "os/memory.h"

Cap landform_cap_around(GridRect rect) {
    const double x = (double)rect.x, y = (double)rect.y;
    Cap cap = {cube_sample_direction(rect.face, rect.level, x + rect.width / 2.0, y + rect.height / 2.0), 0};
    for (int corner = 0; corner < 4; corner++) {
        const Vec3 at = cube_sample_direction(rect.face, rect.level, x + (corner & 1) * rect.width,
                                              y + (corner >> 1) * rect.height);
        cap.chord = fmax(cap.chord, vec3_distance(at, cap.centre));
    }
    return cap;
}

void landform_append(LandformList *list, const Landform *landform) {
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 64;
        list->items = memory_resize(list->items, (size_t)list->capacity, sizeof *list->items);
    }
    list->items[list->count++] = *landform;
}

/* `axis` . (the face's point at a sample), as a linear function of the offset from sample (u, v). */
static void along(Vec3 axis, CubePoint at, double cell, float out[3]) {
    const CubeFace *face = &CUBE_FACE[at.face];
    const double per_u = vec3_dot(axis, face->u_axis), per_v = vec3_dot(axis, face->v_axis);
    out[0] = (float)(vec3_dot(axis, face->normal) + at.u * per_u + at.v * per_v);
    out[1] = (float)(per_u * cell);
    out[2] = (float)(per_v * cell);
}

bool landform_place(const Landform *landform, GridRect rect, Stamp *stamp) {
    const double depth = vec3_dot(landform->centre, CUBE_FACE[rect.face].normal);
    if (depth < 0.2) return false;
    const CubePoint centre = cube_point_on(rect.face, landform->centre);
    const double cell = 2 / (double)cube_cells(rect.level);
    const double x = floor(cube_sample(rect.level, centre.u) + 0.5),
                 y = floor(cube_sample(rect.level, centre.v) + 0.5);
    const double spread = landform->radius_rad * (landform->kind == STAMP_BOULDER ? 1.5 : 2) / depth;
    const double reach = spread * (1 + 2 * spread) / cell;
    const double reach_x = reach * sqrt(1 + centre.u * centre.u) + 0.5;
    const double reach_y = reach * sqrt(1 + centre.v * centre.v) + 0.5;
    const double local_x = x - (double)rect.x, local_y = y - (double)rect.y;
    if (local_x < -reach_x || local_x > rect.width - 1 + reach_x || local_y < -reach_y ||
        local_y > rect.height - 1 + reach_y)
        return false;

    *stamp = (Stamp){.kind = landform->kind,
                     .x = (int)local_x,
                     .y = (int)local_y,
                     .reach_x = (int)reach_x,
                     .reach_y = (int)reach_y,
                     .size = (float)(landform->size_m * HEIGHT_STEPS_PER_M),
                     .cell = (float)(cell / landform->radius_rad),
                     .tint = landform->brightening * TINT_STEPS,
                     .seed = landform->seed,
                     .sharpness = landform->sharpness,
                     .lobes = {landform->lobes[0], landform->lobes[1]},
                     .shape = landform->shape};
    const CubePoint at = {rect.face, cube_coordinate(rect.level, x), cube_coordinate(rect.level, y)};
    const Vec3 side = vec3_cross(landform->centre, landform->across);
    const Vec3 long_axis = vec3_scale(side, 1 / (vec3_length(side) * landform->radius_rad));
    along(long_axis, at, cell, stamp->a);
    along(vec3_scale(vec3_cross(landform->centre, long_axis), landform->squash), at, cell, stamp->b);
    along(landform->centre, at, cell, stamp->w);
    return true;
}
