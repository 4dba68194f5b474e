#include "server/server.h"

#include <stdlib.h>
#include <string.h>

#include "net/transport/frame.h"
#include "os/clock.h"
#include "server/dealing.h"
#include "server/door.h"
#include "server/guest.h"
#include "server/relay.h"
#include "server/seat.h"

#define ROUND_S 0.05       /* between two sendings of poses */
#define WRITE_EVERY_S 20.0 /* a flight in which nothing is earned */
#define SEAT_KEPT_S 60.0   /* in mid-flight, so that a dropped connection does not spoil a timed run */
#define LONGEST_STEP_S 5.0 /* of the clock: a machine that has slept does not catch up */
enum { ROUNDS_PER_S = 20, STALLED_BYTES = 16 << 10, CHANNEL_MAX = 2 * (PILOT_MAX + CALLER_MAX) };

struct Server {
    SharedMoon *moon;
    Network *network;
    Address address;
    void (*log)(const char *line);
    Door door;
    Relay relay;
    Guest guests[PILOT_MAX]; /* by id */
    double round_s;          /* when the last began */
    int64_t rounds;
    bool busy, failed;
};

bool server_needs_password(const char *listen) {
    Address address;
    return listen && address_find(&address, listen, &(Error){0}) && !address_is_loopback(address.ips[0]);
}

static bool open_all(Server *server, const ServerOptions *options, Error *error) {
    const bool has_password = server->door.has_password = options->password && *options->password;
    if (!address_find(&server->address, options->listen ? options->listen : "127.0.0.1", error)) return false;
    if (!has_password && !address_is_loopback(server->address.ips[0]))
        return error_usage(
            error,
            "%s is beyond loopback, so the server needs a password: give --password or --password-file",
            server->address.text);
    if (has_password && strlen(options->password) >= PASSWORD_SIZE)
        return error_usage(error, "a password may have at most %d bytes", PASSWORD_SIZE - 1);
    server->moon = moon_open(options->folder, options->seed, options->terrain, options->isolated, error);
    if (!server->moon) return false;
    const ByteSpan key = queue_front(&server->moon->key);
    server->network = network_create(&key, error);
    if (!server->network) return error_context(error, "%s", database_path(server->moon->database));
    const Digest own = network_key(server->network);
    server->door.password = packet_password(&own, options->password);
    return network_listen(server->network, &server->address, CHANNEL_MAX, error);
}

Server *server_open(const ServerOptions *options, Error *error) {
    Server *server = NEW(Server, 1);
    server->log = options->log;
    server->failed = !open_all(server, options, error);
    server->round_s = clock_now_s();
    if (!server->failed) return server;
    server_close(server, &(Error){0});
    return NULL;
}

static void mark_present(Server *server, const Guest *guest) {
    database_write(
        server->moon->database, "UPDATE pilots SET present = ?, removed = 0 WHERE folded = ?",
        SQL_VALUES(SQL_NUMBER(guest->channel != NULL), SQL_TEXT(plain_fold_name(guest->seat->name).text)));
}

/* With a reason, the client is not to try again. */
static void part(Server *server, Guest *guest, const char *reason) {
    if (reason)
        door_refuse(guest->channel, REFUSAL_FINAL, reason);
    else
        channel_close(guest->channel);
    *guest = (Guest){guest->seat, .left_s = clock_now_s()};
    guest->seat->must_commit = true;
    relay_leave(&server->relay, (int)(guest - server->guests));
    mark_present(server, guest);
    moon_announce(server->moon, "%s has left.", guest->seat->name);
}

/* The pilot's own, if it is still there; otherwise an empty one, or NULL. */
static Guest *place_for(Server *server, const char *name) {
    const FoldedName folded = plain_fold_name(name);
    Guest *empty = NULL;
    for (Guest *guest = server->guests + PILOT_MAX; guest-- > server->guests;) {
        if (guest->seat && !strcmp(plain_fold_name(guest->seat->name).text, folded.text)) return guest;
        if (!guest->seat) empty = guest;
    }
    return empty;
}

