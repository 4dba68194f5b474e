#include "view/ui/globe.h"

#include "math/scalar.h"

#define CLOSEST_M 2000.0
#define WHOLE 2.35 /* the widest span, in radii */
#define ZOOM_STEP 1.6
#define FINEST_PX_PER_UNIT 1.7
#define BUDGET_S 0.03

static void set_span(Globe *globe, double span_m) {
    globe->span_m = clamp(span_m, CLOSEST_M, WHOLE * globe->radius_m);
}

void globe_frame(Globe *globe, const void *subject, Vec3 direction, double span_m) {
    if (subject == globe->subject) return;
    globe->subject = subject;
    globe->direction = vec3_unit(direction);
    set_span(globe, span_m);
}

void globe_frame_route(Globe *globe, const void *subject, Vec3 from, Vec3 to) {
    const double arc = geo_arc_rad(from, to);
    globe_frame(globe, subject, geo_offset(from, geo_bearing_rad(from, to), arc / 2),
                fmax(1.7 * arc * globe->radius_m, 2 * CLOSEST_M));
}

Projection globe_projection(const Globe *globe, Rect area) {
    return projection_map(vec3_scale(globe->direction, globe->radius_m), globe->span_m, area);
}

static void drag(Globe *globe, Point to, Rect area) {
    const double dx = globe->grip.x - to.x, dy = to.y - globe->grip.y;
    globe->direction = geo_offset(globe->direction, atan2(dx, dy),
                                  hypot(dx, dy) / area.height * globe->span_m / globe->radius_m);
}

void globe_handle(Globe *globe, Menu *menu, Rect area) {
    const InputEvent *event = menu->event;
    if (!event || !globe->subject) return;
    const bool over = rect_contains(area, menu->pointer);
    if (event->kind == INPUT_KEY && event->key == KEY_MOUSE_LEFT) globe->dragging = over && event->level > 0;
    if (event->kind == INPUT_POINTER && globe->dragging) drag(globe, menu->pointer, area);
    globe->grip = menu->pointer;
    const double notches = over && event->kind == INPUT_WHEEL
                               ? event->level
                               : (menu->move == MENU_MORE) - (menu->move == MENU_LESS);
    if (notches == 0) return;
    set_span(globe, globe->span_m / pow(ZOOM_STEP, notches));
    menu->move = MENU_IDLE;
}

Chart globe_begin(Globe *globe, const Menu *menu, Rect area, Ground *ground, Ink tint) {
    Canvas *canvas = menu->canvas;
    const double px_per_unit = fmin(canvas_scale(canvas), FINEST_PX_PER_UNIT);
    const MapSheet sheet = {vec3_scale(globe->direction, globe->radius_m), globe->span_m,
                            (int)lround(area.width * px_per_unit), (int)lround(area.height * px_per_unit),
                            true};
    globe->unfinished = !relief_update(&globe->relief, ground, sheet, 1e-9, BUDGET_S);
    Chart chart = {canvas, globe_projection(globe, area), STYLE_SMALL, .plate = 0.75};
    canvas_fill(canvas, area, ink_mix(NIGHT, BLACK, 0.5));
    canvas_clip(canvas, area);
    relief_draw(&globe->relief, canvas, &chart.projection, ink_mix(tint, BLACK, 0.34));
    const Rect foot = {area.x, rect_bottom(area) - 30, area.width, 30};
    const double unit_m = globe->span_m / area.height, decade = pow(10, floor(log10(120 * unit_m)));
    const double scale_m = decade * floor(120 * unit_m / decade), length = scale_m / unit_m,
                 y = rect_centre(foot).y;
    chart_reserve(&chart, foot);
    canvas_fill(canvas, foot, ink_fade(NIGHT, 0.75));
    const double x = foot.x + 14;
    const Point bar[] = {{x, y - 3}, {x, y + 3}, {x + length, y + 3}, {x + length, y - 3}};
    canvas_path(canvas, bar, 4, 1, MUTED);
    text_draw(canvas, STYLE_SMALL, foot.x + 24 + length, y, figure_distance(scale_m).text);
    theme_keys(canvas, text_aligned(STYLE_SMALL, ALIGN_RIGHT), rect_right(foot) - 12, y - 1,
               menu->device != DEVICE_KEYBOARD ? "[←][→] Zoom" : "[←][→] Zoom     Drag to turn");
    return chart;
}

void globe_end(const Chart *chart) {
    canvas_unclip(chart->canvas);
    canvas_box(chart->canvas, rect_inset(chart->projection.area, -1), (BoxStyle){2, 1}, ink_fade(PAPER, 0.3));
}
