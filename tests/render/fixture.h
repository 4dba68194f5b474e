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
} RenderFixture;

RenderFixture fixture_open(const Terrain *terrain, int threads, Isa isa, int width, int height);
void fixture_close(RenderFixture *fixture);

/* 80 degrees across, with the Sun 20 degrees up in the east. */
View fixture_view(const RenderFixture *fixture, Vec3 direction, double agl_m, double heading_deg,
                  double pitch_deg, double roll_deg);
void fixture_finish(const RenderFixture *fixture, const View *view);

static inline int grey_of(uint32_t pixel) { return (int)(pixel >> 16 & 255); }
static inline int fixture_grey(const RenderFixture *fixture, int x, int y) {
    return grey_of(fixture->frame.pixels[y * fixture->frame.width + x]);
}
/* Makes the frames that follow fill the planes of light too. */
void fixture_keep_light(RenderFixture *fixture);
static inline double fixture_light(const RenderFixture *fixture, int x, int y) {
    return fixture->frame.light[y * fixture->frame.width + x];
}
uint32_t *fixture_copy(const RenderFixture *fixture); /* of the pixels; release with free() */
/* The mean difference in grey from another picture, over rows first_row <= y < end_row. */
double fixture_difference(const RenderFixture *fixture, const uint32_t *other, int first_row, int end_row);
