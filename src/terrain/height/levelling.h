/* Level ground for pads. One level of the grid, fine enough to hold the disc, is drawn to its height; finer
 * levels then add nothing inside it. */
#pragma once

#include "terrain/height/landform.h"

typedef struct {
    Vec3 centre;
    double paved_rad;       /* nothing at all is added this far out */
    double flat_rad;        /* the ground is level this far out */
    double outer_rad;       /* and untouched beyond this */
    int level, grain_level; /* where it is shaped, and where grain starts */
    Height height;
} LevelledDisc;

typedef struct {
    LevelledDisc *items;
    int count;
} LevelledDiscs;

/* Reads the natural ground from `terrain`, which has no discs yet. Release `items` with free(). */
LevelledDiscs levelling_plan(const Terrain *terrain, const Levelling *levellings, int count);

bool levelling_flattens(const LevelledDiscs *discs, Vec3 direction); /* a unit vector */
bool levelling_touches(const LevelledDisc *disc, int level, Cap cap);
/* `smooth` is the patch's parent interpolated, with nothing added. It is NULL at the disc's own level. */
void levelling_apply(const LevelledDisc *disc, const Patch *patch, const Height *smooth, double radius_m);
