#include "terrain/pack/store.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "math/random.h"
#include "os/memory.h"
#include "os/thread.h"
#include "terrain/pack/info.h"
#include "terrain/pack/vfs.h"

enum { APPLICATION_ID = 0x4d48504b /* "MHPK" */, PAGE_BYTES = 8192, CHUNK_BYTES = 1 << 20 };

/* Where SQLite's file header keeps its big-endian numbers, each of four bytes. */
enum { HEADER_PAGES = 28, HEADER_USER_VERSION = 60, HEADER_APPLICATION_ID = 68, HEADER_SIZE = 100 };

/* The same for the checksums after the database, each of eight. */
enum { TRAILER_ROWS = 0, TRAILER_BYTES = 8, TRAILER_SIZE = 16 };

struct PackStore {
    PackVfs vfs;
    const char *path;
    sqlite3 *database;
    int64_t database_bytes;
    uint64_t rows_checksum;
    uint8_t trailer[TRAILER_SIZE];
    Mutex *lock; /* guards the database while blobs are read */
};

static uint64_t read_big_endian(const uint8_t *bytes, int count) {
    uint64_t number = 0;
    for (int i = 0; i < count; i++) number = number << 8 | bytes[i];
    return number;
}

bool store_damaged(const PackStore *store, const char *cause, Error *error) {
    return error_set(error, "%s: the pack is damaged (%s); import or install it again", store->path, cause);
}

static bool system_failed(const PackStore *store, int number, Error *error) {
    return error_set(error, "%s: %s", store->path, strerror(number));
}

static bool database_failed(const PackStore *store, Error *error) {
    if (store->vfs.failure) return system_failed(store, store->vfs.failure, error);
    return store_damaged(store, sqlite3_errmsg(store->database), error);
}

static bool execute(PackStore *store, const char *sql, Error *error) {
    return sqlite3_exec(store->database, sql, NULL, NULL, NULL) == SQLITE_OK || database_failed(store, error);
}

static PackStore *store_new(File *file, const char *path) {
    if (!file) return NULL;
    PackStore *store = NEW(PackStore, 1);
    store->path = path;
    store->lock = mutex_create();
    pack_vfs_register(&store->vfs, file);
    return store;
}

