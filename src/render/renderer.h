/* The terrain renderer: a view in, finished pixels out, with no GL. It owns the tile cache, which the pool's
 * background threads fill. Call it from one thread. One renderer can serve several views each frame. */
#pragma once

#include "base/pool.h"
#include "math/isa.h"
#include "render/view.h"
#include "terrain/height/terrain.h"

typedef struct Renderer Renderer;

typedef struct {
    double sharp_share; /* of the ground's pixels, those drawn from the level they wanted */
    bool loaded;        /* no tile is missing or still fading in */
    bool complete;      /* drawing again would give the same picture: the exposure has settled too */
    double exposure;    /* about 1 under a high Sun, more in the dark; light models by the same factor */
} FrameReport;

/* The terrain and the pool outlive it. A pool serves one renderer at a time. */
Renderer *renderer_create(const Terrain *terrain, Pool *pool, Isa isa, Error *error);
void renderer_destroy(Renderer *renderer);

/* Draws with the tiles at hand and asks for the rest. Never waits for one. The exposure eases toward
 * what earlier frames metered. */
FrameReport renderer_draw(Renderer *renderer, const View *view, const Frame *frame);

/* Draws until the picture is complete. It then depends on the view alone. */
FrameReport renderer_finish(Renderer *renderer, const View *view, const Frame *frame);
