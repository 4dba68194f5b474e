/* The map beside a menu, from a few kilometres to the whole body. The wheel, or left and right, zoom it, and
 * dragging turns it. */
#pragma once

#include "view/ui/chart.h"
#include "view/ui/menu.h"
#include "view/ui/relief.h"

typedef struct {
    double radius_m; /* the body's; set it before anything else */
    Relief relief;
    Vec3 direction;
    double span_m;
    const void *subject; /* what it was last framed on, or NULL */
    bool dragging;
    Point grip;
    bool unfinished; /* drawing again would show more */
} Globe;

/* These move the map only when the subject changes, which leaves the player free to move it too. */
void globe_frame(Globe *globe, const void *subject, Vec3 direction, double span_m);
void globe_frame_route(Globe *globe, const void *subject, Vec3 from, Vec3 to);

/* Call it before the menu's rows, from which it takes the events that are its own. */
void globe_handle(Globe *globe, Menu *menu, Rect area);
Projection globe_projection(const Globe *globe, Rect area);

/* Draws the ground. Mark the chart, then end it. */
Chart globe_begin(Globe *globe, const Menu *menu, Rect area, Ground *ground, Ink tint);
void globe_end(const Chart *chart);
