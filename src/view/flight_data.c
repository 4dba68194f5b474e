#include "view/flight_data.h"

#include "view/caves/space.h"

/* Or the reading would jump by the tower's height at the last moment. */
static void measure_from_roof(FlightData *data) {
    const double within_m = 500;
    const Vehicle *vehicle = data->vehicle;
    const Pad *pad = vehicle->target == NONE ? NULL : &vehicle->world->sites->pads[vehicle->target];
    data->shown_m = data->agl_m;
    data->by_roof = data->flying && pad && pad->kind == PAD_ROOF && data->target.distance_m < within_m;
    if (data->by_roof)
        data->shown_m = fmin(data->agl_m, vec3_length(vehicle->flight.position) +
                                              vehicle->physics.craft.foot.z - vec3_length(pad->position));
}

void flight_data_take(FlightData *data, const Snapshot *snapshot, double clock_s) {
    const Vehicle *vehicle = &snapshot->vehicle;
    const Physics *physics = &vehicle->physics;
    const Flight *flight = &vehicle->flight;
    const Readout readout = readout_glance(physics, flight);
    *data = (FlightData){.vehicle = vehicle,
                         .pilots = &snapshot->pilots,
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
    data->underground = space_cover(snapshot->ground, data->pose.position) > 0.5;
    measure_from_roof(data);
    if (!data->flying) return;
    forecast_path(physics, flight, &data->forecast);
    if (flight->autopilot.task != AUTOPILOT_OFF || physics->rules.contact == CONTACT_BOUNCE) return;
    if (!data->blind) data->lift_need = readout_lift_need(physics, flight);
    if (data->target.name && data->target.kind != TARGET_PASSED)
        data->brake_need = readout_brake_need(physics, flight, data->target.position);
}
