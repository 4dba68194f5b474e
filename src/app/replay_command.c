#include <stdio.h>

#include "app/subcommands.h"
#include "app/window/film.h"
#include "os/memory.h"
#include "session/session.h"
#if MOONHAUL_WINDOW
#include "client/loop.h"
#endif

static bool show(const TerrainOptions *terrain, const char *path, const char *size, const FilmOptions *film,
                 Error *error) {
#if MOONHAUL_WINDOW
    if (film->folder) return film_replay(path, terrain, size, film, error);
    DisplayOptions display;
    return loop_options(&display, size, terrain->threads, error) &&
           loop_run(&(SessionOptions){.game = {terrain}, .interactive = true}, &(GameStart){.replay = path},
                    display, NULL, error);
#else
    (void)terrain, (void)path, (void)size, (void)film;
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
    FilmOptions film = {.frames_per_s = 30, .to_s = INFINITY, .camera = FILM_CHASE};
    bool for_film = false;
    TerrainOptions terrain;
    terrain_options_init(&terrain, true);
    const Field options[] = {
        {"check", .help = "Fly its commands again with no window, and fail if they diverge",
         .flag = &checking},
        {"size", .value = "WxH", .help = "The window's size", .string = &size},
        {"output", 'o', "FOLDER", "Write it as frames instead; - streams them, for ffmpeg -i -",
         .string = &film.folder},
        {"fps", 0, "N", "Frames for each second of flight (default 30)", .number = &film.frames_per_s,
         .min = 0.01, .max = 1000, .given = &for_film},
        {"from", 0, "S", "The time of the first frame", .number = &film.from_s, .max = 1e7,
         .given = &for_film},
        {"to", 0, "S", "The time of the last (default: the end)", .number = &film.to_s, .max = 1e7,
         .given = &for_film},
        {"camera", .help = "The frames' camera (default: chase)",
         FIELD_ENUM(&film.camera, "cockpit|chase|down|pad"), .given = &for_film},
        {"hud", .help = "Show the panel and the head-up display in the frames", .flag = &film.hud,
         .given = &for_film},
        {0},
    };
    if (!options_parse(arguments, (const Field *[]){options, terrain.table, NULL}, error)) return false;
    if (for_film && !film.folder)
        return error_usage(error, "--fps, --from, --to, --camera and --hud need -o FOLDER");
    if (checking && film.folder) return error_usage(error, "give --check or -o, not both");
    SCOPED char *last = recording_last_path();
    const char *path = arguments->count ? arguments->values[0] : last;
    return checking ? check(path, &terrain, error) : show(&terrain, path, size, &film, error);
}

const Subcommand replay_command = {"replay", "[FILE]", "Show a recording or, with no FILE, the last flight",
                                   0,        1,        run};
