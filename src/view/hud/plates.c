/* The plates in the corners of the view: landing criteria, modes and figures. */
#include "base/date.h"
#include "flight/guidance/autopilot.h"
#include "view/hud/hud.h"
#include "view/ui/theme.h"

#define LINE 17.0
#define OPACITY 0.78

static void draw_verdict(Canvas *canvas, Point at, bool failing) {
    const double x = at.x, y = at.y;
    if (failing) {
        canvas_line(canvas, (Point){x - 3.5, y - 3.5}, (Point){x + 3.5, y + 3.5}, 1.8, RED);
        canvas_line(canvas, (Point){x - 3.5, y + 3.5}, (Point){x + 3.5, y - 3.5}, 1.8, RED);
    } else {
        canvas_path(canvas, (const Point[]){{x - 4, y}, {x - 1, y + 3.2}, {x + 4.5, y - 3.8}}, 3, 1.6, GREEN);
    }
}

void hud_draw_criteria(const Hud *hud, bool at_top) {
    Canvas *canvas = hud->canvas;
    const Vehicle *vehicle = hud->data->vehicle;
    const Readout *readout = &hud->data->readout;
    const bool crashed = vehicle->flight.status == FLIGHT_CRASHED;
    const Criteria *criteria = crashed ? &vehicle->flight.touchdown.criteria : &readout->criteria;
    const double width = 222, height = (CRITERION_COUNT + 1) * LINE + 12;
    const Rect plate = {rect_right(hud->view.area) - HUD_MARGIN - width,
                        at_top ? HUD_MARGIN : rect_bottom(hud->view.area) - HUD_MARGIN - height, width,
                        height};
    theme_plate(canvas, plate, OPACITY);
    const TextStyle label = {FACE_LABEL, 8, MUTED, ALIGN_LEFT, 1, .capitals = true};
    double y = plate.y + 6 + LINE / 2;
    text_draw(canvas, label, plate.x + 10, y, crashed ? "At impact" : "To land");
    text_draw(canvas, label, plate.x + 154, y, "Limit");
    for (Criterion i = 0; i < CRITERION_COUNT; i++) {
        y += LINE;
        const bool failing = readout->failing & 1u << i;
        const Ink ink = failing ? RED : PAPER;
        const double value = criterion_shown(i, criteria->values[i]);
        const char *unit = criterion_unit(i);
        draw_verdict(canvas, (Point){plate.x + 15, y}, failing);
        text_draw(canvas, text_inked(label, ink), plate.x + 27, y, criterion_name(i));
        const int decimals = fabs(value) < 20 && i == CRITERION_TILT ? 2 : fabs(value) < 999.5;
        const Phrase shown = value >= 1e4 ? phrase("%.0fk", value / 1000)
                                          : phrase("%.*f", decimals, fabs(value) < 0.05 ? 0 : value);
        text_draw(canvas, (TextStyle){FACE_BODY, 10, ink, ALIGN_RIGHT}, plate.x + 144, y, shown.text);
        text_draw(canvas, (TextStyle){FACE_BODY, 9, MUTED}, plate.x + 154, y,
                  FORMAT("%.4g%s%s", criterion_shown(i, vehicle->physics.rules.limits[i]),
                         *unit == 'd' ? "°" : " ", *unit == 'd' ? "" : unit));
    }
}

/* Stacks upward from `*bottom`. */
static void draw_chip(const Hud *hud, double *bottom, Ink ink, const char *text) {
    const TextStyle style = {FACE_BODY, 9, ink, ALIGN_LEFT, 0.6, .capitals = true};
    const Rect chip = {HUD_MARGIN, *bottom - 26, theme_keys_width(hud->canvas, style, text) + 30, 22};
    theme_plate(hud->canvas, chip, OPACITY);
    canvas_disc(hud->canvas, (Point){chip.x + 11, rect_centre(chip).y}, (BoxStyle){3}, ink);
    theme_keys(hud->canvas, style, chip.x + 21, rect_centre(chip).y, text);
    *bottom = chip.y;
}

static void draw_chips(const Hud *hud, double bottom, const char *parachute_key) {
    const FlightData *data = hud->data;
    const Flight *flight = &data->vehicle->flight;
    const Modes *modes = &flight->pilot.modes;
    if (modes->manual) draw_chip(hud, &bottom, AMBER, "Manual attitude");
    if (modes->hover) draw_chip(hud, &bottom, GREEN, "Hover hold");
    if (modes->kill_drift) draw_chip(hud, &bottom, GREEN, "Killing drift");
    if (flight->parachute == PARACHUTE_OPEN) draw_chip(hud, &bottom, GREEN, "Parachute open");
    if (data->readout.parachute_safe && data->flying && flight->parachute == PARACHUTE_STOWED)
        draw_chip(hud, &bottom, GREEN, FORMAT("%s Parachute safe", parachute_key));
    if (flight_in_trouble(&data->vehicle->physics, flight)) draw_chip(hud, &bottom, RED, "Engine trouble");
    if (flight->autopilot.task != AUTOPILOT_OFF)
        draw_chip(hud, &bottom, CYAN, FORMAT("Autopilot: %s", autopilot_activity(flight)));
    const Warp warp = data->warp;
    const Phrase reached = warp.actual < 0.95 * warp.wanted ? phrase("×%.0f of ", warp.actual) : (Phrase){""};
    if (warp.wanted != 1) draw_chip(hud, &bottom, AMBER, FORMAT("Time %s×%g", reached.text, warp.wanted));
    if (data->demo) draw_chip(hud, &bottom, AMBER, "Demonstration: any flying key starts your turn");
}

