#include "server/door.h"

#include <stdio.h>
#include <string.h>

#include "net/protocol/post.h"
#include "os/clock.h"

#define HELLO_WITHIN_S 10.0
#define ENTER_WITHIN_S 60.0 /* for the client to open its world */
#define BUDGET_S 0.005
enum { CALLERS_PER_IP = 8 /* but for loopback */, NAME_MAX_COUNT = 4096 };
static const RateLimit GUESSES = {5, 10};

void door_refuse(NetChannel *channel, RefusalKind kind, const char *reason) {
    Packet packet = {PACKET_REFUSAL, .refusal = {kind}};
    snprintf(packet.refusal.reason, sizeof packet.refusal.reason, "%.*s", CHAT_SIZE - 1, reason);
    plain_make(packet.refusal.reason);
    post_packet(channel, &packet);
    channel_close(channel);
}

/* Whoever is nearest to running out of time gives way, so that idle connections cannot keep pilots out. */
static void make_room(Door *door) {
    DoorCaller *first = door->callers;
    for (DoorCaller *caller = first; caller < door->callers + door->caller_count; caller++)
        if (caller->deadline_s < first->deadline_s) first = caller;
    door_refuse(first->channel, REFUSAL_FOR_NOW, "too many are joining at once");
    *first = door->callers[--door->caller_count];
}

static void take_callers(Door *door, Network *network, double now_s) {
    for (NetChannel *channel; (channel = network_accept(network));) {
        int same = 0;
        for (int i = 0; i < door->caller_count; i++)
            same += !strcmp(channel_ip(door->callers[i].channel), channel_ip(channel));
        if (same >= CALLERS_PER_IP && !address_is_loopback(channel_ip(channel))) {
            channel_close(channel);
            continue;
        }
        if (door->caller_count == CALLER_MAX) make_room(door);
        door->callers[door->caller_count++] = (DoorCaller){channel, now_s + HELLO_WITHIN_S};
    }
}

/* One who is new takes the place of whoever has guessed least. */
static Allowance *guesses_of(Door *door, const char *ip) {
    PasswordGuesser *least = door->guessers;
    for (PasswordGuesser *guesser = door->guessers; guesser < door->guessers + GUESSER_MAX; guesser++) {
        if (!strcmp(guesser->ip, ip)) return &guesser->guesses;
        if (guesser->guesses.whole_s < least->guesses.whole_s) least = guesser;
    }
    *least = (PasswordGuesser){0};
    snprintf(least->ip, sizeof least->ip, "%s", ip);
    return &least->guesses;
}

static bool check_password(Door *door, const DoorCaller *caller, const Digest *key, RefusalKind *kind,
                           Error *error) {
    if (!door->has_password) return true;
    Allowance *guesses = guesses_of(door, channel_ip(caller->channel));
    const Digest none = packet_password(key, NULL);
    const bool missing = digest_equal(&caller->hello.password, &none);
    const double now_s = clock_now_s();
    *kind = REFUSAL_FOR_NOW;
    if (!allowance_has(*guesses, GUESSES, now_s))
        return error_set(error, "too many wrong passwords: wait %.0f s", GUESSES.period_s);
    *kind = REFUSAL_PASSWORD;
    if (missing) return error_set(error, "the server needs a password");
    if (!digest_equal(&caller->hello.password, &door->password)) {
        allowance_take(guesses, GUESSES, now_s);
        return error_set(error, "the password is wrong");
    }
    *kind = REFUSAL_FINAL;
    return true;
}

