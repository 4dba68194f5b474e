/* A pack's container: an SQLite database, followed by a trailer of two checksums. */
#pragma once

#include <sqlite3.h>
#include <stddef.h>
#include <stdint.h>

#include "os/error.h"

typedef struct PackStore PackStore;

/* The path is not copied. A new store has no name on the disk until it is published. */
PackStore *store_open(const char *path, Error *error);
PackStore *store_create(const char *path, Error *error);
void store_close(PackStore *store);
/* From now on only blobs may be read, and the file is opened for each. */
void store_release_file(PackStore *store);
int64_t store_bytes(const PackStore *store);

/* Sets the error for a file that is not what it says, and returns false. */
bool store_damaged(const PackStore *store, const char *cause, Error *error);

/* Any thread may read blobs at once. `data` has room for `limit` bytes. */
bool store_read_blob(PackStore *store, int64_t id, void *data, size_t limit, size_t *size, Error *error);
bool store_add_blob(PackStore *store, const void *data, size_t size, int64_t *id, Error *error);
bool store_drop_blob(PackStore *store, int64_t id, Error *error);

/* Runs SQL once for each index, with the parameters that `bind` sets; without `bind`, there are none. */
typedef void StoreBind(sqlite3_stmt *statement, const void *context, int index);
bool store_write(PackStore *store, const char *sql, int count, StoreBind *bind, const void *context,
                 Error *error);

/* Passes each row of a query to `read`, which returns false if the row is impossible. Every value that is
 * read this way goes into the catalogue's checksum. */
typedef bool StoreRow(sqlite3_stmt *row, void *context);
bool store_read_rows(PackStore *store, const char *sql, StoreRow *read, void *context, Error *error);

/* Ends the writing, adds the checksums of the bytes and of the rows read so far, and puts the file in place.
 */
bool store_publish(PackStore *store, Error *error);
bool store_check_rows(const PackStore *store, Error *error);
bool store_check_bytes(const PackStore *store, Error *error);
