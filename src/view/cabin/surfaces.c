#include "view/cabin/surfaces.h"

#include <stdlib.h>
#include <string.h>

/* Light is known only at vertices, so no side may span more than this, as a share of its distance. A crease
 * that spans less than the other is not worth a fringe. */
static const float LONGEST_SIDE = 0.3f, SHORTEST_CREASE = 0.02f;

typedef struct {
    const Cabin *cabin;
    CabinSurfaces surfaces;
} SurfaceBuilder;

static CabinVertex vertex_of(const MeshVertex *from) {
    return (CabinVertex){from->position, from->normal, .texture = from->texture, .material = from->material};
}

static CabinVertex halfway(CabinVertex a, const CabinVertex *b) {
    a.position = glms_vec3_center(a.position, b->position);
    a.normal = glms_vec3_normalize(glms_vec3_add(a.normal, b->normal));
    a.texture = glms_vec2_lerp(a.texture, b->texture, 0.5f);
    return a;
}

static float span(vec3s a, vec3s b) {
    return glms_vec3_distance(a, b) / glms_vec3_norm(glms_vec3_center(a, b));
}

static bool board_hides(const CabinBoard *board, Vec3 point) {
    const Vec3 normal = vec3_cross(board->across, board->down);
    const double share = vec3_dot(board->corner, normal) / vec3_dot(point, normal);
    const Vec3 on = vec3_sub(vec3_scale(point, share), board->corner);
    const double unit_m2 = vec3_dot(board->across, board->across);
    const Point at = {vec3_dot(on, board->across) / unit_m2, vec3_dot(on, board->down) / unit_m2};
    return share > 0 && share < 0.999 &&
           rect_contains((Rect){0, 0, board->plate.width, board->plate.height}, at);
}

static bool is_hidden(const Cabin *cabin, const CabinVertex corners[3]) {
    for (const CabinBoard *board = cabin->boards; board < cabin->boards + cabin->board_count; board++) {
        int hidden = 0;
        for (const CabinVertex *v = corners; v < corners + 3; v++)
            hidden += board_hides(board, XYZ(v->position.x, v->position.y, v->position.z));
        if (hidden == 3) return true;
    }
    return false;
}

static void append(SurfaceBuilder *builder, const CabinVertex corners[3]) {
    CabinSurfaces *surfaces = &builder->surfaces;
    if (is_hidden(builder->cabin, corners)) return;
    if (surfaces->count == surfaces->capacity) {
        surfaces->capacity = 2 * surfaces->count + 1024;
        surfaces->vertices =
            memory_resize(surfaces->vertices, (size_t)surfaces->capacity, 3 * sizeof *corners);
    }
    memcpy(surfaces->vertices + 3 * surfaces->count++, corners, 3 * sizeof *corners);
}

/* Whether a side is halved depends on that side alone, so neighbours agree and no crack opens. */
static void add_triangle(SurfaceBuilder *builder, const CabinVertex corners[3]) {
    int longest = 0;
    float spans[3];
    for (int i = 0; i < 3; i++) {
        spans[i] = span(corners[i].position, corners[(i + 1) % 3].position);
        if (spans[i] > spans[longest]) longest = i;
    }
    if (spans[longest] <= LONGEST_SIDE) {
        append(builder, corners);
        return;
    }
    const CabinVertex a = corners[longest], b = corners[(longest + 1) % 3], c = corners[(longest + 2) % 3];
    const CabinVertex middle = halfway(a, &b);
    add_triangle(builder, (const CabinVertex[]){a, middle, c});
    add_triangle(builder, (const CabinVertex[]){middle, b, c});
}

static vec3s centre_of(const CabinVertex *corners) {
    return glms_vec3_divs(
        glms_vec3_add(glms_vec3_add(corners[0].position, corners[1].position), corners[2].position), 3);
}

