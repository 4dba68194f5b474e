/* Where the target's marker goes. No GL. */
#pragma once

#include "sim/vehicle.h"
#include "view/ui/projection.h"

typedef struct {
    bool seen; /* it is over the target; otherwise it is an arrow near the edge of the view */
    Point at;
    double pointing_rad; /* of that arrow, clockwise from up */
} Marker;

/* For a craft that is `agl_m` above the ground. An arrow lies on the ellipse that fills `ring`, which keeps
 * it out of the corners, and points down for what is behind. */
Marker marker_place(const Projection *view, Rect ring, const Target *target, Vec3 craft, double agl_m);
