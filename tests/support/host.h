/* What tests need from the system and the game does not. */
#pragma once

#include <stdbool.h>

#include "os/process.h"

#ifdef _WIN32
enum { HOST_IS_WINDOWS = true };
int setenv(const char *name, const char *value, int replace);
int unsetenv(const char *name);
#else
enum { HOST_IS_WINDOWS = false };
#endif

/* This test program, as a new string. One that needs another program runs itself, with arguments. */
char *host_own_path(void);
/* Up to its end. The process is then destroyed. */
ProcessReport host_await(Process *process);

/* Points the settings and saves at a new folder, which is removed at the end. */
void host_make_home(void);
void host_remove_tree(const char *path);

/* Until it is lifted, a File cannot grow past that size: "File too large". */
void host_limit_file_size(int bytes);
/* Windows has no such limit, so there it does nothing. */
void host_limit_open_files(int count);
void host_lift_limits(void);

/* Runs the test again on an X server of its own, unless this is that run. False if there can be none. On
 * Windows the desktop is used. */
bool host_find_display(int argc, char **argv);
enum { SKIPPED = 77 }; /* the exit status of a test that found none */