static void admit(Server *server, const DoorCaller *caller) {
    Guest *guest = place_for(server, caller->hello.pilot);
    Error error;
    if (!guest) {
        error_set(&error, "the server is full, with %d pilots", PILOT_MAX);
        door_refuse(caller->channel, REFUSAL_FOR_NOW, error.message);
        return;
    }
    if (guest->channel) part(server, guest, "this pilot has joined from somewhere else");
    if (!guest->seat) guest->seat = seat_open(server->moon, caller->hello.pilot, &error);
    if (!guest->seat || !seat_welcome(guest->seat, server->moon, caller->resumption, &error)) {
        door_refuse(caller->channel, REFUSAL_FINAL, error.message);
        return;
    }
    *guest = (Guest){guest->seat, caller->channel};
    guest->seat->checked = true;
    relay_arrive(&server->relay, (int)(guest - server->guests));
    mark_present(server, guest);
    moon_announce(server->moon, "%s has joined.", guest->seat->name);
}

static void serve_guests(Server *server) {
    for (Guest *guest = server->guests; guest < server->guests + PILOT_MAX; guest++) {
        Error error;
        const GuestState state = guest->channel ? guest_serve(guest, server->moon, &error) : GUEST_IDLE;
        server->busy |= state == GUEST_BUSY;
        if (state == GUEST_GONE || state == GUEST_REFUSED)
            part(server, guest, state == GUEST_REFUSED ? error.message : NULL);
    }
}

/* The clock runs only while someone is there, so a Moon that is left alone keeps its daylight. */
static void run_clock(Server *server, double passed_s) {
    SharedMoon *moon = server->moon;
    double dawn_s = INFINITY;
    for (const Guest *guest = server->guests; guest < server->guests + PILOT_MAX; guest++)
        if (guest->channel) dawn_s = fmin(dawn_s, guest->seat->dawn_s);
    if (isinf(dawn_s) || (dawn_s == 0 && passed_s == 0)) return;
    moon_set_clock(moon, fmax(dawn_s, moon_clock_s(moon) + fmin(passed_s, LONGEST_STEP_S)));
    if (dawn_s == 0) return;
    moon_announce(moon, "All are asleep, and the night passes.");
    for (Guest *guest = server->guests; guest < server->guests + PILOT_MAX; guest++) {
        if (guest->seat) guest->seat->dawn_s = 0;
        if (guest->seat) guest->seat->must_commit = true;
    }
}

static void obey_host(Server *server) {
    Database *database = server->moon->database;
    SCOPED_QUERY sqlite3_stmt *rows = database_query(
        database, "SELECT name, banned FROM pilots WHERE present AND (removed OR banned)", NULL);
    if (!database_row(database, rows)) return;
    char name[PILOT_NAME_SIZE];
    database_text(rows, 0, name, sizeof name);
    const bool banned = sqlite3_column_int(rows, 1);
    sqlite3_reset(rows);
    Guest *guest = place_for(server, name);
    if (guest && guest->channel)
        part(server, guest,
             banned ? "the host has banned you from this server"
                    : "the host has removed you from the server");
}

static bool commit(Server *server, bool everything, Error *error) {
    const double now_s = clock_now_s();
    for (Guest *guest = server->guests; guest < server->guests + PILOT_MAX; guest++) {
        Seat *seat = guest->seat;
        if (!seat || !(seat->must_commit || (seat->saved != seat->place.sequence &&
                                             (everything || now_s > guest->written_s + WRITE_EVERY_S))))
            continue;
        guest->written_s = now_s;
        guest->receipt_due = true;
        if (!seat_write(seat, server->moon, error)) return false;
    }
    return !(everything || database_is_writing(server->moon->database)) || moon_commit(server->moon, error);
}

static void log_announcements(const Server *server) {
    Packet packet;
    ByteSpan rest = queue_front(&server->moon->announcements), frame;
    while (server->log && frame_take(&rest, &frame) && packet_read(frame, &packet)) {
        SCOPED char *line =
            memory_format("%s%s%s", packet.chat.pilot, *packet.chat.pilot ? ": " : "", packet.chat.text);
        server->log(line);
    }
}

