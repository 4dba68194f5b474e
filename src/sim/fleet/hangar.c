#include "sim/fleet/hangar.h"

#include "sim/career/depot.h"
#include "sim/career/fleet.h"
#include "sim/career/ledger.h"
#include "sim/fleet/fuel.h"
#include "sim/fleet/wear.h"

static NameTable names_of(const Economy *economy, WareKind kind) {
    return kind == WARE_CRAFT     ? NAME_TABLE(economy->craft, economy->craft_count)
           : kind == WARE_UPGRADE ? NAME_TABLE(economy->upgrades, economy->upgrade_count)
                                  : NAME_TABLE(economy->paints, economy->paint_count);
}

int hangar_count(const Economy *economy, WareKind kind) { return names_of(economy, kind).count; }

int hangar_find(const Economy *economy, WareKind kind, const char *name, Error *error) {
    static const char *const KINDS[] = {
        [WARE_CRAFT] = "craft", [WARE_UPGRADE] = "upgrade", [WARE_PAINT] = "paint"};
    return depot_find_name(name, KINDS[kind], names_of(economy, kind), error);
}

Ware hangar_ware(const Career *career, WareKind kind, int index) {
    const Economy *economy = career->economy;
    const Fleet *fleet = &career->fleet;
    if (kind == WARE_CRAFT) {
        const CraftForSale *sale = &economy->craft[index];
        return (Ware){sale->name, sale->about, sale->price, sale->rank,
                      fleet->craft[index].tenure == TENURE_OWNED};
    }
    if (kind == WARE_PAINT) {
        const Paint *paint = &economy->paints[index];
        return (Ware){paint->name, paint->about, paint->price, paint->rank, fleet->paints[index]};
    }
    const Upgrade *upgrade = &economy->upgrades[index];
    const double share = upgrade->papers ? 1 : economy->craft[fleet->flown].parts_share;
    return (Ware){upgrade->name, upgrade->about, round(upgrade->price * share), upgrade->rank,
                  career_has_upgrade(career, fleet->flown, index)};
}

static bool check_not_lent(const Career *career, Error *error) {
    const int flown = career->fleet.flown;
    return career->fleet.craft[flown].tenure == TENURE_OWNED ||
           error_set(error, "the %s is only lent to you", career->economy->craft[flown].name);
}

bool hangar_check_buy(const Career *career, WareKind kind, int index, Error *error) {
    const Economy *economy = career->economy;
    const Ware ware = hangar_ware(career, kind, index);
    const char *article = kind == WARE_CRAFT ? "the " : "";
    if (ware.owned) return error_set(error, "you have %s%s already", article, ware.name);
    if (kind == WARE_UPGRADE && !economy->upgrades[index].papers && !check_not_lent(career, error))
        return false;
    if (career_promotions(career) < ware.rank)
        return error_set(error, "%s%s is for %s and above", article, ware.name,
                         economy->ranks[ware.rank].title);
    return ware.price <= career->credits || error_set(error, "%s%s costs %.0f credits, and you have %.0f",
                                                      article, ware.name, ware.price, career->credits);
}

static bool pay_for(Vehicle *vehicle, WareKind kind, int index, Error *error) {
    Career *career = vehicle->career;
    if (!hangar_check_buy(career, kind, index, error)) return false;
    career->credits -= hangar_ware(career, kind, index).price;
    vehicle_cue(vehicle, CUE_CARGO);
    return true;
}

bool hangar_buy_craft(Vehicle *vehicle, int craft, Error *error) {
    if (!pay_for(vehicle, WARE_CRAFT, craft, error)) return false;
    fleet_give(vehicle->career, craft);
    messages_post(&vehicle->messages, MESSAGE_NOTICE, "The %s is yours. Change to it in any hangar.",
                  vehicle->career->economy->craft[craft].name);
    return true;
}

