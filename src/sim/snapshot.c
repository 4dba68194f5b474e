#include "sim/snapshot.h"

#include <stdlib.h>

#include "os/memory.h"
#include "sim/landmarks/surroundings.h"
#include "sim/separation.h"

#define IN_SIGHT_M 40e3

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

void snapshot_add_other(Snapshot *snapshot, const OtherCraft *other) {
    if (snapshot->other_count < OTHER_CRAFT_MAX &&
        vec3_distance(other->pose.position, snapshot->pose.position) < IN_SIGHT_M)
        snapshot->others[snapshot->other_count++] = *other;
}

static void add_freighters(Snapshot *snapshot, const Vehicle *vehicle) {
    const Craft *craft = &vehicle->world->freighter;
    TrafficCraft traffic[TRAFFIC_MAX];
    const int count = separation_traffic(vehicle, snapshot->pose.time_s, traffic);
    snapshot->other_count = 0;
    for (int i = 0; i < count; i++) {
        const TrafficCraft *it = &traffic[i];
        const Pose pose = {snapshot->pose.time_s + i,
                           vec3_add_scaled(it->position, quat_up(it->attitude), -craft->foot.z),
                           .attitude = it->attitude, .thrust = {it->thrust}};
        snapshot_add_other(snapshot,
                           &(OtherCraft){i, craft, .pose = pose, .laden = 1 - 0.25 * (i % 3), it->flying});
    }
}

void snapshot_take(Snapshot *snapshot, const Vehicle *vehicle, Pose pose) {
    snapshot->vehicle = *vehicle;
    snapshot->vehicle.physics.surface.context = snapshot->vehicle.ground = snapshot->ground;
    snapshot->vehicle.radio = NULL;
    snapshot->vehicle.surroundings = snapshot->surroundings;
    surroundings_update(&snapshot->vehicle);
    snapshot->pose = pose;
    add_freighters(snapshot, vehicle);
    if (!vehicle->career) return;
    snapshot->career = *vehicle->career;
    snapshot->vehicle.career = &snapshot->career;
}

Snapshot *snapshot_of(const Vehicle *vehicle) {
    Snapshot *snapshot = snapshot_create(vehicle->world);
    snapshot_take(snapshot, vehicle, vehicle_pose_now(vehicle));
    return snapshot;
}
