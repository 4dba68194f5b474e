#include "view/scene/sunlight.h"

#include "render/exposure.h"
#include "render/lighting.h"
#include "view/caves/space.h"

static const double FURTHEST_SHADOW_M = 1500;
static const double GROUND_ALBEDO = 0.24;    /* as the renderer shows it */
static const double GROUND_BRIGHTNESS = 110; /* of ordinary ground in full light */

/* By how much a ray misses the ellipsoid that fills a building; negative if it goes through. */
static double miss_m(const Structure *building, Vec3 from, Vec3 sun) {
    const Vec3 size = building->size_m;
    const bool raised = building->kind == STRUCTURE_TANK;
    const Vec3 half = {size.x / 2, size.y * (building->kind == STRUCTURE_HALL ? 0.6 : 0.5),
                       raised ? size.x / 2 : size.z};
    const Vec3 p = vec3_sub(quat_unrotate(building->attitude, vec3_sub(from, building->position)),
                            (Vec3){0, 0, size.z - half.z});
    const Vec3 d = quat_unrotate(building->attitude, sun);
    const Vec3 start = {p.x / half.x, p.y / half.y, p.z / half.z},
               way = vec3_unit((Vec3){d.x / half.x, d.y / half.y, d.z / half.z});
    return (vec3_length(vec3_add_scaled(start, way, fmax(0, -vec3_dot(start, way)))) - 1) * half.z;
}

double sunlight_past_buildings(const Sites *sites, Vec3 centre, double radius_m, Vec3 sun) {
    const int nearest = sites_nearest_pad(sites, centre);
    if (nearest == NONE) return 1;
    const Pad *pad = &sites->pads[nearest];
    double least_m = INFINITY;
    for (int i = pad->first_structure; i < pad->first_structure + pad->structure_count; i++) {
        const StructureKind kind = sites->structures[i].kind;
        if (kind == STRUCTURE_DOME || kind == STRUCTURE_TANK || kind == STRUCTURE_HALL ||
            kind == STRUCTURE_WALL)
            least_m = fmin(least_m, miss_m(&sites->structures[i], centre, sun));
    }
    return smoothstep(-0.5 * radius_m, 0.5 * radius_m, least_m);
}

/* How far a ray runs from the Sun before it meets the ground. `rise` is the sine of the Sun's elevation. Each
 * step would just reach ground that climbs by 4 in 100; the last steps back, if it has gone under. */
static double fall_distance_m(Ground *ground, Vec3 from, Vec3 sun, double rise) {
    double along_m = 0;
    for (int step = 0; step < 24 && along_m < FURTHEST_SHADOW_M; step++) {
        const double clearance_m =
            space_height_m(ground, vec3_add_scaled(from, sun, -along_m), DAYLIGHT_NEAR_SPACING_M);
        if (clearance_m < 0.1) return fmax(0, along_m + clearance_m / (rise + 0.3));
        along_m += clearance_m / (rise + 0.04);
    }
    return along_m;
}

ShadowFall sunlight_shadow_fall(Ground *ground, Vec3 centre, double radius_m, Vec3 sun) {
    const Vec3 up = vec3_unit(centre);
    const double rise = vec3_dot(up, sun);
    if (rise < 0.005) return (ShadowFall){0};
    ShadowFall fall = {true, fall_distance_m(ground, centre, sun, rise), INFINITY, -INFINITY};
    if (fall.distance_m >= FURTHEST_SHADOW_M) return (ShadowFall){0};

    const Vec3 away = vec3_unit(vec3_reject(vec3_scale(sun, -1), up)), aside = vec3_cross(away, up);
    const Vec3 middle = vec3_add_scaled(centre, sun, -fall.distance_m);
    const double half_length_m = 0.8 * radius_m / fmax(rise, 0.08),
                 first_m = fmax(-half_length_m, -fall.distance_m - radius_m);
    for (int row = 0; row < 5; row++)
        for (int column = -1; column <= 1; column++) {
            const Vec3 point =
                vec3_add_scaled(vec3_add_scaled(middle, away, lerp(first_m, half_length_m, row / 4.0)), aside,
                                0.8 * radius_m * column);
            const double level_m = vec3_dot(vec3_sub(point, centre), up) -
                                   space_height_m(ground, point, fmin(radius_m / 4, DAYLIGHT_NEAR_SPACING_M));
            fall.low_m = fmin(fall.low_m, level_m);
            fall.high_m = fmax(fall.high_m, level_m);
        }
    const double margin_m = 0.05 + 0.6 * (fall.high_m - fall.low_m) + fall.distance_m / 300;
    fall.low_m -= margin_m;
    fall.high_m += margin_m;
    return fall;
}

static Vec3 linear(Colour colour) {
    return (Vec3){colour.r * colour.r, colour.g * colour.g, colour.b * colour.b};
}

Sunlight sunlight_at(const Body *body, const Ephemeris *ephemeris, Vec3 position, double exposure) {
    const Vec3 up = vec3_unit(position), white = {1, 1, 1}, tint = linear(body->ground_colour);
    const Lighting lighting = {SHADING_LIT, ephemeris->sun, vec3_unit(ephemeris->earth)};
    const double rise = fmax(0, vec3_dot(up, ephemeris->sun)),
                 scattered = light_in_shadow(&lighting, body, up);
    const Vec3 sky_tint =
        body->visibility_m > 0 ? vec3_lerp(linear(body->haze_colour), white, 0.3) : (Vec3){0.9, 0.97, 1.15};
    const Tone tone = tone_fixed(exposure);
    const double shadow = tone_shown(&tone, GROUND_BRIGHTNESS * sqrt(scattered));
    return (Sunlight){
        /* Exposed for the ground under a low Sun, an upright white wall would burn out: print it down. */
        .sun = vec3_scale((Vec3){1, 0.98, 0.95}, 1.35 * fmin(pow(exposure, 0.36), 2.2)),
        /* Lunar soil throws light back toward the Sun, which is what fills a lander's shaded side. */
        .ground = vec3_scale(tint, fmin(0.5, 1.35 * GROUND_ALBEDO * (rise + scattered) * exposure)),
        .sky = vec3_scale(sky_tint, fmin(0.4, 0.012 + scattered * exposure)),
        .shadow = vec3_scale((Vec3){sqrt(tint.x), sqrt(tint.y), sqrt(tint.z)}, shadow),
        .shadow_ratio = shadow / tone_shown(&tone, GROUND_BRIGHTNESS * sqrt(scattered + rise)),
    };
}
