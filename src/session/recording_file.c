#include "session/recording_file.h"

#include <limits.h>

#include "flight/archive.h"
#include "math/scalar.h"
#include "sim/save/upgrade.h"

const DocumentFormat RECORDING_FORMAT = {"recording", 2};
enum { FRAMES_AT_MOST = 1 << 20 };

/* A figure is stored as a whole number of 1 / `scale`. */
typedef struct {
    const char *key;
    double *value, scale;
} ScaledFigure;

static void describe_figures(Archive archive, const ScaledFigure *figures, int count) {
    for (const ScaledFigure *figure = figures; figure < figures + count; figure++) {
        double whole = round(*figure->value * figure->scale);
        archive_number(archive, figure->key, &whole, -ARCHIVE_NUMBER_LIMIT, ARCHIVE_NUMBER_LIMIT);
        *figure->value = whole / figure->scale;
    }
}

static void describe_load(Archive archive, RecordedFrame *frame) {
    Sling *s = &frame->sling;
    Pose *p = &frame->pose;
    // clang-format off
    const ScaledFigure figures[] = {
        {"x", &p->load_position.x, 1e3}, {"y", &p->load_position.y, 1e3}, {"z", &p->load_position.z, 1e3},
        {"vx", &s->velocity.x, 1e3}, {"vy", &s->velocity.y, 1e3}, {"vz", &s->velocity.z, 1e3},
        {"qw", &p->load_attitude.w, 1e4}, {"qx", &p->load_attitude.x, 1e4}, {"qy", &p->load_attitude.y, 1e4},
        {"qz", &p->load_attitude.z, 1e4}, {"damage", &s->damage, 1e3}};
    // clang-format on
    bool hooked = s->state == SLING_HOOKED;
    archive_bool(archive, "hooked", &hooked);
    archive_bool(archive, "touching", &s->touching);
    flight_describe_load(archive, &s->load);
    describe_figures(archive, figures, COUNT_OF(figures));
    s->state = hooked ? SLING_HOOKED : SLING_LOOSE;
    s->damage = clamp(s->damage, 0, 1);
    p->load_attitude = quat_unit(p->load_attitude);
    if (vec3_length(p->load_position) < 1) archive_refuse(archive, "load");
}

static void describe_frame(Archive archive, RecordedFrame *frame) {
    Pose *p = &frame->pose;
    // clang-format off
    const ScaledFigure figures[] = {
        {"time", &p->time_s, 100}, {"fuel", &frame->fuel_kg, 10}, {"cargo", &frame->cargo_kg, 10},
        {"x", &p->position.x, 1e3}, {"y", &p->position.y, 1e3}, {"z", &p->position.z, 1e3},
        {"vx", &p->velocity.x, 1e3}, {"vy", &p->velocity.y, 1e3}, {"vz", &p->velocity.z, 1e3},
        {"qw", &p->attitude.w, 1e6}, {"qx", &p->attitude.x, 1e6}, {"qy", &p->attitude.y, 1e6}, {"qz", &p->attitude.z, 1e6},
        {"main", &p->thrust.main, 100}, {"side", &p->thrust.side, 100}, {"fore", &p->thrust.fore, 100},
        {"turn_x", &p->thrust.turn.x, 100}, {"turn_y", &p->thrust.turn.y, 100}, {"turn_z", &p->thrust.turn.z, 100}};
    // clang-format on
    archive_count(archive, "tick", &frame->tick);
    archive_bool(archive, "jump", &frame->jump);
    flight_describe_status(archive, &frame->status, &frame->parachute);
    archive_int(archive, "target", &frame->target, NONE, PAD_MAX - 1);
    describe_figures(archive, figures, COUNT_OF(figures));
    p->attitude = quat_unit(p->attitude);
    if (archive_has(archive, "load", frame->sling.state != SLING_EMPTY))
        describe_load(archive_object(archive, "load"), frame);
    flight_describe_failure(archive, &frame->failure);
}

