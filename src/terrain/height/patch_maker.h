/* The height function, one level at a time. A patch is a square of one level's samples. It is its parent
 * interpolated, plus that level's band of synthetic detail, bent to meet measured data and overlaid with it,
 * levelled under pads, and dug out at pits. A sample's value is the same bits in any patch that holds it, so
 * the renderer's large patches (tiles) and the small ones that physics reads are one ground. */
#pragma once

#include "base/pool.h"
#include "math/isa.h"
#include "terrain/height/types.h"

typedef struct PatchMaker PatchMaker; /* working memory, for one thread */

PatchMaker *patch_maker_create(const Terrain *terrain, Isa isa, int side);
/* From now on it runs as background work of this pool. */
void patch_maker_give_way_to(PatchMaker *maker, Pool *pool);
void patch_maker_destroy(PatchMaker *maker);

/* False at level 0, and where measured data alone decides the heights. */
bool patch_needs_parent(const Terrain *terrain, GridRect rect);

/* Fills `patch`. The parent is one level coarser and holds the patch's area plus two samples all round. It
 * may be NULL where the heights need none and no albedo is inherited. */
void patch_make(PatchMaker *maker, const HeightPatch *parent, const HeightPatch *patch);

/* The GroundBeneath (anchors.h) of a Terrain. It has no pads. */
void patch_make_beneath(const void *terrain, int tier, TileKey block, Height *heights);
