#include <string.h>

#include "app/subcommands.h"
#include "base/json.h"
#include "flight/tuning/evolve.h"
#include "os/memory.h"

#include "os/files.h"
#include "sim/spawn.h"

enum { MOST_SCENARIOS = 32 };

typedef struct {
    const char *craft, *output;
    EvolveAim aim;
    int seed, generations, population, starts;
    bool json;
    TerrainOptions terrain;
} TuneOptions;

typedef struct {
    World *worlds[MOST_SCENARIOS];
    Mission missions[MOST_SCENARIOS];
    int count;
} Missions;

/* The tank is as full, and the feet as high, as the scenario has them. */
static void change_craft(Mission *mission, const Craft *craft) {
    const Craft *old = &mission->physics.craft;
    const double agl_m = flight_agl_m(&mission->physics, &mission->start);
    mission->start.fuel_kg = craft->fuel_kg * (old->fuel_kg > 0 ? mission->start.fuel_kg / old->fuel_kg : 1);
    mission->start.cargo_kg = fmin(mission->start.cargo_kg, craft->cargo_kg);
    mission->physics.craft = *craft;
    flight_set_clearance(&mission->physics, &mission->start, agl_m);
}

static bool add_mission(Missions *missions, const char *name, const TuneOptions *options, Error *error) {
    if (!files_check_distinct(options->output, name, error) ||
        !files_check_distinct(options->output, options->craft, error))
        return false;
    Craft craft;
    if (options->craft && !craft_load(&craft, options->craft, error)) return false;
    WorldSetup setup = {.relief = 1};
    const Tuning standard = tuning_default();
    World *world = scenario_source_read(&setup.source, name, error)
                       ? world_open(&setup, &options->terrain, error)
                       : NULL;
    if (!world) return false;
    Mission *mission = &missions->missions[missions->count];
    missions->worlds[missions->count++] = world;
    const Vehicle *vehicle = spawn_vehicle(world, &(VehicleSetup){.tuning = &standard}, error);
    if (!vehicle) return false;
    const Target target = vehicle_target(vehicle);
    *mission = (Mission){vehicle->physics, world->terrain, vehicle->flight,
                         target.name ? target.position : (Vec3){0}};
    if (options->craft) change_craft(mission, &craft);
    if (vehicle->flight.status == FLIGHT_LANDED && (!target.name || target.distance_m < target.radius_m))
        return error_set(
            error, "%s starts on the ground with no pad to fly to, so there is nothing to tune on", name);
    const char *first = missions->missions[0].physics.craft.name, *own = mission->physics.craft.name;
    if (strcmp(first, own) != 0)
        return error_usage(error, "the scenarios fly different craft (%s and %s); choose one with --craft",
                           first, own);
    return true;
}

static cJSON *evaluation_json(const Evaluation *evaluation) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddNumberToObject(object, "flown", evaluation->flown);
    cJSON_AddNumberToObject(object, "landed", evaluation->landed);
    cJSON_AddNumberToObject(object, "delta_v", evaluation->delta_v_m_s);
    cJSON_AddNumberToObject(object, "touchdown", evaluation->touchdown_m_s);
    return object;
}

static void print_json(const Evolved *evolved, const char *path) {
    cJSON *object = cJSON_CreateObject(), *tuning = cJSON_AddObjectToObject(object, "tuning");
    Tuning values = evolved->tuning;
    for (TuningParameter i = 0; i < TUNING_COUNT; i++)
        cJSON_AddNumberToObject(tuning, tuning_field(&values, i).key, values.values[i]);
    cJSON_AddItemToObject(object, "standard", evaluation_json(&evolved->standard));
    cJSON_AddItemToObject(object, "tuned", evaluation_json(&evolved->tuned));
    cJSON_AddItemToObject(object, "file", evolved->better ? cJSON_CreateString(path) : cJSON_CreateNull());
    json_print_line(object, stdout);
}