bool hangar_upgrade(Vehicle *vehicle, int upgrade, Error *error) {
    Career *career = vehicle->career;
    const Upgrade *bought = &career->economy->upgrades[upgrade];
    if (!pay_for(vehicle, WARE_UPGRADE, upgrade, error)) return false;
    (bought->papers ? career->papers : career->fleet.craft[career->fleet.flown].parts)[upgrade] = true;
    ledger_fit_craft(vehicle);
    messages_post(&vehicle->messages, MESSAGE_NOTICE, "%s: %s. %s", bought->papers ? "Signed" : "Fitted",
                  bought->name, bought->about);
    return true;
}

bool hangar_paint(Vehicle *vehicle, int paint, Error *error) {
    Fleet *fleet = &vehicle->career->fleet;
    const char *name = vehicle->career->economy->paints[paint].name;
    if (fleet->craft[fleet->flown].paint == paint)
        return error_set(error, "the %s is in %s already", vehicle->stock.name, name);
    if (!check_not_lent(vehicle->career, error) ||
        (!fleet->paints[paint] && !pay_for(vehicle, WARE_PAINT, paint, error)))
        return false;
    fleet->paints[paint] = true;
    fleet->craft[fleet->flown].paint = paint;
    vehicle_cue(vehicle, CUE_CARGO);
    messages_post(&vehicle->messages, MESSAGE_NOTICE, "The %s is painted: %s.", vehicle->stock.name, name);
    return true;
}

bool hangar_check_change(const Vehicle *vehicle, int craft, Error *error) {
    const Career *career = vehicle->career;
    const char *name = career->economy->craft[craft].name;
    if (craft == career->fleet.flown) return error_set(error, "you are flying the %s already", name);
    if (!fleet_has(career, craft)) return error_set(error, "you have no %s yet: buy craft %s", name, name);
    if (career->pad != NONE && !sites_pad_has_lift(&vehicle->world->sites->pads[career->pad]))
        return error_set(error, "there is no hangar here: change craft at a pad with a lift");
    const Lot *sortie = career_sortie(career);
    if (sortie && job_is_slung(sortie->job.kind)) return career_check_no_sortie(career, error);
    if (career_cargo_kg(career) > career_capacity_in(career, craft))
        return error_set(error, "the %s carries %g kg, and you have %g kg aboard: unload or sell some first",
                         name, career_capacity_in(career, craft), career_cargo_kg(career));
    return true;
}

/* Shippers size their loads to the hold. The board is not drawn again, or changing craft would be a way to
 * get another. */
static void resize_offers(Career *career, double factor) {
    for (Lot *offer = career->offers; offer < career->offers + career->offer_count; offer++) {
        if (job_is_sortie(offer->job.kind) || catalogue_find(career->catalogue, offer->job.title) != NONE)
            continue;
        const double kg = fmax(round(offer->kg * factor), 1);
        offer->pay *= kg / fmax(offer->kg, 1);
        offer->kg = kg;
    }
}

bool hangar_change(Vehicle *vehicle, int craft, Error *error) {
    if (!hangar_check_change(vehicle, craft, error)) return false;
    Fleet *fleet = &vehicle->career->fleet;
    const Pad *pad = &vehicle->world->sites->pads[vehicle->career->pad];
    resize_offers(vehicle->career,
                  career_capacity_in(vehicle->career, craft) / career_capacity_kg(vehicle->career));
    fleet->craft[fleet->flown].tuning = vehicle->physics.tuning;
    vehicle->physics = fleet_physics(vehicle, craft);
    fleet->flown = craft;
    if (fleet->fuel.order == FUEL_AMOUNT) fleet->fuel.order = FUEL_AUTO;
    wear_take_effect(vehicle);
    fuel_fill(vehicle);
    flight_park(&vehicle->physics, &vehicle->flight, pad->direction,
                geo_angles(vehicle->flight.position, vehicle->flight.attitude).heading_rad);
    vehicle_cue(vehicle, CUE_RESET);
    vehicle_cue(vehicle, CUE_CARGO);
    messages_post(&vehicle->messages, MESSAGE_NOTICE, "The %s is on the lift%s.", vehicle->stock.name,
                  vehicle->career->hold_count ? ", with your cargo aboard" : "");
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
