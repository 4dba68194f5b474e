/* Coverage masks, drawn on the processor at the exact size they are shown: letters and round shapes. */
#pragma once

#include <stdint.h>

#include "os/error.h"

typedef enum {
    FACE_BODY,    /* sentences and figures */
    FACE_LABEL,   /* engraved capitals */
    FACE_HEADING, /* the same, wide */
    FACE_WIRE,    /* the cathodes of a nixie tube */
    FACE_COUNT,
} Face;

typedef struct {
    int width, height;
    int left, top;     /* of the first pixel, from the letter's origin or the shape's centre */
    uint8_t *coverage; /* the caller frees it */
} Sprite;

typedef struct Fonts Fonts;

Fonts *fonts_load(Error *error);
void fonts_destroy(Fonts *fonts);

/* How far the pen moves after a letter, in heights of a capital. */
double fonts_advance(const Fonts *fonts, Face face, uint32_t letter);

/* A letter whose capitals are `height_px` tall, moved right by a fraction of a pixel. */
Sprite sprite_letter(const Fonts *fonts, Face face, uint32_t letter, int height_px, double shift_px,
                     int blur_px);

/* A disc, or with a `stroke_px` a ring, whose edge fades over `softness_px`. It is cut into quarters with two
 * rows and two columns between them, which can be stretched into a rounded box. */
Sprite sprite_round(double radius_px, double stroke_px, double softness_px);
/* One column: a cut across a line. */
Sprite sprite_stripe(double width_px);