static void print_table(const Evolved *evolved) {
    const Evaluation *standard = &evolved->standard, *tuned = &evolved->tuned;
    printf("%-18s %10s %10s\n", "", "standard", "tuned");
    Tuning defaults = tuning_default();
    for (TuningParameter i = 0; i < TUNING_COUNT; i++)
        printf("%-18s %10g %10g\n", tuning_field(&defaults, i).key, defaults.values[i],
               evolved->tuning.values[i]);
    printf("\nOn %d starts that it was not tuned on:\n", tuned->flown);
    printf("%-18s %10d %10d\n", "landed", standard->landed, tuned->landed);
    printf("%-18s %10.1f %10.1f\n", "delta-v, m/s", standard->delta_v_m_s, tuned->delta_v_m_s);
    printf("%-18s %10.2f %10.2f\n", "touchdown, m/s", standard->touchdown_m_s, tuned->touchdown_m_s);
}

static Evolved evolve(const Missions *missions, const TuneOptions *options) {
    const EvolveSpec spec = {missions->missions,      missions->count,      options->aim,
                             (uint64_t)options->seed, options->generations, options->population,
                             options->starts};
    Pool *pool = pool_create(options->terrain.threads);
    Progress progress = progress_begin("evolving");
    const Evolved evolved = evolve_tuning(&spec, pool, &progress);
    progress_end(&progress);
    pool_destroy(pool);
    return evolved;
}

static bool tune(const Missions *missions, const TuneOptions *options, const char *path, Error *error) {
    const Evolved evolved = evolve(missions, options);
    for (int i = 0; i < missions->count; i++)
        if (!terrain_check(missions->missions[i].terrain, error)) return false;
    if (!options->json) print_table(&evolved);
    if (evolved.better && !tuning_save(&evolved.tuning, path, error)) return false;
    if (options->json) print_json(&evolved, path);
    if (!evolved.better)
        return error_set(
            error,
            "nothing beat the standard tuning, so nothing was written; try more --generations or --starts");
    if (options->json) return true;
    if (options->output)
        printf("\nWrote %s. Fly with it by --tuning.\n", path);
    else
        printf("\nWrote %s. The %s flies with it until you delete it.\n", path,
               missions->missions[0].physics.craft.name);
    return true;
}

static bool run(Arguments *arguments, Error *error) {
    TuneOptions options = {.seed = 1, .generations = 12, .population = 20, .starts = 4};
    terrain_options_init(&options.terrain, true);
    const Field table[] = {
        {"aim", .help = "Least fuel (the default), or the softest landing",
         FIELD_ENUM(&options.aim, "fuel|soft")},
        {"craft", .value = "NAME|FILE", .help = "Fly this craft in place of the scenarios' own",
         .string = &options.craft},
        {"seed", .value = "N", .help = "The same seed gives the same result (default 1)",
         .integer = &options.seed, .max = 1e9},
        {"generations", .value = "N", .help = "Default 12", .integer = &options.generations, .min = 1,
         .max = 10000},
        {"population", .value = "N", .help = "Default 20", .integer = &options.population, .min = 4,
         .max = 1000},
        {"starts", .value = "N", .help = "Varied starts of each scenario (default 4)",
         .integer = &options.starts, .min = 1, .max = 100},
        {"output", 'o', .value = "FILE", .help = "Write here, and not where the game looks by itself",
         .string = &options.output},
        {"json", .help = "Print the result as one line of JSON", .flag = &options.json},
        {0},
    };
    if (!options_parse(arguments, (const Field *[]){table, options.terrain.table, NULL}, error)) return false;
    SCOPED Missions *missions = NEW(Missions, 1);
    bool ok = arguments->count > 0 || add_mission(missions, "hop", &options, error);
    for (int i = 0; ok && i < arguments->count; i++)
        ok = add_mission(missions, arguments->values[i], &options, error);
    SCOPED char *user_path = tuning_user_path(missions->missions[0].physics.craft.name);
    ok = ok && tune(missions, &options, options.output ? options.output : user_path, error);
    for (int i = 0; i < missions->count; i++) spawn_close_world(missions->worlds[i]);
    return ok;
}

const Subcommand tune_command = {
    "tune",
    "[SCENARIO...]",
    "Evolve the autopilot's parameters for a craft, on these scenarios (default: hop)\n"
    "The game loads the result.",
    0,
    MOST_SCENARIOS,
    run};
