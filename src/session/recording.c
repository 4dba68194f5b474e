/* Makes a recording. recording_file.c writes and reads one. */
#include "session/recording.h"

#include <stdlib.h>

#include "flight/fields.h"
#include "os/memory.h"
#include "os/paths.h"
#include "sim/save/snapshot.h"

enum { BUSY_TICKS = 10, QUIET_TICKS = 200, CHECKPOINT_TICKS = 1000, FRAME_LIMIT = 1 << 15 };

/* Makes room for one more, in an array whose capacity is the power of two at or above its count. */
static void *grown(void *items, int count, size_t size) {
    return count & (count - 1) ? items : memory_resize(items, count ? 2 * (size_t)count : 1, size);
}

static unsigned count_jumps(const Game *game) { return game->cues[CUE_RESET] + game->cues[CUE_WRAPPED]; }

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

static void add_frame(Recording *recording, const Game *game) {
    const Flight *flight = &game->flight;
    if (recording->frame_count == FRAME_LIMIT) thin(recording);
    recording->frames = grown(recording->frames, recording->frame_count, sizeof *recording->frames);
    recording->frames[recording->frame_count++] =
        (RecordedFrame){recording->ticks,   count_jumps(game) != recording->jumps,
                        game_pose(game, 1), flight->status,
                        flight->parachute,  flight->fuel_kg,
                        flight->cargo_kg,   game->target};
    recording->jumps = count_jumps(game);
}

Recording *recording_begin(const Game *game) {
    Recording *recording = NEW(Recording, 1);
    *recording = (Recording){.document = cJSON_CreateObject(), .sparseness = 1, .jumps = count_jumps(game)};
    snapshot_save(game, recording->document);
    add_frame(recording, game);
    return recording;
}

void recording_free(Recording *recording) {
    if (!recording) return;
    for (int i = 0; i < recording->command_count; i++) free(recording->commands[i].line);
    free(recording->commands);
    free(recording->frames);
    free(recording->checkpoints);
    cJSON_Delete(recording->document);
    free(recording);
}

static bool has_changed(const Recording *recording, const Game *game) {
    return count_jumps(game) != recording->jumps ||
           game->flight.status != recording->frames[recording->frame_count - 1].status;
}

void recording_command(Recording *recording, const Game *game, const char *line) {
    recording->commands = grown(recording->commands, recording->command_count, sizeof *recording->commands);
    recording->commands[recording->command_count++] =
        (TimedCommand){recording->ticks, memory_format("%s", line)};
    if (has_changed(recording, game)) add_frame(recording, game);
}

/* Standing still, or coasting clear of all ground. */
static bool is_quiet(const Game *game) {
    const Flight *flight = &game->flight;
    const Thrust *thrust = &flight->thrust;
    if (game->career && (game->career->lift == LIFT_LOWERING || game->career->lift == LIFT_RAISING))
        return false;
    return flight->parked || flight->status == FLIGHT_CRASHED ||
           (thrust->main == 0 && thrust->fore == 0 && thrust->side == 0 && vec3_length(flight->spin) < 0.02 &&
            physics_altitude_m(&game->physics, flight->position) > game->physics.surface.highest_m);
}

void recording_tick(Recording *recording, const Game *game) {
    const int64_t tick = ++recording->ticks;
    recording->flew |= game->flight.status == FLIGHT_FLYING;
    if (has_changed(recording, game) ||
        (tick % BUSY_TICKS == 0 &&
         tick % (recording->sparseness * (is_quiet(game) ? QUIET_TICKS : BUSY_TICKS)) == 0))
        add_frame(recording, game);
    if (tick % CHECKPOINT_TICKS || tick % (recording->sparseness * CHECKPOINT_TICKS)) return;
    recording->checkpoints =
        grown(recording->checkpoints, recording->checkpoint_count, sizeof *recording->checkpoints);
    recording->checkpoints[recording->checkpoint_count++] = (Checkpoint){tick, flight_hash(&game->flight)};
}

void recording_finish(Recording *recording, const Game *game) {
    add_frame(recording, game);
    recording->final_hash = snapshot_hash(game);
}

char *recording_last_path(void) { return paths_user_data("last-flight.recording"); }
