#include "terrain/pack/vfs.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#define UNUSED __attribute__((unused))

typedef struct {
    sqlite3_file base;
    PackVfs *vfs;
} OpenFile;

static File *file_of(sqlite3_file *file) { return ((OpenFile *)file)->vfs->file; }

static int failed(sqlite3_file *file) {
    ((OpenFile *)file)->vfs->failure = errno;
    return SQLITE_IOERR;
}

static int read_at(sqlite3_file *file, void *data, int size, sqlite3_int64 offset) {
    const int64_t count = file_read_at(file_of(file), data, (size_t)size, offset);
    if (count < 0) return failed(file);
    memset((char *)data + count, 0, (size_t)(size - count));
    return count == size ? SQLITE_OK : SQLITE_IOERR_SHORT_READ;
}

static int write_at(sqlite3_file *file, const void *data, int size, sqlite3_int64 offset) {
    return file_write_at(file_of(file), data, (size_t)size, offset) ? SQLITE_OK : failed(file);
}

static int truncate_to(sqlite3_file *file, sqlite3_int64 size) {
    return file_resize(file_of(file), size) ? SQLITE_OK : failed(file);
}

static int size_of(sqlite3_file *file, sqlite3_int64 *size) {
    *size = file_size(file_of(file));
    return *size >= 0 ? SQLITE_OK : failed(file);
}

static int nothing(UNUSED sqlite3_file *file) { return 0; }
static int nothing_with(UNUSED sqlite3_file *file, UNUSED int argument) { return SQLITE_OK; }
static int no_control(UNUSED sqlite3_file *file, UNUSED int operation, UNUSED void *argument) {
    return SQLITE_NOTFOUND;
}

static int not_reserved(UNUSED sqlite3_file *file, int *reserved) {
    *reserved = 0;
    return SQLITE_OK;
}

static int open_file(sqlite3_vfs *vfs, UNUSED const char *name, sqlite3_file *file, int flags, int *granted) {
    static const sqlite3_io_methods METHODS = {
        .iVersion = 1,
        .xClose = nothing,
        .xRead = read_at,
        .xWrite = write_at,
        .xTruncate = truncate_to,
        .xSync = nothing_with,
        .xFileSize = size_of,
        .xLock = nothing_with,
        .xUnlock = nothing_with,
        .xCheckReservedLock = not_reserved,
        .xFileControl = no_control,
        .xSectorSize = nothing,
        .xDeviceCharacteristics = nothing,
    };
    file->pMethods = NULL;
    if (!(flags & SQLITE_OPEN_MAIN_DB)) return SQLITE_CANTOPEN;
    *(OpenFile *)file = (OpenFile){{&METHODS}, (PackVfs *)vfs};
    if (granted) *granted = flags;
    return SQLITE_OK;
}

static int no_other_file(UNUSED sqlite3_vfs *vfs, UNUSED const char *name, UNUSED int flags, int *exists) {
    *exists = 0;
    return SQLITE_OK;
}

static int delete_nothing(UNUSED sqlite3_vfs *vfs, UNUSED const char *name, UNUSED int sync) {
    return SQLITE_OK;
}

static int same_name(UNUSED sqlite3_vfs *vfs, const char *name, int size, char *full) {
    snprintf(full, (size_t)size, "%s", name);
    return SQLITE_OK;
}

void pack_vfs_register(PackVfs *vfs, File *file) {
    *vfs = (PackVfs){.file = file};
    snprintf(vfs->name, sizeof vfs->name, "pack-%p", (void *)vfs);
    const sqlite3_vfs *system = sqlite3_vfs_find(NULL);
    vfs->vfs = (sqlite3_vfs){
        .iVersion = 1,
        .szOsFile = sizeof(OpenFile),
        .mxPathname = 64,
        .zName = vfs->name,
        .xOpen = open_file,
        .xDelete = delete_nothing,
        .xAccess = no_other_file,
        .xFullPathname = same_name,
        .xRandomness = system->xRandomness,
        .xSleep = system->xSleep,
        .xCurrentTime = system->xCurrentTime,
    };
    sqlite3_vfs_register(&vfs->vfs, 0);
}

void pack_vfs_unregister(PackVfs *vfs) { sqlite3_vfs_unregister(&vfs->vfs); }
