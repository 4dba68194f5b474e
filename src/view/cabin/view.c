#include "view/cabin/view.h"

#include "view/cabin/designs.h"
#include "view/cabin/landing_marks.h"

/* Pixels of the instruments' picture to a canvas unit. The boards are seen at a slant, so that their pixels
 * never fall on the window's, and would blur at one for one. */
static double panel_scale(double window_scale) { return 1.25 * fmax(1, window_scale); }

void cabin_view_destroy(CabinView *view) {
    cockpit_destroy(&view->instruments);
    cabin_painter_destroy(view->painter);
    cabin_destroy(view->cabin);
    *view = (CabinView){0};
}

bool cabin_view_prepare(CabinView *view, const Craft *craft, Error *error) {
    const CabinDesign *design = cabin_design(craft->model);
    if (view->painter && view->cabin->design == design) return true;
    cabin_view_destroy(view);
    view->cabin = cabin_create(design);
    view->painter = cabin_painter_create(view->cabin, error);
    return view->painter;
}

bool cabin_view_draw(CabinView *view, Canvas *canvas, const CabinPass *pass, const FlightData *data,
                     const CockpitSources *sources, bool all) {
    const Frustum *window = &pass->frustum;
    const double scale = panel_scale(canvas_scale_for(window->width, window->height));
    canvas_begin(canvas, (int)(scale * CANVAS_WIDTH), (int)(scale * CANVAS_HEIGHT));
    const bool done = cockpit_update(&view->instruments, canvas, &view->cabin->layout, data, sources, all);
    canvas_end(canvas);
    if (view->cabin->design->landing_marks) {
        canvas_begin(canvas, window->width, window->height);
        landing_marks_draw(canvas, &(Projection){window->camera, canvas_bounds(canvas)}, pass->attitude);
        canvas_end(canvas);
    }
    cabin_painter_draw(view->painter, pass, &view->instruments.face);
    return done;
}
