/* Which ground is smooth, dark mare and which is rough, bright highland, judged by the coarsest albedo. */
#pragma once

#include "terrain/survey.h"

/* The grey of ground for which no pack has an albedo. */
enum { DEFAULT_ALBEDO = 150 << 8 };

typedef struct {
    Albedo albedo[CUBE_FACES][TILE_CELLS + 1][TILE_CELLS + 1];
} Highlands;

Highlands *highlands_create(Survey *survey); /* release with free() */
/* 0 on mare, 1 in the highlands. */
double highlands_at(const Highlands *highlands, CubePoint point);
