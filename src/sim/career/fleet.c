#include "sim/career/fleet.h"

#include "flight/guidance/trip.h"

void fleet_begin(Career *career) {
    Fleet *fleet = &career->fleet;
    for (int i = 0; i < CRAFT_MAX; i++) fleet->craft[i].tuning = tuning_default();
    fleet->paints[0] = true;
    fleet_give(career, 0);
}

bool fleet_load_tunings(Vehicle *vehicle, Error *error) {
    Career *career = vehicle->career;
    for (int i = 0; i < career->economy->craft_count; i++)
        if (!tuning_load_user(&career->fleet.craft[i].tuning, career->economy->craft[i].name, error))
            return false;
    vehicle->physics.tuning = career->fleet.craft[career->fleet.flown].tuning;
    return true;
}

bool fleet_may_have(const Career *career, int craft) {
    return fleet_has(career, craft) || career_promotions(career) >= career->economy->craft[craft].rank;
}

void fleet_give(Career *career, int craft) { career->fleet.craft[craft].tenure = TENURE_OWNED; }

void fleet_lend(Career *career, int craft) {
    if (!fleet_has(career, craft)) career->fleet.craft[craft].tenure = TENURE_LENT;
}

double fleet_descent_limit_m_s(const Vehicle *vehicle, double wear) {
    const double new_m_s = vehicle->world->scenario.rules.limits[CRITERION_DESCENT];
    const double lost_m_s = new_m_s * wear * (1 - vehicle->career->economy->terms.worn_limit_share);
    return fmax(new_m_s - round(10 * lost_m_s) / 10, 0.1);
}

Physics fleet_physics(const Vehicle *vehicle, int craft) {
    const Career *career = vehicle->career;
    const FleetCraft *own = &career->fleet.craft[craft];
    const Upgrade fittings = career_fittings_of(career, craft);
    Physics physics = vehicle->physics;
    physics.craft = career->economy->craft[craft].craft;
    physics.craft.fuel_kg *= fittings.fuel;
    physics.craft.exhaust_m_s *= fittings.exhaust;
    physics.craft.thrust_n *= fittings.thrust;
    const bool flown = craft == career->fleet.flown;
    physics.rules.limits[CRITERION_DESCENT] =
        fleet_descent_limit_m_s(vehicle, flown ? career->fleet.wear_in_effect : own->wear);
    if (flown) return physics;
    physics.tuning = own->tuning;
    physics.clear = (ClearSpace){0};
    return physics;
}

CraftFacts fleet_facts(const Vehicle *vehicle, int craft) {
    const Physics physics = fleet_physics(vehicle, craft);
    const Craft *fitted = &physics.craft;
    const double mass_kg = fitted->dry_kg + fitted->fuel_kg + fitted->cargo_kg;
    return (CraftFacts){fitted->cargo_kg, fitted->fuel_kg,
                        autopilot_range_m(&physics, fitted->fuel_kg, fitted->cargo_kg),
                        fitted->thrust_n / (mass_kg * physics_gravity_m_s2(&physics))};
}

Livery fleet_livery(const Career *career, int craft) {
    return fleet_livery_in(career, craft, career->fleet.craft[craft].paint);
}

Livery fleet_livery_in(const Career *career, int craft, int paint) {
    const Paint *colours = &career->economy->paints[paint];
    Livery livery = {paint > 0, colours->body, colours->trim, career->fleet.craft[craft].wear};
    for (int i = 0; i < career->economy->upgrade_count; i++)
        if (career_has_upgrade(career, craft, i)) livery.parts |= 1u << career->economy->upgrades[i].part;
    return livery;
}

Livery fleet_own_livery(const Vehicle *vehicle) {
    return vehicle->career ? fleet_livery(vehicle->career, vehicle->career->fleet.flown) : (Livery){0};
}
