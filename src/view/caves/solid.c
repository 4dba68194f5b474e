#include "view/caves/solid.h"

#include <stdlib.h>

#include "math/scalar.h"
#include "os/memory.h"

static const double GRID_M = 0.5;
static const double COLLAR_M = 12; /* of ground round a skylight */
static const double MARGIN_M = 14; /* two of the mesh's coarsest cells, and a little */

RockFrame rock_frame(const Cave *cave) {
    return (RockFrame){cave->openings[0].top, geo_frame(cave->openings[0].top)};
}

static double across_m(const RockOpening *opening, Vec3 at) {
    return hypot(at.x - opening->top.x, at.y - opening->top.y);
}

/* In blocks, which the Ground's memory suits better than rows. */
static void read_heights(RockOpening *opening, const RockFrame *frame, Ground *ground, double sphere_m) {
    enum { BLOCK = 16 };
    const int side = opening->side;
    for (int top = 0; top < side; top += BLOCK)
        for (int x = 0; x < side; x++)
            for (int y = top; y < min_int(top + BLOCK, side); y++) {
                const Vec3 offset = {x * GRID_M - opening->half_m, y * GRID_M - opening->half_m, 0};
                const Vec3 over = rock_position(frame, vec3_add(opening->top, offset));
                const double radius_m = sphere_m + ground_smooth_height_m(ground, over, GRID_M);
                opening->heights[y * side + x] =
                    (float)rock_local(frame, vec3_scale(vec3_unit(over), radius_m)).z;
            }
}

static void find_flatness(RockOpening *opening) {
    enum { SPAN = 4 };
    const int side = opening->side;
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++) {
            const float *row = opening->heights + y * side, *column = opening->heights + x;
            const Vec3 rise = {row[min_int(x + SPAN, side - 1)] - row[max_int(x - SPAN, 0)],
                               column[min_int(y + SPAN, side - 1) * side] -
                                   column[max_int(y - SPAN, 0) * side],
                               2 * SPAN * GRID_M};
            opening->flatness[y * side + x] = (float)vec3_unit(rise).z;
        }
}

RockSolid *rock_solid_create(const Terrain *terrain, const Cave *cave) {
    RockSolid *solid = NEW(RockSolid, 1);
    *solid = (RockSolid){cave, rock_frame(cave), .opening_count = cave->opening_count};
    for (int i = 0; i < cave->node_count; i++)
        solid->floors[i] = rock_local(&solid->frame, cave->nodes[i].floor);
    Ground *ground = ground_create(terrain);
    for (int i = 0; i < cave->opening_count; i++) {
        RockOpening *opening = &solid->openings[i];
        const double hole_m = cave->openings[i].hole_m;
        const double reach_m = i ? hole_m + COLLAR_M : 1.2 * cave->pit.funnel_m;
        const int side = 2 * (int)ceil((reach_m + MARGIN_M) / GRID_M) + 1;
        *opening = (RockOpening){rock_local(&solid->frame, cave->openings[i].top),
                                 hole_m,
                                 reach_m,
                                 (side - 1) * GRID_M / 2,
                                 side,
                                 NEW(float, side *side),
                                 NEW(float, side *side)};
        read_heights(opening, &solid->frame, ground, terrain_body(terrain)->radius_m);
        find_flatness(opening);
    }
    ground_destroy(ground);
    return solid;
}

void rock_solid_destroy(RockSolid *solid) {
    for (int i = 0; solid && i < solid->opening_count; i++) {
        free(solid->openings[i].heights);
        free(solid->openings[i].flatness);
    }
    free(solid);
}

static const RockOpening *opening_at(const RockSolid *solid, Vec3 at) {
    for (const RockOpening *opening = solid->openings; opening < solid->openings + solid->opening_count;
         opening++)
        if (fabs(at.x - opening->top.x) < opening->half_m && fabs(at.y - opening->top.y) < opening->half_m)
            return opening;
    return NULL;
}

