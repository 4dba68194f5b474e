/* The orbit display: the predicted path in its own plane, with heights stretched to be seen. */
#include "view/hud/hud.h"
#include "view/ui/theme.h"

#define GLOBE_RADIUS 44.0
#define SKY_DEPTH 30.0 /* what the highest point is drawn at */
#define SHOWN_ABOVE_M 12e3
#define SHOWN_ABOVE_SPEED 0.3 /* of a circular orbit's */

static void draw_path(const Hud *hud, Point centre, const Orbit *orbit) {
    const FlightData *data = hud->data;
    const Physics *physics = &data->vehicle->physics;
    const Forecast *forecast = &data->forecast;
    const Vec3 up = vec3_unit(data->pose.position), ahead = vec3_unit(vec3_reject(data->pose.velocity, up));
    double highest = 1;
    for (int i = 0; i < forecast->count; i++)
        highest = fmax(highest, physics_altitude_m(physics, forecast->points[i]));
    if (physics->body.air_density_kg_m3 > 0)
        canvas_disc(hud->canvas, centre,
                    (BoxStyle){round(GLOBE_RADIUS + SKY_DEPTH * fmin(physics->body.air_top_m / highest, 1))},
                    ink_fade(AMBER, 0.1));
    canvas_disc(hud->canvas, centre, (BoxStyle){GLOBE_RADIUS}, (Ink)INK(0x3a4148));
    Point points[FORECAST_POINTS];
    int count = 0;
    for (int i = 0; i < forecast->count; i++) {
        if (i % 3 && i != forecast->count - 1) continue;
        const Vec3 point = forecast->points[i];
        const double angle = atan2(vec3_dot(point, ahead), vec3_dot(point, up));
        const double radius =
            GLOBE_RADIUS + SKY_DEPTH * fmax(physics_altitude_m(physics, point), 0) / highest;
        points[count++] = (Point){centre.x + radius * sin(angle), centre.y - radius * cos(angle)};
    }
    if (!count) return;
    canvas_path(hud->canvas, points, count, 1.4, orbit->stable ? GREEN : AMBER);
    if (forecast->hits) canvas_disc(hud->canvas, points[count - 1], (BoxStyle){2.5}, RED);
    canvas_disc(hud->canvas, points[0], (BoxStyle){3}, WHITE);
}

static void draw_figure(Canvas *canvas, Rect plate, int line, const char *label, const char *value) {
    const double y = rect_bottom(plate) - 49 + 17 * line;
    text_draw(canvas, STYLE_CAPTION, plate.x + 10, y, label);
    text_draw(canvas, (TextStyle){FACE_BODY, 10, PAPER, ALIGN_RIGHT}, rect_right(plate) - 10, y, value);
}

void hud_draw_orbit(const Hud *hud) {
    const FlightData *data = hud->data;
    const Vehicle *vehicle = data->vehicle;
    const double circular = sqrt(vehicle->flight.gravity_m_s2 * vehicle->physics.body.radius_m);
    const bool shown =
        data->agl_m > SHOWN_ABOVE_M || vec3_length(data->pose.velocity) > SHOWN_ABOVE_SPEED * circular;
    if (!data->flying || !shown) return;
    const Orbit orbit = forecast_orbit(&vehicle->physics, &vehicle->flight);
    const Rect plate = {rect_right(hud->view.area) - HUD_MARGIN - 180, HUD_MARGIN, 180, 226};
    theme_plate(hud->canvas, plate, 0.68);
    draw_path(hud, (Point){rect_centre(plate).x, plate.y + 86}, &orbit);
    draw_figure(hud->canvas, plate, 0, "APOAPSIS",
                isfinite(orbit.apoapsis_m) ? figure_distance(orbit.apoapsis_m).text : "escape");
    draw_figure(hud->canvas, plate, 1, "PERIAPSIS", figure_distance(orbit.periapsis_m).text);
    if (data->forecast.hits)
        draw_figure(hud->canvas, plate, 2, "IMPACT IN", figure_duration(data->forecast.impact_in_s).text);
    else
        draw_figure(hud->canvas, plate, 2, "PERIOD",
                    isfinite(orbit.period_s) ? figure_duration(orbit.period_s).text : "none");
}
