#include "server/database.h"

#include <stdio.h>
#include <stdlib.h>

#include "net/protocol/plain.h"
#include "os/files.h"
#include "os/memory.h"

enum { APPLICATION_ID = 0x4d484c47 /* "MHLG" */, BUSY_MS = 5000 };

static const char SCHEMA[] =
    "CREATE TABLE moon (key BLOB, seed INTEGER, starts INTEGER, shared BLOB);"
    "CREATE TABLE jobs (pad TEXT PRIMARY KEY, pool BLOB);"
    "CREATE TABLE pilots (folded TEXT PRIMARY KEY, name TEXT, secret BLOB, summary TEXT,"
    " present INTEGER DEFAULT 0, banned INTEGER DEFAULT 0, removed INTEGER DEFAULT 0, awarded REAL DEFAULT 0,"
    " generation INTEGER DEFAULT 0, sequence INTEGER DEFAULT 0, applied INTEGER DEFAULT 0, answer BLOB, "
    "state BLOB);"
    "CREATE TABLE records (number INTEGER PRIMARY KEY AUTOINCREMENT, board TEXT, standing REAL, pilot TEXT,"
    " origin TEXT, destination TEXT, craft TEXT, value REAL, replay BLOB);"
    "CREATE INDEX boards ON records (board, standing);";

struct Database {
    sqlite3 *sqlite;
    File *lock;
    char *path;
    bool failed;
    Error failure;
};

static bool check(Database *database, int status) {
    if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) return true;
    if (!database->failed)
        error_set(&database->failure, "%s: %s", database->path, sqlite3_errmsg(database->sqlite));
    database->failed = true;
    return false;
}

static void execute(Database *database, const char *sql) {
    if (!database->failed) check(database, sqlite3_exec(database->sqlite, sql, NULL, NULL, NULL));
}

sqlite3_stmt *database_query(Database *database, const char *sql, const SqlValue *values) {
    sqlite3_stmt *query = NULL;
    if (database->failed || !check(database, sqlite3_prepare_v2(database->sqlite, sql, -1, &query, NULL)))
        return NULL;
    for (int i = 0; values && i < sqlite3_bind_parameter_count(query); i++) {
        const SqlValue *value = &values[i];
        check(database,
              value->type == VALUE_NUMBER ? sqlite3_bind_double(query, i + 1, value->number)
              : value->type == VALUE_TEXT
                  ? sqlite3_bind_text(query, i + 1, value->text, -1, SQLITE_TRANSIENT)
                  : sqlite3_bind_blob64(query, i + 1, value->blob.data, value->blob.size, SQLITE_TRANSIENT));
    }
    return query;
}

bool database_row(Database *database, sqlite3_stmt *query) {
    const int status = database->failed ? SQLITE_DONE : sqlite3_step(query);
    return check(database, status) && status == SQLITE_ROW;
}

double database_number(Database *database, const char *sql, const SqlValue *values) {
    SCOPED_QUERY sqlite3_stmt *query = database_query(database, sql, values);
    return database_row(database, query) ? sqlite3_column_double(query, 0) : 0;
}

bool database_is_writing(const Database *database) {
    return database->failed || !sqlite3_get_autocommit(database->sqlite);
}

void database_write(Database *database, const char *sql, const SqlValue *values) {
    if (!database_is_writing(database)) execute(database, "BEGIN IMMEDIATE");
    database_number(database, sql, values);
}

bool database_commit(Database *database, Error *error) {
    if (database_is_writing(database)) execute(database, "COMMIT");
    if (database->failed) *error = database->failure;
    return !database->failed;
}

ByteSpan database_blob(sqlite3_stmt *row, int column) {
    const uint8_t *data = sqlite3_column_blob(row, column);
    return (ByteSpan){data, (size_t)sqlite3_column_bytes(row, column)};
}

void database_text(sqlite3_stmt *row, int column, char *text, size_t size) {
    const char *stored = (const char *)sqlite3_column_text(row, column);
    snprintf(text, size, "%s", stored ? stored : "");
    plain_make(text);
}

const char *database_path(const Database *database) { return database->path; }

/* It holds the server's private key. */
static bool claim_folder(Database *database, const char *folder, Error *error) {
    SCOPED char *lock_path = memory_format("%s/lock", folder);
    bool held = false;
    if (files_make_parents(lock_path, error)) database->lock = file_lock(lock_path, &held, error);
    if (held) return error_set(error, "%s: another server is running there", folder);
    return database->lock && files_make_private(database->path, error);
}

/* Nothing is written to a file that is not a ledger, or is a newer one. */
static bool prepare(Database *database, bool serving, Error *error) {
    sqlite3_busy_timeout(database->sqlite, BUSY_MS);
    const bool empty = database_number(database, "SELECT count(*) FROM sqlite_master", NULL) == 0;
    const double kind = database_number(database, "PRAGMA application_id", NULL),
                 format = database_number(database, "PRAGMA user_version", NULL);
    if (!database_commit(database, error)) return false;
    if (empty ? !serving : kind != APPLICATION_ID)
        return error_set(error, "%s: not a Moonhaul ledger", database->path);
    if (format > LEDGER_FORMAT)
        return error_set(error, "%s: made by a newer Moonhaul (ledger version %g; this one reads up to %d)",
                         database->path, format, LEDGER_FORMAT);
    execute(database, "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL");
    SCOPED char *creation = memory_format("BEGIN; PRAGMA application_id = %d; PRAGMA user_version = %d; %s",
                                          APPLICATION_ID, LEDGER_FORMAT, SCHEMA);
    if (empty) execute(database, creation);
    return database_commit(database, error);
}

Database *database_open(const char *folder, bool serving, Error *error) {
    Database *database = NEW(Database, 1);
    /* SQLite would take a path that starts with "file:" for a URI. */
    database->path = memory_format("%s%s/ledger", *folder == 'f' ? "./" : "", folder);
    bool ok = !*folder  ? error_usage(error, "the folder has no name")
              : serving ? claim_folder(database, folder, error)
                        : files_exist(database->path) ||
                              error_set(error, "%s: no shared Moon is kept there", folder);
    if (ok) check(database, sqlite3_open_v2(database->path, &database->sqlite, SQLITE_OPEN_READWRITE, NULL));
    ok = ok && database_commit(database, error) && prepare(database, serving, error);
    if (ok) return database;
    database_close(database);
    return NULL;
}

void database_close(Database *database) {
    if (!database) return;
    sqlite3_close(database->sqlite);
    file_close(database->lock);
    free(database->path);
    free(database);
}
