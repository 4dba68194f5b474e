#include "view/cabin/shell.h"

#include <assert.h>

#include "math/scalar.h"
#include "view/cabin/furniture.h"

enum { MOST_CORNERS = 6, MOST_STEPS = 16, MOST_POINTS = MOST_CORNERS * (MOST_STEPS + 1) };
static const double BEZEL_M = 0.008, PAD_LENGTH_M = 0.5, PAD_WIDTH_M = 0.14;
/* As shares of their distance, so that they look alike in a small cabin and a large one. */
static const double BOLT_PITCH = 0.13, BOLT_RADIUS = 0.0048;

/* Anticlockwise as the eye sees it. */
typedef struct {
    Vec3 corners[MOST_CORNERS];
    int count;
    Vec3 normal;
    int steps; /* in which a corner is rounded */
} Facet;

/* One line of a moulding that follows a facet's edge. */
typedef struct {
    double inset_m, lift_m; /* from the edge, and toward the eye */
    double corner_m;
    Material material; /* of the band between the last line and this */
    bool soft;         /* that band curves over into the facet's plane */
} Moulding;

static Facet facet_of(const Vec3 *corners, int count, int steps) {
    assert(count <= MOST_CORNERS);
    Facet facet = {.count = count, .steps = steps};
    Vec3 area = {0};
    for (int i = 0; i < count; i++) area = vec3_add(area, vec3_cross(corners[i], corners[(i + 1) % count]));
    const bool reversed = vec3_dot(area, corners[0]) > 0;
    for (int i = 0; i < count; i++) facet.corners[i] = corners[reversed ? count - 1 - i : i];
    facet.normal = vec3_unit(vec3_scale(area, reversed ? -1 : 1));
    return facet;
}

/* From one point of a closed loop to that `by` places on. */
static Vec3 way_on(const Vec3 *loop, int count, int from, int by) {
    return vec3_sub(loop[(from + by + count) % count], loop[from]);
}

/* Returns the number of points. A corner is a conic, which is a circle's arc when its two arms are equal. */
static int trace(const Facet *facet, const Moulding *line, Vec3 *points) {
    Vec3 inner[MOST_CORNERS];
    const int count = facet->count;
    for (int i = 0; i < count; i++) {
        const Vec3 on = vec3_unit(way_on(facet->corners, count, i, 1)),
                   back = vec3_unit(way_on(facet->corners, count, i, -1));
        inner[i] = vec3_add_scaled(vec3_add_scaled(facet->corners[i], facet->normal, line->lift_m),
                                   vec3_add(on, back), line->inset_m / vec3_length(vec3_cross(on, back)));
    }
    for (int i = 0; i < count; i++) {
        const Vec3 on = way_on(inner, count, i, 1), back = way_on(inner, count, i, -1);
        const Vec3 first = vec3_scale(back, fmin(0.495, line->corner_m / vec3_length(back))),
                   last = vec3_scale(on, fmin(0.495, line->corner_m / vec3_length(on)));
        const double weight = sqrt((1 - vec3_dot(vec3_unit(on), vec3_unit(back))) / 2);
        for (int step = 0; step <= facet->steps; step++) {
            const double t = (double)step / facet->steps, s = 1 - t;
            *points++ = vec3_add_scaled(inner[i], vec3_add_scaled(vec3_scale(first, s * s), last, t * t),
                                        1 / (s * s + 2 * weight * s * t + t * t));
        }
    }
    return count * (facet->steps + 1);
}

static void add_band(Mesh *mesh, const Facet *facet, const Moulding *line) {
    Vec3 outer[MOST_POINTS] = {0}, inner[MOST_POINTS] = {0};
    trace(facet, line - 1, outer);
    const int count = trace(facet, line, inner);
    const double rise_m = line->lift_m - line[-1].lift_m, run_m = line->inset_m - line[-1].inset_m;
    const uint32_t first = (uint32_t)mesh->vertex_count;
    mesh->material = line->material;
    for (int i = 0; i < count; i++) {
        const Vec3 along = vec3_unit(vec3_sub(way_on(inner, count, i, 1), way_on(inner, count, i, -1)));
        const Vec3 normal = vec3_unit(
            vec3_add_scaled(vec3_scale(facet->normal, run_m), vec3_cross(along, facet->normal), rise_m));
        mesh_vertex(mesh, outer[i], normal, 0, 0);
        mesh_vertex(mesh, inner[i], line->soft ? facet->normal : normal, 0, 0);
    }
    for (int i = 0; i < count; i++) {
        const uint32_t here = first + 2 * (uint32_t)i, next = first + 2 * (uint32_t)((i + 1) % count);
        mesh_triangle(mesh, here, next, next + 1);
        mesh_triangle(mesh, here, next + 1, here + 1);
    }
}

