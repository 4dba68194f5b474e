#include "os/temporary.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "os/memory.h"
#include "os/system.h"
#include "os/windows/win32.h"

static bool make_file(const char *path) {
    HANDLE handle = win32_open(path, GENERIC_WRITE, CREATE_NEW);
    return handle && CloseHandle(handle);
}

/* The temporary folder is the user's own, so the names need not be hard to guess. */
static char *make_new(bool (*make)(const char *path), Error *error) {
    static atomic_uint made;
    wchar_t wide[MAX_PATH + 1] = L"";
    GetTempPathW(COUNT_OF(wide), wide);
    SCOPED char *folder = win32_narrow_path(wide);
    for (;;) {
        SCOPED char *path = memory_format("%smoonhaul-%d-%u", folder, system_process_id(), made++);
        if (make(path)) return memory_format("%s", path);
        if (errno == EEXIST || errno == EISDIR) continue;
        error_set(error, "%s: %s", path, strerror(errno));
        return NULL;
    }
}

char *temporary_file(Error *error) { return make_new(make_file, error); }
char *temporary_folder(Error *error) { return make_new(system_make_folder, error); }
