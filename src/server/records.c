#include "server/records.h"

#include "net/client/community.h"
#include "net/protocol/state_transfer.h"
#include "session/recording_file.h"

enum { LANDINGS_KEPT = 10, RUNS_KEPT = 3 /* of a route */, RECORD_MAX = 1000, COMMAND_MAX = 100000 };
enum { LONGEST_TICKS = 20 * 60 * FLIGHT_TICKS_PER_S, REPLAY_LIMIT = SERVER_PACKET_LIMIT / 4 };

typedef struct {
    const char *name; /* "" for the landings */
    double standing;  /* the less, the better */
    double value;
    int kept;
} BoardClaim;

void records_end(FlightWatch *watch) {
    recording_free(watch->recording);
    watch->recording = NULL;
    watch->whole = false;
}

void records_begin(FlightWatch *watch, const Vehicle *vehicle) {
    records_end(watch);
    watch->on_pad = vehicle->career->pad != NONE;
    watch->debriefs = vehicle->cues[CUE_DEBRIEF];
}

/* From 1; 0 if it earns none. Of two alike, the earlier stays ahead. */
static int place_of(SharedMoon *moon, const BoardClaim *claim, const char *pilot) {
    SCOPED_QUERY sqlite3_stmt *row = database_query(
        moon->database, "SELECT count(*), total(pilot = ?) FROM records WHERE board = ? AND standing <= ?",
        SQL_VALUES(SQL_TEXT(pilot), SQL_TEXT(claim->name), SQL_NUMBER(claim->standing)));
    if (!database_row(moon->database, row) || sqlite3_column_int(row, 1)) return 0;
    return sqlite3_column_int(row, 0) < claim->kept ? sqlite3_column_int(row, 0) + 1 : 0;
}

static bool pack_replay(Recording *recording, const Vehicle *vehicle, ByteQueue *replay) {
    recording_finish(recording, vehicle);
    cJSON *document = recording_document(recording);
    transfer_strip_replay(document);
    size_t size = 0;
    SCOPED char *bytes = document_pack(document, &size, &(Error){0});
    if (bytes && size <= REPLAY_LIMIT) queue_add(replay, bytes, size);
    return queue_size(replay);
}

static void enter(SharedMoon *moon, const BoardClaim *claim, const Vehicle *vehicle, ByteSpan replay) {
    const Career *career = vehicle->career;
    const Pad *pads = vehicle->world->sites->pads;
    Database *database = moon->database;
    database_write(database, "DELETE FROM records WHERE board = ? AND pilot = ?",
                   SQL_VALUES(SQL_TEXT(claim->name), SQL_TEXT(career->name)));
    database_write(database, "INSERT INTO records VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
                   SQL_VALUES(SQL_TEXT(claim->name), SQL_NUMBER(claim->standing), SQL_TEXT(career->name),
                              SQL_TEXT(pads[career->debrief.entry.from].name),
                              SQL_TEXT(pads[career->debrief.entry.to].name),
                              SQL_TEXT(career->economy->craft[career->fleet.flown].name),
                              SQL_NUMBER(claim->value), SQL_BLOB(replay)));
    database_write(
        database,
        "DELETE FROM records WHERE number IN"
        " (SELECT number FROM records WHERE board = ? ORDER BY standing, number LIMIT -1 OFFSET ?)",
        SQL_VALUES(SQL_TEXT(claim->name), SQL_NUMBER(claim->kept)));
    database_write(database,
                   "DELETE FROM records WHERE number IN"
                   " (SELECT number FROM records WHERE board != '' ORDER BY number DESC LIMIT -1 OFFSET ?)",
                   SQL_VALUES(SQL_NUMBER(RECORD_MAX)));
}

