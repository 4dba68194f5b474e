/* Points, rectangles and colours for everything flat. The origin is at the top left, and y runs down. */
#pragma once

#include <math.h>
#include <stdbool.h>

typedef struct {
    double x, y;
} Point;

typedef struct {
    double x, y, width, height;
} Rect;

static inline double rect_right(Rect r) { return r.x + r.width; }
static inline double rect_bottom(Rect r) { return r.y + r.height; }
static inline Point rect_centre(Rect r) { return (Point){r.x + r.width / 2, r.y + r.height / 2}; }
static inline Rect rect_inset(Rect r, double by) {
    return (Rect){r.x + by, r.y + by, r.width - 2 * by, r.height - 2 * by};
}
static inline Rect rect_moved(Rect r, double dx, double dy) {
    return (Rect){r.x + dx, r.y + dy, r.width, r.height};
}
static inline Rect rect_around(Point centre, double width, double height) {
    return (Rect){centre.x - width / 2, centre.y - height / 2, width, height};
}
static inline bool rect_contains(Rect r, Point p) {
    return p.x >= r.x && p.x < rect_right(r) && p.y >= r.y && p.y < rect_bottom(r);
}

/* Up is 0, and the bearing grows clockwise. */
static inline Point on_bearing(Point from, double bearing_rad, double length) {
    return (Point){from.x + length * sin(bearing_rad), from.y - length * cos(bearing_rad)};
}

/* A displayed colour, 0..1, already multiplied by its alpha. With no alpha it adds light. */
typedef struct {
    double r, g, b, a;
} Ink;

/* An initialiser for an opaque colour, from 0xRRGGBB. */
#define INK(hex)                                                                                             \
    { ((hex) >> 16) / 255.0, ((hex) >> 8 & 255) / 255.0, ((hex)&255) / 255.0, 1 }

static inline Ink ink_fade(Ink ink, double opacity) {
    return (Ink){ink.r * opacity, ink.g * opacity, ink.b * opacity, ink.a * opacity};
}
static inline Ink ink_light(Ink ink, double strength) {
    return (Ink){ink.r * strength, ink.g * strength, ink.b * strength, 0};
}
static inline Ink ink_mix(Ink from, Ink to, double t) {
    const Ink a = ink_fade(from, 1 - t), b = ink_fade(to, t);
    return (Ink){a.r + b.r, a.g + b.g, a.b + b.b, a.a + b.a};
}
