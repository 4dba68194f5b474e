#include "view/models/solids.h"

#include "math/scalar.h"

enum { SPOKES_MAX = 48, ARC_STEPS_MAX = SPOKES_MAX / 4, SECTION_CORNERS = 8 };
static const double GENTLE = 0.68; /* the cosine of 47 degrees, so that an octagon counts as round */

/* How many chords follow a circle within the tolerance: each of n strays by r (pi / n)^2 / 2. */
static int spokes_for(const Mesh *mesh, double radius_m) {
    return clamp_int((int)ceil(PI * sqrt(radius_m * mesh->scale / (2 * mesh->tolerance_m))), 4, SPOKES_MAX);
}

static Vec3 any_perpendicular(Vec3 axis) {
    return vec3_unit(vec3_cross(fabs(axis.z) < 0.9 ? XYZ(0, 0, 1) : XYZ(0, 1, 0), axis));
}

/* The outward normal of the band that follows a ring, as (away from the axis, along it, 0). */
static Vec3 band_normal(const Ring *ring) {
    return vec3_unit(XYZ(ring[1].along_m - ring[0].along_m, ring[0].radius_m - ring[1].radius_m, 0));
}

static bool is_gentle(const Ring *rings, int count, int corner) {
    return corner > 0 && corner < count - 1 &&
           vec3_dot(band_normal(&rings[corner - 1]), band_normal(&rings[corner])) > GENTLE;
}

static Vec3 ring_normal(const Ring *rings, int count, int band, int corner) {
    const Vec3 own = band_normal(&rings[band]);
    if (is_gentle(rings, count, corner))
        return vec3_unit(vec3_add(band_normal(&rings[corner - 1]), band_normal(&rings[corner])));
    return rings[corner].radius_m == 0 && fabs(own.y) > 0.9 ? XYZ(0, copysign(1, own.y), 0) : own;
}

void solid_lathe(Mesh *mesh, Material material, Vec3 base, Vec3 axis, const Ring *rings, int count) {
    double radius_m = 0, length_m = 0;
    bool creased = false;
    for (int i = 0; i < count; i++) {
        radius_m = fmax(radius_m, rings[i].radius_m);
        length_m = fmax(length_m, fabs(rings[i].along_m - rings[0].along_m));
        creased |= i > 0 && i < count - 1 && !is_gentle(rings, count, i);
    }
    material.round = creased || length_m == 0 ? 0 : 255;
    if (!mesh_open(mesh, material, radius_m, fmax(length_m, radius_m))) return;

    axis = vec3_unit(axis);
    const Vec3 x = any_perpendicular(axis), y = vec3_cross(axis, x);
    const bool wire = material.round && radius_m * mesh->scale < 2 * mesh->tolerance_m;
    const int spokes = wire ? 3 : spokes_for(mesh, radius_m);
    uint32_t circles[2] = {0};
    double travelled_m = base.x + base.y + base.z; /* so that like solids differ in their foil */
    for (int band = 0; band < count - 1; band++) {
        circles[0] = circles[1];
        for (int end = is_gentle(rings, count, band); end < 2; end++) {
            const Ring *ring = &rings[band + end];
            const Vec3 normal = ring_normal(rings, count, band, band + end);
            if (end)
                travelled_m += hypot(ring->radius_m - ring[-1].radius_m, ring->along_m - ring[-1].along_m);
            circles[end] = (uint32_t)mesh->vertex_count;
            for (int spoke = 0; spoke <= spokes; spoke++) {
                const double angle = 2 * PI * (spoke % spokes) / spokes;
                const Vec3 out = vec3_add_scaled(vec3_scale(x, cos(angle)), y, sin(angle));
                mesh_vertex(mesh,
                            vec3_add_scaled(vec3_add_scaled(base, axis, ring->along_m), out, ring->radius_m),
                            vec3_add_scaled(vec3_scale(out, normal.x), axis, normal.y),
                            2 * PI * radius_m * spoke / spokes, travelled_m);
            }
        }
        for (uint32_t spoke = 0; spoke < (uint32_t)spokes; spoke++) {
            const uint32_t low = circles[0] + spoke, high = circles[1] + spoke;
            mesh_triangle(mesh, low, low + 1, high + 1);
            mesh_triangle(mesh, low, high + 1, high);
        }
    }
    mesh_close(mesh);
}

static Vec3 polygon_area(const Vec3 *corners, int count) {
    Vec3 area = {0};
    for (int i = 2; i < count; i++)
        area = vec3_add_scaled(
            area, vec3_cross(vec3_sub(corners[i - 1], corners[0]), vec3_sub(corners[i], corners[0])), 0.5);
    return area;
}

