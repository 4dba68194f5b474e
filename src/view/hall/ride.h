/* The camera on the lift: it leaves its place outside, follows the craft down through the opening, and draws
 * back into the hall. Its way depends on the lift's depth, and not on time. No GL. */
#pragma once

#include "render/camera.h"
#include "view/scene/state.h"

typedef struct {
    double right, down; /* where the craft ends in the picture: from the middle, in half widths */
    double wider;       /* than 16:9 the window is, as a share; it then sees more */

    /* The rest is the ride's own. */
    double radius_m; /* of the craft on show, eased */
    Camera outside;  /* as it was last given */
} Ride;

#define RIDE_EASING_S 0.08

/* `outside` is the camera that there would be with the lift up. `easing` is as for HeadAim. */
Camera ride_camera(Ride *ride, const SceneState *state, Camera outside, double easing);
