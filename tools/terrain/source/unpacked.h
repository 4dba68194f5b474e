/* Files as they would be once unpacked. A path may lead through zip and tar archives as if they were folders,
 * a gzip file stands for its contents, and letter case need not match. Nothing is written to the disk. */
#pragma once

#include "os/files.h"

/* Lets GDAL open the names from unpacked_gdal_name(). Call it after gdal_setup(), before any thread starts.
 */
void unpacked_install(void);

/* The name by which GDAL finds `path`, and in the same way the files beside it. A new string. */
char *unpacked_gdal_name(const char *path);
/* The file on the disk that holds what a path or a name of GDAL's stands for. A new string. */
char *unpacked_holder(const char *name);

bool unpacked_exists(const char *path);
bool unpacked_is_archive(const char *path);
bool unpacked_is_folder(const char *path); /* or an archive */
/* Adds the folder's entries that are not hidden, in byte order. */
void unpacked_list(const char *folder, FileList *list);

/* Reads a compressed file or tar archive to its end, where alone GDAL compares the checksum. `name` is from
 * unpacked_gdal_name(); any other passes. */
bool unpacked_check(const char *name, Error *error);

char *unpacked_path(const char *path); /* without a final .gz; a new string */
