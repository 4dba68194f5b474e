/* What to draw, and where to put it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "math/scalar.h"
#include "planet/sun.h"
#include "render/camera.h"
#include "render/exposure.h"
#include "render/lighting.h"

enum { FRAME_MAX_SIDE = 8192 };

/* A spotlight on the ground. */
typedef struct {
    double reach_m; /* lights the ground like daylight at this distance; 0 is off */
    Vec3 position, direction;
} Lamp;

typedef struct {
    Camera camera;
    Vec3 velocity; /* of the eye, in metres per second of wall-clock time: tiles are made ahead of it */
    Ephemeris ephemeris;
    Shading shading;
    Lamp lamp;
    double exposure;     /* a fixed factor on the light; 0 meters it from what is in view */
    bool fog;            /* distance fog, even in vacuum */
    bool blocky;         /* no interpolation between texels */
    bool short_distance; /* draw only the nearer ground */
    bool tile_borders;   /* shade the tiles like a chessboard, darker or lighter by level */
    bool meshed_pits;    /* the caller draws their walls, so renderer_finish() need not shade in layers */
} View;

typedef struct {
    int x, y, width, height;
} PixelRect;

static inline bool pixel_rect_is_empty(PixelRect rect) { return rect.width <= 0 || rect.height <= 0; }

/* The pixels of a frame of this size that a box touches; it may be empty. */
static inline PixelRect pixel_rect_touched(int width, int height, double left, double top, double right,
                                           double bottom) {
    const int x = (int)clamp(left, 0, width), y = (int)clamp(top, 0, height);
    return (PixelRect){x, y, (int)clamp(right + 1, 0, width) - x, (int)clamp(bottom + 1, 0, height) - y};
}

/* The least that holds both. */
static inline PixelRect pixel_rect_union(PixelRect a, PixelRect b) {
    if (pixel_rect_is_empty(a)) return b;
    if (pixel_rect_is_empty(b)) return a;
    const int x = min_int(a.x, b.x), y = min_int(a.y, b.y);
    return (PixelRect){x, y, max_int(a.x + a.width, b.x + b.width) - x,
                       max_int(a.y + a.height, b.y + b.height) - y};
}

/* Pixels are 0xAARRGGBB, top row first, with no gaps. Alpha is the share of the pixel that ground covers. */
typedef struct {
    int width, height;
    uint32_t *pixels;
    /* Optional, laid out as the pixels are: metres along each pixel's ray, 0 for sky. Only `depth_rect` is
     * sure to be written, so ask for no more than is needed. */
    float *depth_m;
    PixelRect depth_rect;
    /* Optional, and for renderer_finish() alone: planes of red, green and blue, each laid out as the pixels
     * are. They get the exposed light, before the tone curve; 1 is what that shows as middle grey. */
    float *light;
    /* Optional: the camera's own, for the exposure to ease from. A frame without one is exposed as the last
     * such frame metered. */
    Adaptation *adaptation;
} Frame;
