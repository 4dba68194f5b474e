#include "view/cockpit/gauges.h"

#include "view/ui/theme.h"

static const Ink NEON = INK(0xff5a10), NEON_CORE = INK(0xffc27d), CATHODE = INK(0x4a382c);

NixieText nixie_text(double value, bool sign, bool tenths) {
    const int digits = NIXIE_TUBES - sign;
    tenths = tenths && fabs(value) < 999.95;
    const int shown = (int)fmin(round(fabs(value) * (tenths ? 10 : 1)), pow(10, digits) - 1);
    const char *mark = !sign ? "" : !shown ? " " : value < 0 ? "-" : "+";
    const Phrase padded = phrase("%s%*.*d", mark, digits, 1 + tenths, shown);
    NixieText result = {.point = tenths ? NIXIE_TUBES - 2 : -1};
    for (int i = 0; i < NIXIE_TUBES; i++) result.tubes[i] = padded.text[i];
    return result;
}

static Rect tube_of(Rect window, int index) {
    const double pitch = (window.width - 6) / NIXIE_TUBES;
    return (Rect){window.x + 4 + index * pitch, window.y + 3, pitch - 2, window.height - 5};
}

static void draw_cathode(Canvas *canvas, Rect tube, char digit, double blur, Ink ink) {
    const TextStyle style = {FACE_WIRE, 28, ink, ALIGN_CENTRE, .blur = blur};
    const Point centre = rect_centre(tube);
    text_draw(canvas, style, centre.x, centre.y - (digit < '0' ? 2 : 0),
              digit == '-' ? "–" : (const char[]){digit, 0});
}

/* The anode: a fine diagonal mesh in front of the digits. */
static void draw_mesh(Canvas *canvas, Rect area) {
    canvas_clip(canvas, area);
    for (int i = 0; i < (area.width + area.height) / 4; i++) {
        const double a = area.x + 4 * i, b = a - area.height;
        canvas_line(canvas, (Point){a, area.y}, (Point){b, rect_bottom(area)}, 0.4, ink_fade(CATHODE, 0.3));
        canvas_line(canvas, (Point){b, area.y}, (Point){a, rect_bottom(area)}, 0.4, ink_fade(CATHODE, 0.3));
    }
    canvas_unclip(canvas);
}

void nixie_draw_unlit(Canvas *canvas, Rect window) {
    for (int i = 0; i < NIXIE_TUBES; i++) {
        const Rect tube = tube_of(window, i);
        canvas_box(canvas, tube, (BoxStyle){10}, (Ink)INK(0x140b07));
        draw_mesh(canvas, (Rect){tube.x + 3, tube.y + 5, tube.width - 6, tube.height - 10});
        for (const char *digit = "8462"; *digit; digit++)
            draw_cathode(canvas, tube, *digit, 0, ink_fade(CATHODE, 0.4));
        canvas_box(canvas, tube, (BoxStyle){10, 1}, ink_fade(WHITE, 0.13));
        canvas_box(canvas, (Rect){tube.x + 3, tube.y + 8, 2, tube.height * 0.5}, (BoxStyle){1, 0, 2},
                   ink_light(WHITE, 0.12));
        canvas_box(canvas, (Rect){tube.x + 9, tube.y + 2, tube.width - 18, 2}, (BoxStyle){1, 0, 2},
                   ink_light(WHITE, 0.22));
    }
}

void nixie_draw(Canvas *canvas, Rect window, NixieText text, const char *unit) {
    for (int i = 0; i < NIXIE_TUBES; i++) {
        const Rect tube = tube_of(window, i);
        if (text.tubes[i] == ' ') continue;
        draw_cathode(canvas, tube, text.tubes[i], 4, ink_light(NEON, 1));
        draw_cathode(canvas, tube, text.tubes[i], 1, ink_light(NEON, 1));
        draw_cathode(canvas, tube, text.tubes[i], 0, ink_light(NEON_CORE, 1));
        if (i != text.point) continue;
        const Point dot = {rect_right(tube), rect_bottom(tube) - 8};
        canvas_disc(canvas, dot, (BoxStyle){3, 0, 5}, ink_light(NEON, 0.9));
        canvas_disc(canvas, dot, (BoxStyle){1.6}, NEON_CORE);
    }
    const TextStyle style = {FACE_LABEL, 8, AMBER, ALIGN_RIGHT, 0.6};
    text_draw(canvas, style, rect_right(window) - 3, rect_bottom(window) + 10, unit);
}

void lamp_draw(Canvas *canvas, Rect rect, PanelLamp lamp, LampState light) {
    static const char *const LEGENDS[LAMP_COUNT][2] = {[LAMP_DESCENT] = {"DESCENT", "RATE"},
                                                       [LAMP_ALTITUDE] = {"LOW", "ALTITUDE"},
                                                       [LAMP_FUEL] = {"LOW", "FUEL"},
                                                       [LAMP_TOUCHDOWN] = {"TOUCH", "DOWN"}};
    const Ink colour = light == LIGHT_GOOD ? GREEN : light == LIGHT_DANGER ? RED : AMBER;
    const Rect lens = rect_inset(rect, 2);
    TextStyle style = {FACE_LABEL, 7, INK(0x85847c), ALIGN_CENTRE, 1};
    if (light == LIGHT_OFF) {
        canvas_fade_down(canvas, lens, (Ink)INK(0x2b2a27), (Ink)INK(0x191816));
    } else {
        canvas_box(canvas, rect, (BoxStyle){3, 0, 9}, ink_light(colour, 0.45));
        canvas_fill(canvas, lens, ink_mix(colour, BLACK, 0.25));
        canvas_box(canvas, rect_inset(lens, 6), (BoxStyle){6, 0, 11}, ink_mix(colour, WHITE, 0.35));
        style.ink = (Ink)INK(0x140c04);
    }
    canvas_fill(canvas, (Rect){lens.x, lens.y, lens.width, 1}, ink_fade(WHITE, 0.16));
    for (int line = 0; line < 2; line++)
        text_draw(canvas, style, rect_centre(lens).x, rect_centre(lens).y - 5 + 10 * line,
                  LEGENDS[lamp][line]);
}
