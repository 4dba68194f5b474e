#include "sim/jobs/siting.h"

#include "flight/guidance/autopilot.h"
#include "math/scalar.h"
#include "sim/sites/daylight.h"

#define SHADOW_MARGIN_RAD 0.03
#define PAD_CLEARANCE_M 150.0
#define BUILDING_CLEARANCE_M 30.0 /* beyond the level ground that a pad's landmark stands on */
#define FIELD_SPAN_M 100.0        /* over which the lie of a site is judged */
#define FIELD_SLOPE 0.25          /* on which a drop has both level ground and ground that is too steep */
#define WALL_SPAN_M 500.0
#define RUN_IN_M 300.0
#define GATE_CLEARANCE_M 10.0 /* under its rim */
#define LINE_CLEARANCE_M 25.0 /* under the straight line from gate to gate */
#define LINE_TURN_RAD 0.17
enum { FIELD_TRIES = 8, WALL_TRIES = 24, COMPASS = 8, LINE_SAMPLES = 12 };

static Vec3 offset(const Physics *physics, Vec3 from, double bearing_rad, double distance_m) {
    return geo_offset(from, bearing_rad, distance_m / physics->body.radius_m);
}

static double compass_rad(int point) { return point * (2 * PI / COMPASS); }
static double any_bearing_rad(const Siting *siting) { return random_between(siting->random, 0, 2 * PI); }

static Vec3 candidate(const Siting *siting, const Job *job) {
    const double *out_m = siting->terms->out_m;
    const double bearing_rad = any_bearing_rad(siting);
    return offset(siting->physics, siting->pad, bearing_rad,
                  random_between(siting->random, out_m[0], job->lesson ? 1.2 * out_m[0] : out_m[1]));
}

/* How far the smoothed ground rises toward each point of the compass, for each metre. */
static void measure_rises(const Physics *physics, Vec3 place, double span_m, double rises[COMPASS]) {
    const double centre_m = physics_smooth_ground_m(physics, place, span_m / 2);
    for (int i = 0; i < COMPASS; i++) {
        const Vec3 around = offset(physics, place, compass_rad(i), span_m);
        rises[i] = (physics_smooth_ground_m(physics, around, span_m / 2) - centre_m) / span_m;
    }
}

/* Of a few places, the one whose lie is nearest to a slope. */
static Vec3 choose_field(const Siting *siting, const Job *job, double slope) {
    if (vec3_length(siting->at) > 0) return siting->at;
    Vec3 best = {0};
    double least = INFINITY;
    for (int i = 0; i < FIELD_TRIES; i++) {
        const Vec3 place = candidate(siting, job);
        double rises[COMPASS], steepest = 0;
        measure_rises(siting->physics, place, FIELD_SPAN_M, rises);
        for (int j = 0; j < COMPASS; j++) steepest = fmax(steepest, fabs(rises[j]));
        if (fabs(steepest - slope) >= least) continue;
        least = fabs(steepest - slope);
        best = place;
    }
    return best;
}

static bool is_level(const Physics *physics, Vec3 place) {
    return vec3_distance(autopilot_safe_ground(physics, place), place) == 0;
}

static Vec3 level_ground(const Physics *physics, Vec3 place) {
    return physics_ground_at(physics, autopilot_safe_ground(physics, place));
}

static bool is_clear_of_pads(const Siting *siting, Vec3 place) {
    const Pad *pad = &siting->sites->pads[sites_nearest_pad(siting->sites, place)];
    if (vec3_length(siting->at) > 0 && pad->base != NONE && siting->sites->bases[pad->base].founded)
        return true; /* one of its own foundations */
    return geo_distance_m(place, pad->direction, siting->physics->body.radius_m) >
           fmax(PAD_CLEARANCE_M, pad->levelled_m + BUILDING_CLEARANCE_M);
}

/* Those who set a marker never think of the pilot: it stands on the worst ground within reach of the best. */
static Vec3 choose_drop_marker(const Siting *siting, const Job *job) {
    Vec3 worst = job->spot;
    double steepest_rad = 0;
    for (int i = 0; i < COMPASS && !job->lesson; i++) {
        const Vec3 place = offset(siting->physics, job->spot, compass_rad(i),
                                  job->radius_m * random_between(siting->random, 0.3, 0.7));
        const double slope_rad = physics_slope_rad(siting->physics, place);
        if (slope_rad <= steepest_rad) continue;
        steepest_rad = slope_rad;
        worst = physics_ground_at(siting->physics, place);
    }
    return worst;
}

static Vec3 choose_search_centre(const Siting *siting, const Job *job) {
    const double bearing_rad = any_bearing_rad(siting);
    return physics_ground_at(siting->physics,
                             offset(siting->physics, job->spot, bearing_rad,
                                    job->radius_m * random_between(siting->random, 0.5, 0.9)));
}

static bool choose_spot(const Siting *siting, Job *job) {
    const bool drop = job->kind == JOB_FIELD_DROP;
    const Vec3 field = choose_field(siting, job, drop && !job->lesson ? FIELD_SLOPE : 0);
    job->marker = job->spot = level_ground(siting->physics, field);
    if (!is_level(siting->physics, job->spot) || !is_clear_of_pads(siting, job->spot)) return false;
    if (drop) job->marker = choose_drop_marker(siting, job);
    if (job->kind == JOB_RESCUE) job->marker = choose_search_centre(siting, job);
    return true;
}

typedef struct {
    Vec3 place;
    double bearing_rad;
    double relief; /* how much the ground rises on either hand, less how much it changes ahead and behind */
    bool valley;
} SurveyStart;

