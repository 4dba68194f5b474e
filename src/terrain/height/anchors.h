/* Anchors: points along a sheet's edges and gaps, each with how far one level must lift the ground there to
 * meet the sheet. They are found for one block of the grid at a time. */
#pragma once

#include "terrain/height/survey.h"

enum {
    BLOCK_CELLS = 32,
    BLOCK_APRON = 8,
    BLOCK_SIDE = BLOCK_CELLS + 2 * BLOCK_APRON,
    ANCHOR_REACH_CELLS = 8,
    ANCHOR_MOST_LIFT_CELLS = 2, /* of those at the centre of a face, times the relief */
};

typedef struct {
    float x, y;          /* in cells from the block's first sample */
    Height lift;         /* negative to lower it */
    uint8_t weight;      /* the share of its cell that has data, in sixteenths */
    uint8_t reach_cells; /* how far the lift spreads */
} Anchor;

typedef struct {
    int count;
    Anchor items[(BLOCK_CELLS + 1) * (BLOCK_CELLS + 1)];
} BlockAnchors;

/* A block is named as a tile is, with x and y counted in blocks. This is its patch, apron included. */
static inline GridRect block_rect(TileKey block) {
    return grid_rect_of(block, BLOCK_CELLS, BLOCK_APRON, BLOCK_SIDE);
}

/* Fills a block's patch with the ground as it stands just before the block's level of a tier is laid. */
typedef struct {
    void (*make)(const void *context, int tier, TileKey block, Height *heights);
    const void *context;
} GroundBeneath;

/* False if the catalogue shows that the block has none. */
bool anchors_possible(const Survey *survey, int sheet, TileKey block);
void anchors_find(Survey *survey, int sheet, TileKey block, GroundBeneath beneath, BlockAnchors *anchors);

/* The side of a square with the area of a level's cell at a point, on the unit sphere. */
double anchors_cell_rad(int level, CubePoint point);
