/* The plates in the corners of the view: landing criteria, modes and figures. */
#include "base/date.h"
#include "flight/failure.h"
#include "flight/guidance/autopilot.h"
#include "math/scalar.h"
#include "os/memory.h"
#include "view/hud/hud.h"
#include "view/ui/theme.h"

#define LINE 17.0
#define OPACITY 0.78

/* The criteria come up this high, or this long before the ground, and one that fails turns from amber to red
 * when a quarter of either is left. */
static const double CRITERIA_HEIGHT_M = 120, CRITERIA_TIME_S = 24;
/* The roof is called out when the climb would leave this little room in this time. */
static const double LOW_ROOF_M = 3, LOW_ROOF_S = 3;

/* 0 on the ground, and 1 where the criteria come up. */
static double share_left(const FlightData *data) {
    const double sink_m_s = fmax(-data->readout.velocity.z, CRITERIA_HEIGHT_M / CRITERIA_TIME_S);
    return data->agl_m / fmin(sink_m_s * CRITERIA_TIME_S, 5 * CRITERIA_HEIGHT_M);
}

double hud_criteria_opacity(const FlightData *data) {
    if (!data->flying) return data->vehicle->flight.status == FLIGHT_CRASHED;
    return smoothstep(1.15, 1, share_left(data)) * smoothstep(3, 2, data->readout.velocity.z) *
           smoothstep(30, 25, data->ground_speed_m_s);
}

Phrase hud_unit(Criterion criterion) {
    const char *unit = criterion_unit(criterion);
    return *unit == 'd' ? phrase("°") : phrase(" %s", unit);
}

Phrase hud_limit(Criterion criterion, double limit) {
    const double value = criterion_shown(criterion, limit), step = value < 1 ? 0.01 : value < 10 ? 0.1 : 1;
    return phrase("%g%s", step * floor(value / step + 1e-6), hud_unit(criterion).text);
}

static void draw_verdict(Canvas *canvas, Point at, bool failing, Ink ink) {
    const double x = at.x, y = at.y;
    if (failing) {
        canvas_line(canvas, (Point){x - 3.5, y - 3.5}, (Point){x + 3.5, y + 3.5}, 1.8, ink);
        canvas_line(canvas, (Point){x - 3.5, y + 3.5}, (Point){x + 3.5, y - 3.5}, 1.8, ink);
    } else {
        canvas_path(canvas, (const Point[]){{x - 4, y}, {x - 1, y + 3.2}, {x + 4.5, y - 3.8}}, 3, 1.6, ink);
    }
}

/* Being in the air is no fault, so in flight the altitude gets no verdict. What the autopilot or the safe
 * descent is about to mend is never red. */
static void draw_criterion(const Hud *hud, Point at, Criterion criterion, double opacity) {
    Canvas *canvas = hud->canvas;
    const FlightData *data = hud->data;
    const Flight *flight = &data->vehicle->flight;
    const Criteria *criteria =
        flight->status == FLIGHT_CRASHED ? &flight->touchdown.criteria : &data->readout.criteria;
    const bool pending = data->flying && criterion == CRITERION_ALTITUDE;
    const bool failing = !pending && data->readout.failing & 1u << criterion;
    const bool in_hand = flight->autopilot.task != AUTOPILOT_OFF ||
                         (criterion == CRITERION_DESCENT && flight->pilot.held[BOOSTER_SINK] > 0);
    const Ink fault = data->flying && (in_hand || share_left(data) > 0.25) ? AMBER : RED;
    const Ink ink = ink_fade(failing ? fault : PAPER, opacity);
    if (!pending)
        draw_verdict(canvas, (Point){at.x + 15, at.y}, failing, failing ? ink : ink_fade(GREEN, opacity));
    text_draw(canvas, (TextStyle){FACE_LABEL, 8, ink, ALIGN_LEFT, 1, .capitals = true}, at.x + 27, at.y,
              criterion_name(criterion));
    const double value = criterion_shown(criterion, criteria->values[criterion]);
    const Phrase shown = value >= 1e4 ? phrase("%.0fk", value / 1000)
                                      : phrase("%.*f", fabs(value) < 99.5, fabs(value) < 0.05 ? 0 : value);
    text_draw(canvas, (TextStyle){FACE_BODY, 10, ink, ALIGN_RIGHT}, at.x + 144, at.y,
              pending && data->blind ? "---" : shown.text);
    text_draw(canvas, (TextStyle){FACE_BODY, 9, ink_fade(MUTED, opacity)}, at.x + 154, at.y,
              hud_limit(criterion, data->vehicle->physics.rules.limits[criterion]).text);
}

