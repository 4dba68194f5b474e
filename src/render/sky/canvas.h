/* What the painters of the sky share: where a direction falls in the frame, and adding light to it. */
#pragma once

#include <string.h>

#include "math/scalar.h"
#include "render/view.h"

typedef float SkyFloats __attribute__((vector_size(16)));
typedef int32_t SkyInts __attribute__((vector_size(16)));

/* Light for four neighbouring pixels, as displayed, 0..255. */
typedef struct {
    SkyFloats r, g, b;
} SkyLight;

typedef struct {
    double x, y;    /* in the image; (0, 0) is the top left corner of the first pixel */
    double stretch; /* how much larger things look here than at the image's centre, along the radius */
} SkySpot;

/* A body-fixed vector's J2000 components. */
static inline Vec3 sky_j2000(const Ephemeris *ephemeris, Vec3 v) {
    const Vec3 *axes = ephemeris->sky_axes;
    return (Vec3){vec3_dot(v, axes[0]), vec3_dot(v, axes[1]), vec3_dot(v, axes[2])};
}

static inline SkyFloats sky_floats(Vec3 v) { return (SkyFloats){(float)v.x, (float)v.y, (float)v.z}; }

/* False for a direction that is well outside any picture. */
static inline bool sky_project(const Camera *camera, const Frame *frame, Vec3 direction, SkySpot *spot) {
    const double ahead = vec3_dot(direction, camera->forward);
    if (ahead < 0.1) return false;
    const double scale = camera_focal_px(camera, frame->width) / ahead;
    *spot = (SkySpot){frame->width / 2.0 + scale * vec3_dot(direction, camera->right),
                      frame->height / 2.0 - scale * vec3_dot(direction, camera->up), 1 / (ahead * ahead)};
    return true;
}

/* The pixels of the frame within `radius_px` of a spot; it may be empty. */
static inline PixelRect sky_rect_around(const Frame *frame, SkySpot spot, double radius_px) {
    return pixel_rect_touched(frame->width, frame->height, spot.x - radius_px, spot.y - radius_px,
                              spot.x + radius_px, spot.y + radius_px);
}

static inline SkyInts sky_add_channel(SkyInts pixels, int shift, SkyFloats light) {
    const SkyInts sum = (pixels >> shift & 255) + __builtin_convertvector(light + 0.5f, SkyInts);
    return ((sum | (sum > 255)) & 255) << shift;
}

static inline SkyInts sky_lit(SkyInts pixels, SkyLight light) {
    const SkyFloats open = __builtin_convertvector(~pixels >> 24 & 255, SkyFloats) * (1.0f / 255);
    return (pixels & ~0xffffff) | sky_add_channel(pixels, 16, light.r * open) |
           sky_add_channel(pixels, 8, light.g * open) | sky_add_channel(pixels, 0, light.b * open);
}

/* Lights the pixels from x to x + 3 of row y, those outside the frame excepted. */
static inline void sky_add(const Frame *frame, int x, int y, SkyLight light) {
    if (y < 0 || y >= frame->height) return;
    uint32_t *row = frame->pixels + (size_t)y * (size_t)frame->width;
    SkyInts pixels = {0};
    if (x >= 0 && x + 4 <= frame->width) {
        memcpy(&pixels, row + x, sizeof pixels);
        pixels = sky_lit(pixels, light);
        memcpy(row + x, &pixels, sizeof pixels);
        return;
    }
    const int first = max_int(0, -x), end = min_int(4, frame->width - x);
    for (int i = first; i < end; i++) pixels[i] = (int32_t)row[x + i];
    pixels = sky_lit(pixels, light);
    for (int i = first; i < end; i++) row[x + i] = (uint32_t)pixels[i];
}

/* The share of the nearest pixel that is sky. */
static inline double sky_openness(const Frame *frame, double x, double y) {
    const size_t column = (size_t)clamp(x, 0, frame->width - 1), row = (size_t)clamp(y, 0, frame->height - 1);
    return 1 - (frame->pixels[row * (size_t)frame->width + column] >> 24) / 255.0;
}
