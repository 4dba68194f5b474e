/* Sources that touch and share one grid, read as a single raster so that no seam lies between them. */
#pragma once

#include "source/source.h"

typedef struct Mosaic Mosaic;

/* Starts from the first source that is not `taken`, and takes all that join it. The sources outlive it. */
Mosaic *mosaic_create(RasterSource *sources, bool *taken, int count, int threads, Error *error);
void mosaic_destroy(Mosaic *mosaic);

SheetSpec mosaic_sheet(const Mosaic *mosaic); /* valid as long as the mosaic */

/* Says what was concluded of the files. */
void mosaic_describe(const Mosaic *mosaic, FILE *stream);
