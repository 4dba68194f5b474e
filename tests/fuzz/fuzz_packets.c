/* Frames from either end of a connection. A packet that reads is written again as one that reads. A client's
 * are then served as a server would, and a server's are taken as a client would. */
#include <stdlib.h>
#include <string.h>

#include "net/client/community.h"
#include "net/protocol/state_transfer.h"
#include "net/transport/frame.h"
#include "os/temporary.h"
#include "server/seat.h"
#include "session/language/status.h"
#include "sim/spawn.h"

static char *folder;
static SharedMoon *moon;
static Seat *seat;
static Community community;

static void finish(void) {
    seat_close(seat);
    moon_close(moon);
    SCOPED_LIST FileList files = {0};
    files_list(folder, "", &files, &(Error){0});
    for (int i = 0; i < files.count; i++) remove(files.paths[i]);
    remove(folder);
}

static void begin(void) {
    Error error;
    folder = temporary_folder(&error);
    moon = folder ? moon_open(folder, 0, &(TerrainOptions){0}, true, &error) : NULL;
    if (!moon) abort();
    database_write(moon->database, "INSERT INTO pilots (folded, name) VALUES ('x', 'x')", NULL);
    seat = seat_open(moon, "x", &error);
    if (!seat) abort();
    atexit(finish);
}

/* The stream's place and hashes would stop nearly every input, and a correction is slow. */
static void serve(Packet *packet) {
    Error error;
    StreamEntry *entry = &packet->entry;
    if (packet->kind == PACKET_HELLO) plain_check_name(packet->hello.pilot, &error);
    if (packet->kind == PACKET_ASK_BOARDS) records_list(moon, packet->pad, &seat->outbox);
    if (packet->kind == PACKET_ASK_REPLAY) records_replay(moon, packet->number, &seat->outbox);
    if (packet->kind != PACKET_ENTRY || (entry->kind != ENTRY_COMMAND && entry->kind != ENTRY_UPDATE)) return;
    entry->place = (StreamPlace){seat->place.generation, seat->place.sequence + 1};
    entry->ticks %= 4;
    seat_fly(seat, moon, entry, &error);
}

static void take(const Packet *packet, double now_s) {
    static FoundedBases founded;
    const ByteSpan update = packet->kind == PACKET_UPDATE   ? packet->update.text
                            : packet->kind == PACKET_ANSWER ? packet->answer.update.text
                                                            : (ByteSpan){0};
    community_hear(&community, packet, now_s);
    community_advance(&community, now_s);
    if (packet->kind == PACKET_POSE &&
        !isfinite(vec3_length(community.pilots[packet->pose.id].track.shown.pose.position)))
        abort();
    if (packet->kind == PACKET_WELCOME)
        cJSON_Delete(transfer_unpack(packet->welcome.state, &founded, &(Error){0}));
    if (!update.size) return;
    Vehicle vehicle = *seat->vehicle;
    Career career = *vehicle.career;
    vehicle.career = &career;
    if (update_apply(&vehicle, (const char *)update.data, update.size, &(Error){0}))
        cJSON_Delete(status_json(&vehicle));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!moon) begin();
    community_forget_pilots(&community);
    double now_s = 0;
    for (ByteSpan rest = {data, size}, frame; frame_take(&rest, &frame);) {
        Packet packet, again;
        if (!packet_read(frame, &packet)) continue;
        SCOPED_QUEUE ByteQueue written = {0};
        packet_write(&written, &packet);
        ByteSpan bytes = queue_front(&written);
        if (!frame_take(&bytes, &frame) || !packet_read(frame, &again) || again.kind != packet.kind) abort();
        serve(&packet);
        take(&packet, now_s += 0.1);
    }
    queue_clear(&seat->outbox);
    queue_clear(&moon->announcements);
    return 0;
}
