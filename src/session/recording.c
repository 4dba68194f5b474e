#include "session/recording.h"

#include <stdlib.h>
#include <string.h>

#include "flight/archive.h"
#include "os/memory.h"
#include "os/paths.h"
#include "session/language/parse.h"
#include "sim/save/state.h"

enum { BUSY_TICKS = 10, QUIET_TICKS = 200, CHECKPOINT_TICKS = 1000, FRAME_LIMIT = 1 << 15 };

/* Makes room for one more, in an array whose capacity is the power of two at or above its count. */
static void *grown(void *items, int count, size_t size) {
    return count & (count - 1) ? items : memory_resize(items, count ? 2 * (size_t)count : 1, size);
}

static unsigned count_jumps(const Vehicle *vehicle) {
    return vehicle->cues[CUE_RESET] + vehicle->cues[CUE_WRAPPED];
}

static void thin(Recording *recording) {
    int kept = 1;
    for (int i = 1; i + 1 < recording->frame_count; i += 2) {
        const bool jump = recording->frames[i].jump;
        recording->frames[kept] = recording->frames[i + 1];
        recording->frames[kept++].jump |= jump;
    }
    recording->frame_count = kept;
    kept = 0;
    for (int i = 1; i < recording->checkpoint_count; i += 2)
        recording->checkpoints[kept++] = recording->checkpoints[i];
    recording->checkpoint_count = kept;
    recording->sparseness *= 2;
}

static void follow_refits(Recording *recording, const Vehicle *vehicle) {
    if (!vehicle->career) return;
    const Refit refit = refit_of(vehicle->career);
    if (recording->refit_count && refit_equal(&refit, &recording->refits[recording->refit_count - 1].refit))
        return;
    recording->refits = grown(recording->refits, recording->refit_count, sizeof *recording->refits);
    recording->refits[recording->refit_count++] = (TimedRefit){recording->ticks, refit};
}

static void add_frame(Recording *recording, const Vehicle *vehicle) {
    follow_refits(recording, vehicle);
    const Flight *flight = &vehicle->flight;
    if (recording->frame_count == FRAME_LIMIT) thin(recording);
    recording->frames = grown(recording->frames, recording->frame_count, sizeof *recording->frames);
    recording->frames[recording->frame_count++] = (RecordedFrame){recording->ticks,
                                                                  count_jumps(vehicle) != recording->jumps,
                                                                  vehicle_pose(vehicle, 1),
                                                                  flight->status,
                                                                  flight->parachute,
                                                                  flight->fuel_kg,
                                                                  flight->cargo_kg,
                                                                  vehicle->target,
                                                                  flight->sling,
                                                                  flight->failure};
    recording->jumps = count_jumps(vehicle);
}

Recording *recording_begin(const Vehicle *vehicle) {
    Recording *recording = NEW(Recording, 1);
    *recording = (Recording){snapshot_of(vehicle), .sparseness = 1, .jumps = count_jumps(vehicle)};
    const Sites *sites = vehicle->world->sites;
    recording->pads = memory_zeroed(PAD_MAX, NAME_SIZE);
    for (; recording->pad_count < sites->pad_count; recording->pad_count++)
        memcpy(recording->pads[recording->pad_count], sites->pads[recording->pad_count].name, NAME_SIZE);
    add_frame(recording, vehicle);
    return recording;
}

void recording_free(Recording *recording) {
    if (!recording) return;
    for (int i = 0; i < recording->command_count; i++) free(recording->commands[i].line);
    free(recording->commands);
    free(recording->frames);
    free(recording->refits);
    free(recording->pads);
    free(recording->checkpoints);
    snapshot_destroy(recording->start);
    cJSON_Delete(recording->document);
    free(recording);
}

static bool has_changed(const Recording *recording, const Vehicle *vehicle) {
    return count_jumps(vehicle) != recording->jumps ||
           vehicle->flight.status != recording->frames[recording->frame_count - 1].status;
}

static void add_line(Recording *recording, const char *line, size_t length) {
    recording->commands = grown(recording->commands, recording->command_count, sizeof *recording->commands);
    recording->commands[recording->command_count++] =
        (TimedCommand){recording->ticks, memory_format("%.*s", (int)length, line)};
}

void recording_update(Recording *recording, const char *text, size_t length) {
    add_line(recording, text, length);
}

void recording_command(Recording *recording, const Vehicle *vehicle, const Command *command) {
    add_line(recording, command_format(command).text, COMMAND_LINE_SIZE);
    follow_refits(recording, vehicle);
    if (has_changed(recording, vehicle)) add_frame(recording, vehicle);
}

/* Standing still, or coasting clear of all ground. */
static bool is_quiet(const Vehicle *vehicle) {
    const Flight *flight = &vehicle->flight;
    const Thrust *thrust = &flight->thrust;
    if (vehicle->career && (vehicle->career->lift == LIFT_LOWERING || vehicle->career->lift == LIFT_RAISING))
        return false;
    if (flight->sling.state != SLING_EMPTY && !flight->sling.resting &&
        vec3_distance(flight->sling.velocity, flight->velocity) > 0.1)
        return false;
    return flight->parked || flight->status == FLIGHT_CRASHED ||
           (thrust->main == 0 && thrust->fore == 0 && thrust->side == 0 && vec3_length(flight->spin) < 0.02 &&
            physics_altitude_m(&vehicle->physics, flight->position) > vehicle->physics.surface.highest_m);
}

void recording_tick(Recording *recording, const Vehicle *vehicle) {
    const int64_t tick = ++recording->ticks;
    recording->flew |= vehicle->flight.status == FLIGHT_FLYING;
    if (has_changed(recording, vehicle) ||
        (tick % BUSY_TICKS == 0 &&
         tick % (recording->sparseness * (is_quiet(vehicle) ? QUIET_TICKS : BUSY_TICKS)) == 0))
        add_frame(recording, vehicle);
    if (tick % CHECKPOINT_TICKS || tick % (recording->sparseness * CHECKPOINT_TICKS)) return;
    recording->checkpoints =
        grown(recording->checkpoints, recording->checkpoint_count, sizeof *recording->checkpoints);
    recording->checkpoints[recording->checkpoint_count++] = (Checkpoint){tick, flight_hash(&vehicle->flight)};
}

void recording_finish(Recording *recording, const Vehicle *vehicle) {
    add_frame(recording, vehicle);
    recording->final_hash = state_hash(vehicle);
}

void recording_detach(Recording *recording) {
    if (!recording->start) return;
    recording->document = cJSON_CreateObject();
    state_save(&recording->start->vehicle, recording->document);
    snapshot_destroy(recording->start);
    recording->start = NULL;
}

char *recording_last_path(void) { return paths_user_data("last-flight.recording"); }
