/* `moonhaul bench`: times the renderer. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "app/bench/flight.h"
#include "app/bench/race.h"
#include "app/bench/report.h"
#include "app/bench/scenes.h"
#include "app/subcommands.h"
#include "app/window/window_bench.h"
#include "os/files.h"
#include "os/memory.h"

enum { MAX_SCENES_NAMED = 64, TURN_FRAMES = 60 };
static const char RACE[] = "race", FLIGHT[] = "flight";

typedef struct {
    ViewOptions view;
    TerrainOptions terrain;
    int frames;
    bool json, window;
    const char *plot_path, *earlier_path, *scenario, *pad;

    World *world;
    BenchSetup setup;
    cJSON *earlier;
    Timing *timings;
    int count;
} Bench;

static const BenchScene *scene_named(const char *name) {
    for (int i = 0; i < SCENE_COUNT; i++)
        if (!strcasecmp(SCENES[i].name, name)) return &SCENES[i];
    return NULL;
}

static bool check_scene_names(const Arguments *arguments, Error *error) {
    for (int i = 0; i < arguments->count; i++) {
        const char *name = arguments->values[i];
        if (scene_named(name) || !strcasecmp(name, RACE) || !strcasecmp(name, FLIGHT)) continue;
        char names[512] = "";
        for (int scene = 0; scene < SCENE_COUNT; scene++)
            sprintf(strchr(names, '\0'), "%s, ", SCENES[scene].name);
        return error_usage(error, "no scene is called '%s'; there are %s%s, %s", name, names, FLIGHT, RACE);
    }
    return true;
}

static void add_results(Bench *bench, int count) {
    for (int i = 0; bench->json && i < count; i++)
        report_json(&bench->timings[bench->count + i], bench->earlier);
    bench->count += count;
}

static bool time_turn(Bench *bench, Error *error) {
    const int frames = bench->frames ? bench->frames : TURN_FRAMES;
    CameraPath path = {.step_m = 1, .turn_rad = 2 * PI / frames, .frames = frames, .supply = TILES_LOADED};
    if (!view_options_viewpoint(&bench->view, bench->world, &bench->terrain, &path.start, error) ||
        !measure_path(&bench->setup, &path, "turn", bench->timings, error))
        return false;
    add_results(bench, 1);
    return true;
}

static bool time_scene(Bench *bench, const char *name, Error *error) {
    if (!bench->json) fprintf(stderr, "timing %s\n", name);
    Timing *timings = bench->timings + bench->count;
    const BenchScene *scene = scene_named(name);
    const bool race = !strcasecmp(name, RACE);
    const bool ok = scene  ? scenes_time(scene, bench->world, bench->setup, bench->frames, timings, error)
                    : race ? race_time(bench->setup, bench->terrain.detail, bench->frames, timings, error)
                           : flight_scene_time(&bench->setup, bench->frames, timings, error);
    if (ok) add_results(bench, race ? RACE_TIMINGS : 1);
    return ok;
}

static bool time_window(Bench *bench, Error *error) {
#if MOONHAUL_WINDOW
    const BenchSetup *setup = &bench->setup;
    WindowTiming stages[WINDOW_TIMINGS];
    const Sites *sites = bench->world->sites;
    const int pad = bench->pad ? sites_find_pad(sites, bench->pad, error) : NONE;
    if (bench->pad && pad == NONE) return false;
    const WindowRoute route = {bench->scenario, bench->pad ? &sites->pads[pad] : NULL};
    if (!window_bench(&bench->terrain, route, setup, bench->frames, stages, error)) return false;
    for (int i = 0; i < WINDOW_TIMINGS; i++) {
        bench->timings[i] = timing_create(stages[i].name, setup, stages[i].frame_ms, stages[i].frames);
        measure_summarise(&bench->timings[i]);
    }
    add_results(bench, WINDOW_TIMINGS);
    return true;
#else
    (void)bench;
    return error_set(error, "this build has no window");
#endif
}

static bool time_all(Bench *bench, const Arguments *arguments, Error *error) {
    if (bench->window) return time_window(bench, error);
    if (bench->view.at) return time_turn(bench, error);
    for (int i = 0; i < arguments->count; i++)
        if (!time_scene(bench, arguments->values[i], error)) return false;
    if (arguments->count > 0) return true;

    if (!time_scene(bench, RACE, error) || !time_scene(bench, FLIGHT, error)) return false;
    for (int i = 0; i < SCENE_COUNT; i++)
        if (!time_scene(bench, SCENES[i].name, error)) return false;
    return true;
}

static bool run(Arguments *arguments, Error *error) {
    Bench bench = {0};
    const Field options[] = {
        {"frames", .value = "N", .help = "Frames to time in each scene", .integer = &bench.frames, .min = 1,
         .max = 100000},
        {"window", .help = "Time the whole game in its window, stage by stage, at 1280x720",
         .flag = &bench.window},
        {"scenario", .value = "NAME", .help = "With --window, fly this in place of the first hop",
         .string = &bench.scenario},
        {"pad", .value = "NAME", .help = "With --window, fly from this pad and back instead",
         .string = &bench.pad},
        {"json", .help = "Print one JSON object for each result", .flag = &bench.json},
        {"plot", .value = "F.svg", .help = "Also chart every frame's time", .string = &bench.plot_path},
        {"compare", .value = "FILE", .help = "Show the speedup over an earlier run's --json output",
         .string = &bench.earlier_path},
        {0},
    };
    view_options_init(&bench.view);
    terrain_options_init(&bench.terrain, true);
    Frame frame;
    bench.view.size = NULL;
    if (!options_parse(arguments, (const Field *[]){options, bench.view.table, bench.terrain.table, NULL},
                       error))
        return false;
    if (!bench.view.size) bench.view.size = bench.window ? "1280x720" : VIEW_DEFAULT_SIZE;
    if (!view_options_frame(&bench.view, &frame, &bench.setup.isa, error) ||
        !check_scene_names(arguments, error))
        return false;
    if (bench.window + (bench.view.at != NULL) + (arguments->count > 0) > 1)
        return error_usage(error, "give only one of scene names, --at and --window");
    if (bench.scenario && bench.pad) return error_usage(error, "give only one of --scenario and --pad");
    if ((bench.scenario || bench.pad) && !bench.window)
        return error_usage(error, "%s needs --window", bench.pad ? "--pad" : "--scenario");
    if (!bench.view.at && view_options_aimed(&bench.view))
        return error_usage(error, "scenes have their own views; to time another, give --at too");
    if (!files_check_distinct(bench.plot_path, bench.earlier_path, error)) return false;
    if (bench.earlier_path && !(bench.earlier = report_read_earlier(bench.earlier_path, error))) return false;

    bench.world = world_open_bare(&bench.terrain, BARE_AS_SHIPPED, error);
    bool ok = bench.world;
    if (ok) {
        const int capacity = RACE_TIMINGS * (arguments->count + SCENE_COUNT);
        bench.setup = (BenchSetup){bench.world->terrain, bench.terrain.threads, bench.setup.isa, frame.width,
                                   frame.height};
        bench.timings = NEW(Timing, capacity);
        ok = time_all(&bench, arguments, error);
        if (ok && !bench.json) report_table(bench.timings, bench.count, bench.earlier);
        ok = ok && (!bench.plot_path || report_plot(bench.plot_path, bench.timings, bench.count, error));
        for (int i = 0; i < capacity; i++) free(bench.timings[i].frame_ms);
        free(bench.timings);
        world_close(bench.world);
    }
    cJSON_Delete(bench.earlier);
    return ok;
}

const Subcommand bench_command = {
    "bench",
    "[SCENE...]",
    "Time the renderer\n"
    "Scenes: hover, low, orbit, down and roll, each also as NAME-cold; 4k;\n"
    "low-rest, low-stream and warp-stream, which are paced at 60 Hz;\n"
    "flight, for one score; and race, against the textbook caster. With --at, it times a full turn there "
    "instead.",
    0,
    MAX_SCENES_NAMED,
    run};
