/* Sunlight is parallel, so a ray stays in one plane through the body's centre and the Sun. A place is named
 * by that plane's turn about the Sun's axis, and by its arc from the subsolar point. One walk along a plane's
 * profile, away from the Sun, gives every sample's horizon: that lies on the upper convex hull of the samples
 * before it. Points then take the horizon from the two planes on either side. */
#include "query/sunlight.h"

#include "math/scalar.h"
#include "os/memory.h"
#include "planet/geo.h"
#include "planet/sun.h"
#include "terrain/height/terrain.h"

/* Toward the Sun, samples lie this many to their distance from the points, which places a far ridge to within
 * about a tenth of the Sun's disc. */
enum { SAMPLES_PER_DISTANCE = 256, SAMPLES_PER_SPACING = 2, MOST_STEPS = 1024 };

/* `count` values from `first` on. */
typedef struct {
    double first, step;
    int count;
} Steps;

/* On whole multiples of the step, so that neighbouring sets of points sample the same ground. */
static Steps steps_over(double low, double high, double step) {
    step = fmax(step, (high - low) / MOST_STEPS);
    const double first = floor(low / step) * step;
    return (Steps){first, step, (int)((high - first) / step) + 2};
}

/* In a plane, in metres toward the Sun and away from its axis. */
typedef struct {
    double sunward, outward;
} PlanePoint;

typedef struct {
    PlanePoint unit;
    double spacing_m;
} ProfileSample;

/* Ground farther than this arc toward the Sun hides none of it from ground at `arc_rad`: a ray from the lowest
 * ground to the Sun's lower limb has by then passed the highest. */
static double shadow_reach_rad(const Terrain *terrain, double arc_rad) {
    double lowest_m, highest_m;
    terrain_height_range(terrain, &lowest_m, &highest_m);
    const double radius_m = terrain_body(terrain)->radius_m, ratio = (radius_m + lowest_m) / (radius_m + highest_m);
    const double elevation_rad = fmax(PI / 2 - arc_rad - SUN_RADIUS_RAD, -acos(ratio) - 2 * SUN_RADIUS_RAD);
    return acos(ratio * cos(elevation_rad)) - elevation_rad;
}

/* The samples that every plane takes, the most sunward first. The last of them are `arcs`. */
static ProfileSample *plan_profile(const Terrain *terrain, Steps arcs, int *count) {
    const double reach_rad = shadow_reach_rad(terrain, arcs.first + arcs.count * arcs.step),
                 even_rad = SAMPLES_PER_DISTANCE * arcs.step, growth = 1 + 1.0 / SAMPLES_PER_DISTANCE;
    const int before = 1 + (int)ceil(reach_rad < even_rad ? reach_rad / arcs.step
                                                      : SAMPLES_PER_DISTANCE + log(reach_rad / even_rad) / log(growth));
    *count = before + arcs.count;
    ProfileSample *samples = NEW(ProfileSample, *count);
    for (int i = 0; i < *count; i++) {
        const int back = before - i;
        const double back_rad = back > SAMPLES_PER_DISTANCE ? even_rad * pow(growth, back - SAMPLES_PER_DISTANCE) : back * arcs.step;
        samples[i] = (ProfileSample){{cos(arcs.first - back_rad), sin(arcs.first - back_rad)},
                                     fmax(arcs.step, back_rad / SAMPLES_PER_DISTANCE) * terrain_body(terrain)->radius_m};
    }
    return samples;
}

/* Whether, seen from `eye`, `far` stands at least as high as `near`. */
static bool shows_over(PlanePoint far, PlanePoint near, PlanePoint eye) {
    return (near.sunward - eye.sunward) * (far.outward - eye.outward) >= (near.outward - eye.outward) * (far.sunward - eye.sunward);
}

