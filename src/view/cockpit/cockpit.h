/* The instrument panel along the foot of the window. A zeroed Cockpit is ready to draw. */
#pragma once

#include "planet/features.h"
#include "render/renderer.h"
#include "view/cockpit/layout.h"
#include "view/cockpit/monitor.h"
#include "view/readings.h"
#include "view/ui/relief.h"

typedef struct {
    Picture art;   /* what never changes */
    Picture face;  /* that with the instruments on it, of which a frame redraws only a part */
    Picture glass; /* what lies in front of the tubes */
    Picture camera;
    Relief map;
    bool map_done, camera_done;
    Monitor monitor;
    int map_zoom; /* steps in from the scale that shows the target */
    int turn;
} Cockpit;

/* What the map, the radar and the landing camera look at. */
typedef struct {
    Renderer *renderer;
    const View *view; /* the main one, for its light */
    Ground *ground;
    const Features *features;
} Outside;

void cockpit_destroy(Cockpit *cockpit);
void cockpit_zoom_map(Cockpit *cockpit, int steps);
/* The instruments take turns to be redrawn, unless `all` is set. Returns false while their ground is loading.
 */
bool cockpit_draw(Cockpit *cockpit, Canvas *canvas, const Readings *readings, const Outside *outside,
                  bool all);
