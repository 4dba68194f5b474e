#include "net/client/community.h"

#include "math/scalar.h"

const OtherPilot *community_pilot(const Community *community, int id) {
    const OtherPilot *pilot = &community->pilots[id];
    return pilot->present && pilot->track.count ? pilot : NULL;
}

const ChatLine *community_chat(const Community *community, int64_t number) {
    const bool kept =
        number >= 0 && number < community->chat_count && number >= community->chat_count - CHAT_KEPT;
    return kept ? &community->chat[number % CHAT_KEPT] : NULL;
}

static void meet(OtherPilot *pilot, const PilotCard *card) {
    if (!pilot->present) pilot->track.count = 0;
    pilot->present = true;
    pilot->card = *card;
}

void community_hear(Community *community, const Packet *packet, double now_s) {
    switch (packet->kind) {
    case PACKET_PILOT: meet(&community->pilots[packet->pilot.id], &packet->pilot); break;
    case PACKET_GONE: community->pilots[packet->number].present = false; break;
    case PACKET_POSE: track_add(&community->pilots[packet->pose.id].track, &packet->pose, now_s); break;
    case PACKET_CHAT: community->chat[community->chat_count++ % CHAT_KEPT] = packet->chat; break;
    case PACKET_CONTRACT:
        community->contracts[packet->contract.slot] = packet->contract;
        community->contract_count = max_int(community->contract_count, packet->contract.slot + 1);
        break;
    case PACKET_RECORD:
        if (community->rows_coming < BOARD_ROW_MAX)
            community->rows[community->rows_coming++] = packet->record;
        break;
    case PACKET_BOARDS:
        community->row_count = community->rows_coming;
        community->rows_coming = 0;
        community->boards_received++;
        break;
    case PACKET_REPLAY:
        queue_clear(&community->replay);
        queue_add(&community->replay, packet->replay.data, packet->replay.size);
        community->replays_received++;
        break;
    default: break;
    }
}

void community_advance(Community *community, double now_s) {
    for (OtherPilot *pilot = community->pilots; pilot < community->pilots + PILOT_MAX; pilot++)
        if (pilot->present) track_advance(&pilot->track, now_s);
}

void community_forget_pilots(Community *community) {
    for (int id = 0; id < PILOT_MAX; id++) community->pilots[id].present = false;
    community->rows_coming = 0;
}
