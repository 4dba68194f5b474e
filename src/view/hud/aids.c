/* Flight aids: where to go, where the craft would fall, and what to press now. */
#include "math/scalar.h"

#include "view/hud/hud.h"
#include "view/hud/marker.h"
#include "view/ui/chart.h"
#include "view/ui/theme.h"

/* Up from the footer: the middle of the gauge and of the hint, and the top of the hint. */
static const double NEED_Y = 15, HINT_Y = 49, ADVICE_HEIGHT = 72;
static const double COMPASS_HEIGHT = 56, CORNER_WIDTH = 246;

Rect hud_clear_rect(Rect view, double footer) {
    return (Rect){view.x + CORNER_WIDTH, view.y + COMPASS_HEIGHT, view.width - 2 * CORNER_WIDTH,
                  view.height - COMPASS_HEIGHT - ADVICE_HEIGHT - footer};
}

ClearArea hud_clear_area(Rect view, double footer) {
    const Rect clear = hud_clear_rect(view, footer);
    const double middle = rect_centre(view).y, half = view.width / 2;
    return (ClearArea){(middle - clear.y) / half, (rect_bottom(clear) - middle) / half,
                       clear.width / view.width};
}

static void draw_outlined_path(Canvas *canvas, const Point *points, int count, Ink ink) {
    canvas_path(canvas, points, count, 3.6, ink_fade(BLACK, 0.45));
    canvas_path(canvas, points, count, 1.6, ink);
}

/* Where the line from the middle of `area` to a point outside it crosses its edge. */
static Point onto_edge(Rect area, Point point) {
    const Point centre = rect_centre(area);
    const double dx = point.x - centre.x, dy = point.y - centre.y;
    const double over = fmax(fmax(2 * fabs(dx) / area.width, 2 * fabs(dy) / area.height), 1e-9);
    return (Point){centre.x + dx / over, centre.y + dy / over};
}

static void draw_arrow(Canvas *canvas, Point at, double pointing_rad) {
    chart_arrowhead(canvas, at, pointing_rad, 17, ink_fade(BLACK, 0.6));
    chart_arrowhead(canvas, at, pointing_rad, 13, CYAN);
}

static void draw_pointer(Canvas *canvas, Point at) {
    const double x = at.x, y = at.y - 4;
    draw_outlined_path(canvas, (const Point[]){{x, y}, {x - 7, y - 12}, {x + 7, y - 12}, {x, y}}, 4, CYAN);
}

/* The name stands to the right, where it covers neither the craft above nor the ring below. */
static void draw_target(const Hud *hud) {
    const FlightData *data = hud->data;
    const Target *target = &data->target;
    if (!target->name || hypot(target->distance_m, data->agl_m / 8) < target->radius_m) return;
    const Rect view = hud->view.area, clear = hud_clear_rect(view, hud->footer);
    const Rect ring = {view.x + 60, clear.y + 16, view.width - 120, clear.height - 32};
    const Marker marker = marker_place(&hud->view, ring, target, data->pose.position, data->agl_m);
    if (marker.seen)
        draw_pointer(hud->canvas, marker.at);
    else
        draw_arrow(hud->canvas, marker.at, marker.pointing_rad);
    if (marker.seen && target->kind != TARGET_PASSED && target->distance_m < 3 * target->radius_m) return;
    const Phrase name = phrase("%s  %s", target->name, figure_distance(target->distance_m).text);
    const TextStyle style = {FACE_BODY, 10, CYAN, ALIGN_CENTRE};
    const double width = text_width(hud->canvas, style, name.text) + 14;
    const double pad = marker.seen * target->radius_m * projection_units_per_m(&hud->view, target->position);
    const double apart = clamp(pad + 10, 22, 120) + width / 2;
    const bool fits = marker.at.x + apart + width / 2 < rect_right(clear);
    const Point label = {marker.at.x + (fits ? apart : -apart), marker.at.y - (marker.seen ? 10 : 0)};
    canvas_box(hud->canvas, rect_around(label, width, 20), (BoxStyle){4}, ink_fade(NIGHT, 0.66));
    text_draw(hud->canvas, style, label.x, label.y, name.text);
}

/* A ring that lies on the ground where the craft would come down with its engines off. Under hover hold it
 * still shows where letting go would lead, but faintly, and with no time. */
