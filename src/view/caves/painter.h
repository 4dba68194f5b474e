/* Draws a cave's rock through GL into a Picture, and its distance into the terrain's depth. Points are local;
 * see solid.h. */
#pragma once

#include "view/caves/lamps.h"
#include "view/caves/surface.h"
#include "view/gl/picture.h"

/* Cast ground gives way to the mesh where it is below `top`, and within `radius_m` of the plumb line there.
 */
typedef struct {
    Vec3 top;
    double radius_m;
    double fray_m; /* both reach up to about this much farther */
    PixelRect pixels;
} RockHole;

typedef struct {
    Frustum frustum;
    Vec3 sun, soil;
    double exposure;
    CaveLamps lamps;
    bool normals, cells; /* the debug views */

    /* From inside, the rock covers whatever is in the picture. From outside, it shows only through the holes.
     */
    bool inside;
    bool blank; /* nothing is in the picture yet */
    RockHole holes[CAVE_OPENINGS_MAX];
    int hole_count;
} RockPass;

/* The depth buffer for pictures of one size. A zeroed one is empty. */
typedef struct {
    GLuint framebuffer, mask_framebuffer, depth;
    int width, height;
} RockTarget;

typedef struct {
    GLuint program, mask_program;
    GLuint textures[ROCK_TEXTURES];
    VertexArray buffers;
} RockPainter;

bool rock_painter_open(RockPainter *painter, Error *error);
void rock_painter_close(RockPainter *painter); /* a zeroed one is fine */
void rock_target_destroy(RockTarget *target);

/* Only the first call does anything. */
void rock_painter_load(RockPainter *painter, const RockTextures *textures);

/* `distances` is an R32F texture, at least as large as the picture and laid out as it is, which from outside
 * holds the cast's depth round the holes. From inside it may be 0. */
void rock_painter_draw(const RockPainter *painter, RockTarget *target, const RockPass *pass,
                       const RockSurface *surface, const Picture *picture, GLuint distances);
