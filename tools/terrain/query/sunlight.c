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

/* Toward the Sun, the gap between samples grows with their distance from the points, as a penumbra does. */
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
    double spacing_m, sun_elevation_rad;
} ProfileSample;

/* Ground farther than this arc toward the Sun hides none of it from ground at `arc_rad`: a ray from the
 * lowest ground to the Sun's lower limb has by then passed the highest. */
static double shadow_reach_rad(const Terrain *terrain, double arc_rad) {
    double lowest_m, highest_m;
    terrain_height_range(terrain, &lowest_m, &highest_m);
    const double radius_m = terrain_body(terrain)->radius_m,
                 ratio = (radius_m + lowest_m) / (radius_m + highest_m);
    const double elevation_rad = fmax(PI / 2 - arc_rad - SUN_RADIUS_RAD, -acos(ratio) - 2 * SUN_RADIUS_RAD);
    return acos(ratio * cos(elevation_rad)) - elevation_rad;
}

/* The samples that every plane takes, the most sunward first. The last of them are `arcs`. */
static ProfileSample *plan_profile(const Terrain *terrain, Steps arcs, double spacing_rad, int *count) {
    const double reach_rad = shadow_reach_rad(terrain, arcs.first + arcs.count * arcs.step),
                 even_rad = SAMPLES_PER_DISTANCE * arcs.step, growth = 1 + 1.0 / SAMPLES_PER_DISTANCE;
    const int before =
        1 + (int)ceil(reach_rad < even_rad ? reach_rad / arcs.step
                                           : SAMPLES_PER_DISTANCE + log(reach_rad / even_rad) / log(growth));
    *count = before + arcs.count;
    ProfileSample *samples = NEW(ProfileSample, *count);
    for (int i = 0; i < *count; i++) {
        const int back = before - i;
        const double back_rad = back > SAMPLES_PER_DISTANCE
                                    ? even_rad * pow(growth, back - SAMPLES_PER_DISTANCE)
                                    : back * arcs.step;
        samples[i] = (ProfileSample){{cos(arcs.first - back_rad), sin(arcs.first - back_rad)},
                                     fmax(spacing_rad, back_rad / SAMPLES_PER_DISTANCE) *
                                         terrain_body(terrain)->radius_m,
                                     asin(cos(arcs.first - back_rad))};
    }
    return samples;
}

/* One sample's height in every plane. Where the planes lie closer than its spacing, only some are read. */
static void read_across(Ground *ground, Vec3 sun, const Vec3 *outwards, Steps turns, ProfileSample sample,
                        float *heights_m) {
    const double apart_m =
        turns.step * fabs(sample.unit.outward) * terrain_body(ground_terrain(ground))->radius_m;
    const int stride = (int)clamp(sample.spacing_m / apart_m, 1, turns.count);
    const Vec3 centre = vec3_scale(sun, sample.unit.sunward);
    for (int before = 0, plane = 0; before < turns.count - 1;
         before = plane, plane = min_int(plane + stride, turns.count - 1)) {
        heights_m[plane] = (float)ground_smooth_height_m(
            ground, vec3_add_scaled(centre, outwards[plane], sample.unit.outward), sample.spacing_m);
        for (int i = before + 1; i < plane; i++)
            heights_m[i] =
                (float)lerp(heights_m[before], heights_m[plane], (double)(i - before) / (plane - before));
    }
}

/* Whether, seen from `eye`, `far` stands at least as high as `near`. */
static bool shows_over(PlanePoint far, PlanePoint near, PlanePoint eye) {
    return (near.sunward - eye.sunward) * (far.outward - eye.outward) >=
           (near.outward - eye.outward) * (far.sunward - eye.sunward);
}

/* For each of the last `wanted` samples, the angle by which its horizon stands above the Sun's centre. Their
 * heights lie `pitch` apart. */
static void walk_profile(const ProfileSample *samples, int count, int wanted, const float *heights_m,
                         int pitch, double radius_m, float *horizons_rad) {
    SCOPED PlanePoint *hull = NEW(PlanePoint, count);
    for (int i = 0, held = 0; i < count; i++) {
        const PlanePoint unit = samples[i].unit;
        const double from_centre_m = radius_m + heights_m[i * pitch];
        const PlanePoint eye = {unit.sunward * from_centre_m, unit.outward * from_centre_m};
        while (held > 1 && shows_over(hull[held - 2], hull[held - 1], eye)) held--;
        if (i >= count - wanted) {
            /* Taken from the level, where the angle has no jump. */
            const PlanePoint to = {hull[held - 1].sunward - eye.sunward,
                                   hull[held - 1].outward - eye.outward};
            const double elevation_rad = atan2(to.sunward * unit.sunward + to.outward * unit.outward,
                                               to.sunward * unit.outward - to.outward * unit.sunward);
            *horizons_rad++ = (float)(elevation_rad - samples[i].sun_elevation_rad);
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
    const double across = (place.turn_rad - turns.first) / turns.step,
                 along = (place.arc_rad - arcs.first) / arcs.step;
    const float *at = horizons_rad + (int)across * arcs.count + (int)along;
    return lerp(lerp(at[0], at[1], along - trunc(along)),
                lerp(at[arcs.count], at[arcs.count + 1], along - trunc(along)), across - trunc(across));
}

void sunlight_shares(Ground *ground, Vec3 sun, const Vec3 *directions, int count, double spacing_m,
                     float *shares) {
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
        places[i] = (SunPlace){first_turn_rad + remainder(turn_rad - first_turn_rad, 2 * PI),
                               atan2(hypot(local.x, local.y), local.z)};
        low = (SunPlace){fmin(low.turn_rad, places[i].turn_rad), fmin(low.arc_rad, places[i].arc_rad)};
        high = (SunPlace){fmax(high.turn_rad, places[i].turn_rad), fmax(high.arc_rad, places[i].arc_rad)};
    }
    if (isnan(first_turn_rad)) return;

    const double spacing_rad = spacing_m / terrain_body(terrain)->radius_m;
    const double widest = sin(clamp(PI / 2, low.arc_rad, high.arc_rad));
    const Steps turns = steps_over(low.turn_rad, high.turn_rad, spacing_rad / fmax(widest, spacing_rad)),
                arcs = steps_over(low.arc_rad, high.arc_rad, spacing_rad / SAMPLES_PER_SPACING);
    int sample_count;
    SCOPED ProfileSample *samples = plan_profile(terrain, arcs, spacing_rad, &sample_count);
    SCOPED Vec3 *outwards = NEW(Vec3, turns.count);
    for (int i = 0; i < turns.count; i++) {
        const double turn_rad = turns.first + i * turns.step;
        outwards[i] = geo_from_local(&frame, (Vec3){cos(turn_rad), sin(turn_rad), 0});
    }
    SCOPED float *heights_m = NEW(float, turns.count *sample_count),
                 *horizons_rad = NEW(float, turns.count *arcs.count);
    for (int i = 0; i < sample_count; i++)
        read_across(ground, sun, outwards, turns, samples[i], heights_m + i * turns.count);
    for (int i = 0; i < turns.count; i++)
        walk_profile(samples, sample_count, arcs.count, heights_m + i, turns.count,
                     terrain_body(terrain)->radius_m, horizons_rad + i * arcs.count);
    for (int i = 0; i < count; i++)
        if (!isnan(directions[i].x))
            shares[i] = share_above(horizon_at(horizons_rad, turns, arcs, places[i]));
}