static void draw_impact(const Hud *hud) {
    enum { SIDES = 20 };
    const FlightData *data = hud->data;
    const Forecast *forecast = &data->forecast;
    if (!forecast->hits || data->agl_m < 4 || data->blind) return;
    const Vec3 impact = forecast->points[forecast->count - 1];
    Point centre, ring[SIDES + 1];
    if (!projection_point(&hud->view, impact, &centre) || !rect_contains(hud->view.area, centre)) return;
    const LocalFrame frame = geo_frame(impact);
    const double radius_m = 15 / projection_units_per_m(&hud->view, impact);
    for (int i = 0; i <= SIDES; i++) {
        const Vec3 offset = {radius_m * sin(2 * PI * i / SIDES), radius_m * cos(2 * PI * i / SIDES), 0};
        projection_point(&hud->view, vec3_add(impact, geo_from_local(&frame, offset)), &ring[i]);
    }
    const bool hovering = data->vehicle->flight.pilot.modes.hover;
    const Ink ink = hovering ? ink_fade(AMBER, 0.7) : data->lift_need > NEED_WARNING ? RED : AMBER;
    draw_outlined_path(hud->canvas, ring, SIDES + 1, ink);
    canvas_disc(hud->canvas, centre, (BoxStyle){1.8}, ink);
    if (!hovering)
        theme_haloed(hud->canvas, (TextStyle){FACE_BODY, 9, ink, ALIGN_RIGHT}, centre.x - 22, centre.y,
                     figure_duration(forecast->impact_in_s).text);
}

void hud_draw_markers(const Hud *hud) {
    if (hud->data->vehicle->flight.status == FLIGHT_CRASHED) return;
    canvas_clip(hud->canvas, hud->view.area);
    (flight_carries_load(&hud->data->vehicle->flight) ? hud_draw_load_spot : draw_impact)(hud);
    draw_target(hud);
    canvas_unclip(hud->canvas);
}

void hud_draw_side_markers(const Hud *hud) {
    enum { DOTS = 14 };
    const FlightData *data = hud->data;
    if (!data->flying) return;
    const Physics *physics = &data->vehicle->physics;
    const Vec3 up = vec3_unit(data->pose.position);
    const Vec3 ground = vec3_scale(up, physics->body.radius_m + physics_ground_m(physics, up));
    Point at;
    for (int i = 0; i < DOTS; i++) {
        if (!projection_point(&hud->view, vec3_add_scaled(ground, up, data->agl_m * i / DOTS), &at)) continue;
        canvas_disc(hud->canvas, at, (BoxStyle){i ? 1.6 : 3.5}, (Ink)INK(0xe8720c));
    }
    if (!data->target.name || !projection_point(&hud->view, data->target.position, &at)) return;
    const Rect inside = rect_inset(hud->view.area, 24);
    const Point centre = rect_centre(inside);
    if (rect_contains(inside, at))
        draw_pointer(hud->canvas, (Point){at.x, at.y - 8});
    else
        draw_arrow(hud->canvas, onto_edge(inside, at), atan2(at.x - centre.x, centre.y - at.y));
}

void hud_draw_banner(const Hud *hud, double y, double text_height, Ink ink, const char *text) {
    const TextStyle style = {FACE_BODY, text_height, ink, ALIGN_CENTRE};
    const Point centre = {rect_centre(hud->view.area).x, y};
    const double width = theme_keys_width(hud->canvas, style, text) + 2.4 * text_height;
    theme_plate(hud->canvas, rect_around(centre, width, 2.9 * text_height), 0.78);
    theme_keys(hud->canvas, style, centre.x, centre.y - 1, text);
}

static bool lift_comes_first(const FlightData *data) {
    return data->lift_need > NEED_WARNING || data->lift_need > data->brake_need;
}

Hint hud_hint(const FlightData *data, bool coach, bool cues) {
    const bool lift = lift_comes_first(data);
    const double need = lift ? data->lift_need : data->brake_need;
    const Hint hint = coach ? coach_hint(data->vehicle) : (Hint){0};
    if (hint.text || !cues) return hint;
    if (!(need > NEED_WARNING)) return coach_winch_hint(data->vehicle);
    /* With manual attitude, braking is the main engine's work too, once it points the right way. */
    const Booster booster = lift || data->vehicle->flight.pilot.modes.manual ? BOOSTER_LIFT : BOOSTER_BACK;
    return (Hint){command_hold(booster, 1), lift ? "Thrust now" : "Brake now", need > NEED_URGENT};
}

void hud_draw_hint(const Hud *hud, Ink ink, const char *text) {
    hud_draw_banner(hud, rect_bottom(hud->view.area) - hud->footer - HINT_Y, 14, ink, text);
}

void hud_draw_need(const Hud *hud) {
    const double y = rect_bottom(hud->view.area) - hud->footer - NEED_Y;
    const bool lift = lift_comes_first(hud->data);
    const double need = lift ? hud->data->lift_need : hud->data->brake_need;
    if (!(need > NEED_WARNING / 2)) return;
    const Rect plate = rect_around((Point){rect_centre(hud->view.area).x, y}, 250, 20);
    const Rect bar = {plate.x + 90, y - 3, 150, 6};
    const Ink ink = need > NEED_URGENT ? RED : need > NEED_WARNING ? AMBER : PAPER;
    theme_plate(hud->canvas, plate, 0.62);
    text_draw(hud->canvas, text_inked(STYLE_CAPTION, ink), plate.x + 10, y, lift ? "TO PULL UP" : "TO STOP");
    theme_bar(hud->canvas, bar, need, ink);
    canvas_fill(hud->canvas, (Rect){bar.x + NEED_WARNING * bar.width, y - 6, 1, 12}, WHITE);
}
