#include "server/moon.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "net/protocol/state_transfer.h"
#include "net/transport/tls.h"
#include "sim/spawn.h"

static const DocumentFormat SHARED_FORMAT = {"moon", 1}, POOL_FORMAT = {"job pool", 1};
/* Each start has numbers of its own for updates, which need then not be committed. */
#define UPDATES_PER_START ((int64_t)1 << 32)

World *moon_world_with(SharedMoon *moon, const FoundedBases *founded, Error *error) {
    for (int i = 0; i < moon->world_count; i++)
        if (transfer_same_bases(founded, &moon->worlds[i]->setup.founded)) return moon->worlds[i];
    moon_close_empty_worlds(moon);
    World *world = world_reopen(moon_latest(moon), founded, &moon->ground.options, error);
    /* Its first vehicle loads its economy. */
    if (world && ground_terms_of(world, &(WorldTerms){0}, error))
        return moon->worlds[moon->world_count++] = world;
    spawn_close_world(world);
    return NULL;
}

bool moon_set_bases(SharedMoon *moon, const FoundedBases *founded, Error *error) {
    World *world = moon_world_with(moon, founded, error);
    for (int i = 0; i < moon->world_count; i++)
        if (moon->worlds[i] == world) moon->worlds[i] = moon->worlds[0];
    if (world) moon->worlds[0] = world;
    return world;
}

static bool is_empty(const World *world) {
    for (VehicleId id = 0; id < world->vehicle_count; id++)
        if (world->vehicles[id]) return false;
    return true;
}

void moon_close_empty_worlds(SharedMoon *moon) {
    for (int i = moon->world_count - 1; i > 0; i--) {
        if (!is_empty(moon->worlds[i])) continue;
        spawn_close_world(moon->worlds[i]);
        moon->worlds[i] = moon->worlds[--moon->world_count];
    }
}

static void describe_shared(Archive archive, SharedMoon *moon) {
    archive_bits(archive, "random", &moon->random.state);
    stocks_describe(archive_object(archive, "stocks"), &moon->stocks, moon_latest(moon));
    large_contracts_describe(archive_object(archive, "contracts"), &moon->contracts);
}

static bool load_shared(SharedMoon *moon, ByteSpan bytes, Error *error) {
    if (!bytes.size) return true;
    SCOPED_JSON cJSON *document = document_unpack(bytes.data, bytes.size, SHARED_FORMAT, error);
    SCOPED FoundedBases *founded = NEW(FoundedBases, 1);
    const Archive archive = {&(ArchivePass){ARCHIVE_LOAD}, document};
    founded_describe(archive, founded);
    if (!document || !archive_check(archive.pass, error) || !moon_set_bases(moon, founded, error))
        return false;
    describe_shared(archive, moon);
    return archive_check(archive.pass, error);
}

static bool load_pools(SharedMoon *moon, Error *error) {
    const World *world = moon_latest(moon);
    SCOPED_QUERY sqlite3_stmt *rows = database_query(moon->database, "SELECT pad, pool FROM jobs", NULL);
    while (database_row(moon->database, rows)) {
        char name[NAME_SIZE];
        database_text(rows, 0, name, sizeof name);
        const int pad = names_find(NAME_TABLE(world->sites->pads, world->sites->pad_count), name);
        const ByteSpan bytes = database_blob(rows, 1);
        if (pad == NONE) continue;
        SCOPED_JSON cJSON *document = document_unpack(bytes.data, bytes.size, POOL_FORMAT, error);
        ArchivePass pass = {ARCHIVE_LOAD};
        job_pool_describe((Archive){&pass, document}, &moon->pools[pad], world);
        if (!document) return false;
        if (pass.fault) moon->pools[pad].count = 0; /* a later release may lack a job's pad */
    }
    return true;
}

static bool begin_ledger(SharedMoon *moon, int seed, Error *error) {
    SCOPED_QUEUE ByteQueue key = {0};
    if (database_number(moon->database, "SELECT count(*) FROM moon", NULL) == 0) {
        if (!tls_make_key(&key, error)) return false;
        database_write(moon->database, "INSERT INTO moon VALUES (?, ?, 0, NULL)",
                       SQL_VALUES(SQL_BLOB(queue_front(&key)), SQL_NUMBER(seed)));
    }
    database_write(moon->database, "UPDATE moon SET starts = starts + 1", NULL);
    database_write(moon->database, "UPDATE pilots SET present = 0 WHERE present", NULL);
    return database_commit(moon->database, error);
}

