#include "sim/founding/building.h"

#include <stdio.h>
#include <string.h>

#include "sim/career/depot.h"
#include "sim/career/fleet.h"
#include "sim/career/undo.h"
#include "sim/fleet/hangar.h"
#include "sim/founding/claim.h"
#include "sim/jobs/make.h"
#include "sim/jobs/sortie.h"

static const char AT[] = " at ";

int building_occupant(const World *world, int base, int module) {
    const Module *items = world->modules->items;
    for (int i = 0; i < world->modules->count; i++)
        if (base_has_module(&world->sites->bases[base], i) &&
            items[i].foundation_m[0] == items[module].foundation_m[0] &&
            items[i].foundation_m[1] == items[module].foundation_m[1])
            return i;
    return NONE;
}

bool building_check(const Vehicle *vehicle, int base, int module, Error *error) {
    const World *world = vehicle->world;
    const Career *career = vehicle->career;
    const Base *site = &world->sites->bases[base];
    const Module *items = world->modules->items, *wanted = &items[module];
    const int occupant = building_occupant(world, base, module);
    if (occupant == module) return error_set(error, "%s has its %s already", site->name, wanted->name);
    if (occupant != NONE) return error_set(error, "its foundation is taken by the %s", items[occupant].name);
    if (wanted->needs != NONE && !base_has_module(site, wanted->needs))
        return error_set(error, "%s needs its %s first", site->name, items[wanted->needs].name);
    const Pad *here = career->pad == NONE ? NULL : &world->sites->pads[career->pad];
    if (!here || here->base == base || !sites_pad_has_lift(here))
        return error_set(error, "modules are loaded at any other base's pad that has a lift");
    if (career->estate.stage == ESTATE_DELIVERED)
        return error_set(error, "the %s is still being bolted down: wait for the lift",
                         career->estate.module);
    if (!career_check_no_sortie(career, error)) return false;
    const double due = wanted->price - career->estate.deposit;
    return due <= career->credits ||
           error_set(error, "that costs %.0f credits, and you have %.0f", due, career->credits);
}

static bool take_cable(Vehicle *vehicle, Error *error) {
    Career *career = vehicle->career;
    const int craft = job_craft(career, JOB_CONSTRUCTION);
    if (craft == NONE) return error_set(error, "no craft has a cable");
    if (!fleet_has(career, craft)) {
        fleet_lend(career, craft);
        messages_post(&vehicle->messages, MESSAGE_NOTICE, "The Guild lends you a %s until the module stands.",
                      career->economy->craft[craft].name);
    }
    return craft == career->fleet.flown || hangar_change(vehicle, craft, error);
}

static bool load_module(Vehicle *vehicle, const Base *site, const Module *module, Error *error) {
    Career *career = vehicle->career;
    JobOrder order = job_order(JOB_CONSTRUCTION, career->pad, site->pad);
    order.at = founded_beside(&vehicle->world->sites->pads[site->pad], vehicle->physics.body.radius_m,
                              module->foundation_m);
    order.kg = module->kg;
    order.lesson = !career->work.done[JOB_CONSTRUCTION];
    memcpy(order.title, module->name, sizeof order.title);
    Lot job;
    if (!take_cable(vehicle, error) || !job_make(vehicle, &order, &job, error)) return false;
    job.pay = 0; /* it is the pilot's own */
    return sortie_begin(vehicle, &job, error);
}

static bool order_module(Vehicle *vehicle, int base, int index, Error *error) {
    const Base *site = &vehicle->world->sites->bases[base];
    const Module *module = &vehicle->world->modules->items[index];
    Career *career = vehicle->career;
    if (!building_check(vehicle, base, index, error)) return false;
    SCOPED Undo *undo = undo_take(vehicle);
    if (!load_module(vehicle, site, module, error)) {
        undo_apply(undo, vehicle);
        return false;
    }
    Estate *estate = &career->estate;
    const double due = module->price - estate->deposit;
    career->credits -= due;
    *estate = (Estate){ESTATE_ORDERED, .deposit = module->price};
    memcpy(estate->base, site->name, sizeof estate->base);
    memcpy(estate->module, module->name, sizeof estate->module);
    messages_post(&vehicle->messages, MESSAGE_NOTICE,
                  "On the hook: %s, %.0f kg, for %s, %.1f km away. %s %.0f credits.", module->name,
                  module->kg, site->name, world_distance_m(vehicle->world, career->pad, site->pad) / 1000,
                  due < 0 ? "You get back" : "You paid", fabs(due));
    return true;
}

static bool check_any(const Vehicle *vehicle, Error *error) {
    return claim_latest(vehicle) != NONE ||
           error_set(error, "you have no base yet: land somewhere, and found one");
}

static int find_own(const Vehicle *vehicle, const char *name, Error *error) {
    const Sites *sites = vehicle->world->sites;
    const int pad = sites_find_pad(sites, name, error), base = pad == NONE ? NONE : sites->pads[pad].base;
    if (base != NONE && claim_is_own(vehicle->career, &sites->bases[base])) return base;
    if (pad != NONE) error_set(error, "%s is not a base of yours", sites->pads[pad].name);
    return NONE;
}

bool building_order(Vehicle *vehicle, const char *order, Error *error) {
    if (!check_any(vehicle, error)) return false;
    const Modules *modules = vehicle->world->modules;
    SCOPED char *name = memory_format("%s", order);
    char *at = strstr(name, AT);
    if (at) *at = '\0';
    const int base = at ? find_own(vehicle, at + strlen(AT), error) : claim_latest(vehicle);
    if (base == NONE) return false;
    const int module = depot_find_name(name, "module", NAME_TABLE(modules->items, modules->count), error);
    return module != NONE && order_module(vehicle, base, module, error);
}

static void list_modules(Vehicle *vehicle, int base) {
    const Base *site = &vehicle->world->sites->bases[base];
    const Modules *modules = vehicle->world->modules;
    messages_post(&vehicle->messages, MESSAGE_REPLY, "%s: %s, with an income of %.0f credits a delivery.",
                  site->name, site->role, site->income);
    for (int i = 0; i < modules->count; i++) {
        const Module *module = &modules->items[i];
        const int occupant = building_occupant(vehicle->world, base, i);
        char state[2 * NAME_SIZE] = "";
        if (module->needs != NONE && !base_has_module(site, module->needs))
            snprintf(state, sizeof state, "after %s", modules->items[module->needs].name);
        if (occupant == NONE || occupant == i)
            messages_post(&vehicle->messages, MESSAGE_REPLY, "%-14s %7.0f  %-19s  %s", module->name,
                          module->price, occupant == i ? "built" : state, module->about);
    }
}

bool building_list(Vehicle *vehicle, Error *error) {
    const Sites *sites = vehicle->world->sites;
    for (int base = 0; base < sites->base_count; base++)
        if (claim_is_own(vehicle->career, &sites->bases[base])) list_modules(vehicle, base);
    return check_any(vehicle, error);
}
