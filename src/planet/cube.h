/* The gnomonic cube-sphere grid. Each of six faces is the plane normal + u * u_axis + v * v_axis, with u and
 * v in -1..1, projected from the centre. Great circles are straight lines on it.
 *
 * At level L a face is 2^L tiles or 256 * 2^L cells wide. Samples lie on cell corners: sample 0 is at -1 and
 * sample cube_cells(L) at +1, so a level's even samples are its parent's, and faces share their edge samples.
 * Coordinates beyond that range are valid too: they continue the plane over the neighbouring face. */
#pragma once

#include <stdint.h>

#include "math/vec3.h"

enum { CUBE_FACES = 6, TILE_CELLS = 256 };

/* Heights on the grid are whole multiples of this, which makes them exact on every machine. */
enum { HEIGHT_STEPS_PER_M = 8192 };
typedef int32_t Height;

/* Albedo is an 8-bit grey value, held with 8 more bits so that upsampling leaves no bands. */
typedef uint16_t Albedo;

typedef struct {
    Vec3 normal, u_axis, v_axis; /* u_axis x v_axis = normal */
} CubeFace;

typedef struct {
    int face;
    double u, v;
} CubePoint;

typedef struct {
    int32_t face, level, x, y;
} TileKey;

/* A rectangle of one level's samples, stored row by row with x (along u) fastest. */
typedef struct {
    int face, level;
    int64_t x, y; /* its first sample */
    int width, height;
} GridRect;

/* `side` by `side` samples, from `margin` before the first of a square in a grid of squares `cells` wide. */
static inline GridRect grid_rect_of(TileKey square, int cells, int margin, int side) {
    return (GridRect){
        square.face, square.level, (int64_t)square.x * cells - margin, (int64_t)square.y * cells - margin,
        side,        side};
}

static inline GridRect grid_rect_grown(GridRect rect, int margin) {
    return (GridRect){rect.face,
                      rect.level,
                      rect.x - margin,
                      rect.y - margin,
                      rect.width + 2 * margin,
                      rect.height + 2 * margin};
}

extern const CubeFace CUBE_FACE[CUBE_FACES]; /* +x, +y, -x, -y, +z, -z */

/* The face that a direction of any length points through, and where. */
CubePoint cube_point(Vec3 direction);
/* Where a direction meets the plane of a given face; it must lie in that face's hemisphere. */
CubePoint cube_point_on(int face, Vec3 direction);
Vec3 cube_direction(CubePoint point); /* a unit vector */

static inline int64_t cube_cells(int level) { return (int64_t)TILE_CELLS << level; }

/* u or v of a sample index, and back. */
static inline double cube_coordinate(int level, double sample) {
    return sample * (2 / (double)cube_cells(level)) - 1;
}
static inline double cube_sample(int level, double coordinate) {
    return (coordinate + 1) * ((double)cube_cells(level) / 2);
}

static inline Vec3 cube_sample_direction(int face, int level, double x, double y) {
    return cube_direction((CubePoint){face, cube_coordinate(level, x), cube_coordinate(level, y)});
}

/* A cell's width at the centre of a face, where it is largest; at a corner it is about half that. */
static inline double cube_cell_m(int level, double radius_m) {
    return 2 * radius_m / (double)cube_cells(level);
}