/* For each of the last `wanted` samples, the angle by which its horizon stands above the Sun's centre. */
static void walk_profile(Ground *ground, Vec3 sun, Vec3 outward, const ProfileSample *samples, int count, int wanted,
                         float *horizons_rad) {
    const double radius_m = terrain_body(ground_terrain(ground))->radius_m;
    SCOPED PlanePoint *hull = NEW(PlanePoint, count);
    for (int i = 0, held = 0; i < count; i++) {
        const PlanePoint unit = samples[i].unit;
        const Vec3 direction = vec3_add_scaled(vec3_scale(sun, unit.sunward), outward, unit.outward);
        const double from_centre_m = radius_m + ground_smooth_height_m(ground, direction, samples[i].spacing_m);
        const PlanePoint eye = {unit.sunward * from_centre_m, unit.outward * from_centre_m};
        while (held > 1 && shows_over(hull[held - 2], hull[held - 1], eye)) held--;
        if (i >= count - wanted) {
            /* Taken from the level, where the angle has no jump. */
            const PlanePoint to = {hull[held - 1].sunward - eye.sunward, hull[held - 1].outward - eye.outward};
            const double elevation_rad = atan2(to.sunward * unit.sunward + to.outward * unit.outward,
                                               to.sunward * unit.outward - to.outward * unit.sunward);
            *horizons_rad++ = (float)(elevation_rad - asin(unit.sunward));
        }
        hull[held++] = eye;
    }
}

/* The area of a circular segment, as a share of the disc. */
static float share_above(double horizon_rad) {
    const double cut = clamp(horizon_rad / SUN_RADIUS_RAD, -1, 1);
    return (float)((acos(cut) - cut * sqrt(1 - cut * cut)) / PI);
}

typedef struct {
    double turn_rad, arc_rad;
} SunPlace;

static double horizon_at(const float *horizons_rad, Steps turns, Steps arcs, SunPlace place) {
    const double across = (place.turn_rad - turns.first) / turns.step, along = (place.arc_rad - arcs.first) / arcs.step;
    const float *at = horizons_rad + (int)across * arcs.count + (int)along;
    return lerp(lerp(at[0], at[1], along - trunc(along)), lerp(at[arcs.count], at[arcs.count + 1], along - trunc(along)),
                across - trunc(across));
}

void sunlight_shares(Ground *ground, Vec3 sun, const Vec3 *directions, int count, double spacing_m, float *shares) {
    const Terrain *terrain = ground_terrain(ground);
    const LocalFrame frame = geo_frame(sun);
    SCOPED SunPlace *places = NEW(SunPlace, count);
    SunPlace low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    double first_turn_rad = NAN;
    for (int i = 0; i < count; i++) {
        shares[i] = NAN;
        if (isnan(directions[i].x)) continue;
        const Vec3 local = geo_to_local(&frame, directions[i]);
        const double turn_rad = atan2(local.y, local.x);
        if (isnan(first_turn_rad)) first_turn_rad = turn_rad;
        places[i] = (SunPlace){first_turn_rad + remainder(turn_rad - first_turn_rad, 2 * PI), atan2(hypot(local.x, local.y), local.z)};
        low = (SunPlace){fmin(low.turn_rad, places[i].turn_rad), fmin(low.arc_rad, places[i].arc_rad)};
        high = (SunPlace){fmax(high.turn_rad, places[i].turn_rad), fmax(high.arc_rad, places[i].arc_rad)};
    }
    if (isnan(first_turn_rad)) return;

    const double spacing_rad = spacing_m / terrain_body(terrain)->radius_m;
    const double widest = sin(clamp(PI / 2, low.arc_rad, high.arc_rad));
    const Steps turns = steps_over(low.turn_rad, high.turn_rad, spacing_rad / fmax(widest, spacing_rad)),
                arcs = steps_over(low.arc_rad, high.arc_rad, spacing_rad / SAMPLES_PER_SPACING);
    int sample_count;
    SCOPED ProfileSample *samples = plan_profile(terrain, arcs, &sample_count);
    SCOPED float *horizons_rad = NEW(float, turns.count * arcs.count);
    for (int i = 0; i < turns.count; i++) {
        const double turn_rad = turns.first + i * turns.step;
        walk_profile(ground, sun, geo_from_local(&frame, (Vec3){cos(turn_rad), sin(turn_rad), 0}), samples, sample_count,
                     arcs.count, horizons_rad + i * arcs.count);
    }
    for (int i = 0; i < count; i++)
        if (!isnan(directions[i].x)) shares[i] = share_above(horizon_at(horizons_rad, turns, arcs, places[i]));
}
