/* A picture of a cabin, kept to be laid over many frames while the next is drawn beside it. A zeroed one is
 * empty. */
#pragma once

#include "view/gl/picture.h"

typedef struct {
    Picture shown, next; /* premultiplied */
    GLuint depth;
    PixelRect *solid;  /* parts of `shown` that can be copied, which is far quicker than blending */
    VertexArray mixed; /* the other parts that are not clear */
    int solid_count, mixed_count;
} CabinLayer;

void layer_destroy(CabinLayer *layer);

/* Binds the next picture, with a depth buffer, for drawing. */
void layer_bind_next(CabinLayer *layer, int width, int height);
/* The next picture becomes the one shown. Set `reshaped` if it covers other pixels than the last did. */
void layer_swap(CabinLayer *layer, bool reshaped);
/* Lays it over the window, which must not be multisampled. The program copies the picture on texture unit 0.
 */
void layer_draw(const CabinLayer *layer, GLuint program);
