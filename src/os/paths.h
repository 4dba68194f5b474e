/* Where the program's files are. Each function returns a new string; none creates anything. On Windows,
 * folders are parted by either slash. */
#pragma once

#include <stdbool.h>

/* In the data that ships with the program: share/moonhaul beside the executable or one folder up. */
char *paths_shipped(const char *relative);
/* In the user's settings: $XDG_CONFIG_HOME/moonhaul, or else in ~/.config or %APPDATA%. */
char *paths_config(const char *relative);
/* In the user's saves and terrain: $XDG_DATA_HOME/moonhaul, or else in ~/.local/share or %LOCALAPPDATA%. */
char *paths_user_data(const char *relative);
/* Another program in this executable's folder, named without ".exe". */
char *paths_program(const char *name);

/* The whole path, with links followed; as it is if there is no such file. */
char *paths_real(const char *path);
/* The folder that holds `path`; "." if it names none. */
char *paths_folder(const char *path);
/* The file's name without its folder and its last extension. */
char *paths_stem(const char *path);
/* These two point into `path`. The extension has its dot, or is empty. */
const char *paths_name(const char *path);
const char *paths_extension(const char *path);

bool paths_is_absolute(const char *path);
/* A file can be called that here, and is neither hidden nor in another folder. */
bool paths_is_plain_name(const char *name);
