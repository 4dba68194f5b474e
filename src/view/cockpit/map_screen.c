/* The north-up map: relief, named features, pads, the route and the craft. */
#include "math/scalar.h"
#include "os/memory.h"
#include "view/caves/map.h"
#include "view/cockpit/tubes.h"
#include "view/ui/chart.h"
#include "view/ui/theme.h"

#define OVERSIZE 1.5 /* of the sheet, so that the craft can move before the next is made */
#define FINEST_PX_PER_UNIT 1.6

/* The height of the screen, on the ground. */
static const double SPANS_M[] = {500, 1e3, 2e3, 5e3, 10e3, 20e3, 50e3, 100e3, 200e3, 500e3, 1000e3};
enum { CAVE_SPAN = 1, LEAST_SPAN_WITH_TARGET = 2, LEAST_SPAN_WITHOUT = 5 };

static double span_m(const FlightData *data, int zoom) {
    const double wanted = fmax(data->target.name ? 2.3 * data->target.distance_m : 0, 2 * data->agl_m);
    int step = data->target.name ? LEAST_SPAN_WITH_TARGET : LEAST_SPAN_WITHOUT;
    while (step + 1 < COUNT_OF(SPANS_M) && SPANS_M[step] < wanted) step++;
    if (data->underground) step = CAVE_SPAN;
    return fmin(SPANS_M[clamp_int(step - zoom, 0, COUNT_OF(SPANS_M) - 1)],
                data->vehicle->physics.body.radius_m / 1.6);
}

static void draw_scale(Chart *chart, Rect screen, double span) {
    const double length = screen.height / 5, x = screen.x + 10, y = rect_bottom(screen) - 10;
    const Point bar[] = {{x, y - 3}, {x, y + 2}, {x + length, y + 2}, {x + length, y - 3}};
    canvas_path(chart->canvas, bar, COUNT_OF(bar), 1, GREEN);
    const double width =
        text_draw(chart->canvas, chart->style, x + length + 5, y - 1, figure_distance(span / 5).text);
    chart_reserve(chart, (Rect){x, y - 6, length + 5 + width, 12});
}

bool map_screen_update(MapScreen *map, const Canvas *canvas, Rect screen, const FlightData *data,
                       Ground *ground, double budget_s) {
    const double px_per_unit = fmin(canvas_scale(canvas), FINEST_PX_PER_UNIT),
                 margin = (OVERSIZE - 1) * screen.height;
    const MapSheet sheet = {vec3_scale(vec3_unit(data->pose.position), data->vehicle->physics.body.radius_m),
                            OVERSIZE * span_m(data, map->zoom), (int)((screen.width + margin) * px_per_unit),
                            (int)((screen.height + margin) * px_per_unit)};
    return relief_update(&map->relief, ground, sheet, 0.09, budget_s);
}

void map_screen_draw(const MapScreen *map, Canvas *canvas, Rect screen, const FlightData *data,
                     const Features *features) {
    const Vehicle *vehicle = data->vehicle;
    const double span = span_m(data, map->zoom);
    Chart chart = {canvas, projection_map(data->pose.position, span, screen), STYLE_SCREEN(GREEN)};
    relief_draw(&map->relief, canvas, &chart.projection,
                ink_light((Ink)INK(0x2fd873), data->underground ? 0.25 : 0.55));
    cave_map_draw(&chart, vehicle, (Ink)INK(0x14602f), GREEN);

    const Ink bright = ink_mix(GREEN, WHITE, 0.6);
    const Point centre = rect_centre(screen);
    chart_reserve(&chart, rect_around(centre, 10, 10));
    draw_scale(&chart, screen, span);
    if (data->target.name) {
        chart_route(&chart, data->pose.position, data->target.position, 1, bright);
        Point at;
        if (projection_sees(&chart.projection, data->target.position, &at))
            canvas_disc(canvas, at, (BoxStyle){6.5, 1.2}, bright);
    }
    chart_pilots(&chart, data->pilots, WHITE);
    chart_pads(&chart, vehicle->world->sites, bright);
    chart_features(&chart, features, 4, GREEN);
    canvas_disc(canvas, centre, (BoxStyle){7, 0, 10}, ink_light(GREEN, 0.4));
    chart_arrowhead(canvas, centre, data->heading_rad, 5.5, WHITE);
}
