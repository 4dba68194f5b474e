/* Lights a tile: slope, albedo and cast shadows, which depend on the Sun and not on the eye.
 *
 * Rays are swept across the tile and LIGHT_REACH samples of its sunward neighbours. Each ray starts with the
 * shadow that the level above found there, so a far mountain shades the finest tile, and the result depends
 * only on the terrain and the Sun. */
#pragma once

#include "render/tiles/tile.h"

enum { LIGHT_REACH = 224, LIGHT_MAX_HEIGHTS = 4, LIGHT_MAX_PARENTS = 9 };

typedef enum {
    SHADING_LIT,
    SHADING_ALBEDO,  /* the grey values as they are */
    SHADING_NORMALS, /* slopes, lit from the north-west wherever the Sun is */
} Shading;

typedef struct {
    Shading shading;
    Vec3 sun;   /* unit vector */
    Vec3 earth; /* unit vector, or zero where there is none */
} Lighting;

/* The tiles that a light tile is made from. The first of the heights is its own; the others, if any, are the
 * sunward neighbours in x, in y and in both. */
typedef struct {
    int height_count, parent_count;
    TileKey heights[LIGHT_MAX_HEIGHTS];
    TileKey parents[LIGHT_MAX_PARENTS];
} LightRecipe;

typedef struct {
    int parent_count;
    const HeightTile *heights[LIGHT_MAX_HEIGHTS];
    const LightTile *parents[LIGHT_MAX_PARENTS];
} LightSources;

typedef struct Lighter Lighter; /* working memory, for one thread */

Lighter *lighter_create(const Body *body, Isa isa); /* release with free() */

LightRecipe light_recipe(const Lighting *lighting, TileKey key);
void light_make(Lighter *lighter, const Lighting *lighting, const LightSources *sources, LightTile *tile);

/* The light on level ground in shadow, where full sunlight from overhead is 1: earthshine, and sunlight that
 * the ground or the air has scattered. */
double light_in_shadow(const Lighting *lighting, const Body *body, Vec3 up);
