#include "view/models/mesh.h"

#include <stdlib.h>
#include <string.h>

#include "math/random.h"
#include "math/scalar.h"
#include "os/memory.h"

static const double TEXTURE_PERIOD_M = 3, NEAREST_OUTLINE_M = 0.3;
static const double SMALLEST_SOLID = 3.3; /* in tolerances, which makes it two or three pixels */
/* Cosines: faces within a degree are one plane, and normals more than 14 degrees apart make a crease. */
static const double COPLANAR = 0.9999, SMOOTH = 0.97;

Mesh mesh_begin(double tolerance_m, int only_piece) {
    const Vec3 none = {INFINITY, INFINITY, INFINITY};
    return (Mesh){tolerance_m, only_piece,  .turn = QUAT_IDENTITY,
                  .scale = 1,  .low = none, vec3_scale(none, -1)};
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
static void *grown(void *items, int count, int *capacity, size_t size) {
    if (count + 3 <= *capacity) return items;
    *capacity = 2 * *capacity + 96;
    return memory_resize(items, (size_t)*capacity, size);
}

bool mesh_open(Mesh *mesh, Material material, double girth_m, double length_m) {
    mesh->material = material, mesh->girth_m = girth_m * mesh->scale, mesh->first_index = mesh->index_count;
    const double size_m = mesh->scale * sqrt(girth_m * length_m);
    return (mesh->only_piece == MESH_WHOLE || mesh->only_piece == mesh->piece) &&
           (mesh->keep_all || size_m > SMALLEST_SOLID * mesh->tolerance_m);
}

static uint32_t append_vertex(Mesh *mesh, MeshVertex vertex) {
    mesh->vertices = grown(mesh->vertices, mesh->vertex_count, &mesh->vertex_capacity, sizeof vertex);
    mesh->vertices[mesh->vertex_count] = vertex;
    return (uint32_t)mesh->vertex_count++;
}

uint32_t mesh_vertex(Mesh *mesh, Vec3 position, Vec3 normal, double u_m, double v_m) {
    const Vec3 p = vec3_scale(vec3_add(mesh->shift, quat_rotate(mesh->turn, position)), mesh->scale);
    mesh->low = (Vec3){fmin(mesh->low.x, p.x), fmin(mesh->low.y, p.y), fmin(mesh->low.z, p.z)};
    mesh->high = (Vec3){fmax(mesh->high.x, p.x), fmax(mesh->high.y, p.y), fmax(mesh->high.z, p.z)};
    const vec2s texture = {{(float)(u_m / TEXTURE_PERIOD_M), (float)(v_m / TEXTURE_PERIOD_M)}};
    return append_vertex(mesh, (MeshVertex){floats_of(p), floats_of(quat_rotate(mesh->turn, normal)), texture,
                                            .girth = (float)mesh->girth_m, mesh->material});
}

/* Twice the triangle's area, along its normal. */
static vec3s area_of(const Mesh *mesh, const uint32_t corners[3]) {
    const vec3s a = mesh->vertices[corners[0]].position, b = mesh->vertices[corners[1]].position;
    return glms_vec3_cross(glms_vec3_sub(b, a), glms_vec3_sub(mesh->vertices[corners[2]].position, a));
}

void mesh_triangle(Mesh *mesh, uint32_t a, uint32_t b, uint32_t c) {
    const uint32_t corners[3] = {a, b, c};
    if (glms_vec3_norm(area_of(mesh, corners)) < 1e-9) return;
    mesh->indices = grown(mesh->indices, mesh->index_count, &mesh->index_capacity, sizeof a);
    memcpy(mesh->indices + mesh->index_count, corners, sizeof corners);
    mesh->index_count += 3;
}

/* A place in `indices`, with what it is sorted by. */
typedef struct {
    uint64_t key;
    int start;
} KeyedIndex;

/* A triangle's side is named by the place of its start. */
static int side_end(int start) { return start % 3 == 2 ? start - 2 : start + 1; }

static MeshVertex vertex_at(const Mesh *mesh, int index) { return mesh->vertices[mesh->indices[index]]; }

/* To a quarter of a millimetre, on a grid that is offset so that round numbers do not fall on its lines. */
static uint64_t position_key(const Mesh *mesh, int index) {
    const vec3s position = vertex_at(mesh, index).position;
    uint64_t key = 1;
    for (int i = 0; i < 3; i++) key = random_mix(key + (uint64_t)llrintf(position.raw[i] * 4096 + 0.37f));
    return key;
}

static int compare_keys(const void *a, const void *b) {
    const uint64_t first = ((const KeyedIndex *)a)->key, second = ((const KeyedIndex *)b)->key;
    return (first > second) - (first < second);
}

static vec4s plane_of(const Mesh *mesh, int start) {
    const vec3s normal = glms_vec3_normalize(area_of(mesh, mesh->indices + start - start % 3));
    return glms_vec4(normal, -glms_vec3_dot(normal, vertex_at(mesh, start).position));
}

/* `twin` is the same side in the neighbouring triangle, or -1 at an open border. */
static void add_edge(Mesh *mesh, int start, int twin) {
    MeshVertex from = vertex_at(mesh, start), to = vertex_at(mesh, side_end(start));
    MeshEdge edge = {plane_of(mesh, start), twin < 0 ? (vec4s){{0, 0, 0, -1}} : plane_of(mesh, twin)};
    if (glms_vec3_dot(glms_vec3(edge.face), glms_vec3(edge.neighbour)) > COPLANAR) return;
    edge.crease = start < twin && glms_vec3_dot(to.normal, vertex_at(mesh, twin).normal) < SMOOTH;
    edge.length_m = glms_vec3_distance(from.position, to.position);
    from.along = to.along = glms_vec3_normalize(glms_vec3_sub(to.position, from.position));
    edge.first_vertex = append_vertex(mesh, from);
    append_vertex(mesh, to);
    mesh->edges = grown(mesh->edges, mesh->edge_count, &mesh->edge_capacity, sizeof edge);
    mesh->edges[mesh->edge_count++] = edge;
}

void mesh_close(Mesh *mesh) {
    const int count = mesh->index_count - mesh->first_index;
    SCOPED KeyedIndex *sides = NEW(KeyedIndex, count + 1); /* those with the same ends share a key */
    for (int i = 0; i < count; i++) {
        const int start = mesh->first_index + i;
        sides[i] = (KeyedIndex){position_key(mesh, start) + position_key(mesh, side_end(start)), start};
    }
    qsort(sides, (size_t)count, sizeof *sides, compare_keys);
    for (int i = 0; i < count; i++) {
        const bool paired = i + 1 < count && sides[i].key == sides[i + 1].key;
        add_edge(mesh, sides[i].start, paired ? sides[i + 1].start : -1);
        if (!paired) continue;
        add_edge(mesh, sides[i + 1].start, sides[i].start);
        i++;
    }
}

/* Runs of triangles stay together, because they share vertices. */
void mesh_order(const Mesh *mesh, Vec3 eye, uint32_t *indices) {
    enum { RUN = 3 * 8, SAMPLE_STEP = 4 };
    const vec3s point = floats_of(eye);
    const int count = (mesh->index_count + RUN - 1) / RUN;
    SCOPED KeyedIndex *runs = NEW(KeyedIndex, count);
    for (int i = 0; i < count; i++) {
        float sum_m = 0;
        for (int at = RUN * i; at < RUN * (i + 1); at += SAMPLE_STEP)
            sum_m += glms_vec3_distance(vertex_at(mesh, min_int(at, mesh->index_count - 1)).position, point);
        runs[i] = (KeyedIndex){(uint64_t)(1000 * sum_m), RUN * i};
    }
    qsort(runs, (size_t)count, sizeof *runs, compare_keys);
    for (const KeyedIndex *run = runs; run < runs + count; run++) {
        const size_t length = (size_t)min_int(RUN, mesh->index_count - run->start);
        memcpy(indices, mesh->indices + run->start, length * sizeof *indices);
        indices += length;
    }
}

static bool in_front(vec4s plane, vec3s point) {
    return glms_vec3_dot(glms_vec3(plane), point) + plane.w > 0;
}

int mesh_outline(const Mesh *mesh, Vec3 eye, Vec3 forward, double least_m, uint32_t *indices) {
    const vec3s point = floats_of(eye);
    const vec4s limit = glms_vec4(floats_of(forward), (float)(-vec3_dot(forward, eye) - NEAREST_OUTLINE_M));
    int count = 0;
    for (int i = 0; i < mesh->edge_count; i++) {
        const MeshEdge *edge = &mesh->edges[i];
        if (edge->length_m < least_m / 3 || !in_front(edge->face, point)) continue;
        if (!(edge->crease && edge->length_m > least_m) && in_front(edge->neighbour, point)) continue;
        const MeshVertex *ends = &mesh->vertices[edge->first_vertex];
        if (!in_front(limit, ends[0].position) || !in_front(limit, ends[1].position)) continue;
        indices[count++] = edge->first_vertex;
        indices[count++] = edge->first_vertex + 1;
    }
    return count;
}