/* Each pilot's once-a-second work falls in a round of its own. */
static bool is_due(const Server *server, int id, bool round) {
    return round && (server->rounds + id) % ROUNDS_PER_S == 0;
}

static void speak(Server *server, int id, bool round) {
    Guest *guest = &server->guests[id];
    Seat *seat = guest->seat;
    const ByteSpan announcements = queue_front(&server->moon->announcements);
    const bool due = seat->checked || is_due(server, id, round),
               stalled = channel_backlog(guest->channel) > STALLED_BYTES;
    queue_add(&seat->outbox, announcements.data, announcements.size);
    if (!stalled && (due || round)) relay_send(&server->relay, id, due, &seat->outbox);
    if (seat->checked || guest->receipt_due || (due && !stalled))
        packet_write(&seat->outbox,
                     &(Packet){PACKET_RECEIPT, .receipt = {seat->place.sequence, seat->saved,
                                                           seat->world != moon_latest(server->moon)}});
    seat->checked = guest->receipt_due = false;
    guest->sent_bytes += (int64_t)queue_size(&seat->outbox);
    channel_send(guest->channel, queue_front(&seat->outbox));
    queue_clear(&seat->outbox);
}

static void free_seats(Server *server, double now_s) {
    for (Guest *guest = server->guests; guest < server->guests + PILOT_MAX; guest++) {
        if (!guest->seat || guest->channel ||
            (guest->seat->watch.recording && now_s < guest->left_s + SEAT_KEPT_S))
            continue;
        seat_close(guest->seat);
        *guest = (Guest){0};
    }
    moon_close_empty_worlds(server->moon);
}

bool server_turn(Server *server, Error *error) {
    network_poll(server->network, server->busy ? 0 : server->round_s + ROUND_S - clock_now_s());
    DoorCaller caller;
    if (door_admit(&server->door, server->network, server->moon, &caller)) admit(server, &caller);
    server->busy = server->door.busy;
    serve_guests(server);

    const double now_s = clock_now_s();
    const bool round = now_s >= server->round_s + ROUND_S;
    run_clock(server, round ? now_s - server->round_s : 0);
    if (round) server->round_s = now_s;
    server->rounds += round;
    if (round && server->rounds % (ROUNDS_PER_S / 4) == 0) obey_host(server);
    for (int id = 0; id < PILOT_MAX; id++) {
        Guest *guest = &server->guests[id];
        if (guest->channel) relay_note(&server->relay, id, guest->seat);
        if (guest->channel && (guest->seat->checked || is_due(server, id, round)))
            dealing_update(guest->seat, server->moon);
    }
    server->failed = !commit(server, false, error);
    if (server->failed) return false;
    log_announcements(server);
    for (int id = 0; id < PILOT_MAX; id++)
        if (server->guests[id].channel) speak(server, id, round);
    queue_clear(&server->moon->announcements);
    free_seats(server, now_s);
    return true;
}

bool server_close(Server *server, Error *error) {
    if (!server->failed)
        database_write(server->moon->database, "UPDATE pilots SET present = 0 WHERE present", NULL);
    const bool ok = server->failed || commit(server, true, error);
    if (ok && !server->failed) network_poll(server->network, 0); /* what the last turn had to say */
    network_destroy(server->network);
    for (int id = 0; id < PILOT_MAX; id++) {
        seat_close(server->guests[id].seat);
        relay_leave(&server->relay, id);
    }
    moon_close(server->moon);
    free(server);
    return ok;
}

ServerFacts server_facts(const Server *server) {
    const Digest key = network_key(server->network);
    ServerFacts facts = {server->address, digest_print(&key)};
    for (const Guest *guest = server->guests; guest < server->guests + PILOT_MAX; guest++) {
        facts.pilots += guest->channel != NULL;
        if (guest->sent_bytes > facts.most_bytes) facts.most_bytes = guest->sent_bytes;
    }
    return facts;
}
