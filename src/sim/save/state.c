#include "sim/save/state.h"

#include <limits.h>
#include <string.h>

#include "flight/archive.h"
#include "flight/guidance/autopilot.h"
#include "flight/rock.h"
#include "math/scalar.h"
#include "sim/career/ledger.h"
#include "sim/freighter.h"
#include "sim/jobs/sortie.h"
#include "sim/orders.h"
#include "sim/save/career_state.h"
#include "sim/save/fingerprint.h"
#include "sim/spawn.h"
#include "terrain/caves/route.h"

#define LONGEST_S 1e11
#define LARGEST_RELIEF 100.0

/* What is saved beside the vehicle itself. */
typedef struct {
    WorldSetup world;
    char career[NAME_SIZE];
    Tuning tuning;
} SavedSetup;

static void describe_setup(Archive document, SavedSetup *saved) {
    const Archive archive = archive_object(document, "setup");
    WorldSetup *setup = &saved->world;
    archive_text(archive, "scenario_file", setup->source.file, sizeof setup->source.file);
    archive_string(archive, "scenario", &setup->source.text);
    if (!setup->source.text) archive_refuse(archive, "scenario");
    archive_string(archive, "craft", &setup->source.craft_text);
    archive_string(archive, "body", &setup->source.body_text);
    additions_describe(archive, &setup->source.additions);
    archive_text(archive, "pack", setup->source.pack, sizeof setup->source.pack);
    archive_text(archive, "career", saved->career, sizeof saved->career);
    archive_number(archive, "relief", &setup->relief, 0.01, LARGEST_RELIEF);
    archive_int(archive, "seed", &setup->seed, INT_MIN, INT_MAX);
    founded_describe(archive, &setup->founded);
    archive_bool(archive, "elsewhere", &setup->elsewhere);
    if (setup->elsewhere) {
        archive_text(archive, "at", setup->at.name, sizeof setup->at.name);
        archive_number(archive, "lat", &setup->at.place.lat_deg, -90, 90);
        archive_number(archive, "lon", &setup->at.place.lon_deg, -180, 360);
        archive_number(archive, "size_m", &setup->at.size_m, 0, 1e9);
        archive_int(archive, "pad", &setup->at.pad, NONE, PAD_MAX);
    }
    const Archive tuning = archive_object(archive, "tuning");
    for (TuningParameter i = 0; i < TUNING_COUNT; i++) archive_field(tuning, tuning_field(&saved->tuning, i));
}

static void describe_result(Archive state, Result *result) {
    const Archive archive = archive_object(state, "result");
    archive_bool(archive, "over", &result->over);
    archive_bool(archive, "success", &result->success);
    archive_bool(archive, "unaided", &result->unaided);
    archive_text(archive, "headline", result->headline, sizeof result->headline);
    archive_int(archive, "score", &result->score, 0, 1000);
    archive_int(archive, "touch", &result->touch_points, 0, 1000);
    archive_int(archive, "accuracy", &result->accuracy_points, 0, 1000);
    archive_int(archive, "thrift", &result->thrift_points, 0, 1000);
    archive_number(archive, "offset_m", &result->offset_m, 0, 1e12);
    archive_number(archive, "fuel_used_kg", &result->fuel_used_kg, -1e12, 1e12);
    if (archive_has(archive, "time_s", result->time_s > 0))
        archive_number(archive, "time_s", &result->time_s, 0, LONGEST_S);
}

static void describe_shared(Archive state, SharedState *shared) {
    if (!archive_has(state, "shared", shared->clock_offset_s != 0 || shared->awarded != 0)) return;
    const Archive archive = archive_object(state, "shared");
    archive_number(archive, "clock_offset_s", &shared->clock_offset_s, -2 * LONGEST_S, LONGEST_S);
    archive_number(archive, "awarded", &shared->awarded, 0, 1e12);
}

