/* The slung load: its figures, a plan of the swing, and the spot under it. */
#include "flight/sling.h"
#include "math/scalar.h"
#include "sim/crane/winch.h"
#include "view/hud/hud.h"
#include "view/ui/theme.h"

#define LINE 17.0
static const double PLATE_WIDTH = 222, PLATE_HEIGHT = 6 * LINE + 12;
static const double DIAL_RADIUS = 38;

static bool is_shown(const FlightData *data) {
    const Vehicle *vehicle = data->vehicle;
    return data->flying && winch_has_work(vehicle) &&
           (vehicle->flight.sling.state == SLING_HOOKED || vehicle_wants_load(vehicle));
}

/* A point of the plan, whose middle is under the craft and whose top is ahead. The scale is finest in the
 * middle: half way out is 4 m, and the rim is infinitely far. */
static Point on_dial(const FlightData *data, Point centre, Vec3 position) {
    const LocalFrame frame = geo_frame(data->pose.position);
    const Vec3 way = geo_to_local(&frame, vec3_sub(position, data->pose.position));
    const double range_m = hypot(way.x, way.y), turn_rad = atan2(way.x, way.y) - data->heading_rad;
    return on_bearing(centre, turn_rad, DIAL_RADIUS * range_m / (range_m + 4));
}

static void draw_dial(const Hud *hud, Point centre) {
    Canvas *canvas = hud->canvas;
    const FlightData *data = hud->data;
    const Ink faint = ink_fade(MUTED, 0.45);
    canvas_disc(canvas, centre, (BoxStyle){DIAL_RADIUS, 1}, faint);
    canvas_disc(canvas, centre, (BoxStyle){DIAL_RADIUS * SLING_HOOK_REACH_M / (SLING_HOOK_REACH_M + 4), 1},
                faint);
    const Point load = on_dial(data, centre, data->pose.load_position);
    if (data->vehicle->flight.sling.state == SLING_HOOKED) {
        if (data->target.name)
            canvas_disc(canvas, on_dial(data, centre, data->target.position), (BoxStyle){7, 1.6}, CYAN);
        canvas_line(canvas, centre, load, 1.2, PAPER);
        const Flight *flight = &data->vehicle->flight;
        if (!flight->sling.touching && data->ground_speed_m_s < 5)
            canvas_disc(canvas, on_dial(data, centre, readout_load_stop(&data->vehicle->physics, flight)),
                        (BoxStyle){4, 1.4}, GREEN);
    }
    canvas_fill(canvas, rect_around(centre, 9, 1), PAPER);
    canvas_fill(canvas, rect_around(centre, 1, 9), PAPER);
    canvas_disc(canvas, load, (BoxStyle){3.6}, AMBER);
}

static void draw_row(const Hud *hud, Point *at, const char *label, const char *value, Ink ink) {
    at->y += LINE;
    text_draw(hud->canvas, text_inked(STYLE_CAPTION, PAPER), at->x, at->y, label);
    text_draw(hud->canvas, (TextStyle){FACE_BODY, 10, ink, ALIGN_RIGHT}, at->x + 118, at->y, value);
}

static void draw_hook_rows(const Hud *hud, Point at) {
    const Physics *physics = &hud->data->vehicle->physics;
    const Flight *flight = &hud->data->vehicle->flight;
    const double gap_m = sling_hook_gap_m(physics, flight);
    draw_row(hud, &at, "GAP", figure_distance(gap_m).text, gap_m <= SLING_HOOK_REACH_M ? GREEN : PAPER);
    draw_row(hud, &at, "ASIDE", figure_distance(sling_distance_m(physics, flight, flight->position)).text,
             PAPER);
    draw_row(hud, &at, "DRIFT", figure_speed(hud->data->ground_speed_m_s).text, PAPER);
    draw_row(hud, &at, "MASS", figure_mass(flight->sling.load.mass_kg).text, PAPER);
}

