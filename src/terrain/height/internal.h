/* What a Terrain is made of, for the files that compute its ground. */
#pragma once

#include "terrain/height/highlands.h"
#include "terrain/height/levelling.h"
#include "terrain/height/named_craters.h"
#include "terrain/height/terrain.h"

struct Terrain {
    Body body;
    Survey *survey;
    bool detail;
    double relief;
    int physical_level; /* the finest that physics reads; finer bands stay under 5 cm in all */
    int finest_level, finest_seen_level;
    double lowest_m, highest_m;
    uint64_t fingerprint;

    /* With detail only. */
    Highlands *highlands;
    NamedCraters *named;
    LevelledDiscs discs;
};

/* No sum of the synthetic bands finer than `level` is farther from zero than this. */
double terrain_detail_bound_m(const Terrain *terrain, int level);
