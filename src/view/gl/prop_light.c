#include "view/gl/prop_light.h"

#include "math/scalar.h"
#include "view/scene/landmarks.h"

enum { SMALLEST_MAP = 16, LARGEST_MAP = 1024, LARGEST_TURNING_MAP = 256 };
static const double TEST_INTERVAL_S = 0.2, EASING_S = 0.15, BORDER_TEXELS = 2;

static void release(PropLight *light) {
    glDeleteTextures(1, &light->texture);
    shadow_mask_free(&light->mask);
}

PropLight *prop_light_find(PropLights *lights, int id) {
    PropLight *place = lights->items;
    for (PropLight *light = lights->items; light < lights->items + lights->count; light++) {
        if (light->id == id) {
            light->used_at = ++lights->clock;
            return light;
        }
        if (light->used_at < place->used_at) place = light;
    }
    if (lights->count < PROP_MAX)
        place = &lights->items[lights->count++];
    else
        release(place);
    *place = (PropLight){id, ++lights->clock};
    return place;
}

void prop_light_clear(PropLights *lights) {
    while (lights->count > 0) release(&lights->items[--lights->count]);
}

static bool has_moved(Vec3 place, Vec3 sun, Vec3 old_place, Vec3 old_sun, double by_m) {
    return vec3_distance(place, old_place) > by_m || vec3_distance(sun, old_sun) > 0.001;
}

Vec3 prop_light_key(const PropLight *light, Vec3 sun) {
    return light->lamplit ? light->lamps.direction : sun;
}

void prop_light_update(PropLight *light, const Prop *prop, SceneState *state, const CaveLamps *lamps,
                       int *tests_left) {
    Ground *ground = state->ground;
    const Vec3 sun = state->ephemeris.sun, centre = prop->centre;
    const bool known = vec3_length(light->share_place) > 0;
    const bool due = *tests_left > 0 && state->wall_s - light->share_at_s > TEST_INTERVAL_S;
    if (!known || (due && has_moved(centre, sun, light->share_place, light->share_sun, 1))) {
        const double under_m = fmax(0, 0.5 - space_height_m(ground, centre, 1));
        light->share_goal = space_sunlight(ground, raised(centre, under_m), sun);
        light->cover = space_cover(ground, raised(centre, under_m));
        if (prop->shape.kind != SHAPE_STRUCTURE && prop->shape.kind != SHAPE_LANDMARK)
            light->share_goal *= sunlight_past_buildings(state->sites, centre, prop->radius_m, sun) *
                                 landmarks_sunlight(state, centre, prop->radius_m);
        light->share_place = centre, light->share_sun = sun, light->share_at_s = state->wall_s;
        --*tests_left;
    }
    light->share =
        known ? lerp(light->share_goal, light->share, exp((light->eased_at_s - state->wall_s) / EASING_S))
              : light->share_goal;
    light->eased_at_s = state->wall_s;

    light->lamplit = light->cover > 0 && light->share <= 0.01;
    if (light->cover > 0) light->lamps = lamps_on_model(lamps, centre);

    const Vec3 key = prop_light_key(light, sun);
    if (!prop->painted_shadow && (light->share > 0.01 || light->lamplit) &&
        has_moved(centre, key, light->fall_place, light->fall_sun, 0.05)) {
        light->fall = sunlight_shadow_fall(ground, centre, prop->radius_m, key);
        light->fall_place = centre, light->fall_sun = key;
    }
}

