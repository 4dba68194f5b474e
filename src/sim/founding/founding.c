#include "sim/founding/founding.h"

#include <stdio.h>
#include <string.h>

#include "sim/career/arrival.h"
#include "sim/founding/claim.h"
#include "sim/founding/move.h"
#include "sim/radio.h"
#include "sim/spawn.h"
#include "sim/story/signing.h"

bool founding_claim(Vehicle *vehicle, const char *name, Error *error) {
    Estate *estate = &vehicle->career->estate;
    if (!claim_check(vehicle, error) || !claim_check_name(vehicle->world->sites, name, error)) return false;
    if (estate->stage == ESTATE_DELIVERED) return error_set(error, "let the craft come to rest first");
    estate->stage = ESTATE_CLAIMED;
    snprintf(estate->base, sizeof estate->base, "%s", name);
    return true;
}

/* The lane runs the way that the craft faces. */
static bool add_base(const Vehicle *vehicle, FoundedBases *founded, Error *error) {
    const Flight *flight = &vehicle->flight;
    const Career *career = vehicle->career;
    if (founded->count == FOUNDED_MAX) return error_set(error, "there is no room for another base");
    FoundedBase *base = &founded->items[founded->count++];
    *base = (FoundedBase){.place = geo_lat_lon(flight->position),
                          .heading_deg =
                              round(degrees(geo_angles(flight->position, flight->attitude).heading_rad))};
    memcpy(base->name, career->estate.base, sizeof base->name);
    memcpy(base->founder, career->name, sizeof base->founder);
    return true;
}

bool founding_amend(const Vehicle *vehicle, FoundedBases *founded, Error *error) {
    const Estate *estate = &vehicle->career->estate;
    const int index = names_find(NAME_TABLE(founded->items, founded->count), estate->base);
    if (estate->stage == ESTATE_CLAIMED)
        return index == NONE ? add_base(vehicle, founded, error)
                             : error_set(error, "the name '%s' is taken", estate->base);
    if (index == NONE || founded->items[index].module_count == MODULE_MAX)
        return error_set(error, "%s has no room for the %s", estate->base, estate->module);
    FoundedBase *base = &founded->items[index];
    memcpy(base->modules[base->module_count++], estate->module, NAME_SIZE);
    return true;
}

static void open_base(Vehicle *vehicle, int pad) {
    const double price = vehicle->world->modules->terms.price;
    vehicle->career->credits = fmax(vehicle->career->credits - price, 0);
    messages_post(&vehicle->messages, MESSAGE_NOTICE,
                  "%s is founded, for %.0f credits. Fetch its modules from any other base.",
                  vehicle->world->sites->pads[pad].name, price);
    arrival_settle(vehicle, pad);
}

static void open_module(Vehicle *vehicle, int pad) {
    Career *career = vehicle->career;
    Estate *estate = &career->estate;
    const Modules *modules = vehicle->world->modules;
    const int module = modules_find(modules, estate->module);
    estate->deposit = 0;
    if (module != NONE && *modules->items[module].remark)
        radio_quote(vehicle, pad, modules->items[module].remark);
    if (career->pad == NONE) return;
    if (career->lift == LIFT_DOWN && career->lift_depth_m == 0)
        career->lift = LIFT_LOWERING;                               /* it may be new */
    if (!career->offer_count) arrival_settle(vehicle, career->pad); /* so may the board */
}

void founding_conclude(Vehicle *moved) {
    Estate *estate = &moved->career->estate;
    const int pad = sites_find_pad(moved->world->sites, estate->base, &(Error){0});
    if (pad != NONE) (estate->stage == ESTATE_CLAIMED ? open_base : open_module)(moved, pad);
    *estate = (Estate){.deposit = estate->deposit};
    if (moved->career->pad != NONE) signing_end_loans(moved);
    vehicle_cue(moved, CUE_CARGO); /* which has the career saved */
}

void founding_cancel(Vehicle *vehicle) { vehicle->career->estate.stage = ESTATE_IDLE; }

World *founding_carry_out(Vehicle *vehicle, const TerrainOptions *terrain, Error *error) {
    SCOPED FoundedBases *founded = NEW(FoundedBases, 1);
    *founded = vehicle->world->setup.founded;
    World *world = founding_amend(vehicle, founded, error)
                       ? world_reopen(vehicle->world, founded, terrain, error)
                       : NULL;
    Vehicle *moved = world ? move_vehicle(vehicle, world, error) : NULL;
    if (moved) {
        founding_conclude(moved);
        return world;
    }
    spawn_close_world(world);
    founding_cancel(vehicle);
    return NULL;
}
