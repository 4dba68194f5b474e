#include "os/paths.h"

#include <stdlib.h>
#include <string.h>

#include "os/memory.h"
#include "os/system.h"

static char *beside_program(const char *name, const char *suffix) {
    SCOPED char *program = system_program_path();
    return memory_format("%.*s%s%s", (int)(paths_name(program) - program), program, name, suffix);
}

char *paths_program(const char *name) { return beside_program(name, SYSTEM_PROGRAM_SUFFIX); }

char *paths_shipped(const char *relative) {
    SCOPED char *beside = beside_program("share/moonhaul/", "");
    return beside_program(
        system_entry(beside).kind == SYSTEM_FOLDER ? "share/moonhaul/" : "../share/moonhaul/", relative);
}

static char *in_user_folder(const char *variable, SystemFolder usual, const char *relative) {
    const char *chosen = getenv(variable);
    SCOPED char *folder = chosen && *chosen ? memory_format("%s", chosen) : system_user_folder(usual);
    return memory_format("%s/moonhaul/%s", folder, relative);
}

char *paths_config(const char *relative) {
    return in_user_folder("XDG_CONFIG_HOME", SYSTEM_CONFIG, relative);
}

char *paths_user_data(const char *relative) { return in_user_folder("XDG_DATA_HOME", SYSTEM_DATA, relative); }

char *paths_folder(const char *path) {
    const size_t length = (size_t)(paths_name(path) - path);
    if (length == 0) return memory_format(".");
    return memory_format("%.*s", (int)(length > system_root_length(path) ? length - 1 : length), path);
}

char *paths_stem(const char *path) {
    const char *name = paths_name(path);
    return memory_format("%.*s", (int)(paths_extension(path) - name), name);
}

const char *paths_name(const char *path) {
    const char *name = path + system_root_length(path);
    for (const char *separator; (separator = strpbrk(name, SYSTEM_SEPARATORS));) name = separator + 1;
    return name;
}

const char *paths_extension(const char *path) {
    const char *name = paths_name(path), *dot = strrchr(name, '.');
    return dot && dot != name ? dot : strchr(name, '\0');
}

bool paths_is_absolute(const char *path) { return system_root_length(path) > 0; }
