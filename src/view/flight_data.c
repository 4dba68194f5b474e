#include "view/flight_data.h"

void flight_data_take(FlightData *data, const Snapshot *snapshot, double clock_s) {
    const Vehicle *vehicle = &snapshot->vehicle;
    const Physics *physics = &vehicle->physics;
    const Flight *flight = &vehicle->flight;
    const Readout readout = readout_glance(physics, flight);
    *data = (FlightData){.vehicle = vehicle,
                         .pose = snapshot->pose,
                         .readout = readout,
                         .agl_m = readout.criteria.values[CRITERION_ALTITUDE],
                         .heading_rad = readout.facing_rad,
                         .ground_speed_m_s = hypot(readout.velocity.x, readout.velocity.y),
                         .track_rad = atan2(readout.velocity.x, readout.velocity.y),
                         .blink = fmod(clock_s, 0.5) < 0.32,
                         .target = vehicle_target(vehicle),
                         .warp = snapshot->warp,
                         .flying = flight->status == FLIGHT_FLYING,
                         .blind = flight_has_failed(flight, FAILURE_RADAR),
                         .demo = snapshot->demo,
                         .clock_s = clock_s};
    if (!data->flying) return;
    forecast_path(physics, flight, &data->forecast);
    if (flight->autopilot.task != AUTOPILOT_OFF || physics->rules.contact == CONTACT_BOUNCE) return;
    if (!data->blind) data->lift_need = readout_lift_need(physics, flight);
    if (data->target.name && data->target.kind != TARGET_PASSED)
        data->brake_need = readout_brake_need(physics, flight, data->target.position);
}
