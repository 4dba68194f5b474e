/* Two sheets of one survey's fineness, on different grids, as one sheet. Apart, the lower would be bent to
 * meet the upper's edges. */
#pragma once

#include "terrain/build/sheet_spec.h"

typedef struct {
    SheetSpec first, second; /* the second shows only where the first has no data */
} SheetPair;

bool join_suits(const SheetSpec *first, const SheetSpec *second);
SheetSpec join_sheets(SheetPair *pair); /* the pair outlives it */
