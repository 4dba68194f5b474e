#include "sim/founding/move.h"

#include <string.h>

#include "base/document.h"
#include "sim/save/state.h"
#include "sim/spawn.h"

/* Saving leaves numbers as raw text, which loading does not take. */
static cJSON *state_of(const Vehicle *vehicle) {
    SCOPED_JSON cJSON *document = cJSON_CreateObject();
    state_save(vehicle, document);
    SCOPED char *text = cJSON_PrintUnformatted(document);
    return cJSON_Parse(text);
}

Vehicle *move_vehicle(const Vehicle *vehicle, World *to, Error *error) {
    SCOPED_JSON cJSON *state = state_of(vehicle);
    const VehicleSetup setup = {vehicle->career ? vehicle->career->name : NULL, &vehicle->stock,
                                &vehicle->physics.tuning};
    Vehicle *moved = spawn_vehicle(to, &setup, error);
    if (!moved) return NULL;
    memcpy(moved->cues, vehicle->cues, sizeof moved->cues);
    moved->ticks = moved->messages.tick = vehicle->ticks;
    if (state_restore(to, moved->id, state, error)) return moved;
    spawn_remove(to, moved->id);
    return NULL;
}
