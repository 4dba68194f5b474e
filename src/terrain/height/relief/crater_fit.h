/* Reads a crater's outline, cross-section and central peaks from the data that shows it blurred. */
#pragma once

#include "terrain/height/landform.h"
#include "terrain/height/relief/crater_shape.h"

enum { MOST_PEAKS = 3, CRATER_FIRST_CELLS = 2 /* it appears at the level where it is this wide */ };

typedef struct {
    Landform forms[1 + MOST_PEAKS]; /* the crater, then its peaks */
    int form_count;                 /* 0 if the data holds it well enough */
    CraterShape shapes[];           /* of those forms */
} CraterFit;

/* The finest level of the global heights, down to which no crater is stamped. */
int crater_fit_data_level(const Terrain *terrain);

/* Whether it is still about as deep as it was made. This is far cheaper than a fit. */
bool crater_fit_is_young(const Terrain *terrain, Vec3 centre, double diameter_m);

/* Release the result with free(). `last_level` is the finest at which it will be stamped. */
CraterFit *crater_fit(const Terrain *terrain, Vec3 centre, double diameter_m, int last_level);