static void add_polygon(Mesh *mesh, const Vec3 *corners, int count) {
    const Vec3 area = polygon_area(corners, count), normal = vec3_unit(area);
    if (vec3_length(area) < 1e-8) return;
    const Vec3 u = any_perpendicular(normal), v = vec3_cross(normal, u);
    const double offset_m = vec3_dot(normal, XYZ(0.9, 1.7, 2.3));
    const uint32_t first = (uint32_t)mesh->vertex_count;
    for (int i = 0; i < count; i++)
        mesh_vertex(mesh, corners[i], normal, vec3_dot(corners[i], u) + offset_m, vec3_dot(corners[i], v));
    for (uint32_t i = 2; i < (uint32_t)count; i++) mesh_triangle(mesh, first, first + i - 1, first + i);
}

void solid_face(Mesh *mesh, Material material, const Vec3 *corners, int count) {
    double length_m = 0;
    for (int i = 1; i < count; i++) length_m = fmax(length_m, vec3_distance(corners[0], corners[i]));
    if (!mesh_open(mesh, material, vec3_length(polygon_area(corners, count)) / (2 * length_m), length_m))
        return;
    add_polygon(mesh, corners, count);
    mesh_close(mesh);
}

/* Corners count anticlockwise from the back of the right side. */
static Vec3 section_corner(Vec3 base, const Section *section, int corner) {
    const int sign_x[] = {1, 1, 1, -1, -1, -1, -1, 1}, sign_y[] = {-1, 1, 1, 1, 1, -1, -1, -1};
    corner %= SECTION_CORNERS;
    const bool on_side = corner % 4 < 2;
    return vec3_add(base,
                    XYZ(sign_x[corner] * (section->half_x_m - (on_side ? 0 : section->cut_m)),
                        sign_y[corner] * (section->half_y_m - (on_side ? section->cut_m : 0)) + section->y_m,
                        section->z_m));
}

void solid_loft(Mesh *mesh, Material material, Vec3 base, const Section *sections, int count) {
    const Section *middle = &sections[count / 2], *last = &sections[count - 1];
    const double x = middle->half_x_m, y = middle->half_y_m, z = (last->z_m - sections->z_m) / 2;
    const double largest = fmax(x, fmax(y, z)), median = x + y + z - largest - fmin(x, fmin(y, z));
    if (!mesh_open(mesh, material, median, 2 * largest)) return;
    Vec3 bottom[SECTION_CORNERS], top[SECTION_CORNERS];
    int cap_corners[2] = {0};
    for (int corner = 0; corner < SECTION_CORNERS; corner++) {
        for (const Section *low = sections; low < last; low++)
            add_polygon(mesh, LIST_OF(Vec3, section_corner(base, low, corner),
                                      section_corner(base, low, corner + 1),
                                      section_corner(base, low + 1, corner + 1),
                                      section_corner(base, low + 1, corner)));
        if (sections->cut_m > 0 || corner % 2)
            bottom[cap_corners[0]++] = section_corner(base, sections, SECTION_CORNERS - corner);
        if (last->cut_m > 0 || corner % 2) top[cap_corners[1]++] = section_corner(base, last, corner);
    }
    add_polygon(mesh, bottom, cap_corners[0]);
    add_polygon(mesh, top, cap_corners[1]);
    mesh_close(mesh);
}

void solid_patch(Mesh *mesh, Material material, Vec3 base, const Section *section, LoftFace face,
                 Patch patch) {
    Vec3 corners[4];
    for (int i = 0; i < 4; i++) {
        const double across = i == 1 || i == 2 ? patch.right : patch.left;
        Vec3 ends[2];
        for (int end = 0; end < 2; end++)
            ends[end] = vec3_lerp(section_corner(base, section + end, (int)face),
                                  section_corner(base, section + end, (int)face + 1), across);
        corners[i] = vec3_lerp(ends[0], ends[1], i < 2 ? patch.bottom : patch.top);
    }
    const Vec3 proud = vec3_scale(vec3_unit(polygon_area(corners, 4)), 0.012 + mesh->tolerance_m / 2);
    for (int i = 0; i < 4; i++) corners[i] = vec3_add(corners[i], proud);
    solid_face(mesh, material, corners, 4);
}

void solid_box(Mesh *mesh, Material material, Vec3 centre, Vec3 size) {
    LOFT(mesh, material, centre, {-size.z / 2, size.x / 2, size.y / 2}, {size.z / 2, size.x / 2, size.y / 2});
}

void solid_rod(Mesh *mesh, Material material, Vec3 from, Vec3 to, double radius_m) {
    LATHE(mesh, material, from, vec3_sub(to, from), {radius_m, 0}, {radius_m, vec3_distance(from, to)});
}

