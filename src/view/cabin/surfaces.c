#include "view/cabin/surfaces.h"

#include <stdlib.h>

/* Light is known only at vertices, so no side may span more than this, as a share of its distance. A crease
 * that spans less than the other is not worth a fringe. */
static const float LONGEST_SIDE = 0.25f, SHORTEST_CREASE = 0.02f;

static CabinVertex lit(CabinVertex vertex, CabinLighting *lighting) {
    vertex.light = lighting_bake(lighting, vertex.position, vertex.normal);
    return vertex;
}

static CabinVertex vertex_of(const MeshVertex *from, CabinLighting *lighting) {
    return lit(
        (CabinVertex){from->position, from->normal, .texture = from->texture, .material = from->material},
        lighting);
}

static CabinVertex halfway(CabinVertex a, const CabinVertex *b, CabinLighting *lighting) {
    a.position = glms_vec3_center(a.position, b->position);
    a.normal = glms_vec3_normalize(glms_vec3_add(a.normal, b->normal));
    a.texture = glms_vec2_lerp(a.texture, b->texture, 0.5f);
    return lit(a, lighting);
}

static float span(vec3s a, vec3s b) {
    return glms_vec3_distance(a, b) / glms_vec3_norm(glms_vec3_center(a, b));
}

static void append(CabinSurfaces *surfaces, const CabinVertex *vertices, int count) {
    if (surfaces->count + count > surfaces->capacity) {
        surfaces->capacity = 2 * (surfaces->count + count);
        surfaces->vertices = memory_resize(surfaces->vertices, (size_t)surfaces->capacity, sizeof *vertices);
    }
    for (int i = 0; i < count; i++) surfaces->vertices[surfaces->count++] = vertices[i];
}

/* Whether a side is halved depends on that side alone, so neighbours agree and no crack opens. */
static void add_triangle(CabinSurfaces *surfaces, const CabinVertex corners[3], CabinLighting *lighting) {
    int longest = 0;
    float spans[3];
    for (int i = 0; i < 3; i++) {
        spans[i] = span(corners[i].position, corners[(i + 1) % 3].position);
        if (spans[i] > spans[longest]) longest = i;
    }
    if (spans[longest] <= LONGEST_SIDE) {
        append(surfaces, corners, 3);
        return;
    }
    const CabinVertex a = corners[longest], b = corners[(longest + 1) % 3], c = corners[(longest + 2) % 3];
    const CabinVertex middle = halfway(a, &b, lighting);
    add_triangle(surfaces, (const CabinVertex[]){a, middle, c}, lighting);
    add_triangle(surfaces, (const CabinVertex[]){middle, b, c}, lighting);
}

static float triangle_distance(const CabinVertex *corners) {
    return glms_vec3_norm2(
        glms_vec3_add(glms_vec3_add(corners[0].position, corners[1].position), corners[2].position));
}

static int nearer_first(const void *a, const void *b) {
    const float first = triangle_distance(a), second = triangle_distance(b);
    return (first > second) - (first < second);
}

void surfaces_add_faces(CabinSurfaces *surfaces, const Mesh *mesh, CabinLighting *lighting) {
    const int first = surfaces->count;
    for (const uint32_t *index = mesh->indices; index < mesh->indices + mesh->index_count; index += 3) {
        const MeshVertex *a = &mesh->vertices[index[0]], *b = &mesh->vertices[index[1]],
                         *c = &mesh->vertices[index[2]];
        if (glms_vec3_dot(glms_vec3_cross(a->position, b->position), c->position) >= 0) continue;
        add_triangle(
            surfaces,
            (const CabinVertex[]){vertex_of(a, lighting), vertex_of(b, lighting), vertex_of(c, lighting)},
            lighting);
    }
    qsort(surfaces->vertices + first, (size_t)(surfaces->count - first) / 3, 3 * sizeof(CabinVertex),
          nearer_first);
}

static void add_fringe(CabinSurfaces *surfaces, const CabinVertex *from, const CabinVertex *to,
                       CabinLighting *lighting) {
    if (span(from->position, to->position) > LONGEST_SIDE) {
        const CabinVertex middle = halfway(*from, to, lighting);
        add_fringe(surfaces, from, &middle, lighting);
        add_fringe(surfaces, &middle, to, lighting);
        return;
    }
    CabinVertex quad[] = {*from, *from, *to, *from, *to, *to};
    quad[1].fringe = quad[2].fringe = quad[4].fringe =
        glms_vec3_normalize(glms_vec3_cross(from->position, to->position));
    append(surfaces, quad, COUNT_OF(quad));
}

void surfaces_add_fringes(CabinSurfaces *surfaces, const Mesh *mesh, CabinLighting *lighting) {
    for (const MeshEdge *edge = mesh->edges; edge < mesh->edges + mesh->edge_count; edge++) {
        const MeshVertex *ends = &mesh->vertices[edge->first_vertex];
        const bool creased = edge->crease && span(ends[0].position, ends[1].position) > SHORTEST_CREASE;
        if (edge->face.w <= 0 || (edge->neighbour.w > 0 && !creased)) continue;
        const CabinVertex from = vertex_of(&ends[0], lighting), to = vertex_of(&ends[1], lighting);
        add_fringe(surfaces, &from, &to, lighting);
    }
}
