/* Draws batches of quads through GL. */
#pragma once

#include "flight/craft.h"
#include "flight/obstacle.h"
#include "view/gl/pass.h"
#include "view/scene/quads.h"
#include "view/scene/shadow_cover.h"

typedef enum {
    QUAD_SPRITE,
    QUAD_MARK,
    QUAD_PAVING,
    QUAD_DUST,
    QUAD_SHADOW,
    QUAD_FULL_SHADOW,
    QUAD_FULL_SHADOW_BY_LAMP,
    QUAD_DECK_SHADOW,
    QUAD_STYLES
} QuadStyle;

typedef struct {
    GLuint programs[QUAD_STYLES];
    GLuint rays;
    VertexArray buffers;
} QuadPainter;

bool quad_painter_open(QuadPainter *painter, Error *error);
void quad_painter_close(QuadPainter *painter); /* a zeroed one is fine */

void quad_painter_draw(const QuadPainter *painter, const Pass *pass, QuadStyle style, const Quads *quads);

/* Darkens the ground by the bound shadow map. `to_shadow` takes positions relative to the eye, and `strength`
 * is 0..1. */
void quad_painter_shadow(const QuadPainter *painter, const Pass *pass, const ShadowCover *cover,
                         mat4s to_shadow, double strength);
/* The same on a deck that has been drawn. */
void quad_painter_deck_shadow(const QuadPainter *painter, const Pass *pass, const Deck *deck, mat4s to_shadow,
                              double strength);
