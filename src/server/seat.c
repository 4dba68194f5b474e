#include "server/seat.h"

#include <limits.h>
#include <stdlib.h>

#include "flight/archive.h"
#include "net/protocol/state_transfer.h"
#include "server/dealing.h"
#include "session/language/parse.h"
#include "sim/founding/founding.h"
#include "sim/founding/move.h"
#include "sim/perform.h"
#include "sim/save/state.h"
#include "sim/spawn.h"
#include "sim/step.h"

enum { CORRECTION_MAX = 20 }; /* on one connection */

static void note_pose(Seat *seat, int64_t stamp_ms) {
    const Vehicle *vehicle = seat->vehicle;
    const Sling *sling = &vehicle->flight.sling;
    const int jumps = (int)((vehicle->cues[CUE_RESET] + (unsigned)seat->place.generation) % CHAR_MAX);
    seat->pose = (PoseReport){0,
                              stamp_ms,
                              vehicle_pose_now(vehicle),
                              vehicle->flight.status,
                              jumps,
                              sling->state != SLING_EMPTY,
                              sling->state == SLING_HOOKED,
                              sling->load};
    seat->pose_fresh = true;
}

static void take_vehicle(Seat *seat, World *world, Vehicle *vehicle) {
    if (seat->vehicle) spawn_remove(seat->world, seat->vehicle->id);
    seat->world = world;
    seat->vehicle = vehicle;
    dealing_begin(seat);
    records_begin(&seat->watch, vehicle);
}

/* Into the world that the state was saved in. */
static bool restore(Seat *seat, SharedMoon *moon, ByteSpan state, Error *error) {
    SCOPED FoundedBases *founded = NEW(FoundedBases, 1);
    SCOPED_JSON cJSON *document = transfer_unpack(state, founded, error);
    World *world = document ? moon_world_with(moon, founded, error) : NULL;
    Vehicle *vehicle = world ? transfer_restore(world, seat->name, document, error) : NULL;
    if (vehicle) take_vehicle(seat, world, vehicle);
    return vehicle;
}

static bool load(Seat *seat, SharedMoon *moon, const char *name, Error *error) {
    SCOPED_QUERY sqlite3_stmt *row = database_query(
        moon->database,
        "SELECT name, generation, sequence, applied, answer, state FROM pilots WHERE folded = ?",
        SQL_VALUES(SQL_TEXT(plain_fold_name(name).text)));
    if (!database_row(moon->database, row)) return error_set(error, "the ledger has no such pilot");
    database_text(row, 0, seat->name, sizeof seat->name);
    seat->place = (StreamPlace){sqlite3_column_int64(row, 1), seat->saved = sqlite3_column_int64(row, 2)};
    seat->applied = sqlite3_column_int64(row, 3);
    const ByteSpan answer = database_blob(row, 4), state = database_blob(row, 5);
    queue_add(&seat->answer, answer.data, answer.size);
    if (state.size)
        return restore(seat, moon, state, error) || error_context(error, "the career in the ledger");
    Vehicle *vehicle = transfer_spawn(moon_latest(moon), seat->name, error);
    if (vehicle) take_vehicle(seat, moon_latest(moon), vehicle);
    return vehicle;
}

Seat *seat_open(SharedMoon *moon, const char *name, Error *error) {
    Seat *seat = NEW(Seat, 1);
    if (load(seat, moon, name, error)) return seat;
    seat_close(seat);
    return NULL;
}

void seat_close(Seat *seat) {
    if (!seat) return;
    records_end(&seat->watch);
    if (seat->vehicle) spawn_remove(seat->world, seat->vehicle->id);
    queue_free(&seat->outbox);
    queue_free(&seat->answer);
    free(seat);
}

bool seat_write(Seat *seat, SharedMoon *moon, Error *error) {
    const Career *career = seat->vehicle->career;
    SCOPED_QUEUE ByteQueue state = {0};
    if (!transfer_pack(seat->vehicle, &state, error)) return false;
    SCOPED char *summary = memory_format("%s, %.1f t, %.0f credits", career_rank(career)->title,
                                         career->hauled_kg / 1000, career->credits);
    database_write(moon->database,
                   "UPDATE pilots SET summary = ?, generation = ?, sequence = ?, applied = ?, answer = ?, "
                   "state = ? WHERE folded = ?",
                   SQL_VALUES(SQL_TEXT(summary), SQL_NUMBER(seat->place.generation),
                              SQL_NUMBER(seat->place.sequence), SQL_NUMBER(seat->applied),
                              SQL_BLOB(queue_front(&seat->answer)), SQL_BLOB(queue_front(&state)),
                              SQL_TEXT(plain_fold_name(seat->name).text)));
    seat->saved = seat->place.sequence;
    seat->must_commit = false;
    return true;
}

static bool move_to_latest(Seat *seat, SharedMoon *moon, Error *error) {
    if (seat->world == moon_latest(moon)) return true;
    Vehicle *moved = move_vehicle(seat->vehicle, moon_latest(moon), error);
    if (moved) take_vehicle(seat, moon_latest(moon), moved);
    return moved;
}