static void add_cap(Mesh *mesh, const Facet *facet, const Moulding *line) {
    Vec3 points[MOST_POINTS] = {0}, middle = {0};
    const int count = trace(facet, line, points);
    for (int i = 0; i < count; i++) middle = vec3_add_scaled(middle, points[i], 1.0 / count);
    const uint32_t hub = mesh_vertex(mesh, middle, facet->normal, 0, 0);
    for (int i = 0; i < count; i++) mesh_vertex(mesh, points[i], facet->normal, 0, 0);
    for (int i = 0; i < count; i++)
        mesh_triangle(mesh, hub, hub + 1 + (uint32_t)i, hub + 1 + (uint32_t)((i + 1) % count));
}

static void add_moulding(Mesh *mesh, const Facet *facet, const Moulding *lines, int count, bool padded) {
    if (!mesh_open(mesh, lines[1].material, 1, 1)) return;
    for (int i = 1; i < count; i++) add_band(mesh, facet, &lines[i]);
    if (padded)
        add_cap(mesh, facet, &lines[count - 1]);
    else
        mesh_close(mesh); /* which finds its edges; those between pads need no smoothing */
}

static void add_bolt(Mesh *mesh, Material material, Vec3 centre, Vec3 normal, double radius_m) {
    enum { SIDES = 6 };
    const Vec3 x = vec3_unit(vec3_cross(normal, centre)), y = vec3_cross(normal, x);
    const uint32_t first = (uint32_t)mesh->vertex_count;
    if (!mesh_open(mesh, material, 1, 1)) return;
    for (int i = 0; i < SIDES; i++) {
        const Vec3 out = vec3_add_scaled(vec3_scale(x, cos(2 * PI * i / SIDES)), y, sin(2 * PI * i / SIDES));
        mesh_vertex(mesh, vec3_add_scaled(centre, out, radius_m),
                    vec3_unit(vec3_add_scaled(normal, out, 0.6)), 0, 0);
    }
    for (uint32_t i = 2; i < SIDES; i++) mesh_triangle(mesh, first, first + i - 1, first + i);
    mesh_close(mesh);
}

/* Evenly along a line of a moulding. */
static void add_bolts(Mesh *mesh, const Facet *facet, Moulding line) {
    Vec3 points[MOST_POINTS];
    const int count = trace(facet, &line, points);
    double length_m = 0, distance_m = 0;
    for (int i = 0; i < count; i++) {
        length_m += vec3_length(way_on(points, count, i, 1));
        distance_m += vec3_length(points[i]) / count;
    }
    const double pitch_m = length_m / ceil(length_m / (BOLT_PITCH * distance_m));
    double next_m = pitch_m / 2;
    for (int i = 0; i < count; i++) {
        const Vec3 side = way_on(points, count, i, 1);
        while (next_m < vec3_length(side)) {
            const Vec3 centre = vec3_add_scaled(points[i], vec3_unit(side), next_m);
            add_bolt(mesh, line.material, centre, facet->normal,
                     BOLT_RADIUS * (distance_m + vec3_length(centre)) / 2);
            next_m += pitch_m;
        }
        next_m -= vec3_length(side);
    }
}

