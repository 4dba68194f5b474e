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

/* Around the paving, levels with cells up to this size keep their relief, though only its gentler slopes. */
#define GRAIN_M 0.45

/* Sets the three radii of a disc whose level is set. */
void levelling_size(LevelledDisc *disc, double flat_m, double paved_m, double radius_m);
/* Where one disc's bank would reach another's flat, both take the earlier one's height. */
void levelling_share_heights(LevelledDisc *discs, int count);

/* A crater or rock that is levelled away leaves no mark on the albedo. */
void levelling_wipe(const LevelledDiscs *discs, LandformList *landforms, GridRect area);
bool levelling_touches(const LevelledDisc *disc, int level, Cap cap);
/* `smooth` is the patch's parent interpolated, with nothing added. It is NULL at the disc's own level. */
void levelling_apply(const LevelledDisc *disc, const HeightPatch *patch, const Height *smooth,
                     double radius_m);
