/* The game as it is drawn in one frame. */
#pragma once

#include "sim/vehicle.h"

typedef struct {
    const Vehicle *vehicle;
    Pose pose;
    Heavens heavens;
    double clearance_m;  /* of the centre of mass above the ground; on the lift, as if it were up */
    double lift_depth_m; /* how far the lift has taken it down */
    double wall_s;       /* a clock for lamps that flash, which does not race under time warp */
    unsigned resets;     /* rises whenever the craft is put somewhere new, in this game or another */
} Moment;

/* Leaves the clock and the count of resets at 0. */
Moment moment_of(const Vehicle *vehicle, Pose pose);

/* Where the world wraps, the repeat of a place that is nearest to the craft; elsewhere, the place. */
Vec3 moment_nearest_copy(const Moment *moment, Vec3 place);

static inline bool moment_wrecked(const Moment *moment) {
    return moment->vehicle->flight.status == FLIGHT_CRASHED;
}

/* Where the craft would be with the lift up. */
static inline Vec3 moment_surface_position(const Moment *moment) {
    return vec3_add_scaled(moment->pose.position, vec3_unit(moment->pose.position), moment->lift_depth_m);
}

/* Where a point of the craft is. */
static inline Vec3 pose_point(const Pose *pose, Vec3 point) {
    return vec3_add(pose->position, quat_rotate(pose->attitude, point));
}