static int nearer_first(const void *a, const void *b) {
    const float first = glms_vec3_norm2(centre_of(a)), second = glms_vec3_norm2(centre_of(b));
    return (first > second) - (first < second);
}

static void add_faces(SurfaceBuilder *builder, const Mesh *mesh) {
    CabinSurfaces *surfaces = &builder->surfaces;
    const int first = surfaces->count;
    for (const uint32_t *index = mesh->indices; index < mesh->indices + mesh->index_count; index += 3) {
        CabinVertex corners[3];
        for (int i = 0; i < 3; i++) corners[i] = vertex_of(&mesh->vertices[index[i]]);
        if (glms_vec3_dot(glms_vec3_cross(corners[0].position, corners[1].position), corners[2].position) < 0)
            add_triangle(builder, corners);
    }
    if (surfaces->count > first)
        qsort(surfaces->vertices + 3 * first, (size_t)(surfaces->count - first), 3 * sizeof(CabinVertex),
              nearer_first);
}

static void add_fringe(SurfaceBuilder *builder, CabinVertex from, CabinVertex to) {
    if (span(from.position, to.position) > LONGEST_SIDE) {
        const CabinVertex middle = halfway(from, &to);
        add_fringe(builder, from, middle);
        add_fringe(builder, middle, to);
        return;
    }
    CabinVertex strip[] = {from, from, to, to};
    strip[1].fringe = strip[3].fringe = glms_vec3_normalize(glms_vec3_cross(from.position, to.position));
    append(builder, strip);
    append(builder, strip + 1);
}

static void add_fringes(SurfaceBuilder *builder, const Mesh *mesh) {
    for (const MeshEdge *edge = mesh->edges; edge < mesh->edges + mesh->edge_count; edge++) {
        const MeshVertex *ends = &mesh->vertices[edge->first_vertex];
        const bool creased = edge->crease && span(ends[0].position, ends[1].position) > SHORTEST_CREASE;
        if (edge->face.w > 0 && (edge->neighbour.w <= 0 || creased))
            add_fringe(builder, vertex_of(&ends[0]), vertex_of(&ends[1]));
    }
}

static TriangleBounds bounds_of(const CabinVertex corners[3]) {
    const vec3s centre = centre_of(corners), normal = corners[0].normal;
    float radius = 0, stray = 0;
    for (int i = 0; i < 3; i++) {
        radius = fmaxf(radius, glms_vec3_distance(corners[i].position, centre));
        stray = fmaxf(stray, glms_vec3_distance(corners[i].normal, normal));
    }
    return (TriangleBounds){glms_vec4(centre, radius), glms_vec4(normal, stray)};
}

CabinSurfaces surfaces_build(const Cabin *cabin) {
    const Mesh *meshes[BATCH_COUNT] = {&cabin->glass, &cabin->faces, &cabin->mesh, &cabin->mesh,
                                       &cabin->faces};
    SurfaceBuilder builder = {cabin};
    CabinSurfaces *surfaces = &builder.surfaces;
    for (CabinBatch batch = 0; batch < BATCH_COUNT; batch++) {
        (batch < BATCH_WALL_FRINGES ? add_faces : add_fringes)(&builder, meshes[batch]);
        surfaces->starts[batch + 1] = surfaces->count;
    }
    SCOPED CabinLighting *lighting = lighting_create(cabin);
    for (CabinVertex *vertex = surfaces->vertices; vertex < surfaces->vertices + 3 * surfaces->count;
         vertex++)
        vertex->light = lighting_bake(lighting, vertex->position, vertex->normal);
    surfaces->bounds = NEW(TriangleBounds, surfaces->count);
    for (int i = 0; i < surfaces->count; i++) surfaces->bounds[i] = bounds_of(surfaces->vertices + 3 * i);
    return *surfaces;
}

void surfaces_free(CabinSurfaces *surfaces) {
    free(surfaces->vertices);
    free(surfaces->bounds);
    *surfaces = (CabinSurfaces){0};
}
