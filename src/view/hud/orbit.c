/* The orbit display: the predicted path in its own plane, with heights stretched to be seen. An orbit goes
 * round the globe. A hop would be a stick on it, so the ground under a hop is spread across the plate. */
#include "math/scalar.h"
#include "view/hud/hud.h"
#include "view/ui/chart.h"
#include "view/ui/theme.h"

#define GLOBE_RADIUS 44.0
#define SKY_DEPTH 30.0 /* what the highest point is drawn at */
#define SHOWN_ABOVE_M 12e3
#define SHOWN_ABOVE_SPEED 0.3 /* of a circular orbit's */
#define LONGEST_HOP_RAD (PI / 2)
#define HOP_WIDTH 136.0
#define HOP_HEIGHT 84.0
#define HOP_BEND_RAD 0.5 /* of the ground under it, from end to end */

static const Ink GROUND = INK(0x3a4148);

/* The path's plane, and how it is drawn: as a circle of ground, with the angles along it stretched. */
typedef struct {
    Vec3 up, ahead;
    Point centre;
    double radius, first_rad, stretch;
    double lowest_m, units_per_m;
} Plot;

static double angle_along(const Plot *plot, Vec3 place) {
    return atan2(vec3_dot(place, plot->ahead), vec3_dot(place, plot->up));
}

static Point plotted(const Plot *plot, double along_rad, double altitude_m) {
    const double angle = plot->first_rad + plot->stretch * along_rad;
    const double radius = plot->radius + plot->units_per_m * fmax(altitude_m - plot->lowest_m, 0);
    return on_bearing(plot->centre, angle, radius);
}

static double highest_m(const FlightData *data) {
    double highest = -INFINITY;
    for (int i = 0; i < data->forecast.count; i++)
        highest = fmax(highest, physics_altitude_m(&data->vehicle->physics, data->forecast.points[i]));
    return highest;
}

static void draw_globe(const Hud *hud, Plot *plot, Rect plate) {
    const Body *body = &hud->data->vehicle->physics.body;
    plot->centre = (Point){rect_centre(plate).x, plate.y + 86};
    plot->radius = GLOBE_RADIUS;
    plot->stretch = 1;
    plot->units_per_m = SKY_DEPTH / fmax(highest_m(hud->data), 1);
    if (body->air_density_kg_m3 > 0)
        canvas_disc(hud->canvas, plot->centre,
                    (BoxStyle){round(GLOBE_RADIUS + fmin(body->air_top_m * plot->units_per_m, SKY_DEPTH))},
                    ink_fade(AMBER, 0.1));
    canvas_disc(hud->canvas, plot->centre, (BoxStyle){GLOBE_RADIUS}, GROUND);
}

/* From under the craft to the impact or the target, whichever is farther, and no less than the path is high.
 */
static void draw_hop_ground(const Hud *hud, Plot *plot, Rect plate, Vec3 impact) {
    enum { STEPS = 12 };
    const FlightData *data = hud->data;
    const Physics *physics = &data->vehicle->physics;
    const double target_rad = data->target.name ? angle_along(plot, data->target.position) : 0;
    const double path_rad = angle_along(plot, impact);
    const bool with_target = target_rad > 0 && target_rad < 4 * path_rad;
    plot->lowest_m = physics_altitude_m(physics, impact);
    const double height_m = fmax(highest_m(data) - plot->lowest_m, 1);
    const double span_rad = fmax(fmax(path_rad, with_target * target_rad), height_m / physics->body.radius_m);
    plot->radius = HOP_WIDTH / HOP_BEND_RAD - HOP_HEIGHT / 2;
    plot->centre = (Point){rect_centre(plate).x, plate.y + 30 + HOP_HEIGHT + plot->radius};
    plot->first_rad = -HOP_BEND_RAD / 2;
    plot->stretch = HOP_BEND_RAD / span_rad;
    plot->units_per_m = HOP_HEIGHT / height_m;

    const double floor_y = plate.y + 152;
    Point surface[STEPS + 1];
    for (int i = 0; i <= STEPS; i++)
        surface[i] = plotted(plot, span_rad * lerp(-0.2, 1.2, 1.0 * i / STEPS), -INFINITY);
    for (const Point *from = surface; from < surface + STEPS; from++)
        canvas_quad(hud->canvas,
                    (const Point[]){from[0], from[1], {from[1].x, floor_y}, {from[0].x, floor_y}},
                    (const Ink[]){GROUND, GROUND, CLEAR, CLEAR});
    canvas_path(hud->canvas, surface, STEPS + 1, 1.4, MUTED);
    const Point target = plotted(plot, target_rad, -INFINITY);
    if (with_target) chart_arrowhead(hud->canvas, (Point){target.x, target.y + 9}, 0, 6, CYAN);
}

