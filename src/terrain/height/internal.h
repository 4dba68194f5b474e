/* What a Terrain is made of, for the files that compute its ground. */
#pragma once

#include "terrain/caves/dig.h"
#include "terrain/height/bend.h"
#include "terrain/height/highlands.h"
#include "terrain/height/levelling.h"
#include "terrain/height/memo.h"
#include "terrain/height/relief/sharpening.h"
#include "terrain/height/relief/survey_blur.h"

struct Terrain {
    Body body;
    Survey *survey;
    Bends *bends;
    Memo *blocks; /* patches of the ground up to each tier, which bending measures against */
    bool detail, synthetic_albedo;
    double relief;
    int physical_level; /* the finest that physics reads; finer bands stay under 5 cm in all */
    int finest_level, finest_seen_level;
    int finest_height_level, finest_albedo_level; /* that any pack holds, or -1 */
    double lowest_m, highest_m;
    int opening_threads;

    /* With detail only. */
    Highlands *highlands;
    Sharpening *sharpening;
    SurveyBlur *blur;
    struct NamedCraters *named;
    LevelledDiscs discs;
    Digs digs;
    struct Caves *caves; /* empty without detail */
};

/* From b at t = 0 to c at t = 1. The grid's four-point rule samples this at its midpoints. */
static inline double catmull_rom(double a, double b, double c, double d, double t) {
    return b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

/* terrain_level_for(), for the modules that terrain.c stands on. */
static inline int level_for_cell(const Terrain *terrain, double cell_m) {
    int level = 0;
    while (level < terrain->finest_level && cube_cell_m(level, terrain->body.radius_m) > cell_m) level++;
    return level;
}
