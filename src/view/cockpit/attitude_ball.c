#include "view/cockpit/attitude_ball.h"

#include "math/scalar.h"
#include "view/cockpit/dials.h"
#include "view/ui/chart.h"
#include "view/ui/theme.h"

static const Ink SKY = INK(0xcfdbe0), SOIL = INK(0x3b2a1e), ON_SKY = INK(0x1c262e), WINGS = INK(0xff8a1e);

Vec3 attitude_ball_point(Angles craft, double heading_rad, double elevation_rad) {
    const double off_rad = heading_rad - craft.heading_rad, level = cos(elevation_rad);
    const double right = level * sin(off_rad), ahead = level * cos(off_rad), above = sin(elevation_rad);
    const double up = above * cos(craft.pitch_rad) - ahead * sin(craft.pitch_rad);
    return (Vec3){right * cos(craft.roll_rad) - up * sin(craft.roll_rad),
                  up * cos(craft.roll_rad) + right * sin(craft.roll_rad),
                  ahead * cos(craft.pitch_rad) + above * sin(craft.pitch_rad)};
}

typedef struct {
    Canvas *canvas;
    Point centre;
    double radius;
    Angles craft;
} Ball;

static Vec3 marked(const Ball *ball, double heading_deg, double elevation_deg) {
    return attitude_ball_point(ball->craft, radians(heading_deg), radians(elevation_deg));
}

static Point shown(const Ball *ball, Vec3 point) {
    return (Point){ball->centre.x + ball->radius * point.x, ball->centre.y - ball->radius * point.y};
}

/* In strips from the top of the ball to the bottom, each cut at the horizon and darker toward the limb. */
static void draw_halves(const Ball *ball) {
    enum { STRIPS = 14, STEPS = 3 };
    const Angles banked = {.roll_rad = ball->craft.roll_rad};
    const double horizon_rad = -ball->craft.pitch_rad;
    for (int cell = 0; cell < 2 * STEPS * STRIPS; cell++) {
        const int strip = cell % STRIPS, step = cell / STRIPS % STEPS;
        const bool sky = cell >= STEPS * STRIPS;
        Point corners[4];
        Ink inks[4];
        for (int i = 0; i < 4; i++) {
            const double across = PI * (strip + (i == 1 || i == 2)) / STRIPS;
            const double along = lerp(horizon_rad, sky ? PI / 2 : -PI / 2, (double)(step + (i >= 2)) / STEPS);
            const double depth = sin(across) * cos(along);
            const Vec3 point =
                attitude_ball_point(banked, atan2(cos(across), depth), asin(sin(across) * sin(along)));
            corners[i] = shown(ball, point);
            inks[i] = ink_mix(BLACK, sky ? SKY : SOIL, 0.42 + 0.58 * depth);
        }
        canvas_quad(ball->canvas, corners, inks);
    }
}

static void draw_stroke(const Ball *ball, Vec3 from, Vec3 to, double width, Ink ink) {
    if (from.z <= 0 || to.z <= 0) return;
    canvas_line(ball->canvas, shown(ball, from), shown(ball, to), width,
                ink_fade(ink, smoothstep(0, 0.5, (from.z + to.z) / 2)));
}

static Ink ink_at(double elevation_deg) { return elevation_deg > 0 ? ON_SKY : PAPER; }

static void draw_graticule(const Ball *ball) {
    enum { STEP = 15 };
    for (int heading = 0; heading < 360; heading += STEP)
        for (int elevation = -90; elevation < 90; elevation += STEP) {
            const Vec3 from = marked(ball, heading, elevation);
            if (heading % 45 == 0)
                draw_stroke(ball, from, marked(ball, heading, elevation + STEP), 0.8,
                            ink_fade(ink_at(elevation + 1), 0.45));
            if (elevation % 30 == 0)
                draw_stroke(ball, from, marked(ball, heading + STEP, elevation), elevation ? 0.8 : 2,
                            ink_fade(ink_at(elevation), elevation ? 0.55 : 1));
        }
}

static void draw_label(const Ball *ball, Vec3 point, Ink ink, const char *text) {
    const TextStyle style = {FACE_LABEL, 8, ink_fade(ink, smoothstep(0.35, 0.6, point.z)), ALIGN_CENTRE};
    if (point.z > 0.35) text_draw(ball->canvas, style, shown(ball, point).x, shown(ball, point).y, text);
}

/* The ladder of pitch stays on the meridian of the nose, so that it can be read at any heading. */
static void draw_scales(const Ball *ball) {
    static const char *const POINTS[] = {"N", "NE", "E", "SE", "S", "SW", "W", "NW"};
    const double nose = degrees(ball->craft.heading_rad);
    for (int elevation = -80; elevation <= 80; elevation += 10) {
        const double degree = 1 / cos(radians(elevation)), half = (elevation % 20 ? 6 : 12) * degree;
        if (!elevation) continue;
        draw_stroke(ball, marked(ball, nose - half, elevation), marked(ball, nose + half, elevation), 1.3,
                    ink_at(elevation));
        if (elevation % 20 == 0)
            draw_label(ball, marked(ball, nose + half + 9 * degree, elevation), ink_at(elevation),
                       FORMAT("%d", elevation < 0 ? -elevation : elevation));
    }
    for (int i = 0; i < 8; i++) draw_label(ball, marked(ball, 45 * i, 8), ON_SKY, POINTS[i]);
}

void attitude_ball_draw(Canvas *canvas, Rect rect, Angles craft) {
    const Ball ball = {canvas, rect_centre(rect), ATTITUDE_BALL_SHARE * rect.width / 2, craft};
    const double x = ball.centre.x, y = ball.centre.y, r = ball.radius;
    draw_halves(&ball);
    draw_graticule(&ball);
    draw_scales(&ball);
    dial_ring(canvas, ball.centre, r, 2.4, BLACK);
    chart_arrowhead(canvas, on_bearing(ball.centre, -craft.roll_rad, r - 6), -craft.roll_rad, 6, WINGS);
    const Point wings[] = {
        {x - 0.55 * r, y}, {x - 0.16 * r, y}, {x, y + 0.13 * r}, {x + 0.16 * r, y}, {x + 0.55 * r, y}};
    canvas_path(canvas, wings, 5, 4.6, ink_fade(BLACK, 0.8));
    canvas_path(canvas, wings, 5, 2.4, WINGS);
    canvas_disc(canvas, ball.centre, (BoxStyle){2}, WINGS);
}