/* Returns whether the flight was there in full: a save from another release may lack a part. */
static bool describe_state(Archive document, Vehicle *vehicle, double *epoch_s) {
    const Archive archive = archive_object(document, "state");
    const Sites *sites = vehicle->world->sites;
    const int missing = archive.pass->missing;
    flight_describe(archive_object(archive, "flight"), &vehicle->flight);
    const bool whole = archive.pass->missing == missing;
    archive_name(archive, "target", &vehicle->target, NAME_TABLE(sites->pads, sites->pad_count));
    if (archive_has(archive, "mark", vec3_length(vehicle->mark) > 0))
        archive_vec3(archive, "mark", &vehicle->mark, 1e8);
    archive_number(archive, "epoch_s", epoch_s, -LONGEST_S, LONGEST_S);
    archive_number(archive, "skipped_s", &vehicle->skipped_s, 0, LONGEST_S);
    archive_number(archive, "start_fuel_kg", &vehicle->start_fuel_kg, 0, 1e12);
    describe_shared(archive, &vehicle->shared);
    freighter_describe(archive, &vehicle->separation, sites);
    if (archive_has(archive, "machines_stopped_s", vehicle->machines_stopped_s > 0))
        archive_number(archive, "machines_stopped_s", &vehicle->machines_stopped_s, 0, LONGEST_S);
    archive_int(archive, "approaches_begun", &vehicle->approaches_begun, 0, INT_MAX - 1);
    archive_int(archive, "approaches_landed", &vehicle->approaches_landed, 0, INT_MAX - 1);
    if (vehicle->career) career_describe(archive_object(archive, "career"), vehicle->career, sites);
    if (archive.pass->mode == ARCHIVE_HASH) return whole;
    archive_bool(archive, "paused", &vehicle->paused);
    archive_bool(archive, "aided", &vehicle->aided);
    describe_result(archive, &vehicle->result);
    telemetry_describe(archive_object(archive, "telemetry"), &vehicle->telemetry);
    explored_describe(archive, &vehicle->explored, terrain_caves(vehicle->world->terrain));
    return whole;
}

/* A description may write to what it is given, so saving and hashing give it a copy. */
static void describe_copy(Archive archive, const Vehicle *vehicle) {
    Vehicle copy = *vehicle;
    Career career;
    if (vehicle->career) career = *vehicle->career;
    if (vehicle->career) copy.career = &career;
    describe_state(archive, &copy, &(double){vehicle->world->epoch_s});
}

uint64_t state_hash(const Vehicle *vehicle) {
    ArchivePass pass = {ARCHIVE_HASH};
    describe_copy((Archive){&pass}, vehicle);
    return pass.hash;
}

static Archive fingerprint_in(Archive document) { return archive_object(document, "fingerprint"); }

void state_save(const Vehicle *vehicle, cJSON *document) {
    const Archive archive = {&(ArchivePass){ARCHIVE_SAVE}, document};
    SavedSetup setup = {vehicle->world->setup, .tuning = vehicle->physics.tuning};
    if (vehicle->career) memcpy(setup.career, vehicle->career->name, sizeof setup.career);
    describe_setup(archive, &setup);
    const Archive marks = fingerprint_in(archive);
    Fingerprint fingerprint = fingerprint_of(vehicle);
    fingerprint_describe(marks, &fingerprint);
    archive_number(marks, "agl_m", &(double){flight_agl_m(&vehicle->physics, &vehicle->flight)}, 0, 0);
    const Cave *cave = rock_cave_at(&vehicle->physics, vehicle->flight.position);
    if (cave) archive_int(marks, "cave_node", &(int){route_node_at(cave, vehicle->flight.position)}, 0, 0);
    describe_copy(archive, vehicle);
}

/* Version 1 kept only the terrain's part. The others are taken to be as they are now. */
static Fingerprint stored_fingerprint(cJSON *document, Fingerprint now) {
    fingerprint_describe(fingerprint_in((Archive){&(ArchivePass){ARCHIVE_LOAD}, document}), &now);
    return now;
}

bool state_check_exact(cJSON *document, const Vehicle *vehicle, Error *error) {
    const Fingerprint now = fingerprint_of(vehicle), then = stored_fingerprint(document, now);
    return fingerprint_check(&then, &now, error);
}

bool state_has_same_ground(cJSON *document, const Vehicle *vehicle) {
    const Fingerprint now = fingerprint_of(vehicle), then = stored_fingerprint(document, now);
    return then.parts[PART_TERRAIN] == now.parts[PART_TERRAIN] &&
           then.parts[PART_GAZETTEER] == now.parts[PART_GAZETTEER];
}

/* On other ground a cave has the same plan, at other heights. */
static void return_to_cave(Vehicle *vehicle, int node) {
    Flight *flight = &vehicle->flight;
    const Cave *cave = caves_under(vehicle->physics.surface.caves, flight->position);
    if (!cave || node == NONE || node >= cave->node_count) return;
    const Vec3 level = vec3_scale(vec3_unit(flight->position), vec3_length(cave->nodes[node].centre));
    const Vec3 position = rock_make_room(&vehicle->physics, level, craft_radius_m(&vehicle->physics.craft));
    if (flight->sling.state != SLING_EMPTY &&
        caves_under(vehicle->physics.surface.caves, flight->sling.position))
        flight->sling.position = vec3_add(flight->sling.position, vec3_sub(position, flight->position));
    flight->position = position;
}

