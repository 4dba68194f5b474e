#include "terrain/caves/caves.h"

#include "terrain/caves/field.h"

static const double EMBEDDED_M = 4; /* a point no deeper than this in a tube's rock belongs to the tube */

const Cave *caves_near(const Caves *caves, Vec3 point, double margin_m) {
    for (int i = 0; caves && i < caves->count; i++) {
        const Cave *cave = &caves->items[i];
        const Vec3 offset = vec3_sub(point, cave->centre);
        if (vec3_dot(offset, offset) < (cave->radius_m + margin_m) * (cave->radius_m + margin_m)) return cave;
    }
    return NULL;
}

const Cave *caves_under(const Caves *caves, Vec3 direction) {
    const double squared = vec3_dot(direction, direction);
    for (int i = 0; caves && i < caves->count; i++) {
        const Cave *cave = &caves->items[i];
        const double along = vec3_dot(direction, cave->pit.direction);
        if (along > 0 && along * along > squared * cave->field->cosine_squared) return cave;
    }
    return NULL;
}

double cave_tube_distance_m(const Cave *cave, Vec3 point) {
    return field_distance_m(cave->field, field_local(cave->field, point));
}

Vec3 cave_tube_normal(const Cave *cave, Vec3 point) {
    static const Vec3 CORNERS[] = {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}}; /* of a tetrahedron */
    const double span_m = 0.02, here_m = cave_tube_distance_m(cave, point);
    Vec3 sum = {0};
    for (int i = 0; i < 4; i++)
        sum = vec3_add_scaled(
            sum, CORNERS[i], here_m - cave_tube_distance_m(cave, vec3_add_scaled(point, CORNERS[i], span_m)));
    return vec3_unit(sum);
}

bool cave_is_close(const Cave *cave, Vec3 point) {
    return vec3_distance(point, cave->openings[0].centre) < cave->openings[0].radius_m ||
           cave_tube_distance_m(cave, point) < CAVE_FAR_M;
}

bool cave_is_roofed(const Cave *cave, Vec3 point) {
    const Vec3 up = vec3_unit(point);
    for (const CaveOpening *opening = cave->openings; opening < cave->openings + cave->opening_count;
         opening++)
        if (vec3_length(vec3_reject(opening->centre, up)) < opening->radius_m + EMBEDDED_M) return false;
    return cave_tube_distance_m(cave, point) < EMBEDDED_M;
}

/* From a local point in a tube, straight up (1) or down (-1) to the z at which it leaves the tubes. Straight
 * up or down the distance changes by under 1.6 a metre. The last stride is closed by false position. */
static double leave_tube_z(const TubeField *field, Vec3 at, double way) {
    const double least_stride_m = 0.25;
    double inside_z = at.z, inside_m = field_distance_m(field, at), outside_m = inside_m;
    while (outside_m < 0) {
        inside_z = at.z;
        inside_m = outside_m;
        at.z += way * fmax(-inside_m / 1.6, least_stride_m);
        outside_m = field_distance_m(field, at);
    }
    double outside_z = at.z;
    for (int i = 0; i < 4 && outside_m > inside_m; i++) {
        at.z = inside_z + (outside_z - inside_z) * inside_m / (inside_m - outside_m);
        const double middle_m = field_distance_m(field, at);
        if (fabs(middle_m) < 1e-5) break;
        *(middle_m < 0 ? &inside_z : &outside_z) = at.z;
        *(middle_m < 0 ? &inside_m : &outside_m) = middle_m;
    }
    return at.z;
}

/* Moves a point that is just within the rock into the tube: straight up if that will do. */
static bool enter_tube(const Cave *cave, Vec3 point, Vec3 *at) {
    *at = field_local(cave->field, point);
    double depth_m = field_distance_m(cave->field, *at);
    if (depth_m < 0 || depth_m > EMBEDDED_M) return depth_m < 0;
    at->z += 1.5 * depth_m + 0.5;
    for (int tries = 0; tries < 3 && field_distance_m(cave->field, *at) >= 0; tries++) {
        point = vec3_add_scaled(point, cave_tube_normal(cave, point), depth_m + 0.5);
        *at = field_local(cave->field, point);
        depth_m = field_distance_m(cave->field, *at);
    }
    return field_distance_m(cave->field, *at) < 0;
}

double cave_floor_m(const Cave *cave, Vec3 point, double ground_m) {
    Vec3 at;
    if (vec3_length(point) >= ground_m || !enter_tube(cave, point, &at)) {
        at = field_local(cave->field, point);
        at.z = ground_m - cave->field->rim_m;
        if (field_distance_m(cave->field, at) >= 0) return ground_m;
    }
    return fmin(cave->field->rim_m + leave_tube_z(cave->field, at, -1), ground_m);
}

double cave_ceiling_m(const Cave *cave, Vec3 point, double ground_m) {
    if (vec3_length(point) >= ground_m) return INFINITY;
    const Vec3 at = field_local(cave->field, point);
    const double roof_z = leave_tube_z(cave->field, at, 1);
    return cave->field->rim_m + roof_z >= ground_m ? INFINITY : roof_z - at.z;
}

bool cave_holds(const Cave *cave, Vec3 point, double ground_m) {
    return vec3_length(point) < ground_m && cave_tube_distance_m(cave, point) < EMBEDDED_M;
}

static double tube_clearance_m(const Caves *caves, Vec3 point) {
    const Cave *cave = caves_near(caves, point, 0);
    return cave ? -cave_tube_distance_m(cave, point) : -INFINITY;
}

double caves_clearance_m(const Caves *caves, Ground *ground, Vec3 point) {
    const Cave *cave = caves_near(caves, point, 0);
    if (cave && cave_is_roofed(cave, point)) return -cave_tube_distance_m(cave, point);
    const double above_m = vec3_length(point) - caves->sphere_m - ground_height_m(ground, point);
    return fmax(above_m, tube_clearance_m(caves, point));
}

double caves_free_share(const Caves *caves, Ground *ground, Vec3 from, Vec3 to, double margin_m) {
    const double length_m = vec3_distance(from, to), least_stride_m = 0.5;
    if (length_m == 0) return 1;
    for (double free_m = 0, along_m = 0; free_m < length_m;) {
        const Vec3 point = vec3_lerp(from, to, along_m / length_m);
        const double spare_m = tube_clearance_m(caves, point) - margin_m;
        if (spare_m < 0 && caves_clearance_m(caves, ground, point) < margin_m) return free_m / length_m;
        free_m = along_m;
        along_m = fmin(along_m + fmax(spare_m / CAVE_LIPSCHITZ, least_stride_m), length_m);
    }
    return 1;
}
