/* A picture of a cabin, kept to be laid over many frames while the next is drawn beside it. A zeroed one is
 * empty. */
#pragma once

#include "view/gl/picture.h"

typedef struct {
    Picture shown, next; /* bottom row first, as the window is, and premultiplied */
    GLuint depth;
    VertexArray tiles; /* over the parts of `shown` that are not clear */
    int tile_vertices;
} CabinLayer;

void layer_destroy(CabinLayer *layer);

/* Binds the next picture, with a depth buffer, for drawing. */
void layer_bind_next(CabinLayer *layer, int width, int height);
/* The next picture becomes the one shown. Set `reshaped` if it covers other pixels than the last did. */
void layer_swap(CabinLayer *layer, bool reshaped);
/* Blends it into the bound framebuffer, with a program that copies the picture on texture unit 0. */
void layer_draw(const CabinLayer *layer, GLuint program);