/* After the ground, the bases or the craft have changed. */
static void restore_clearance(Vehicle *vehicle, double agl_m, int cave_node) {
    Flight *flight = &vehicle->flight;
    Career *career = vehicle->career;
    const AutopilotTask task = flight->autopilot.task;
    if (vehicle->separation.flown) freighter_release(vehicle);
    flight->autopilot = (Autopilot){0}; /* its plan was made for the old ground */
    return_to_cave(vehicle, cave_node);
    flight_set_clearance(&vehicle->physics, flight, fmax(agl_m, 0));
    if (career && career->pad != NONE && vehicle_pad(vehicle) != career->pad) {
        const Pad *pad = &vehicle->world->sites->pads[career->pad];
        flight_park(&vehicle->physics, flight, pad->clearing, pad->heading_rad);
    }
    for (int i = 0; career && i < career->crate_count; i++) {
        Crate *crate = &career->crates[i];
        const double ground_m =
            vehicle->physics.body.radius_m + physics_ground_m(&vehicle->physics, crate->position);
        if (!crate->falling) crate->position = vec3_scale(vec3_unit(crate->position), ground_m);
    }
    if (career) sortie_refit(vehicle);
    Error error;
    if (task != AUTOPILOT_OFF && !orders_autopilot(vehicle, task, "", &error))
        autopilot_land(&vehicle->physics, flight, &error);
}

/* Gives pads and bases their present names, in keys and in values. */
static void rename_pads(cJSON *node, const Sites *sites) {
    for (cJSON *member = node ? node->child : NULL; member; member = member->next) {
        const char *key = sites_new_name(sites, member->string),
                   *value = sites_new_name(sites, member->valuestring);
        if (key) cJSON_free(member->string);
        if (key) member->string = memory_format("%s", key);
        if (value) cJSON_SetValuestring(member, value);
        rename_pads(member, sites);
    }
}

/* For a save with no samples: the plots are blank up to here, but keep the debrief's time. */
static void resume_telemetry(Vehicle *vehicle) {
    const Career *career = vehicle->career;
    Telemetry *telemetry = &vehicle->telemetry;
    telemetry_start(telemetry, &vehicle->flight);
    if (!career || career->pad != NONE) return;
    const double flown_ticks = (vehicle_time_s(vehicle) - career->departed_s) * FLIGHT_TICKS_PER_S;
    telemetry->first_tick -= llround(clamp(flown_ticks, 0, (double)telemetry->first_tick));
}

bool state_restore(World *world, VehicleId id, cJSON *document, Error *error) {
    const Archive archive = {&(ArchivePass){ARCHIVE_LOAD}, document};
    Vehicle *vehicle = world->vehicles[id];
    double agl_m = 0;
    archive_number(fingerprint_in(archive), "agl_m", &agl_m, -1e5, 1e12);
    int cave_node = NONE;
    if (archive_has(fingerprint_in(archive), "cave_node", false))
        archive_int(fingerprint_in(archive), "cave_node", &cave_node, 0, CAVE_NODES_MAX);
    rename_pads(cJSON_GetObjectItem(archive.node, "state"), world->sites);
    const bool whole = describe_state(archive, vehicle, &world->epoch_s);
    if (!archive_check(archive.pass, error)) return false;
    if (vehicle->career) ledger_fit_craft(vehicle);
    if (!whole || !state_check_exact(archive.node, vehicle, &(Error){0}) ||
        agl_m != flight_agl_m(&vehicle->physics, &vehicle->flight))
        restore_clearance(vehicle, agl_m, cave_node);
    vehicle->messages.count = 0;
    if (!vehicle->telemetry.count) resume_telemetry(vehicle);
    vehicle_cue(vehicle, CUE_RESET);
    return true;
}

static World *load(cJSON *document, const TerrainOptions *terrain, bool sealed, Error *error) {
    const Archive archive = {&(ArchivePass){ARCHIVE_LOAD}, document};
    SavedSetup setup = {{.source.additions.sealed = sealed, .relief = 1}, .tuning = tuning_default()};
    describe_setup(archive, &setup);
    if (!archive_check(archive.pass, error)) {
        scenario_source_free(&setup.world.source);
        return NULL;
    }
    World *world = world_open(&setup.world, terrain, error);
    const Vehicle *vehicle =
        world ? spawn_vehicle(world, &(VehicleSetup){setup.career, .tuning = &setup.tuning}, error) : NULL;
    if (vehicle && state_restore(world, vehicle->id, document, error)) return world;
    spawn_close_world(world);
    return NULL;
}

World *state_load(cJSON *document, const TerrainOptions *terrain, Error *error) {
    return load(document, terrain, true, error);
}

World *state_resume(cJSON *document, const TerrainOptions *terrain, Error *error) {
    return load(document, terrain, false, error);
}
