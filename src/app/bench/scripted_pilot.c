#include "app/bench/scripted_pilot.h"

#include <stdio.h>

#include "net/protocol/state_transfer.h"
#include "os/clock.h"
#include "session/language/parse.h"
#include "sim/perform.h"
#include "sim/spawn.h"
#include "sim/step.h"

/* The autopilot flies, so a change of gear stands in for the keys that a player would press. */
#define KEYS_PER_S 5.0
#define NEAR_M 30e3

bool scripted_pilot_join(ScriptedPilot *pilot, int number, const Login *login, World **world,
                         const TerrainOptions *terrain, Error *error) {
    Login own = *login;
    snprintf(own.pilot, sizeof own.pilot, "Pilot %d", number);
    *pilot = (ScriptedPilot){uplink_connect(&own, &(RefusalKind){0}, error), .random = {(uint64_t)number}};
    if (pilot->uplink && !*world)
        *world = transfer_open_world(uplink_offer(pilot->uplink)->terms.seed, terrain, error);
    UplinkEvent event;
    if (!pilot->uplink || !*world || !uplink_enter(pilot->uplink, *world, terrain, &event, error))
        return false;
    pilot->vehicle = event.vehicle;
    pilot->world = *world;
    return true;
}

static bool carry_out(ScriptedPilot *pilot, Command command) {
    command.vehicle = pilot->vehicle->id;
    command.tick = pilot->vehicle->ticks;
    return perform(pilot->world, &command, &(Error){0});
}

static void order(ScriptedPilot *pilot, Command command) {
    if (carry_out(pilot, command)) uplink_commanded(pilot->uplink, command_format(&command).text);
}

/* A short delivery if one is on offer; otherwise freight for a pad nearby. */
static void choose_work(ScriptedPilot *pilot) {
    const Career *career = pilot->vehicle->career;
    for (int i = 0; i < career->offer_count; i++) {
        const Lot *job = &career->offers[i];
        if (job_is_sortie(job->job.kind) || *job->job.title ||
            world_distance_m(pilot->world, job->origin, job->destination) > NEAR_M)
            continue;
        pilot->asked = command_number(ACTION_ACCEPT, i + 1);
        uplink_ask(pilot->uplink, command_format(&pilot->asked).text);
        return;
    }
    order(pilot, command_number(ACTION_LOAD, 100));
    order(pilot, command_of(ACTION_TARGET));
}

static void decide(ScriptedPilot *pilot) {
    const Vehicle *vehicle = pilot->vehicle;
    if (vehicle->flight.autopilot.task != AUTOPILOT_OFF)
        order(pilot, command_number(ACTION_GEAR, 1 + (double)(random_next(&pilot->random) % CRAFT_GEARS)));
    else if (vehicle->flight.status == FLIGHT_CRASHED)
        order(pilot, command_of(ACTION_RESTART));
    else if (vehicle->career->pad != NONE && !career_has_load(vehicle->career))
        choose_work(pilot);
    else
        order(pilot, command_of(ACTION_AUTOPILOT_TO));
}

static void tick(ScriptedPilot *pilot) {
    const Vehicle *vehicle = pilot->vehicle;
    vehicle_tick(pilot->vehicle);
    uplink_ticked(pilot->uplink);
    if (pilot->debriefs != vehicle->cues[CUE_DEBRIEF]) {
        pilot->debriefs = vehicle->cues[CUE_DEBRIEF];
        pilot->deliveries += vehicle->career->debrief.delivered;
        uplink_check(pilot->uplink, ENTRY_CHECK);
    }
    if (random_unit(&pilot->random) < KEYS_PER_S * FLIGHT_TICK_S) decide(pilot);
}

bool scripted_pilot_fly(ScriptedPilot *pilot, double warp, Error *error) {
    const double now_s = clock_now_s(), tick_s = FLIGHT_TICK_S / warp;
    if (pilot->flown_s == 0 || uplink_status(pilot->uplink).asking) pilot->flown_s = now_s;
    while (pilot->flown_s + tick_s <= now_s && !uplink_status(pilot->uplink).asking) {
        pilot->flown_s += tick_s;
        tick(pilot);
    }
    uplink_report(pilot->uplink, pilot->flown_s, false);
    uplink_poll(pilot->uplink, 0);
    for (UplinkEvent event; uplink_next(pilot->uplink, &event);) {
        if (event.answer.performed) carry_out(pilot, pilot->asked);
        if (!event.vehicle) continue;
        spawn_remove(pilot->world, pilot->vehicle->id);
        pilot->vehicle = event.vehicle;
        pilot->corrections++;
    }
    if (pilot->vehicle->career->pad != NONE) uplink_take_update(pilot->uplink);
    const UplinkStatus status = uplink_status(pilot->uplink);
    return status.link == LINK_UP ||
           error_set(error, "%s lost the server: %s", pilot->vehicle->career->name, status.fault);
}
