#include "sim/snapshot.h"

#include <stdlib.h>
#include <string.h>

#include "os/memory.h"
#include "sim/freighter.h"
#include "sim/landmarks/surroundings.h"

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

static void show_timetabled(OtherCraft *other, const TrafficCraft *craft) {
    other->pose.position = vec3_add_scaled(craft->position, quat_up(craft->attitude), -other->craft->foot.z);
    other->pose.attitude = craft->attitude;
    other->pose.thrust.main = craft->thrust;
    other->flying = craft->flying;
}

static void show_flown(OtherCraft *other, const Flight *flight, double ahead_s) {
    other->pose.position = vec3_add_scaled(flight->position, flight->velocity, ahead_s);
    other->pose.velocity = flight->velocity;
    other->pose.attitude = flight->attitude;
    other->pose.thrust = flight->thrust;
    other->flying = flight->status == FLIGHT_FLYING;
    memcpy(other->legs_m, flight->legs_m, sizeof other->legs_m);
}

static void add_freighters(Snapshot *snapshot, const Vehicle *vehicle) {
    const Separation *separation = &vehicle->separation;
    const double ahead_s = snapshot->pose.time_s - flight_time_s(&vehicle->flight);
    TrafficCraft traffic[TRAFFIC_MAX];
    const int count = traffic_at(vehicle->world->sites, vehicle_time_s(vehicle) + ahead_s, traffic);
    if (separation->service != NONE) traffic[separation->service] = freighter_timetabled(vehicle, ahead_s);
    snapshot->other_count = snapshot->pilots.count = 0;
    for (int i = 0; i < count; i++) {
        OtherCraft other = {i, &vehicle->world->freighter, .pose = {snapshot->pose.time_s + i},
                            .laden = 1 - 0.25 * (i % 3)};
        if (i == separation->service && separation->flown)
            show_flown(&other, &separation->flight, ahead_s);
        else
            show_timetabled(&other, &traffic[i]);
        snapshot_add_other(snapshot, &other);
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
