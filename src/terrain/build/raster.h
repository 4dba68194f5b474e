/* Resamples a raster onto the cube-sphere: cubic, and filtered where its columns crowd together near a pole.
 */
#pragma once

#include "terrain/build/build.h"
#include "terrain/build/raster_source.h"

/* A sheet that samples the raster, which must outlive it. */
SheetSpec raster_sheet(const Raster *raster, SheetInfo info);