/* The map is squared up with the prop's longest side, which keeps it tight around long, thin things. */
static void aim(PropLight *light, const Mesh *mesh, Vec3 sun) {
    const bool empty = mesh->vertex_count == 0; /* all of it is too small to keep */
    const Vec3 size = empty ? XYZ(1, 1, 1) : vec3_sub(mesh->high, mesh->low);
    const Vec3 upright = vec3_reject(XYZ(0.01, 0.01, size.z), sun),
               lengthwise = vec3_reject(XYZ(0.01, size.y, 0), sun);
    light->sun = sun;
    light->axes[1] = vec3_unit(vec3_length(lengthwise) > 3 * vec3_length(upright) ? lengthwise : upright);
    light->axes[0] = vec3_cross(light->axes[1], sun);

    const mat4s view = glms_look(GLMS_VEC3_ZERO, floats_of(vec3_scale(sun, -1)), floats_of(light->axes[1]));
    vec3s low = glms_vec3_broadcast(empty ? 0 : INFINITY), high = glms_vec3_negate(low);
    for (int i = 0; i < mesh->vertex_count; i++) {
        if (glms_vec3_norm2(mesh->vertices[i].along) > 0) continue; /* an outline's, which repeats another */
        const vec3s p = glms_mat4_mulv3(view, mesh->vertices[i].position, 1);
        low = glms_vec3_minv(low, p), high = glms_vec3_maxv(high, p);
    }
    const float share = (float)(BORDER_TEXELS / light->side + 0.01);
    const vec3s border = glms_vec3_adds(glms_vec3_scale(glms_vec3_sub(high, low), share), 0.01f);
    low = glms_vec3_sub(low, border), high = glms_vec3_add(high, border);
    light->low = XYZ(low.x, low.y, -high.z), light->high = XYZ(high.x, high.y, -low.z); /* GL looks down -z */
    light->to_clip = glms_mat4_mul(glms_ortho(low.x, high.x, low.y, high.y, -high.z, -low.z), view);
    const mat4s to_unit_cube = glms_scale_uni(glms_translate_make(glms_vec3_broadcast(0.5f)), 0.5f);
    light->to_texture = glms_mat4_mul(to_unit_cube, light->to_clip);
}

/* The map shows the legs as they are sprung. */
static vec2s legs_stray(const PropLight *light, const Prop *prop) {
    double sprung_m = 0;
    for (int leg = 0; leg < CRAFT_LEGS; leg++) sprung_m = fmax(sprung_m, fabs(prop->legs_m[leg]));
    const Vec3 size = vec3_sub(light->high, light->low);
    return (vec2s){{(float)(sprung_m / size.x), (float)(sprung_m / size.y)}};
}

void prop_light_fit_map(PropLight *light, const Prop *prop, Vec3 sun, double radius_px, ModelStore *store) {
    light->wanted_px = fmax(radius_px, 0.98 * light->wanted_px);
    const LandmarkPart *part = prop->shape.landmark; /* one that turns has its map drawn every frame */
    const int largest =
        part && part->movement.kind != MOVEMENT_NONE && part->movement.kind != MOVEMENT_SHUTTLE
            ? LARGEST_TURNING_MAP
            : LARGEST_MAP;
    const int side = (int)clamp(exp2(ceil(log2(1.2 * light->wanted_px))), SMALLEST_MAP, largest);
    const bool resized = side > light->side || 2 * side < light->side;
    if (resized) light->side = side;
    const Model *model = model_store_get(store, &prop->shape, 0.9 * prop->radius_m / light->side);
    const Vec3 own_sun = quat_unrotate(prop->attitude, sun);
    if (!resized && model == light->model && vec3_distance(own_sun, light->sun) < 1.0 / light->side) return;
    light->model = model;
    light->stale = true;
    aim(light, &model->mesh, own_sun);
    const bool building = part || prop->shape.kind == SHAPE_STRUCTURE;
    shadow_mask_draw(&light->mask, &model->mesh,
                     &(ShadowMapLayout){light->side, light->to_texture, legs_stray(light, prop)}, !building);
}

void prop_shadow_box(const PropLight *light, const Prop *prop, Vec3 box[8]) {
    const Vec3 up = vec3_unit(prop->centre), sun = quat_rotate(prop->attitude, light->sun);
    const double rise = fmax(vec3_dot(up, sun), 0.005),
                 furthest_m = light->fall.distance_m + 40 * prop->radius_m;
    for (int corner = 0; corner < 8; corner++) {
        const Vec3 at = box_corner(light->low, light->high, corner);
        const Vec3 across = vec3_add_scaled(vec3_scale(light->axes[0], at.x), light->axes[1], at.y);
        const Vec3 start = vec3_add(prop->position, quat_rotate(prop->attitude, across));
        const double level_m = corner & 4 ? light->fall.high_m : light->fall.low_m;
        const double along_m = (vec3_dot(vec3_sub(start, light->fall_place), up) - level_m) / rise;
        box[corner] = vec3_add_scaled(start, sun, -clamp(along_m, light->low.z, furthest_m));
    }
}

double prop_shadow_strength(const PropLight *light, const Prop *prop) {
    if (!light->fall.lands) return 0;
    if (light->lamplit)
        return light->cover * light->lamps.shadow * smoothstep(45, 10, light->fall.distance_m);
    /* The penumbra's width, as a share of the prop's size. */
    const double blur = light->fall.distance_m * SUN_WIDTH_RAD / (1.1 * prop->radius_m);
    return light->share * (1 - prop->shelter) / (1 + blur * blur * blur);
}
