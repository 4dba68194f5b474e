/* A panel's instruments, kept up to date in a picture. A zeroed Cockpit is ready to draw, and keeps to one
 * layout, or to that of the flat panel. */
#pragma once

#include "view/cockpit/layout.h"
#include "view/cockpit/monitor.h"
#include "view/cockpit/tubes.h"

typedef struct {
    Picture art;   /* what never changes */
    Picture face;  /* that with the instruments on it. Its alpha is 1 where it is lit from within. */
    Picture glass; /* what lies in front of the tubes */
    Picture camera;
    bool camera_done;
    MapScreen map;
    Monitor monitor;
    uint64_t shown[INSTRUMENT_COUNT]; /* a hash of what each showed when it was last drawn */
    int turn;
} Cockpit;

void cockpit_destroy(Cockpit *cockpit);
void cockpit_zoom_map(Cockpit *cockpit, int steps);
/* Redraws `face` at the canvas's scale. The instruments take turns, and skip theirs if nothing that they show
 * has changed, unless `all` is set. Returns false while their ground is loading. */
bool cockpit_update(Cockpit *cockpit, Canvas *canvas, const PanelLayout *layout, const FlightData *data,
                    const CockpitSources *sources, bool all);
/* The same for the flat panel, which it then shows along the foot of the window. */
bool cockpit_draw(Cockpit *cockpit, Canvas *canvas, const FlightData *data, const CockpitSources *sources,
                  bool all);