static double sample(const RockOpening *opening, const float *grid, double east_m, double north_m) {
    const double last = opening->side - 1.001;
    const double x = clamp((east_m - opening->top.x + opening->half_m) / GRID_M, 0, last),
                 y = clamp((north_m - opening->top.y + opening->half_m) / GRID_M, 0, last);
    const float *low = grid + (int)y * opening->side + (int)x, *high = low + opening->side;
    return lerp(lerp(low[0], low[1], x - (int)x), lerp(high[0], high[1], x - (int)x), y - (int)y);
}

static double over_ground_m(const RockOpening *opening, Vec3 at) {
    if (!opening) return -INFINITY;
    return (at.z - sample(opening, opening->heights, at.x, at.y)) *
           sample(opening, opening->flatness, at.x, at.y);
}

static double in_tube_m(const RockSolid *solid, Vec3 at) {
    return -cave_tube_distance_m(solid->cave, rock_position(&solid->frame, at));
}

double rock_clearance_m(const RockSolid *solid, Vec3 local) {
    const double over_m = over_ground_m(opening_at(solid, local), local);
    return over_m > CAVE_FAR_M ? over_m : fmax(over_m, in_tube_m(solid, local));
}

RockFace rock_face(const RockSolid *solid, Vec3 local) {
    static const Vec3 CORNERS[] = {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}}; /* of a tetrahedron */
    const double span_m = 0.75, x = local.x, y = local.y;
    const RockOpening *opening = opening_at(solid, local);
    if (opening && over_ground_m(opening, local) > in_tube_m(solid, local)) {
        const float *z = opening->heights;
        return (RockFace){
            vec3_unit((Vec3){sample(opening, z, x - span_m, y) - sample(opening, z, x + span_m, y),
                             sample(opening, z, x, y - span_m) - sample(opening, z, x, y + span_m),
                             2 * span_m}),
            true};
    }
    Vec3 sum = {0};
    for (int i = 0; i < COUNT_OF(CORNERS); i++)
        sum = vec3_add_scaled(sum, CORNERS[i],
                              in_tube_m(solid, vec3_add_scaled(local, CORNERS[i], span_m / 3)));
    return (RockFace){vec3_unit(sum), false};
}

bool rock_is_real(const RockSolid *solid, Vec3 local) {
    const RockOpening *opening = opening_at(solid, local);
    return (opening && across_m(opening, local) < opening->reach_m) || fabs(in_tube_m(solid, local)) < 5;
}

/* False position, with a halving at every third turn for the cliffs on which that crawls. */
static Vec3 close_in(const RockSolid *solid, Vec3 from, double from_m, Vec3 to, double to_m) {
    enum { TURNS = 12 };
    const double enough_m = 0.004;
    Vec3 middle = from;
    for (int turn = 1; turn <= TURNS; turn++) {
        middle = vec3_lerp(from, to, turn % 3 ? from_m / (from_m - to_m) : 0.5);
        const double middle_m = rock_clearance_m(solid, middle);
        if (fabs(middle_m) < enough_m) break;
        if ((middle_m > 0) == (from_m > 0))
            from = middle, from_m = middle_m;
        else
            to = middle, to_m = middle_m;
    }
    return middle;
}

Vec3 rock_crossing(const RockSolid *solid, Vec3 open, Vec3 buried) {
    return close_in(solid, open, rock_clearance_m(solid, open), buried, rock_clearance_m(solid, buried));
}

Vec3 rock_settle(const RockSolid *solid, Vec3 local, Vec3 outward, double most_m) {
    Vec3 last = local;
    double last_m = rock_clearance_m(solid, local), along_m = 0;
    while (along_m < most_m) {
        along_m += clamp(1.3 * fabs(last_m), most_m / 24, most_m / 4);
        const Vec3 next = vec3_add_scaled(local, outward, last_m > 0 ? -along_m : along_m);
        const double next_m = rock_clearance_m(solid, next);
        if ((next_m > 0) != (last_m > 0)) return close_in(solid, last, last_m, next, next_m);
        last = next, last_m = next_m;
    }
    return local;
}
