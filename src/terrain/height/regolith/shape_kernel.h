/* The heights and tints of small craters, their ejecta, rocks and dunes. Exact: every instruction set gives
 * the same bits. */
#pragma once

#include "math/isa.h"
#include "terrain/height/regolith/stamp.h"
#include "terrain/height/types.h"

/* A square of samples. */
typedef struct {
    Height *heights;
    LogAlbedo *tints; /* optional */
    int side;
} StampTarget;

/* Adds the stamp, or with a `sign` of -1 takes it out. */
typedef void StampShape(const Stamp *stamp, int sign, StampTarget target);

StampShape KERNEL_NAMES(stamp_shape);
