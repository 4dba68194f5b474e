#include "net/protocol/packet.h"

#include <limits.h>
#include <string.h>

#include "net/protocol/wire.h"
#include "net/transport/frame.h"
#include "sim/shared/large_contracts.h"

#define FARTHEST_M 1e10
#define FASTEST_M_S 1e5
#define MOST 1e12

static void describe_hello(Wire *wire, Hello *hello) {
    wire_int(wire, &hello->protocol, 0, INT_MAX);
    WIRE_TEXT(wire, hello->release);
    if (hello->protocol != PROTOCOL_VERSION) {
        wire->input.size = 0;
        return;
    }
    WIRE_TEXT(wire, hello->pilot);
    wire_bytes(wire, hello->secret.bytes, DIGEST_SIZE);
    wire_bytes(wire, hello->password.bytes, DIGEST_SIZE);
}

static void describe_terms(Wire *wire, WorldTerms *terms) {
    wire_int(wire, &terms->seed, 0, INT_MAX);
    wire_int(wire, &terms->fingerprint.simulation, 0, INT_MAX);
    wire_bool(wire, &terms->fingerprint.detail);
    for (int part = 0; part < PART_COUNT; part++) wire_bits(wire, &terms->fingerprint.parts[part]);
}

static void describe_place(Wire *wire, StreamPlace *place) {
    wire_count(wire, &place->generation);
    wire_count(wire, &place->sequence);
}

static void describe_update(Wire *wire, SignedUpdate *update) {
    wire_count(wire, &update->number);
    if (!update->number) return;
    wire_bytes(wire, update->tag.bytes, DIGEST_SIZE);
    wire_span(wire, &update->text);
}

static void describe_entry(Wire *wire, StreamEntry *entry) {
    describe_place(wire, &entry->place);
    wire_int(wire, &entry->ticks, 0, ENTRY_TICKS_MAX);
    wire_int(wire, ENUM_AT(&entry->kind), 0, ENTRY_KINDS - 1);
    if (entry->kind == ENTRY_COMMAND) {
        WIRE_TEXT(wire, entry->line);
    } else if (entry->kind == ENTRY_UPDATE) {
        describe_update(wire, &entry->update);
    } else {
        wire_bits(wire, &entry->hash);
        wire_count(wire, &entry->stamp_ms);
    }
}

static void describe_answer(Wire *wire, Answer *answer) {
    wire_count(wire, &answer->sequence);
    describe_update(wire, &answer->update);
    wire_bool(wire, &answer->performed);
    wire_bool(wire, &answer->failed);
    WIRE_TEXT(wire, answer->remark);
}

static void describe_share(Wire *wire, double *share) {
    wire_number(wire, share, 1.0 / 256, 1);
    *share = fabs(*share);
}

static void describe_colour(Wire *wire, Colour *colour) {
    double parts[] = {colour->r, colour->g, colour->b};
    for (int i = 0; i < COUNT_OF(parts); i++) describe_share(wire, &parts[i]);
    *colour = (Colour){(float)parts[0], (float)parts[1], (float)parts[2]};
}

static void describe_pilot(Wire *wire, PilotCard *card) {
    wire_int(wire, &card->id, 0, PILOT_MAX - 1);
    WIRE_TEXT(wire, card->name);
    wire_int(wire, &card->craft, 0, CRAFT_MAX - 1);
    wire_bool(wire, &card->livery.painted);
    describe_colour(wire, &card->livery.body);
    describe_colour(wire, &card->livery.trim);
    describe_share(wire, &card->livery.wear);
    wire_int(wire, (int *)&card->livery.parts, 0, (1 << FITTING_COUNT) - 1);
}

static void describe_position(Wire *wire, Vec3 *position, Quat *attitude) {
    double *const parts[] = {&attitude->w, &attitude->x, &attitude->y, &attitude->z};
    wire_vec3(wire, position, 0.002, FARTHEST_M);
    for (int i = 0; i < COUNT_OF(parts); i++) wire_number(wire, parts[i], 1.0 / 8191, 1);
    *attitude = quat_unit(*attitude);
    wire->faulty |= vec3_length(*position) < 1;
}

static void describe_pose(Wire *wire, PoseReport *report) {
    const double thrust_step = 1.0 / 63;
    Pose *pose = &report->pose;
    wire_int(wire, &report->id, 0, PILOT_MAX - 1);
    wire_count(wire, &report->stamp_ms);
    wire_number(wire, &pose->time_s, FLIGHT_TICK_S, MOST);
    describe_position(wire, &pose->position, &pose->attitude);
    wire_vec3(wire, &pose->velocity, 0.005, FASTEST_M_S);
    wire_number(wire, &pose->thrust.main, thrust_step, 1);
    pose->thrust.main = fabs(pose->thrust.main);
    wire_number(wire, &pose->thrust.side, thrust_step, 1);
    wire_number(wire, &pose->thrust.fore, thrust_step, 1);
    wire_vec3(wire, &pose->thrust.turn, thrust_step, 1);
    wire_int(wire, ENUM_AT(&report->status), 0, FLIGHT_CRASHED);
    wire_int(wire, &report->jumps, 0, INT_MAX);
    wire_bool(wire, &report->has_load);
    if (!report->has_load) return;
    wire_bool(wire, &report->hooked);
    wire_int(wire, ENUM_AT(&report->load.kind), 0, SLUNG_KINDS - 1);
    wire_vec3(wire, &report->load.size_m, 0.01, 100);
    wire->faulty |= report->load.size_m.x <= 0 || report->load.size_m.y <= 0 || report->load.size_m.z <= 0;
    describe_position(wire, &pose->load_position, &pose->load_attitude);
}

