#include "sim/fleet/fuel.h"

#include "flight/guidance/trip.h"
#include "math/exact.h"
#include "sim/career/ledger.h"
#include "sim/career/market.h"

#define STEP_KG 10.0     /* the usual load is rounded up to this */
#define AT_REST_M_S 60.0 /* any faster, and the range from rest says little */
enum { SIZING_ROUNDS = 3 };

static double price_per_kg(const Vehicle *vehicle) {
    return market_fuel_per_kg(vehicle, vehicle->world->sites->pads[vehicle->career->last_pad].base);
}

static double range_m(const Vehicle *vehicle) {
    return autopilot_range_m(&vehicle->physics, vehicle->flight.fuel_kg, vehicle->flight.cargo_kg);
}

FuelFacts fuel_facts(const Vehicle *vehicle) {
    const Physics *physics = &vehicle->physics;
    const double kg = vehicle->flight.fuel_kg,
                 mass_kg = physics->craft.dry_kg + kg + vehicle->flight.cargo_kg;
    return (FuelFacts){kg, round(kg * price_per_kg(vehicle)), mass_kg,
                       physics->craft.thrust_n / (mass_kg * physics_gravity_m_s2(physics)), range_m(vehicle)};
}

/* The craft with a tank just large enough for a hop of this length. A lighter craft loses less to
 * gravity, so the rocket equation is solved again from each answer. */
static Physics sized_for(const Career *career, const Physics *physics, double distance_m, double cargo_kg) {
    const Craft *craft = &physics->craft;
    const double reserve_m_s = career_rank(career)->reserve_s * physics_gravity_m_s2(physics);
    Physics sized = *physics;
    for (int i = 0; i < SIZING_ROUNDS; i++) {
        const double hop_m_s = autopilot_trip(&sized, distance_m, cargo_kg).delta_v_m_s;
        const double need_m_s = hop_m_s * career->economy->terms.fuel_margin + reserve_m_s;
        if (!(need_m_s < craft_delta_v_m_s(craft, craft->fuel_kg, cargo_kg))) break;
        const double kg = (craft->dry_kg + cargo_kg) * (exact_exp(need_m_s / craft->exhaust_m_s) - 1);
        sized.craft.fuel_kg = fmin(STEP_KG * ceil(kg / STEP_KG), craft->fuel_kg);
    }
    return sized;
}

double fuel_hop_kg(const Career *career, const Physics *physics, double distance_m, double cargo_kg) {
    const Physics sized = sized_for(career, physics, distance_m, cargo_kg);
    return autopilot_trip(&sized, distance_m, cargo_kg).fuel_kg;
}

static double usual_kg_to(const Vehicle *vehicle, int pad) {
    const Career *career = vehicle->career;
    if (pad == NONE || pad == career->last_pad) return 0;
    const Pad *pads = vehicle->world->sites->pads;
    if (sites_pad_is_underground(&pads[pad]) || sites_pad_is_underground(&pads[career->last_pad]))
        return vehicle->physics.craft.fuel_kg;
    const double distance_m = world_distance_m(vehicle->world, career->last_pad, pad);
    return sized_for(career, &vehicle->physics, distance_m, career_cargo_kg(career)).craft.fuel_kg;
}

double fuel_usual_kg(const Vehicle *vehicle) {
    const Career *career = vehicle->career;
    double kg = usual_kg_to(vehicle, vehicle->target);
    if (kg == 0 || career_sortie(career)) return vehicle->physics.craft.fuel_kg;
    for (const Lot *lot = career->hold; lot < career->hold + career->hold_count; lot++)
        kg = fmax(kg, usual_kg_to(vehicle, lot->destination));
    return kg;
}

bool fuel_reaches_target(const Vehicle *vehicle) {
    const Target target = vehicle_target(vehicle);
    return !target.name || target.distance_m <= fmax(range_m(vehicle), target.radius_m);
}

void fuel_fill(Vehicle *vehicle) {
    const Career *career = vehicle->career;
    if (!career || career->pad == NONE) return;
    const Fuelling *fuel = &career->fleet.fuel;
    const double tank_kg = vehicle->physics.craft.fuel_kg;
    vehicle->flight.fuel_kg = vehicle->start_fuel_kg = fuel->order == FUEL_AUTO ? fuel_usual_kg(vehicle)
                                                       : fuel->order == FUEL_FULL
                                                           ? tank_kg
                                                           : fmin(fuel->ordered_kg, tank_kg);
}

bool fuel_order(Vehicle *vehicle, FuelOrder order, double kg, Error *error) {
    const double tank_kg = vehicle->physics.craft.fuel_kg;
    if (order == FUEL_AMOUNT && kg > ceil(tank_kg))
        return error_set(error, "the tank holds %.0f kg", tank_kg);
    Fuelling *fuel = &vehicle->career->fleet.fuel;
    fuel->order = order;
    fuel->ordered_kg = order == FUEL_AMOUNT ? kg : 0;
    fuel_fill(vehicle);
    vehicle_cue(vehicle, CUE_CARGO);
    return true;
}

void fuel_warn(Vehicle *vehicle) {
    if (!vehicle->career || vehicle->flight.status == FLIGHT_CRASHED ||
        vec3_length(vehicle->flight.velocity) > AT_REST_M_S || fuel_reaches_target(vehicle))
        return;
    const Target target = vehicle_target(vehicle);
    const char *advice = vehicle->career->pad == NONE ? " Land at a depot, and choose it there."
                         : vehicle->flight.fuel_kg < vehicle->physics.craft.fuel_kg ? " Order more."
                                                                                    : "";
    messages_post(&vehicle->messages, MESSAGE_WARNING,
                  "%s is %.0f km away, and the fuel is good for %.0f km.%s", target.name,
                  target.distance_m / 1000, range_m(vehicle) / 1000, advice);
}

void fuel_depart(Vehicle *vehicle) { vehicle->career->fleet.fuel.per_kg = price_per_kg(vehicle); }

static double left_kg(const Vehicle *vehicle) {
    return fmin(vehicle->flight.fuel_kg, vehicle->start_fuel_kg);
}

/* The Guild covers what a pilot cannot pay, so nobody is ever grounded. */
void fuel_bill(Vehicle *vehicle) {
    Career *career = vehicle->career;
    const double per_kg = career->fleet.fuel.per_kg;
    const double returned = round(left_kg(vehicle) * per_kg * career->economy->terms.fuel_return_share);
    ledger_add_line(career, -vehicle->start_fuel_kg * per_kg, 0, "Fuel, %.0f kg", vehicle->start_fuel_kg);
    if (returned > 0)
        ledger_add_line(career, returned, 0, "Unburnt fuel sold back, %.0f kg", left_kg(vehicle));
    const double shortfall = -(career->credits + career->debrief.entry.credits);
    if (shortfall > 0) ledger_add_line(career, shortfall, 0, "The Guild covers the rest");
}

void fuel_top_up(Vehicle *vehicle) {
    Career *career = vehicle->career;
    const double kg = vehicle->start_fuel_kg - left_kg(vehicle);
    const double cost = fmin(round(kg * career->fleet.fuel.per_kg), career->credits);
    career->credits -= cost;
    if (cost > 0)
        messages_post(&vehicle->messages, MESSAGE_NOTICE, "Topped up with %.0f kg of fuel, for %.0f cr.", kg,
                      cost);
}
