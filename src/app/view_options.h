/* The options that place the camera for `render` and `bench`. */
#pragma once

#include "math/isa.h"
#include "render/view.h"
#include "sim/world.h"

#define VIEW_DEFAULT_SIZE "1920x1080"
#define VIEW_DEFAULT_AGL_M 1000.0
#define VIEW_LEAST_AGL_M 0.1
#define VIEW_HIGHEST_EYE_M 2e7
#define VIEW_DEFAULT_FOV_DEG 80.0
#define VIEW_LEAST_FOV_DEG 2.0
#define VIEW_GREATEST_FOV_DEG 160.0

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

/* The same over a place other than --at. */
bool view_options_over(const ViewOptions *options, const World *world, LatLon place, Viewpoint *viewpoint,
                       Error *error);

/* Just short of a pole, so that the place's own longitude says where north is. */
Vec3 viewpoint_direction(LatLon place);
bool viewpoint_has_earth(const Body *body);
/* The Sun at an elevation and bearing over a place. */
Ephemeris viewpoint_sun_over(const Body *body, Vec3 direction, double elevation_deg, double bearing_deg);
View viewpoint_view(const Viewpoint *viewpoint);
