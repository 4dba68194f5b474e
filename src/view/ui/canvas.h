/* Flat drawing, in batches. Lengths are in units that grow with the window, which is always at least
 * CANVAS_WIDTH by CANVAS_HEIGHT of them; boxes and letters are made at the size shown and snap to pixels. */
#pragma once

#include "view/gl/picture.h"
#include "view/ui/geometry.h"
#include "view/ui/sprite.h"

enum { CANVAS_WIDTH = 1280, CANVAS_HEIGHT = 720 };

typedef struct Canvas Canvas;

/* Pixels per unit in a window of this size. */
double canvas_scale_for(int width_px, int height_px);

Canvas *canvas_create(Error *error);
void canvas_destroy(Canvas *canvas);

/* Everything below is called between these two, which borrow GL's state. */
void canvas_begin(Canvas *canvas, int width_px, int height_px);
void canvas_end(Canvas *canvas);

Rect canvas_bounds(const Canvas *canvas);
double canvas_scale(const Canvas *canvas);
PixelRect canvas_pixels(const Canvas *canvas, Rect rect);
const Fonts *canvas_fonts(const Canvas *canvas);

/* Until canvas_end_picture(), what is drawn within `area` goes into `picture`, to be shown many times. */
void canvas_begin_picture(Canvas *canvas, Picture *picture, Rect area);
void canvas_end_picture(Canvas *canvas);
/* Copies a picture over `area`, with no blending. */
void canvas_show(Canvas *canvas, const Picture *picture, Rect area);
/* Blends a picture over `area`. */
void canvas_picture(Canvas *canvas, const Picture *picture, Rect area, Ink tint);

void canvas_clip(Canvas *canvas, Rect area);
void canvas_unclip(Canvas *canvas);

void canvas_fill(Canvas *canvas, Rect rect, Ink ink);
void canvas_fade_down(Canvas *canvas, Rect rect, Ink top, Ink bottom);
void canvas_fade_across(Canvas *canvas, Rect rect, Ink left, Ink right);
/* Its edges are not smoothed. */
void canvas_quad(Canvas *canvas, const Point corners[4], const Ink inks[4]);

typedef struct {
    double radius;   /* of the corners */
    double stroke;   /* the outline's width, inside the box; 0 fills it */
    double softness; /* the width over which its edge fades, for a glow or a shadow */
} BoxStyle;

void canvas_box(Canvas *canvas, Rect rect, BoxStyle style, Ink ink);
/* A disc or ring of the style's radius. It does not snap, and so moves smoothly. */
void canvas_disc(Canvas *canvas, Point centre, BoxStyle style, Ink ink);
void canvas_line(Canvas *canvas, Point from, Point to, double width, Ink ink);
void canvas_path(Canvas *canvas, const Point *points, int count, double width, Ink ink);

/* One letter with its origin on the baseline. `height` is that of a capital. See text.h. */
void canvas_letter(Canvas *canvas, Face face, uint32_t letter, double height, double blur, Point origin,
                   Ink ink);
