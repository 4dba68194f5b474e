#include "sim/perform.h"

#include "math/scalar.h"
#include "sim/career/crates.h"
#include "sim/career/depot.h"
#include "sim/career/lift.h"
#include "sim/career/listings.h"
#include "sim/crane/winch.h"
#include "sim/fleet/commands.h"
#include "sim/fleet/fuel.h"
#include "sim/founding/building.h"
#include "sim/founding/founding.h"
#include "sim/jobs/sortie.h"
#include "sim/landmarks/surroundings.h"
#include "sim/orders.h"
#include "sim/step.h"
#include "sim/story/signing.h"

static bool switched(const Command *command, bool was) { return command->given ? command->number > 0 : !was; }

static void aim(Flight *flight, const Command *command) {
    flight->pilot.modes.aim = quat_forward(
        geo_attitude(flight->position, (Angles){radians(command->number), radians(command->pitch_deg), 0}));
}

static double throttle_step(const Command *command) { return (command->given ? command->number : 1) / 100; }

static bool fly(Vehicle *vehicle, const Command *command, Error *error) {
    Flight *flight = &vehicle->flight;
    Modes *modes = &flight->pilot.modes;
    switch (command->action) {
    case ACTION_HOLD: flight_hold(flight, command->booster, command->number); break;
    case ACTION_RELEASE: flight_hold(flight, command->booster, 0); break;
    case ACTION_RELEASE_ALL: flight_release_all(flight); break;
    case ACTION_GEAR: modes->gear = (int)command->number; break;
    case ACTION_GEAR_UP: modes->gear = min_int(modes->gear + 1, CRAFT_GEARS); break;
    case ACTION_GEAR_DOWN: modes->gear = max_int(modes->gear - 1, 1); break;
    case ACTION_THROTTLE: flight_set_throttle(flight, command->number / 100); break;
    case ACTION_THROTTLE_UP: flight_move_throttle(flight, throttle_step(command)); break;
    case ACTION_THROTTLE_DOWN: flight_move_throttle(flight, -throttle_step(command)); break;
    case ACTION_MANUAL: modes->manual = switched(command, modes->manual); break;
    case ACTION_HOVER: modes->hover = switched(command, modes->hover); break;
    case ACTION_KILL_DRIFT: modes->kill_drift = switched(command, modes->kill_drift); break;
    case ACTION_AIM: aim(flight, command); break;
    case ACTION_AIM_OFF: modes->aim = (Vec3){0}; break;
    case ACTION_AUTOPILOT_OFF: autopilot_off(flight); break;
    case ACTION_PARACHUTE: return flight_parachute(&vehicle->physics, flight, error);
    case ACTION_HOOK: return winch_hook(vehicle, error);
    case ACTION_RELEASE_LOAD: return winch_release(vehicle, error);
    case ACTION_CUT: return winch_cut(vehicle, error);
    case ACTION_WINCH: return winch_work(vehicle, error);
    case ACTION_FAIL: return orders_fail(vehicle, command->name, error);
    case ACTION_TARGET: return orders_target(vehicle, command->name, error);
    case ACTION_TURN: return orders_turn(vehicle, command->given ? radians(command->number) : NAN, error);
    case ACTION_AUTOPILOT_LAND: return orders_autopilot(vehicle, AUTOPILOT_LAND, "", error);
    case ACTION_AUTOPILOT_TO: return orders_autopilot(vehicle, AUTOPILOT_TO, command->name, error);
    case ACTION_AUTOPILOT_CRUISE: return orders_autopilot(vehicle, AUTOPILOT_CRUISE, command->name, error);
    case ACTION_AUTOPILOT_APPROACH:
        return orders_autopilot(vehicle, AUTOPILOT_APPROACH, command->name, error);
    case ACTION_AUTOPILOT_GO:
        return orders_autopilot(vehicle, orders_usual_task(vehicle), command->name, error);
    case ACTION_PLACE: return orders_place(vehicle, &command->start, error);
    case ACTION_HALT: return orders_halt(vehicle, error);
    case ACTION_GRAVITY: return orders_gravity(vehicle, command->number, error);
    case ACTION_PAUSE: orders_pause(vehicle, switched(command, vehicle->paused)); break;
    case ACTION_RESTART: return orders_restart(vehicle, error);
    case ACTION_EXPLODE: orders_explode(vehicle); break;
    default: break;
    }
    return true;
}

static int load_index(const Command *command) { return command->given ? (int)command->number - 1 : NONE; }

