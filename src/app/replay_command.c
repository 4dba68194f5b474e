#include <stdio.h>

#include "session/replay.h"
#include "session/session.h"
#if MOONHAUL_WINDOW
#include "app/subcommands.h"
#include "app/window/replay_show.h"
#include "os/memory.h"
#else
static bool replay_show(const SessionOptions *options, const char *path, const char *size, Error *error) {
    (void)options, (void)path, (void)size;
    return error_usage(error, "this build has no window: only --check works");
}
#endif

static bool check(const char *path, const TerrainOptions *terrain, Error *error) {
    Recording *recording = recording_read(path, error);
    if (!recording) return false;
    const bool same = replay_check(recording, terrain, error) || error_context(error, "%s", path);
    if (same)
        printf("%s: %.2f s and %d commands repeat exactly\n", path, (double)recording->ticks * FLIGHT_TICK_S,
               recording->command_count);
    recording_free(recording);
    return same;
}

static bool run(Arguments *arguments, Error *error) {
    bool checking = false;
    const char *size = NULL;
    TerrainOptions terrain;
    terrain_options_init(&terrain, true);
    const Field options[] = {
        {"check", .help = "Fly its commands again with no window, and fail if they diverge",
         .flag = &checking},
        {"size", .value = "WxH", .help = "The window's size", .string = &size},
        {0},
    };
    if (!options_parse(arguments, (const Field *[]){options, terrain.table, NULL}, error)) return false;
    SCOPED char *last = recording_last_path();
    const char *path = arguments->count ? arguments->values[0] : last;
    return checking ? check(path, &terrain, error)
                    : replay_show(&(SessionOptions){.game = {&terrain}}, path, size, error);
}

const Subcommand replay_command = {"replay", "[FILE]", "Show a recording or, with no FILE, the last flight",
                                   0,        1,        run};
