#include "view/scene/shade.h"

#include "math/scalar.h"

enum { SMALLEST_MAP = 16, LARGEST_MAP = 1024 };
static const double SUN_WIDTH_RAD = 0.0093, LOOK_INTERVAL_S = 0.2, EASING_S = 0.15, BORDER_TEXELS = 2;

Shade *shade_find(Shades *shades, int id) {
    Shade *place = shades->items;
    for (Shade *shade = shades->items; shade < shades->items + shades->count; shade++) {
        if (shade->id == id) {
            shade->used_at = ++shades->clock;
            return shade;
        }
        if (shade->used_at < place->used_at) place = shade;
    }
    if (shades->count < PROP_MAX)
        place = &shades->items[shades->count++];
    else
        glDeleteTextures(1, &place->texture);
    *place = (Shade){id, ++shades->clock};
    return place;
}

void shade_clear(Shades *shades) {
    while (shades->count > 0) glDeleteTextures(1, &shades->items[--shades->count].texture);
}

static bool has_moved(Vec3 place, Vec3 sun, Vec3 old_place, Vec3 old_sun, double by_m) {
    return vec3_distance(place, old_place) > by_m || vec3_distance(sun, old_sun) > 0.001;
}

void shade_follow(Shade *shade, const Prop *prop, const Moment *moment, int *looks_left) {
    Ground *ground = moment->vehicle->ground;
    const Vec3 sun = moment->heavens.sun, centre = prop->centre;
    const bool known = vec3_length(shade->share_place) > 0;
    const bool due = *looks_left > 0 && moment->wall_s - shade->share_at_s > LOOK_INTERVAL_S;
    if (!known || (due && has_moved(centre, sun, shade->share_place, shade->share_sun, 1))) {
        const double under_m = fmax(0, 0.5 - daylight_clearance_m(ground, centre, 1));
        shade->share_goal = daylight_share(ground, vec3_add_scaled(centre, vec3_unit(centre), under_m), sun);
        if (prop->shape.kind != SHAPE_STRUCTURE)
            shade->share_goal *=
                sunlight_past_buildings(moment->vehicle->world->sites, centre, prop->radius_m, sun);
        shade->share_place = centre, shade->share_sun = sun, shade->share_at_s = moment->wall_s;
        --*looks_left;
    }
    shade->share =
        known ? lerp(shade->share_goal, shade->share, exp((shade->eased_at_s - moment->wall_s) / EASING_S))
              : shade->share_goal;
    shade->eased_at_s = moment->wall_s;

    if (shade->share > 0.01 && has_moved(centre, sun, shade->fall_place, shade->fall_sun, 0.05)) {
        shade->fall = sunlight_shadow_fall(ground, centre, prop->radius_m, sun);
        shade->fall_place = centre, shade->fall_sun = sun;
    }
}

/* The map is squared up with the prop's longest side, which keeps it tight around long, thin things. */
static void aim(Shade *shade, const Mesh *mesh, Vec3 sun) {
    const bool empty = mesh->vertex_count == 0; /* all of it is too small to keep */
    const Vec3 size = empty ? XYZ(1, 1, 1) : vec3_sub(mesh->high, mesh->low);
    const Vec3 upright = vec3_reject(XYZ(0.01, 0.01, size.z), sun),
               lengthwise = vec3_reject(XYZ(0.01, size.y, 0), sun);
    shade->sun = sun;
    shade->axes[1] = vec3_unit(vec3_length(lengthwise) > 3 * vec3_length(upright) ? lengthwise : upright);
    shade->axes[0] = vec3_cross(shade->axes[1], sun);

    Vec3 low = empty ? XYZ(0, 0, 0) : XYZ(INFINITY, INFINITY, INFINITY), high = vec3_scale(low, -1);
    for (int i = 0; i < mesh->vertex_count; i++) {
        const MeshVertex *vertex = &mesh->vertices[i];
        const Vec3 p = {vertex->position[0], vertex->position[1], vertex->position[2]};
        const Vec3 q = {vec3_dot(p, shade->axes[0]), vec3_dot(p, shade->axes[1]), -vec3_dot(p, sun)};
        low = (Vec3){q.x < low.x ? q.x : low.x, q.y < low.y ? q.y : low.y, q.z < low.z ? q.z : low.z};
        high = (Vec3){q.x > high.x ? q.x : high.x, q.y > high.y ? q.y : high.y, q.z > high.z ? q.z : high.z};
    }
    const Vec3 border =
        vec3_add(vec3_scale(vec3_sub(high, low), BORDER_TEXELS / shade->side + 0.01), XYZ(0.01, 0.01, 0.01));
    shade->low = vec3_sub(low, border);
    shade->high = vec3_add(high, border);
}

void shade_fit(Shade *shade, const Prop *prop, Vec3 sun, double radius_px, ModelStore *store) {
    shade->wanted_px = fmax(radius_px, 0.98 * shade->wanted_px);
    const int side = (int)clamp(exp2(ceil(log2(1.2 * shade->wanted_px))), SMALLEST_MAP, LARGEST_MAP);
    const bool resized = side > shade->side || 2 * side < shade->side;
    if (resized) shade->side = side;
    const Model *model = model_store_get(store, &prop->shape, 0.9 * prop->radius_m / shade->side);
    const Vec3 own_sun = quat_unrotate(prop->attitude, sun);
    if (!resized && model == shade->model && vec3_distance(own_sun, shade->sun) < 1.0 / shade->side) return;
    shade->model = model;
    shade->stale = true;
    aim(shade, &model->mesh, own_sun);
}

Mapping shade_mapping(const Shade *shade, const Prop *prop) {
    const Vec3 size = vec3_sub(shade->high, shade->low),
               axes[] = {shade->axes[0], shade->axes[1], vec3_scale(shade->sun, -1)};
    const double sizes[] = {size.x, size.y, size.z}, lows[] = {shade->low.x, shade->low.y, shade->low.z};
    Mapping mapping = {.offsets[3] = 1};
    for (int row = 0; row < 3; row++) {
        mapping.rows[row] = vec3_scale(quat_rotate(prop->attitude, axes[row]), 1 / sizes[row]);
        mapping.offsets[row] = -vec3_dot(mapping.rows[row], prop->position) - lows[row] / sizes[row];
    }
    return mapping;
}

void shade_box(const Shade *shade, const Prop *prop, Vec3 box[8]) {
    const Vec3 up = vec3_unit(prop->centre), sun = quat_rotate(prop->attitude, shade->sun);
    const double rise = fmax(vec3_dot(up, sun), 0.005),
                 furthest_m = shade->fall.distance_m + 40 * prop->radius_m;
    for (int corner = 0; corner < 8; corner++) {
        const Vec3 across =
            vec3_add_scaled(vec3_scale(shade->axes[0], corner & 1 ? shade->high.x : shade->low.x),
                            shade->axes[1], corner & 2 ? shade->high.y : shade->low.y);
        const Vec3 start = vec3_add(prop->position, quat_rotate(prop->attitude, across));
        const double level_m = corner & 4 ? shade->fall.high_m : shade->fall.low_m;
        const double along_m = (vec3_dot(vec3_sub(start, shade->fall_place), up) - level_m) / rise;
        box[corner] = vec3_add_scaled(start, sun, -clamp(along_m, shade->low.z, furthest_m));
    }
}

double shade_strength(const Shade *shade, const Prop *prop) {
    if (!shade->fall.lands) return 0;
    const double blur = shade->fall.distance_m * SUN_WIDTH_RAD / (1.1 * prop->radius_m);
    return shade->share * (1 - prop->shelter) / (1 + blur * blur * blur);
}