static void describe_contract(Wire *wire, ContractNews *news) {
    double *const figures[] = {&news->kg, &news->delivered_kg, &news->pay, &news->own_kg,
                               &news->own_limit_kg};
    wire_int(wire, &news->slot, 0, LARGE_OPEN_MAX - 1);
    WIRE_TEXT(wire, news->name);
    WIRE_TEXT(wire, news->base);
    WIRE_TEXT(wire, news->about);
    for (int i = 0; i < COUNT_OF(figures); i++) wire_number(wire, figures[i], 1, MOST);
}

static void describe_record(Wire *wire, BoardRow *row) {
    wire_int(wire, &row->number, 0, INT_MAX);
    wire_bool(wire, &row->timed);
    wire_int(wire, &row->place, 0, INT_MAX);
    WIRE_TEXT(wire, row->pilot);
    WIRE_TEXT(wire, row->from);
    WIRE_TEXT(wire, row->to);
    WIRE_TEXT(wire, row->craft);
    wire_number(wire, &row->value, 0.01, MOST);
}

static void describe(Wire *wire, Packet *packet) {
    wire_int(wire, ENUM_AT(&packet->kind), 0, PACKET_KINDS - 1);
    switch (packet->kind) {
    case PACKET_REFUSAL:
        wire_int(wire, ENUM_AT(&packet->refusal.kind), 0, REFUSAL_KINDS - 1);
        WIRE_TEXT(wire, packet->refusal.reason);
        break;
    case PACKET_HELLO: describe_hello(wire, &packet->hello); break;
    case PACKET_ENTER:
        describe_place(wire, &packet->enter.saved);
        wire_count(wire, &packet->enter.written);
        break;
    case PACKET_ENTRY: describe_entry(wire, &packet->entry); break;
    case PACKET_SAY:
    case PACKET_CHAT:
        WIRE_TEXT(wire, packet->chat.pilot);
        WIRE_TEXT(wire, packet->chat.text);
        break;
    case PACKET_ASK_BOARDS: WIRE_TEXT(wire, packet->pad); break;
    case PACKET_ASK_REPLAY: wire_int(wire, &packet->number, 0, INT_MAX); break;
    case PACKET_PACK:
        WIRE_TEXT(wire, packet->pack.name);
        wire_bits(wire, &packet->pack.fingerprint);
        break;
    case PACKET_TERMS: describe_terms(wire, &packet->terms); break;
    case PACKET_WELCOME:
        describe_place(wire, &packet->welcome.place);
        wire_span(wire, &packet->welcome.state);
        wire_bool(wire, &packet->welcome.corrects);
        break;
    case PACKET_RECEIPT:
        wire_count(wire, &packet->receipt.flown);
        wire_count(wire, &packet->receipt.saved);
        wire_bool(wire, &packet->receipt.bases_changed);
        break;
    case PACKET_UPDATE: describe_update(wire, &packet->update); break;
    case PACKET_ANSWER: describe_answer(wire, &packet->answer); break;
    case PACKET_PILOT: describe_pilot(wire, &packet->pilot); break;
    case PACKET_GONE: wire_int(wire, &packet->number, 0, PILOT_MAX - 1); break;
    case PACKET_POSE: describe_pose(wire, &packet->pose); break;
    case PACKET_CONTRACT: describe_contract(wire, &packet->contract); break;
    case PACKET_RECORD: describe_record(wire, &packet->record); break;
    case PACKET_REPLAY: wire_span(wire, &packet->replay); break;
    case PACKET_BOARDS:
    case PACKET_KINDS: break;
    }
}

/* A description may write to what it is given, so it is given a copy. */
void packet_write(ByteQueue *queue, const Packet *packet) {
    Packet copy = *packet;
    const size_t begun = frame_begin(queue);
    describe(&(Wire){queue}, &copy);
    frame_end(queue, begun);
}

bool packet_read(ByteSpan frame, Packet *packet) {
    Wire wire = {.input = frame};
    memset(packet, 0, sizeof *packet);
    describe(&wire, packet);
    return !wire.faulty && !wire.input.size;
}

Digest packet_password(const Digest *server_key, const char *password) {
    return digest_keyed(server_key, password ? password : "", password ? strlen(password) : 0);
}
