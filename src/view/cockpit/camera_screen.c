/* The landing camera: the ground below with the nose at the top, the pad's offset, and the drift. */
#include <stdlib.h>

#include "os/memory.h"
#include "view/cockpit/dials.h"
#include "view/cockpit/tubes.h"
#include "view/ui/chart.h"
#include "view/ui/theme.h"

#define FOV_RAD (PI / 2)
#define FINEST_PX_PER_UNIT 2.0
#define MAST_M 32.0 /* the picture is taken from this much higher, so a whole pad stays in it */

static const Ink TELEVISION = INK(0xb9dcff);

static void draw_caption(Canvas *canvas, Rect screen, double y, Ink ink, const char *label, Phrase value) {
    theme_haloed(canvas, STYLE_SCREEN(ink), screen.x + 9, y, label);
    theme_haloed(canvas, text_aligned(STYLE_SCREEN(ink), ALIGN_RIGHT), rect_right(screen) - 9, y, value.text);
}

static void draw_target(Canvas *canvas, const Projection *projection, const FlightData *data) {
    const Target *target = &data->target;
    const Rect screen = projection->area;
    const double radius = fmax(target->radius_m * projection_units_per_m(projection, target->position), 3);
    Point at;
    if (projection_point(projection, target->position, &at) &&
        rect_contains(rect_inset(screen, -radius), at)) {
        dial_ring(canvas, at, radius, 1.6, CYAN);
        canvas_disc(canvas, at, (BoxStyle){2.2}, CYAN);
    }
    if (!projection_sees(projection, target->position, &at)) {
        const double bearing = target->bearing_rad - data->heading_rad;
        chart_arrowhead(canvas, on_bearing(rect_centre(screen), bearing, screen.height * 0.31), bearing, 5,
                        CYAN);
    }
    draw_caption(canvas, screen, screen.y + 12, CYAN, "PAD", figure_distance(target->distance_m));
}

static void draw_drift(Canvas *canvas, Rect screen, const FlightData *data) {
    const double drift = data->ground_speed_m_s;
    const Ink ink = data->readout.failing & 1u << CRITERION_DRIFT ? AMBER : GREEN;
    const double bearing = atan2(data->readout.sideways_m_s, data->readout.forward_m_s);
    const Point centre = rect_centre(screen), tip = on_bearing(centre, bearing, 36 * drift / (drift + 3));
    if (drift > 0.15) {
        canvas_line(canvas, centre, tip, 1.8, ink);
        chart_arrowhead(canvas, tip, bearing, 3.5, ink);
    }
    draw_caption(canvas, screen, rect_bottom(screen) - 12, ink, "DRIFT", figure_speed(drift));
}

static bool cast(Picture *picture, const Canvas *canvas, const Projection *projection,
                 const CockpitSources *sources) {
    const double px_per_unit = fmin(canvas_scale(canvas), FINEST_PX_PER_UNIT);
    Frame frame = {(int)ceil(projection->area.width * px_per_unit),
                   (int)ceil(projection->area.height * px_per_unit)};
    frame.pixels = NEW(uint32_t, frame.width * frame.height);
    View view = *sources->view;
    view.camera = projection->camera;
    const bool complete = renderer_draw(sources->renderer, &view, &frame).complete;
    picture_upload(picture, frame.width, frame.height, frame.pixels);
    free(frame.pixels);
    return complete;
}

static Projection projection_for(const FlightData *data, Rect screen) {
    const Vec3 craft = data->pose.position;
    const double mast_m = fmin(MAST_M, 0.8 * data->readout.ceiling_m);
    return projection_down(vec3_add_scaled(craft, vec3_unit(craft), mast_m), data->heading_rad, FOV_RAD,
                           screen);
}

Camera camera_screen_camera(const FlightData *data) {
    return projection_for(data, (Rect){0, 0, 1, 1}).camera;
}

bool camera_screen_draw(Picture *picture, Canvas *canvas, Rect screen, const FlightData *data,
                        const CockpitSources *sources) {
    const Projection projection = projection_for(data, screen);
    const Point centre = rect_centre(screen);
    const bool given = sources->floor && sources->floor->texture;
    const bool complete = given || cast(picture, canvas, &projection, sources);
    canvas_picture(canvas, given ? sources->floor : picture,
                   given ? rect_around(centre, screen.width, screen.width) : screen,
                   ink_light(TELEVISION, 0.7));
    for (int i = 0; i < 4; i++)
        canvas_line(canvas, on_bearing(centre, i * PI / 2, 4), on_bearing(centre, i * PI / 2, 12), 1, WHITE);
    if (data->target.name) draw_target(canvas, &projection, data);
    draw_drift(canvas, screen, data);
    return complete;
}