static void describe_frames(Archive archive, Recording *recording) {
    Archive list = archive_list(archive, "frames", &recording->frame_count, FRAMES_AT_MOST);
    if (archive_is_loading(archive)) recording->frames = NEW(RecordedFrame, recording->frame_count + 1);
    bool sound = recording->frame_count > 0;
    for (int i = 0; i < recording->frame_count; i++) {
        RecordedFrame frame = recording->frames[i];
        describe_frame(archive_item(&list), &frame);
        if (archive_is_loading(archive)) recording->frames[i] = frame;
        sound &= vec3_length(frame.pose.position) >= 1 && frame.tick <= recording->ticks &&
                 frame.tick >= (i ? recording->frames[i - 1].tick : 0);
    }
    if (!sound) archive_refuse(archive, "frames");
}

static void describe(Archive archive, Recording *recording) {
    const bool loading = archive_is_loading(archive);
    archive_count(archive, "ticks", &recording->ticks);
    archive_bits(archive, "final_hash", &recording->final_hash);

    Archive list = archive_list(archive, "commands", &recording->command_count, INT_MAX);
    if (loading) recording->commands = NEW(TimedCommand, recording->command_count + 1);
    for (int i = 0; i < recording->command_count; i++) {
        TimedCommand *command = &recording->commands[i];
        const Archive item = archive_item(&list);
        archive_count(item, "tick", &command->tick);
        archive_string(item, "line", &command->line);
        if (!command->line) archive_refuse(item, "line");
    }
    list = archive_list(archive, "checkpoints", &recording->checkpoint_count, INT_MAX);
    if (loading) recording->checkpoints = NEW(Checkpoint, recording->checkpoint_count + 1);
    for (int i = 0; i < recording->checkpoint_count; i++) {
        const Archive item = archive_item(&list);
        archive_count(item, "tick", &recording->checkpoints[i].tick);
        archive_bits(item, "hash", &recording->checkpoints[i].hash);
    }
    list = archive_list(archive, "refits", &recording->refit_count, INT_MAX);
    if (loading) recording->refits = NEW(TimedRefit, recording->refit_count + 1);
    for (int i = 0; i < recording->refit_count; i++) {
        const Archive item = archive_item(&list);
        archive_count(item, "tick", &recording->refits[i].tick);
        refit_describe(item, &recording->refits[i].refit);
    }
    list = archive_list(archive, "pads", &recording->pad_count, PAD_MAX);
    if (loading) recording->pads = memory_zeroed(PAD_MAX, NAME_SIZE);
    for (int i = 0; i < recording->pad_count; i++)
        archive_text(archive_item(&list), "name", recording->pads[i], NAME_SIZE);
    describe_frames(archive, recording);
}

cJSON *recording_document(Recording *recording) {
    recording_detach(recording);
    cJSON *document = document_new(RECORDING_FORMAT);
    cJSON_AddItemToObject(document, "start", cJSON_Duplicate(recording->document, true));
    describe((Archive){&(ArchivePass){ARCHIVE_SAVE}, document}, recording);
    return document;
}

bool recording_write(Recording *recording, const char *path, Error *error) {
    return document_write(path, recording_document(recording), error);
}

Recording *recording_from_document(cJSON *document, Error *error) {
    ArchivePass pass = {ARCHIVE_LOAD};
    Recording *recording = NEW(Recording, 1);
    upgrade_document(document);
    describe((Archive){&pass, document}, recording);
    recording->document = cJSON_DetachItemFromObject(document, "start");
    cJSON_Delete(document);
    if (archive_check(&pass, error)) return recording;
    recording_free(recording);
    return NULL;
}

Recording *recording_read(const char *path, Error *error) {
    cJSON *document = document_read(path, RECORDING_FORMAT, error);
    if (!document) return NULL;
    Recording *recording = recording_from_document(document, error);
    if (!recording) error_context(error, "%s", path);
    return recording;
}
