#include "view/caves/chunk.h"

#include <stdlib.h>

#include "os/memory.h"

/* A chunk has the patches round the edges that start at its own samples, and so needs one more cell below. */
enum { CELLS = ROCK_CHUNK_CELLS + 1, SAMPLES = CELLS + 1, FINEST_SIDE = (1 << (ROCK_LEVELS - 1)) + 1 };

typedef struct {
    int at[3];
} NetIndex;

typedef struct {
    const RockSolid *solid;
    const Glow *glow;
    int first[3]; /* the first sample, in cells from the origin */
    bool open[SAMPLES][SAMPLES][SAMPLES];
    bool placed[CELLS][CELLS][CELLS];
    RockPoint corners[CELLS][CELLS][CELLS];
    RockChunk *chunk;
} RockNet;

#define AT(array, index) (array)[(index).at[0]][(index).at[1]][(index).at[2]]

static NetIndex stepped(NetIndex index, int axis, int by) {
    index.at[axis % 3] += by;
    return index;
}

static Vec3 sample_point(const RockNet *net, NetIndex index) {
    return vec3_scale(
        (Vec3){net->first[0] + index.at[0], net->first[1] + index.at[1], net->first[2] + index.at[2]},
        ROCK_CELL_M);
}

/* The mean of where the cell's edges are cut, moved onto the rock. */
static Vec3 cell_point(const RockNet *net, NetIndex cell) {
    Vec3 sum = {0}, outward = {0};
    int cuts = 0;
    for (int edge = 0; edge < 12; edge++) {
        const int axis = edge / 4;
        const NetIndex from = stepped(stepped(cell, axis + 1, edge & 1), axis + 2, edge >> 1 & 1),
                       to = stepped(from, axis, 1);
        if (AT(net->open, from) == AT(net->open, to)) continue;
        const Vec3 open = sample_point(net, AT(net->open, from) ? from : to),
                   buried = sample_point(net, AT(net->open, from) ? to : from);
        const Vec3 cut = rock_crossing(net->solid, open, buried);
        sum = vec3_add(sum, cut);
        outward = vec3_add(outward, rock_face(net->solid, cut).normal);
        cuts++;
    }
    return rock_settle(net->solid, vec3_scale(sum, 1.0 / cuts), vec3_unit(outward), ROCK_CELL_M);
}

static const RockPoint *corner_of(RockNet *net, NetIndex cell) {
    if (!AT(net->placed, cell))
        AT(net->corners, cell) = finish_corner(net->solid, net->glow, cell_point(net, cell));
    AT(net->placed, cell) = true;
    return &AT(net->corners, cell);
}

/* The same bits whichever end comes first. */
static RockPoint between(const RockNet *net, const RockPoint *a, const RockPoint *b) {
    const Vec3 middle = vec3_scale(vec3_add(a->at, b->at), 0.5);
    const Vec3 outward = vec3_unit(vec3_add(a->face.normal, b->face.normal));
    const double most_m = fmax(0.7 * vec3_distance(a->at, b->at), 1);
    return finish_between(net->solid, a, b, rock_settle(net->solid, middle, outward, most_m));
}

static RockPlane plane_for(Vec3 normal) {
    const double wall = fmax(fabs(normal.x), fabs(normal.y));
    if (fabs(normal.z) > wall) return normal.z > 0 ? PLANE_FLOOR : PLANE_ROOF;
    return fabs(normal.x) == wall ? PLANE_EAST : PLANE_NORTH;
}

/* Over the triangles of every level. */
static void measure_bend(RockPatch *patch, const RockPoint *grid, int last) {
    for (int step = last; step > 0; step /= 2)
        for (int y = 0; y < last; y += step)
            for (int x = 0; x < last; x += step) {
                const RockPoint *low = grid + y * FINEST_SIDE + x, *high = low + step * FINEST_SIDE;
                const Vec3 cut = vec3_sub(high[step].at, low->at);
                const Vec3 normals[] = {vec3_cross(vec3_sub(low[step].at, low->at), cut),
                                        vec3_cross(cut, vec3_sub(high->at, low->at))};
                for (int i = 0; i < 2; i++) {
                    const Vec3 normal = vec3_unit(normals[i]);
                    patch->bend = fmax(patch->bend, vec3_distance(normal, patch->normal));
                    patch->bulge_m = fmax(patch->bulge_m, vec3_dot(vec3_sub(patch->centre, low->at), normal));
                }
            }
}

