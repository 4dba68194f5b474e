#include "app/camera/aim.h"

static const double LEAST_STANDOFF_M = 3000, STANDOFF_PER_WIDTH = 0.9, RISE_PER_STANDOFF = 0.5;
static const double GREATEST_STANDOFF_RAD = 0.35, SUN_DISTANCE_M = 1.496e11;

bool aim_find(CameraAim *aim, const char *text, const World *world, const TerrainOptions *terrain,
              Error *error) {
    *aim = (CameraAim){AIM_NOTHING, text};
    if (!text) return true;
    const Body *body = &world->scenario.body;
    const int in_sky = words_index("earth|sun", text);
    aim->kind = in_sky < 0 ? AIM_GROUND : (AimKind)in_sky;
    if (aim->kind == AIM_EARTH && !viewpoint_has_earth(body))
        return error_usage(error, "--look-at: the Earth is not in the sky of %s", body->name);
    if (aim->kind != AIM_GROUND) return true;
    Place place;
    if (!places_find(text, body, world->sites, terrain, &place, error))
        return error_context(error, "--look-at");
    const Vec3 direction = geo_direction(place.place);
    aim->position = vec3_scale(direction, body->radius_m + world_ground_height_m(world, direction));
    aim->size_m = place.size_m;
    return true;
}

static Vec3 position_of(const CameraAim *aim, const Viewpoint *viewpoint) {
    return aim->kind == AIM_GROUND  ? aim->position
           : aim->kind == AIM_EARTH ? viewpoint->ephemeris.earth
                                    : vec3_add_scaled(vec3_scale(viewpoint->direction, viewpoint->radius_m),
                                                      viewpoint->ephemeris.sun, SUN_DISTANCE_M);
}

void aim_turn(const CameraAim *aim, Viewpoint *viewpoint) {
    if (aim->kind == AIM_NOTHING) return;
    const LocalFrame frame = geo_frame(viewpoint->direction);
    const Vec3 sight =
        geo_to_local(&frame, vec3_add_scaled(position_of(aim, viewpoint), frame.up, -viewpoint->radius_m));
    const double level_m = hypot(sight.x, sight.y);
    /* Straight down, north is at the top. */
    viewpoint->angles.heading_rad = level_m > 1e-3 ? atan2(sight.x, sight.y) : 0;
    viewpoint->angles.pitch_rad = atan2(sight.z, level_m);
}

bool aim_is_below_horizon(const CameraAim *aim, const Viewpoint *viewpoint, const World *world) {
    if (aim->kind == AIM_NOTHING) return false;
    const Vec3 position = position_of(aim, viewpoint);
    const double ground_m =
        world->scenario.body.radius_m + world_ground_height_m(world, viewpoint->direction);
    const double far_m = vec3_length(position), floor_m = fmin(ground_m, far_m);
    return geo_arc_rad(viewpoint->direction, position) >
           acos(fmin(floor_m / viewpoint->radius_m, 1)) + acos(floor_m / far_m);
}

LatLon aim_standpoint(const CameraAim *aim, double *agl_m) {
    const double radius_m = vec3_length(aim->position);
    const double standoff_m = fmax(STANDOFF_PER_WIDTH * aim->size_m, LEAST_STANDOFF_M);
    *agl_m = RISE_PER_STANDOFF * standoff_m;
    return geo_lat_lon(geo_offset(aim->position, PI, fmin(standoff_m / radius_m, GREATEST_STANDOFF_RAD)));
}
