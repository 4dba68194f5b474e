#include "view/cockpit/dials.h"

#include "math/scalar.h"
#include "os/memory.h"
#include "view/ui/chart.h"
#include "view/ui/theme.h"

static const Ink DIAL = INK(0x14171a), SCALE = INK(0xd9d5c7);
static const double DRIFT_MARKS_M_S[] = {1, 2, 5, 20}, HALF_SCALE_M_S = 3, LEAST_TRACK_M_S = 0.5;

#define STYLE_SCALE ((TextStyle){FACE_LABEL, 8, SCALE, ALIGN_CENTRE})

void dial_ring(Canvas *canvas, Point centre, double radius, double width, Ink ink) {
    enum { SIDES = 36 };
    Point points[SIDES + 1];
    for (int i = 0; i <= SIDES; i++) points[i] = on_bearing(centre, 2 * PI * i / SIDES, radius);
    canvas_path(canvas, points, SIDES + 1, width, ink);
}

static void draw_tick(Canvas *canvas, Point centre, double bearing_rad, double from, double to, Ink ink) {
    canvas_line(canvas, on_bearing(centre, bearing_rad, from), on_bearing(centre, bearing_rad, to), 1.3, ink);
}

/* The scale is finest about zero, and never ends. */
static double drift_offset(Rect rect, double speed_m_s) {
    return (rect.width / 2 - 4) * speed_m_s / (fabs(speed_m_s) + HALF_SCALE_M_S);
}

static void draw_drift_face(Canvas *canvas, Rect rect) {
    const Point centre = rect_centre(rect);
    canvas_box(canvas, rect_inset(rect, 2), (BoxStyle){7}, DIAL);
    for (int arm = 0; arm < 4; arm++) {
        draw_tick(canvas, centre, arm * PI / 2, 0, rect.width / 2 - 6, ink_fade(SCALE, 0.45));
        for (int i = 0; i < COUNT_OF(DRIFT_MARKS_M_S); i++) {
            const Point at = on_bearing(centre, arm * PI / 2, drift_offset(rect, DRIFT_MARKS_M_S[i]));
            draw_tick(canvas, at, (arm + 1) * PI / 2, -3, 3, SCALE);
            if (arm == 2 && i)
                text_draw(canvas, STYLE_SCALE, at.x - 12, at.y, FORMAT("%g", DRIFT_MARKS_M_S[i]));
        }
    }
}

/* Column 0 is thrust, and 1 fuel. */
static Rect engine_bar(Rect rect, int column) {
    return (Rect){rect.x + rect.width * (0.27 + 0.48 * column) - 7, rect.y + 20, 14, rect.height - 39};
}

static void draw_engine_face(Canvas *canvas, Rect rect) {
    canvas_box(canvas, rect_inset(rect, 2), (BoxStyle){7}, DIAL);
    for (int column = 0; column < 2; column++) {
        const Rect bar = engine_bar(rect, column);
        canvas_fill(canvas, rect_inset(bar, -1), BLACK);
        for (int i = 0; i <= 4; i++)
            canvas_fill(canvas,
                        (Rect){rect_right(bar) + 2, bar.y + i * (bar.height - 1) / 4, i % 2 ? 3 : 5, 1},
                        SCALE);
        text_draw(canvas, (TextStyle){FACE_LABEL, 7, SCALE, ALIGN_CENTRE, 0.4}, rect_centre(bar).x,
                  rect_bottom(bar) + 9, column ? "FUEL" : "THRUST");
    }
}

void dial_draw_face(Canvas *canvas, PanelPart dial, Rect rect) {
    const Point centre = rect_centre(rect);
    const double radius = rect.width / 2;
    if (dial == DIAL_DRIFT) draw_drift_face(canvas, rect);
    if (dial == DIAL_ENGINE) draw_engine_face(canvas, rect);
    if (dial != DIAL_ATTITUDE && dial != DIAL_COURSE) return;
    canvas_disc(canvas, centre, (BoxStyle){radius}, DIAL);
    dial_ring(canvas, centre, radius - 0.5, 1.2, ink_fade(SCALE, 0.3));
    for (int bank = -180; bank < 180 && dial == DIAL_ATTITUDE; bank += 10)
        if (bank % 30 == 0 || (bank > -30 && bank < 30))
            draw_tick(canvas, centre, radians(bank), ATTITUDE_BALL_SHARE * radius + 2,
                      radius - (bank % 30 ? 5 : 2), bank ? SCALE : AMBER);
}

