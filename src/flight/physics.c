#include "flight/physics.h"

#include "math/exact.h"
#include "math/random.h"
#include "math/scalar.h"

static double drawn_height_m(void *ground, Vec3 direction, double spacing_m) {
    return spacing_m > 0 ? ground_smooth_height_m(ground, direction, spacing_m)
                         : ground_height_m(ground, direction);
}

static double drawn_upper_bound_m(void *ground, Vec3 direction, double radius_m) {
    return ground_upper_bound_m(ground, direction, radius_m);
}

Surface physics_surface(Ground *ground) {
    Surface surface = {.context = ground, .height_m = drawn_height_m, .upper_bound_m = drawn_upper_bound_m};
    double lowest_m;
    surface.caves = terrain_caves(ground_terrain(ground));
    terrain_height_range(ground_terrain(ground), &lowest_m, &surface.highest_m);
    return surface;
}

/* Smoothing widens a deck a little instead of removing it, since it is too tall to overlook. */
double physics_top_m(const Physics *physics, Vec3 direction, double spacing_m) {
    const double most_widening_m = 10;
    const Surface *surface = &physics->surface;
    const double ground_m =
        surface->height_m(surface->context, direction, fmax(spacing_m, surface->finest_m));
    const Deck *deck = obstacle_deck_at(physics->decks, physics->deck_count, direction,
                                        fmin(2 * spacing_m, most_widening_m));
    return deck ? fmax(ground_m, deck->top_m - physics->body.radius_m) : ground_m;
}

Vec3 physics_top_normal(const Physics *physics, Vec3 point) {
    const double footpad_radius_m = 0.3;
    const LocalFrame frame = geo_frame(point);
    const Vec3 east = vec3_scale(frame.east, footpad_radius_m),
               north = vec3_scale(frame.north, footpad_radius_m);
    const Vec3 normal = {
        physics_top_m(physics, vec3_sub(point, east), 0) - physics_top_m(physics, vec3_add(point, east), 0),
        physics_top_m(physics, vec3_sub(point, north), 0) - physics_top_m(physics, vec3_add(point, north), 0),
        2 * footpad_radius_m};
    return vec3_unit(geo_from_local(&frame, normal));
}

/* Coarse ground may lie below a tube that the real ground covers, so near a tube it is read finely. */
double physics_smooth_ground_m(const Physics *physics, Vec3 direction, double spacing_m) {
    const Cave *cave = caves_under(physics->surface.caves, direction);
    if (!cave) return physics_top_m(physics, direction, spacing_m);
    const double radius_m = physics->body.radius_m, coarsest_m = 1;
    const double roofed_m =
        cave_is_roofed(cave, direction) ? cave_floor_m(cave, direction, INFINITY) : INFINITY;
    if (isfinite(roofed_m)) return roofed_m - radius_m;
    if (spacing_m > coarsest_m && cave_is_close(cave, direction)) spacing_m = coarsest_m;
    const double top_m = physics_top_m(physics, direction, spacing_m);
    const double floor_m = cave_floor_m(cave, direction, radius_m + top_m);
    return floor_m < radius_m + top_m ? floor_m - radius_m : top_m;
}

Vec3 physics_beside(const Physics *physics, Vec3 direction, double bearing_rad, double arc_rad) {
    const Vec3 beside = geo_offset(direction, bearing_rad, arc_rad);
    const Cave *cave = caves_near(physics->surface.caves, direction, 0);
    return cave && cave_is_close(cave, direction) ? vec3_scale(beside, vec3_length(direction)) : beside;
}

double physics_upper_bound_m(const Physics *physics, Vec3 direction, double radius_m) {
    double bound_m = physics->surface.upper_bound_m(physics->surface.context, direction, radius_m);
    for (int i = 0; i < physics->deck_count; i++)
        if (obstacle_deck_at(&physics->decks[i], 1, direction, radius_m))
            bound_m = fmax(bound_m, physics->decks[i].top_m - physics->body.radius_m);
    return bound_m;
}

Vec3 physics_ground_at(const Physics *physics, Vec3 direction) {
    return vec3_scale(vec3_unit(direction), physics->body.radius_m + physics_ground_m(physics, direction));
}

double physics_slope_rad(const Physics *physics, Vec3 direction) {
    enum { RIM = 8 };
    const double diagonal = sqrt(0.5);
    const double east[RIM] = {0, diagonal, 1, diagonal, 0, -diagonal, -1, -diagonal};
    const LocalFrame frame = geo_frame(direction);
    const double centre_m = physics_ground_m(physics, direction),
                 reach_m = craft_footprint_m(&physics->craft);
    double rises[RIM];
    for (int i = 0; i < RIM; i++) {
        const Vec3 rim = {east[i] * reach_m, east[(i + 2) % RIM] * reach_m,
                          physics->body.radius_m + centre_m};
        rises[i] = (physics_ground_m(physics, geo_from_local(&frame, rim)) - centre_m) / reach_m;
    }
    /* The gradient of each triangle, from the rises along its two sides, which are 45 degrees apart. */
    double steepest = 0;
    for (int i = 0; i < RIM; i++) {
        const double along = rises[i], across = rises[(i + 1) % RIM] / diagonal - along;
        steepest = fmax(steepest, along * along + across * across);
    }
    return exact_atan2(sqrt(steepest), 1);
}

/* An isothermal atmosphere. It grows no denser more than three scale heights below height 0. */
double physics_air_density(const Physics *physics, double altitude_m) {
    const Body *body = &physics->body;
    if (body->air_density_kg_m3 == 0 || altitude_m > body->air_top_m) return 0;
    return body->air_density_kg_m3 * exact_exp(fmin(-altitude_m / body->air_scale_height_m, 3));
}

/* Smooth noise in -1..1 that takes a new value at each whole `time`. */
static double smooth_noise(uint64_t channel, double time) {
    const double whole = floor(time);
    Random before = {random_mix(channel) + (uint64_t)whole}, after = {before.state + 1};
    return lerp(random_between(&before, -1, 1), random_between(&after, -1, 1),
                smoothstep(0, 1, time - whole));
}

/* Slow swells with quicker flurries on top. The weights add to 1, and the periods are chosen for feel. */
static double gust(const Rules *rules, unsigned axis, double time_s) {
    const uint64_t channel = (uint64_t)rules->seed * 4 + axis * 2;
    return rules->gust_m_s *
           (0.7 * smooth_noise(channel, time_s / 9) + 0.3 * smooth_noise(channel + 1, time_s / 2.3));
}

/* Gusts blow mostly along the wind. Since 0.9^2 + 0.4^2 < 1, none is stronger than the rules say. */
Vec3 physics_wind(const Physics *physics, Vec3 position, double time_s) {
    const Rules *rules = &physics->rules;
    if (physics->body.air_density_kg_m3 == 0 || (rules->wind_m_s == 0 && rules->gust_m_s == 0))
        return (Vec3){0};
    const double along = rules->wind_m_s + 0.9 * gust(rules, 0, time_s),
                 across = 0.4 * gust(rules, 1, time_s);
    const double east = -exact_sin(rules->wind_from_rad), north = -exact_cos(rules->wind_from_rad);
    const LocalFrame frame = geo_frame(position);
    return geo_from_local(&frame, (Vec3){along * east + across * north, along * north - across * east, 0});
}
