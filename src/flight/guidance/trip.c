#include "flight/guidance/trip.h"

#include "math/exact.h"
#include "math/scalar.h"

/* The allowances on top of the ideal arc. They were fitted to flown hops, to err on the safe side. */
static const double STEERING_LOSS = 1.04;
/* The loss to gravity for each unit of weight over thrust: a short hop burns at 45 degrees, a long one level.
 */
static const double STEEP_LOSS = 0.45, FLAT_LOSS = 0.17;
/* Lifting off and the final descent: as seconds of hovering, and as time. */
static const double HOVER_S = 40, EXTRA_S = 25;
/* Picking a slung load up and setting it down, and each second of an engine's lag, as seconds of both. */
static const double SLING_S = 52, LAG_S = 10;
/* Beyond this weight over thrust, most of a burn goes on staying up, and the loss grows faster. */
static const double HEAVY = 0.8, HEAVY_LOSS = 0.75;

/* The cheapest arc over an angle a leaves at (pi - a) / 4 above the horizon, and its speed squared is 2
 * sin(a/2) / (1 + sin(a/2)) of the circular speed's. That speed is paid twice. The coast takes the distance
 * over the level speed, lengthened by a fitted term for the slowing near the top of a high arc. The two burns
 * take v / (T - g / 2) each, and half of that is on top of the coast. With under 5% of thrust to spare it
 * cannot hop. */
static Trip hop(const Physics *physics, double distance_m, double fuel_kg, double cargo_kg) {
    const Craft *craft = &physics->craft;
    const double gravity = physics_gravity_m_s2(physics), radius_m = physics->body.radius_m;
    const double thrust = craft->thrust_n / (craft->dry_kg + fuel_kg + cargo_kg);
    if (thrust <= 1.05 * gravity) return (Trip){INFINITY, INFINITY, INFINITY};
    const double angle = fmin(distance_m / radius_m, PI), sine = exact_sin(angle / 2);
    const double speed = sqrt(gravity * radius_m * 2 * sine / (1 + sine));
    const double weight = gravity / (thrust - 0.5 * gravity), flatness = angle / PI;
    const double losses = STEERING_LOSS + weight * lerp(STEEP_LOSS, FLAT_LOSS, sqrt(flatness)) +
                          HEAVY_LOSS * fmax(weight - HEAVY, 0) * (1 - sqrt(flatness));
    const double handling_s = (craft->cable_m > 0 && cargo_kg > 0 ? SLING_S : 0) + LAG_S * craft->lag_s;
    const double climb = exact_sin((PI - angle) / 4);
    const double coasting_s =
        (distance_m + 0.35 * climb * distance_m * angle) / (fmax(speed, 1) * sqrt(1 - climb * climb));
    return (Trip){.delta_v_m_s = 2 * speed * losses + (HOVER_S + handling_s) * gravity,
                  .duration_s = coasting_s +
                                speed / (thrust - 0.5 * gravity) * (1 + 2 * fmax(weight - HEAVY, 0)) +
                                EXTRA_S + handling_s};
}

Trip autopilot_trip(const Physics *physics, double distance_m, double cargo_kg) {
    const Craft *craft = &physics->craft;
    const double mass_kg = craft->dry_kg + craft->fuel_kg + cargo_kg;
    Trip trip = hop(physics, distance_m, craft->fuel_kg, cargo_kg);
    if (trip.delta_v_m_s > craft_delta_v_m_s(craft, craft->fuel_kg, cargo_kg))
        trip.fuel_kg = INFINITY;
    else if (craft->fuel_kg > 0)
        trip.fuel_kg = mass_kg * (1 - exact_exp(-trip.delta_v_m_s / craft->exhaust_m_s));
    return trip;
}

/* By bisection, to a millionth of half the circumference. */
double autopilot_range_m(const Physics *physics, double fuel_kg, double cargo_kg) {
    const double have_m_s = craft_delta_v_m_s(&physics->craft, fuel_kg, cargo_kg);
    double enough_m = 0, too_far_m = PI * physics->body.radius_m;
    if (hop(physics, too_far_m, fuel_kg, cargo_kg).delta_v_m_s <= have_m_s) return too_far_m;
    for (int i = 0; i < 20; i++) {
        const double middle_m = (enough_m + too_far_m) / 2;
        if (hop(physics, middle_m, fuel_kg, cargo_kg).delta_v_m_s <= have_m_s)
            enough_m = middle_m;
        else
            too_far_m = middle_m;
    }
    return enough_m;
}