void hud_draw_modes(const Hud *hud, const char *parachute_key) {
    Canvas *canvas = hud->canvas;
    const FlightData *data = hud->data;
    const Rect plate = {HUD_MARGIN, rect_bottom(hud->view.area) - HUD_MARGIN - 62, 168, 62};
    const int gear = data->vehicle->flight.pilot.modes.gear;
    const double bar_x = plate.x + 68, bar_width = 90, top = plate.y + 14;
    theme_plate(canvas, plate, OPACITY);
    text_draw(canvas, STYLE_CAPTION, plate.x + 10, top, "THRUST");
    theme_bar(canvas, (Rect){bar_x, top - 3, bar_width, 6}, data->pose.thrust.main, PAPER);
    text_draw(canvas, STYLE_CAPTION, plate.x + 10, top + LINE, FORMAT("GEAR %d", gear));
    const double pitch = (bar_width + 3) / CRAFT_GEARS;
    const Ink ink = data->readout.lift_ratio > 1 ? PAPER : RED;
    for (int i = 0; i < CRAFT_GEARS; i++)
        theme_bar(canvas, (Rect){bar_x + i * pitch, top + LINE - 3, pitch - 3, 6}, i < gear, ink);
    text_draw(canvas, STYLE_CAPTION, plate.x + 10, top + 2 * LINE, "FUEL");
    theme_bar(canvas, (Rect){bar_x, top + 2 * LINE - 3, bar_width, 6}, data->readout.fuel_share, AMBER);
    draw_chips(hud, plate.y, parachute_key);
}

void hud_draw_figures(const Hud *hud) {
    const FlightData *data = hud->data;
    const struct {
        const char *label;
        Phrase value;
    } figures[] = {{"Altitude", figure_distance(data->agl_m)},
                   {"Vertical", figure_speed(data->readout.velocity.z)},
                   {"Forward", figure_speed(data->readout.forward_m_s)},
                   {"Range", figure_distance(data->readout.range_m)}};
    const int count = isfinite(data->readout.range_m) ? 4 : 3;
    const double pitch = 124, y = rect_bottom(hud->view.area) - HUD_MARGIN - 24;
    const Rect plate = rect_around((Point){rect_centre(hud->view.area).x, y}, count * pitch, 48);
    theme_plate(hud->canvas, plate, OPACITY);
    for (int i = 0; i < count; i++) {
        const double x = plate.x + (i + 0.5) * pitch;
        text_draw(hud->canvas, text_aligned(STYLE_LABEL, ALIGN_CENTRE), x, y - 12, figures[i].label);
        text_draw(hud->canvas, (TextStyle){FACE_BODY, 14, AMBER, ALIGN_CENTRE}, x, y + 8,
                  figures[i].value.text);
    }
}

void hud_draw_craft_data(const Hud *hud, double top) {
    const Vehicle *vehicle = hud->data->vehicle;
    const Flight *flight = &vehicle->flight;
    const Readout *r = &hud->data->readout;
    char date[DATE_TEXT_SIZE];
    date_format(vehicle_date_s(vehicle), date);
    const Phrase all = phrase(
        "%s, %s\n%s, tick %lld\nLat %.6f  lon %.6f\nAltitude %.2f m, %.2f above ground\n"
        "East %.2f  north %.2f  up %.2f m/s\nHeading %.1f  pitch %.1f  roll %.1f\nSpin %.2f  %.2f  %.2f °/s\n"
        "Mass %.0f  fuel %.1f  cargo %.0f kg\nΔv %.0f m/s, lift %.2f × weight\n"
        "Main %.2f  fore %.2f  side %.2f\nLegs %.2f  %.2f  %.2f  %.2f m%s",
        vehicle->physics.craft.name, vehicle_state_name(vehicle_state(vehicle)), date,
        (long long)flight->tick, r->place.lat_deg, r->place.lon_deg, r->altitude_m, hud->data->agl_m,
        r->velocity.x, r->velocity.y, r->velocity.z, degrees(r->angles.heading_rad),
        degrees(r->angles.pitch_rad), degrees(r->angles.roll_rad), degrees(flight->spin.x),
        degrees(flight->spin.y), degrees(flight->spin.z), r->mass_kg, flight->fuel_kg, flight->cargo_kg,
        r->delta_v_m_s, r->lift_ratio, flight->thrust.main, flight->thrust.fore, flight->thrust.side,
        flight->legs_m[0], flight->legs_m[1], flight->legs_m[2], flight->legs_m[3],
        flight->touching ? ", touching" : "");
    const TextStyle style = {FACE_BODY, 9, PAPER, .width = 290};
    const double height = text_wrapped_height(hud->canvas, style, all.text) + 12;
    const Rect plate = {rect_right(hud->view.area) - HUD_MARGIN - 310, top, 310, height};
    theme_plate(hud->canvas, plate, 0.8);
    text_wrap(hud->canvas, style, plate.x + 10, plate.y + 14, all.text);
}
