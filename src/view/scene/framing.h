/* How the chase camera frames an approach: the craft high in the picture, and the target and the touchdown
 * point below it, where nothing covers them. The camera stays level and behind the craft, so that forward is
 * up the picture and right is right. No GL. */
#pragma once

#include "view/scene/state.h"

/* The part of the picture that nothing is drawn over: how far it reaches from the middle, in half widths. */
typedef struct {
    double above, below, aside;
} ClearArea;

/* A camera on a boom from the craft. */
typedef struct {
    double length_m, fov_rad;
    double swing_rad; /* it faces this far right of the heading */
    double down_rad;  /* it sees the craft this far below level */
    double tilt_rad;  /* and looks this much further down */
} Shot;

/* What eases from frame to frame. */
typedef struct {
    double approach; /* 0 in a cruise, 1 when there is something to land on */
    double lost;     /* 1 when no shot can hold the target */
    double widening; /* 0..1: how far the lens has widened and the boom lengthened */
    Vec3 touchdown;  /* from the craft, body-fixed */
    double swing_rad, down_rad, tilt_rad;
} Framing;

/* Moves on by `step_s`, or jumps if that is INFINITY. `cruise` is the shot for when there is nothing to land
 * on, and `heading` a level unit vector. */
Shot framing_follow(Framing *framing, const SceneState *state, Vec3 heading, Shot cruise, ClearArea clear,
                    double step_s);