void course_dial_draw(Canvas *canvas, Rect rect, const FlightData *data) {
    const Point centre = rect_centre(rect);
    const double radius = rect.width / 2, heading_rad = data->heading_rad;
    for (int mark = 0; mark < 360; mark += 10)
        draw_tick(canvas, centre, radians(mark) - heading_rad, radius - (mark % 30 ? 6 : 9), radius - 3,
                  ink_fade(SCALE, mark % 30 ? 0.55 : 1));
    for (int i = 0; i < 4; i++) {
        const Point at = on_bearing(centre, i * PI / 2 - heading_rad, radius - 17);
        text_draw(canvas, STYLE_SCALE, at.x, at.y, FORMAT("%c", "NESW"[i]));
    }
    canvas_line(canvas, (Point){centre.x, rect.y}, (Point){centre.x, rect.y + 12}, 2.2, AMBER);
    if (data->ground_speed_m_s > LEAST_TRACK_M_S)
        canvas_disc(canvas, on_bearing(centre, data->track_rad - heading_rad, radius - 7),
                    (BoxStyle){5.5, 1.8}, GREEN);
    text_draw(canvas, (TextStyle){FACE_BODY, 8, PAPER, ALIGN_CENTRE}, centre.x,
              centre.y + (data->target.name ? 9 : 0), FORMAT("%03ld°", lround(degrees(heading_rad)) % 360));
    if (!data->target.name) return;
    const double off_rad = data->target.bearing_rad - heading_rad;
    canvas_line(canvas, on_bearing(centre, off_rad, 25), on_bearing(centre, off_rad, radius - 16), 3, CYAN);
    canvas_line(canvas, on_bearing(centre, off_rad, -27), on_bearing(centre, off_rad, 12 - radius), 1.5,
                CYAN);
    chart_arrowhead(canvas, on_bearing(centre, off_rad, radius - 16), off_rad, 8, CYAN);
    text_draw(canvas, (TextStyle){FACE_BODY, 9, CYAN, ALIGN_CENTRE}, centre.x, centre.y - 6,
              figure_distance(data->target.distance_m).text);
}

void drift_dial_draw(Canvas *canvas, Rect rect, const FlightData *data) {
    const Ink ink = data->readout.failing & 1u << CRITERION_DRIFT ? AMBER : GREEN;
    const Point at = {rect_centre(rect).x + drift_offset(rect, data->readout.sideways_m_s),
                      rect_centre(rect).y - drift_offset(rect, data->readout.forward_m_s)};
    canvas_line(canvas, (Point){at.x, rect.y + 4}, (Point){at.x, rect_bottom(rect) - 4}, 2, ink);
    canvas_line(canvas, (Point){rect.x + 4, at.y}, (Point){rect_right(rect) - 4, at.y}, 2, ink);
    theme_haloed(canvas, text_aligned(STYLE_SCREEN(ink), ALIGN_RIGHT), rect_right(rect) - 6,
                 rect_bottom(rect) - 11, figure_speed(data->ground_speed_m_s).text);
}

static double bar_level(Rect bar, double share) { return rect_bottom(bar) - clamp(share, 0, 1) * bar.height; }

static void draw_bar(Canvas *canvas, Rect bar, double share, Ink ink) {
    const double top = bar_level(bar, share);
    if (share > 0)
        canvas_fade_down(canvas, (Rect){bar.x, top, bar.width, rect_bottom(bar) - top}, ink,
                         ink_mix(ink, BLACK, 0.4));
    text_draw(canvas, (TextStyle){FACE_BODY, 9, ink, ALIGN_CENTRE}, rect_centre(bar).x, bar.y - 10,
              FORMAT("%.0f%%", 100 * share));
}

void engine_dial_draw(Canvas *canvas, Rect rect, const FlightData *data) {
    const Flight *flight = &data->vehicle->flight;
    const Rect thrust = engine_bar(rect, 0);
    draw_bar(canvas, thrust, data->pose.thrust.main, GREEN);
    draw_bar(canvas, engine_bar(rect, 1), data->readout.fuel_share, AMBER);
    const double gear = craft_gear_share(&data->vehicle->physics.craft, flight->pilot.modes.gear);
    const double hover = bar_level(thrust, gear / data->readout.lift_ratio);
    canvas_line(canvas, (Point){thrust.x - 2, hover}, (Point){rect_right(thrust) + 2, hover}, 2, WHITE);
    chart_arrowhead(canvas, (Point){thrust.x - 7, bar_level(thrust, flight->pilot.throttle)}, PI / 2, 5,
                    AMBER);
}
