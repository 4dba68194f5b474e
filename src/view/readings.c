#include "view/readings.h"

void readings_take(Readings *readings, const Snapshot *snapshot, double clock_s) {
    const Vehicle *vehicle = &snapshot->vehicle;
    const Physics *physics = &vehicle->physics;
    const Flight *flight = &vehicle->flight;
    *readings = (Readings){.vehicle = vehicle,
                           .pose = snapshot->pose,
                           .readout = readout_glance(physics, flight),
                           .target = vehicle_target(vehicle),
                           .warp = snapshot->warp,
                           .flying = flight->status == FLIGHT_FLYING,
                           .demo = snapshot->demo,
                           .clock_s = clock_s};
    if (!readings->flying) return;
    forecast_path(physics, flight, &readings->forecast);
    if (flight->autopilot.task != AUTOPILOT_OFF || physics->rules.contact == CONTACT_BOUNCE) return;
    readings->lift_need = readout_lift_need(physics, flight);
    if (readings->target.name)
        readings->brake_need = readout_brake_need(physics, flight, readings->target.position);
}
