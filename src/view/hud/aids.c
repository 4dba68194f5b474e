/* Flight aids: where to go, where the craft would fall, and what to press now. */
#include "math/scalar.h"

#include "view/hud/hud.h"
#include "view/ui/chart.h"
#include "view/ui/theme.h"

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

/* Points out of `area` toward what lies beyond it. Returns where it was drawn. */
static Point draw_edge_arrow(Canvas *canvas, Rect area, Point beyond) {
    const Point at = onto_edge(area, beyond), centre = rect_centre(area);
    const double pointing = atan2(at.x - centre.x, centre.y - at.y);
    chart_arrowhead(canvas, at, pointing, 13, ink_fade(BLACK, 0.6));
    chart_arrowhead(canvas, at, pointing, 10, CYAN);
    return at;
}

static void draw_pointer(Canvas *canvas, Point at) {
    const double x = at.x, y = at.y - 4;
    draw_outlined_path(canvas, (const Point[]){{x, y}, {x - 7, y - 12}, {x + 7, y - 12}, {x, y}}, 4, CYAN);
}

static void draw_target(const Hud *hud) {
    const Target *target = &hud->data->target;
    if (!target->name || target->distance_m < target->radius_m) return;
    const Rect view = hud->view.area, safe = {view.x + 60, view.y + 130, view.width - 120, view.height - 210};
    /* Beyond the horizon, the way there is along the ground and not through it. */
    const Vec3 craft = hud->data->pose.position;
    const double horizon_rad = sqrt(2 * (hud->data->agl_m + 1000) / vec3_length(craft));
    const Vec3 aim = geo_arc_rad(craft, target->position) < horizon_rad
                         ? target->position
                         : vec3_scale(geo_offset(craft, target->bearing_rad, horizon_rad),
                                      vec3_length(craft) - hud->data->agl_m);
    Point at;
    const bool ahead = projection_point(&hud->view, aim, &at),
               seen = ahead && rect_contains(rect_inset(view, 20), at);
    if (seen) {
        draw_pointer(hud->canvas, at);
    } else {
        /* What lies behind is shown on the side that is the shorter turn. */
        const Point centre = rect_centre(view);
        if (!ahead) at = (Point){centre.x + copysign(1, at.x - centre.x), centre.y};
        at = draw_edge_arrow(hud->canvas, safe, at);
    }
    if (target->distance_m < 3 * target->radius_m) return;
    const Phrase name = phrase("%s  %s", target->name, figure_distance(target->distance_m).text);
    const TextStyle style = {FACE_BODY, 10, CYAN, ALIGN_CENTRE};
    const double width = text_width(hud->canvas, style, name.text) + 14;
    const Point label = {clamp(at.x, width / 2 + 4, view.width - width / 2 - 4),
                         at.y + (at.y < 100 ? 20 : -30)};
    canvas_box(hud->canvas, rect_around(label, width, 20), (BoxStyle){4}, ink_fade(NIGHT, 0.66));
    text_draw(hud->canvas, style, label.x, label.y, name.text);
}

/* A ring that lies on the ground where the craft would come down with its engines off. */
static void draw_impact(const Hud *hud) {
    enum { SIDES = 20 };
    const Forecast *forecast = &hud->data->forecast;
    if (!forecast->hits || hud->data->agl_m < 4 || hud->data->vehicle->flight.pilot.modes.hover) return;
    const Vec3 impact = forecast->points[forecast->count - 1];
    Point centre, ring[SIDES + 1];
    if (!projection_point(&hud->view, impact, &centre) || !rect_contains(hud->view.area, centre)) return;
    const LocalFrame frame = geo_frame(impact);
    const double radius_m = 15 / projection_units_per_m(&hud->view, impact);
    for (int i = 0; i <= SIDES; i++) {
        const Vec3 offset = {radius_m * sin(2 * PI * i / SIDES), radius_m * cos(2 * PI * i / SIDES), 0};
        projection_point(&hud->view, vec3_add(impact, geo_from_local(&frame, offset)), &ring[i]);
    }
    const Ink ink = hud->data->lift_need > NEED_WARNING ? RED : AMBER;
    draw_outlined_path(hud->canvas, ring, SIDES + 1, ink);
    canvas_disc(hud->canvas, centre, (BoxStyle){1.8}, ink);
    theme_haloed(hud->canvas, (TextStyle){FACE_BODY, 9, ink}, centre.x + 22, centre.y,
                 figure_duration(forecast->impact_in_s).text);
}

void hud_draw_markers(const Hud *hud) {
    canvas_clip(hud->canvas, hud->view.area);
    draw_impact(hud);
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
    if (rect_contains(inside, at))
        draw_pointer(hud->canvas, (Point){at.x, at.y - 8});
    else
        draw_edge_arrow(hud->canvas, inside, at);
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
    if (hint.text || !cues || !(need > NEED_WARNING)) return hint;
    /* With manual attitude, braking is the main engine's work too, once it points the right way. */
    const Booster booster = lift || data->vehicle->flight.pilot.modes.manual ? BOOSTER_LIFT : BOOSTER_BACK;
    return (Hint){command_hold(booster, 1), lift ? "Thrust now" : "Brake now", need > NEED_URGENT};
}

void hud_draw_need(const Hud *hud, double y) {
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