static bool connect(PackStore *store, int flags, const char *first_sql, Error *error) {
    if (sqlite3_open_v2("pack", &store->database, flags | SQLITE_OPEN_NOMUTEX, store->vfs.name) != SQLITE_OK)
        return database_failed(store, error);
    /* A pack may come from anyone, and must not bring queries of its own. */
    sqlite3_db_config(store->database, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    sqlite3_db_config(store->database, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    sqlite3_limit(store->database, SQLITE_LIMIT_LENGTH, CHUNK_BYTES);
    return execute(store, first_sql, error);
}

static bool read_header(PackStore *store, Error *error) {
    uint8_t header[HEADER_SIZE] = {0};
    if (file_read_at(store->vfs.file, header, sizeof header, 0) < 0)
        return system_failed(store, errno, error);
    if (read_big_endian(header + HEADER_APPLICATION_ID, 4) != APPLICATION_ID)
        return error_set(error, "%s: not a terrain pack, or a damaged one", store->path);
    const uint32_t format = (uint32_t)read_big_endian(header + HEADER_USER_VERSION, 4);
    if (format > PACK_FORMAT)
        return error_set(error,
                         "%s: the pack has format version %u, newer than this release's %d; update Moonhaul",
                         store->path, format, PACK_FORMAT);
    if (format == 0) return store_damaged(store, "it has no version", error);
    store->database_bytes = (int64_t)read_big_endian(header + HEADER_PAGES, 4) * PAGE_BYTES;
    return true;
}

static bool read_trailer(PackStore *store, Error *error) {
    return (file_size(store->vfs.file) == store_bytes(store) &&
            file_read_at(store->vfs.file, store->trailer, TRAILER_SIZE, store->database_bytes) >= 0) ||
           store_damaged(store, "it is truncated or has the wrong length", error);
}

PackStore *store_open(const char *path, Error *error) {
    PackStore *store = store_new(file_open(path, error), path);
    /* One transaction lasts as long as the store, which spares each read the checks for another writer. */
    if (store && read_header(store, error) && read_trailer(store, error) &&
        connect(store, SQLITE_OPEN_READONLY, "PRAGMA cell_size_check = ON; PRAGMA cache_size = 64; BEGIN",
                error))
        return store;
    store_close(store);
    return NULL;
}

PackStore *store_create(const char *path, Error *error) {
    PackStore *store = store_new(file_stage(path, error), path);
    SCOPED char *sql =
        memory_format("PRAGMA page_size = %d; PRAGMA journal_mode = OFF; PRAGMA secure_delete = OFF;"
                      "PRAGMA application_id = %d; PRAGMA user_version = %d; BEGIN;"
                      "CREATE TABLE blobs (id INTEGER PRIMARY KEY, data BLOB)",
                      PAGE_BYTES, APPLICATION_ID, PACK_FORMAT);
    const bool ok = store && connect(store, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, sql, error);
    if (ok) return store;
    store_close(store);
    return NULL;
}

void store_release_file(PackStore *store) {
    if (!store->vfs.file) return;
    sqlite3_close(store->database);
    pack_vfs_unregister(&store->vfs);
    file_close(store->vfs.file);
    store->database = NULL;
    store->vfs.file = NULL;
}

void store_close(PackStore *store) {
    if (!store) return;
    store_release_file(store);
    mutex_destroy(store->lock);
    free(store);
}

int64_t store_bytes(const PackStore *store) { return store->database_bytes + TRAILER_SIZE; }

bool store_read_blob(PackStore *store, int64_t id, void *data, size_t limit, size_t *size, Error *error) {
    if (!store->vfs.file) {
        PackStore *reopened = store_open(store->path, error);
        const bool ok = reopened && store_read_blob(reopened, id, data, limit, size, error);
        store_close(reopened);
        return ok;
    }
    mutex_lock(store->lock);
    sqlite3_blob *blob;
    bool ok = sqlite3_blob_open(store->database, "main", "blobs", "data", id, 0, &blob) == SQLITE_OK ||
              database_failed(store, error);
    *size = (size_t)sqlite3_blob_bytes(blob);
    ok = ok && (*size <= limit || store_damaged(store, "a tile is too large", error)) &&
         (sqlite3_blob_read(blob, data, (int)*size, 0) == SQLITE_OK || database_failed(store, error));
    sqlite3_blob_close(blob);
    mutex_unlock(store->lock);
    return ok;
}

typedef struct {
    const void *data;
    size_t size;
} Bytes;

static void bind_bytes(sqlite3_stmt *statement, const void *context, int index) {
    const Bytes *bytes = (const Bytes *)context + index;
    sqlite3_bind_blob64(statement, 1, bytes->data, bytes->size, SQLITE_STATIC);
}

static void bind_id(sqlite3_stmt *statement, const void *context, int index) {
    sqlite3_bind_int64(statement, 1, ((const int64_t *)context)[index]);
}

bool store_add_blob(PackStore *store, const void *data, size_t size, int64_t *id, Error *error) {
    const bool ok =
        store_write(store, "INSERT INTO blobs (data) VALUES (?)", 1, bind_bytes, &(Bytes){data, size}, error);
    *id = sqlite3_last_insert_rowid(store->database);
    return ok;
}

bool store_drop_blob(PackStore *store, int64_t id, Error *error) {
    return store_write(store, "DELETE FROM blobs WHERE id = ?", 1, bind_id, &id, error);
}

bool store_write(PackStore *store, const char *sql, int count, StoreBind *bind, const void *context,
                 Error *error) {
    sqlite3_stmt *statement;
    bool ok = sqlite3_prepare_v2(store->database, sql, -1, &statement, NULL) == SQLITE_OK;
    for (int i = 0; ok && i < count; i++) {
        if (bind) bind(statement, context, i);
        ok = sqlite3_step(statement) == SQLITE_DONE && sqlite3_reset(statement) == SQLITE_OK;
    }
    if (!ok) database_failed(store, error);
    sqlite3_finalize(statement);
    return ok;
}

static uint64_t column_checksum(sqlite3_stmt *row, int column) {
    const int type = sqlite3_column_type(row, column);
    if (type == SQLITE_INTEGER) return (uint64_t)sqlite3_column_int64(row, column);
    if (type == SQLITE_FLOAT) {
        const union {
            double number;
            uint64_t bits;
        } value = {sqlite3_column_double(row, column)};
        return value.bits;
    }
    const void *bytes = sqlite3_column_blob(row, column);
    return XXH3_64bits(bytes, (size_t)sqlite3_column_bytes(row, column));
}

bool store_read_rows(PackStore *store, const char *sql, StoreRow *read, void *context, Error *error) {
    sqlite3_stmt *row;
    if (sqlite3_prepare_v2(store->database, sql, -1, &row, NULL) != SQLITE_OK)
        return database_failed(store, error);
    int status;
    while ((status = sqlite3_step(row)) == SQLITE_ROW) {
        for (int column = 0; column < sqlite3_column_count(row); column++)
            store->rows_checksum = random_mix(store->rows_checksum + 1) ^ column_checksum(row, column);
        if (!read(row, context)) break;
    }
    if (status == SQLITE_ROW) store_damaged(store, "its catalogue holds an impossible value", error);
    if (status != SQLITE_ROW && status != SQLITE_DONE) database_failed(store, error);
    sqlite3_finalize(row);
    return status == SQLITE_DONE;
}

static bool checksum_bytes(const PackStore *store, uint64_t *checksum, Error *error) {
    SCOPED char *chunk = NEW(char, CHUNK_BYTES);
    int64_t count = 0;
    *checksum = 0;
    for (int64_t offset = 0; count >= 0 && offset < store->database_bytes; offset += CHUNK_BYTES) {
        const int64_t left = store->database_bytes - offset;
        count = file_read_at(store->vfs.file, chunk, left < CHUNK_BYTES ? (size_t)left : CHUNK_BYTES, offset);
        if (count >= 0) *checksum = XXH3_64bits_withSeed(chunk, (size_t)count, *checksum);
    }
    return count >= 0 || system_failed(store, errno, error);
}

bool store_publish(PackStore *store, Error *error) {
    File *file = store->vfs.file;
    uint64_t checksum;
    if (!execute(store, "COMMIT", error) || !read_header(store, error)) return false;
    /* Free pages at the end were never written. */
    if (!file_resize(file, store_bytes(store))) return system_failed(store, errno, error);
    if (!checksum_bytes(store, &checksum, error)) return false;
    for (int i = 0; i < 8; i++) {
        store->trailer[TRAILER_ROWS + i] = (uint8_t)(store->rows_checksum >> (56 - 8 * i));
        store->trailer[TRAILER_BYTES + i] = (uint8_t)(checksum >> (56 - 8 * i));
    }
    if (!file_write_at(file, store->trailer, TRAILER_SIZE, store->database_bytes))
        return system_failed(store, errno, error);
    return file_publish(file, error);
}

bool store_check_rows(const PackStore *store, Error *error) {
    return read_big_endian(store->trailer + TRAILER_ROWS, 8) == store->rows_checksum ||
           store_damaged(store, "its catalogue fails its checksum", error);
}

bool store_check_bytes(const PackStore *store, Error *error) {
    uint64_t checksum;
    return checksum_bytes(store, &checksum, error) &&
           (read_big_endian(store->trailer + TRAILER_BYTES, 8) == checksum ||
            store_damaged(store, "the file fails its checksum", error));
}
