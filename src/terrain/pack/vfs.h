/* An SQLite file system that holds a single file, given by its descriptor, with no locks and no journal. */
#pragma once

#include <sqlite3.h>

typedef struct {
    sqlite3_vfs vfs;
    char name[32]; /* for sqlite3_open_v2() */
    int descriptor;
    int failure; /* the errno of the last call that failed, or 0 */
} PackVfs;

void pack_vfs_register(PackVfs *vfs, int descriptor); /* it must then stay where it is */
void pack_vfs_unregister(PackVfs *vfs);
