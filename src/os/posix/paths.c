#include "os/paths.h"

#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "os/memory.h"
#include "os/posix/kernel.h"
#include "os/system.h"

const char SYSTEM_SEPARATORS[] = "/", SYSTEM_PROGRAM_SUFFIX[] = "";

size_t system_root_length(const char *path) { return *path == '/'; }

bool system_same_name(const char *a, const char *b) { return !strcmp(a, b); }

char *system_user_folder(SystemFolder folder) {
    const char *home = getenv("HOME");
    if (!home || !*home) {
        const struct passwd *user = getpwuid(getuid());
        home = user ? user->pw_dir : ".";
    }
    return memory_format("%s/%s", home, KERNEL_USER_FOLDERS[folder]);
}

char *paths_real(const char *path) {
    char *real = realpath(path, NULL);
    return real ? real : memory_format("%s", path);
}

bool paths_is_plain_name(const char *name) { return *name && *name != '.' && !strchr(name, '/'); }
