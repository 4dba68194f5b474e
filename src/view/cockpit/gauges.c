#include "view/cockpit/gauges.h"

#include "view/ui/theme.h"

#define LOW_ALTITUDE_M 30.0
#define LOW_FUEL 0.15
#define LOW_HOVER_S 60.0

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

NixieText nixie_reading(PanelPart nixie, const FlightData *data) {
    const bool high = data->agl_m >= 99999.5;
    NixieText text;
    switch (nixie) {
    case NIXIE_ALTITUDE: text = nixie_text(data->shown_m / (high ? 1000 : 1), data->shown_m < 0, true); break;
    case NIXIE_CLIMB: text = nixie_text(data->readout.velocity.z, true, true); break;
    case NIXIE_FUEL: text = nixie_text(data->vehicle->flight.fuel_kg, false, false); break;
    default: text = nixie_text(data->readout.forward_m_s, true, true); break;
    }
    if (nixie == NIXIE_FUEL && data->vehicle->physics.craft.fuel_kg == 0) text = (NixieText){"-----", -1};
    if (nixie == NIXIE_ALTITUDE && data->blind) text = (NixieText){"-----", -1};
    text.unit = nixie == NIXIE_FUEL ? "kg" : nixie != NIXIE_ALTITUDE ? "m/s" : high ? "km" : "m";
    return text;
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

void nixie_draw(Canvas *canvas, Rect window, NixieText text) {
    for (int i = 0; i < NIXIE_TUBES; i++) {
        const Rect tube = tube_of(window, i);
        if (text.tubes[i] == ' ') continue;
        draw_cathode(canvas, tube, text.tubes[i], 4, ink_light(NEON, 1));
        draw_cathode(canvas, tube, text.tubes[i], 1, ink_light(NEON, 1));
        draw_cathode(canvas, tube, text.tubes[i], 0, ink_light(NEON_CORE, 1));
        if (i != text.point) continue;
        const Point dot = {rect_right(tube), rect_bottom(tube) - 8};
        canvas_disc(canvas, dot, (BoxStyle){3, 0, 5}, ink_light(NEON, 0.9));
        canvas_disc(canvas, dot, (BoxStyle){2}, NEON_CORE);
    }
    const TextStyle style = {FACE_LABEL, 8, AMBER, ALIGN_RIGHT, 0.6};
    text_draw(canvas, style, rect_right(window) - 3, rect_bottom(window) + 10, text.unit);
}

/* A flight may start with the tank part full, and is judged from there. */
static LampState fuel_light(const FlightData *data) {
    const Vehicle *vehicle = data->vehicle;
    const double hover_s = data->readout.hover_s;
    const double share = vehicle->start_fuel_kg <= 0 ? data->readout.fuel_share
                                                     : vehicle->flight.fuel_kg / vehicle->start_fuel_kg;
    if (share < LOW_FUEL / 3 || hover_s < LOW_HOVER_S / 3) return LIGHT_DANGER;
    return share < LOW_FUEL || hover_s < LOW_HOVER_S ? LIGHT_CAUTION : LIGHT_OFF;
}

static LampState steady_state(PanelPart lamp, const FlightData *data) {
    const bool low = data->flying && !data->blind && data->agl_m < LOW_ALTITUDE_M;
    switch (lamp) {
    case LAMP_DESCENT:
        if (data->lift_need > NEED_URGENT) return LIGHT_DANGER;
        return data->lift_need > (low ? NEED_WARNING / 2 : NEED_WARNING) ? LIGHT_CAUTION : LIGHT_OFF;
    case LAMP_ALTITUDE: return !low ? LIGHT_OFF : data->ground_speed_m_s > 30 ? LIGHT_DANGER : LIGHT_CAUTION;
    case LAMP_FUEL: return fuel_light(data);
    case LAMP_CONTACT: return data->agl_m <= data->vehicle->physics.craft.probe_m ? LIGHT_GOOD : LIGHT_OFF;
    default: return data->vehicle->flight.status == FLIGHT_LANDED ? LIGHT_GOOD : LIGHT_OFF;
    }
}

LampState lamp_state(PanelPart lamp, const FlightData *data) {
    const LampState light = steady_state(lamp, data);
    return light == LIGHT_DANGER && !data->blink ? LIGHT_OFF : light;
}

/* The LM's: round and blue, in a knurled ring. */
static void draw_contact_lamp(Canvas *canvas, Rect rect, bool lit) {
    const Point centre = rect_centre(rect);
    const double radius = rect.width / 2;
    const Ink blue = INK(0x2f7dff);
    canvas_disc(canvas, centre, (BoxStyle){radius}, (Ink)INK(0x0c0d0f));
    canvas_disc(canvas, centre, (BoxStyle){radius - 1.5, 2}, (Ink)INK(0x777c80));
    canvas_disc(canvas, centre, (BoxStyle){radius - 5}, lit ? blue : (Ink)INK(0x0f1a33));
    if (lit) {
        canvas_disc(canvas, centre, (BoxStyle){radius - 1, 0, 13}, ink_light(blue, 0.6));
        canvas_disc(canvas, centre, (BoxStyle){radius / 3, 0, radius / 1.5}, (Ink)INK(0xd6ecff));
    }
    canvas_disc(canvas, (Point){centre.x - radius / 4, centre.y - radius / 3}, (BoxStyle){2, 0, 4},
                ink_light(WHITE, 0.3));
}

void lamp_draw(Canvas *canvas, Rect rect, PanelPart lamp, LampState light) {
    if (lamp == LAMP_CONTACT) {
        draw_contact_lamp(canvas, rect, light != LIGHT_OFF);
        return;
    }
    static const char *const LEGENDS[INSTRUMENT_COUNT][2] = {[LAMP_DESCENT] = {"DESCENT", "RATE"},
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
