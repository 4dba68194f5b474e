#include "math/scalar.h"
#include "view/hud/hud.h"
#include "view/ui/chart.h"
#include "view/ui/theme.h"

#define WIDTH 480.0
#define HALF_SPAN_DEG 60.0

/* -180..180 from the heading. */
static double off_heading_deg(const Hud *hud, double bearing_deg) {
    return remainder(bearing_deg - degrees(hud->data->heading_rad), 360);
}

static double place_of(Rect strip, double off_deg) {
    return rect_centre(strip).x + clamp(off_deg / HALF_SPAN_DEG, -1, 1) * WIDTH / 2;
}

static void draw_scale(const Hud *hud, Rect strip) {
    static const char *const POINTS[] = {"N", "NE", "E", "SE", "S", "SW", "W", "NW"};
    for (int bearing = 0; bearing < 360; bearing += 5) {
        const double off = off_heading_deg(hud, bearing), x = place_of(strip, off);
        const double opacity = smoothstep(HALF_SPAN_DEG, HALF_SPAN_DEG - 14, fabs(off));
        if (opacity <= 0) continue;
        const bool named = bearing % 45 == 0, numbered = bearing % 15 == 0;
        canvas_line(hud->canvas, (Point){x, rect_bottom(strip) - (numbered ? 8 : 5)},
                    (Point){x, rect_bottom(strip) - 1}, 1, ink_fade(PAPER, opacity * (numbered ? 0.9 : 0.5)));
        const double clear = opacity * smoothstep(5, 8, fabs(off)); /* of the heading's box */
        if (!numbered || clear <= 0) continue;
        const TextStyle style = {FACE_BODY, named ? 10 : 8, ink_fade(named ? AMBER : MUTED, clear),
                                 ALIGN_CENTRE};
        if (named)
            text_draw(hud->canvas, style, x, strip.y + 11, POINTS[bearing / 45]);
        else
            text_draw(hud->canvas, style, x, strip.y + 11, FORMAT("%d", bearing));
    }
}

void hud_draw_compass(const Hud *hud) {
    Canvas *canvas = hud->canvas;
    const FlightData *data = hud->data;
    const Rect strip = {rect_centre(hud->view.area).x - WIDTH / 2, HUD_MARGIN, WIDTH, 28};
    theme_plate(canvas, strip, 0.62);
    draw_scale(hud, strip);
    const double centre = rect_centre(strip).x, under = rect_bottom(strip) + 7;
    const Rect box = {centre - 21, strip.y + 2, 42, 18};
    canvas_box(canvas, box, (BoxStyle){3, 1}, AMBER);
    text_draw(canvas, (TextStyle){FACE_BODY, 11, WHITE, ALIGN_CENTRE}, centre, rect_centre(box).y,
              FORMAT("%03ld", (lround(degrees(data->heading_rad)) + 360) % 360));
    canvas_fill(canvas, (Rect){centre - 1, rect_bottom(box), 2, 8}, AMBER);
    const double track_off = off_heading_deg(hud, degrees(data->track_rad));
    if (data->ground_speed_m_s > 2 && fabs(track_off) < HALF_SPAN_DEG)
        canvas_disc(canvas, (Point){place_of(strip, track_off), under}, (BoxStyle){4.5, 1.3}, GREEN);
    if (!data->target.name || data->target.distance_m < data->target.radius_m) return;
    const double off = off_heading_deg(hud, degrees(data->target.bearing_rad));
    const double pointing = fabs(off) < HALF_SPAN_DEG ? 0 : copysign(PI / 2, off);
    chart_arrowhead(canvas, (Point){place_of(strip, off), under + 1}, pointing, 6, CYAN);
}
