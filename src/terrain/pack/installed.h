/* The packs on this machine: the built-in ground, and those that the user installed. */
#pragma once

#include "os/files.h"
#include "terrain/pack/pack.h"

/* The finest levels of the built-in grounds. A regional sheet must reach them to hide what it lies over. */
enum { BUILT_IN_HEIGHT_LEVEL = 2, BUILT_IN_ALBEDO_LEVEL = 4 };

/* These return new strings. A pack's name is paths_stem() of its path. */
char *installed_built_in_path(const char *body_name);
char *installed_path(const char *name); /* where the pack of that name is installed, or would be */

bool installed_list(FileList *paths, Error *error);
/* The path of the installed pack of that name, in any letter case; NULL if there is none. */
char *installed_find(const char *name);
/* Opens a pack by its path or, if there is no such file, by its installed name. */
Pack *installed_open(const char *path_or_name, Error *error);