/* Raises the lift, with the craft centred and facing its target. */
static void launch(Vehicle *vehicle) {
    Error no_target;
    fuel_fill(vehicle);
    if (vehicle->target != vehicle->career->pad) orders_turn(vehicle, NAN, &no_target);
    lift_raise(vehicle->career);
}

static bool trade(Vehicle *vehicle, const Command *command, Error *error) {
    if (!depot_check(vehicle, error)) return false;
    switch (command->action) {
    case ACTION_ACCEPT: return signing_accept(vehicle, load_index(command), error);
    case ACTION_LOAD: return depot_load(vehicle, command->number, error);
    case ACTION_UNLOAD: return depot_unload(vehicle, load_index(command), error);
    case ACTION_BUY: return depot_buy(vehicle, command->name, command->number, error);
    case ACTION_SELL: return depot_sell(vehicle, command->name, command->number, error);
    case ACTION_SLEEP: return depot_sleep(vehicle, error);
    case ACTION_JOBS: listings_jobs(vehicle); break;
    case ACTION_LAUNCH: launch(vehicle); break;
    case ACTION_DEPOT: lift_lower(vehicle->career); break;
    default: break;
    }
    return true;
}

static bool run_career(Vehicle *vehicle, const Command *command, Error *error) {
    if (!vehicle->career) return error_set(error, "%s works only in a career", ACTIONS[command->action].name);
    if (fleet_takes(command->action)) return fleet_perform(vehicle, command, error);
    switch (command->action) {
    case ACTION_JETTISON: return crates_jettison(vehicle, load_index(command), error);
    case ACTION_ABANDON: return sortie_abandon(vehicle, error);
    case ACTION_FOUND: return founding_claim(vehicle, command->name, error);
    case ACTION_BUILD:
        return command->given ? building_order(vehicle, command->name, error) : building_list(vehicle, error);
    case ACTION_COLLECT: return crates_collect(vehicle, error);
    case ACTION_MARKET: return listings_market(vehicle, command->name, error);
    case ACTION_CARGO: listings_cargo(vehicle); return true;
    case ACTION_LOGBOOK: listings_logbook(vehicle); return true;
    default: return trade(vehicle, command, error);
    }
}

/* The amount of fuel on order follows the cargo, the craft and the target. */
static bool follow_with_fuel(Vehicle *vehicle, ActionId action) {
    if (action == ACTION_TARGET || ACTIONS[action].group == GROUP_CAREER) fuel_fill(vehicle);
    if (action == ACTION_TARGET || action == ACTION_ACCEPT || action == ACTION_CRAFT ||
        action == ACTION_LAUNCH)
        fuel_warn(vehicle);
    return true;
}

/* What a key that has two uses means now. */
static ActionId meaning_of(const Vehicle *vehicle, ActionId action) {
    if (action == ACTION_WINCH_OR_MANUAL) return winch_has_work(vehicle) ? ACTION_WINCH : ACTION_MANUAL;
    if (action != ACTION_WINCH_OR_COLLECT) return action;
    const bool only_winch = !vehicle->career && vehicle->physics.craft.cable_m > 0;
    return winch_has_work(vehicle) || only_winch ? ACTION_WINCH : ACTION_COLLECT;
}

bool perform(World *world, const Command *command, Error *error) {
    const bool known = command->vehicle >= 0 && command->vehicle < world->vehicle_count;
    Vehicle *vehicle = known ? world->vehicles[command->vehicle] : NULL;
    if (!vehicle || command->tick < vehicle->ticks)
        return error_set(error, "the command is for a craft that is gone, or for a moment that has passed");
    while (vehicle->ticks < command->tick) vehicle_tick(vehicle);
    const Command meant = command_of(meaning_of(vehicle, command->action));
    if (meant.action != command->action) command = &meant;
    surroundings_update(vehicle);
    switch (ACTIONS[command->action].group) {
    case GROUP_NONE: return true;
    case GROUP_BOOSTERS:
        if (!vehicle->paused) flight_pulse(&vehicle->flight, action_booster(command->action));
        return true;
    case GROUP_FLYING: return fly(vehicle, command, error) && follow_with_fuel(vehicle, command->action);
    case GROUP_CAREER:
        return run_career(vehicle, command, error) && follow_with_fuel(vehicle, command->action);
    default: return error_set(error, "%s is no part of a flight", ACTIONS[command->action].name);
    }
}
