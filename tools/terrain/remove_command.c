#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/options.h"
#include "os/files.h"
#include "os/memory.h"
#include "terrain/pack/installed.h"

static bool run(Arguments *arguments, Error *error) {
    if (!options_parse(arguments, (const Field *[]){NULL}, error)) return false;
    SCOPED char *path = installed_find(arguments->values[0]);
    if (!path)
        return error_set(error,
                         "no pack named '%s' is installed; 'moonhaul-terrain info' lists those that are",
                         arguments->values[0]);
    const bool ok = files_remove(path) || error_set(error, "%s: %s", path, strerror(errno));
    if (ok) printf("Removed %s\n", path);
    return ok;
}

const Subcommand remove_command = {"remove", "NAME", "Uninstall a pack.", 1, 1, run};
