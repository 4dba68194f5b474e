#include "net/client/uplink.h"

#include <stdio.h>
#include <stdlib.h>

#include "flight/archive.h"
#include "net/client/connection.h"
#include "net/client/journal.h"
#include "net/protocol/post.h"
#include "net/protocol/state_transfer.h"
#include "os/clock.h"
#include "os/interrupt.h"
#include "sim/save/state.h"
#include "sim/shared/update.h"
#include "sim/spawn.h"

#define REPORT_S 0.1
#define POLL_S 0.05

struct Uplink {
    Connection connection;
    bool welcomed; /* on this channel */
    Community community;
    const TerrainOptions *terrain;
    World *world;
    Vehicle *vehicle;

    Journal journal;
    Receipt receipt;
    int ticks;           /* since the last entry */
    int64_t asked;       /* the entry that awaits an event, or 0 */
    SignedUpdate update; /* that waits; its text is in `update_text` */
    ByteQueue update_text;

    double began_s, reported_s;
    int64_t stamp_ms;  /* of the last report */
    bool moved;        /* since then */
    bool standing_due; /* it had moved before that */
};

Uplink *uplink_connect(const Login *login, RefusalKind *refusal, Error *error) {
    Uplink *uplink = NEW(Uplink, 1);
    uplink->began_s = clock_now_s();
    if (connection_open(&uplink->connection, login, error)) return uplink;
    *refusal = uplink->connection.refusal;
    uplink_close(uplink);
    return NULL;
}

void uplink_close(Uplink *uplink) {
    if (!uplink) return;
    connection_close(&uplink->connection);
    queue_free(&uplink->journal.frames);
    queue_free(&uplink->update_text);
    queue_free(&uplink->community.replay);
    free(uplink);
}

const ServerOffer *uplink_offer(const Uplink *uplink) { return &uplink->connection.offer; }
Community *uplink_community(Uplink *uplink) { return &uplink->community; }
static bool is_up(const Uplink *uplink) { return uplink->welcomed && uplink->connection.greeted; }

UplinkStatus uplink_status(const Uplink *uplink) {
    const Journal *journal = &uplink->journal;
    return (UplinkStatus){uplink->connection.lost ? LINK_LOST
                          : is_up(uplink)         ? LINK_UP
                                                  : LINK_DOWN,
                          uplink->connection.fault.message,
                          uplink->asked && !uplink->connection.lost,
                          uplink->receipt.bases_changed,
                          journal->saved.generation,
                          journal->written,
                          uplink->receipt.flown,
                          journal->saved.sequence,
                          queue_size(&journal->frames)};
}

static int64_t add_entry(Uplink *uplink, StreamEntry entry) {
    entry.ticks = uplink->ticks;
    uplink->ticks = 0;
    return uplink->connection.lost ? uplink->journal.written + 1 : journal_add(&uplink->journal, entry);
}

static int64_t next_stamp_ms(Uplink *uplink, double moment_s) {
    const int64_t stamp_ms = llround((moment_s - uplink->began_s) * 1000);
    return uplink->stamp_ms = stamp_ms > uplink->stamp_ms ? stamp_ms : uplink->stamp_ms + 1;
}

static void add_progress(Uplink *uplink, int64_t stamp_ms) {
    add_entry(uplink, (StreamEntry){.kind = ENTRY_PROGRESS, flight_hash(&uplink->vehicle->flight), stamp_ms});
}

void uplink_ticked(Uplink *uplink) {
    uplink->moved = true;
    if (++uplink->ticks == ENTRY_TICKS_MAX) add_progress(uplink, 0);
}

/* One report after the last tick shows others that time stands still. */
void uplink_report(Uplink *uplink, double moment_s, bool urgent) {
    if (!is_up(uplink) || uplink->asked || (!uplink->moved && !uplink->standing_due) ||
        (!(urgent && uplink->moved) && moment_s < uplink->reported_s + REPORT_S))
        return;
    uplink->reported_s = moment_s;
    uplink->standing_due = uplink->moved;
    uplink->moved = false;
    add_progress(uplink, next_stamp_ms(uplink, moment_s));
}

static int64_t add_command(Uplink *uplink, const char *line) {
    StreamEntry entry = {.kind = ENTRY_COMMAND};
    snprintf(entry.line, sizeof entry.line, "%s", line);
    plain_make(entry.line);
    uplink->moved = true;
    return add_entry(uplink, entry);
}

void uplink_commanded(Uplink *uplink, const char *line) { add_command(uplink, line); }
void uplink_ask(Uplink *uplink, const char *line) { uplink->asked = add_command(uplink, line); }
void uplink_ask_to_move(Uplink *uplink) { uplink->asked = uplink_check(uplink, ENTRY_MOVE); }

int64_t uplink_check(Uplink *uplink, EntryKind kind) {
    return add_entry(uplink, (StreamEntry){.kind = kind, state_hash(uplink->vehicle)});
}

static bool apply(Uplink *uplink, ByteSpan text) {
    Error error;
    if (update_apply(uplink->vehicle, (const char *)text.data, text.size, &error)) return true;
    connection_lose(&uplink->connection, "the server's update makes no sense");
    return false;
}

static bool is_plain_update(ByteSpan text) {
    SCOPED_JSON cJSON *object = cJSON_ParseWithLength((const char *)text.data, text.size);
    return object && plain_json(object) && plain_text((const char *)text.data, text.size);
}