static void judge(FlightWatch *watch, const Vehicle *vehicle, SharedMoon *moon) {
    const Career *career = vehicle->career;
    const LogEntry *entry = &career->debrief.entry;
    if (!watch->recording || entry->ending != ENDING_LANDED || entry->by_autopilot ||
        entry->from == entry->to)
        return;
    const char *from = vehicle->world->sites->pads[entry->from].name,
               *to = vehicle->world->sites->pads[entry->to].name;
    SCOPED char *route = memory_format("%s\n%s", from, to);
    const BoardClaim landing = {"", -entry->score, entry->score, LANDINGS_KEPT},
                     run = {route, entry->duration_s, entry->duration_s, RUNS_KEPT};
    const int landing_place = place_of(moon, &landing, career->name),
              run_place = watch->whole ? place_of(moon, &run, career->name) : 0;
    SCOPED_QUEUE ByteQueue replay = {0};
    if (!(landing_place || run_place) || !pack_replay(watch->recording, vehicle, &replay)) return;
    if (landing_place) enter(moon, &landing, vehicle, queue_front(&replay));
    if (run_place) enter(moon, &run, vehicle, queue_front(&replay));
    if (landing_place == 1)
        moon_announce(moon, "%s has made the best landing yet: %.1f, at %s.", career->name, entry->score, to);
    if (run_place == 1)
        moon_announce(moon, "%s has the quickest run from %s to %s: %.2f s.", career->name, from, to,
                      entry->duration_s);
}

void records_after_tick(FlightWatch *watch, const Vehicle *vehicle, SharedMoon *moon) {
    const Flight *flight = &vehicle->flight;
    const bool lifted = watch->on_pad, piloted = flight->autopilot.task != AUTOPILOT_OFF;
    watch->on_pad = vehicle->career->pad != NONE;
    if (watch->recording) recording_tick(watch->recording, vehicle);
    if (watch->debriefs != vehicle->cues[CUE_DEBRIEF]) {
        judge(watch, vehicle, moon);
        records_begin(watch, vehicle);
    }
    if (watch->recording && (piloted || watch->on_pad || watch->recording->ticks > LONGEST_TICKS))
        records_end(watch);
    if (watch->recording || piloted || watch->on_pad || flight->status != FLIGHT_FLYING) return;
    watch->recording = recording_begin(vehicle);
    watch->whole = lifted;
    recording_detach(watch->recording); /* which frees a ground cache */
}

void records_after_command(FlightWatch *watch, const Vehicle *vehicle, const Command *command) {
    if (watch->recording) recording_command(watch->recording, vehicle, command);
    if (watch->recording && watch->recording->command_count > COMMAND_MAX) records_end(watch);
}

void records_list(SharedMoon *moon, const char *pad, ByteQueue *packets) {
    SCOPED_QUERY sqlite3_stmt *rows =
        database_query(moon->database,
                       "SELECT number, board != '', pilot, origin, destination, craft, value,"
                       " row_number() OVER (PARTITION BY board ORDER BY standing, number) AS place,"
                       " max(number) OVER (PARTITION BY board) AS latest FROM records"
                       " WHERE board = '' OR ?1 = '' OR origin = ?1 OR destination = ?1 ORDER BY board != "
                       "'', latest DESC, place LIMIT ?2",
                       SQL_VALUES(SQL_TEXT(pad), SQL_NUMBER(BOARD_ROW_MAX)));
    while (database_row(moon->database, rows)) {
        Packet packet = {PACKET_RECORD,
                         .record = {sqlite3_column_int(rows, 0), sqlite3_column_int(rows, 1),
                                    sqlite3_column_int(rows, 7), .value = sqlite3_column_double(rows, 6)}};
        BoardRow *row = &packet.record;
        database_text(rows, 2, row->pilot, sizeof row->pilot);
        database_text(rows, 3, row->from, sizeof row->from);
        database_text(rows, 4, row->to, sizeof row->to);
        database_text(rows, 5, row->craft, sizeof row->craft);
        packet_write(packets, &packet);
    }
    packet_write(packets, &(Packet){PACKET_BOARDS});
}

void records_replay(SharedMoon *moon, int number, ByteQueue *packets) {
    SCOPED_QUERY sqlite3_stmt *row = database_query(
        moon->database, "SELECT replay FROM records WHERE number = ?", SQL_VALUES(SQL_NUMBER(number)));
    packet_write(packets,
                 &(Packet){PACKET_REPLAY, .replay = database_row(moon->database, row) ? database_blob(row, 0)
                                                                                      : (ByteSpan){0}});
}
