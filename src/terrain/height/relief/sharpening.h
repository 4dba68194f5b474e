/* Undoes the blur of the built-in heights, at the first level below them. It takes the ground as plains with
 * hills standing on them: what the blur spread over a plain goes back onto the hill beside it, and the mean
 * height stays. The albedo is finer than the heights, and shows where a mare's shore really runs.
 * Any thread may call these at once. */
#pragma once

#include "terrain/height/survey.h"

typedef struct Sharpening Sharpening;

Sharpening *sharpening_create(Survey *survey);
void sharpening_destroy(Sharpening *sharpening);

/* Adds it to a rectangle with no gaps between its rows. At any other level than its own, it adds nothing. */
void sharpening_add(const Sharpening *sharpening, GridRect rect, Height *heights);

/* Bounds what it adds at the levels finer than this one. */
double sharpening_bound_m(const Sharpening *sharpening, int level);