static void draw_load_rows(const Hud *hud, Point at) {
    const FlightData *data = hud->data;
    const Physics *physics = &data->vehicle->physics;
    const Flight *flight = &data->vehicle->flight;
    const Sling *sling = &flight->sling;
    const double height_m = sling_height_m(physics, flight),
                 swing_deg = degrees(sling_swing_rad(physics, flight));
    const double descent = -vec3_dot(sling->velocity, vec3_unit(sling->position));
    const bool low = height_m<4 * fmax(descent, 4), fast = descent> SLING_GENTLE_M_S;
    const bool in_hand = flight->autopilot.task != AUTOPILOT_OFF || flight->pilot.held[BOOSTER_SINK] > 0;
    const Ink fault = in_hand ? AMBER : RED;
    if (sling->touching) {
        draw_row(hud, &at, "HEIGHT", "down", GREEN);
        draw_row(hud, &at, "SLACK", figure_distance(sling_slack_m(physics, flight)).text, PAPER);
    } else {
        draw_row(hud, &at, "HEIGHT", data->blind ? "---" : figure_distance(height_m).text, PAPER);
        draw_row(hud, &at, descent < -0.05 ? "RISE" : "FALL", figure_speed(fabs(descent)).text,
                 !low   ? PAPER
                 : fast ? fault
                        : GREEN);
    }
    draw_row(hud, &at, "SWING", FORMAT("%.0f°", swing_deg),
             low && swing_deg > 10 && !sling->touching ? AMBER : PAPER);
    if (data->target.name)
        draw_row(hud, &at, "TO GO",
                 figure_distance(sling_distance_m(physics, flight, data->target.position)).text, CYAN);
    if (sling->damage > 0) draw_row(hud, &at, "DAMAGE", FORMAT("%.0f%%", ceil(100 * sling->damage)), RED);
}

bool hud_draw_load(const Hud *hud, double bottom) {
    if (!is_shown(hud->data)) return false;
    const Rect plate = {rect_right(hud->view.area) - HUD_MARGIN - PLATE_WIDTH, bottom - PLATE_HEIGHT,
                        PLATE_WIDTH, PLATE_HEIGHT};
    const bool hooked = hud->data->vehicle->flight.sling.state == SLING_HOOKED;
    const Point top = {plate.x + 10, plate.y + 6 + LINE / 2};
    theme_plate(hud->canvas, plate, 0.78);
    text_draw(hud->canvas, STYLE_CAPTION, top.x, top.y, hooked ? "LOAD" : "HOOK");
    (hooked ? draw_load_rows : draw_hook_rows)(hud, top);
    draw_dial(hud, (Point){rect_right(plate) - 8 - DIAL_RADIUS, rect_centre(plate).y});
    return true;
}

/* A dotted plumb line, and the load's outline where it would stand. */
void hud_draw_load_spot(const Hud *hud) {
    enum { DOTS = 8 };
    const FlightData *data = hud->data;
    const Flight *flight = &data->vehicle->flight;
    const double height_m = sling_height_m(&data->vehicle->physics, flight);
    if (data->blind || height_m > 200) return;
    const Vec3 half = vec3_scale(flight->sling.load.size_m, 0.5), up = vec3_unit(data->pose.load_position);
    const Vec3 spot = vec3_add_scaled(data->pose.load_position, up, -half.z - height_m);
    const Quat level =
        quat_multiply(quat_between(quat_up(data->pose.load_attitude), up), data->pose.load_attitude);
    const Ink ink = ink_fade(AMBER, smoothstep(0.2, 1.5, height_m));
    Point outline[5], dot;
    for (int i = 0; i <= 4; i++)
        if (!projection_point(
                &hud->view,
                vec3_add(spot, quat_rotate(level, craft_corner((Vec3){half.x, half.y, 0}, i % 4))),
                &outline[i]))
            return;
    canvas_path(hud->canvas, outline, 5, 1.6, ink);
    for (int i = 0; i < DOTS; i++)
        if (projection_point(&hud->view, vec3_add_scaled(spot, up, height_m * i / DOTS), &dot))
            canvas_disc(hud->canvas, dot, (BoxStyle){i ? 1.1 : 1.8}, ink);
}
