#include "session/online/social.h"

#include <string.h>

#include "base/json.h"
#include "net/protocol/state_transfer.h"
#include "os/paths.h"
#include "session/online/neighbours.h"
#include "session/online/streaming.h"
#include "session/online/visit.h"
#include "session/recording_file.h"

#define REPLY(visit, ...) messages_post(&(visit)->vehicle->messages, MESSAGE_REPLY, __VA_ARGS__)

static const char *state_of(const PoseReport *report) {
    return report->status == FLIGHT_FLYING   ? "flying"
           : report->status == FLIGHT_LANDED ? "landed"
                                             : "crashed";
}

void social_add_status(const Visit *visit, cJSON *status) {
    static const char *const LINKS[] = {[LINK_UP] = "up", [LINK_DOWN] = "down", [LINK_LOST] = "lost"};
    cJSON_AddStringToObject(status, "server", LINKS[visit_status(visit).link]);
    cJSON *pilots = cJSON_AddArrayToObject(status, "pilots");
    for (int id = 0; id < PILOT_MAX; id++) {
        const OtherPilot *pilot = community_pilot(visit_community(visit), id);
        if (!pilot) continue;
        const PoseReport *latest = community_latest(pilot);
        const LatLon place = geo_lat_lon(latest->pose.position);
        cJSON *item = cJSON_CreateObject();
        cJSON_AddStringToObject(item, "name", pilot->card.name);
        json_add_rounded(item, "lat", place.lat_deg, 7);
        json_add_rounded(item, "lon", place.lon_deg, 7);
        json_add_rounded(item, "alt_m", physics_altitude_m(&visit->vehicle->physics, latest->pose.position),
                         2);
        cJSON_AddStringToObject(item, "state", state_of(latest));
        cJSON_AddStringToObject(item, "craft", neighbours_craft(visit->world, pilot)->craft.name);
        cJSON_AddItemToArray(pilots, item);
    }
}

static void list_pilots(Visit *visit) {
    const Sites *sites = visit->world->sites;
    int count = 0;
    for (int id = 0; id < PILOT_MAX; id++) {
        const OtherPilot *pilot = community_pilot(visit_community(visit), id);
        if (!pilot) continue;
        const PoseReport *latest = community_latest(pilot);
        const Vec3 position = latest->pose.position;
        count++;
        REPLY(
            visit, "%-20s %-10s %-7s %8.1f km away, near %s", pilot->card.name,
            neighbours_craft(visit->world, pilot)->name, state_of(latest),
            geo_distance_m(visit->vehicle->flight.position, position, visit->vehicle->physics.body.radius_m) /
                1000,
            sites->pads[sites_nearest_pad(sites, position)].name);
    }
    if (!count) REPLY(visit, "Nobody else is here.");
}

static void list_contracts(Visit *visit) {
    const Community *community = visit_community(visit);
    for (const ContractNews *news = community->contracts;
         news < community->contracts + community->contract_count; news++) {
        REPLY(visit,
              "%s: %.0f of %.0f kg delivered to %s, for %.0f credits. Yours: %.0f kg, of at most %.0f.",
              news->name, news->delivered_kg, news->kg, news->base, news->pay, news->own_kg,
              news->own_limit_kg);
        REPLY(visit, "    %s", news->about);
    }
}

static void list_boards(Visit *visit) {
    const Community *community = visit_community(visit);
    if (!community->row_count)
        REPLY(visit, "The boards are empty. Fly to another pad, and land it yourself.");
    for (const BoardRow *row = community->rows; row < community->rows + community->row_count; row++) {
        if (row->place == 1 && row->timed) REPLY(visit, "%s to %s", row->from, row->to);
        if (row->place == 1 && !row->timed) REPLY(visit, "Best landings");
        REPLY(visit, "%2d  %-20s %7.2f%s  %-10s %s%s%swatch %d", row->place, row->pilot, row->value,
              row->timed ? " s" : "  ", row->craft, row->timed ? "" : "at ", row->timed ? "" : row->to,
              row->timed ? "" : "  ", row->number);
    }
}

