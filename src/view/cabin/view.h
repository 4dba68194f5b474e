/* The view from the pilot's seat: the cabin, with its instruments live. A zeroed CabinView has no cabin yet.
 */
#pragma once

#include "view/cabin/painter.h"
#include "view/cockpit/cockpit.h"

typedef struct {
    Cabin *cabin;
    CabinPainter *painter;
    Cockpit instruments;
} CabinView;

void cabin_view_destroy(CabinView *view);
/* Builds the craft's cabin, unless that is the one it has. */
bool cabin_view_prepare(CabinView *view, const Craft *craft, Error *error);
/* Draws over the whole window. The canvas must not have been begun. `all` and the result are those of
 * cockpit_update(). */
bool cabin_view_draw(CabinView *view, Canvas *canvas, const CabinPass *pass, const FlightData *data,
                     const CockpitSources *sources, bool all);