/* Begins a new generation, in the latest world. */
static bool send_state(Seat *seat, SharedMoon *moon, bool corrects, Error *error) {
    SCOPED_QUEUE ByteQueue state = {0};
    dealing_follow(seat, moon);
    if (!move_to_latest(seat, moon, error) || !transfer_pack(seat->vehicle, &state, error)) return false;
    records_begin(&seat->watch, seat->vehicle);
    seat->place = (StreamPlace){seat->place.generation + 1};
    seat->must_commit = true;
    seat->update_unapplied = false;
    queue_clear(&seat->answer);
    packet_write(&seat->outbox,
                 &(Packet){PACKET_WELCOME, .welcome = {seat->place, queue_front(&state), corrects}});
    return true;
}

bool seat_welcome(Seat *seat, SharedMoon *moon, Resumption resumption, Error *error) {
    const StreamPlace place = seat->place;
    queue_clear(&seat->outbox);
    seat->corrections = seat->contracts_version = 0;
    seat->update_unapplied = false;
    seat->must_commit = true; /* the welcome confirms all that has been flown */
    const bool resumes = place.generation && resumption.saved.generation == place.generation &&
                         resumption.saved.sequence <= place.sequence && place.sequence <= resumption.written;
    if (resumes) packet_write(&seat->outbox, &(Packet){PACKET_WELCOME, .welcome = {place}});
    if (resumes) queue_add(&seat->outbox, queue_front(&seat->answer).data, queue_size(&seat->answer));
    if (!resumes && !send_state(seat, moon, resumption.saved.generation != 0, error)) return false;
    note_pose(seat, 0);
    return true;
}

/* A claim is checked again among the latest bases, which the pilot may not have seen. */
static bool change_bases(Seat *seat, SharedMoon *moon, Error *error) {
    const Estate estate = seat->vehicle->career->estate;
    SCOPED FoundedBases *founded = NEW(FoundedBases, 1);
    *founded = moon_latest(moon)->setup.founded;
    if ((estate.stage == ESTATE_CLAIMED && !founding_claim(seat->vehicle, estate.base, error)) ||
        !founding_amend(seat->vehicle, founded, error) || !moon_set_bases(moon, founded, error) ||
        !move_to_latest(seat, moon, error))
        return false;
    founding_conclude(seat->vehicle);
    if (estate.stage == ESTATE_CLAIMED)
        moon_announce(moon, "%s has founded %s.", seat->name, estate.base);
    else
        moon_announce(moon, "%s has a new module: %s.", estate.base, estate.module);
    return true;
}

static bool move(Seat *seat, SharedMoon *moon, Error *error) {
    if (!move_to_latest(seat, moon, error)) return false;
    if (founding_is_due(seat->vehicle) && !change_bases(seat, moon, error)) {
        const Packet notice = moon_notice(error->message);
        packet_write(&seat->outbox, &notice);
        founding_cancel(seat->vehicle);
    }
    return send_state(seat, moon, false, error);
}

static bool correct(Seat *seat, SharedMoon *moon, Error *error) {
    return ++seat->corrections <= CORRECTION_MAX
               ? send_state(seat, moon, true, error)
               : error_set(error, "your flights keep differing from the server's");
}

static bool take_command(Seat *seat, SharedMoon *moon, const char *line, Error *error) {
    Command command;
    if (!command_parse(line, &command, error) || !update_allows(command.action))
        return error_set(error, "a command is not one that a server takes");
    command.vehicle = seat->vehicle->id;
    command.tick = seat->vehicle->ticks;
    if (update_precedes(command.action)) {
        dealing_answer(seat, moon, &command);
        return true;
    }
    const int offers_before = seat->vehicle->career->offer_count;
    if (!perform(seat->world, &command, error)) return correct(seat, moon, error);
    dealing_take_back(seat, moon, command.action, offers_before);
    records_after_command(&seat->watch, seat->vehicle, &command);
    return true;
}

static bool take_entry(Seat *seat, SharedMoon *moon, const StreamEntry *entry, Error *error) {
    if (entry->kind == ENTRY_COMMAND) return take_command(seat, moon, entry->line, error);
    if (entry->kind == ENTRY_UPDATE) return dealing_apply(seat, moon, &entry->update, error);
    if (entry->hash !=
        (entry->kind == ENTRY_PROGRESS ? flight_hash(&seat->vehicle->flight) : state_hash(seat->vehicle)))
        return correct(seat, moon, error);
    if (entry->stamp_ms) note_pose(seat, entry->stamp_ms);
    seat->checked |= entry->kind != ENTRY_PROGRESS;
    seat->must_commit |= entry->kind == ENTRY_SAVE;
    return entry->kind != ENTRY_MOVE || move(seat, moon, error);
}

bool seat_fly(Seat *seat, SharedMoon *moon, const StreamEntry *entry, Error *error) {
    if (entry->place.generation < seat->place.generation) return true; /* it was on its way already */
    if (entry->place.generation != seat->place.generation ||
        entry->place.sequence != seat->place.sequence + 1)
        return error_set(error, "the stream is out of its order");
    seat->place.sequence++;
    for (int tick = 0; tick < entry->ticks; tick++) {
        vehicle_tick(seat->vehicle);
        records_after_tick(&seat->watch, seat->vehicle, moon);
    }
    dealing_follow(seat, moon);
    const bool ok = take_entry(seat, moon, entry, error);
    dealing_follow(seat, moon);
    /* What has been flown of a refused entry stands, but its stream cannot go on. */
    if (!ok) seat->place = (StreamPlace){seat->place.generation + 1};
    seat->must_commit |= !ok;
    return ok;
}
