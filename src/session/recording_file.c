#include <limits.h>
#include <stdio.h>

#include "base/archive.h"
#include "base/document.h"
#include "math/scalar.h"
#include "os/memory.h"
#include "session/language/parse.h"
#include "session/recording.h"

static const DocumentFormat FORMAT = {"recording", 1};

/* A frame is a list of whole numbers: each figure times its scale. Later releases may add to the end. */
enum { FRAME_FIGURES = 24 };
static const double SCALES[FRAME_FIGURES] = {1,   1,   1,   1,   1,   100, 1e3, 1e3, 1e3, 1e3, 1e3, 1e3,
                                             1e6, 1e6, 1e6, 1e6, 100, 100, 100, 100, 100, 100, 10,  10};

static cJSON *write_frame(const RecordedFrame *frame) {
    const Pose *p = &frame->pose;
    const double figures[FRAME_FIGURES] = {
        (double)frame->tick, frame->jump,      frame->status,  frame->parachute, frame->target,
        p->time_s,           p->position.x,    p->position.y,  p->position.z,    p->velocity.x,
        p->velocity.y,       p->velocity.z,    p->attitude.w,  p->attitude.x,    p->attitude.y,
        p->attitude.z,       p->thrust.main,   p->thrust.side, p->thrust.fore,   p->thrust.turn.x,
        p->thrust.turn.y,    p->thrust.turn.z, frame->fuel_kg, frame->cargo_kg};
    char text[FRAME_FIGURES * 22];
    size_t length = 0;
    for (int i = 0; i < FRAME_FIGURES; i++)
        length += (size_t)snprintf(text + length, sizeof text - length, "%c%lld", i ? ',' : '[',
                                   llround(figures[i] * SCALES[i]));
    snprintf(text + length, sizeof text - length, "]");
    return cJSON_CreateRaw(text);
}

static bool read_frame(const cJSON *list, RecordedFrame *frame) {
    double f[FRAME_FIGURES];
    const cJSON *item = cJSON_IsArray(list) ? list->child : NULL;
    for (int i = 0; i < FRAME_FIGURES; i++, item = item->next) {
        if (!item || !(fabs(cJSON_GetNumberValue(item)) <= ARCHIVE_NUMBER_LIMIT)) return false;
        f[i] = item->valuedouble / SCALES[i];
    }
    *frame = (RecordedFrame){(int64_t)f[0],
                             f[1] != 0,
                             {f[5],
                              {f[6], f[7], f[8]},
                              {f[9], f[10], f[11]},
                              quat_unit((Quat){f[12], f[13], f[14], f[15]}),
                              {f[16], f[17], f[18], {f[19], f[20], f[21]}}},
                             (FlightStatus)clamp(f[2], 0, FLIGHT_CRASHED),
                             (Parachute)clamp(f[3], 0, PARACHUTE_GONE),
                             f[22],
                             f[23],
                             (int)clamp(f[4], NONE, PAD_MAX)};
    return vec3_length(frame->pose.position) >= 1;
}

static void describe_command(Archive archive, TimedCommand *command) {
    char line[COMMAND_LINE_SIZE] = "";
    archive_count(archive, "tick", &command->tick);
    archive_text(archive, "line", command->line ? command->line : line, sizeof line);
    if (!command->line) command->line = memory_format("%s", line);
}

static void describe(Archive archive, Recording *recording) {
    const bool loading = archive_is_loading(archive);
    archive_count(archive, "ticks", &recording->ticks);
    archive_bits(archive, "final_hash", &recording->final_hash);

    Archive list = archive_list(archive, "commands", &recording->command_count, INT_MAX);
    if (loading) recording->commands = NEW(TimedCommand, recording->command_count + 1);
    for (int i = 0; i < recording->command_count; i++)
        describe_command(archive_item(&list), &recording->commands[i]);

    list = archive_list(archive, "checkpoints", &recording->checkpoint_count, INT_MAX);
    if (loading) recording->checkpoints = NEW(Checkpoint, recording->checkpoint_count + 1);
    for (int i = 0; i < recording->checkpoint_count; i++) {
        const Archive item = archive_item(&list);
        archive_count(item, "tick", &recording->checkpoints[i].tick);
        archive_bits(item, "hash", &recording->checkpoints[i].hash);
    }
}

bool recording_write(const Recording *recording, const char *path, Error *error) {
    cJSON *document = document_new(FORMAT);
    cJSON_AddItemReferenceToObject(document, "start", recording->document);
    Recording described = *recording;
    describe((Archive){&(ArchivePass){ARCHIVE_SAVE}, document}, &described);
    cJSON *frames = cJSON_AddArrayToObject(document, "frames");
    for (int i = 0; i < recording->frame_count; i++)
        cJSON_AddItemToArray(frames, write_frame(&recording->frames[i]));
    return document_write(path, document, error);
}

static void read_frames(Archive archive, Recording *recording) {
    enum { FRAMES_AT_MOST = 1 << 20 };
    Archive list = archive_list(archive, "frames", &recording->frame_count, FRAMES_AT_MOST);
    recording->frames = NEW(RecordedFrame, recording->frame_count + 1);
    bool sound = recording->frame_count > 0;
    for (RecordedFrame *frame = recording->frames;
         sound && frame < recording->frames + recording->frame_count; frame++)
        sound = read_frame(archive_item(&list).node, frame) &&
                frame->tick >= (frame > recording->frames ? frame[-1].tick : 0) &&
                frame->tick <= recording->ticks;
    if (!sound) archive_refuse(archive, "frames");
}

Recording *recording_from_document(cJSON *document, Error *error) {
    ArchivePass pass = {ARCHIVE_LOAD};
    Recording *recording = NEW(Recording, 1);
    describe((Archive){&pass, document}, recording);
    read_frames((Archive){&pass, document}, recording);
    recording->document = cJSON_DetachItemFromObject(document, "start");
    cJSON_Delete(document);
    if (archive_check(&pass, error)) return recording;
    recording_free(recording);
    return NULL;
}

Recording *recording_read(const char *path, Error *error) {
    cJSON *document = document_read(path, FORMAT, error);
    if (!document) return NULL;
    Recording *recording = recording_from_document(document, error);
    if (!recording) error_context(error, "%s", path);
    return recording;
}
