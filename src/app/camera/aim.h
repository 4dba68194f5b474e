/* What `--look-at` points a camera at: a place on the ground, the Earth or the Sun. */
#pragma once

#include "app/view_options.h"

typedef enum { AIM_EARTH, AIM_SUN, AIM_GROUND, AIM_NOTHING } AimKind;

typedef struct {
    AimKind kind;
    const char *name;
    Vec3 position; /* on the ground */
    double size_m;
} CameraAim;

/* `text` may be NULL, for nothing. */
bool aim_find(CameraAim *aim, const char *text, const World *world, const TerrainOptions *terrain,
              Error *error);
/* Sets the heading and the pitch. */
void aim_turn(const CameraAim *aim, Viewpoint *viewpoint);
/* Whether the curve of the body hides it, whatever the hills. */
bool aim_is_below_horizon(const CameraAim *aim, const Viewpoint *viewpoint, const World *world);
/* For a camera that was given no place: south of a place on the ground, far enough to show the whole of it.
 */
LatLon aim_standpoint(const CameraAim *aim, double *agl_m);
