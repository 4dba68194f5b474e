#include "view/scene/sunlight.h"

#include "base/number.h"
#include "terrain/light.h"

static const double SUN_RADIUS_RAD = 0.00465;
static const double STEEPEST_HORIZON = 0.62; /* the sine of the angle at which loose rock comes to rest */
static const double FURTHEST_SHADOW_M = 1500, FURTHEST_HORIZON_M = 700e3;
static const double GROUND_ALBEDO = 0.24; /* as the renderer shows it */

double sunlight_clearance_m(Ground *ground, Vec3 position, double spacing_m) {
    const double height_m = spacing_m > 0 ? ground_smooth_height_m(ground, position, spacing_m)
                                          : ground_height_m(ground, position);
    return vec3_length(position) - terrain_body(ground_terrain(ground))->radius_m - height_m;
}

double sunlight_share(Ground *ground, Vec3 position, Vec3 sun) {
    const double rise = vec3_dot(vec3_unit(position), sun);
    if (rise > STEEPEST_HORIZON) return 1;
    double lowest_m, highest_m;
    terrain_height_range(ground_terrain(ground), &lowest_m, &highest_m);
    const double radius_m = terrain_body(ground_terrain(ground))->radius_m;
    const double deepest_m = fmax(0, -vec3_dot(position, sun)); /* along the ray, to its lowest point */
    if (vec3_length(vec3_add_scaled(position, sun, deepest_m)) <
        radius_m + lowest_m - SUN_RADIUS_RAD * deepest_m)
        return 0;

    double clear_rad = SUN_RADIUS_RAD, along_m = 6;
    while (along_m < deepest_m + FURTHEST_HORIZON_M && clear_rad > -SUN_RADIUS_RAD) {
        const Vec3 point = vec3_add_scaled(position, sun, along_m);
        const double spacing_m = along_m < 700 ? fmin(along_m / 16, SUNLIGHT_NEAR_SPACING_M) : along_m / 16;
        if (vec3_length(point) < radius_m + highest_m + SUN_RADIUS_RAD * along_m)
            clear_rad = fmin(clear_rad, sunlight_clearance_m(ground, point, spacing_m) / along_m);
        else if (along_m > deepest_m)
            break;
        along_m *= 1.2;
    }
    return smoothstep(-SUN_RADIUS_RAD, SUN_RADIUS_RAD, clear_rad);
}

/* How far a ray runs from the Sun before it meets the ground. */
static double fall_distance_m(Ground *ground, Vec3 from, Vec3 sun, double rise) {
    double along_m = 0;
    for (int step = 0; step < 24 && along_m < FURTHEST_SHADOW_M; step++) {
        const double clearance_m =
            sunlight_clearance_m(ground, vec3_add_scaled(from, sun, -along_m), SUNLIGHT_NEAR_SPACING_M);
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
            const double level_m =
                vec3_dot(vec3_sub(point, centre), up) -
                sunlight_clearance_m(ground, point, fmin(radius_m / 4, SUNLIGHT_NEAR_SPACING_M));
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

Sunlight sunlight_at(const Body *body, const Heavens *heavens, Vec3 position, double exposure) {
    const Vec3 up = vec3_unit(position), white = {1, 1, 1}, tint = linear(body->ground_colour);
    const Lighting lighting = {SHADING_LIT, heavens->sun, vec3_unit(heavens->earth)};
    const double rise = fmax(0, vec3_dot(up, heavens->sun)), scattered = light_in_shadow(&lighting, body, up);
    const Vec3 sky_tint =
        body->visibility_m > 0 ? vec3_lerp(linear(body->haze_colour), white, 0.3) : (Vec3){0.9, 0.97, 1.15};
    const double shadow = sqrt(GROUND_ALBEDO * scattered * exposure);
    return (Sunlight){
        /* Exposed for the ground under a low Sun, an upright white wall would burn out: print it down. */
        .sun = vec3_scale((Vec3){1, 0.98, 0.95}, 1.35 * fmin(pow(exposure, 0.36), 2.2)),
        /* Lunar soil throws light back toward the Sun, which is what fills a lander's shaded side. */
        .ground = vec3_scale(tint, fmin(0.5, 1.35 * GROUND_ALBEDO * (rise + scattered) * exposure)),
        .sky = vec3_scale(sky_tint, fmin(0.4, 0.012 + scattered * exposure)),
        .shadow = vec3_scale((Vec3){sqrt(tint.x), sqrt(tint.y), sqrt(tint.z)}, shadow),
        .shadow_ratio = sqrt(scattered / (scattered + rise)),
    };
}