void solid_drum(Mesh *mesh, Material material, Vec3 from, Vec3 to, double radius_m) {
    const double length_m = vec3_distance(from, to);
    LATHE(mesh, material, from, vec3_sub(to, from), {0, 0}, {radius_m, 0}, {radius_m, length_m},
          {0, length_m});
}

static int arc_steps(const Mesh *mesh, double radius_m) { return max_int(2, spokes_for(mesh, radius_m) / 4); }

/* Writes a quarter of an ellipse from its widest ring to its pole, and returns the number of rings. */
static int write_cap(Ring *rings, int steps, double radius_m, double start_m, double height_m) {
    for (int i = 0; i <= steps; i++)
        rings[i] = (Ring){i < steps ? radius_m * cos(PI / 2 * i / steps) : 0,
                          start_m + height_m * sin(PI / 2 * i / steps)};
    return steps + 1;
}

void solid_capsule(Mesh *mesh, Material material, Vec3 from, Vec3 to, double radius_m) {
    const double length_m = vec3_distance(from, to);
    const int steps = arc_steps(mesh, radius_m), second = steps + (length_m > 0);
    Ring rings[2 * ARC_STEPS_MAX + 2];
    const int count = second + write_cap(rings + second, steps, radius_m, length_m, radius_m);
    for (int i = 0; i < second; i++)
        rings[i] = (Ring){rings[count - 1 - i].radius_m, length_m - rings[count - 1 - i].along_m};
    solid_lathe(mesh, material, from, length_m > 0 ? vec3_sub(to, from) : XYZ(0, 0, 1), rings, count);
}

void solid_dome(Mesh *mesh, Material material, Vec3 centre, double radius_m, double height_m) {
    Ring rings[ARC_STEPS_MAX + 1];
    solid_lathe(mesh, material, centre, XYZ(0, 0, 1), rings,
                write_cap(rings, arc_steps(mesh, radius_m), radius_m, 0, height_m));
}

void solid_nozzle(Mesh *mesh, Material material, Vec3 throat, Vec3 mouth, double radius_m) {
    const Vec3 axis = vec3_sub(mouth, throat);
    const double r = radius_m, length_m = vec3_length(axis);
    if (r * mesh->scale > 20 * mesh->tolerance_m)
        LATHE(mesh, material, throat, axis, {0.3 * r, 0}, {0.62 * r, 0.25 * length_m},
              {0.86 * r, 0.6 * length_m}, {r, length_m});
    else
        LATHE(mesh, material, throat, axis, {0.35 * r, 0}, {r, length_m});
    if (r * mesh->scale > 6 * mesh->tolerance_m)
        LATHE(mesh, ((Material){30, 28, 27}), throat, axis, {r, length_m}, {0, 0.3 * length_m});
}

void solid_dish(Mesh *mesh, Material material, Vec3 centre, Vec3 facing, double radius_m) {
    const double r = radius_m;
    LATHE(mesh, material, centre, facing, {0, 0}, {0.55 * r, 0.1 * r}, {r, 0.34 * r}, {0.55 * r, 0.13 * r},
          {0, 0.03 * r});
    solid_rod(mesh, material, centre, vec3_add_scaled(centre, vec3_unit(facing), 0.9 * r), 0.05 * r);
}

void solid_girder(Mesh *mesh, Material material, Vec3 from, Vec3 to, Girder girder) {
    const Vec3 axis = vec3_unit(vec3_sub(to, from)), x = any_perpendicular(axis);
    Vec3 corner = vec3_add(x, vec3_cross(axis, x));
    for (int face = 0; face < 4; face++) {
        const Vec3 sides[] = {corner, vec3_cross(axis, corner)};
        Vec3 feet[2], heads[2];
        for (int i = 0; i < 2; i++) {
            feet[i] = vec3_add_scaled(from, sides[i], girder.half_m[0]);
            heads[i] = vec3_add_scaled(to, sides[i], girder.half_m[1]);
        }
        solid_rod(mesh, material, feet[0], heads[0], girder.chord_m);
        for (int bay = 0; bay < girder.bays; bay++) {
            const int start = 1 - bay % 2;
            solid_rod(mesh, material, vec3_lerp(feet[start], heads[start], (double)bay / girder.bays),
                      vec3_lerp(feet[!start], heads[!start], (bay + 1.0) / girder.bays),
                      0.6 * girder.chord_m);
        }
        corner = sides[1];
    }
}

void solid_truss(Mesh *mesh, Material material, Vec3 from, Vec3 to, double half_m, int bays) {
    solid_girder(mesh, material, from, to, (Girder){{half_m, half_m}, 0.2 * half_m, bays});
}
