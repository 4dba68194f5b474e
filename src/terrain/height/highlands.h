/* Which ground is smooth, dark mare (0) and which is rough, bright highland (1), judged by the coarsest
 * albedo and by how rugged the coarsest heights are. */
#pragma once

#include "terrain/height/survey.h"

/* The grey of ground for which no pack has an albedo. */
enum { DEFAULT_ALBEDO = 135 << 8 };
/* A cell at (u, v) is narrower than one at its face's centre by about 1 + this times (u^2 + v^2). */
#define CELL_SHRINKING 0.64
/* Rows are padded, so that two of the widest vectors can be read from any sample. */
enum { HIGHLANDS_SIDE = TILE_CELLS + 1, HIGHLANDS_PITCH = HIGHLANDS_SIDE + 33 };

typedef struct {
    float share[CUBE_FACES][HIGHLANDS_SIDE + 1][HIGHLANDS_PITCH]; /* on the grid of level 0 */
} Highlands;

Highlands *highlands_create(Survey *survey);                      /* release with free() */
double highlands_at(const Highlands *highlands, CubePoint point); /* at the nearest sample */
