/* The options that place the camera for `render` and `bench`. */
#pragma once

#include "math/isa.h"
#include "render/view.h"
#include "sim/world.h"

#define VIEW_DEFAULT_SIZE "1920x1080"

/* A height that was not given is NAN. */
typedef struct {
    const char *at, *size, *sun, *date, *isa;
    double alt_m, agl_m, heading_deg, pitch_deg, roll_deg, fov_deg;
    int shading;
    Field table[13]; /* for options_parse(); it points into this struct, so do not copy that */
} ViewOptions;

/* A camera's place and bearing, from which views along its way can be made. */
typedef struct {
    Vec3 direction;
    double radius_m; /* from the centre */
    Angles angles;
    double fov_rad;
    Ephemeris ephemeris;
    Shading shading;
} Viewpoint;

void view_options_init(ViewOptions *options);

/* Whether any option moves the camera or the light from its default. */
bool view_options_aimed(const ViewOptions *options);

/* Checks what needs no terrain, so that a slip is reported at once. The frame gets its size, and no pixels.
 */
bool view_options_frame(const ViewOptions *options, Frame *frame, Isa *isa, Error *error);
bool view_options_viewpoint(const ViewOptions *options, const World *world, const TerrainOptions *terrain,
                            Viewpoint *viewpoint, Error *error);

/* The Sun at an elevation and bearing over a place. */
Ephemeris viewpoint_sun_over(const Body *body, Vec3 direction, double elevation_deg, double bearing_deg);
View viewpoint_view(const Viewpoint *viewpoint);