static void add_window(Mesh *mesh, const ShellStyle *style, const Vec3 *corners, int count) {
    const int steps = style->mitred ? 1 : clamp_int((int)(40 * style->corner_m), 4, MOST_STEPS);
    const Facet facet = facet_of(corners, count, steps);
    const double rim = style->rim_m, corner = style->corner_m, edge = fmax(0.15 * rim, rim - 0.034);
    const double wider = style->mitred ? 0.6 : 1, outer = corner + wider * (rim - edge);
    const Moulding lines[] = {{0},
                              {edge, 0, outer, style->wall},
                              {edge + 0.007, BEZEL_M, outer - wider * 0.007, style->bezel},
                              {rim - 0.007, BEZEL_M, corner + wider * 0.007, style->bezel},
                              {rim, 0.002, corner, style->trim},
                              {rim + 0.004, -0.014, corner - wider * 0.004, RUBBER}};
    add_moulding(mesh, &facet, lines, COUNT_OF(lines), false);
    const double middle = (edge + rim) / 2;
    add_bolts(mesh, &facet,
              (Moulding){middle, BEZEL_M + 0.002, corner + wider * (rim - middle), style->bolt});
}

static void add_pad(Mesh *mesh, const ShellStyle *style, const Vec3 *corners, int count) {
    const Facet facet = facet_of(corners, count, 1);
    const Moulding lines[] = {{0}, {0.03, 0.024, 0.012, style->padding, .soft = true}};
    add_moulding(mesh, &facet, lines, COUNT_OF(lines), true);
}

/* A four-sided facet is quilted in rolls, which lie along its first side. */
static void add_padding(Mesh *mesh, const ShellStyle *style, const Vec3 *corners, int count) {
    if (count != 4) {
        add_pad(mesh, style, corners, count);
        return;
    }
    const int across = (int)ceil(vec3_distance(corners[0], corners[1]) / PAD_LENGTH_M),
              down = (int)ceil(vec3_distance(corners[0], corners[3]) / PAD_WIDTH_M);
    for (int cell = 0; cell < across * down; cell++) {
        const int row = cell / across, column = cell % across;
        Vec3 pad[4];
        for (int i = 0; i < 4; i++) {
            const double u = (double)(column + (i == 1 || i == 2)) / across,
                         v = (double)(row + (i >= 2)) / down;
            pad[i] = vec3_lerp(vec3_lerp(corners[0], corners[1], u), vec3_lerp(corners[3], corners[2], u), v);
        }
        add_pad(mesh, style, pad, 4);
    }
}

void shell_facet(Cabin *cabin, const ShellStyle *style, FacetKind kind, const Vec3 *corners, int count) {
    if (kind == WINDOW) add_window(&cabin->mesh, style, corners, count);
    if (kind == PADDED) add_padding(&cabin->mesh, style, corners, count);
    if (kind != WALL) return;
    const Facet facet = facet_of(corners, count, 1);
    solid_face(&cabin->mesh, style->wall, facet.corners, count);
    if (style->riveted) add_bolts(&cabin->mesh, &facet, (Moulding){0.012, 0.002, 0.01, style->bezel});
}

void shell_facets(Cabin *cabin, const ShellStyle *style, FacetKind kind, const Vec3 *corners, int count) {
    Vec3 other[MOST_CORNERS];
    for (int i = 0; i < count; i++)
        other[i] = XYZ(2 * style->middle_m - corners[i].x, corners[i].y, corners[i].z);
    shell_facet(cabin, style, kind, corners, count);
    shell_facet(cabin, style, kind, other, count);
}

/* The facet between an edge and its mirror image. */
static void span(Cabin *cabin, const ShellStyle *style, FacetKind kind, Vec3 a, Vec3 b) {
    FACET(cabin, style, kind, a, mirrored(a), mirrored(b), b);
}

void shell_build(Cabin *cabin, const ShellStyle *style, const Shell *shell) {
    enum { BACK = SHELL_POSTS - 1 };
    for (int level = 0; level < SHELL_LEVELS - 1; level++) {
        const Vec3 *above = shell->points[level], *below = shell->points[level + 1];
        const FacetKind *kinds = shell->sides[level];
        span(cabin, style, kinds[0], above[0], below[0]);
        span(cabin, style, kinds[SHELL_POSTS], above[BACK], below[BACK]);
        for (int i = 0; i < BACK; i++)
            FACETS(cabin, style, kinds[i + 1], above[i], above[i + 1], below[i + 1], below[i]);
    }
    const Vec3 *roof = shell->points[0], *floor = shell->points[SHELL_LEVELS - 1];
    for (int i = 0; i < BACK; i++) {
        span(cabin, style, shell->roof[i], roof[i], roof[i + 1]);
        span(cabin, style, shell->floor[i], floor[i], floor[i + 1]);
    }
}
