/* An SQLite file system that holds a single file, which is already open, with no locks and no journal. */
#pragma once

#include <sqlite3.h>

#include "os/files.h"

typedef struct {
    sqlite3_vfs vfs;
    char name[32]; /* for sqlite3_open_v2() */
    File *file;
    int failure; /* the errno of the last call that failed, or 0 */
} PackVfs;

void pack_vfs_register(PackVfs *vfs, File *file); /* it must then stay where it is */
void pack_vfs_unregister(PackVfs *vfs);
