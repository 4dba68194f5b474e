#include "view/models/mesh.h"

#include <stdlib.h>
#include <string.h>

#include "math/random.h"
#include "os/memory.h"

static const double TEXTURE_PERIOD_M = 3, NEAREST_OUTLINE_M = 0.3;

Mesh mesh_begin(double tolerance_m, int only_piece) {
    return (Mesh){.tolerance_m = tolerance_m,
                  .only_piece = only_piece,
                  .turn = QUAT_IDENTITY,
                  .scale = 1,
                  .low = {INFINITY, INFINITY, INFINITY},
                  .high = {-INFINITY, -INFINITY, -INFINITY}};
}

void mesh_free(Mesh *mesh) {
    free(mesh->vertices);
    free(mesh->indices);
    free(mesh->edges);
    *mesh = (Mesh){0};
}

void mesh_place(Mesh *mesh, Vec3 shift, Vec3 rotation_deg) {
    mesh->shift = shift;
    mesh->turn = quat_from_rotation(vec3_scale(rotation_deg, radians(1)));
}

/* The array, with room for three more. */
static void *grown(void *items, int count, int *room, size_t size) {
    if (count + 3 <= *room) return items;
    *room = 2 * *room + 96;
    return memory_resize(items, (size_t)*room, size);
}

static Vec3 load(const float v[3]) { return (Vec3){v[0], v[1], v[2]}; }
static void store(float out[3], Vec3 v) { out[0] = (float)v.x, out[1] = (float)v.y, out[2] = (float)v.z; }

bool mesh_open(Mesh *mesh, Solid *solid, Material material, double girth_m, double length_m) {
    *solid = (Solid){material, girth_m * mesh->scale, mesh->index_count};
    const double size_m = mesh->scale * sqrt(girth_m * length_m);
    return (mesh->only_piece == MESH_WHOLE || mesh->only_piece == mesh->piece) &&
           size_m > 3.3 * mesh->tolerance_m;
}

static uint32_t append_vertex(Mesh *mesh, MeshVertex vertex) {
    mesh->vertices = grown(mesh->vertices, mesh->vertex_count, &mesh->vertex_room, sizeof vertex);
    mesh->vertices[mesh->vertex_count] = vertex;
    return (uint32_t)mesh->vertex_count++;
}

uint32_t mesh_vertex(Mesh *mesh, const Solid *solid, Vec3 position, Vec3 normal, double u_m, double v_m) {
    const Vec3 p = vec3_scale(vec3_add(mesh->shift, quat_rotate(mesh->turn, position)), mesh->scale);
    mesh->low = (Vec3){fmin(mesh->low.x, p.x), fmin(mesh->low.y, p.y), fmin(mesh->low.z, p.z)};
    mesh->high = (Vec3){fmax(mesh->high.x, p.x), fmax(mesh->high.y, p.y), fmax(mesh->high.z, p.z)};
    MeshVertex vertex = {.texture = {(float)(u_m / TEXTURE_PERIOD_M), (float)(v_m / TEXTURE_PERIOD_M)},
                         .girth = (float)solid->girth_m,
                         .material = solid->material};
    store(vertex.position, p);
    store(vertex.normal, quat_rotate(mesh->turn, normal));
    return append_vertex(mesh, vertex);
}

/* Twice the triangle's area, along its normal. */
static Vec3 area_of(const Mesh *mesh, const uint32_t corners[3]) {
    const Vec3 a = load(mesh->vertices[corners[0]].position);
    return vec3_cross(vec3_sub(load(mesh->vertices[corners[1]].position), a),
                      vec3_sub(load(mesh->vertices[corners[2]].position), a));
}

void mesh_triangle(Mesh *mesh, uint32_t a, uint32_t b, uint32_t c) {
    const uint32_t corners[3] = {a, b, c};
    if (vec3_length(area_of(mesh, corners)) < 1e-9) return;
    mesh->indices = grown(mesh->indices, mesh->index_count, &mesh->index_room, sizeof a);
    memcpy(mesh->indices + mesh->index_count, corners, sizeof corners);
    mesh->index_count += 3;
}