/* The corners go round anticlockwise. */
static void add_patch(const RockNet *net, const RockPoint *const corners[4]) {
    RockChunk *chunk = net->chunk;
    const int side = rock_side(chunk->level), last = side - 1;
    const int turn =
        vec3_distance(corners[0]->at, corners[2]->at) > vec3_distance(corners[1]->at, corners[3]->at);
    RockPoint grid[FINEST_SIDE][FINEST_SIDE];
    grid[0][0] = *corners[turn], grid[0][last] = *corners[turn + 1];
    grid[last][last] = *corners[turn + 2], grid[last][0] = *corners[(turn + 3) % 4];
    for (int step = last / 2; step > 0; step /= 2)
        for (int y = 0; y < side; y += step)
            for (int x = 0; x < side; x += step) {
                const int dx = x & step, dy = y & step;
                if (dx || dy) grid[y][x] = between(net, &grid[y - dy][x - dx], &grid[y + dy][x + dx]);
            }

    const int index = chunk->patch_count++;
    chunk->patches = memory_resize(chunk->patches, (size_t)chunk->patch_count, sizeof *chunk->patches);
    chunk->vertices = memory_resize(chunk->vertices, (size_t)chunk->patch_count,
                                    sizeof(RockVertex) * (size_t)(side * side));
    for (int i = 0; i < side * side; i++)
        chunk->vertices[index * side * side + i] =
            finish_vertex(net->solid, net->glow, &grid[i / side][i % side]);

    RockPatch patch = {.normal = vec3_unit(vec3_cross(vec3_sub(corners[2]->at, corners[0]->at),
                                                      vec3_sub(corners[3]->at, corners[1]->at)))};
    for (int i = 0; i < 4; i++) patch.centre = vec3_add_scaled(patch.centre, corners[i]->at, 0.25);
    for (int i = 0; i < 4; i++)
        patch.radius_m = fmax(patch.radius_m, vec3_distance(patch.centre, corners[i]->at));
    patch.radius_m += ROCK_CELL_M / 4;
    measure_bend(&patch, grid[0], last);
    patch.plane = plane_for(patch.normal);
    patch.texture = patch.plane == PLANE_FLOOR ? TEXTURE_RUBBLE
                    : patch.plane != PLANE_ROOF && finish_shaft_share(net->solid, patch.centre) > 0.5
                        ? TEXTURE_CLIFF
                        : TEXTURE_BASALT;
    chunk->patches[index] = patch;
}

static void cross_edge(RockNet *net, NetIndex from, int axis) {
    const NetIndex to = stepped(from, axis, 1);
    if (AT(net->open, from) == AT(net->open, to)) return;
    const bool rising = AT(net->open, to);
    if (!rock_is_real(net->solid, rock_crossing(net->solid, sample_point(net, rising ? to : from),
                                                sample_point(net, rising ? from : to))))
        return;
    const int u = axis + (rising ? 1 : 2), v = axis + (rising ? 2 : 1);
    add_patch(net, (const RockPoint *[]){corner_of(net, stepped(stepped(from, u, -1), v, -1)),
                                         corner_of(net, stepped(from, v, -1)), corner_of(net, from),
                                         corner_of(net, stepped(from, u, -1))});
}

static void bound(RockChunk *chunk) {
    const RockPatch *end = chunk->patches + chunk->patch_count;
    for (const RockPatch *patch = chunk->patches; patch < end; patch++)
        chunk->centre = vec3_add_scaled(chunk->centre, patch->centre, 1.0 / chunk->patch_count);
    for (const RockPatch *patch = chunk->patches; patch < end; patch++)
        chunk->radius_m =
            fmax(chunk->radius_m, vec3_distance(chunk->centre, patch->centre) + patch->radius_m);
}

static NetIndex index_in_cube(int i, int side, int from) {
    return (NetIndex){{from + i % side, from + i / side % side, from + i / (side * side)}};
}

RockChunk *rock_chunk_create(const RockSolid *solid, const Glow *glow, const int key[3], int level) {
    enum { OWN = ROCK_CHUNK_CELLS };
    SCOPED RockNet *net = NEW(RockNet, 1);
    net->solid = solid, net->glow = glow, net->chunk = NEW(RockChunk, 1);
    net->chunk->level = level;
    for (int axis = 0; axis < 3; axis++) net->first[axis] = key[axis] * OWN - 1;
    for (int i = 0; i < SAMPLES * SAMPLES * SAMPLES; i++) {
        const NetIndex index = index_in_cube(i, SAMPLES, 0);
        AT(net->open, index) = rock_clearance_m(solid, sample_point(net, index)) > 0;
    }
    for (int i = 0; i < OWN * OWN * OWN; i++)
        for (int axis = 0; axis < 3; axis++) cross_edge(net, index_in_cube(i, OWN, 1), axis);
    if (net->chunk->patches) bound(net->chunk);
    return net->chunk;
}

void rock_chunk_destroy(RockChunk *chunk) {
    if (!chunk) return;
    free(chunk->patches);
    free(chunk->vertices);
    free(chunk);
}
