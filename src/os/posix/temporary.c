#include "os/temporary.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "os/memory.h"

static char *name_pattern(void) {
    const char *folder = getenv("TMPDIR");
    return memory_format("%s/moonhaul-XXXXXX", folder && *folder ? folder : P_tmpdir);
}

static char *failed(char *path, Error *error) {
    error_set(error, "%s: %s", path, strerror(errno));
    free(path);
    return NULL;
}

char *temporary_file(Error *error) {
    char *path = name_pattern();
    const int descriptor = mkstemp(path);
    return descriptor >= 0 && close(descriptor) == 0 ? path : failed(path, error);
}

char *temporary_folder(Error *error) {
    char *path = name_pattern();
    return mkdtemp(path) ? path : failed(path, error);
}
