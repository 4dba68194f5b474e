/* Ballistic arcs to the site, worked in the frame of the stars.
 *
 * A conic that leaves radius r with slope u (climb over level speed) and has radius r/w after an angle a
 * obeys w = (1 - cos a) / L + cos a - u sin a, where L is the square of the level speed over the circular
 * speed (Bate, Mueller and White, Fundamentals of Astrodynamics, chapter 6). Each slope thus gives one arc.
 */
#include "flight/guidance/laws.h"
#include "math/exact.h"
#include "math/scalar.h"

static const double FLATTEST_ARRIVAL = 0.06; /* as a slope: flatter arcs would graze the mountains */
/* Arrival counts for less than the burn now, so an arc that is being flown stays the best one. */
static const double ARRIVAL_WEIGHT = 0.6;

typedef struct {
    double versine, sine; /* of the angle to go */
    double excess;        /* w - 1 */
    double circular_m_s;
    Vec3 up, toward, velocity;
} Transfer;

typedef struct {
    double slope, level_m_s, arrival_m_s, cost;
} Conic;

static Vec3 departure(const Transfer *transfer, const Conic *conic) {
    return vec3_scale(vec3_add_scaled(transfer->toward, transfer->up, conic->slope), conic->level_m_s);
}

/* `steepness` runs from -1, straight down, to 1, straight up. The equation above gives L = (1 - cos a) / (w -
 * cos a + u sin a). The slope of descent on arrival is (dw/da) / w, and by angular momentum the level speed
 * there is w times the first. Slopes that reach no arc, or arrive too flat, get penalties that lean toward
 * those that do, so the search has one minimum. */
static Conic conic_at(const Transfer *transfer, double steepness) {
    const double slope = steepness / (1 - fabs(steepness)), w = 1 + transfer->excess;
    const double divisor = transfer->excess + transfer->versine + slope * transfer->sine;
    if (divisor <= 0) return (Conic){.cost = 1e9 * (2 - steepness)};
    const double l = transfer->versine / divisor;
    const double arrival_slope = (transfer->sine / l - transfer->sine - slope * (1 - transfer->versine)) / w;
    Conic conic = {.slope = slope, .level_m_s = transfer->circular_m_s * sqrt(l)};
    conic.arrival_m_s = conic.level_m_s * w * sqrt(1 + arrival_slope * arrival_slope);
    conic.cost = vec3_distance(departure(transfer, &conic), transfer->velocity) +
                 ARRIVAL_WEIGHT * conic.arrival_m_s + 1e6 * fmax(FLATTEST_ARRIVAL - arrival_slope, 0);
    return conic;
}

/* A golden-section search. Each step keeps 0.618 of the interval, so 28 leave about a millionth. */
static Conic cheapest(const Transfer *transfer) {
    const double golden = (sqrt(5) - 1) / 2;
    double low = -0.9999, high = 0.9999, inner = lerp(low, high, golden);
    Conic best = conic_at(transfer, inner);
    for (int i = 0; i < 28; i++) {
        const double trial = low + high - inner;
        const Conic conic = conic_at(transfer, trial);
        const double dropped = conic.cost < best.cost ? inner : trial;
        if (conic.cost < best.cost) {
            best = conic;
            inner = trial;
        }
        if (dropped < inner)
            low = dropped;
        else
            high = dropped;
    }
    return best;
}

/* The versine, 1 - cos a, is half the chord's square, which stays accurate for the shortest hops. */
static Transfer transfer_to(const NavState *now, Vec3 aim) {
    const Vec3 there = vec3_unit(aim), chord = vec3_sub(there, now->up), across = vec3_reject(chord, now->up);
    const bool far_side = vec3_dot(there, now->up) < -0.9999;
    return (Transfer){.versine = fmax(vec3_dot(chord, chord) / 2, 1e-18),
                      .sine = vec3_length(across),
                      .excess = now->distance_m / vec3_length(aim) - 1,
                      .circular_m_s = sqrt(now->gravity * now->distance_m),
                      .up = now->up,
                      .toward = far_side ? now->toward : vec3_unit(across),
                      .velocity = vec3_add(now->flight->velocity,
                                           vec3_cross(physics_spin(now->physics), now->flight->position))};
}

/* By Simpson's rule on dt = r^2 / h da, where h is the angular momentum: `middle` and `end` are w at a / 2
 * and at a. */
static double duration_s(const NavState *now, const Transfer *transfer, const Conic *conic) {
    if (conic->level_m_s <= 0) return 0;
    const double l = conic->level_m_s * conic->level_m_s / (transfer->circular_m_s * transfer->circular_m_s);
    const double half_sine = sqrt(transfer->versine / 2),
                 half_cosine = sqrt(fmax(1 - transfer->versine / 2, 0));
    const double middle = fmax((1 - half_cosine) / l + half_cosine - conic->slope * half_sine, 0.1),
                 end = 1 + transfer->excess;
    const double angle = 2 * exact_atan2(half_sine, half_cosine);
    return angle * now->distance_m / conic->level_m_s * (1 + 4 / (middle * middle) + 1 / (end * end)) / 6;
}

Arc arc_to_site(const NavState *now) {
    const Vec3 site = now->flight->autopilot.site;
    const Vec3 aim =
        vec3_add_scaled(site, vec3_unit(site), now->tuning[TUNING_GATE_M] - now->physics->craft.foot.z);
    Transfer transfer = transfer_to(now, aim);
    Conic best = cheapest(&transfer);
    /* The site moves on while the craft flies, so it aims at where the site will be, and repeats. Once is
     * enough for the Moon (2.7e-6 rad/s); Mars (7.1e-5) gets three. */
    const double spin = physics_spin(now->physics).z;
    for (int i = 0; i < (spin == 0 ? 0 : fabs(spin) < 1e-5 ? 1 : 3); i++) {
        const Quat turn = quat_from_rotation((Vec3){0, 0, spin * duration_s(now, &transfer, &best)});
        transfer = transfer_to(now, quat_rotate(turn, aim));
        best = cheapest(&transfer);
    }
    const Vec3 change = vec3_sub(departure(&transfer, &best), transfer.velocity);
    return (Arc){change, best.arrival_m_s, vec3_length(vec3_add(now->drift, vec3_reject(change, now->up)))};
}

/* Along the change of velocity, spread over at least three runs of the guidance so that it does not
 * overshoot. Where that is too flat to keep the craft climbing, it holds up its weight too, less so in the
 * last 10 s of the burn, and leaves some thrust for gaining speed. */
Push arc_boost(const NavState *now, const Arc *arc) {
    const double burn_s = fmax(vec3_length(arc->change) / now->thrust, 0.3 + 1.3 * now->lag_s);
    const double upward = vec3_dot(arc->change, now->up) / burn_s;
    const double climbing = fmin(upward / 2 + now->net_g * smoothstep(0, 10, burn_s), 0.95 * now->thrust);
    return (Push){vec3_scale(vec3_reject(arc->change, now->up), 1 / burn_s), fmax(upward, climbing)};
}