static void draw_path(const Hud *hud, const Plot *plot, Ink ink) {
    const Forecast *forecast = &hud->data->forecast;
    Point points[FORECAST_POINTS];
    int count = 0;
    for (int i = 0; i < forecast->count; i++) {
        if (i % 2 && i != forecast->count - 1) continue;
        const Vec3 point = forecast->points[i];
        points[count++] =
            plotted(plot, angle_along(plot, point), physics_altitude_m(&hud->data->vehicle->physics, point));
    }
    if (!count) return;
    canvas_path(hud->canvas, points, count, 1.4, ink);
    if (forecast->hits) canvas_disc(hud->canvas, points[count - 1], (BoxStyle){2.5}, RED);
    canvas_disc(hud->canvas, points[0], (BoxStyle){3}, WHITE);
}

static void draw_figure(Canvas *canvas, Rect plate, int line, const char *label, const char *value) {
    const double y = rect_bottom(plate) - 49 + 17 * line;
    text_draw(canvas, STYLE_CAPTION, plate.x + 10, y, label);
    text_draw(canvas, (TextStyle){FACE_BODY, 10, PAPER, ALIGN_RIGHT}, rect_right(plate) - 10, y, value);
}

/* A periapsis that lies underground says nothing that the impact does not. */
static void draw_figures(const Hud *hud, Rect plate, const Orbit *orbit, double path_rad) {
    const Forecast *forecast = &hud->data->forecast;
    const Physics *physics = &hud->data->vehicle->physics;
    Canvas *canvas = hud->canvas;
    if (forecast->hits) {
        const double impact_m = physics_altitude_m(physics, forecast->points[forecast->count - 1]);
        draw_figure(canvas, plate, 0, "HIGHEST", figure_distance(highest_m(hud->data) - impact_m).text);
        draw_figure(canvas, plate, 1, "DOWNRANGE", figure_distance(path_rad * physics->body.radius_m).text);
        draw_figure(canvas, plate, 2, "IMPACT IN", figure_duration(forecast->impact_in_s).text);
        return;
    }
    draw_figure(canvas, plate, 0, "APOAPSIS",
                isfinite(orbit->apoapsis_m) ? figure_distance(orbit->apoapsis_m).text : "escape");
    draw_figure(canvas, plate, 1, "PERIAPSIS",
                orbit->periapsis_m > 0 ? figure_distance(orbit->periapsis_m).text : "none");
    draw_figure(canvas, plate, 2, "PERIOD",
                isfinite(orbit->period_s) ? figure_duration(orbit->period_s).text : "none");
}

void hud_draw_orbit(const Hud *hud) {
    const FlightData *data = hud->data;
    const Vehicle *vehicle = data->vehicle;
    const Forecast *forecast = &data->forecast;
    const double circular = sqrt(vehicle->flight.gravity_m_s2 * vehicle->physics.body.radius_m);
    const bool shown =
        data->agl_m > SHOWN_ABOVE_M || vec3_length(data->pose.velocity) > SHOWN_ABOVE_SPEED * circular;
    if (!data->flying || !shown) return;
    const Orbit orbit = forecast_orbit(&vehicle->physics, &vehicle->flight);
    const Rect plate = {rect_right(hud->view.area) - HUD_MARGIN - 180, HUD_MARGIN, 180, 226};
    theme_plate(hud->canvas, plate, 0.68);
    double path_rad = 0;
    for (int i = 1; i < forecast->count; i++)
        path_rad += geo_arc_rad(forecast->points[i - 1], forecast->points[i]);
    const Vec3 up = vec3_unit(data->pose.position);
    Plot plot = {up, vec3_unit(vec3_reject(data->pose.velocity, up))};
    if (forecast->hits && path_rad < LONGEST_HOP_RAD)
        draw_hop_ground(hud, &plot, plate, forecast->points[forecast->count - 1]);
    else
        draw_globe(hud, &plot, plate);
    draw_path(hud, &plot, orbit.stable ? GREEN : AMBER);
    draw_figures(hud, plate, &orbit, path_rad);
}
