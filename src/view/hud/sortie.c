/* A sortie: what to do next, its clock, and the beacon's receiver. */
#include "sim/jobs/objective.h"
#include "view/hud/hud.h"
#include "view/ui/chart.h"
#include "view/ui/theme.h"

static const double LINE_Y = 72, DIAL_RADIUS = 40, DIAL_ASIDE = 316, SHORT_OF_TIME_S = 60;

static void draw_clock(const Hud *hud, const Lot *lot, double y) {
    const double left_s = fmax(lot->due_s - vehicle_time_s(hud->data->vehicle), 0);
    hud_draw_banner(
        hud, y, 11, left_s > SHORT_OF_TIME_S ? AMBER : RED,
        FORMAT("%s %s", lot->job.kind == JOB_RESCUE ? "Air" : "Due in", figure_duration(left_s).text));
}

/* The delivery that is due first, or NULL. */
static const Lot *most_urgent(const Career *career) {
    const Lot *first = NULL;
    for (const Lot *lot = career->hold; lot < career->hold + career->hold_count; lot++)
        if (lot->allowed_s > 0 && (!first || lot->due_s < first->due_s)) first = lot;
    return first;
}

static Point on_dial(Point centre, double off_rad, double radius) {
    return (Point){centre.x + radius * sin(off_rad), centre.y - radius * cos(off_rad)};
}

/* Beside the compass, with the nose at the top. */
static void draw_beacon(const Hud *hud, BeaconSignal signal) {
    const Rect plate = {rect_centre(hud->view.area).x + DIAL_ASIDE - 62, HUD_MARGIN, 124, 136};
    const Point centre = {rect_centre(plate).x, plate.y + 68};
    theme_plate(hud->canvas, plate, 0.78);
    text_draw(hud->canvas, STYLE_CAPTION, plate.x + 10, plate.y + 13, "BEACON");
    canvas_disc(hud->canvas, centre, (BoxStyle){DIAL_RADIUS, 1}, MUTED);
    canvas_fill(hud->canvas, (Rect){centre.x - 1, centre.y - DIAL_RADIUS - 4, 2, 8}, PAPER);
    text_draw(hud->canvas, (TextStyle){FACE_BODY, 10, AMBER, ALIGN_CENTRE}, centre.x, rect_bottom(plate) - 15,
              FORMAT("%03.0f°", degrees(signal.bearing_rad)));
    const double off_rad = signal.bearing_rad - hud->data->heading_rad;
    const Point tip = on_dial(centre, off_rad, DIAL_RADIUS - 12);
    canvas_line(hud->canvas, on_dial(centre, off_rad, 12 - DIAL_RADIUS), tip, 2.5, AMBER);
    chart_arrowhead(hud->canvas, tip, off_rad, 9, AMBER);
    for (int bar = 0; bar < BEACON_BARS; bar++)
        canvas_fill(hud->canvas, (Rect){centre.x + 24 + 6 * bar, HUD_MARGIN + 15 - 2 * bar, 4, 3 + 2 * bar},
                    bar < signal.bars ? GREEN : ink_fade(MUTED, 0.35));
}

void hud_draw_job(const Hud *hud) {
    const Vehicle *vehicle = hud->data->vehicle;
    const Career *career = vehicle->career;
    if (!career || vehicle->flight.status == FLIGHT_CRASHED) return;
    const Lot *sortie = career_sortie(career);
    const Lot *timed = sortie && sortie->allowed_s > 0 ? sortie : most_urgent(career);
    if (timed) draw_clock(hud, timed, sortie ? LINE_Y + 32 : LINE_Y);
    if (!sortie) return;
    char next[SENTENCE_SIZE];
    objective_describe(vehicle, next, sizeof next);
    hud_draw_banner(hud, LINE_Y, 9, PAPER, next);
    const BeaconSignal signal = objective_beacon(vehicle);
    if (signal.bars) draw_beacon(hud, signal);
}
