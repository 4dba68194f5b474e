/* From the names that a user gives to the files that GDAL should open. Paths are as in unpacked.h. */
#pragma once

#include "gdal_setup.h"
#include "os/files.h"

/* Adds the raster that `path` names, or each raster in that folder or archive, once. An image with a label
 * beside it is added as its label. */
bool source_files_add(FileList *list, const char *path, Error *error);

/* Whether its extension is one that game engines give to bare pixels. */
bool source_files_is_raw(const char *path);

/* The name by which GDAL can open the file, as a new string. */
char *source_files_gdal_name(const char *path);

/* Adds to `used` the files that a VRT draws on, at any depth. Fails if one is on the network. */
bool source_files_follow(const char *path, FileList *used, Error *error);

GDALDatasetH source_files_open(const char *path, Error *error);