static char *keep_replay(Visit *visit, Error *error) {
    const ByteSpan bytes = queue_front(&visit_community(visit)->replay);
    if (!bytes.size) error_set(error, "no flight on the boards has that number");
    cJSON *document = bytes.size ? document_unpack(bytes.data, bytes.size, RECORDING_FORMAT, error) : NULL;
    if (!document || !transfer_complete_replay(document, visit->vehicle, error)) {
        cJSON_Delete(document);
        return NULL;
    }
    SCOPED char *path = paths_user_data("server-flight.recording");
    return document_write(path, document, error) ? memory_format("%s", path) : NULL;
}

char *social_follow(Visit *visit) {
    const Community *community = visit_community(visit);
    if (visit->boards_received != community->boards_received && visit->lists_boards) list_boards(visit);
    visit->lists_boards &= visit->boards_received == community->boards_received;
    visit->boards_received = community->boards_received;
    const bool came = visit->awaits_replay && visit->replays_received != community->replays_received;
    visit->replays_received = community->replays_received;
    if (!came) return NULL;
    Error error;
    visit->awaits_replay = false;
    char *path = keep_replay(visit, &error);
    if (!path) messages_post(&visit->vehicle->messages, MESSAGE_ERROR, "%s", error.message);
    return path;
}

bool social_ask_boards(Visit *visit, const char *pad, Error *error) {
    const Sites *sites = visit->world->sites;
    const int index = *pad ? sites_find_pad(sites, pad, error) : NONE;
    if ((*pad && index == NONE) || !streaming_check_link(visit, true, error)) return false;
    Packet packet = {PACKET_ASK_BOARDS, .pad = ""};
    if (*pad) memcpy(packet.pad, sites->pads[index].name, sizeof packet.pad);
    uplink_send(visit->uplink, &packet);
    return true;
}

static bool watch(Visit *visit, int number, Error *error) {
    uplink_send(visit->uplink, &(Packet){PACKET_ASK_REPLAY, .number = number});
    visit->awaits_replay = visit->interactive;
    if (visit->interactive) return true;
    SCOPED char *path = streaming_await(visit, &visit_community(visit)->replays_received, error)
                            ? keep_replay(visit, error)
                            : NULL;
    return path && REPLY(visit, "Its replay is in %s", path);
}

static bool say(Visit *visit, const char *text, Error *error) {
    Packet packet = {PACKET_SAY, .chat = {""}};
    if (!*text) return error_set(error, "say needs TEXT");
    if (strlen(text) >= CHAT_SIZE)
        return error_set(error, "a line of chat may have at most %d bytes", CHAT_SIZE - 1);
    memcpy(packet.chat.text, text, strlen(text) + 1);
    plain_make(packet.chat.text);
    uplink_send(visit->uplink, &packet);
    return true;
}

static bool moderate(Visit *visit, const Command *command, Error *error) {
    const VisitTicket *ticket = &visit->ticket;
    const char *name = ACTIONS[command->action].name;
    if (!ticket->moderate)
        return error_set(
            error, "only the host can %s a pilot: from the hosting game, or with 'moonhaul admin'", name);
    if (!strcmp(plain_fold_name(command->name).text, plain_fold_name(ticket->login.pilot).text))
        return error_set(error, "you cannot %s yourself", name);
    return ticket->moderate(ticket->context, command->action, command->name, error) && REPLY(visit, "Done.");
}

bool social_perform(Visit *visit, const Command *command, Error *error) {
    if (!streaming_catch_up(visit, error) || !streaming_check_link(visit, true, error)) return false;
    switch (command->action) {
    case ACTION_SAY: return say(visit, command->name, error);
    case ACTION_PILOTS: list_pilots(visit); return true;
    case ACTION_LARGE_CONTRACTS: list_contracts(visit); return true;
    case ACTION_BOARDS:
        visit->lists_boards = social_ask_boards(visit, command->name, error);
        return visit->lists_boards &&
               (visit->interactive ||
                streaming_await(visit, &visit_community(visit)->boards_received, error));
    case ACTION_WATCH: return watch(visit, (int)command->number, error);
    default: return moderate(visit, command, error);
    }
}
