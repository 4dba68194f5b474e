#include "sim/career/fleet.h"

#include "math/scalar.h"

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
    return fleet_has(career, craft) ||
           economy_rank(career->economy, career->hauled_kg) >= career->economy->craft[craft].rank;
}

void fleet_give(Career *career, int craft) { career->fleet.craft[craft].tenure = TENURE_OWNED; }

void fleet_lend(Career *career, int craft) {
    if (!fleet_has(career, craft)) career->fleet.craft[craft].tenure = TENURE_LENT;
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
    physics.rules.limits[CRITERION_DESCENT] = vehicle->world->scenario.rules.limits[CRITERION_DESCENT] *
                                              lerp(1, career->economy->terms.worn_limit_share, own->wear);
    if (craft == career->fleet.flown) return physics;
    physics.tuning = own->tuning;
    physics.clear = (ClearSpace){0};
    return physics;
}

Livery fleet_livery(const Career *career, int craft) {
    const FleetCraft *own = &career->fleet.craft[craft];
    const Paint *paint = &career->economy->paints[own->paint];
    Livery livery = {own->paint > 0, paint->body, paint->trim, own->wear};
    for (int i = 0; i < career->economy->upgrade_count; i++)
        if (career_has_upgrade(career, craft, i)) livery.parts |= 1u << career->economy->upgrades[i].part;
    return livery;
}

Livery fleet_own_livery(const Vehicle *vehicle) {
    return vehicle->career ? fleet_livery(vehicle->career, vehicle->career->fleet.flown) : (Livery){0};
}
