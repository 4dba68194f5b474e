/* An image held by GL, top row first. It is filled from pixels or by the canvas. A zeroed one is empty. */
#pragma once

#include "render/view.h"
#include "view/gl/gl.h"

typedef struct {
    GLuint texture, framebuffer;
    int width, height;
} Picture;

void picture_destroy(Picture *picture);

/* Its contents are lost if the size changes. */
void picture_resize(Picture *picture, int width, int height);
/* Pixels are 0xAARRGGBB. */
void picture_upload(Picture *picture, int width, int height, const uint32_t *pixels);
void picture_download(const Picture *picture, uint32_t *pixels); /* waits for GL */

/* Copies it into the bound framebuffer, with no blending. At its own size this costs software GL a fiftieth
 * of what drawing it would. */
void picture_copy(const Picture *picture, PixelRect where);

/* A rectangle measured from the window's top, as the window's own framebuffer needs it. */
static inline PixelRect picture_upturned(PixelRect rect, int window_height) {
    return (PixelRect){rect.x, window_height - rect.y, rect.width, -rect.height};
}
