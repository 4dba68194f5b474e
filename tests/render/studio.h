/* A renderer and a frame, for tests. */
#pragma once

#include "render/renderer.h"
#include "support/terrains.h"
#include "terrain/height/ground.h"

typedef struct {
    Pool *pool;
    Renderer *renderer;
    Ground *ground;
    Frame frame; /* with depth */
} Studio;

Studio studio_open(const Terrain *terrain, int threads, Isa isa, int width, int height);
void studio_close(Studio *studio);

/* 80 degrees across, with the Sun 20 degrees up in the east. */
View studio_view(const Studio *studio, Vec3 direction, double agl_m, double heading_deg, double pitch_deg,
                 double roll_deg);
void studio_finish(const Studio *studio, const View *view);

static inline int grey_of(uint32_t pixel) { return (int)(pixel >> 16 & 255); }
static inline int studio_grey(const Studio *studio, int x, int y) {
    return grey_of(studio->frame.pixels[y * studio->frame.width + x]);
}
uint32_t *studio_copy(const Studio *studio); /* of the pixels; release with free() */
/* The mean difference in grey from another picture, over rows first_row <= y < end_row. */
double studio_difference(const Studio *studio, const uint32_t *other, int first_row, int end_row);
