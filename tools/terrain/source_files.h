/* From the names that a user gives to the files that GDAL should open. */
#pragma once

#include "gdal_setup.h"
#include "os/files.h"

/* Adds the raster that `path` names, or each raster in that folder, once. An image with a label beside it is
 * added as its label. Letter case need not match. */
bool source_files_add(FileList *list, const char *path, Error *error);

GDALDatasetH source_files_open(const char *path, Error *error);
