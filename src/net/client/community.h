/* All that a client has heard of the rest of its Moon: the other pilots, the chat, the large contracts and
 * the boards. Screens read the struct. Every text in it is plain. */
#pragma once

#include "net/client/track.h"
#include "sim/shared/large_contracts.h"

enum { CHAT_KEPT = 64, BOARD_ROW_MAX = 64 };

typedef struct {
    bool present;
    PilotCard card;
    PoseTrack track; /* draw `track.shown` */
} OtherPilot;

/* It starts zeroed. */
typedef struct {
    OtherPilot pilots[PILOT_MAX]; /* by id; see community_pilot() */
    ChatLine chat[CHAT_KEPT];     /* see community_chat() */
    int64_t chat_count;           /* ever */
    ContractNews contracts[LARGE_OPEN_MAX];
    int contract_count;

    /* As last asked for: the landings, and then the runs, route by route. */
    BoardRow rows[BOARD_ROW_MAX];
    int row_count, rows_coming;
    unsigned boards_received;
    ByteQueue replay; /* the last one that was asked for; empty if the server had none */
    unsigned replays_received;
} Community;

/* NULL unless there is one of that id, whose place is known. */
const OtherPilot *community_pilot(const Community *community, int id);
static inline const PoseReport *community_latest(const OtherPilot *pilot) {
    return &pilot->track.reports[pilot->track.count - 1];
}
/* Line `number`, counting from 0; NULL if it is no longer kept, or has not come. */
const ChatLine *community_chat(const Community *community, int64_t number);

/* Other kinds of packet do nothing. */
void community_hear(Community *community, const Packet *packet, double now_s);
void community_advance(Community *community, double now_s);
void community_forget_pilots(Community *community);
