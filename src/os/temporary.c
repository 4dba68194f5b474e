#include "os/temporary.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "os/memory.h"

char *temporary_file(Error *error) {
    const char *folder = getenv("TMPDIR");
    char *path = memory_format("%s/moonhaul-XXXXXX", folder && *folder ? folder : P_tmpdir);
    const int descriptor = mkstemp(path);
    if (descriptor >= 0) {
        close(descriptor);
        return path;
    }
    error_set(error, "%s: %s", path, strerror(errno));
    free(path);
    return NULL;
}
