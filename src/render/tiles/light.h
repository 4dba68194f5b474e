/* Lights a tile: slope, albedo and cast shadows, which depend on the Sun and not on the eye.
 *
 * Rays are swept across the tile and LIGHT_REACH samples of its sunward neighbours. Each ray starts with the
 * shadow that the level above found there, so a far mountain shades the finest tile, and the result depends
 * only on the terrain and the Sun.
 *
 * Ground at radius r, with the Sun at elevation e, is r cos e from the line through the body's centre and the
 * Sun. A sunbeam keeps that distance, so a ray's shadow is the running maximum of it, and ground under the
 * maximum is dark. The beams from the Sun's lower and upper limbs gain and lose SUN_RADIUS_RAD times the way
 * travelled, and the penumbra lies between them. */
#pragma once

#include "render/tiles/light_kernel.h"

/* The tiles that a light tile is made from. The first of the heights is its own; the others, if any, are the
 * sunward neighbours in x, in y and in both. */
typedef struct {
    int height_count, parent_count;
    TileKey heights[LIGHT_MAX_HEIGHTS];
    TileKey parents[LIGHT_MAX_PARENTS];
} LightRecipe;

LightRecipe light_recipe(const Lighting *lighting, TileKey key);
/* `job` is working memory, for one thread. */
void light_make(LightJob *job, const Body *body, Isa isa, const Lighting *lighting,
                const LightSources *sources, LightTile *tile);
