/* A north-up shaded map of the ground, from a few hundred metres to the whole globe. It is made a few rows at
 * a time, coarsely first, and the last one stands in until the next is done. A zeroed Relief is empty. */
#pragma once

#include "terrain/height/ground.h"
#include "terrain/height/terrain.h"
#include "view/ui/canvas.h"
#include "view/ui/projection.h"

/* What a map covers. */
typedef struct {
    Vec3 centre;   /* on the sphere */
    double span_m; /* from top to bottom */
    int width, height;
    bool albedo; /* show the dark seas and bright rays too */
} MapSheet;

typedef struct {
    Picture picture;
    MapSheet shown, making;
    uint32_t *pixels; /* NULL unless one is being made */
    double *heights;  /* the row above the next */
    int row;
    double steepness; /* the typical slope on the last sheet, which sets the next one's contrast */
    double slope_sum;
    int slope_count;
} Relief;

void relief_destroy(Relief *relief);

/* Works toward `wanted` for about `budget_s`. A sheet that is off centre by less than `slack` of its span
 * will do. Returns true once there is nothing left to do. */
bool relief_update(Relief *relief, Ground *ground, MapSheet wanted, double slack, double budget_s);
/* Draws it where it belongs on a map, which may reach beyond the map's area. */
void relief_draw(const Relief *relief, Canvas *canvas, const Projection *map, Ink tint);
