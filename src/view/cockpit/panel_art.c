#include "view/cockpit/panel_art.h"

#include <string.h>

#include "math/random.h"
#include "view/cockpit/dials.h"
#include "view/cockpit/gauges.h"
#include "view/ui/theme.h"

static const Ink BEZEL = INK(0x0c0d0f), ENGRAVING = INK(0xd9d5c7);

static const Ink PHOSPHORS[] = {[TUBE_MAP] = INK(0x07200f),
                                [TUBE_RADAR] = INK(0x07200f),
                                [TUBE_CAMERA] = INK(0x0d151d),
                                [TUBE_MONITOR] = INK(0x211404)}; /* unlit */

static const char *const LABELS[INSTRUMENT_COUNT] = {[TUBE_MAP] = "Map · north up",
                                                     [TUBE_RADAR] = "Ground radar",
                                                     [TUBE_CAMERA] = "Landing camera",
                                                     [TUBE_MONITOR] = "Flight monitor",
                                                     [NIXIE_ALTITUDE] = "Altitude",
                                                     [NIXIE_CLIMB] = "Vertical speed",
                                                     [NIXIE_FUEL] = "Fuel",
                                                     [NIXIE_SPEED] = "Forward speed",
                                                     [LAMP_CONTACT] = "Contact",
                                                     [DIAL_ATTITUDE] = "Attitude",
                                                     [DIAL_COURSE] = "Course",
                                                     [DIAL_DRIFT] = "Drift",
                                                     [DIAL_ENGINE] = "Engine"};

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
static void draw_plate(Canvas *canvas, Rect plate, Ink metal, Random *random) {
    canvas_box(canvas, rect_inset(plate, -1), (BoxStyle){4}, BLACK);
    canvas_box(canvas, plate, (BoxStyle){3}, metal);
    const Rect face = rect_inset(plate, 1);
    canvas_fade_down(canvas, face, ink_mix(metal, WHITE, 0.125), ink_mix(metal, BLACK, 0.14));
    for (int i = 0; i < plate.width * plate.height / 100; i++) {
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

static void draw_switch(Canvas *canvas, Point at, Random *random) {
    const Point tip = {at.x, at.y + (random_between(random, 0, 1) < 0.7 ? -7 : 7)};
    canvas_disc(canvas, at, (BoxStyle){6.5}, BEZEL);
    canvas_disc(canvas, at, (BoxStyle){4.6, 1.6}, (Ink)INK(0x8b9094));
    canvas_disc(canvas, (Point){tip.x + 1, tip.y + 3}, (BoxStyle){3, 0, 4}, ink_fade(BLACK, 0.6));
    canvas_line(canvas, at, tip, 3, (Ink)INK(0xa9aeb2));
    canvas_disc(canvas, tip, (BoxStyle){2.6}, (Ink)INK(0xe4e6e8));
}

/* One that has been pulled shows its white collar. */
static void draw_breaker(Canvas *canvas, Point at, Random *random) {
    canvas_disc(canvas, (Point){at.x, at.y + 1.5}, (BoxStyle){7, 0, 3}, ink_fade(BLACK, 0.6));
    canvas_disc(canvas, at, (BoxStyle){7}, random_between(random, 0, 1) < 0.2 ? PAPER : (Ink)INK(0x62676b));
    canvas_disc(canvas, at, (BoxStyle){5.4}, BEZEL);
    canvas_disc(canvas, (Point){at.x - 1.5, at.y - 2}, (BoxStyle){1.5, 0, 3}, ink_fade(WHITE, 0.3));
}

/* Evenly along a row, each over its name. */
static void draw_row(Canvas *canvas, const Mount *row, Random *random) {
    const TextStyle style = {FACE_LABEL, 6, ink_fade(ENGRAVING, 0.8), ALIGN_CENTRE, 0.6, .capitals = true};
    int count = 0, index = 0;
    for (const char *letter = row->text; *letter; letter++) count += *letter == ',';
    for (const char *name = row->text; *name; name = strchr(name, ',') + 1) {
        const Point at = {row->rect.x + (index++ + 0.5) * row->rect.width / count, row->rect.y + 10};
        (row->part == FITTING_SWITCHES ? draw_switch : draw_breaker)(canvas, at, random);
        text_draw(canvas, style, at.x, at.y + 16, FORMAT("%.*s", (int)strcspn(name, ","), name));
    }
}

static void draw_placard(Canvas *canvas, Rect rect, const char *text) {
    const TextStyle style = {FACE_LABEL,   7, INK(0x1b1813), ALIGN_CENTRE, 0.7, .width = rect.width - 10,
                             .leading = 11};
    canvas_box(canvas, rect_moved(rect, 0, 1), (BoxStyle){2, 0, 2}, ink_fade(BLACK, 0.6));
    canvas_box(canvas, rect, (BoxStyle){2}, (Ink)INK(0xc9b46a));
    canvas_box(canvas, rect_inset(rect, 2), (BoxStyle){1, 1}, ink_fade(BLACK, 0.5));
    const Point centre = rect_centre(rect);
    text_wrap(canvas, style, centre.x,
              centre.y - (text_wrapped_height(canvas, style, text) - style.leading) / 2, text);
}

static void draw_fitting(Canvas *canvas, const Mount *mount, Ink metal, Random *random) {
    const Rect rect = mount->rect;
    switch (mount->part) {
    case FITTING_PLATE: draw_plate(canvas, rect, metal, random); break;
    case FITTING_LOUVRES:
        for (int i = 0; 13 * i + 12 < rect.height; i++)
            draw_recess(canvas, (Rect){rect.x, rect.y + 13 * i, rect.width, 5}, 2.5);
        break;
    case FITTING_PLACARD: draw_placard(canvas, rect, mount->text); break;
    default: draw_row(canvas, mount, random); break;
    }
}

static void draw_unlit(Canvas *canvas, PanelPart part, Rect rect) {
    if (part_is_tube(part)) draw_tube(canvas, rect, PHOSPHORS[part]);
    if (part == TUBE_MONITOR) draw_glass(canvas, rect);
    if (part_is_lamp(part) && part != LAMP_CONTACT) draw_recess(canvas, rect, 3);
    if (part_is_dial(part)) {
        draw_recess(canvas, rect_inset(rect, -2), 10);
        dial_draw_face(canvas, part, rect);
    }
    if (part_is_nixie(part)) {
        draw_recess(canvas, rect, 5);
        nixie_draw_unlit(canvas, rect);
        engrave(canvas, ALIGN_LEFT, rect.x + 3, rect_bottom(rect) + 10, LABELS[part]);
    } else if (LABELS[part]) {
        engrave(canvas, ALIGN_CENTRE, rect_centre(rect).x, rect_bottom(rect) + 13, LABELS[part]);
    }
}

void panel_art_draw(Canvas *canvas, const PanelLayout *layout) {
    const Mount *end = layout->mounts + layout->count;
    const Rect panel = layout->panel;
    Random random = {1969};
    glClearBufferfv(GL_COLOR, 0, (const GLfloat[4]){0});
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_FALSE);
    canvas_fill(canvas, panel, ink_mix(layout->metal, BLACK, 0.48));
    canvas_fade_down(canvas, (Rect){0, panel.y, panel.width, 5}, (Ink)INK(0x5b6167), BEZEL);
    for (const Mount *mount = layout->mounts; mount < end; mount++)
        if (mount->part >= INSTRUMENT_COUNT) draw_fitting(canvas, mount, layout->metal, &random);
    canvas_unclip(canvas); /* which draws what is waiting */
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    for (const Mount *mount = layout->mounts; mount < end; mount++)
        if (mount->part < INSTRUMENT_COUNT) draw_unlit(canvas, mount->part, mount->rect);
}

void panel_art_draw_glass(Canvas *canvas, const PanelLayout *layout) {
    glClearBufferfv(GL_COLOR, 0, (const GLfloat[4]){0});
    for (const Mount *mount = layout->mounts; mount < layout->mounts + layout->count; mount++)
        if (mount->part < TUBE_MONITOR) draw_glass(canvas, mount->rect);
}
