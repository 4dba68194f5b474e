#include "os/paths.h"

#include <limits.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "os/memory.h"

char *paths_program(const char *name) {
    char executable[PATH_MAX] = "";
    if (readlink("/proc/self/exe", executable, sizeof executable - 1) < 0) return memory_format("%s", name);
    return memory_format("%.*s%s", (int)(paths_name(executable) - executable), executable, name);
}

char *paths_shipped(const char *relative) {
    SCOPED char *beside = paths_program("share/moonhaul/"), *above = paths_program("../share/moonhaul/");
    char *path = memory_format("%s%s", access(beside, F_OK) == 0 ? beside : above, relative);

    return path;
}

static char *in_user_folder(const char *variable, const char *under_home, const char *relative) {
    const char *folder = getenv(variable);
    if (folder && *folder) return memory_format("%s/moonhaul/%s", folder, relative);
    const char *home = getenv("HOME");
    if (!home || !*home) {
        const struct passwd *user = getpwuid(getuid());
        home = user ? user->pw_dir : ".";
    }
    return memory_format("%s/%s/moonhaul/%s", home, under_home, relative);
}

char *paths_config(const char *relative) { return in_user_folder("XDG_CONFIG_HOME", ".config", relative); }

char *paths_user_data(const char *relative) {
    return in_user_folder("XDG_DATA_HOME", ".local/share", relative);
}

char *paths_real(const char *path) {
    char *real = realpath(path, NULL);
    return real ? real : memory_format("%s", path);
}

char *paths_folder(const char *path) {
    const int length = (int)(paths_name(path) - path);
    return length ? memory_format("%.*s", length > 1 ? length - 1 : 1, path) : memory_format(".");
}

char *paths_stem(const char *path) {
    const char *name = paths_name(path);
    return memory_format("%.*s", (int)(paths_extension(path) - name), name);
}

const char *paths_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *paths_extension(const char *path) {
    const char *name = paths_name(path), *dot = strrchr(name, '.');
    return dot && dot != name ? dot : strchr(name, '\0');
}
