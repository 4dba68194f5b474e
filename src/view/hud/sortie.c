/* The job's plate: a sortie's next step, any job's clock, and the beacon's receiver. */
#include "sim/jobs/make.h"
#include "sim/jobs/objective.h"
#include "view/hud/hud.h"
#include "view/ui/chart.h"
#include "view/ui/theme.h"

static const double FROM_MIDDLE = 250, WIDTH = 190, PADDING = 10, LINE = 22; /* it ends short of the orbit */
static const double DIAL_RADIUS = 38, DIAL_HEIGHT = 92;
static const double SHORT_OF_TIME_S = 60, GATE_SHOWN_M = 1200;

/* The job that is due first, or NULL. */
static const Lot *most_urgent(const Career *career) {
    const Lot *sortie = career_sortie(career), *first = sortie && sortie->allowed_s > 0 ? sortie : NULL;
    for (const Lot *lot = career->hold; lot < career->hold + career->hold_count; lot++)
        if (lot->allowed_s > 0 && (!first || lot->due_s < first->due_s)) first = lot;
    return first;
}

static void draw_row(const Hud *hud, Point *at, const char *label, const char *value, Ink ink) {
    text_draw(hud->canvas, text_inked(STYLE_CAPTION, PAPER), at->x, at->y, label);
    text_draw(hud->canvas, (TextStyle){FACE_BODY, 12, ink, ALIGN_RIGHT}, at->x + WIDTH - 2 * PADDING, at->y,
              value);
    at->y += LINE;
}

static void draw_clock(const Hud *hud, Point *at, const Lot *lot) {
    const double left_s = fmax(lot->due_s - vehicle_time_s(hud->data->vehicle), 0);
    draw_row(hud, at, lot->job.kind == JOB_RESCUE ? "AIR" : "DUE IN", figure_duration(left_s).text,
             left_s > SHORT_OF_TIME_S ? AMBER : RED);
}

/* From behind the craft, a gate's height is the hardest thing to judge. */
static void draw_gate_height(const Hud *hud, Point *at, const Job *job, Vec3 gate) {
    const double rise_m = vec3_length(gate) - vec3_length(hud->data->pose.position);
    draw_row(hud, at, "GATE IS", FORMAT("%.0f m %s", fabs(rise_m), rise_m > 0 ? "above" : "below"),
             fabs(rise_m) < job->radius_m / 2 ? GREEN : AMBER);
}

/* The nose is at the top. */
static void draw_beacon(const Hud *hud, Point at, BeaconSignal signal) {
    Canvas *canvas = hud->canvas;
    const Point centre = {at.x + DIAL_RADIUS + 2, at.y + DIAL_RADIUS - 2};
    const double off_rad = signal.bearing_rad - hud->data->heading_rad, x = centre.x + DIAL_RADIUS + 22;
    const Point tip = on_bearing(centre, off_rad, DIAL_RADIUS - 12);
    canvas_disc(canvas, centre, (BoxStyle){DIAL_RADIUS, 1}, MUTED);
    canvas_fill(canvas, (Rect){centre.x - 1, centre.y - DIAL_RADIUS - 4, 2, 8}, PAPER);
    canvas_line(canvas, on_bearing(centre, off_rad, 12 - DIAL_RADIUS), tip, 2.5, AMBER);
    chart_arrowhead(canvas, tip, off_rad, 9, AMBER);
    text_draw(canvas, text_inked(STYLE_CAPTION, PAPER), x, centre.y - 28, "BEACON");
    text_draw(canvas, (TextStyle){FACE_BODY, 12, AMBER}, x, centre.y - 8,
              FORMAT("%03.0f°", degrees(signal.bearing_rad)));
    for (int bar = 0; bar < BEACON_BARS; bar++)
        canvas_fill(canvas, (Rect){x + 11 * bar, centre.y + 26 - 4 * bar, 8, 6 + 4 * bar},
                    bar < signal.bars ? GREEN : ink_fade(MUTED, 0.35));
}

void hud_draw_job(const Hud *hud, double top) {
    const Vehicle *vehicle = hud->data->vehicle;
    const Career *career = vehicle->career;
    if (!career || vehicle->flight.status == FLIGHT_CRASHED) return;
    const Lot *sortie = career_sortie(career), *timed = most_urgent(career);
    if (!sortie && !timed) return;
    char next[SENTENCE_SIZE];
    objective_describe(vehicle, next, sizeof next);
    const BeaconSignal signal = objective_beacon(vehicle);
    const Target waypoint = vehicle_waypoint(vehicle);
    const bool gate = sortie && sortie->job.gate_count && waypoint.name &&
                      vec3_distance(waypoint.position, hud->data->pose.position) < GATE_SHOWN_M;
    const TextStyle body = {FACE_BODY, 9, PAPER, .width = WIDTH - 2 * PADDING};
    const double text_height = sortie ? text_wrapped_height(hud->canvas, body, next) + 4 : 0;
    const Rect area = hud->view.area;
    const double left =
        top > HUD_MARGIN ? rect_right(area) - HUD_MARGIN - WIDTH : rect_centre(area).x + FROM_MIDDLE;
    const Rect plate = {left, top, WIDTH,
                        26 + text_height + LINE * (gate + (timed != NULL)) + (signal.bars ? DIAL_HEIGHT : 0)};
    theme_plate(hud->canvas, plate, 0.78);
    text_draw(hud->canvas, text_within(STYLE_LABEL, body.width), plate.x + PADDING, plate.y + 14,
              job_title(career, sortie ? sortie : timed));
    text_wrap(hud->canvas, body, plate.x + PADDING, plate.y + 33, next);
    Point at = {plate.x + PADDING, plate.y + 34 + text_height};
    if (timed) draw_clock(hud, &at, timed);
    if (gate) draw_gate_height(hud, &at, &sortie->job, waypoint.position);
    if (signal.bars) draw_beacon(hud, at, signal);
}
