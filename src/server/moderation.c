#include "server/moderation.h"

#include <stdlib.h>

#include "os/memory.h"
#include "server/database.h"

bool moderation_order(const char *folder, ModerationOrder order, const char *pilot, Error *error) {
    static const char *const CHANGES[] = {
        [MODERATION_REMOVE] = "UPDATE pilots SET removed = 1 WHERE folded = ?",
        [MODERATION_BAN] = "UPDATE pilots SET banned = 1 WHERE folded = ?",
        [MODERATION_UNBAN] = "UPDATE pilots SET banned = 0, removed = 0 WHERE folded = ?",
        [MODERATION_RELEASE] = "UPDATE pilots SET secret = NULL WHERE folded = ?"};
    Database *database = plain_check_name(pilot, error) ? database_open(folder, false, error) : NULL;
    if (!database) return false;
    const FoldedName folded = plain_fold_name(pilot);
    const SqlValue name = SQL_TEXT(folded.text);
    const bool known = database_number(database, "SELECT count(*) FROM pilots WHERE folded = ?", &name) > 0;
    const bool fits = order != MODERATION_REMOVE ||
                      database_number(database, "SELECT present FROM pilots WHERE folded = ?", &name) > 0;
    if (known && fits) database_write(database, CHANGES[order], &name);
    const bool ok = database_commit(database, error) &&
                    (known || error_set(error, "no pilot is called '%s'", pilot)) &&
                    (fits || error_set(error, "%s is not on the server now", pilot));
    database_close(database);
    return ok;
}

static PilotListing *read_listings(Database *database, int *count) {
    SCOPED_QUERY sqlite3_stmt *rows =
        database_query(database, "SELECT name, summary, present, banned FROM pilots ORDER BY folded", NULL);
    PilotListing *listings = NEW(PilotListing, 1);
    for (*count = 0; database_row(database, rows); ++*count) {
        listings = memory_resize(listings, (size_t)*count + 1, sizeof *listings);
        PilotListing *listing = &listings[*count];
        *listing =
            (PilotListing){.present = sqlite3_column_int(rows, 2), .banned = sqlite3_column_int(rows, 3)};
        database_text(rows, 0, listing->name, sizeof listing->name);
        database_text(rows, 1, listing->summary, sizeof listing->summary);
    }
    return listings;
}

PilotListing *moderation_list(const char *folder, int *count, Error *error) {
    Database *database = database_open(folder, false, error);
    if (!database) return NULL;
    PilotListing *listings = read_listings(database, count);
    const bool ok = database_commit(database, error);
    database_close(database);
    if (ok) return listings;
    free(listings);
    return NULL;
}
