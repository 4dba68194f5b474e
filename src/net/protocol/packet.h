/* All that a client and a server say to each other, one packet to a frame. docs/server.md tells the order.
 * Nothing here names a file. */
#pragma once

#include "net/protocol/plain.h"
#include "net/transport/digest.h"
#include "sim/career/fleet.h"
#include "sim/command.h"
#include "sim/save/fingerprint.h"

/* Rises with any change to a packet. PACKET_REFUSAL, and PACKET_HELLO as far as its release, never change. */
enum { PROTOCOL_VERSION = 1 };

enum { PILOT_MAX = 128, PASSWORD_SIZE = 128, CHAT_SIZE = 256, RELEASE_SIZE = 32 };
enum { ENTRY_TICKS_MAX = 250 }; /* so that work comes in small pieces */
enum { HELLO_LIMIT = 1 << 10, CLIENT_PACKET_LIMIT = 64 << 10, SERVER_PACKET_LIMIT = 4 << 20 }; /* bytes */

typedef enum {
    PACKET_REFUSAL,
    /* From a client */
    PACKET_HELLO,
    PACKET_ENTER,
    PACKET_ENTRY,
    PACKET_SAY,
    PACKET_ASK_BOARDS,
    PACKET_ASK_REPLAY,
    /* From a server */
    PACKET_PACK, /* each of those that the next PACKET_TERMS needs */
    PACKET_TERMS,
    PACKET_WELCOME,
    PACKET_RECEIPT,
    PACKET_UPDATE,
    PACKET_ANSWER,
    PACKET_PILOT,
    PACKET_GONE,
    PACKET_POSE,
    PACKET_CHAT,
    PACKET_CONTRACT,
    PACKET_RECORD, /* each of those that the next PACKET_BOARDS lists */
    PACKET_BOARDS,
    PACKET_REPLAY,
    PACKET_KINDS
} PacketKind;

typedef enum {
    REFUSAL_FINAL,
    REFUSAL_PASSWORD, /* it is missing or wrong */
    REFUSAL_FOR_NOW,  /* a later try may do */
    REFUSAL_KINDS
} RefusalKind;

typedef struct {
    RefusalKind kind;
    char reason[CHAT_SIZE];
} Refusal;

typedef struct {
    int protocol;
    char release[RELEASE_SIZE];
    char pilot[PILOT_NAME_SIZE];
    Digest secret, password; /* see keyring.h, and packet_password() */
} Hello;

/* A terrain pack. Only its fingerprint chooses it; the name is for people. */
typedef struct {
    char name[NAME_SIZE];
    uint64_t fingerprint;
} PackMark;

/* What a client needs to build the same world. */
typedef struct {
    int seed;
    Fingerprint fingerprint; /* of a new career there, with no base founded */
} WorldTerms;

/* A pilot's stream is numbered from 1. It begins again, as a new generation, whenever the server's state
 * replaces the client's. */
typedef struct {
    int64_t generation, sequence;
} StreamPlace;

typedef struct {
    StreamPlace saved; /* the client has every later entry; a generation of 0 is none */
    int64_t written;   /* its last */
} Resumption;

/* The tag lets a server know its own update again, even one from before a restart. */
typedef struct {
    int64_t number; /* 0 is none; later ones are greater */
    Digest tag;
    ByteSpan text; /* see sim/shared/update.h */
} SignedUpdate;

typedef enum {
    ENTRY_PROGRESS, /* with the flight's hash */
    ENTRY_CHECK,    /* with the whole game's; the server brings the client up to date */
    ENTRY_SAVE,     /* the same, and commits */
    ENTRY_MOVE,     /* the same hash; it waits for its state in a world with the latest founded bases */
    ENTRY_COMMAND,
    ENTRY_UPDATE,
    ENTRY_KINDS
} EntryKind;

typedef struct {
    StreamPlace place;
    int ticks; /* flown before it */
    EntryKind kind;
    uint64_t hash;
    int64_t stamp_ms; /* on the client's wall clock; 0 if the pose is not to be shown */
    char line[COMMAND_LINE_SIZE];
    SignedUpdate update;
} StreamEntry;

typedef struct {
    StreamPlace place;
    ByteSpan state; /* see state_transfer.h; empty if the client's own stands */
    bool corrects;  /* the two had differed */
} Welcome;

typedef struct {
    int64_t flown, saved; /* entries */
    bool bases_changed;   /* from those of the pilot's world */
} Receipt;

/* To a command that waits for the server's word. The update comes first. */
typedef struct {
    int64_t sequence;
    SignedUpdate update;
    bool performed, failed;
    char remark[CHAT_SIZE];
} Answer;

typedef struct {
    int id; /* while they are there */
    char name[PILOT_NAME_SIZE];
    int craft; /* an index of the economy's */
    Livery livery;
} PilotCard;

typedef struct {
    int id;
    int64_t stamp_ms; /* on that pilot's wall clock */
    Pose pose;
    FlightStatus status;
    int jumps; /* it changes when the craft is put somewhere new */
    bool has_load, hooked;
    SlungLoad load;
} PoseReport;

typedef struct {
    char pilot[PILOT_NAME_SIZE]; /* "" is the server */
    char text[CHAT_SIZE];
} ChatLine;

typedef struct {
    int slot; /* below LARGE_OPEN_MAX */
    char name[NAME_SIZE], base[NAME_SIZE], about[SENTENCE_SIZE];
    double kg, delivered_kg, pay;
    double own_kg, own_limit_kg;
} ContractNews;

/* A flight on the boards. */
typedef struct {
    int number; /* to fetch its replay by */
    bool timed; /* a run from pad to pad; otherwise a landing */
    int place;  /* on its board, from 1 */
    char pilot[PILOT_NAME_SIZE], from[NAME_SIZE], to[NAME_SIZE], craft[NAME_SIZE];
    double value; /* seconds, or the landing's score */
} BoardRow;

typedef struct {
    PacketKind kind;
    union {
        Refusal refusal;
        Hello hello;
        Resumption enter;
        StreamEntry entry;
        ChatLine chat;       /* also for PACKET_SAY */
        char pad[NAME_SIZE]; /* whose runs PACKET_ASK_BOARDS wants; "" for the latest */
        int number;          /* for PACKET_ASK_REPLAY and PACKET_GONE */
        PackMark pack;
        WorldTerms terms;
        Welcome welcome;
        Receipt receipt;
        SignedUpdate update;
        Answer answer;
        PilotCard pilot;
        PoseReport pose;
        ContractNews contract;
        BoardRow record;
        ByteSpan replay; /* see state_transfer.h; empty if there is none */
    };
} Packet;

/* Adds it as a frame. */
void packet_write(ByteQueue *queue, const Packet *packet);
/* Its spans point into the frame. */
bool packet_read(ByteSpan frame, Packet *packet);

/* A password as it is sent, which is of no use at another server. NULL is none. */
Digest packet_password(const Digest *server_key, const char *password);
