/* A shared Moon's ledger: the SQLite file in its folder. Writes gather in one transaction until it is
 * committed. The first failure is kept and fails that commit, so callers need check nothing else. One thread
 * uses it. */
#pragma once

#include <sqlite3.h>

#include "net/transport/bytes.h"
#include "os/error.h"

enum { LEDGER_FORMAT = 1 };

typedef struct Database Database;

/* For `serving`, it is made if new, and locked against a second server. */
Database *database_open(const char *folder, bool serving, Error *error);
void database_close(Database *database); /* drops what is not committed; ignores NULL */
const char *database_path(const Database *database);

/* One for each parameter of a statement. */
typedef struct {
    enum { VALUE_NUMBER, VALUE_TEXT, VALUE_BLOB } type;
    double number;
    const char *text;
    ByteSpan blob;
} SqlValue;

#define SQL_NUMBER(value)                                                                                    \
    { VALUE_NUMBER, .number = (double)(value) }
#define SQL_TEXT(value)                                                                                      \
    { VALUE_TEXT, .text = (value) }
#define SQL_BLOB(...)                                                                                        \
    { VALUE_BLOB, .blob = __VA_ARGS__ }
#define SQL_VALUES(...) ((const SqlValue[]){__VA_ARGS__})

void database_write(Database *database, const char *sql, const SqlValue *values);
bool database_is_writing(const Database *database); /* or has failed: either way, a commit is due */
bool database_commit(Database *database, Error *error);

/* Declare the result SCOPED_QUERY, and step through it with database_row(). */
sqlite3_stmt *database_query(Database *database, const char *sql, const SqlValue *values);
bool database_row(Database *database, sqlite3_stmt *query);
#define SCOPED_QUERY __attribute__((cleanup(database_release)))
static inline void database_release(sqlite3_stmt **query) { sqlite3_finalize(*query); }
/* The first column of the first row; 0 if there is none. */
double database_number(Database *database, const char *sql, const SqlValue *values);

ByteSpan database_blob(sqlite3_stmt *row, int column);
void database_text(sqlite3_stmt *row, int column, char *text, size_t size); /* made plain */
