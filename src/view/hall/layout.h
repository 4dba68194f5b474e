/* Where the depot's hall is, and how large. No GL.
 *
 * Its frame starts on the floor under the lift, with z up and y along the craft's heading. It turns with the
 * craft, so that the chase camera always comes down on the same side of it. */
#pragma once

#include "view/scene/state.h"

#define HALL_LIFT_RADIUS_M 9.0
#define HALL_CEILING_M (LIFT_DEPTH_M - 1.2)
#define HALL_SIDE_M 21.0 /* to each side wall */
#define HALL_FRONT_M (-32.0)
#define HALL_BACK_M 32.0

/* Where a craft is parked. */
typedef struct {
    Vec3 middle;
    double half_m;   /* of the square that is marked */
    double turn_deg; /* to the left of y */
} HallBay;

/* The best in view come first. */
enum { HALL_BAYS = 4 };
static const HallBay HALL_BAY_LIST[HALL_BAYS] = {{{-8.2, 10.8, 0}, 2.6, -150},
                                                 {{11, 19.5, 0}, 5.4, 150},
                                                 {{-11.5, 22, 0}, 5.4, -155},
                                                 {{-0.3, 24, 0}, 5.4, 165}};

typedef struct {
    Vec3 origin;
    Quat attitude;
} HallFrame;

HallFrame hall_frame(const SceneState *state);

static inline Vec3 hall_to_body(const HallFrame *frame, Vec3 point) {
    return vec3_add(frame->origin, quat_rotate(frame->attitude, point));
}

static inline Vec3 hall_from_body(const HallFrame *frame, Vec3 place) {
    return quat_unrotate(frame->attitude, vec3_sub(place, frame->origin));
}

/* How far down the lift is, 0..1. */
static inline double hall_descent(const SceneState *state) { return state->lift_depth_m / LIFT_DEPTH_M; }

/* The lift is open, and the place is under the pad. */
bool hall_holds(const SceneState *state, Vec3 place);
