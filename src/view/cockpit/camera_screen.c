/* The landing camera: the ground below with the nose at the top, the pad's offset, and the drift. */
#include <stdlib.h>

#include "os/memory.h"
#include "view/cockpit/screens.h"
#include "view/ui/chart.h"
#include "view/ui/figure.h"
#include "view/ui/theme.h"

#define FOV_RAD (PI / 2)
#define FINEST_PX_PER_UNIT 2.0
#define MAST_M 32.0 /* the picture is taken from this much higher, so a whole pad stays in it */

static const Ink TELEVISION = INK(0xb9dcff);

static Point on_bearing(Point from, double bearing_rad, double length) {
    return (Point){from.x + length * sin(bearing_rad), from.y - length * cos(bearing_rad)};
}

static void draw_ring(Canvas *canvas, Point centre, double radius, double width, Ink ink) {
    enum { SIDES = 24 };
    Point points[SIDES + 1];
    for (int i = 0; i <= SIDES; i++) points[i] = on_bearing(centre, 2 * PI * i / SIDES, radius);
    canvas_path(canvas, points, SIDES + 1, width, ink);
}

static void draw_target(Canvas *canvas, const Projection *projection, const Readings *readings) {
    const Target *target = &readings->target;
    const Rect screen = projection->area;
    const double radius = fmax(target->radius_m * projection_units_per_m(projection, target->position), 3);
    Point at;
    if (projection_point(projection, target->position, &at) &&
        rect_contains(rect_inset(screen, -radius), at)) {
        draw_ring(canvas, at, radius, 1.6, CYAN);
        canvas_disc(canvas, at, (BoxStyle){2.2}, CYAN);
    }
    if (!projection_sees(projection, target->position, &at)) {
        const double bearing = target->bearing_rad - readings->readout.angles.heading_rad;
        chart_arrowhead(canvas, on_bearing(rect_centre(screen), bearing, screen.height * 0.31), bearing, 5,
                        CYAN);
    }
    theme_haloed(canvas, STYLE_SCREEN(CYAN), screen.x + 9, screen.y + 12, "PAD");
    theme_haloed(canvas, text_aligned(STYLE_SCREEN(CYAN), ALIGN_RIGHT), rect_right(screen) - 9, screen.y + 12,
                 figure_distance(target->distance_m).text);
}

static void draw_drift(Canvas *canvas, Rect screen, const Readings *readings) {
    const double drift = readings_ground_speed_m_s(readings);
    const Ink ink = readings->readout.failing & 1u << CRITERION_DRIFT ? AMBER : GREEN;
    const double bearing = atan2(readings->readout.sideways_m_s, readings->readout.forward_m_s);
    const Point centre = rect_centre(screen), tip = on_bearing(centre, bearing, 36 * drift / (drift + 3));
    if (drift > 0.15) {
        canvas_line(canvas, centre, tip, 1.8, ink);
        chart_arrowhead(canvas, tip, bearing, 3.5, ink);
    }
    theme_haloed(canvas, STYLE_SCREEN(ink), screen.x + 9, rect_bottom(screen) - 12, "DRIFT");
    theme_haloed(canvas, text_aligned(STYLE_SCREEN(ink), ALIGN_RIGHT), rect_right(screen) - 9,
                 rect_bottom(screen) - 12, figure_speed(drift).text);
}

static void cast(Cockpit *cockpit, const Canvas *canvas, const Projection *projection,
                 const Outside *outside) {
    const double px_per_unit = fmin(canvas_scale(canvas), FINEST_PX_PER_UNIT);
    Frame frame = {(int)ceil(projection->area.width * px_per_unit),
                   (int)ceil(projection->area.height * px_per_unit)};
    frame.pixels = NEW(uint32_t, frame.width * frame.height);
    View view = *outside->view;
    view.camera = projection->camera;
    cockpit->camera_done = renderer_draw(outside->renderer, &view, &frame).complete;
    picture_upload(&cockpit->camera, frame.width, frame.height, frame.pixels);
    free(frame.pixels);
}

void camera_screen_draw(Cockpit *cockpit, Canvas *canvas, Rect screen, const Readings *readings,
                        const Outside *outside) {
    const Vec3 craft = readings->pose.position, eye = vec3_add_scaled(craft, vec3_unit(craft), MAST_M);
    const Projection projection = projection_down(eye, readings->readout.angles.heading_rad, FOV_RAD, screen);
    cast(cockpit, canvas, &projection, outside);
    canvas_picture(canvas, &cockpit->camera, (Rect){0, 0, 1, 1}, screen, ink_light(TELEVISION, 0.7));
    const Point centre = rect_centre(screen);
    for (int i = 0; i < 4; i++)
        canvas_line(canvas, on_bearing(centre, i * PI / 2, 4), on_bearing(centre, i * PI / 2, 12), 1, WHITE);
    if (readings->target.name) draw_target(canvas, &projection, readings);
    draw_drift(canvas, screen, readings);
}
