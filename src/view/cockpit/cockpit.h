/* The instrument panel along the foot of the window. A zeroed Cockpit is ready to draw. */
#pragma once

#include "view/cockpit/layout.h"
#include "view/cockpit/monitor.h"
#include "view/cockpit/tubes.h"

typedef struct {
    Picture art;   /* what never changes */
    Picture face;  /* that with the instruments on it, of which a frame redraws only a part */
    Picture glass; /* what lies in front of the tubes */
    Picture camera;
    bool camera_done;
    MapScreen map;
    Monitor monitor;
    int turn;
} Cockpit;

void cockpit_destroy(Cockpit *cockpit);
void cockpit_zoom_map(Cockpit *cockpit, int steps);
/* The instruments take turns to be redrawn, unless `all` is set. Returns false while their ground is loading.
 */
bool cockpit_draw(Cockpit *cockpit, Canvas *canvas, const FlightData *data, const CockpitSources *sources,
                  bool all);
