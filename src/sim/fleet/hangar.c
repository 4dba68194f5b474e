#include "sim/fleet/hangar.h"

#include "sim/career/fleet.h"
#include "sim/career/ledger.h"

bool hangar_check_change(const Vehicle *vehicle, int craft, Error *error) {
    const Career *career = vehicle->career;
    const char *name = career->economy->craft[craft].name;
    if (craft == career->fleet.flown) return error_set(error, "you are flying the %s already", name);
    if (!fleet_has(career, craft)) return error_set(error, "you have no %s", name);
    if (career_cargo_kg(career) > career_capacity_in(career, craft))
        return error_set(error, "the %s carries %g kg, and you have %g kg aboard: unload or sell some first",
                         name, career_capacity_in(career, craft), career_cargo_kg(career));
    return true;
}

bool hangar_change(Vehicle *vehicle, int craft, Error *error) {
    if (!hangar_check_change(vehicle, craft, error)) return false;
    Fleet *fleet = &vehicle->career->fleet;
    const Pad *pad = &vehicle->world->sites->pads[vehicle->career->pad];
    fleet->craft[fleet->flown].tuning = vehicle->physics.tuning;
    vehicle->physics = fleet_physics(vehicle, craft);
    fleet->flown = craft;
    ledger_fit_craft(vehicle);
    vehicle->flight.fuel_kg = vehicle->physics.craft.fuel_kg;
    flight_park(&vehicle->physics, &vehicle->flight, pad->direction, pad->heading_rad);
    vehicle_cue(vehicle, CUE_RESET);
    vehicle_cue(vehicle, CUE_CARGO);
    return true;
}

bool hangar_take_back(Vehicle *vehicle, int craft, Error *error) {
    Career *career = vehicle->career;
    Fleet *fleet = &career->fleet;
    if (fleet->craft[craft].tenure != TENURE_LENT) return true;
    for (int other = 0; fleet->flown == craft && other < career->economy->craft_count; other++)
        if (other != craft && fleet_has(career, other)) hangar_change(vehicle, other, error);
    if (fleet->flown == craft) return false;
    fleet->craft[craft] = (FleetCraft){.tuning = fleet->craft[craft].tuning};
    return true;
}
