/* Puts marks on a view or a map. */
#pragma once

#include "render/camera.h"
#include "view/ui/geometry.h"

/* A camera's picture, filling an area of the canvas. */
typedef struct {
    Camera camera;
    Rect area;
} Projection;

/* Looks straight down from `eye`, with a bearing at the top of the picture. */
Projection projection_down(Vec3 eye, double bearing_rad, double fov_rad, Rect area);
/* A north-up map around a point on the ground, as from infinitely far. `span_m` is the area's height. */
Projection projection_map(Vec3 centre, double span_m, Rect area);

/* False if the position is behind the camera; `point` then lies far out on the side that is nearer to it. */
bool projection_point(const Projection *projection, Vec3 position, Point *point);
/* Also false if it is outside the area or beyond the horizon of the sphere that it lies on. */
bool projection_sees(const Projection *projection, Vec3 position, Point *point);
/* The units that a metre spans at a position. */
double projection_units_per_m(const Projection *projection, Vec3 position);