static void consider_start(const Siting *siting, Vec3 place, SurveyStart *best) {
    double rises[COMPASS];
    measure_rises(siting->physics, place, WALL_SPAN_M, rises);
    for (int i = 0; i < COMPASS / 2; i++) {
        const double left = rises[(i + COMPASS / 4) % COMPASS],
                     right = rises[(i + 3 * COMPASS / 4) % COMPASS];
        const double relief = fmax(left, 0) + fmax(right, 0) - fabs(rises[i]) - fabs(rises[i + COMPASS / 2]);
        if (relief > best->relief)
            *best = (SurveyStart){place, compass_rad(i), relief, fmin(left, right) > 0.3 * fmax(left, right)};
    }
}

/* The line leads away from where the pilot comes from, so that its first gate is met from the front. */
static SurveyStart choose_start(const Siting *siting, const Job *job) {
    SurveyStart start = {.relief = -INFINITY};
    if (vec3_length(siting->at) > 0)
        consider_start(siting, siting->at, &start);
    else
        for (int i = 0; i < WALL_TRIES; i++) consider_start(siting, candidate(siting, job), &start);
    const double back_rad = geo_bearing_rad(start.place, siting->from);
    if (fabs(remainder(start.bearing_rad - back_rad, 2 * PI)) < PI / 2) start.bearing_rad += PI;
    return start;
}

/* The step that changes height the least keeps to a wall's contour, or to a valley's floor. */
static Vec3 follow_contour(const Physics *physics, Vec3 from, double bearing_rad, double step_m) {
    const double height_m = physics_smooth_ground_m(physics, from, step_m / 2);
    Vec3 best = from;
    double least_m = INFINITY;
    for (int turn = -2; turn <= 2; turn++) {
        const Vec3 next = offset(physics, from, bearing_rad + turn * LINE_TURN_RAD, step_m);
        const double change_m = fabs(physics_smooth_ground_m(physics, next, step_m / 2) - height_m);
        if (change_m >= least_m) continue;
        least_m = change_m;
        best = next;
    }
    return best;
}

static void set_altitude(const Physics *physics, Vec3 *place, double altitude_m) {
    const double rise_m = altitude_m - physics_altitude_m(physics, *place);
    if (fabs(rise_m) > 1e-3) *place = vec3_add_scaled(*place, vec3_unit(*place), rise_m);
}

static double gate_altitude_m(const Physics *physics, Vec3 gate, double radius_m) {
    double highest_m = physics_ground_m(physics, gate);
    for (int i = 0; i < COMPASS; i++)
        highest_m =
            fmax(highest_m, physics_smooth_ground_m(physics, offset(physics, gate, compass_rad(i), radius_m),
                                                    radius_m / 4));
    return highest_m + radius_m + GATE_CLEARANCE_M;
}

/* As low as leaves each gate, and the way from each to the next, clear of the ground. */
static void hang_gates(const Physics *physics, Job *job) {
    double altitudes_m[GATE_MAX];
    for (int i = 0; i < job->gate_count; i++)
        altitudes_m[i] = gate_altitude_m(physics, job->gates[i], job->radius_m);
    for (int i = 1; i < job->gate_count; i++) {
        double lack_m = 0;
        for (int sample = 1; sample < LINE_SAMPLES; sample++) {
            const double t = (double)sample / LINE_SAMPLES;
            const Vec3 place = vec3_lerp(vec3_unit(job->gates[i - 1]), vec3_unit(job->gates[i]), t);
            lack_m = fmax(lack_m, physics_smooth_ground_m(physics, place, LINE_CLEARANCE_M / 2) +
                                      LINE_CLEARANCE_M - lerp(altitudes_m[i - 1], altitudes_m[i], t));
        }
        altitudes_m[i - 1] += lack_m;
        altitudes_m[i] += lack_m;
    }
    for (int i = 0; i < job->gate_count; i++) set_altitude(physics, &job->gates[i], altitudes_m[i]);
}

static bool choose_line(const Siting *siting, Job *job) {
    const Physics *physics = siting->physics;
    const SurveyStart start = choose_start(siting, job);
    job->valley = start.valley;
    job->marker = job->spot =
        physics_ground_at(physics, offset(physics, start.place, start.bearing_rad + PI, RUN_IN_M));
    Vec3 before = job->marker, place = start.place;
    for (int i = 0; i < job->gate_count; i++) {
        if (!is_clear_of_pads(siting, place)) return false;
        job->gates[i] = vec3_scale(place, physics->body.radius_m);
        const double bearing_rad = geo_bearing_rad(place, before) + PI;
        before = place;
        place = follow_contour(physics, place, bearing_rad, siting->terms->gate_spacing_m);
    }
    hang_gates(physics, job);
    return true;
}

bool siting_choose(const Siting *siting, Job *job) {
    return job->kind == JOB_SURVEY ? choose_line(siting, job) : choose_spot(siting, job);
}

void siting_refit(const Physics *physics, Job *job) {
    if (job->kind == JOB_SURVEY) {
        hang_gates(physics, job);
    } else if (!is_level(physics, job->spot)) {
        const Vec3 moved = level_ground(physics, job->spot);
        job->marker = vec3_add(moved, vec3_sub(job->marker, job->spot));
        job->spot = moved;
    }
    set_altitude(physics, &job->spot, physics_ground_m(physics, job->spot));
    set_altitude(physics, &job->marker, physics_ground_m(physics, job->marker));
}

bool siting_is_sunlit(const Vehicle *vehicle, Vec3 position) {
    const Vec3 up = vec3_unit(position);
    const Vec3 lower_sun = vec3_unit(vec3_add_scaled(vehicle_ephemeris(vehicle).sun, up, -SHADOW_MARGIN_RAD));
    return daylight_at(vehicle_date_s(vehicle), up) &&
           daylight_share(vehicle->ground, vec3_add(position, up), lower_sun) >= 1;
}
