/* Ballistic arcs to the site, worked in the frame of the stars.
 *
 * A conic that leaves radius r with slope u (climb over level speed) and has radius r/w after an angle a
 * obeys w = (1 - cos a) / L + cos a - u sin a, where L is the square of the level speed over the circular
 * speed (Bate, Mueller and White, Fundamentals of Astrodynamics, chapter 6). Each slope thus gives one arc.
 */
#include "flight/guidance/guidance.h"
#include "math/exact.h"
#include "math/scalar.h"

static const double FLATTEST_ARRIVAL = 0.06; /* as a slope: flatter arcs would graze the mountains */

typedef struct {
    double versine, sine; /* of the angle to go */
    double excess;        /* w - 1 */
    double circular_m_s;
    Vec3 up, toward, velocity;
} Family;

typedef struct {
    double slope, level_m_s, arrival_m_s, cost;
} Member;

static Vec3 departure(const Family *family, const Member *member) {
    return vec3_scale(vec3_add_scaled(family->toward, family->up, member->slope), member->level_m_s);
}

/* `steepness` runs from -1, straight down, to 1, straight up. */
static Member member_at(const Family *family, double steepness) {
    const double slope = steepness / (1 - fabs(steepness)), w = 1 + family->excess;
    const double divisor = family->excess + family->versine + slope * family->sine;
    if (divisor <= 0) return (Member){.cost = 1e9 * (2 - steepness)};
    const double l = family->versine / divisor;
    const double arrival_slope = (family->sine / l - family->sine - slope * (1 - family->versine)) / w;
    Member member = {slope, family->circular_m_s * sqrt(l), 0, 0};
    member.arrival_m_s = member.level_m_s * w * sqrt(1 + arrival_slope * arrival_slope);
    /* Arrival counts for less than the burn now, so an arc that is being flown stays the best one. */
    member.cost = vec3_distance(departure(family, &member), family->velocity) + 0.6 * member.arrival_m_s +
                  1e6 * fmax(FLATTEST_ARRIVAL - arrival_slope, 0);
    return member;
}

/* A golden-section search. */
static Member cheapest(const Family *family) {
    const double golden = (sqrt(5) - 1) / 2;
    double low = -0.9999, high = 0.9999, inner = lerp(low, high, golden);
    Member best = member_at(family, inner);
    for (int i = 0; i < 28; i++) {
        const double trial = low + high - inner;
        const Member member = member_at(family, trial);
        const double dropped = member.cost < best.cost ? inner : trial;
        if (member.cost < best.cost) {
            best = member;
            inner = trial;
        }
        *(dropped < inner ? &low : &high) = dropped;
    }
    return best;
}

static Family family_to(const Situation *now, Vec3 aim) {
    const Vec3 there = vec3_unit(aim), chord = vec3_sub(there, now->up), across = vec3_reject(chord, now->up);
    const bool far_side = vec3_dot(there, now->up) < -0.9999;
    return (Family){.versine = fmax(vec3_dot(chord, chord) / 2, 1e-18),
                    .sine = vec3_length(across),
                    .excess = now->distance_m / vec3_length(aim) - 1,
                    .circular_m_s = sqrt(now->gravity * now->distance_m),
                    .up = now->up,
                    .toward = far_side ? now->toward : vec3_unit(across),
                    .velocity = vec3_add(now->flight->velocity,
                                         vec3_cross(physics_spin(now->physics), now->flight->position))};
}

/* By Simpson's rule on dt = r^2 / h da. */
static double duration_s(const Situation *now, const Family *family, const Member *member) {
    if (member->level_m_s <= 0) return 0;
    const double l = member->level_m_s * member->level_m_s / (family->circular_m_s * family->circular_m_s);
    const double half_sine = sqrt(family->versine / 2), half_cosine = sqrt(fmax(1 - family->versine / 2, 0));
    const double middle = fmax((1 - half_cosine) / l + half_cosine - member->slope * half_sine, 0.1),
                 end = 1 + family->excess;
    const double angle = 2 * exact_atan2(half_sine, half_cosine);
    return angle * now->distance_m / member->level_m_s * (1 + 4 / (middle * middle) + 1 / (end * end)) / 6;
}

Arc arc_to_site(const Situation *now) {
    const Vec3 site = now->flight->autopilot.site;
    const Vec3 aim =
        vec3_add_scaled(site, vec3_unit(site), now->tuning[TUNING_GATE_M] - now->physics->craft.foot.z);
    Family family = family_to(now, aim);
    Member best = cheapest(&family);
    /* The site moves on while the craft flies. A body that turns fast needs a second look. */
    const double spin = physics_spin(now->physics).z;
    for (int i = 0; i < (spin == 0 ? 0 : fabs(spin) < 1e-5 ? 1 : 3); i++) {
        const Quat turn = quat_from_rotation((Vec3){0, 0, spin * duration_s(now, &family, &best)});
        family = family_to(now, quat_rotate(turn, aim));
        best = cheapest(&family);
    }
    const Vec3 change = vec3_sub(departure(&family, &best), family.velocity);
    return (Arc){change, best.arrival_m_s, vec3_length(vec3_add(now->drift, vec3_reject(change, now->up)))};
}

/* Along the change of velocity. Where that is too flat to keep the craft climbing, it holds up its weight
 * too. */
Push arc_boost(const Situation *now, const Arc *arc) {
    const double burn_s = fmax(vec3_length(arc->change) / now->thrust, 0.3);
    const double upward = vec3_dot(arc->change, now->up) / burn_s;
    const double climbing = fmin(upward / 2 + now->sag * smoothstep(0, 10, burn_s), 0.95 * now->thrust);
    return (Push){vec3_scale(vec3_reject(arc->change, now->up), 1 / burn_s), fmax(upward, climbing)};
}
