/* A pilot's side of a shared Moon. Its caller flies the vehicle at once, and reports each tick and command
 * here; they are streamed to the server, and kept until it has committed them. Only connecting and entering
 * wait. One thread at a time uses it. */
#pragma once

#include "net/client/community.h"
#include "net/client/login.h"

typedef struct Uplink Uplink;

/* `refusal` says what kind of failure it was. */
Uplink *uplink_connect(const Login *login, RefusalKind *refusal, Error *error);
const ServerOffer *uplink_offer(const Uplink *uplink);
void uplink_close(Uplink *uplink); /* the world and the vehicle are the caller's */

/* Something that the caller must act on. */
typedef struct {
    /* The server's state: a new vehicle, to be flown in place of the old one. If the founded bases have
     * changed, it is in a new world. The caller frees whichever is left. */
    Vehicle *vehicle;
    World *world;
    bool corrects;
    /* Or the server's word on a command. Its update, if any, has been applied. If it was performed, perform
     * it now, and do not report it again. */
    Answer answer;
} UplinkEvent;

/* Takes a world that meets the offer's terms, and waits for the first event, which gives the vehicle. */
bool uplink_enter(Uplink *uplink, World *world, const TerrainOptions *terrain, UplinkEvent *event,
                  Error *error);
/* Sends and receives, for at most that time. Then call uplink_next() until it has no more. */
void uplink_poll(Uplink *uplink, double wait_s);
bool uplink_next(Uplink *uplink, UplinkEvent *event);

/* Call these after each tick, and after each command that succeeded. */
void uplink_ticked(Uplink *uplink);
void uplink_commanded(Uplink *uplink, const char *line);
/* Sends the ticks so far, and so the pose that others see, which was the craft's at `moment_s` on the wall
 * clock. Unless it is `urgent`, it does so ten times a second. */
void uplink_report(Uplink *uplink, double moment_s, bool urgent);
/* Adds ENTRY_CHECK or ENTRY_SAVE, and returns its sequence. */
int64_t uplink_check(Uplink *uplink, EntryKind kind);
/* Applies the update that the server last sent, and returns its text; an empty one if none waits. */
ByteSpan uplink_take_update(Uplink *uplink);

/* After either of these, the vehicle must be left as it is until their event comes. The first is for a
 * command that update_precedes(); the second is for a world with the latest founded bases. */
void uplink_ask(Uplink *uplink, const char *line);
void uplink_ask_to_move(Uplink *uplink);

/* PACKET_SAY, PACKET_ASK_BOARDS or PACKET_ASK_REPLAY. It is dropped unless the link is up. */
void uplink_send(Uplink *uplink, const Packet *packet);

typedef struct {
    LinkState link;
    const char *fault;  /* why it last went down, or was lost */
    bool asking;        /* an event is awaited */
    bool bases_changed; /* the server has a newer world */
    int64_t generation, written, flown, saved;
    size_t unsaved_bytes;
} UplinkStatus;

UplinkStatus uplink_status(const Uplink *uplink);
Community *uplink_community(Uplink *uplink);
