/* Draws a cabin through GL, over everything outside it. */
#pragma once

#include "view/cabin/cabin.h"
#include "view/gl/picture.h"
#include "view/scene/frustum.h"
#include "view/scene/sunlight.h"

/* What one frame shows of the cabin, and the light that reaches it. */
typedef struct {
    Frustum frustum; /* of the whole window */
    Quat attitude;   /* the craft's */
    Vec3 sun;
    Sunlight light; /* with only as much of the Sun, and of sunlit ground, as the craft sees */
    /* While the head is still, the cabin is kept as a picture, and a change of light may take some frames to
     * show. Software GL then does a third of the work. */
    bool sparing;
} CabinPass;

typedef struct CabinPainter CabinPainter;

/* The cabin must outlast it. */
CabinPainter *cabin_painter_create(const Cabin *cabin, Error *error);
void cabin_painter_destroy(CabinPainter *painter);
/* `panel` is the picture of the cabin's layout. */
void cabin_painter_draw(CabinPainter *painter, const CabinPass *pass, const Picture *panel);
