/* One layer's sheets in the order in which they lie over each other, and which of them matter where. Nothing
 * here reads a tile. */
#pragma once

#include "terrain/pack/footprint.h"
#include "terrain/pack/sheet.h"

/* No level of a sheet moves the ground further from its data than this many of that level's cells. */
enum { SHEET_REACH_CELLS = 14 };

typedef struct {
    const Sheet *sheet;
    bool built_in;
    bool complete;        /* it covers the globe, so it has no edges */
    int order;            /* of opening, which settles ties */
    int first_level;      /* the coarsest that shows */
    int solid_level;      /* the coarsest that may replace any ground */
    int level;            /* the finest that shows */
    int tier;             /* from the bottom */
    CubeFootprint extent; /* of its finest tiles */
    CubeFootprint reach;  /* of all that it changes, at any level */
} Stacked;

/* Sheets that do not overlap each other. Together they bend the tiers beneath, and none bends another. */
typedef struct {
    int first, end; /* indices of its sheets */
    int first_level;
} Tier;

enum { MOST_TIERS = 6 }; /* in a deeper pile, the lowest sheets share one */

typedef struct Stack {
    Stacked *items; /* from the bottom up, once arranged; release with free() */
    int count;
    Tier tiers[MOST_TIERS]; /* some may be empty */
} Stack;

void stack_add(Stack *stack, const Sheet *sheet, bool built_in);
void stack_arrange(Stack *stack);
void stack_form_tiers(Stack *stack, double radius_m); /* of heights, once arranged */

/* Where the data lies that a rectangle's own level can bring into it. */
CubeFootprint stack_surroundings(GridRect rect);

static inline bool stacked_shows(const Stacked *item, int level, const CubeFootprint *surroundings) {
    return level >= item->first_level && level <= item->level && footprints_meet(&item->extent, surroundings);
}

/* The topmost of the first `count` sheets whose tiles fill the rectangle; -1 if there is none. */
int stack_topmost_filling(const Stack *stack, int count, GridRect rect);

/* The finest level, down to `coarsest`, at which a sheet may change anything in a rectangle's area; or -1. */
int stacked_finest_level(const Stacked *item, GridRect rect, int coarsest);
int stack_finest_level(const Stack *stack, GridRect rect);
