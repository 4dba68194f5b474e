/* What `--at` and free flight accept: LAT,LON, a pack, a pad or a named feature, in that order. */
#pragma once

#include "sim/sites/sites.h"
#include "terrain/options.h"

typedef struct {
    char name[NAME_SIZE];
    LatLon place;
    double size_m; /* across; 0 for a point */
    int pad;       /* or NONE */
} Place;

/* The error gives the nearest name. */
bool places_find(const char *text, const Body *body, const Sites *sites, const TerrainOptions *terrain,
                 Place *place, Error *error);
