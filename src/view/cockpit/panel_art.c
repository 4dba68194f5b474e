#include "view/cockpit/panel_art.h"

#include "math/random.h"
#include "view/cockpit/gauges.h"
#include "view/ui/theme.h"

static const Ink METAL_LIT = INK(0x454c52), METAL = INK(0x2c3237), METAL_DARK = INK(0x171a1e);
static const Ink BEZEL = INK(0x0c0d0f), ENGRAVING = INK(0xd9d5c7);

static const struct {
    const char *label;
    Ink phosphor; /* unlit */
} TUBES[TUBE_COUNT] = {
    [TUBE_MAP] = {"Map · north up", INK(0x07200f)},
    [TUBE_RADAR] = {"Ground radar", INK(0x07200f)},
    [TUBE_CAMERA] = {"Landing camera", INK(0x0d151d)},
    [TUBE_MONITOR] = {"Flight monitor", INK(0x211404)},
};

static const char *const NIXIE_LABELS[NIXIE_COUNT] = {[NIXIE_ALTITUDE] = "Altitude",
                                                      [NIXIE_CLIMB] = "Vertical speed",
                                                      [NIXIE_FUEL] = "Fuel",
                                                      [NIXIE_SPEED] = "Forward speed"};

static void engrave(Canvas *canvas, Align align, double x, double y, const char *text) {
    const TextStyle style = {FACE_LABEL, 8, ENGRAVING, align, 1.1, .capitals = true};
    text_draw(canvas, text_inked(style, ink_fade(BLACK, 0.8)), x, y - 1, text);
    text_draw(canvas, style, x, y, text);
}

static void draw_screw(Canvas *canvas, Point at, Random *random) {
    canvas_disc(canvas, (Point){at.x, at.y + 0.7}, (BoxStyle){4}, ink_fade(WHITE, 0.14));
    canvas_disc(canvas, at, (BoxStyle){3.8}, BEZEL);
    canvas_disc(canvas, at, (BoxStyle){2.9}, (Ink)INK(0x70767b));
    canvas_disc(canvas, (Point){at.x - 0.6, at.y - 0.8}, (BoxStyle){1.4, 0, 2.5}, ink_fade(WHITE, 0.4));
    const double angle = random_between(random, 0, PI), dx = 2.7 * cos(angle), dy = 2.7 * sin(angle);
    canvas_line(canvas, (Point){at.x - dx, at.y - dy}, (Point){at.x + dx, at.y + dy}, 1, BEZEL);
}

/* One bolted-on plate of brushed, painted metal. */
static void draw_plate(Canvas *canvas, Rect plate, Random *random) {
    canvas_box(canvas, rect_inset(plate, -1), (BoxStyle){4}, BLACK);
    canvas_box(canvas, plate, (BoxStyle){3}, METAL);
    const Rect face = rect_inset(plate, 1);
    canvas_fade_down(canvas, face, METAL_LIT, ink_mix(METAL, METAL_DARK, 0.3));
    for (int i = 0; i < plate.width * 1.5; i++) {
        const double length = fmin(random_between(random, 15, 110), face.width);
        const Rect streak = {face.x + random_between(random, 0, face.width - length),
                             face.y + random_between(random, 0, face.height - 1), length, 0.4};
        const Ink ink = i % 2 ? ink_fade(WHITE, 0.022) : ink_fade(BLACK, 0.07);
        canvas_fade_across(canvas, streak, i % 4 < 2 ? ink : CLEAR, i % 4 < 2 ? CLEAR : ink);
    }
    canvas_fill(canvas, (Rect){plate.x + 2, plate.y, plate.width - 4, 1}, ink_fade(WHITE, 0.22));
    draw_screw(canvas, (Point){plate.x + 8, rect_bottom(plate) - 8}, random);
    draw_screw(canvas, (Point){rect_right(plate) - 8, rect_bottom(plate) - 8}, random);
}

/* A black frame let into the metal, lit from above. */
static void draw_recess(Canvas *canvas, Rect rect, double radius) {
    canvas_box(canvas, rect_moved(rect, 0, 1), (BoxStyle){radius}, ink_fade(WHITE, 0.2));
    canvas_box(canvas, rect_moved(rect, 0, -1), (BoxStyle){radius, 0, 2}, ink_fade(BLACK, 0.6));
    canvas_box(canvas, rect, (BoxStyle){radius}, BEZEL);
}