/* The ledger keeps only a digest of each secret. A ban also keeps that secret from taking a new name. */
static bool check_name(SharedMoon *moon, const Hello *hello, bool registering, Error *error) {
    Database *database = moon->database;
    if (!plain_check_name(hello->pilot, error)) return false;
    const Digest digest = digest_of(hello->secret.bytes, DIGEST_SIZE);
    const FoldedName folded = plain_fold_name(hello->pilot);
    const SqlValue values[] = {SQL_TEXT(folded.text), SQL_BLOB({digest.bytes, DIGEST_SIZE}),
                               SQL_TEXT(hello->pilot)};
    if (database_number(database,
                        "SELECT coalesce((SELECT banned FROM pilots WHERE folded = ?),"
                        " (SELECT max(banned) FROM pilots WHERE secret = ?))",
                        values) > 0)
        return error_set(error, "the host has banned you from this server");
    if (database_number(database, "SELECT count(*) FROM pilots WHERE folded = ? AND secret != ?", values) > 0)
        return error_set(
            error,
            "the name '%s' belongs to another pilot. Choose another or, if it is yours, copy the file "
            "'keyring' from the data folder of the machine where you first used it",
            hello->pilot);
    if (database_number(database, "SELECT count(*) FROM pilots WHERE folded != ?", values) >= NAME_MAX_COUNT)
        return error_set(error, "the server has as many careers as it takes, %d", NAME_MAX_COUNT);
    if (registering)
        database_write(database,
                       "INSERT INTO pilots (folded, secret, name) VALUES (?1, ?2, ?3)"
                       " ON CONFLICT DO UPDATE SET secret = ?2",
                       values);
    return true;
}

static bool check_release(const Hello *hello, Error *error) {
    return (hello->protocol == PROTOCOL_VERSION && !strcmp(hello->release, MOONHAUL_VERSION)) ||
           error_set(error,
                     "the server runs Moonhaul %s (protocol %d), and you run %s (protocol %d): install the "
                     "same version",
                     MOONHAUL_VERSION, PROTOCOL_VERSION, hello->release, hello->protocol);
}

static void state_terms(DoorCaller *caller, const SharedMoon *moon) {
    for (int i = 0; i < moon->ground.packs.count; i++)
        post_packet(caller->channel, &(Packet){PACKET_PACK, .pack = moon->ground.packs.marks[i]});
    post_packet(caller->channel, &(Packet){PACKET_TERMS, .terms = moon->terms});
    caller->greeted = true;
    caller->deadline_s = clock_now_s() + ENTER_WITHIN_S;
}

typedef enum { CALLER_WAITS, CALLER_ENTERS, CALLER_GONE } CallerFate;

static CallerFate turn_away(const DoorCaller *caller, RefusalKind kind, const char *reason) {
    door_refuse(caller->channel, kind, reason);
    return CALLER_GONE;
}

static CallerFate hear(Door *door, DoorCaller *caller, const Digest *key, SharedMoon *moon) {
    ByteSpan frame;
    Packet packet;
    Error error;
    RefusalKind kind = REFUSAL_FINAL;
    if (channel_state(caller->channel) != CHANNEL_OPEN ||
        !channel_receive(caller->channel, HELLO_LIMIT, &frame)) {
        if (channel_state(caller->channel) == CHANNEL_BROKEN)
            return turn_away(caller, kind, channel_fault(caller->channel));
        return clock_now_s() > caller->deadline_s ? turn_away(caller, REFUSAL_FOR_NOW, "you took too long")
                                                  : CALLER_WAITS;
    }
    if (!packet_read(frame, &packet) || packet.kind != (caller->greeted ? PACKET_ENTER : PACKET_HELLO))
        return turn_away(caller, kind, "your message makes no sense");
    if (caller->greeted) {
        caller->resumption = packet.enter;
        return check_name(moon, &caller->hello, true, &error) ? CALLER_ENTERS
                                                              : turn_away(caller, kind, error.message);
    }
    caller->hello = packet.hello;
    if (!check_release(&caller->hello, &error) || !check_password(door, caller, key, &kind, &error) ||
        !check_name(moon, &caller->hello, false, &error))
        return turn_away(caller, kind, error.message);
    state_terms(caller, moon);
    return CALLER_WAITS;
}

/* Each who is heard goes to the back of the queue. */
bool door_admit(Door *door, Network *network, SharedMoon *moon, DoorCaller *admitted) {
    const double began_s = clock_now_s();
    const Digest key = network_key(network);
    take_callers(door, network, began_s);
    int unheard = door->caller_count;
    CallerFate fate = CALLER_WAITS;
    for (; unheard && fate != CALLER_ENTERS && clock_now_s() < began_s + BUDGET_S; unheard--) {
        *admitted = door->callers[0];
        memmove(door->callers, door->callers + 1, (size_t)--door->caller_count * sizeof *admitted);
        fate = hear(door, admitted, &key, moon);
        if (fate == CALLER_WAITS) door->callers[door->caller_count++] = *admitted;
    }
    door->busy = unheard;
    return fate == CALLER_ENTERS;
}
