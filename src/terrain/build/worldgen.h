/* Synthetic round worlds. The same recipe gives the same ground on every machine. A pack holds the large
 * forms, and the terrain's own detail adds the small ones. */
#pragma once

#include "base/pool.h"
#include "terrain/pack/pack.h"

typedef enum { WORLD_ROCKY, WORLD_ROLLING, WORLD_CRATERED } WorldStyle;
#define WORLD_STYLE_WORDS "rocky|rolling|cratered"

#define WORLD_MIN_RADIUS_M 5e3
#define WORLD_MAX_RADIUS_M 1e7
#define WORLD_MAX_RELIEF_M 4e4 /* and at most a fifth of the radius, as is the mean's distance from 0 */

typedef struct {
    WorldStyle style;
    uint64_t seed;
    double radius_m;
    double mean_m;   /* the ground's mean height above the sphere */
    double relief_m; /* about the difference between the highest ground and the lowest */
    double gravity_m_s2;
    uint32_t ground_colour, sky_colour; /* 0xRRGGBB; a black sky is a vacuum */
    int level; /* of the pack: 1 takes about a second, and each further one four times as long */
} WorldRecipe;

WorldRecipe worldgen_default(WorldStyle style);

/* What the world's pack says of it; pack_body() turns that into a Body. */
PackWorld worldgen_world(const WorldRecipe *recipe);

/* Makes or replaces a pack. With a `body`, it is ground for that body, and the recipe's radius, gravity and
 * colours are not used. `progress` may be NULL. */
bool worldgen_build(const char *path, const WorldRecipe *recipe, const Body *body, Pool *pool,
                    Progress *progress, Error *error);

/* The sunlit globe as `size` x `size` pixels of 0xAARRGGBB, clear around it, with `lon_deg` in the middle.
 * It needs no pack; 256 pixels take a few hundredths of a second. */
void worldgen_preview(const WorldRecipe *recipe, double lon_deg, uint32_t *pixels, int size);
