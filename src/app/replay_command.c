#include <stdio.h>

#include "app/subcommands.h"
#include "os/memory.h"
#include "session/session.h"
#if MOONHAUL_WINDOW
#include "client/loop.h"
#endif

static bool show(const TerrainOptions *terrain, const char *path, const char *size, Error *error) {
#if MOONHAUL_WINDOW
    DisplayOptions display;
    return loop_options(&display, size, terrain->threads, error) &&
           loop_run(&(SessionOptions){.game = {terrain}}, &(GameStart){.replay = path}, display, NULL, error);
#else
    (void)terrain, (void)path, (void)size;
    return error_usage(error, "this build has no window: only --check works");
#endif
}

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
    return checking ? check(path, &terrain, error) : show(&terrain, path, size, error);
}

const Subcommand replay_command = {"replay", "[FILE]", "Show a recording or, with no FILE, the last flight",
                                   0,        1,        run};