static bool load(SharedMoon *moon, Error *error) {
    SCOPED_QUERY sqlite3_stmt *row =
        database_query(moon->database, "SELECT key, seed, starts, shared FROM moon", NULL);
    if (!database_row(moon->database, row))
        return database_commit(moon->database, error) && error_set(error, "no Moon is there");
    const ByteSpan key = database_blob(row, 0);
    queue_add(&moon->key, key.data, key.size);
    moon->secret = digest_of(key.data, key.size);
    moon->update_number = sqlite3_column_int(row, 2) * UPDATES_PER_START;
    const int seed = sqlite3_column_int(row, 1);
    moon->random.state = random_mix((uint64_t)seed + 1);
    World *world = moon->worlds[0] = transfer_open_world(seed, &moon->ground.options, error);
    moon->world_count = world != NULL;
    return world && ground_terms_of(world, &moon->terms, error) &&
           large_contracts_load(&moon->contracts, world->sites, error) &&
           ((load_shared(moon, database_blob(row, 3), error) && load_pools(moon, error)) ||
            error_context(error, "%s", database_path(moon->database)));
}

SharedMoon *moon_open(const char *folder, int seed, const TerrainOptions *terrain, bool isolated,
                      Error *error) {
    SharedMoon *moon = NEW(SharedMoon, 1);
    moon->contracts_version = 1;
    if (ground_terms_offer(&moon->ground, terrain, isolated, error))
        moon->database = database_open(folder, true, error);
    if (moon->database && begin_ledger(moon, seed, error) && load(moon, error)) return moon;
    moon_close(moon);
    return NULL;
}

void moon_close(SharedMoon *moon) {
    if (!moon) return;
    for (int i = 0; i < moon->world_count; i++) spawn_close_world(moon->worlds[i]);
    ground_terms_free(&moon->ground);
    database_close(moon->database);
    queue_free(&moon->key);
    queue_free(&moon->announcements);
    free(moon);
}

/* The document is the statement's first parameter, and is deleted. */
static bool write_document(SharedMoon *moon, const char *sql, cJSON *document, const char *name,
                           Error *error) {
    size_t size = 0;
    SCOPED char *bytes = document_pack(document, &size, error);
    if (bytes)
        database_write(moon->database, sql, SQL_VALUES(SQL_BLOB({(uint8_t *)bytes, size}), SQL_TEXT(name)));
    return bytes;
}

bool moon_commit(SharedMoon *moon, Error *error) {
    World *world = moon_latest(moon);
    ArchivePass pass = {ARCHIVE_SAVE};
    for (int pad = 0; pad < world->sites->pad_count; pad++) {
        if (!moon->pool_changed[pad]) continue;
        moon->pool_changed[pad] = false;
        cJSON *pool = document_new(POOL_FORMAT);
        job_pool_describe((Archive){&pass, pool}, &moon->pools[pad], world);
        if (!write_document(moon, "REPLACE INTO jobs (pool, pad) VALUES (?, ?)", pool,
                            world->sites->pads[pad].name, error))
            return false;
    }
    cJSON *shared = document_new(SHARED_FORMAT);
    founded_describe((Archive){&pass, shared}, &world->setup.founded);
    describe_shared((Archive){&pass, shared}, moon);
    return write_document(moon, "UPDATE moon SET shared = ?", shared, "", error) &&
           database_commit(moon->database, error);
}

void moon_set_clock(SharedMoon *moon, double clock_s) {
    stocks_age(&moon->stocks, moon_latest(moon)->economy, clock_s);
}

void moon_make_update(SharedMoon *moon, const Vehicle *vehicle, double awarded, Update *update) {
    const int pad = vehicle->career->pad;
    moon->pool_changed[pad] |=
        job_pool_restock(&moon->pools[pad], vehicle, &moon->random, moon_clock_s(moon));
    update->stocks = moon->stocks;
    update->awarded = awarded;
    update->pad = pad;
    update->offer_count = job_pool_offers(&moon->pools[pad], vehicle, update->offers);
}

Packet moon_notice(const char *text) {
    Packet packet = {PACKET_CHAT, .chat = {""}};
    snprintf(packet.chat.text, sizeof packet.chat.text, "%.*s", CHAT_SIZE - 1, text);
    plain_make(packet.chat.text);
    return packet;
}

void moon_announce(SharedMoon *moon, const char *format, ...) {
    char text[CHAT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const Packet notice = moon_notice(text);
    packet_write(&moon->announcements, &notice);
}

void moon_deliver(SharedMoon *moon, const char *pilot, int base, double kg) {
    LargeContracts *contracts = &moon->contracts;
    for (LargeContract *contract = contracts->open; contract < contracts->open + contracts->open_count;
         contract++) {
        const LargeOrder *order = &contracts->orders[contract->order];
        if (order->base != base || large_contracts_deliver(contracts, contract, pilot, kg) == 0) continue;
        moon->contracts_version++;
        if (!large_contracts_is_filled(contracts, contract)) continue;
        for (const Contribution *part = contract->parts; part < contract->parts + contract->part_count;
             part++)
            database_write(
                moon->database, "UPDATE pilots SET awarded = awarded + ? WHERE name = ?",
                SQL_VALUES(SQL_NUMBER(round(order->pay * part->kg / order->kg)), SQL_TEXT(part->pilot)));
        moon_announce(moon, "'%s' is filled: %d pilots share %.0f credits.", order->name,
                      contract->part_count, order->pay);
        large_contracts_replace(contracts, contract);
    }
}