ByteSpan uplink_take_update(Uplink *uplink) {
    const SignedUpdate update = uplink->update;
    if (!update.number || uplink->asked) return (ByteSpan){0};
    uplink->update.number = 0;
    if (!apply(uplink, update.text)) return (ByteSpan){0};
    add_entry(uplink, (StreamEntry){.kind = ENTRY_UPDATE, .update = update});
    return update.text;
}

void uplink_send(Uplink *uplink, const Packet *packet) {
    if (is_up(uplink)) post_packet(uplink->connection.channel, packet);
}

void uplink_poll(Uplink *uplink, double wait_s) {
    if (is_up(uplink)) journal_send(&uplink->journal, uplink->connection.channel);
    connection_poll(&uplink->connection, wait_s);
}

static void ask_to_enter(Uplink *uplink) {
    uplink->welcomed = false;
    post_packet(uplink->connection.channel,
                &(Packet){PACKET_ENTER, .enter = {uplink->journal.saved, uplink->journal.written}});
}

static bool take_state(Uplink *uplink, const Welcome *welcome, UplinkEvent *event, Error *error) {
    SCOPED FoundedBases *founded = NEW(FoundedBases, 1);
    SCOPED_JSON cJSON *document = transfer_unpack(welcome->state, founded, error);
    if (!document) return false;
    World *world = transfer_same_bases(founded, &uplink->world->setup.founded)
                       ? uplink->world
                       : world_reopen(uplink->world, founded, uplink->terrain, error);
    Vehicle *vehicle =
        world ? transfer_restore(world, uplink->connection.login.pilot, document, error) : NULL;
    if (!vehicle && world != uplink->world) spawn_close_world(world);
    if (!vehicle) return false;
    *event = (UplinkEvent){uplink->vehicle = vehicle, uplink->world = world, welcome->corrects};
    journal_restart(&uplink->journal, welcome->place);
    uplink->ticks = 0;
    uplink->asked = uplink->update.number = 0;
    return true;
}

/* Returns whether that is an event. */
static bool take_welcome(Uplink *uplink, const Welcome *welcome, UplinkEvent *event) {
    Error error;
    uplink->welcomed = uplink->moved = true;
    uplink->receipt = (Receipt){welcome->place.sequence};
    if (!welcome->state.size && uplink->vehicle) {
        journal_confirm(&uplink->journal, welcome->place.sequence);
        uplink->journal.sent_bytes = 0;
        return false;
    }
    if (take_state(uplink, welcome, event, &error)) return true;
    error_context(&error, "the career that the server sent");
    connection_lose(&uplink->connection, error.message);
    return false;
}

/* An answer's update is later than any that waits. */
static bool take_answer(Uplink *uplink, const Answer *answer, UplinkEvent *event) {
    if (!uplink->asked || answer->sequence != uplink->asked) return false;
    uplink->asked = uplink->update.number = 0;
    *event = (UplinkEvent){.answer = *answer};
    return !answer->update.number || apply(uplink, answer->update.text);
}

static void keep_update(Uplink *uplink, const SignedUpdate *update) {
    queue_clear(&uplink->update_text);
    queue_add(&uplink->update_text, update->text.data, update->text.size);
    uplink->update = (SignedUpdate){update->number, update->tag, queue_front(&uplink->update_text)};
}

static bool hear(Uplink *uplink, const Packet *packet, UplinkEvent *event) {
    const SignedUpdate *update = packet->kind == PACKET_ANSWER   ? &packet->answer.update
                                 : packet->kind == PACKET_UPDATE ? &packet->update
                                                                 : NULL;
    if (update && update->number && !is_plain_update(update->text)) {
        connection_lose(&uplink->connection, "the server's update is not plain text");
        return false;
    }
    switch (packet->kind) {
    case PACKET_TERMS: ask_to_enter(uplink); break;
    case PACKET_WELCOME: return take_welcome(uplink, &packet->welcome, event);
    case PACKET_ANSWER: return take_answer(uplink, &packet->answer, event);
    case PACKET_UPDATE: keep_update(uplink, update); break;
    case PACKET_RECEIPT:
        uplink->receipt = packet->receipt;
        journal_confirm(&uplink->journal, packet->receipt.saved);
        break;
    default: community_hear(&uplink->community, packet, clock_now_s());
    }
    return false;
}

bool uplink_next(Uplink *uplink, UplinkEvent *event) {
    Packet packet;
    while (connection_receive(&uplink->connection, &packet))
        if (hear(uplink, &packet, event)) return true;
    if (uplink->welcomed && !uplink->connection.greeted) {
        uplink->welcomed = false;
        community_forget_pilots(&uplink->community);
    }
    return false;
}

bool uplink_enter(Uplink *uplink, World *world, const TerrainOptions *terrain, UplinkEvent *event,
                  Error *error) {
    Connection *connection = &uplink->connection;
    uplink->world = world;
    uplink->terrain = terrain;
    connection->heard_s = clock_now_s(); /* the world took a while to open */
    if (!login_is_cancelled(&connection->login)) ask_to_enter(uplink);
    while (connection->channel && !interrupt_came() && !login_is_cancelled(&connection->login)) {
        uplink_poll(uplink, POLL_S);
        if (!uplink_next(uplink, event)) continue;
        connection->login.watch = NULL;
        return true;
    }
    return error_set(error, "%s", connection->channel ? "interrupted" : connection->fault.message);
}
