/* The heights of small craters and boulders. Exact: every instruction set gives the same bits. */
#pragma once

#include "math/isa.h"
#include "terrain/height/regolith/stamp.h"
#include "terrain/height/types.h"

/* Adds the stamp to a square of heights, or with a `sign` of -1 takes it out. */
typedef void StampShape(const Stamp *stamp, int sign, Height *heights, int side);

StampShape KERNEL_NAMES(stamp_shape);