static void draw_glass(Canvas *canvas, Rect screen) {
    const double pitch = 2 * fmax(round(canvas_scale(canvas) * 0.75), 1) / canvas_scale(canvas);
    for (int i = 1; i < screen.height / pitch; i++)
        canvas_fill(canvas, (Rect){screen.x, screen.y + i * pitch, screen.width, pitch / 2},
                    ink_fade(BLACK, 0.14));
    canvas_clip(canvas, screen);
    canvas_box(canvas, rect_inset(screen, -12), (BoxStyle){24, 14, 12}, ink_fade(BLACK, 0.9));
    canvas_box(canvas, rect_inset(screen, -6), (BoxStyle){15, 6}, BEZEL);
    canvas_unclip(canvas);
    canvas_box(canvas, screen, (BoxStyle){9, 1}, ink_fade(WHITE, 0.1));
    const Rect gleam = {screen.x + 12, screen.y + 7, screen.width * 0.45, 12};
    canvas_box(canvas, gleam, (BoxStyle){6, 0, 10}, ink_light(WHITE, 0.04));
}

static void draw_tube(Canvas *canvas, Rect screen, Ink phosphor) {
    draw_recess(canvas, rect_inset(screen, -4), 8);
    canvas_box(canvas, screen, (BoxStyle){9}, ink_mix(phosphor, BLACK, 0.6));
    canvas_box(canvas, rect_inset(screen, 12), (BoxStyle){20, 0, 24}, phosphor);
}

/* Louvres, which fill a window that is wider than the instruments. */
static void draw_wing(Canvas *canvas, Rect wing, Random *random) {
    if (wing.width < 40) return;
    draw_plate(canvas, wing, random);
    for (int i = 0; i < 9; i++)
        draw_recess(canvas, (Rect){wing.x + 14, wing.y + 14 + 13 * i, wing.width - 28, 5}, 2.5);
}

static void draw_plates(Canvas *canvas, const PanelLayout *layout) {
    Random random = {1969};
    const Rect panel = layout->panel;
    canvas_fill(canvas, panel, METAL_DARK);
    canvas_fade_down(canvas, (Rect){0, panel.y, panel.width, 5}, (Ink)INK(0x5b6167), BEZEL);
    const double left = (panel.width - CANVAS_WIDTH) / 2, top = panel.y + 6, height = panel.height - 8;
    const double seams[] = {left + 2, rect_right(layout->tubes[TUBE_RADAR]) + 13,
                            layout->tubes[TUBE_CAMERA].x - 15, left + CANVAS_WIDTH - 2};
    for (int i = 0; i < 3; i++)
        draw_plate(canvas, (Rect){seams[i] + 1, top, seams[i + 1] - seams[i] - 2, height}, &random);
    draw_wing(canvas, (Rect){3, top, left - 2, height}, &random);
    draw_wing(canvas, (Rect){left + CANVAS_WIDTH - 1, top, left - 2, height}, &random);
}

void panel_art_draw(Canvas *canvas, const PanelLayout *layout) {
    draw_plates(canvas, layout);
    for (Tube i = 0; i < TUBE_COUNT; i++) {
        const Rect screen = layout->tubes[i];
        draw_tube(canvas, screen, TUBES[i].phosphor);
        if (i == TUBE_MONITOR) draw_glass(canvas, screen);
        engrave(canvas, ALIGN_CENTRE, rect_centre(screen).x, rect_bottom(screen) + 13, TUBES[i].label);
    }
    for (Nixie i = 0; i < NIXIE_COUNT; i++) {
        const Rect window = layout->nixies[i];
        draw_recess(canvas, window, 5);
        nixie_draw_unlit(canvas, window);
        engrave(canvas, ALIGN_LEFT, window.x + 3, rect_bottom(window) + 10, NIXIE_LABELS[i]);
    }
    for (PanelLamp i = 0; i < LAMP_COUNT; i++) {
        draw_recess(canvas, layout->lamps[i], 3);
        lamp_draw(canvas, layout->lamps[i], i, LIGHT_OFF);
    }
}

void panel_art_draw_glass(Canvas *canvas, const PanelLayout *layout) {
    glClearBufferfv(GL_COLOR, 0, (const GLfloat[4]){0});
    for (Tube i = 0; i < TUBE_MONITOR; i++) draw_glass(canvas, layout->tubes[i]);
}
