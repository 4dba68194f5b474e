#include "sim/fleet/commands.h"

#include "sim/career/depot.h"
#include "sim/career/fleet.h"
#include "sim/fleet/fuel.h"
#include "sim/fleet/hangar.h"
#include "sim/fleet/wear.h"

static void list_wares(Vehicle *vehicle, WareKind kind, const char *owned) {
    const Career *career = vehicle->career;
    for (int i = 0; i < hangar_count(career->economy, kind); i++) {
        const Ware ware = hangar_ware(career, kind, i);
        messages_post(&vehicle->messages, MESSAGE_REPLY, "%-18s %7.0f  %-14s  %s", ware.name, ware.price,
                      ware.owned ? owned : career->economy->ranks[ware.rank].title, ware.about);
    }
}

static void list_craft(Vehicle *vehicle) {
    const Career *career = vehicle->career;
    for (int i = 0; i < career->economy->craft_count; i++) {
        const Ware ware = hangar_ware(career, WARE_CRAFT, i);
        const CraftFacts facts = fleet_facts(vehicle, i);
        const char *standing = i == career->fleet.flown ? "flying"
                               : ware.owned             ? "owned"
                               : fleet_has(career, i)   ? "lent"
                                                        : career->economy->ranks[ware.rank].title;
        messages_post(
            &vehicle->messages, MESSAGE_REPLY,
            "%-12s %7.0f  %-14s  hold %5.0f kg  range %4.0f km  lift %.1f g  pay x%.1f  legs %.0f%% worn",
            ware.name, ware.price, standing, facts.hold_kg, facts.range_m / 1000, facts.lift_ratio,
            career->economy->craft[i].pay_share, 100 * career->fleet.craft[i].wear);
    }
}

static void report_fuel(Vehicle *vehicle, MessageKind kind) {
    const FuelFacts facts = fuel_facts(vehicle);
    messages_post(
        &vehicle->messages, kind,
        "Fuel: %.0f of %.0f kg, for %.0f credits. It is good for %.0f km, and the craft weighs %.0f kg.",
        facts.kg, vehicle->physics.craft.fuel_kg, facts.cost, facts.range_m / 1000, facts.mass_kg);
}

static bool order_fuel(Vehicle *vehicle, FuelOrder order, double kg, Error *error) {
    if (!fuel_order(vehicle, order, kg, error)) return false;
    report_fuel(vehicle, MESSAGE_NOTICE);
    fuel_warn(vehicle);
    return true;
}

static bool by_name(Vehicle *vehicle, WareKind kind, const char *name, bool (*order)(Vehicle *, int, Error *),
                    Error *error) {
    const int index = hangar_find(vehicle->career->economy, kind, name, error);
    return index != NONE && order(vehicle, index, error);
}

static bool give_order(Vehicle *vehicle, const Command *command, Error *error) {
    if (!depot_check(vehicle, error)) return false;
    switch (command->action) {
    case ACTION_BUY_CRAFT: return by_name(vehicle, WARE_CRAFT, command->name, hangar_buy_craft, error);
    case ACTION_CRAFT: return by_name(vehicle, WARE_CRAFT, command->name, hangar_change, error);
    case ACTION_UPGRADE: return by_name(vehicle, WARE_UPGRADE, command->name, hangar_upgrade, error);
    case ACTION_PAINT: return by_name(vehicle, WARE_PAINT, command->name, hangar_paint, error);
    case ACTION_REPAIR: return wear_repair(vehicle, error);
    case ACTION_FUEL: return order_fuel(vehicle, FUEL_AMOUNT, command->number, error);
    case ACTION_FUEL_FULL: return order_fuel(vehicle, FUEL_FULL, 0, error);
    default: return order_fuel(vehicle, FUEL_AUTO, 0, error);
    }
}

bool fleet_perform(Vehicle *vehicle, const Command *command, Error *error) {
    if (command->action == ACTION_HANGAR)
        list_craft(vehicle);
    else if (command->action == ACTION_UPGRADES)
        list_wares(vehicle, WARE_UPGRADE, "fitted");
    else if (command->action == ACTION_PAINTS)
        list_wares(vehicle, WARE_PAINT, "owned");
    else if (command->action == ACTION_FUEL && !command->given)
        report_fuel(vehicle, MESSAGE_REPLY);
    else
        return give_order(vehicle, command, error);
    return true;
}
