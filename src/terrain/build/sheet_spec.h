/* What one sheet of a new pack holds, and where its samples come from. */
#pragma once

#include "planet/cube.h"
#include "terrain/pack/pack.h"

/* Fills `values`, row by row, with metres or with grey values of 0..255, and with NAN where there is no data.
 * `rect` lies within a face. The pool's threads call it at once. */
typedef bool PackSampler(void *context, int worker, GridRect rect, float *values, Error *error);

typedef struct {
    SheetInfo info; /* only tiles that reach into the bounds are sampled */
    double step;    /* values are rounded to this or finer; 0 suits the level */
    PackSampler *sample;
    /* In place of `sample`, for a source that cannot fail and gains nothing from whole rectangles. */
    double (*value_at)(const void *context, CubePoint point, int level);
    /* Optional: tiles are sampled in rising order of this, so that a source can be read from end to end. */
    double (*rank)(void *context, Vec3 direction);
    void *context;
} SheetSpec;