void hud_draw_criteria(const Hud *hud, bool at_top) {
    const double opacity = at_top ? 1 : hud_criteria_opacity(hud->data);
    if (opacity <= 0) return;
    const bool crashed = hud->data->vehicle->flight.status == FLIGHT_CRASHED;
    const double width = 222, height = (CRITERION_COUNT + 1) * LINE + 12;
    const Rect plate = {rect_right(hud->view.area) - HUD_MARGIN - width,
                        at_top ? HUD_MARGIN : rect_bottom(hud->view.area) - HUD_MARGIN - height, width,
                        height};
    theme_plate(hud->canvas, plate, opacity * OPACITY);
    const TextStyle label = text_inked(STYLE_CAPTION, ink_fade(MUTED, opacity));
    const double top = plate.y + 6 + LINE / 2;
    text_draw(hud->canvas, label, plate.x + 10, top, crashed ? "AT IMPACT" : "TO LAND");
    text_draw(hud->canvas, label, plate.x + 154, top, "LIMIT");
    for (Criterion i = 0; i < CRITERION_COUNT; i++)
        draw_criterion(hud, (Point){plate.x, top + (i + 1) * LINE}, i, opacity);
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

/* Those that are on or, with none on, how much farther the last one counts against a landing. */
static void draw_aid_chips(const Hud *hud, double *bottom) {
    const Flight *flight = &hud->data->vehicle->flight;
    const Modes *modes = &flight->pilot.modes;
    const double top = *bottom;
    if (modes->hover) draw_chip(hud, bottom, GREEN, "Aid: hover hold");
    if (modes->kill_drift) draw_chip(hud, bottom, GREEN, "Aid: killing drift");
    if (flight->pilot.held[BOOSTER_SINK] > 0 && !flight_has_failed(flight, FAILURE_COMPUTER))
        draw_chip(hud, bottom, GREEN, "Aid: safe descent");
    double counts_m = 0;
    for (Aid aid = 0; aid < AID_COUNT; aid++) counts_m = fmax(counts_m, flight->aid_m[aid]);
    if (*bottom == top && counts_m > 0 && hud->data->flying && flight->autopilot.task == AUTOPILOT_OFF)
        draw_chip(hud, bottom, MUTED, FORMAT("Aid counts for %.0f m", ceil(counts_m)));
}

/* It blinks and counts down through the warning. */
static void draw_failure_chip(const Hud *hud, double *bottom) {
    const Failure *failure = &hud->data->vehicle->flight.failure;
    const char *label = failure_label(failure->kind);
    if (failure->warning_ticks == 0)
        draw_chip(hud, bottom, RED, label);
    else
        draw_chip(hud, bottom, hud->data->blink ? AMBER : MUTED,
                  FORMAT("%s in %.0f s", label, ceil(failure->warning_ticks * FLIGHT_TICK_S)));
}

void hud_draw_chips(const Hud *hud, double bottom, const char *parachute_key) {
    const FlightData *data = hud->data;
    const Flight *flight = &data->vehicle->flight;
    if (flight->pilot.throttle > 0)
        draw_chip(hud, &bottom, AMBER, FORMAT("Throttle %.0f%%", 100 * flight->pilot.throttle));
    const double closing_m_s = fmax(data->readout.velocity.z, 0);
    if (data->flying && !data->blind && data->readout.ceiling_m < LOW_ROOF_M + LOW_ROOF_S * closing_m_s)
        draw_chip(hud, &bottom, RED, FORMAT("Roof %.0f m", data->readout.ceiling_m));
    if (flight->pilot.modes.manual) draw_chip(hud, &bottom, AMBER, "Manual attitude");
    draw_aid_chips(hud, &bottom);
    if (flight->parachute == PARACHUTE_OPEN) draw_chip(hud, &bottom, GREEN, "Parachute open");
    if (data->readout.parachute_safe && data->flying && flight->parachute == PARACHUTE_STOWED)
        draw_chip(hud, &bottom, GREEN, FORMAT("%s Parachute safe", parachute_key));
    if (flight_in_trouble(&data->vehicle->physics, flight)) draw_chip(hud, &bottom, RED, "Engine trouble");
    if (flight->failure.kind != FAILURE_NONE) draw_failure_chip(hud, &bottom);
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
    const double throttle = data->vehicle->flight.pilot.throttle;
    if (throttle > 0) {
        const double hover = fmin(data->readout.hover_throttle, 1);
        canvas_fill(canvas, (Rect){bar_x + hover * bar_width - 1, top - 8, 2, 5}, GREEN);
        canvas_fill(canvas, (Rect){bar_x + throttle * bar_width - 1, top - 3, 2, 9}, AMBER);
    }
    text_draw(canvas, STYLE_CAPTION, plate.x + 10, top + LINE, "POWER");
    const double pitch = (bar_width + 3) / CRAFT_GEARS;
    const Ink ink = data->readout.lift_ratio > 1 ? PAPER : RED;
    for (int i = 0; i < CRAFT_GEARS; i++)
        theme_bar(canvas, (Rect){bar_x + i * pitch, top + LINE - 3, pitch - 3, 6}, i < gear, ink);
    text_draw(canvas, STYLE_CAPTION, plate.x + 10, top + 2 * LINE, "FUEL");
    theme_bar(canvas, (Rect){bar_x, top + 2 * LINE - 3, bar_width, 6}, data->readout.fuel_share, AMBER);
    hud_draw_chips(hud, plate.y, parachute_key);
}

void hud_draw_figures(const Hud *hud) {
    const FlightData *data = hud->data;
    const struct {
        const char *label;
        Phrase value;
        bool hidden;
    } figures[] = {
        {!data->by_roof      ? "Altitude"
         : data->shown_m < 0 ? "Below deck"
                             : "Over deck",
         data->blind ? (Phrase){"---"} : figure_distance(fabs(data->shown_m))},
        {"Headroom", data->blind ? (Phrase){"---"} : figure_distance(data->readout.ceiling_m),
         !isfinite(data->readout.ceiling_m)},
        {"Vertical", figure_speed(data->readout.velocity.z)},
        {"Forward", figure_speed(data->readout.forward_m_s)},
        {"Range",
         data->readout.reaches_anywhere ? (Phrase){"Anywhere"} : figure_distance(data->readout.range_m),
         !isfinite(data->readout.range_m)}};
    int count = 0;
    for (int i = 0; i < COUNT_OF(figures); i++) count += !figures[i].hidden;
    const double pitch = 124, y = rect_bottom(hud->view.area) - HUD_MARGIN - 24;
    const Rect plate = rect_around((Point){rect_centre(hud->view.area).x, y}, count * pitch, 48);
    theme_plate(hud->canvas, plate, OPACITY);
    for (int i = 0, place = 0; i < COUNT_OF(figures); i++) {
        if (figures[i].hidden) continue;
        const double x = plate.x + (place++ + 0.5) * pitch;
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