/* A triangle's side, named by the place in `indices` of its start. Sides with the same ends share a key. */
typedef struct {
    uint64_t key;
    int start;
} Side;

static int side_end(int start) { return start % 3 == 2 ? start - 2 : start + 1; }

static uint64_t position_key(const Mesh *mesh, int index) {
    uint64_t key = 1;
    for (int i = 0; i < 3; i++)
        key = random_mix(key +
                         (uint64_t)llrintf(mesh->vertices[mesh->indices[index]].position[i] * 4096 + 0.37f));
    return key;
}

static int compare_sides(const void *a, const void *b) {
    const uint64_t first = ((const Side *)a)->key, second = ((const Side *)b)->key;
    return (first > second) - (first < second);
}

static void store_plane(float plane[4], const Mesh *mesh, int start) {
    const Vec3 normal = vec3_unit(area_of(mesh, mesh->indices + start - start % 3));
    store(plane, normal);
    plane[3] = (float)-vec3_dot(normal, load(mesh->vertices[mesh->indices[start]].position));
}

/* `twin` is the same side in the neighbouring triangle, or -1 at an open border. */
static void add_edge(Mesh *mesh, int start, int twin) {
    MeshVertex from = mesh->vertices[mesh->indices[start]],
               to = mesh->vertices[mesh->indices[side_end(start)]];
    MeshEdge edge = {.neighbour = {0, 0, 0, -1}};
    store_plane(edge.face, mesh, start);
    if (twin >= 0) {
        store_plane(edge.neighbour, mesh, twin);
        if (vec3_dot(load(edge.face), load(edge.neighbour)) > 0.9999) return;
        const Vec3 other_normal = load(mesh->vertices[mesh->indices[twin]].normal);
        if (start < twin && vec3_dot(load(to.normal), other_normal) < 0.97)
            edge.crease_m = (float)vec3_distance(load(from.position), load(to.position));
    }
    store(from.along, vec3_unit(vec3_sub(load(to.position), load(from.position))));
    memcpy(to.along, from.along, sizeof to.along);
    edge.first_vertex = append_vertex(mesh, from);
    append_vertex(mesh, to);
    mesh->edges = grown(mesh->edges, mesh->edge_count, &mesh->edge_room, sizeof edge);
    mesh->edges[mesh->edge_count++] = edge;
}

void mesh_close(Mesh *mesh, const Solid *solid) {
    const int count = mesh->index_count - solid->first_index;
    Side *sides = NEW(Side, count + 1);
    for (int i = 0; i < count; i++) {
        const int start = solid->first_index + i;
        sides[i] = (Side){position_key(mesh, start) + position_key(mesh, side_end(start)), start};
    }
    qsort(sides, (size_t)count, sizeof *sides, compare_sides);
    for (int i = 0; i < count; i++) {
        const bool paired = i + 1 < count && sides[i].key == sides[i + 1].key;
        add_edge(mesh, sides[i].start, paired ? sides[i + 1].start : -1);
        if (!paired) continue;
        add_edge(mesh, sides[i + 1].start, sides[i].start);
        i++;
    }
    free(sides);
}

static bool in_front(const float plane[4], const float point[3]) {
    return plane[0] * point[0] + plane[1] * point[1] + plane[2] * point[2] + plane[3] > 0;
}

int mesh_outline(const Mesh *mesh, Vec3 eye, Vec3 forward, double least_m, uint32_t *indices) {
    float point[3], near[4] = {[3] = (float)(-vec3_dot(forward, eye) - NEAREST_OUTLINE_M)};
    store(point, eye);
    store(near, forward);
    int count = 0;
    for (int i = 0; i < mesh->edge_count; i++) {
        const MeshEdge *edge = &mesh->edges[i];
        if (!in_front(edge->face, point) || (edge->crease_m <= least_m && in_front(edge->neighbour, point)))
            continue;
        const MeshVertex *ends = &mesh->vertices[edge->first_vertex];
        if (!in_front(near, ends[0].position) || !in_front(near, ends[1].position)) continue;
        indices[count++] = edge->first_vertex;
        indices[count++] = edge->first_vertex + 1;
    }
    return count;
}
