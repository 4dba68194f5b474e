#include "view/scene/moment.h"

#include "sim/sites/daylight.h"

Moment moment_of(const Vehicle *vehicle, Pose pose) {
    Moment moment = {vehicle, pose, vehicle_heavens(vehicle)};
    if (vehicle->career && vehicle->career->lift_depth_m > 0)
        moment.lift_depth_m = fmax(1e-3, vec3_length(vehicle->flight.position) - vec3_length(pose.position));
    /* Fine ground is costly to make, and from high up it makes no difference. */
    const double roughly_m = daylight_clearance_m(vehicle->ground, pose.position, 500);
    moment.clearance_m = roughly_m > 1500
                             ? roughly_m
                             : daylight_clearance_m(vehicle->ground, moment_surface_position(&moment), 0.5);
    return moment;
}

Vec3 moment_nearest_copy(const Moment *moment, Vec3 place) {
    const Physics *physics = &moment->vehicle->physics;
    if (physics->rules.wrap_m == 0) return place;
    const double period_rad = physics->rules.wrap_m / physics->body.radius_m;
    const double apart_rad =
        atan2(moment->pose.position.y, moment->pose.position.x) - atan2(place.y, place.x);
    return quat_rotate(quat_from_rotation((Vec3){0, 0, period_rad * round(apart_rad / period_rad)}), place);
}
