/* The hand-over on the move. The autopilot flies to an entry point as to any site, but does not stop there:
 * it runs in along a straight, gently falling track, and lets go at the gate. The track misses the goal. */
#include "flight/computer.h"
#include "flight/guidance/laws.h"
#include "math/random.h"
#include "math/scalar.h"

static const double NEAREST_M = 2000, FARTHEST_M = 4000, SLOWEST_M_S = 40; /* what a hand-over promises */
static const double RUN_IN_M = 1200; /* enough to reach the gate's speed from a standstill */
static const double ENTRY_RADIUS_M = 700;

/* The highest ground along a line. */
static double highest_along_m(const Physics *physics, Vec3 from, double bearing_rad, double length_m) {
    const double spacing_m = 60;
    const int steps = (int)ceil(length_m / spacing_m);
    double highest_m = -INFINITY;
    for (int i = 0; i <= steps; i++) {
        const Vec3 place = geo_offset(from, bearing_rad, length_m * i / steps / physics->body.radius_m);
        highest_m = fmax(highest_m, physics_smooth_ground_m(physics, place, spacing_m));
    }
    return highest_m;
}

/* Under the way to the goal, the track with as much again beyond the gate, and the ways into the entry. */
static double highest_near_m(const Physics *physics, Vec3 entry, Vec3 gate, Vec3 goal) {
    enum { SPOKES = 6 };
    double highest_m = fmax(highest_along_m(physics, gate, geo_bearing_rad(gate, goal),
                                            geo_distance_m(gate, goal, physics->body.radius_m)),
                            highest_along_m(physics, entry, geo_bearing_rad(entry, gate), 2 * RUN_IN_M));
    for (int i = 0; i < SPOKES; i++)
        highest_m = fmax(highest_m, highest_along_m(physics, entry, i * 2 * PI / SPOKES, ENTRY_RADIUS_M));
    return highest_m;
}

/* The speed leaves half of the range for braking, v^2 / (2 a) = range / 2. The height is that of a free fall
 * of 24 to 28 s. A craft that starts close by is not taken farther out than it must be. */
Vec3 gate_plan(const Physics *physics, Flight *flight) {
    Gate *gate = &flight->autopilot.gate;
    const Vec3 goal = flight->autopilot.goal;
    const double radius_m = physics->body.radius_m, margin_m = 200;
    Random random = {random_mix((uint64_t)gate->seed)};
    const double room_m = geo_distance_m(flight->position, goal, radius_m) - RUN_IN_M;
    const double range_m = random_between(&random, NEAREST_M + margin_m,
                                          clamp(room_m, NEAREST_M + 3 * margin_m, FARTHEST_M - margin_m));
    const double side = random_unit(&random) < 0.5 ? -1 : 1;
    const double off_rad = side * radians(random_between(&random, 10, 25));
    const double stoppable_m_s = sqrt(computer_braking_m_s2(physics, flight) * range_m);
    const double speed = fmax(fmin(random_between(&random, 45, 65), stoppable_m_s), SLOWEST_M_S + 3);
    const double descent = random_between(&random, 6, 14), fall_s = random_between(&random, 24, 28);

    const Vec3 place =
        geo_offset(goal, geo_bearing_rad(goal, flight->position) - off_rad, range_m / radius_m);
    const double track_rad = geo_bearing_rad(place, goal) + off_rad;
    const Vec3 entry = geo_offset(place, track_rad + PI, RUN_IN_M / radius_m);
    const double altitude_m =
        highest_near_m(physics, entry, place, goal) + flight->gravity_m_s2 * fall_s * fall_s / 2;
    const Vec3 ahead = vec3_unit(vec3_reject(vec3_sub(place, entry), place));
    gate->position = vec3_scale(place, radius_m + altitude_m);
    gate->velocity = vec3_add_scaled(vec3_scale(ahead, speed), place, -descent);
    return vec3_scale(entry, radius_m + altitude_m + descent * RUN_IN_M / speed);
}

/* The gate's track, as seen from the craft. */
typedef struct {
    Vec3 ahead, aside; /* a level unit vector along it, and the level offset to it */
    double speed, descent;
    double to_go_m, above_m; /* to the gate, and over the track */
} GateTrack;

static GateTrack track_of(const NavState *now) {
    const Gate *gate = &now->flight->autopilot.gate;
    const Vec3 level = vec3_reject(gate->velocity, now->up);
    const Vec3 offset = vec3_reject(vec3_sub(gate->position, now->flight->position), now->up);
    GateTrack track = {.ahead = vec3_unit(level),
                       .speed = fmax(vec3_length(level), 1),
                       .descent = -vec3_dot(gate->velocity, vec3_unit(gate->position))};
    track.to_go_m = vec3_dot(offset, track.ahead);
    track.aside = vec3_reject(offset, track.ahead);
    track.above_m =
        now->distance_m - vec3_length(gate->position) - track.descent * track.to_go_m / track.speed;
    return track;
}

bool gate_is_near_entry(const NavState *now) {
    return now->range_m < ENTRY_RADIUS_M && now->speed < 1.1 * track_of(now).speed && now->height_m > -50 &&
           now->height_m < ENTRY_RADIUS_M;
}

/* It closes on the track no faster than it can stop, and ceases to over the last 100 to 400 m, so as to pass
 * the gate steadily. */
Push gate_push(const NavState *now) {
    const GateTrack track = track_of(now);
    const double keenness = smoothstep(100, 400, track.to_go_m), response_s = fmax(now->settle_s, 1.5);
    const double sideways = fmin(vec3_length(track.aside) / (4 * response_s), 0.3 * track.speed);
    const Vec3 velocity =
        vec3_add_scaled(vec3_scale(track.ahead, track.speed), vec3_unit(track.aside), keenness * sideways);
    const double spare = 0.5 * fmax(now->thrust - now->gravity, 0);
    const double closing = motion_stopping_speed(fmin(spare, now->gravity), 4, fabs(track.above_m));
    const double climb = -track.descent - keenness * copysign(closing, track.above_m);
    const Vec3 level = vec3_sub(vec3_scale(vec3_sub(velocity, now->drift), 1 / response_s), now->disturbance);
    return (Push){level, now->net_g + (climb - now->climb)};
}

/* A craft that is late in gaining its speed flies on past the gate, as far as it may. */
bool gate_is_passed(const NavState *now) {
    const double range_m = geo_distance_m(now->up, now->flight->autopilot.goal, now->physics->body.radius_m);
    const double to_go_m = track_of(now).to_go_m;
    const bool ready = now->speed > SLOWEST_M_S + 1 && now->climb < -1;
    return to_go_m <= 0 && (ready || range_m < NEAREST_M + 20 || to_go_m < -2 * RUN_IN_M);
}
