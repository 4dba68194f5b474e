#include "sim/snapshot.h"

#include <stdlib.h>

#include "os/memory.h"
#include "sim/landmarks/surroundings.h"

Snapshot *snapshot_create(const World *world) {
    Snapshot *snapshot = NEW(Snapshot, 1);
    snapshot->ground = ground_create(world->terrain);
    snapshot->surroundings = surroundings_create(world);
    return snapshot;
}

void snapshot_destroy(Snapshot *snapshot) {
    if (!snapshot) return;
    ground_destroy(snapshot->ground);
    free(snapshot->surroundings);
    free(snapshot);
}

void snapshot_take(Snapshot *snapshot, const Vehicle *vehicle, Pose pose) {
    snapshot->vehicle = *vehicle;
    snapshot->vehicle.physics.surface.context = snapshot->vehicle.ground = snapshot->ground;
    snapshot->vehicle.radio = NULL;
    snapshot->vehicle.surroundings = snapshot->surroundings;
    surroundings_update(&snapshot->vehicle);
    snapshot->pose = pose;
    if (!vehicle->career) return;
    snapshot->career = *vehicle->career;
    snapshot->vehicle.career = &snapshot->career;
}

Snapshot *snapshot_of(const Vehicle *vehicle) {
    Snapshot *snapshot = snapshot_create(vehicle->world);
    snapshot_take(snapshot, vehicle, vehicle_pose_now(vehicle));
    return snapshot;
}
